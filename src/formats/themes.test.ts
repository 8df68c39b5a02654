import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { publicData } from "../../test/public-data.ts";
import { sheet } from "../core/csv.ts";
import { readThemes } from "./themes.ts";

const folder = await mkdtemp(join(tmpdir(), "folkmoot-themes-"));
afterAll(() => rm(folder, { recursive: true }));

async function read(name: string, text: string) {
  const notes: string[] = [];
  await writeFile(join(folder, name), text);
  return { themes: await readThemes(join(folder, name), (note) => notes.push(note)), notes: notes.join(" ") };
}

const THEMES = [
  { name: "Parking, loading", description: "Spaces lost: how many, and where." },
  { name: "Cost", description: "" },
];
const [PARKING] = THEMES as [(typeof THEMES)[number]];
const ROW = `"${PARKING.name}","${PARKING.description}"`;
const LINE = `${PARKING.name}: ${PARKING.description}`;

it.each([
  ["a.csv", `name,description\n${ROW}\nCost,`],
  ["a.csv", `Our code frame\n\nDefinition;Code;Theme\n${PARKING.description};A1;${PARKING.name}\n;A2;Cost`],
  ["a.csv", `${ROW}\nCost,`],
  ["a.csv", `Our code frame\n\n${ROW}\nCost,`],
  ["a.csv", `# Exported: today\n# Source: us\n${ROW}\nCost,`],
  ["a.md", `\u200b- ${LINE}\n- Cost`],
  ["a.csv", `1,${ROW}\n2,Cost,`],
  ["a.csv", `Theme\n"${LINE}"\nCost`],
  ["a.csv", `id,name,description,responses,reply,origin\nt1,${ROW},1,,given\nt2,Cost,,0,,found`],
  ["a.csv", `theme,questions,people,name,description,reply,merge into,remove\nt1,q1,4,${ROW},,,\nt2,q1,2,Cost,,,,`],
  ["a.txt", `Theme\tDescription\n${PARKING.name}\t${PARKING.description}\nCost\t`],
  ["a.txt", `\ufeff${LINE}\r\n\r\nCost\r\n`],
  ["a.txt", `Themes:\n1. ${LINE}\n2) Cost`],
  ["a", `${PARKING.name} – ${PARKING.description}\nCost`],
  ["a.md", `# Our list\n\n- **${PARKING.name}**: Spaces lost: how many,\n  and where.\n* Cost`],
  ["a.md", `# Our list\n\n## ${PARKING.name}\n\n${PARKING.description}\n\n## Cost`],
  ["a.md", `| Name | Description |\n|---|---|\n| ${PARKING.name} | ${PARKING.description} |\n| Cost | |`],
  ["a.yaml", `themes:\n  - name: ${PARKING.name}\n    description: "${PARKING.description}"\n  - Cost`],
  ["a.yaml", `${PARKING.name}: "${PARKING.description}"\nCost:`],
  ["a.yaml", `- ${PARKING.name}: "${PARKING.description}"\n- name: Cost`],
  ["a.json", JSON.stringify(THEMES, null, "\t")],
  [
    "a.txt",
    JSON.stringify({ title: "Last year", themes: THEMES.map((theme) => ({ id: "t1", ...theme, responses: [] })) }),
  ],
  ["a.jsonl", THEMES.map((theme) => JSON.stringify(theme)).join("\n")],
])("reads %s: %j", async (name, text) => {
  expect((await read(name, text)).themes).toEqual(THEMES);
});

it.each([
  ["a.csv", "Question,Theme\nWhy?,Cost\n,Noise"],
  ["a.md", "## Why?\n- Cost\n## Everywhere\n- Noise"],
  ["a.yaml", "- { name: Cost, question: Why? }\n- Noise"],
  ["a.yaml", "Why?: [Cost]\nGeneral: [Noise]"],
])("keeps a theme's question in %s: %j", async (name, text) => {
  expect((await read(name, text)).themes).toEqual([
    { name: "Cost", description: "", question: "Why?" },
    { name: "Noise", description: "" },
  ]);
});

it.each([
  "Respondent,Comment,Cost,Age\nr1,It costs too much for what it is.,x,\nr2,Old people will be stuck at home.,,x",
  "id,Name,Cost,Age\n1,Ann Lee,1,0\n2,Bo Chen,0,1",
  "participant,Cost,Age\np1,it costs too much for what it is,\np2,,old people will be stuck at home",
])("takes only the headings of a coding sheet: %j", async (text) => {
  const { themes, notes } = await read("a.csv", text);
  expect(themes.map(({ name }) => name)).toEqual(["Cost", "Age"]);
  expect(notes).toContain("its rows were not used");
});

it("takes off the guard that keeps a name from being a formula", async () => {
  const { themes } = await read("a.csv", sheet(["name", "description"], [["+1 bus", "=more"]]));
  expect(themes).toEqual([{ name: "+1 bus", description: "=more" }]);
});

it.each([
  ["a.txt", "\n \n", "a.txt: The list holds no themes."],
  ["a.csv", "name,description\n", "a.csv: The list holds no themes."],
  ["a.json", "[]", "a.json: The list holds no themes."],
  ["a.yaml", "themes:", "a.yaml: The list holds no themes."],
  ["a.txt", "Cost\nNoise\ncost: again", 'a.txt, line 1 and line 3: The theme "Cost" is listed more than once.'],
  ["a.csv", "name,description\nCost,\n,Too loud", "a.csv, row 3: The theme has no name."],
  ["a.txt", "word ".repeat(50), "line 1: The theme's name is past the limit of 200 characters."],
  ["a.yaml", "- name: Cost\n  description: [a, b]", "line 2: A theme's description must be text."],
])("refuses %s: %j", async (name, text, message) => {
  await expect(read(name, text)).rejects.toThrow(message);
});

const coded = publicData("chatbot-survey", "themes.csv");

it.skipIf(!coded)("reads the chatbot survey's four themes, and none of its coding", async () => {
  expect(await readThemes(coded)).toEqual(
    ["privacy", "consent", "accuracy", "harm"].map((name) => ({ name, description: "" })),
  );
});
