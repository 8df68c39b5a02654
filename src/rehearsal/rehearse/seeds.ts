import { range, ranked } from "../../maths/lists.ts";
import { seeded, shuffled } from "../../maths/random.ts";
import { mean, student } from "../../maths/statistics.ts";
import type { Playing } from "../../procedures/scenario/outcome.ts";
import { type Difference, FEWEST, type Mean, type Spread } from "../../report/scenario/shape.ts";

// A fork shares its seed's assumptions and early periods, so the seed is the unit of every interval and every test.

/** A seed's own run, then its forks. */
export type Family = readonly [Playing, ...Playing[]];

/** How often noise may be reported as a finding, over all that are tried together. */
export const BY_CHANCE = 0.05;
const SHUFFLES = 999;

/** Floating point leaves crumbs where two courses reach one figure in different ways. */
export const isNil = (value: number, scale = 1): boolean => Math.abs(value) <= 1e-9 * Math.max(1, Math.abs(scale));

export const bySeed = (families: readonly Family[], measure: (run: Playing) => number): number[] =>
  families.map((runs) => mean(runs.map(measure)));

export const goalIn = (run: Playing, option: number): number => run.options[option]?.goal as number;

export function meanOf(values: readonly number[]): Mean {
  return values.length >= FEWEST.intervals ? student(values) : { value: mean(values), low: null, high: null };
}

export function differenceOf(values: readonly number[], baseline: readonly number[]): Difference {
  const gaps = values.map((value, at) => {
    const gap = value - (baseline[at] as number);
    return isNil(gap, value) ? 0 : gap;
  });
  const found = meanOf(gaps);
  const [isAbove, isBelow] = [(found.low ?? 0) > 0, (found.high ?? 0) < 0];
  const verdict = gaps.every((gap) => gap === 0) ? "same" : isAbove ? "better" : isBelow ? "worse" : "unclear";
  return { ...found, verdict, ahead: mean(gaps.map((gap) => Number(gap > 0))) };
}

/** The place of the option whose goals, one for each seed, have the highest mean. */
export const leaderAmong = (goals: readonly (readonly number[])[]): number =>
  ranked(goals.keys(), (option) => mean(goals[option] ?? []))[0] as number;

/** A further run is as likely to fall below it as `share` says, even where there are few (Weibull's rule). */
function quantile(sorted: ArrayLike<number>, share: number): number {
  const place = Math.min(Math.max(share * (sorted.length + 1) - 1, 0), sorted.length - 1);
  const [below, above] = [sorted[Math.floor(place)] as number, sorted[Math.ceil(place)] as number];
  return below + (above - below) * (place % 1);
}

export function spreadOf(values: readonly number[]): Spread {
  const sorted = Float64Array.from(values).sort();
  return { low: quantile(sorted, 0.1), middle: quantile(sorted, 0.5), high: quantile(sorted, 0.9) };
}

/** With a mean of 0 and a length of 1, so that a dot product is a correlation. Null if they do not vary. */
export function standardised(values: readonly number[]): number[] | null {
  const centre = mean(values);
  const length = Math.sqrt(values.reduce((total, value) => total + (value - centre) ** 2, 0));
  return isNil(length, centre) ? null : values.map((value) => (value - centre) / length);
}

/**
 * Gives, for a strength, how often the strongest of all that were tried reaches it when the seeds' ends are shuffled.
 * That allows for the search, however many were tried and however alike they are.
 */
export function againstShuffles(
  seeds: number,
  strongest: (order: readonly number[]) => number,
): (strength: number) => number {
  const random = seeded("shuffles", seeds);
  const bests = range(SHUFFLES).map(() => strongest(shuffled(range(seeds), random)));
  return (strength) => (1 + bests.filter((best) => best >= strength - 1e-9).length) / (SHUFFLES + 1);
}
