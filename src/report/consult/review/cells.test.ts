import fc from "fast-check";
import { expect, it } from "vitest";
import { sum } from "../../../maths/statistics.ts";
import { pooled, shown } from "./cells.ts";

const groups = (sizes: Record<string, number>) =>
  new Map(Object.entries(sizes).map(([label, size]) => [label, Array(size).fill(label)]));
const sizesOf = (sizes: Record<string, number>) =>
  pooled(groups(sizes), 5).map(({ label, members }) => [label, members.length]);

it("pools small groups, with the next smallest if they are still too few", () => {
  expect(sizesOf({ a: 9, b: 5 })).toEqual([
    ["a", 9],
    ["b", 5],
  ]);
  expect(sizesOf({ a: 9, b: 3, c: 2 })).toEqual([
    ["a", 9],
    ["Other groups", 5],
  ]);
  expect(sizesOf({ a: 9, b: 6, c: 1 })).toEqual([
    ["a", 9],
    ["Other groups", 7],
  ]);
  expect(sizesOf({ a: 2 })).toEqual([["Other groups", 2]]);
});

it("hides a second count where the total would give the first away", () => {
  expect(shown([[20, 2, 9]], [40, 40, 40], { least: 5 })).toEqual([[20, null, null]]);
  expect(shown([[20, 2, 3]], [40, 40, 40], { least: 5 })).toEqual([[20, null, null]]);
  expect(shown([[0, 6, 0]], [40, 40, 40], { least: 5 })).toEqual([[null, null, null]]);
  expect(shown([[20, 7, 9]], [40, 40, 40], { least: 5 })).toEqual([[20, 7, 9]]);
});

it("hides a count that takes in a whole group", () => {
  expect(shown([[6, 12, 9]], [6, 40, 40], { least: 5 })).toEqual([[null, 12, null]]);
});

/** Whether another table has the same totals and shown cells, and one more or less in this cell. */
function isUncertain(table: number[][], cells: (number | null)[][], row: number, column: number) {
  const reaches = (by: number) => {
    const seen = new Set<number>();
    // One is added here, so one must go from another cell of this column, and come back in that cell's row.
    const fromColumn = (at: number): boolean => {
      if (seen.has(at)) return false;
      seen.add(at);
      const mayMove = (r: number, c: number, change: number) =>
        cells[r]?.[c] === null && (table[r]?.[c] as number) + change >= 0 && !(r === row && c === column);
      return table.some(
        (counts, r) =>
          mayMove(r, at, -by) && (r === row || counts.some((_, c) => c !== at && mayMove(r, c, by) && fromColumn(c))),
      );
    };
    return fromColumn(column);
  };
  return reaches(1) || reaches(-1);
}

it("leaves no small count that the totals of its row and its column would give away", () => {
  const count = fc.oneof(fc.nat(4), fc.nat(30));
  const tables = fc
    .integer({ min: 2, max: 5 })
    .chain((width) =>
      fc.array(fc.array(count, { minLength: width, maxLength: width }), { minLength: 2, maxLength: 5 }),
    );
  fc.assert(
    fc.property(tables, (table) => {
      const sizes = (table[0] as number[]).map((_, column) => sum(table.map((row) => row[column] as number)));
      fc.pre(sizes.every((size) => size >= 5) && table.filter((row) => sum(row) > 0).length > 1);
      const cells = shown(table, sizes, { least: 5, isPartition: true });
      for (const [row, counts] of table.entries()) {
        for (const [column, one] of counts.entries()) {
          if (one >= 5) continue;
          expect(cells[row]?.[column]).toBeNull();
          if (sum(counts) > 0) expect(isUncertain(table, cells, row, column)).toBe(true);
        }
      }
    }),
    { seed: 9, numRuns: 2000 },
  );
});
