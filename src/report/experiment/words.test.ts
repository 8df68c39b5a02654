import { expect, it } from "vitest";
import { verdictInWords } from "./words.ts";

it.each([
  [0, "Give more seeds."],
  [3, "Finish the episodes that are left."],
])("an experiment with no comparison and %i episodes to finish advises: %s", (unfinished, advice) => {
  expect(verdictInWords({ conditions: [], counts: { unfinished } })).toContain(advice);
});

it("says how many differences it left uncounted for being alike in too few pairs", () => {
  const differences = { welfare: { n: 3, mean: 2, low: 1, high: 3 }, payoff: { n: 3, mean: 9, low: 9, high: 9 } };
  const verdict = verdictInWords({ conditions: [{ name: "b", baseline: "a", differences }] });
  expect(verdict).toMatch(/^Of 1 comparison, .* Not counted: 1 difference alike in every pair/);
});
