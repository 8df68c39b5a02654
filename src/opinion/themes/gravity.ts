import { ramp } from "../../maths/statistics.ts";
import { centroid, dot, minus, unit, type Vector } from "../../maths/vectors.ts";
import { CONCERNS, RISKS } from "./examples.ts";
import type { Pool } from "./pool.ts";
import { Space } from "./space.ts";

export interface Gravity {
  concern: string;
  /** From 0 to about 1. */
  gravity: number;
  /** Whether one of the concern's own words is there. */
  isSaid: boolean;
}

/** Gives the concern that a remark is likeliest to raise, and how much it presses. */
export async function gravityIn({ sentences, vectors, background, embed }: Pool): Promise<(remark: number) => Gravity> {
  const space = new Space(vectors, background);
  const [risks, everyday] = [await embed(RISKS.map(([risk]) => risk)), await embed(RISKS.map(([, plain]) => plain))];
  const danger = unit(minus(centroid(risks), centroid(everyday)));
  const likes = await Promise.all(
    CONCERNS.map(async ({ examples }) => (await embed(examples)).map((one) => space.toward(space.directionOf(one)))),
  );
  return (remark) =>
    CONCERNS.map(({ name, words, weight }, at): Gravity => {
      const likeness = ramp(Math.max(...(likes[at] ?? []).map((like) => like(remark))), 0.2, 0.55);
      const isSaid = words.test(sentences.textOf(remark));
      // A risk is often told in no word that names one, and likeness alone takes any water for drowning.
      const gravity =
        name === "safety"
          ? 0.55 * ramp(dot(vectors[remark] as Vector, danger), 0, 0.22) + 0.25 * likeness + 0.3 * Number(isSaid)
          : 0.5 * likeness + 0.5 * Number(isSaid);
      return { concern: name, gravity: weight * gravity, isSaid };
    }).reduce((worst, one) => (one.gravity > worst.gravity ? one : worst));
}
