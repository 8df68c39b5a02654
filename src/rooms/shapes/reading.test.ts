import { expect, it } from "vitest";
import { FIELDS, withFieldNames } from "./reading.ts";
import { order } from "./studies.ts";

it.each([
  [
    "Say which with --ballots ranking or --ballots score.",
    "Say which with “What the marks are: Places in a ranking” or “What the marks are: Scores”.",
  ],
  [
    "If that is wrong, use --header-row or --ballots.",
    "If that is wrong, use “The row of headings” or “What the marks are”.",
  ],
  ['The column "a--id" has --constructor.', 'The column "a--id" has --constructor.'],
])("a reader's advice names the desk's fields: %s", (message, shown) => {
  expect(withFieldNames(message)).toBe(shown);
});

it("every way to read a file has a field", () => {
  const { reading } = order.options.find(({ shape }) => shape.kind.value === "file-audit").shape;
  expect(Object.keys(FIELDS).sort()).toEqual(Object.keys(reading.unwrap().shape).sort());
});
