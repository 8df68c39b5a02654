import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { AGREEMENT, allocation, choice, list, ranking, rating } from "../../src/core/forms.ts";
import * as adopt from "../../src/procedures/adopt/prompts.ts";
import * as ground from "../../src/procedures/ground/prompts.ts";
import * as listen from "../../src/procedures/listen/prompts.ts";
import { CRITIQUE, OBJECTION, RANK, STATEMENT } from "../../src/procedures/mediate/prompts.ts";
import { HOW_FAR, OPINION } from "../../src/procedures/opinions/prompts.ts";
import * as survey from "../../src/procedures/survey/prompts.ts";
import { IMPASSES, UNCOUNTED } from "../../src/report/phrases.ts";
import { LANGUAGES, patternOf } from "./language.ts";

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const CALL = new RegExp(String.raw`\bt\(\s*(${STRING})|\bplural\([^":]*${STRING},\s*(${STRING})`, "g");

const sources = ["shared", "room"].flatMap((folder) => {
  const base = new URL(`../${folder}/`, import.meta.url);
  const files = readdirSync(base, { recursive: true, encoding: "utf8" });
  const own = files.filter((file) => /\.tsx?$/.test(file) && !/^languages\b/.test(file) && !file.includes(".test."));
  return own.map((file) => readFileSync(new URL(file, base), "utf8"));
});
const strings = sources.flatMap((code) => Array.from(code.matchAll(CALL), (call) => JSON.parse(call[1] ?? call[2])));

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [patternOf(value).pattern];
  if (typeof value === "function") return [1, 2, 60, 120, 1440, 2880].flatMap((n) => textsIn(value(n, n + 1)));
  const fields = Object.entries(value ?? {}).filter(([name]) => name !== "id");
  return fields.flatMap(([, inner]) => textsIn(inner));
}

const defaults = [choice(["a"]), rating(["a"]), ranking(["a"]), allocation(["a"], { budget: 1 }), list(choice(["a"]))];
const borrowed = [AGREEMENT, IMPASSES, UNCOUNTED, CRITIQUE, OBJECTION, RANK, STATEMENT, HOW_FAR, OPINION];
// The mark on an agent's statement goes only into Pol.is files.
const wording = textsIn([
  { ...listen, BY_AGENT: null },
  ground,
  adopt,
  survey,
  borrowed,
  defaults.map(({ prompt }) => prompt),
]);
const blanksIn = (text: string) => [...new Set(text.match(/\{\w+\}/g))].sort();

describe.each(Object.keys(LANGUAGES).filter((tag) => tag !== "en"))("the catalogue for %s", async (tag) => {
  const catalogue = (await LANGUAGES[tag].catalogues[0]()).default;
  const missing = (texts: string[]) => [...new Set(texts)].filter((text) => !Object.hasOwn(catalogue, text));

  it("has every string of the pages", () => {
    expect(strings).toEqual(expect.arrayContaining(["Send", "{n} people"]));
    expect(missing(strings)).toEqual([]);
  });

  it("has all the wording of the three ready processes", () => {
    expect(wording).toContain("Version {n}");
    expect(missing(wording.filter((text) => /[a-z]{2}/i.test(text)))).toEqual([]);
  });

  it("keeps each string's blanks, though a form for one or two may spell its number", () => {
    for (const [english, entry] of Object.entries(catalogue)) {
      const isOne = /^\{n\} (?:day|hour|minute)$/.test(english);
      const usual = typeof entry === "string" ? entry : entry.other;
      if (!isOne) expect(blanksIn(usual), english).toEqual(blanksIn(english));
      const forms = typeof entry === "string" ? [] : Object.values(entry);
      expect(blanksIn(english)).toEqual(expect.arrayContaining(blanksIn(forms.join())));
    }
  });
});

it("the pages hold no text that bypasses the catalogue", () => {
  const literal =
    /(?<![=-])>\s*([A-Z][a-z]+(?: [a-z]+)*[.:?]?)\s*<\/|\b(?:aria-label|alt|placeholder|title)="([A-Za-z][^"]*)"/g;
  const found = sources.flatMap((code) => Array.from(code.matchAll(literal), (match) => match[1] ?? match[2]));
  expect(found).toEqual(["Folkmoot"]);
});
