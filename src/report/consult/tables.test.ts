import { expect, it } from "vitest";
import { consultation, signed } from "../../../test/invented-consultation.ts";
import { TABLE_FILES } from "./files.ts";
import { tablesOf } from "./tables.ts";

const linesOf = (file: string, view = consultation()) => tablesOf(view)[file]?.slice(1).trimEnd().split("\r\n") ?? [];

it("writes the same files whatever there is to report, each with a byte-order mark and its status", () => {
  const bare = consultation({ themes: [], questions: [], closed: [], campaigns: [], breakdowns: [], history: [] });
  expect(Object.keys(tablesOf(bare))).toEqual(Object.values(TABLE_FILES));
  for (const [file, text] of Object.entries(tablesOf(consultation()))) {
    expect(text[0]).toBe("\ufeff");
    expect(new Set(linesOf(file).map((line) => line.split(",").at(-1)))).toEqual(new Set(['"status"', '"Draft"']));
    expect(linesOf(file, signed())[1]).toMatch(/"Signed off"$/);
  }
});

it("gives each theme its counts and reply, marked model-labelled, and each response its themes without its words", () => {
  expect(linesOf("themes.csv").slice(0, 2)).toEqual([
    '"id","name","description","responses","responses_without_campaigns","reply","origin","coding","status"',
    '"t1","Parking","What people said about parking.",24,12,"Ten short-stay bays will be kept.\n\nWe will review them in a year.","given","model-labelled","Draft"',
  ]);
  const coding = linesOf("themes-by-response.csv");
  expect([coding.length, coding[1]]).toEqual([1 + 24 + 9, '"r1","t1","Parking","c1","model-labelled","Draft"']);
});

it("leaves a hidden count blank, and says that it is hidden", () => {
  expect(
    linesOf("breakdowns.csv")
      .filter((line) => line.includes("Parking"))
      .slice(0, 2),
  ).toEqual([
    '"Ward","Castle","theme","","Parking",14,"no","model-labelled","Draft"',
    '"Ward","Riverside","theme","","Parking",,"yes","model-labelled","Draft"',
  ]);
});

it("counts every row of the table once", () => {
  const counts = linesOf("rows.csv").map((line) => line.split(",")[1]);
  expect(counts).toEqual(['"rows"', "60", "1", "1", "1"]);
});

it("lets no user's text start a formula, in any file", () => {
  const written = /^(text|name|description|reply|label|column|question|reason|response|by)$/;
  const view = JSON.parse(JSON.stringify(consultation()), (key, value) =>
    typeof value === "string" && written.test(key) ? `=1+${value}` : value,
  );
  for (const text of Object.values(tablesOf(view))) {
    expect(text).toContain(`"'=1+`);
    expect(text).not.toMatch(/(?<!')=1\+/);
  }
});
