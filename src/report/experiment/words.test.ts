import { expect, it } from "vitest";
import { verdictInWords } from "./words.ts";

it.each([
  [0, "Give more seeds."],
  [3, "Finish the episodes that are left."],
])("an experiment with no comparison and %i episodes to finish advises: %s", (unfinished, advice) => {
  expect(verdictInWords({ conditions: [], counts: { unfinished } })).toContain(advice);
});
