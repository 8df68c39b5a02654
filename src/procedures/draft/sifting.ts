import { rating } from "../../core/forms.ts";
import type { Table } from "../../core/procedure.ts";
import { groupBy, range, ranked } from "../../maths/lists.ts";
import { rounded } from "../../maths/statistics.ts";
import { centroid, dot, minus, type Vector } from "../../maths/vectors.ts";
import { wordsIn } from "../../opinion/cues.ts";
import { type Candidate, type Finding, keyOf, weightOf } from "./groups.ts";
import { singularOf } from "./lexicon.ts";
import * as say from "./prompts.ts";

const BATCH = 20;
/** The doubtful phrases of which the paper says most are put to the chat model. The sentence model judges them all. */
const MOST_ASKED = 60;
/** A rating nearer the middle than this tells nothing. Those of SmolLM2-360M all are. */
const DECISIVE = 0.25;
/** How much nearer to people than to things a phrase must lie, and to persons' names than to bodies' to be one. */
const MARGIN = { named: -0.04, speaker: 0, other: 0.04, person: 0.1 };
const TWO_NAMES = /^\p{Lu}\p{Ll}+ \p{Lu}\S+$/u;

const isProper = (name: string): boolean => / \p{Lu}\S*$/u.test(name);
const pluralIn = (name: string, head: string): string | undefined =>
  wordsIn(name).find((word) => singularOf(word) === head);

/** Each phrase that only looks like a group's name, once. */
export function doubtfulAmong(candidates: readonly Candidate[]): Candidate[] {
  const all = [...groupBy(candidates, ({ name }) => keyOf(name)).values()];
  return ranked(
    all.filter((own) => own.every(({ isSure }) => !isSure)),
    weightOf,
  ).map(([first]) => first as Candidate);
}

export const batchesFor = (doubtful: number): number => Math.ceil(Math.min(doubtful, MOST_ASKED) / BATCH);

/** Keeps the candidates that name a group. The chat model decides where it is sure, and otherwise the sentence model. */
export async function sifted(table: Table, candidates: readonly Candidate[]): Promise<Finding[]> {
  const doubtful = doubtfulAmong(candidates);
  const leanings = await table.derive("likeness", async ({ embed }) => {
    const axisOf = async (towards: string[], from: string[]): Promise<Vector> =>
      minus(centroid(await embed(towards)), centroid(await embed(from)));
    const [group, person] = [
      await axisOf(say.LIKE_PEOPLE, say.LIKE_THINGS),
      await axisOf(say.LIKE_PERSONS, say.LIKE_BODIES),
    ];
    // A common noun is judged alone, since "school printers" lies near people for its first word.
    const phrases = doubtful.map(({ name, head }) => (isProper(name) ? name : (pluralIn(name, head) ?? name)));
    return (await embed(phrases)).map((vector) => ({
      group: rounded(dot(vector, group)),
      person: rounded(dot(vector, person)),
    }));
  });
  const ratings: Record<string, number> = {};
  for (const batch of range(batchesFor(doubtful.length))) {
    const options = doubtful
      .slice(batch * BATCH, (batch + 1) * BATCH)
      .map(({ name }, at) => ({ id: `${batch * BATCH + at}`, label: name }));
    const form = rating(options, { prompt: say.IS_A_GROUP, scale: say.GROUP_OR_NOT });
    Object.assign(
      ratings,
      (await table.ask(`sift-${batch + 1}`, table.chair("observer"), form, { probe: true }))?.value,
    );
  }
  const speakers = new Set(candidates.flatMap(({ name, kind }) => (kind === "voice" ? keyOf(name) : [])));
  const verdicts = new Map(
    doubtful.map(({ name }, at) => {
      const [said, { group = 0, person = 0 } = {}] = [(ratings[at] ?? 0.5) - 0.5, leanings[at]];
      const key = keyOf(name);
      const least = speakers.has(key) ? (isProper(name) ? MARGIN.named : MARGIN.speaker) : MARGIN.other;
      if (TWO_NAMES.test(name) && person > MARGIN.person) return [key, false];
      return [key, Math.abs(said) >= DECISIVE ? said > 0 : group >= least];
    }),
  );
  return candidates.flatMap((one): Finding[] => {
    const verdict = verdicts.get(keyOf(one.name));
    return verdict === false ? [] : [{ ...one, chosenBy: verdict ? "model" : "rules" }];
  });
}
