import { inner } from "../../maths/eigen.ts";
import { range } from "../../maths/lists.ts";
import { type Random, sample } from "../../maths/random.ts";
import { rounded } from "../../maths/statistics.ts";
import { type Beside, beside, mix, RARE } from "./shuffles.ts";

// The Deliberative Reason Index of Niemeyer and Veri (2022), as Umbelino and Veri's R package deliberr defines it.

/** One person's survey. Higher is more agreed with, and more preferred. */
export interface Sheet {
  considerations: readonly number[];
  preferences: readonly number[];
}

export interface ReasonIndex extends Beside {
  /** The sheets that it was worked out from. */
  sheets: number;
  /** By the first formula, which gives credit to pairs who are unrelated in both parts. */
  original: number;
  /** With each person's options in a random order. `shuffled` has whole rankings dealt among the people. */
  scrambled: Omit<Beside, "value">;
  /** It is clearly above its value on one kind of shuffled data or the other. */
  isAboveChance: boolean;
}

export const FEWEST_SHEETS = 3;
/** The work grows with the square of the sheets, so beyond so many a sample is taken. */
const MOST_SHEETS = 200;
/** A pair whose correlations are both weaker than this counts for less. */
const WEAK = 0.2;

/** Ranks less their mean, at unit length, so that the inner product of two is Spearman's correlation. */
function scoresOf(values: readonly number[]): number[] {
  const ranks = values.map((value) => values.reduce((rank, other) => rank + Math.sign(value - other), 0));
  const length = Math.hypot(...ranks);
  return ranks.map((rank) => rank / length);
}

/** Someone who gives everything the same answer correlates with nobody. */
const isTelling = (sheet: Sheet): boolean =>
  [sheet.considerations, sheet.preferences].every((values) => values.some((value) => value !== values[0]));

function correlationsOf(scores: readonly number[][]): Float64Array {
  const { length } = scores;
  const table = new Float64Array(length * length);
  for (let one = 0; one < length; one++)
    for (let other = 0; other < one; other++)
      table[one * length + other] = table[other * length + one] = inner(scores[one] ?? [], scores[other] ?? []);
  return table;
}

const tablesOf = (sheets: readonly Sheet[]): [reasons: Float64Array, wishes: Float64Array] => [
  correlationsOf(sheets.map(({ considerations }) => scoresOf(considerations))),
  correlationsOf(sheets.map(({ preferences }) => scoresOf(preferences))),
];

/** Each person has the considerations at their place in `first`, and the preferences at theirs in `second`. */
function indexOf(
  [reasons, wishes]: readonly [Float64Array, Float64Array],
  first: readonly number[],
  second: readonly number[],
  weak = WEAK,
): number {
  const width = Math.sqrt(reasons.length);
  let consistency = 0;
  for (let one = 0; one < first.length; one++) {
    for (let other = 0; other < one; other++) {
      const reason = reasons[(first[one] as number) * width + (first[other] as number)] as number;
      const wish = wishes[(second[one] as number) * width + (second[other] as number)] as number;
      const strength = Math.max(Math.abs(reason), Math.abs(wish));
      consistency += (1 - Math.abs(reason - wish) / Math.SQRT2) * (strength < weak ? strength / weak : 1);
    }
  }
  const distance = 1 - consistency / ((first.length * (first.length - 1)) / 2);
  return 1 - (2 * distance) / Math.SQRT1_2;
}

/** Null if fewer than three sheets tell anything. */
export function reasonIndexOf(all: readonly Sheet[], random: Random): ReasonIndex | null {
  const sheets = sample(all.filter(isTelling), MOST_SHEETS, random);
  if (sheets.length < FEWEST_SHEETS) return null;
  const [tables, own, dealt] = [tablesOf(sheets), range(sheets.length), range(sheets.length)];
  const [value, pairs] = [indexOf(tables, own, own), sheets.length ** 2];
  const found = beside(value, () => indexOf(tables, own, mix(dealt, random)), "high", pairs);
  const wishes = sheets.map(({ preferences }) => scoresOf(preferences));
  const { shuffled, chance } = beside(
    value,
    () => indexOf([tables[0], correlationsOf(wishes.map((scores) => mix(scores, random)))], own, own),
    "high",
    4 * pairs,
  );
  return {
    ...found,
    sheets: sheets.length,
    original: rounded(indexOf(tables, own, own, 0)),
    scrambled: { shuffled, chance },
    isAboveChance: Math.min(found.chance, chance) <= RARE / 2,
  };
}

/** The index of the same people twice, and how often swapping their two sheets by lot gives as large a fall. */
export function changeOf(
  all: readonly (readonly [before: Sheet, after: Sheet])[],
  random: Random,
): { sheets: number; before: number; after: number; chance: number } | null {
  const pairs = sample(
    all.filter((pair) => pair.every(isTelling)),
    MOST_SHEETS,
    random,
  );
  if (pairs.length < FEWEST_SHEETS) return null;
  const tables = tablesOf(pairs.flat());
  const indexAt = (times: readonly number[]): number => {
    const places = times.map((time, person) => 2 * person + time);
    return indexOf(tables, places, places);
  };
  const riseWith = (times: readonly number[]): number => indexAt(times) - indexAt(times.map((time) => 1 - time));
  const [before, after] = [0, 1].map((time) => indexAt(pairs.map(() => time))) as [number, number];
  const swapped = (): number => riseWith(pairs.map(() => Number(random() < 0.5)));
  const { chance } = beside(after - before, swapped, "low", 2 * pairs.length ** 2);
  return { sheets: pairs.length, before: rounded(before), after: rounded(after), chance };
}
