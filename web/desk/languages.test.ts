import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import * as mediate from "../../src/procedures/mediate/prompts.ts";
import { QUESTIONS } from "../../src/report/fitness/questions.ts";
import { templates } from "../../src/rooms/archive/templates.ts";
import { NO_WORKER } from "../../src/rooms/backstage/job.ts";
import { FIELDS, MARKS, TERMS } from "../../src/rooms/shapes/reading.ts";
import { LANGUAGES, patternOf } from "../shared/language.ts";
import { settingsOf } from "./new/settings.ts";

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const CALL = new RegExp(String.raw`\bt\(\s*(${STRING})|\bplural\([^":]*${STRING},\s*(${STRING})`, "g");

const strings = readdirSync(new URL(".", import.meta.url), { recursive: true, encoding: "utf8" })
  .filter((file) => /\.tsx?$/.test(file) && !/^languages\b|\.test\./.test(file))
  .flatMap((file) => [...readFileSync(new URL(file, import.meta.url), "utf8").matchAll(CALL)])
  .map((call) => JSON.parse(call[1] ?? call[2]));

const wording = templates().flatMap(({ title, description, settings }) => [
  title,
  description,
  ...settingsOf(settings).flatMap((one) =>
    [one.title, one.description ?? [], one.options.map(({ label }) => label)].flat(),
  ),
]);
const blanksIn = (text: string) => text.match(/\{\w+\}/g)?.sort();

describe.each(Object.keys(LANGUAGES).filter((tag) => tag !== "en"))("the desk's catalogue for %s", async (tag) => {
  const own: Record<string, string> = (await import(`./languages/${tag}.ts`)).default;
  const shared = (await LANGUAGES[tag].catalogues[0]()).default;
  const missing = (texts: string[]) => [...new Set(texts)].filter((text) => !(text in own || text in shared));

  it("has every string of the pages", () => {
    expect(strings).toContain("New room");
    expect(missing(strings)).toEqual([]);
  });

  it("has every template and setting", () => {
    expect(wording).toContain("One vote per organisation");
    expect(missing(wording)).toEqual([]);
  });

  it("has every question of an assessment", () => {
    const texts = Object.values(QUESTIONS).flatMap(({ topic, prompt, options }) => [
      topic,
      prompt,
      ...Object.values(options),
    ]);
    expect(missing(texts)).toEqual([]);
  });

  it("has the warning that no worker is running", () => {
    expect(missing([NO_WORKER])).toEqual([]);
  });

  it("has every field for reading a file", () => {
    expect(missing([FIELDS, MARKS, TERMS].flatMap(Object.values))).toEqual([]);
  });

  it("has what a person in the mediator's chair is shown", () => {
    const { READING, POINTS, CRITIQUES, WIDEST, CONCRETE, REVISIONS, draft, revise, madeBy } = mediate;
    const asks = [...[WIDEST, CONCRETE].map(draft), ...REVISIONS.map(revise)];
    const texts = [READING, POINTS, CRITIQUES, madeBy(3, 0), madeBy(2, 1), ...asks];
    expect(missing(texts.map((text) => patternOf(text).pattern))).toEqual([]);
  });

  it("keeps each string's blanks", () => {
    for (const [english, entry] of Object.entries(own)) expect(blanksIn(entry), english).toEqual(blanksIn(english));
  });
});
