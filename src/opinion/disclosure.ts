import { range, ranked } from "../maths/lists.ts";
import { sum } from "../maths/statistics.ts";

/**
 * The groups whose votes may be shown beside the total of all, by their place in `sizes`. A withheld count could be had
 * by subtraction, so the next smallest goes too unless enough votes are withheld.
 */
export function disclosable(sizes: readonly number[], total: number, fewest: number): Set<number> {
  const sizeOf = (group: number): number => sizes[group] as number;
  const shown = ranked(
    range(sizes.length).filter((group) => sizeOf(group) >= fewest),
    sizeOf,
  );
  const told = sum(shown.map(sizeOf));
  if (sum(sizes) > told && total - told < fewest) shown.pop();
  return new Set(shown);
}
