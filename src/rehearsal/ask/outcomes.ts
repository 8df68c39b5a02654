import { spell } from "../../choice/outcome.ts";
import { countsAs, idOf, type Source, topOf } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Spelled } from "../../core/words.ts";
import type { OpinionMap } from "../../opinion/map/shape.ts";
import type { Debate } from "../../procedures/debate/floor.ts";
import { SCALE } from "../../procedures/debate/prompts.ts";
import type { Cited } from "../../procedures/mediate/findings.ts";
import type { Mediation } from "../../procedures/mediate/mediate.ts";
import type { Citation } from "../../procedures/opinions/voices.ts";
import type { Representation } from "../../procedures/slate/slate.ts";
import type { Ballot } from "../../procedures/vote/vote.ts";
import { nameIn } from "../../report/act-words.ts";
import { chaptersOf } from "../../report/adopt/chapters.ts";
import { briefly } from "../../report/briefly.ts";
import { castInWords, namer, tieInWords, turnoutInWords } from "../../report/decision/words.ts";
import { countInWords, type Ground } from "../../report/ground/words.ts";
import { caveatsOn, labelledMapOf } from "../../report/listen-words.ts";
import { summaryInWords } from "../../report/map/summary.ts";
import {
  agreementInWords,
  count,
  dissentInWords,
  ENDINGS,
  IMPASSES,
  list,
  supportInWords,
} from "../../report/phrases.ts";
import { resultOf, type Step, shapeOf } from "../../report/result.ts";
import { setupOf } from "../../report/setup.ts";
import { attribution, CAVEATS, type Material, textsOf } from "./source.ts";

// What the public report says that each step came to, and the words that it quotes.

type Found = Pick<Material, "text"> & Partial<Material>;
type Account = (outcome: never, record: RecordIndex, step: string) => Found[];

const result = (...texts: string[]): Found[] => [{ text: texts.join(" "), isResult: true }];
const lines = (texts: readonly string[], title?: string): Found[] => texts.map((text) => ({ text, title }));

function quotations(record: RecordIndex, citations: readonly Spelled<Citation>[], title?: string): Found[] {
  return citations.map(({ seat, source, quote }) => {
    const by = attribution(record.seats, record.seats.get(seat), source);
    return { caveat: undefined, ...by, kind: "said", text: quote, title };
  });
}

function debated({ speakers, propositions, rounds, ending }: Spelled<Debate>, record: RecordIndex): Found[] {
  const [motion] = propositions;
  const stances = speakers.flatMap(({ seat: id, before, after }): Found[] => {
    const [from, to] = [before, after].map((stance) => SCALE[Math.round(stance?.motion ?? Number.NaN)]?.toLowerCase());
    const seat = record.seats.get(id);
    if (motion?.id !== "motion" || !from || !to || !seat) return [];
    const course =
      from === to ? `was ${to} throughout the debate` : `changed position in the debate from ${from} to ${to}`;
    const { caveat, name } = attribution(record.seats, seat, seat.kind === "respondent" ? "person" : seat.kind);
    return [{ text: `${seat.name} ${course}, on the motion “${motion.label}”`, caveat, name }];
  });
  return [...result(`The debate ended after ${count(rounds.length, "round")}: ${ENDINGS[ending]}.`), ...stances];
}

function mediated(outcome: Spelled<Mediation> | Ground, record: RecordIndex, support: string[]): Found[] {
  const { statement, impasse, dissent, leftOut, groups } = outcome;
  const quoting = (all: readonly Spelled<Cited>[], title?: string): Found[] =>
    all.flatMap(({ citations, voted = [] }) => [
      ...(voted.length > 0 ? [] : quotations(record, citations, title)),
      ...voted.map(({ text, all }) => ({ text: `“${text}”: ${agreementInWords(all)}.`, title, caveat: undefined })),
    ]);
  const guesses = dissent.flatMap(({ guesses }) => guesses.slice(0, 2));
  const objected = dissent.map((one) => {
    const { did, mark } = dissentInWords(one);
    const who = list(
      one.sources.map((id) => nameIn(record, id)),
      6,
    );
    return `${who} ${did}${mark ? ` (${mark.toLowerCase()})` : ""}: “${one.text}”`;
  });
  const none = `No common ground was found. ${IMPASSES[impasse?.reason ?? "rejected"]}`;
  return [
    ...result(statement ? `The statement that came first reads: “${statement.text}”` : none, ...support),
    ...lines(statement?.sentences.map(({ text }) => text) ?? [], "The statement that came first"),
    ...lines(support, "Support for the statement"),
    ...lines([
      `${count(outcome.participants, "participant")} took part, and gave ${count(outcome.opinions, "opinion")}.`,
    ]),
    ...lines(objected, "Dissent"),
    ...lines(
      leftOut.map(
        ({ text, sources }) => `${sources.length} raised a point that was left out of the statement: “${text}”`,
      ),
    ),
    ...lines(
      groups.map(({ name, members }) => `${name} has ${count(members.length, "member")}.`),
      "Opinion groups",
    ),
    ...quoting((statement ?? impasse?.closest)?.sentences ?? []),
    ...quoting(dissent, "Dissent"),
    ...quoting(leftOut),
    ...groups.flatMap(({ typical, name }) => quotations(record, typical.slice(0, 1), name)),
    ...guesses.flatMap(({ seat, source, text }): Found[] => {
      const proxy = { id: seat, name: seat, role: "proxy", kind: source, speaksFor: seat };
      return [{ ...attribution(record.seats, proxy, source), kind: "said", text }];
    }),
  ];
}

function voted(ballot: Ballot): Found[] {
  const { winners, method, why, whyNot, ties, seed, pictures, matched } = ballot;
  const nameOf = namer(ballot);
  const reasons = [...why, ...ties.map((tie) => tieInWords(tie, seed))].map((one) => spell(one, nameOf));
  const totals = pictures.flatMap((picture) =>
    picture.kind === "totals"
      ? Object.entries(picture.totals).map(
          ([id, total]) =>
            `${nameOf(id)} got ${total.toLocaleString("en")} ${total === 1 ? picture.unit.replace(/s$/, "") : picture.unit}.`,
        )
      : [],
  );
  const won = winners.length > 0 ? `${list(winners.map(nameOf))} won the vote.` : "The vote had no winner.";
  return [
    ...result(won, ...reasons.slice(0, 4), turnoutInWords(ballot), ...castInWords(ballot)),
    ...lines([`The votes were counted by this rule: ${method.title}. ${method.summary}`]),
    ...lines([...reasons, ...totals, turnoutInWords(ballot)], "The vote"),
    ...lines(Object.entries(whyNot).map(([id, one]) => `${nameOf(id)} lost the vote. ${spell(one, nameOf)}`)),
    ...lines(Object.entries(matched ?? {}).map(([id, amount]) => `${nameOf(id)} was matched with ${amount}.`)),
  ];
}

function mapped(map: OpinionMap, caveats: readonly string[] = []): Found[] {
  const [turnout = "", verdict = "", ...rest] = map.votes > 0 ? summaryInWords(map) : [];
  const tallies = map.details.filter(({ state, text }) => state === "open" && text !== "");
  return [
    ...result(...caveats, turnout, verdict),
    ...lines(rest, "The opinion map"),
    ...lines(
      tallies.map(({ text, all }) => `“${text}”: ${agreementInWords(all)}.`),
      "Votes on a statement",
    ),
  ];
}

function adopted(_: unknown, record: RecordIndex, step: string): Found[] {
  return chaptersOf(record, step).flatMap(({ id, title, blocks }) => {
    let heading = title;
    const found = blocks.flatMap((block): Found[] => {
      if (block.kind === "heading" || block.kind === "subheading") heading = `${title}, ${block.text}`;
      else if (block.kind === "table")
        return lines(textsOf({ ...block, columns: block.head }), `${heading}, ${block.caption}`);
      else if (block.kind === "difference") return lines(textsOf(block), heading);
      else
        return [
          { text: block.text, title: heading, ...(block.kind === "quotation" && id !== "text" && { kind: "told" }) },
        ];
      return [];
    });
    const lead = id === "text" ? [`${title}:`] : [];
    return id === "result" || id === "text" ? [...result(...lead, ...found.map(({ text }) => text)), ...found] : found;
  });
}

const ACCOUNTS: Record<string, Account> = {
  "debate 1": debated,
  "mediate 1": (outcome: Spelled<Mediation>, record) => [
    ...mediated(outcome, record, supportInWords(outcome.support)),
    ...(outcome.debate
      ? debated(outcome.debate, record).map((one) => ({ ...one, isResult: false, caveat: CAVEATS.simulated }))
      : []),
  ],
  "common-ground 1": (outcome: Ground, record) => mediated(outcome, record, countInWords(outcome)),
  "vote 1": voted,
  "map 1": (map: OpinionMap) => mapped(map),
  "listen 1": (outcome: Parameters<typeof labelledMapOf>[0]) => mapped(labelledMapOf(outcome), caveatsOn(outcome)),
  "adopt 1": adopted,
  // These come to nothing but their answers, which are read where they were given.
  "survey 1": () => [],
  "objections 1": () => [],
};

function accountOf(record: RecordIndex, step: Step): Found[] {
  const account = ACCOUNTS[shapeOf(step)];
  if (account) return account(step.outcome as never, record, step.step);
  const parts = briefly(step, (id) => nameIn(record, id));
  const found = parts.flatMap((part) =>
    lines(
      textsOf(part).flatMap((text) => text.split("\n")),
      part.title,
    ),
  );
  const cited = shapeOf(step) === "slate 1" ? (step.outcome as Spelled<Representation>).statements : [];
  const lead = found.slice(0, 6).map(({ text }) => (/[.!?]$/.test(text) ? text : `${text}.`));
  // Of a user's own procedure little is known, so it is passed over for a later step.
  const isPassed = step.isOwn && setupOf(record).agenda.at(-1)?.key !== step.step;
  return [
    ...(isPassed ? [] : result(...lead)),
    ...found,
    ...cited.flatMap(({ citations }) => quotations(record, citations)),
  ];
}

/** For each step of the agenda, the warning that its counts need. */
function caveatsIn(record: RecordIndex): Map<string, string> {
  const caveats = new Map<string, string>();
  for (const { step, seat: id = "", source = "model" } of record.all("answered")) {
    const seat = record.seats.get(id);
    if (seat?.role === "proxy") caveats.set(topOf(step), CAVEATS.estimated);
    const isSimulated = ["member", "delegate"].includes(seat?.role ?? "") && countsAs({ seat, source }) !== "person";
    if (isSimulated && !caveats.has(topOf(step))) caveats.set(topOf(step), CAVEATS.counted);
  }
  return caveats;
}

/** Some steps count people apart from agents and proxies, and say so. */
function isPeoplesOwn({ outcome }: Step): boolean {
  const { support, simulation, votes } = Object(outcome) as {
    support?: { source?: Source };
    simulation?: null;
    votes?: number;
  };
  return support?.source === "person" || (simulation === null && Boolean(votes));
}

/** `record` is as readers may see it. */
export function outcomesIn(record: RecordIndex): Material[] {
  const caveats = caveatsIn(record);
  return resultOf(record).steps.flatMap((step) => {
    const about = {
      kind: "finding",
      voice: "record",
      place: `outcome of ${step.step}`,
      event: idOf({ type: "finished", step: "", key: step.step }),
      caveat: isPeoplesOwn(step) ? undefined : caveats.get(step.step),
    } as const;
    return accountOf(record, step).map((found) => ({
      ...about,
      ...(found.kind === "said" && { place: `quoted in the outcome of ${step.step}` }),
      ...found,
    }));
  });
}
