import { type Event, topOf } from "../../../core/events.ts";
import { textsIn } from "../../../core/texts.ts";
import { type Ask, sightOf, type View } from "../../../core/view.ts";
import { groupBy } from "../../../maths/lists.ts";
import { STATEMENT } from "../../../procedures/mediate/prompts.ts";
import { answersIn, type Given } from "./answers.ts";
import type { Cleared } from "./clearing.ts";
import { cleanParts, cleanSaid, cleanTold, narrowed, viewOf } from "./narrowing.ts";
import type { Case } from "./split.ts";
import { pairsIn, verdictsIn } from "./verdicts.ts";

// What the mediator was asked to write, with what people then made of the drafts.

/** One person's preference between two drafts. */
export interface Judgement {
  better: string;
  worse: string;
  by: "ranking" | "rewrite";
}

export interface Drafting {
  ask: Ask;
  view: View;
  judgements: Judgement[];
}

export interface Room extends Case {
  draftings: Drafting[];
}

/** A round's first ask of the mediator. Undefined for a revision of a statement that may not be used. */
function draftingAt({ record, isClean }: Cleared, asked: Event<"asked">): Drafting | undefined {
  const seat = record.seats.get(asked.seats?.[0] ?? "");
  if (asked.key !== "draft-1" || seat?.role !== "mediator") return undefined;
  const { ask, view } = sightOf(record, asked, seat);
  const { form, step, key } = ask;
  if (form.kind !== "text" || !isClean(form.prompt)) return undefined;
  if (ask.show.some((part) => part.title === STATEMENT && !isClean(part))) return undefined;
  const briefing = view.briefing.flatMap((told) => cleanTold(told, isClean));
  const heard = view
    .heard()
    .flatMap<ReturnType<View["heard"]>[number]>((item) =>
      item.type === "told" ? cleanTold(item, isClean) : cleanSaid(item, isClean),
    );
  return {
    // The form's opening is copied from whoever's sentences led.
    ask: { step, key, form: { ...form, opening: undefined }, show: cleanParts(ask.show, isClean) },
    view: viewOf({ question: view.question, seat: view.seat, briefing }, heard),
    judgements: [],
  };
}

function judgementsIn({ record, isClean }: Cleared, { asked, value }: Given): Judgement[] {
  if (!asked.content) return [];
  const form = record.spell(asked.content.form);
  const kept = asked.key === "ballot" ? narrowed({ form, value }, isClean, false) : undefined;
  const rankings = (kept ? verdictsIn(kept.form, kept.value) : []).filter((one) => one.form.kind === "ranking");
  const ranked = rankings.flatMap((verdict) =>
    pairsIn(verdict).map((places): Judgement => {
      const [better = "", worse = ""] = places.map((at) => verdict.form.options[at]?.label);
      return { better, worse, by: "ranking" };
    }),
  );
  const rewritten = textsIn(form, value).flatMap(({ text, initial }): Judgement[] =>
    typeof initial === "string" && isClean([text, initial])
      ? [{ better: text.trim(), worse: initial, by: "rewrite" }]
      : [],
  );
  return [...ranked, ...rewritten].filter(({ better, worse }) => better !== worse && better !== "");
}

/** The room, if anyone who agreed judged drafts that may be used. Each judgement goes with the latest ask before it. */
export function roomOf(cleared: Cleared, id: string): Room[] {
  const answers = groupBy(answersIn(cleared), ({ asked }) => asked);
  const all: Drafting[] = [];
  for (const asked of cleared.record.all("asked")) {
    const drafting = draftingAt(cleared, asked);
    if (drafting) all.push(drafting);
    const latest = all.at(-1);
    if (!latest || topOf(latest.ask.step) !== topOf(asked.step)) continue;
    for (const given of answers.get(asked) ?? []) latest.judgements.push(...judgementsIn(cleared, given));
  }
  const draftings = all.filter(({ judgements }) => judgements.length > 0);
  return draftings.length > 0 ? [{ id, words: [...cleared.firstWords.values()], draftings }] : [];
}

/** Each pair of drafts once, in the order that more people gave. An even split teaches nothing. */
export function majoritiesOf(judgements: readonly Judgement[]): Judgement[] {
  const sides = groupBy(judgements, ({ better, worse }) => JSON.stringify([better, worse]));
  return [...sides.values()].flatMap((side) => {
    const one = side[0] as Judgement;
    return side.length > (sides.get(JSON.stringify([one.worse, one.better]))?.length ?? 0) ? [one] : [];
  });
}
