import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { readExperiment } from "../formats/experiment.ts";
import { type DesignOptions, designOf } from "./design.ts";

const BRIEF = `question: Play.
model: openai:gpt-4o-mini
seats: [{ name: Ann }, { name: Dr. Ben }]
agenda:
  - play: { game: chicken, rounds: 3 }
`;

async function design(text: string, files: Record<string, string> = {}, options: DesignOptions = {}) {
  const folder = mkdtempSync(join(tmpdir(), "folkmoot-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries({
    "base/b.yaml": BRIEF,
    "e.yaml": `brief: base/b.yaml\n${text}`,
    ...files,
  })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const made = await designOf(await readExperiment(join(folder, "e.yaml")), options, {
    env: {},
    say() {},
    progress() {},
  });
  const scenarios = made.conditions.map(({ arms }) => arms[0]?.scenario);
  return {
    ...made,
    setups: scenarios.map((one) => one?.outset.setup),
    prints: scenarios.map((one) => one?.fingerprint),
  };
}

it("crosses named conditions with the grid, and gives each level its own baseline", async () => {
  const { conditions, setups } = await design(`
conditions:
  quiet:
  chatty: { play: { talk: 2 }, model.temperature: 0.5, seats.Dr. Ben.strategy: grim }
grid: { play.noise: [0, 0.1] }
baseline: quiet`);
  expect(conditions.map(({ name, baseline }) => [name, baseline])).toEqual([
    ["quiet, play.noise=0", null],
    ["quiet, play.noise=0.1", null],
    ["chatty, play.noise=0", "quiet, play.noise=0"],
    ["chatty, play.noise=0.1", "quiet, play.noise=0.1"],
  ]);
  expect(setups[0]).toMatchObject({ agenda: [{ settings: { rounds: 3, noise: 0 } }], players: {} });
  expect(setups[0]?.agenda[0]?.settings).not.toHaveProperty("talk");
  expect(setups[3]).toMatchObject({
    agenda: [{ settings: { game: "chicken", rounds: 3, talk: 2, noise: 0.1 } }],
    model: { spec: "openai:gpt-4o-mini", temperature: 0.5 },
    players: { "Dr. Ben": { strategy: { name: "grim" } } },
  });
});

it("varies the procedure, and every member's seat", async () => {
  const { setups } = await design(
    "grid:\n  seats.*.model: [openai:gpt-4o]\n  procedure: [debate, play: { game: stag-hunt }]",
  );
  expect(setups.map((setup) => setup?.agenda.map(({ key }) => key))).toEqual([["debate"], ["play"]]);
  expect(Object.keys(setups[0]?.players ?? {})).toEqual(["Ann", "Dr. Ben"]);
});

it("labels a long value by its name and what sets it apart, and takes either form as a baseline", async () => {
  const grid = `grid:
  procedure:
    - play: { game: stag-hunt, rounds: 3, talk: 1 }
    - play: { game: stag-hunt, rounds: 3, talk: 2 }
    - design: { game: stag-hunt, rounds: 3 }
`;
  for (const baseline of ["design", "{ procedure: { design: { game: stag-hunt, rounds: 3 } } }"]) {
    const { conditions } = await design(`${grid}baseline: ${baseline}`);
    expect(conditions.map(({ name, baseline }) => [name, baseline])).toEqual([
      ["procedure=play (talk: 1)", "procedure=design"],
      ["procedure=play (talk: 2)", "procedure=design"],
      ["procedure=design", null],
    ]);
  }
  const opening = "Play as well as you can. ".repeat(9);
  const { conditions } = await design(`grid: { question: [${opening}Be kind., ${opening}Be harsh.] }`);
  expect(conditions.map(({ name }) => name)).toEqual([1, 2].map((at) => `question=${opening.slice(0, 59)}… #${at}`));
});

it("varies one part of what was given in short", async () => {
  const { setups } = await design("grid: { play.game.temptation: [9] }");
  expect(setups[0]?.agenda[0]?.settings.game).toEqual({ name: "chicken", temptation: 9 });
  const minds = await design("grid: { mind: [false], mind.thinking: [true] }");
  expect(minds.setups[0]?.mind).toMatchObject({ thinking: true, memory: false, reflection: false });
});

it("finds a file beside the file that names it, and knows it by what it holds wherever it lies", async () => {
  const text = "grid: { seats.Ann.participant: [./a.mjs, ./b.mjs] }";
  const module = (answer: string) => `export default { answer: () => "${answer}" };`;
  const first = await design(text, { "a.mjs": module("x"), "b.mjs": module("y") });
  const second = await design(text, { "a.mjs": module("y"), "b.mjs": module("z") });
  expect(second.prints[0]).toBe(first.prints[1]);
  expect(new Set([...first.prints, ...second.prints]).size).toBe(3);
});

it("knows a checkpoint that has been trained further from the one before", async () => {
  const printOf = async (weights: string) =>
    (await design("grid: { model: [local:tuned] }", { "tuned/model.safetensors": weights })).prints[0];
  expect(await printOf("1")).toBe(await printOf("1"));
  expect(await printOf("1")).not.toBe(await printOf("2"));
});

it("says when two conditions are one, and takes the first seed from the flag", async () => {
  const { notes, seeds } = await design("conditions: { a: {}, b: { play.noise: 0 } }\nseeds: 3", {}, { seed: 10 });
  expect(notes).toEqual(['"b" has the same inputs as "a", so they share their episodes.']);
  expect(seeds).toEqual([10, 11, 12]);
});

it.each([
  ["gird: {}", 'e.yaml, line 2: "gird" is not a key here. Did you mean "grid"?'],
  ["grid:\n  play.nosie: [0]", 'e.yaml, line 3: "nosie" is not a key here. Did you mean "noise"?'],
  ["grid:\n  play.noise:\n    - 0\n    - 7", 'e.yaml, line 5: "noise" must be at most 1'],
  ["grid:\n  play.noise: 0.1", 'e.yaml, line 3: "play.noise" must be a list'],
  ["grid:\n  play.noise: []", 'e.yaml, line 3: "play.noise" is empty'],
  ["grid:\n  play.noise: [0, 0]", 'e.yaml, line 3: "0" is given twice'],
  [
    "grid:\n  paly.noise: [0]",
    'e.yaml, line 3: "paly" is neither a step of the agenda nor a key of a brief. Did you mean "play"?',
  ],
  ["grid:\n  noise: [0]", 'write it as in "play.noise".'],
  ["grid:\n  mind.memroy: [true]", 'e.yaml, line 3: "memroy" is not a key here. Did you mean "memory"?'],
  ["grid:\n  seats.Anne.persona: [x]", 'e.yaml, line 3: No seat is called "Anne". Did you mean "Ann"?'],
  ["grid:\n  seats.Ann.person: [true]", "e.yaml, line 3: Nobody is at the terminal"],
  ["grid:\n  model: [opnai:x]", "e.yaml, line 3: "],
  ["grid:\n  seed: [1, 2]", "e.yaml, line 3: Conditions are compared on the same seeds"],
  ["grid:\n  play.__proto__.x: [1]", 'e.yaml, line 3: "play.__proto__.x" is not a setting'],
  ["conditions:\n  a: { play.noise: 0 }\ngrid:\n  play.noise: [0.1]", 'e.yaml, line 5: Two factors set "play.noise"'],
  ["conditions:\n  a:\n  b:\n    play:\n      rounds: 0", 'e.yaml, line 6: "rounds" must be at least 1'],
  ["conditions:\n  a:\n  b: { seats: [{ name: Solo }] }", 'b.yaml, line 5: In the condition "b": '],
  ["conditions: { plain: {} }\nbaseline: plan", 'e.yaml, line 3: No condition is called "plan". Did you mean "plain"?'],
  ["seeds: [4, 4]", "e.yaml, line 2: The seed 4 is given twice"],
  ["seeds: 100000\nrepeats: 2", "e.yaml, line 2: The experiment has 200,000 episodes"],
  [
    "entrants:\n  - grim\n  - tit-for-tot",
    'e.yaml, line 4: There is no strategy called "tit-for-tot". Did you mean "tit-for-tat"?',
  ],
  ["entrants:\n  - grim\n  - grim", 'e.yaml, line 4: Two entrants are called "grim"'],
  ["entrants: [grim, random]\nplayers: 3", "e.yaml, line 3: The brief seats 2 members, not 3"],
])("names the line and the cause for %j", async (text, message) => {
  await expect(design(text)).rejects.toMatchObject({ name: "InputError", message: expect.stringContaining(message) });
});
