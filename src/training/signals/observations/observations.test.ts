import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { desk, ROOT } from "../../../../test/command.ts";
import { gameBrief, rowsOf, SMALLEST, trainingFile } from "../../../../test/training.ts";
import { planTraining } from "../../train.ts";
import { serveTrained } from "./serving.ts";

const MIND = { thinking: false, reasoning: false, memory: false };
const briefOf = (play = {}, more = {}) => gameBrief({ observe: "numbers", ...play }, { mind: MIND, ...more });

/** In Python's place. As a server it gives the mock's port, and as a trainer it leaves empty files. */
const pythonFor = (port: string) => `#!${process.execPath}
const fs = require("node:fs");
const [, , method, file] = process.argv.slice(2);
if (!file) process.exit(0);
const job = JSON.parse(fs.readFileSync(file, "utf8"));
fs.appendFileSync(__dirname + "/jobs.jsonl", JSON.stringify({ method, pid: process.pid, ...job }) + "\\n");
if (method === "projector") {
  fs.mkdirSync(job.out);
  fs.writeFileSync(job.out + "/projector.json", JSON.stringify(job.design));
  fs.writeFileSync(job.out + "/projector.safetensors", "");
  console.log(JSON.stringify({ event: "done" }));
} else if (job.port === 1) console.log(JSON.stringify({ event: "failed", cause: "The port is taken." }));
else {
  console.log(JSON.stringify({ event: "listening", port: ${port} }));
  process.stdin.resume();
}`;

async function training(more = {}) {
  const table = await desk({ "t.yaml": trainingFile({ signal: "observations", brief: briefOf(), ...more }) });
  table.write("python.cjs", pythonFor(new URL(table.endpoint.url).port));
  chmodSync(table.path("python.cjs"), 0o755);
  const env = { ...process.env, ...table.env, FOLKMOOT_PYTHON: table.path("python.cjs") };
  const host = { env, say() {}, progress() {} };
  const plan = (options = {}) => planTraining(table.path("t.yaml"), { out: table.path("out"), ...options }, host);
  return { ...table, host, plan, jobs: () => rowsOf(table.read("jobs.jsonl")) };
}

const isRunning = ({ pid }) => {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
};

/** Ann has three actions and Bob two. Down and Left are the equilibrium, and Up and Right the richest. */
const GAME = {
  actions: [
    ["Up", "Mid", "Down"],
    ["Left", "Right"],
  ],
  payoffs: JSON.parse("[[[1, 9], [7, 8]], [[2, 3], [0, -1.5]], [[5, 4], [10, 2]]]"),
};

async function examplesOf(observe: string, concept = "equilibrium") {
  const more = { signal: { observations: { concept } }, unseen: briefOf({ observe }), cases: { train: 1, test: 1 } };
  const { plan, read, events, endpoint } = await training({ brief: briefOf({ game: GAME, observe }), ...more });
  await (await plan({ model: "compatible:mock", dataOnly: true })).carryOut();
  expect(endpoint.requests).toEqual([]);
  const [{ episode }] = rowsOf(read("out/data/origins.jsonl"));
  const kept = events(`out/${episode}`).filter(({ key }) => key?.includes("#coaching#"));
  return {
    rows: kept.sort((a, b) => a.seat.localeCompare(b.seat)).map(({ content }) => content.value),
    chats: rowsOf(read("out/data/chat.jsonl")),
  };
}

describe("before any long work", () => {
  const seats = ["A", "B", "C"].map((name) => ({ name }));
  const accented = { ...GAME, actions: [GAME.actions[0], ["Ja", "Nø"]] };
  it.each([
    ["payoffs in a table", { brief: briefOf({ observe: "table" }) }, /line \d+: There is nothing for a projector/],
    ["two kinds", { unseen: briefOf({ observe: "image" }) }, /Give every brief "observe: numbers"/],
    ["three players", { brief: briefOf({ game: { generate: { players: 3 } } }, { seats }) }, /for two players/],
    ["talk", { brief: briefOf({ talk: 1 }) }, /from moves alone/],
    ["a second step", { brief: briefOf({}, { agenda: [...briefOf().agenda, "debate"] }) }, /in one "play" step/],
    ["written thoughts", { brief: briefOf({}, { mind: {} }) }, /"Ann" would write.*reasoning: false/],
    ["no context", { brief: briefOf({}, { mind: { ...MIND, context: false } }) }, /not shown the payoffs/],
    ["hidden payoffs", { brief: briefOf({ payoffs: "own" }) }, /a seat does not know/],
    ["names that cannot be drawn", { brief: briefOf({ game: accented, observe: "image" }) }, /in ASCII/],
    ["layers", { training: { layers: 2 } }, /stays frozen/],
    ["cross-play", { crossPlay: {} }, /Only a tuned chat model/],
    ["overlap", { brief: briefOf({ game: GAME }) }, /overlap/],
    ["too little memory", { gigabytes: 1 }, /too little memory/],
    [
      "a control for pictures",
      { signal: { observations: { blind: true } }, brief: briefOf({ observe: "image" }) },
      /a picture has none/,
    ],
  ])("refuses %s", async (_, more, message) => {
    const { plan, path } = await training(more);
    await expect(plan()).rejects.toMatchObject({ name: "InputError", message: expect.stringMatching(message) });
    expect(existsSync(path("out"))).toBe(false);
  });
});

describe("examples", () => {
  it("have the solver's move and the payoffs from each seat's side, in the form that the trainer is tested on", async () => {
    const [numbers, image] = [await examplesOf("numbers"), await examplesOf("image")];
    for (const { rows, chats } of [numbers, image]) {
      expect(rows.map(({ names, move }) => names[move])).toEqual(["Down", "Left"]);
      expect(rows[0].payoffs).toEqual(GAME.payoffs);
      expect(String(rows[1].payoffs)).toBe("9,1,3,2,4,5,8,7,-1.5,0,2,10");
      const [, asked, reply] = chats[0].messages;
      expect(asked.content.at(-1).text ?? asked.content).toContain(`\n${JSON.parse(reply.content).answer}: "Down"\n`);
    }
    const lines = [...numbers.rows, ...image.rows].map((row) => `${JSON.stringify(row)}\n`);
    await expect(lines.join("")).toMatchFileSnapshot(join(ROOT, "trainer/tests/observations.jsonl"));
  });

  it("follow the concept", async () => {
    const { rows } = await examplesOf("numbers", "welfare");
    expect(rows.map(({ names, move }) => names[move])).toEqual(["Up", "Right"]);
  });
});

it("tests the base on text and the projector on the very prompts of the examples, and leaves no server", async () => {
  const brief = briefOf({ observe: "image", names: "shuffled" });
  const gathering = await training({ brief, cases: { train: [5], test: [6] } });
  await (await gathering.plan({ model: "compatible:mock", dataOnly: true })).carryOut();
  const examples = rowsOf(gathering.read("out/data/chat.jsonl")).map(({ messages }) => messages.slice(0, -1));

  const { plan, endpoint, jobs, path } = await training({ brief, cases: { train: [6], test: [5] } });
  const model = `local:${SMALLEST}`;
  const result = await (await plan({ model })).carryOut();
  const sent = endpoint.requests.map(({ body }) => body.messages);
  expect(sent).toHaveLength(4);
  for (const [system, user] of sent.slice(0, 2)) {
    expect(system.content).toContain('"You choose" | "The other chooses" | "You get"');
    expect(user.content).toEqual(expect.any(String));
  }
  expect(sent.slice(2)).toEqual(expect.arrayContaining(examples));
  expect(jobs()).toMatchObject([
    { method: "serving", projector: null },
    { method: "projector", atOnce: 32, design: { base: model, observe: "image", blind: false, tokens: 8 } },
    { method: "serving", projector: path("out/model") },
  ]);
  expect(jobs().filter(isRunning)).toEqual([]);
  expect(result.measures.at(-1)).toMatchObject({ name: "Tokens in a prompt", change: { n: 1 } });

  await (await plan({ model })).carryOut();
  expect(endpoint.requests).toHaveLength(4);
});

describe("serving a folder", () => {
  const DESIGN = { base: `local:${SMALLEST}`, observe: "numbers", blind: false, tokens: 8, width: 64 };
  async function trained(design = JSON.stringify(DESIGN)) {
    const table = await training();
    table.write("out/model/projector.json", design);
    table.write("out/model/projector.safetensors", "");
    return table;
  }

  it.each(["out", "out/model"])("takes %s, and goes on until it is stopped", async (folder) => {
    const { path, host, endpoint, jobs } = await trained();
    const [stop, told] = [new AbortController(), []];
    await serveTrained(path(folder), 0, { ...host, signal: stop.signal }, (served) => {
      told.push(served, jobs().filter(isRunning).length);
      stop.abort();
    });
    expect(told).toEqual([{ endpoint: endpoint.url, model: "compatible:soft-tokens", observe: "numbers" }, 1]);
    expect(jobs().filter(isRunning)).toEqual([]);
  });

  it.each([
    ["runs", undefined, 0, /runs: There is no trained projector here/],
    ["out", "{", 0, /projector\.json, line 1: This is not as the training wrote it/],
    ["out", JSON.stringify({ ...DESIGN, tokens: 0 }), 0, /projector\.json, tokens: /],
    ["out", undefined, 1, /The port is taken/],
  ])("says why %s cannot be served", async (folder, design, port, message) => {
    const { path, host } = await trained(design);
    await expect(serveTrained(path(folder), port, host, () => {})).rejects.toThrow(message);
  });
});
