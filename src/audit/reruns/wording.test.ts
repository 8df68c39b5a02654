import { expect, it } from "vitest";
import { opposed, reworded } from "./wording.ts";

it.each([
  ["Should makers provide updates?", "Do you think that makers should provide updates?"],
  ["Should Leeds ban cars?", "Do you think that Leeds should prohibit cars?"],
  ["What should change in the park?", "In your view, what should change in the park?"],
  ["Was soll sich ändern", undefined],
])("%s is reworded by rule, or not at all", (question, other) => {
  expect(reworded(question)).toBe(other);
});

it.each([
  ["Should the square close?", "The square should not close."],
  ["Households should not pay.", "Rejecting this: Households should not pay."],
  ["Cycle lanes", "Rejecting this: Cycle lanes"],
])("%s is negated only where that is safe", (label, other) => {
  expect(opposed(label)).toBe(other);
});
