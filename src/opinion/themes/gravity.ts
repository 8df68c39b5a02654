import { ramp } from "../../maths/statistics.ts";
import { centroid, dot, minus, unit, type Vector } from "../../maths/vectors.ts";
import { asks } from "../cues.ts";
import { CONCERNS } from "./examples.ts";
import type { Pool } from "./pool.ts";
import { OMENS, RISKS } from "./risks.ts";

/** For a risk to safety, after a logistic regression on points that were planted among real answers. */
const WEIGHTS = { base: -0.3, danger: 0.8, likeness: 1.3, omen: 0.12, said: 0.15, asks: -0.2 };

export interface Gravity {
  concern: string;
  /** About 0 for an everyday remark, and 1 for a plain report of danger. */
  gravity: number;
}

/** Gives the concern that a remark is likeliest to raise, and how much it presses. */
export async function gravityIn({
  sentences,
  vectors,
  plain: space,
  embed,
}: Pool): Promise<(remark: number) => Gravity> {
  const [risks, everyday] = [await embed(RISKS.map(([risk]) => risk)), await embed(RISKS.map(([, plain]) => plain))];
  const danger = unit(minus(centroid(risks), centroid(everyday)));
  const likes = await Promise.all(
    CONCERNS.map(async ({ examples }) => (await embed(examples)).map((one) => space.toward(space.directionOf(one)))),
  );
  return (remark) => {
    const text = sentences.textOf(remark);
    return CONCERNS.map(({ name, words, weight }, at): Gravity => {
      const [likeness, said] = [Math.max(...(likes[at] ?? []).map((like) => like(remark))), Number(words.test(text))];
      if (name !== "safety") return { concern: name, gravity: (weight * (ramp(likeness, 0.2, 0.55) + said)) / 2 };
      // A risk is often told in no word that names one, so several faint signs are added up.
      const gravity =
        WEIGHTS.base +
        WEIGHTS.danger * dot(vectors[remark] as Vector, danger) +
        WEIGHTS.likeness * likeness +
        WEIGHTS.omen * OMENS.filter((omen) => omen.test(text)).length +
        WEIGHTS.said * said +
        WEIGHTS.asks * Number(asks(text));
      return { concern: name, gravity };
    }).reduce((worst, one) => (one.gravity > worst.gravity ? one : worst));
  };
}
