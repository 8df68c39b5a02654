import { expect, it } from "vitest";
import { themesIn } from "./drafts.ts";

it.each([
  ["Parking\n\n  Buses  \r\n", ["Parking", ""], ["Buses", ""]],
  ["Cost: Too dear: spend it on roads", ["Cost", "Too dear: spend it on roads"]],
  ["Trees\tPlanting, benches", ["Trees", "Planting, benches"]],
  ["- The 7:30 bus\n• Lighting:", ["The 7:30 bus", ""], ["Lighting", ""]],
  ["駐車場：料金", ["駐車場", "料金"]],
])("reads a typed or pasted list of themes: %j", (text, ...themes) => {
  expect(themesIn(text).map(({ name, description }) => [name, description])).toEqual(themes);
});
