import { expect, it } from "vitest";
import { PAPER } from "../../../test/papers.ts";
import { Checker } from "./checking.ts";
import { candidatesIn, stakeholdersFrom } from "./groups.ts";
import { usuallyAffected } from "./missing.ts";
import { paperOf, stretchesOf, titleOf } from "./paper.ts";
import { optionsIn, questionIn } from "./points.ts";
import { speakerIn } from "./speaking.ts";

const groupsIn = (text) => stakeholdersFrom(candidatesIn(paperOf(text)).filter(({ isSure }) => isSure));

it.each([
  ["The landlords' association fears the cost.", ["Landlords' association"]],
  ["Tenants without lawyers write badly.", ["Tenants without lawyers"]],
  ["Councillor Jane Price objects. So do parents.", ["Parents"]],
  ["Dr. Patel of the Health Protection Team advises against it.", ["Health Protection Team"]],
  ["Ann Lee of the Tenants' Union objects. Mr. Van Dyke Jones objects too.", ["Tenants' Union"]],
  ["Consumer advocates question it.", ["Consumer advocates"]],
  ["StayNest, a booking site, has threatened to sue.", ["StayNest"]],
  ["From: Harbour Board\nRe: Dues", ["Harbour Board"]],
  ["The school meals cost more at the police station.", []],
  ["The Growers' Union (GU) objects. GU wants a delay.", ["Growers' Union"]],
  ["# Plan\n\n## Stakeholders\n\n### Stagecoach\n\nIts route would be longer.", ["Stagecoach"]],
  ["| Group | View |\n| --- | --- |\n| Allotmenteers | Against |", ["Allotmenteers"]],
])("rules find the groups in %j", (text, names) => {
  expect(groupsIn(text).map(({ name }) => name)).toEqual(names);
});

it("an interest that is a table's row has its columns' names", () => {
  const [{ interests }] = groupsIn("| Group | Replies | In favour |\n| --- | --- | --- |\n| Tenants | 410 | 22% |");
  expect(interests).toMatchObject([
    { text: "Tenants: Replies is 410, In favour is 22%.", passage: { quote: "Tenants | 410 | 22%" } },
  ]);
});

it.each([
  ["Landlords worry that tenants say nothing.", "Landlords "],
  ["Carers of disabled adults have asked for more.", "Carers of disabled adults "],
  ["Students were told of it.", undefined],
  ["Parking for traders costs more, the report says.", undefined],
])("the one whose view is reported in %j", (sentence, speaker) => {
  expect(speakerIn(sentence)).toBe(speaker);
});

it("a group has a voice only if the paper gives its own view", () => {
  const text = "Tenants were told of it. Landlords may fear it. Nurses oppose it. Cyclists: worried about speed.";
  const heard = groupsIn(text).filter(({ voice }) => voice);
  expect(heard.map(({ name }) => name)).toEqual(["Nurses", "Cyclists"]);
});

it.each([
  ["Option 1: Sell it.\n\nOption 2: Keep it."],
  ["There are two options: to sell it or to keep it."],
  ["# Hall\n\n## Options\n\n(a) sell it; (b) keep it."],
  ["#\u00a0Hall\n\n##\u00a0Options\n\n-\u00a0Sell it\n-\u00a0Keep it"],
  ["One option is to sell it. Another option is to keep it."],
])("rules find the options in %j", (text) => {
  expect(optionsIn(paperOf(text)).map((option) => option.text)).toEqual(["Sell it", "Keep it"]);
});

it("a request to choose is not taken for the question, nor front matter for the paper", () => {
  const paper = paperOf("---\ntitle: The hall\nauthor: Tenants\n---\nThe board is asked to choose an option in June.");
  expect([questionIn(paper), titleOf(paper), paper.sentences.length]).toEqual([null, "The hall", 1]);
});

it("nobody is suggested as missing whom the paper names in other words", () => {
  const names = (text) => usuallyAffected(paperOf(text)).map(({ name }) => name);
  const text = "Traffic and parking on the road would change.";
  expect(names(text)).toContain("Disabled people");
  expect(names(`${text} Blue badge bays would stay.`)).not.toContain("Disabled people");
});

it("the parts of a long paper leave nothing out", () => {
  const text = PAPER.repeat(20);
  const parts = stretchesOf(paperOf(text), 1000).map(({ from, to }) => text.slice(from, to));
  expect(parts.join("")).toBe(text);
  expect(Math.max(...parts.map(({ length }) => length))).toBeLessThan(1020);
});

const QUOTE = "market traders fear, that takings";
const SENTENCE = "Market traders fear that takings would fall by 20%.";

it.each([
  [
    "a loose quotation",
    "Market traders",
    "Fear a fall of 20% in takings",
    QUOTE,
    ["Market traders", "Fear a fall of 20% in takings"],
  ],
  [
    "a word of its own in a name",
    "Foreign market traders",
    "Fear for takings",
    QUOTE,
    ["Market traders", "Fear for takings"],
  ],
  ["a figure of its own", "Market traders", "Fear a fall of 30% in takings", QUOTE, ["Market traders", SENTENCE]],
  [
    "an invented quotation",
    "Market traders",
    "Want a refund",
    "traders demand a refund",
    ["Market traders", undefined],
  ],
  ["another's passage", "Taxi drivers", "Fear for takings", QUOTE, ["Taxi drivers", undefined]],
  [
    "a neighbour's sentence",
    "Taxi drivers",
    "Would lose bays",
    "users would lose six parking",
    ["Taxi drivers", undefined],
  ],
  ["an invented group", "Beekeepers", "Fear for takings", QUOTE, [undefined, undefined]],
  ["a named person", "Councillor Jane Price", "Undecided", "said that she was undecided", [undefined, undefined]],
])("a model's offer with %s is kept only as far as the paper bears it out", (_, group, text, quote, kept) => {
  const finding = new Checker(paperOf(PAPER)).finding(group, { text, quote }, "voice", 0);
  expect([finding?.name, finding?.interest?.text]).toEqual(kept);
});

it.each([
  ["Los vecinos temen el ruido de las obras.", "Vecinos", "Temen el ruido", "los vecinos temen el ruido"],
  ["街道将在周末封闭。居民担心噪音和交通问题。", "居民", "担心噪音", "居民担心噪音和交通"],
  ["يخشى السكان من الضوضاء في الليل.", "السكان", "الضوضاء في الليل", "يخشى السكان من الضوضاء"],
])("offers are checked in any language: %s", (paper, group, text, quote) => {
  const finding = new Checker(paperOf(paper)).finding(group, { text, quote }, "voice", 0);
  expect([finding.name, finding.interest.text]).toEqual([group, text]);
});
