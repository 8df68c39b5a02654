import type { Random } from "../../maths/random.ts";
import { rounded } from "../../maths/statistics.ts";

/** A measure beside its value on shuffled data. */
export interface Beside {
  value: number;
  /** The mean over the shuffles. */
  shuffled: number;
  /** The share of shuffles that went as far in the direction that was tested. */
  chance: number;
}

export const RARE = 0.05;

/** Steps of work for one test. Larger data gets fewer shuffles, down to the fewest that can show a rare result. */
const BUDGET = 4e6;

export function beside(value: number, draw: () => number, toward: "high" | "low", steps: number): Beside {
  const draws = Math.max(59, Math.min(999, Math.floor(BUDGET / steps)));
  let [total, reached] = [0, 1];
  for (let at = 0; at < draws; at++) {
    const drawn = draw();
    total += drawn;
    if ((toward === "high" ? drawn - value : value - drawn) >= -1e-9) reached++;
  }
  return { value: rounded(value), shuffled: rounded(total / draws), chance: rounded(reached / (draws + 1)) };
}

/** Shuffles in place, by Fisher and Yates. */
export function mix<Items extends { length: number; [at: number]: number }>(items: Items, random: Random): Items {
  for (let at = items.length - 1; at > 0; at--) {
    const other = Math.floor(random() * (at + 1));
    const item = items[other] as number;
    items[other] = items[at] as number;
    items[at] = item;
  }
  return items;
}
