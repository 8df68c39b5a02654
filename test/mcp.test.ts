import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, it, onTestFinished, vi } from "vitest";
import { text } from "../src/core/forms.ts";
import { Desk } from "../src/mcp/desk.ts";
import { Folders } from "../src/mcp/folders.ts";
import { serverFor } from "../src/mcp/server.ts";
import { createRecord } from "../src/run/folder.ts";
import { tally } from "../src/run/tally.ts";
import { runOf } from "./asking.ts";
import { desk, MOCK, ROOT } from "./command.ts";
import { AGREEABLE } from "./endpoint.ts";
import { asCsv, inventedOpinions, QUESTION } from "./opinions.ts";
import { townExport } from "./town.ts";

const FILES = {
  "shared/ballots.csv": "Oak,Elm,Ash\n1,2,3\n1,3,2\n2,1,3\n3,1,2\n3,2,1\n1,2,3\n",
  "shared/opinions.csv": asCsv(inventedOpinions(8, 0)),
  "shared/.env": "Oak,Elm\n1,2\n",
  "shared/brief.yaml": "question: Which?\n",
  "elsewhere/ballots.csv": "Zqxa,Zqxb\n1,2\n",
};

async function office(options = AGREEABLE, setup = {}) {
  const place = await desk(FILES, options);
  const meeting = {
    documents: { "study.md": "The car park has 120 spaces." },
    seats: [{ id: "Traders", private: "Our takings fell by zqxtakings." }, { id: "Parents" }],
    setup,
  };
  const { record } = await runOf(meeting, (table) =>
    table.askAll("say", table.members, text("Speak.")).then(() => null),
  );
  await createRecord(place.path("shared/run"), record.events);
  return place;
}

async function connected(transport, options = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  const faults = [];
  client.onerror = (error) => faults.push(error);
  await client.connect(transport);
  onTestFinished(() => client.close());
  const call = (name, args, more = {}) => client.callTool({ name, arguments: args }, more);
  return {
    client,
    faults,
    call,
    async result(name, args, more = {}) {
      const { isError, content, structuredContent } = await call(name, args, more);
      expect(isError, content[0].text).toBeFalsy();
      return structuredContent;
    },
    async refusal(name, args) {
      const { isError, content } = await call(name, args);
      expect(isError).toBe(true);
      return content[0].text;
    },
  };
}

/** The server in this process, which saves starting one for each grant. */
async function granted(place, grant = {}) {
  for (const [name, value] of Object.entries(place.env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  const folders = await Folders.of([place.path("shared")]);
  const models = { model: "compatible:mock", embedder: "compatible:mock", maxCalls: 500 };
  const [near, far] = InMemoryTransport.createLinkedPair();
  await serverFor(new Desk({ folders, ...models, ...grant }), "0").connect(far);
  return connected(near);
}

const started = (place, flags = []) =>
  new StdioClientTransport({
    command: process.execPath,
    args: [join(ROOT, "dist/cli/main.js"), "mcp", "shared", ...MOCK, ...flags],
    cwd: place.path("."),
    env: place.env,
    stderr: "pipe",
  });

it("the official client uses all five tools of the built command", async () => {
  const place = await office();
  for (const [file, content] of Object.entries(townExport("shared/town").files)) place.write(file, content);
  const { client, result, faults } = await connected(started(place));
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["ask", "objections", "mediate", "map", "tally"]);
  for (const { inputSchema, outputSchema } of tools) {
    expect([inputSchema.additionalProperties, outputSchema.type]).toEqual([false, "object"]);
  }

  expect(await result("ask", { question: "How many spaces has the car park?" })).toMatchObject({
    answered: true,
    citations: [{ quote: "The car park has 120 spaces.", voice: "document" }],
    callsLeft: 999,
  });
  const objected = await result("objections", { run: "run", draft: "Close the street." });
  expect(objected.objections.map(({ name }) => name).sort()).toEqual(["Parents", "Traders"]);
  expect(objected.summary).toContain("Parents (simulated)");

  const counted = await tally(place.path("shared/ballots.csv"), { rule: "borda" });
  const { winners, notes } = await result("tally", { file: "ballots.csv", rule: "borda" });
  expect([winners, notes.join()]).toEqual([counted.winners, expect.stringContaining("use `column` or `ballots`")]);

  const map = await result("map", { export: "town" });
  const { participants, groups } = JSON.parse(
    place.read(`shared/folkmoot-runs/${map.folder.split(/[\\/]/).at(-1)}/result.json`),
  );
  expect(map).toMatchObject({ participants, groups: groups.map(({ members }) => ({ size: members.length })) });

  const heard = [];
  const asked = { table: "opinions.csv", question: QUESTION, drafts: 1, rounds: 1, debate: 0 };
  const mediated = await result("mediate", asked, { onprogress: (one) => heard.push(one) });
  expect(mediated).toMatchObject({ participants: 8, support: { source: "model" } });
  expect(heard.map(({ progress }) => progress)).toEqual(heard.map((_, at) => at + 1));
  expect(heard.map(({ message }) => message)).toContainEqual(expect.stringMatching(/^Estimate: up to \d+ model calls/));
  expect(mediated.callsLeft).toBe(1000 - place.endpoint.requests.length);
  const later = await result("ask", { run: mediated.folder, question: "What was agreed?" });
  expect(later.answer).toContain(mediated.statement.text);
  expect(faults).toEqual([]);
});

it("a client of the newest protocol is served, and what a trusted module prints stays off its channel", async () => {
  const place = await desk({
    "shared/loud.mjs": `console.log('{"jsonrpc":"loud"}'); process.stdout.write("half a line");
      export default { source: "script", answer: () => ({ stance: { draft: 0 }, objection: "No.", remedy: "None." }) };`,
  });
  const setup = { players: { Ann: { participant: place.path("shared/loud.mjs") } } };
  await createRecord(place.path("shared/run"), (await runOf({ seats: [{ id: "Ann" }], setup })).record.events);
  const transport = started(place, ["--trust"]);
  let printed = "";
  transport.stderr.on("data", (chunk) => {
    printed += chunk;
  });
  const { result, faults } = await connected(transport, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  expect((await result("objections", { draft: "Close the street." })).objections).toMatchObject([{ objection: "No." }]);
  await vi.waitFor(() => expect(printed).toContain("half a line"));
  expect(faults).toEqual([]);
});

it("whose eyes it has is the user's choice, and no argument's", async () => {
  const place = await office();
  const question = "How far did takings fall?";
  const open = await granted(place);
  for (const more of [{ private: true }, { as: "Traders" }, { trust: true }, { model: "local" }, { out: "x" }]) {
    expect(await open.refusal("ask", { question, ...more })).toContain(Object.keys(more)[0]);
  }
  const replies = [await open.call("ask", { question }), await open.call("objections", { draft: "Close it." })];
  const stranger = await (await granted(place, { as: "Mayor" })).result("ask", { question });
  expect(stranger.notes.join()).toContain('no seat called "Mayor"');
  expect(JSON.stringify([replies, stranger, place.endpoint.requests])).not.toContain("zqx");
  const own = await (await granted(place, { as: "traders" })).result("ask", { question: "takings" });
  expect(own.answer).toContain("zqxtakings");
});

it("it reads only its folders, and no record as a plain file", async () => {
  const place = await office();
  symlinkSync(place.path("elsewhere"), place.path("shared/link"));
  const town = Object.entries(townExport("shared/town").files);
  for (const [file, content] of town) place.write(file.replace(/.*[\\/]comments/, "elsewhere/comments"), content);
  symlinkSync(place.path("elsewhere/comments.csv"), place.path("shared/town/comments.csv"));
  const { refusal } = await granted(place);
  const outside = [
    "../elsewhere/ballots.csv",
    place.path("elsewhere/ballots.csv"),
    "link/ballots.csv",
    "link/none",
    ".env",
  ];
  const mediating = { table: "opinions.csv", question: QUESTION };
  for (const file of [...outside, "run/record.jsonl", "brief.yaml"]) {
    for (const [name, args] of [
      ["tally", { file, rule: "borda" }],
      ["tally", { file: "ballots.csv", rule: "borda", delegations: file }],
      ["tally", { file: "ballots.csv", rule: "greedy", projects: file }],
      ["map", { export: file }],
      ["mediate", { ...mediating, table: file }],
      ["mediate", { ...mediating, background: [file] }],
    ]) {
      expect(await refusal(name, args)).toMatch(
        outside.includes(file) ? "outside the folders" : "not read as plain files",
      );
    }
  }
  expect(await refusal("map", { export: "town" })).toContain("outside the folders");
  expect(await refusal("ask", { run: "link", question: "Why?" })).toContain("outside the folders");
  expect(place.endpoint.requests).toEqual([]);
});

it("errors say what to do, in the tool's own terms, and the server goes on", async () => {
  const { refusal, result } = await granted(await office());
  expect(await refusal("ask", { run: "rum", question: "Why?" })).toBe('rum: There is no run here. The runs are "run".');
  expect(await refusal("ask", { question: "?" })).toBe("The question has no words.");
  expect(await refusal("mediate", { table: "opinions.csv" })).toContain("`question` is missing");
  expect(await refusal("tally", { file: "ballots.csv", rule: "borda", pool: 5 })).toContain("`pool` does not go with");
  expect(await refusal("tally", { file: "ballots.csv", rule: "best" })).toContain("schulze");
  expect(await refusal("tally", { file: "none.csv", rule: "borda" })).toContain("none.csv");
  expect((await result("tally", { file: "ballots.csv", rule: "plurality" })).winners).toHaveLength(1);
});

it("calls are capped for the whole session, even when they are asked for at once", async () => {
  const place = await office();
  const { call, result } = await granted(place, { maxCalls: 3 });
  const dry = await result("mediate", { table: "opinions.csv", question: QUESTION, dryRun: true });
  expect([dry.estimate.calls > 3, dry.callsLeft, existsSync(place.path("shared/folkmoot-runs"))]).toEqual([
    true,
    3,
    false,
  ]);
  const [first, second] = await Promise.all([1, 2].map(() => call("objections", { draft: "Close it." })));
  expect([first.structuredContent.callsLeft, second.isError]).toEqual([1, true]);
  expect(second.content[0].text).toContain("higher --max-calls");
  // With no calls left, a question is answered by its passages.
  for (const _ of [1, 2])
    expect(await result("ask", { question: "car park spaces" })).toMatchObject({ answered: true, callsLeft: 0 });
  expect(place.endpoint.requests).toHaveLength(3);
});

it("a cancelled mediation stops, is charged for, and can be resumed", async () => {
  const stop = new AbortController();
  const place = await office({
    reply() {
      stop.abort();
      return { hang: true };
    },
  });
  const { call, result } = await granted(place);
  await expect(
    call("mediate", { table: "opinions.csv", question: QUESTION }, { signal: stop.signal }),
  ).rejects.toThrow();
  const { callsLeft } = await result("ask", { run: "run", question: "Why?", dryRun: true });
  expect(callsLeft).toBeLessThanOrEqual(500 - place.endpoint.requests.length);
  const [run] = readdirSync(place.path("shared/folkmoot-runs"));
  expect(readdirSync(place.path(`shared/folkmoot-runs/${run}`))).toEqual(["record.jsonl"]);
});
