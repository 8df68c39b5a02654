import { expect, it } from "vitest";
import { breakdownsOf } from "./breakdowns.ts";

/** For each ward: its area, and how many of its people did and did not raise the theme. */
function cellsBy(wards: Record<string, [string, number, number]>) {
  const people = Object.entries(wards).flatMap(([ward, [area, yes, no]]) =>
    Array.from({ length: yes + no }, (_, at) => ({
      ...{ id: `${ward}${at}`, traits: [ward, area] },
      ...{ closed: [], mayPublish: true, has: at < yes },
    })),
  );
  const themes = [{ id: "t1", responses: people.flatMap(({ id, has }) => (has ? id : [])) }];
  return breakdownsOf(["Ward", "Area"], people, { questions: [], themes }, 5).map(({ groups, themes: [row] }) =>
    Object.fromEntries(groups.map(({ label }, at) => [label, row?.cells[at]])),
  );
}

it("shows nested columns when no count is small", () => {
  expect(cellsBy({ A: ["Town", 5, 7], B: ["Town", 7, 5], C: ["Vale", 6, 6] })).toEqual([
    { A: 5, B: 7, C: 6 },
    { Town: 12, Vale: 6 },
  ]);
});

it("hides an area's count that, less its wards, would give a hidden ward's", () => {
  const [wards, areas] = cellsBy({ A: ["Town", 9, 9], B: ["Town", 1, 9], C: ["Vale", 6, 6], D: ["Vale", 8, 8] });
  expect(wards).toEqual({ A: 9, B: null, C: null, D: 8 });
  expect(areas).toEqual({ Town: null, Vale: null });
});

it("hides an area's count that, less its wards, would give that of a few people in a pool", () => {
  const [, areas] = cellsBy({ A: ["Town", 9, 9], B: ["Town", 0, 2], C: ["Vale", 6, 6], D: ["Vale", 8, 8] });
  expect(areas).toEqual({ Town: null, Vale: null });
});
