import { type StoredEvent, topOf } from "../../../core/events.ts";
import type { RecordIndex } from "../../../core/record.ts";
import type { Spelled } from "../../../core/words.ts";
import { answerKey } from "../../../opinion/themes/shape.ts";
import type { Flag } from "../../../procedures/consult/shape.ts";
import type { Mediation } from "../../../procedures/mediate/mediate.ts";
import { count } from "../../phrases.ts";
import { callsIn, resultOf, shapeOf } from "../../result.ts";
import { isFinished, setupOf } from "../../setup.ts";
import type { Consultation } from "../shape.ts";
import { breakdownsOf } from "./breakdowns.ts";
import { closedCounts, counterWithout } from "./counts.ts";
import { findingsIn } from "./findings.ts";
import type { Ledger } from "./ledger.ts";
import type { Quoter } from "./quoting.ts";
import type { Sittings } from "./sittings.ts";
import { statementOf } from "./statement.ts";

/** Fewer checks than this leave an interval too wide to be of use. */
const FEWEST_CHECKS = 30;

/** Those in responses that could be quoted. The rest need no decision. */
export const flagsToReview = (ledger: Ledger): Flag[] =>
  ledger.coding.flags.filter((flag) => ledger.answers.has(answerKey(flag)) && ledger.mayQuote(flag.response));

function rowsIn({ returns, excluded, respondents }: Ledger): Pick<Consultation, "rows" | "unused"> {
  const later = [
    ...[...excluded].flatMap(([response, reason]) =>
      respondents.has(response) ? { response, reason: `in review: ${reason}` } : [],
    ),
    ...Array.from({ length: returns.erased }, () => ({ reason: "erased from the record" })),
  ];
  const unused = [...returns.unused, ...later.map((one) => ({ row: null, fate: "excluded" as const, ...one }))];
  const of = (wanted: string): number => unused.filter(({ fate }) => fate === wanted).length;
  const used = returns.respondents.filter(({ id }) => !excluded.has(id)).length;
  return { rows: { used, empty: of("empty"), duplicate: of("duplicate"), excluded: of("excluded") }, unused };
}

function campaignsOf(ledger: Ledger, quoter: Quoter): Consultation["campaigns"] {
  const isCounted = (id: string): boolean => ledger.respondents.has(id) && !ledger.excluded.has(id);
  return ledger.coding.campaigns.flatMap(({ id, responses: all, personalised, text: letter }) => {
    const responses = all.filter(isCounted);
    // Any identical copy will do, if the one that was chosen may not be printed.
    const copy = ledger.wordingOf(letter)?.answers.find(({ response }) => ledger.mayQuote(response));
    const text = copy ? quoter.print({ ...letter, response: copy.response }) : null;
    return responses.length > 0 ? { id, responses, personalised: personalised.filter(isCounted).length, text } : [];
  });
}

type Draft = Omit<Consultation, "outstanding">;

/** How many still need a reply or a decision. `wanted` has the flagged passages that the report would quote. */
export const waitingIn = (view: Draft, wanted: ReadonlySet<string>): Record<"themes" | "points" | "flags", number> => ({
  themes: view.themes.filter((theme) => theme.reply === "" && theme.count.all > 0).length,
  points: view.questions.flatMap(({ oneOffs }) => oneOffs).filter(({ concern, reply }) => concern && !reply).length,
  flags: view.flagged.filter(({ id, decision }) => decision === null && wanted.has(id)).length,
});

function outstandingIn(view: Draft, wanted: ReadonlySet<string>, distinct: number): string[] {
  const { themes, points, flags } = waitingIn(view, wanted);
  const unchecked =
    view.themes.length > 0 ? Math.min(FEWEST_CHECKS, distinct) - (view.coding.accuracy?.checked ?? 0) : 0;
  return [
    unchecked > 0 && `Check at least ${count(unchecked, "answer")} more from the random sample, to measure the coding.`,
    flags > 0 && `Decide on ${count(flags, "flagged passage")} that the report would otherwise quote.`,
    themes > 0 && `Reply to ${count(themes, "theme")}.`,
    points > 0 && `Reply to ${count(points, "one-off point")} marked as pressing.`,
  ].filter((line) => line !== false);
}

/** All of a consultation that may be published. */
export function viewOf(
  record: RecordIndex,
  { ledger, history, signed, revision, isErasedSince }: Sittings,
  quoter: Quoter,
  accuracy: Consultation["coding"]["accuracy"],
): Consultation {
  const { returns, coding, excluded } = ledger;
  const { notes, embedder } = setupOf(record);
  const people = returns.respondents.filter(({ id }) => !excluded.has(id));
  const counter = counterWithout(quoter.campaigners);
  const { questions, themes } = findingsIn(ledger, quoter, counter);
  const mediation = resultOf(record).steps.findLast((step) => shapeOf(step) === "mediate 1");
  const answers = returns.answers.filter(({ response }) => !excluded.has(response));
  const calls = callsIn(record);
  const modelsIn = (step: string): string[] => [
    ...new Set(calls.flatMap(({ event, call }) => (topOf(event.step) === step ? call.model : []))),
  ];
  const { question } = record.opening;
  const { method, doubtful, judged, caveats, minCell } = coding;
  const view: Draft = {
    title:
      returns.open.length > 1 && returns.open.some(({ text }) => text === question)
        ? "Consultation responses"
        : question,
    date: (record.events[0] as StoredEvent).time,
    status: signed ? "signed" : "draft",
    signed,
    ...rowsIn(ledger),
    respondents: counter(people.map(({ id }) => id)),
    unpublished: people.filter(({ id }) => !ledger.mayQuote(id)).length,
    campaigns: campaignsOf(ledger, quoter),
    closed: closedCounts(returns.closed, people, counter),
    questions,
    themes,
    breakdowns: breakdownsOf(returns.by, people, { questions: returns.closed, themes }, minCell),
    minCell,
    flagged: flagsToReview(ledger).map(({ id, response, question }) => ({
      ...{ id, response, question },
      decision: ledger.decisions.get(id) ?? null,
    })),
    coding: {
      label: "model-labelled",
      ...{ method, doubtful, judged, caveats, embedder, accuracy },
      models: modelsIn("consult"),
      answers: answers.length,
      reviewed: answers.filter((answer) => ledger.wordingOf(answer)?.isReviewed).length,
    },
    statement: statementOf(
      mediation && { outcome: mediation.outcome as Spelled<Mediation>, models: modelsIn(mediation.step) },
      ledger,
      quoter,
    ),
    history,
    notes,
    revision,
  };
  const unfinished = isFinished(record) ? [] : ["Finish the mediation, which was stopped."];
  const stale = isErasedSince
    ? ["Someone has been erased. See that no theme's name, reply or statement repeats their words."]
    : [];
  return {
    ...view,
    outstanding: [...unfinished, ...stale, ...outstandingIn(view, quoter.wanted, ledger.wordings.length)],
  };
}
