import { mean } from "../../maths/statistics.ts";
import { centroid, dot, minus, unit, type Vector } from "../../maths/vectors.ts";
import { rejectsOutright, reportsOthers } from "../cues.ts";
import { isYesOrNo, verdictIn } from "../motion.ts";
import { AGAINST, IN_FAVOUR } from "./examples.ts";
import type { Pool } from "./pool.ts";
import type { Passage, Stance } from "./shape.ts";

/** The stance of each passage. `questions` gives what each question proposes, or null if no stance can be taken on it. */
export async function stancesOf(
  { sentences, vectors, embed }: Pool,
  passages: readonly Passage[],
  questions: ReadonlyMap<string, string | null>,
): Promise<Stance[]> {
  const axis = unit(minus(centroid(await embed(IN_FAVOUR)), centroid(await embed(AGAINST))));
  return passages.map((passage) => {
    const question = questions.get(passage.question);
    if (!question) return "unclear";
    const [opening] = sentences.uses[sentences.placeOf(passage) ?? -1] ?? [];
    const text = opening ? sentences.textOf(opening.remark) : "";
    const declared = (isYesOrNo(question) && verdictIn(text)) || -Number(rejectsOutright(text) && !reportsOthers(text));
    const lean =
      declared || 10 * mean(sentences.within(passage).map(({ remark }) => dot(vectors[remark] as Vector, axis)));
    return lean >= 1 ? "supports" : lean <= -1 ? "opposes" : "unclear";
  });
}
