import { expect, it } from "vitest";
import { dot } from "../maths/vectors.ts";
import { openEmbedder } from "./open.ts";

it.each([
  ["Plant more trees in the park.", "The park needs trees planted.", "Lorries should use the ring road."],
  ["公园应该多种树。", "公园里应该种树。", "卡车走环路。"],
])("finds texts alike by their words, with no model: %s", async (...texts) => {
  const [one, like, unlike, empty] = await (await openEmbedder("local:words", {})).embed([...texts, ""]);
  expect(dot(one, like)).toBeGreaterThan(0.35);
  expect(Math.abs(dot(one, unlike))).toBeLessThan(0.15);
  for (const vector of [one, empty]) expect(dot(vector, vector)).toBeCloseTo(1);
});
