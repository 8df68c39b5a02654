import { expect, it } from "vitest";
import { fields, ranking, rating } from "../../../src/core/forms.ts";
import { withNumbers } from "./numbering.ts";

const START = "Buses should run later in the evening. The crossing should be made safe.";
const options = [`${START} The high street should close.`, `${START} Parking should stay.`, START].map((label, at) => ({
  id: String(at + 4),
  label,
}));

it("prints each draft whole once, and tells apart those that begin alike", () => {
  const form = withNumbers(fields({ ratings: rating(options), ranking: ranking(options) }));
  expect(form.fields.ratings.options[2].label).toBe(`No. 6: ${START}`);
  expect(form.fields.ranking.options.map(({ label }) => label)).toEqual([
    expect.stringMatching(/^No\. 4: ….*high street/),
    expect.stringMatching(/^No\. 5: ….*Parking/),
    expect.stringMatching(/^No\. 6: ….*made safe\.$/),
  ]);
});
