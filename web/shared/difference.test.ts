import fc from "fast-check";
import { expect, it } from "vitest";
import { changesOf } from "./difference.tsx";

it("a difference holds both texts exactly", () => {
  const prose = fc
    .array(fc.constantFrom("a", "bus", " ", " ", ".", "\n", "公园", "حافلة", "👍🏽"))
    .map((all) => all.join(""));
  const law = fc.property(prose, prose, (before, after) => {
    const without = (kind: string) => changesOf(before, after).flatMap((one) => (one.kind === kind ? [] : one.text));
    expect([without("added").join(""), without("removed").join("")]).toEqual([before, after]);
  });
  fc.assert(law, { seed: 1 });
});

it("a reworded phrase is one change", () => {
  expect(changesOf("Keep logs for thirty days.", "Keep logs for one week.")).toEqual([
    { kind: "same", text: "Keep logs for " },
    { kind: "removed", text: "thirty days" },
    { kind: "added", text: "one week" },
    { kind: "same", text: "." },
  ]);
});
