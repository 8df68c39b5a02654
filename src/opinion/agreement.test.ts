import { expect, it } from "vitest";
import { range } from "../maths/lists.ts";
import { seeded } from "../maths/random.ts";
import { shiftOf } from "./agreement.ts";

const split = range(12).map((person) => (person % 2 ? [4, 0, 4, 0] : [0, 4, 0, 4]));
const united = range(12).map(() => [4, 0, 3, 1]);

it("counts the pairs on the same side, beside what shuffled ratings give", () => {
  const { before, after, change } = shiftOf(split, united, seeded(1));
  expect([before.value, after.value, change]).toEqual([0.455, 1, "rose"]);
  expect(before.counts[0]).toEqual({ agree: 6, neither: 0, disagree: 6 });
  expect(after.shuffled).toBeCloseTo(0.5, 1);
  expect(shiftOf(united, split, seeded(1)).change).toBe("fell");
});

it("rarely claims a change between random answers", () => {
  const random = seeded("noise");
  const noise = () => range(10).map(() => range(4).map(() => Math.floor(5 * random())));
  const claims = range(60).filter(() => shiftOf(noise(), noise(), random).change !== "unclear");
  expect(claims.length).toBeLessThanOrEqual(6);
  expect(shiftOf(split, split, random)).toMatchObject({ chance: 1, change: "unclear" });
});
