import { expect, it } from "vitest";
import { range } from "../../maths/lists.ts";
import { seeded } from "../../maths/random.ts";
import { levelFor, RECORD_LEVEL, SMALL_RECORD_LEVEL } from "./levels.ts";
import { placesIn, standingOf } from "./places.ts";

const tested = (lists) => placesIn(lists, seeded(1), RECORD_LEVEL, SMALL_RECORD_LEVEL);
const choosing = (place, options) => range(options).map((at) => Number(at === place));
const RANKINGS = [
  [1, 0.5, 0],
  [1, 0, 0.5],
  [0.5, 1, 0],
  [0, 1, 0.5],
  [0.5, 0, 1],
  [0, 0.5, 1],
];

it.each([
  ["3 rankings of 3", 3, RANKINGS],
  ["5 choices of 2", 5, [choosing(0, 2), choosing(1, 2)]],
  ["4 choices of 3", 4, range(3).map((place) => choosing(place, 3))],
  ["7 choices of 2", 7, [choosing(0, 2), choosing(1, 2)]],
])("over every way that %s can fall, the check stays within its level", (_, seats, answers) => {
  const all = range(answers.length ** seats).map((way) =>
    tested(range(seats).map((seat) => answers[Math.floor(way / answers.length ** seat) % answers.length])),
  );
  const [{ favoured, spent }] = all;
  expect(favoured?.place).toBe(0);
  expect(all.filter((one) => one.favoured).length / all.length).toBeLessThanOrEqual(spent + 1e-9);
  expect(spent + 3 * levelFor(3, spent)).toBeLessThanOrEqual(0.05 + 1e-9);
});

it("answers that are too few to show any leaning clear nothing", () => {
  expect(tested(range(4).map(() => choosing(0, 2)))).toMatchObject({ favoured: null, reach: 1, spent: 0 });
});

it("answers that put all options level share the top among them", () => {
  expect(
    standingOf(0, [
      [1, 1],
      [1, 1],
      [0, 0],
      [0, 1],
    ]),
  ).toMatchObject({ lists: 4, share: 0.375 });
});
