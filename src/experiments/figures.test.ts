import { expect, it } from "vitest";
import { normal } from "../../test/talking.ts";
import { range } from "../maths/lists.ts";
import { seeded } from "../maths/random.ts";
import { bootstrap, criticalT, mean } from "../maths/statistics.ts";
import { differenceOf, figureOf } from "./figures.ts";

const coverage = (trials: number, truth: number, interval: () => { low: number | null; high: number | null }) =>
  mean(
    range(trials)
      .map(interval)
      .map(({ low, high }) => Number(low !== null && high !== null && low <= truth && truth <= high)),
  );

it.each([
  [1, 12.7062],
  [2, 4.3027],
  [3, 3.1824],
  [4, 2.7764],
  [9, 2.2622],
  [30, 2.0423],
  [1000, 1.9623],
])("has the tabled value of t for %i degrees of freedom", (df, t) => expect(criticalT(df)).toBeCloseTo(t, 3));

it.each([2, 3, 5, 20])("covers a paired difference 95 times in 100 with %i seeds", (size) => {
  const random = seeded("coverage", size);
  const share = coverage(4000, 0.5, () => {
    const luck = range(size).map(() => 10 * normal(random));
    return differenceOf(
      luck.map((one) => one + 0.5 + normal(random)),
      luck.map((one) => one + normal(random)),
    );
  });
  expect(share).toBeGreaterThan(0.935);
  expect(share).toBeLessThan(0.965);
});

it("does better than a bootstrap with five seeds, also on skewed values", () => {
  const random = seeded("skew");
  const gaps = () => range(5).map(() => -1.5 * Math.log(1 - random()) + Math.log(1 - random()));
  expect(coverage(2000, 0.5, () => figureOf(gaps()))).toBeGreaterThan(0.93);
  expect(coverage(200, 0.5, () => bootstrap(gaps(), mean, random))).toBeLessThan(0.88);
});

it.each([
  [4, 0.9, 0.6],
  [6, 0.5, 0.5],
  [10, 0.95, 0.8],
  [30, 0.7, 0.3],
])("covers a difference of shares with %i pairs, at %d and %d", (size, one, other) => {
  const random = seeded("shares", size);
  const draws = (chance: number) => range(size).map(() => Number(random() < chance));
  expect(coverage(3000, one - other, () => differenceOf(draws(one), draws(other), true))).toBeGreaterThan(0.935);
});

it("uses only whole pairs, and claims no interval from one", () => {
  expect(differenceOf([5, null, 9], [3, 100, null])).toEqual({ n: 1, mean: 2, low: null, high: null });
  expect(figureOf([null])).toEqual({ n: 0, mean: null, low: null, high: null });
});
