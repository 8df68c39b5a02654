import { range } from "../../maths/lists.ts";
import type { Random } from "../../maths/random.ts";
import { mean, sum } from "../../maths/statistics.ts";

export const LEVEL = 0.05;
export const DRAWS = 2000;

/** Bonferroni's bound on the chance that any of so many tests would look as striking. */
export const amongMany = (chance: number, tests: number): number => Math.min(1, chance * tests);

/** The chance of `hits` or more in so many trials, when the rate itself is drawn from Beta(a, b). */
export function betaBinomialTail(hits: number, trials: number, a: number, b: number): number {
  let log = sum(range(trials).map((at) => Math.log((b + at) / (a + b + at))));
  let tail = 0;
  for (let count = 0; count <= trials; count++) {
    if (count >= hits) tail += Math.exp(log);
    log += Math.log(((trials - count) * (a + count)) / ((count + 1) * (b + trials - count - 1)));
  }
  return Math.min(tail, 1);
}

/** The chance that `size` of the values, drawn by lot, have a mean of `observed` or more. */
export function chanceOfMean(values: readonly number[], size: number, observed: number, random: Random): number {
  const pool = Float64Array.from(values);
  const isRest = 2 * size > pool.length;
  const [drawn, total] = [isRest ? pool.length - size : size, mean(values) * values.length];
  let reached = 1;
  for (let draw = 0; draw < DRAWS; draw++) {
    let taken = 0;
    for (let at = 0; at < drawn; at++) {
      const other = at + Math.floor(random() * (pool.length - at));
      const value = pool[other] as number;
      pool[other] = pool[at] as number;
      pool[at] = value;
      taken += value;
    }
    if ((isRest ? total - taken : taken) / size >= observed - 1e-9) reached++;
  }
  return reached / (DRAWS + 1);
}
