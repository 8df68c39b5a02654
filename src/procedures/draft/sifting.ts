import { rating } from "../../core/forms.ts";
import type { Table } from "../../core/procedure.ts";
import { groupBy, range, ranked } from "../../maths/lists.ts";
import { rounded } from "../../maths/statistics.ts";
import { centroid, dot, minus, type Vector } from "../../maths/vectors.ts";
import { type Candidate, type Finding, keyOf, weightOf } from "./groups.ts";
import * as say from "./prompts.ts";

export const BATCH = 20;
/** The doubtful phrases of which the paper says most are put to the chat model. The sentence model judges them all. */
const MOST_ASKED = 60;
/** A rating nearer the middle than this tells nothing. Those of SmolLM2-360M all are. */
const DECISIVE = 0.25;
/** How much nearer to people than to things a phrase must lie. */
const MARGIN = 0.04;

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
    const [people, things] = [await embed(say.LIKE_PEOPLE), await embed(say.LIKE_THINGS)];
    const axis = minus(centroid(people), centroid(things));
    // A common noun is judged alone, since "school printers" lies near people for its first word.
    const phrases = doubtful.map(({ name, head }) => (/ \p{Lu}/u.test(name) ? name : `${head}s`));
    return (await embed(phrases)).map((vector: Vector) => rounded(dot(vector, axis)));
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
  const verdicts = new Map(
    doubtful.map(({ name }, at) => {
      const said = (ratings[at] ?? 0.5) - 0.5;
      return [keyOf(name), Math.abs(said) >= DECISIVE ? said > 0 : (leanings[at] ?? 0) >= MARGIN];
    }),
  );
  return candidates.flatMap((one): Finding[] => {
    const verdict = verdicts.get(keyOf(one.name));
    return verdict === false ? [] : [{ ...one, chosenBy: verdict ? "model" : "rules" }];
  });
}
