import { expect, it } from "vitest";
import { seeded } from "../../maths/random.ts";
import { reasonIndexOf } from "./reason-index.ts";
import { givesReason } from "./reasons.ts";

const indexOf = (rows) =>
  reasonIndexOf(
    rows.map(([considerations, preferences]) => ({ considerations, preferences })),
    seeded("index"),
  );

it("the index is 1 where agreement on reasons matches agreement on options, and leaves out those who rate all alike", () => {
  const [up, down] = [
    [1, 2, 3],
    [3, 2, 1],
  ];
  expect(
    indexOf([
      [up, up],
      [up, up],
      [down, down],
      [[2, 2, 2], up],
    ]),
  ).toMatchObject({ value: 1, sheets: 3 });
  expect(
    indexOf([
      [up, up],
      [down, down],
      [[2, 2, 2], up],
    ]),
  ).toBeNull();
});

it("the index gives tied ratings their mean rank, and less credit to pairs that are unrelated in both parts", () => {
  // Considerations correlate 0, 1/√2 and 1/√2, and preferences 0, 1 and 0.
  const [a, b] = [
    [1, 2, 3, 4],
    [2, 4, 1, 3],
  ];
  const found = indexOf([
    [[0, 0, 4, 4], a],
    [[0, 4, 0, 4], b],
    [[0, 2, 2, 4], a],
  ]);
  const distances = [0, (1 - Math.SQRT1_2) / Math.SQRT2, 1 / 2];
  const scaled = (total) => 1 - (2 * (total / 3)) / Math.SQRT1_2;
  expect(found.original).toBeCloseTo(scaled(distances[1] + distances[2]), 3);
  expect(found.value).toBeCloseTo(scaled(1 + distances[1] + distances[2]), 3);
});

it.each([
  ["Close it, because children walk to school there.", true],
  ["Deliveries come early, so the barrier must open by seven.", true],
  ["Ciérrenla, ya que los niños caminan por allí.", true],
  ["Fermez-la parce qu'il y a trop de bruit.", true],
  ["أغلقوا الشارع لأن الأطفال يمشون فيه.", true],
  ["應該封街，因為孩子每天走路上學。", true],
  ["Close it because I say so. Children walk there.", false],
  ["Close it because the street should close.", false],
  ["It has been so noisy since 2019 near the old school.", false],
  ["My car needs petrol stations nearby.", false],
])("%s gives a reason: %s", (text, expected) => {
  expect(givesReason(text, new Set(["stree", "close"]))).toBe(expected);
});
