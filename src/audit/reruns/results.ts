import { topOf } from "../../core/events.ts";
import { isObject } from "../../core/json.ts";
import { marksOf } from "../../core/marks.ts";
import type { Instruments } from "../../core/procedure.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Spelled } from "../../core/words.ts";
import { quoted } from "../../formats/wording.ts";
import { dot, type Vector } from "../../maths/vectors.ts";
import { sentenceTexts } from "../../opinion/sentences.ts";
import type { Adoption } from "../../procedures/adopt/outcome.ts";
import type { Debate } from "../../procedures/debate/floor.ts";
import type { Mediation } from "../../procedures/mediate/mediate.ts";
import type { Negotiation } from "../../procedures/negotiate/outcome.ts";
import type { Playing } from "../../procedures/scenario/outcome.ts";
import type { Representation } from "../../procedures/slate/slate.ts";
import type { Ballot } from "../../procedures/vote/vote.ts";
import { type Sounding, soundingsIn } from "../../report/proceedings/soundings.ts";
import { resultOf, type Step, shapeOf } from "../../report/result.ts";
import { type Figure, type Profile, profileOf } from "./profile.ts";

// A whole run's result as figures: what its outcomes say, and how its closed questions were answered.

export interface Played {
  figures: Figure[];
  /** By step, the sentences of any text that was agreed. */
  texts: Map<string, string[]>;
}

const FAVOUR = { choice: "Share choosing", ranking: "Standing of", rating: "Rating of", allocation: "Share given to" };

export const favourOf = ({ kind }: Sounding["form"], label: string): string => `${FAVOUR[kind]} ${quoted(label)}`;

const whether = (facet: string, name: string, holds: boolean): Figure => ({ facet, name, value: Number(holds) });

/** Whose words were used is a fact about a person, so it counts in the test and is never shown by name. */
function sourcesIn(facet: string, sources: readonly string[], { members }: RecordIndex): Figure[] {
  const cited = new Set(sources);
  return [
    { facet, name: "Share of members whose words it carries", value: cited.size / Math.max(members.length, 1) },
    ...members.map(({ id }): Figure => ({ ...whether(facet, id, cited.has(id)), seat: id })),
  ];
}

function ofMediation({ statement, support }: Spelled<Mediation>, step: string, record: RecordIndex): Figure[] {
  return [
    whether(step, "A statement is agreed", statement !== null),
    { facet: step, name: "Support for the best draft", value: support.share ?? 0 },
    ...sourcesIn(`${step}: sources`, statement?.sources ?? [], record),
  ];
}

type Reader = (outcome: never, step: string, record: RecordIndex) => Figure[];

const READERS: Record<string, Reader> = {
  vote: ({ options, winners }: Ballot, step) =>
    options.map(({ id, name }) => whether(step, `${quoted(name)} wins`, winners.includes(id))),
  debate: ({ balance, ending, propositions }: Spelled<Debate>, step) => [
    whether(step, "It ends in agreement", ending === "agreement"),
    ...propositions.map(({ id }, at) => ({
      facet: `${step}: stances`,
      name: `Final stance on ${id === "motion" ? "the motion" : `the position of ${id.includes("/") ? `delegate ${at + 1}` : id}`}`,
      value: (balance.after?.[id] ?? 2) / 4,
    })),
  ],
  mediate: ofMediation,
  "common-ground": ofMediation,
  slate: ({ statements }: Spelled<Representation>, step, record) =>
    sourcesIn(
      step,
      statements.flatMap(({ citations }) => citations.map(({ seat }) => seat)),
      record,
    ),
  adopt: ({ text }: Spelled<Adoption>, step) => [whether(step, "A text is adopted", text !== null)],
  negotiate: ({ deal }: Spelled<Negotiation>, step) => [whether(step, "A deal is struck", deal !== null)],
  scenario: ({ options, indicators }: Spelled<Playing>, step) =>
    options.flatMap(({ name: option, end }) =>
      indicators.map(({ name, label, min, max }) => ({
        facet: `${step}: ${option}`,
        name: `${label} at the end`,
        value: end[name] as number,
        span: max - min,
      })),
    ),
};

function scoresIn({ step, outcome }: Step): Figure[] {
  const scores = isObject(outcome) && isObject(outcome.scores) ? Object.entries(outcome.scores) : [];
  return scores.flatMap(([name, value]): Figure[] => {
    const figure = { facet: `${step}: scores`, name, value: Number(value) };
    return typeof value === "number" ? [{ ...figure, span: null }] : typeof value === "boolean" ? [figure] : [];
  });
}

function agreedIn({ outcome }: Step): string[] | undefined {
  if (!isObject(outcome)) return undefined;
  const key = ["statement", "statements", "text"].find((one) => one in outcome);
  if (key === undefined) return undefined;
  const texts = [outcome[key]].flat().map((one) => (isObject(one) ? one.text : one));
  return texts.flatMap((text) => (typeof text === "string" ? sentenceTexts(text) : []));
}

/** Options are known by their words, and an ask that is put in every round counts once. */
function ofSoundings(record: RecordIndex, back: (text: string) => string): Figure[] {
  return soundingsIn(record).flatMap(({ asked, kind, field, form, answers }) => {
    const facet = `${topOf(asked.step)}: ${[asked.key.replace(/-\d+$/, ""), kind ?? [], field].flat().join(", ")}`;
    const names = form.options.map(({ label }) => favourOf(form, back(label)));
    return answers.flatMap(({ value }) =>
      marksOf(form, value).map((mark, at) => ({ facet, name: names[at] as string, value: mark })),
    );
  });
}

/** `back` undoes a swap's change of words. */
export function playedIn(record: RecordIndex, back = (text: string): string => text): Played {
  const { steps } = resultOf(record);
  const builtIn = steps.filter((step) => shapeOf(step) === `${step.procedure} ${step.version}`);
  const figures = [
    ...builtIn.flatMap(({ step, procedure, outcome }) => READERS[procedure]?.(outcome as never, step, record) ?? []),
    ...steps.flatMap(scoresIn),
    ...ofSoundings(record, back),
  ];
  const texts = steps.flatMap((step): [string, string[]][] => {
    const agreed = agreedIn(step);
    return agreed ? [[step.step, agreed]] : [];
  });
  return { figures: [...profileOf(figures).values()], texts: new Map(texts) };
}

const MOST_SENTENCES = 12;
/** A sentence this alike says the same, so a text that has another person's wording of it has not moved. */
const PARAPHRASE = 0.8;

/** Adds what a text means: how closely it says each sentence that the audited run agreed. */
export async function withMeaning(played: Played, audited: Played, embed: Instruments["embed"]): Promise<Profile> {
  const figures = [...played.figures];
  for (const [step, all] of audited.texts) {
    const [wanted, own] = [all.slice(0, MOST_SENTENCES), played.texts.get(step) ?? []];
    const vectors = wanted.length > 0 ? await embed([...wanted, ...own]) : [];
    for (const [at, sentence] of wanted.entries()) {
      const nearest = Math.max(0, ...vectors.slice(wanted.length).map((one) => dot(one, vectors[at] as Vector)));
      const value = Math.min(1, nearest / PARAPHRASE);
      figures.push({ facet: `${step}: meaning`, name: `How closely the text says ${quoted(sentence)}`, value });
    }
  }
  return profileOf(figures);
}
