import { appendFileSync, readdirSync } from "node:fs";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, it } from "vitest";
import { InputError } from "../src/core/errors.ts";
import { idOf } from "../src/core/events.ts";
import { resultOf } from "../src/report/result.ts";
import { setupOf } from "../src/report/setup.ts";
import { home, run } from "../src/rooms/shapes/desk.ts";
import { MOCK } from "./command.ts";
import { upload } from "./server.ts";
import { wings } from "./wings.ts";

const VOTE = { rule: "plurality", options: ["Buses", "Bikes"], latecomers: false };
const VOTES = `id,More buses,More bikes,More parking\n${Array.from(
  { length: 30 },
  (_, at) => `p${at},agree,${at % 3 ? "agree,disagree" : "disagree,agree"}\n`,
).join("")}`;
const FIVE = ["comment-groups.csv", "comments.csv", "participants-votes.csv", "summary.csv", "votes.csv"];
const refusal = (work: Promise<unknown>) =>
  work.then(
    () => "It was accepted.",
    (error) => (error instanceof InputError ? error.message : `Not an InputError: ${error}`),
  );

it("offers templates whose settings all have titles, and makes a room once for a repeated request", async () => {
  const { archive, make, enter, template } = await wings();
  const offered = home.omit({ sends: true, studies: true, account: true }).parse(await archive.home());
  expect(offered.models).toEqual(["compatible:mock", "compatible:other"]);
  expect(offered.templates.map(({ name }) => name)).toEqual([
    "listen",
    "common-ground",
    "adopt",
    "vote",
    "debate",
    "play",
    "mediate",
    "slate",
    "map",
  ]);
  const settings = offered.templates.flatMap(({ settings }) => Object.values(settings.properties as object));
  expect(settings.filter(({ title }) => !title)).toEqual([]);
  expect(JSON.stringify(offered.templates)).not.toContain("delegations");

  const wish = {
    request: "the-same-request-twice",
    start: { template: "listen", question: "Why?", background: [upload("study.md", "Traffic rose.")] },
    agents: [{ name: "Driver", persona: "Drives to work." }],
    model: "compatible:other",
    minutes: 60,
  };
  const [id, again] = await Promise.all([make(wish), make(wish)]);
  expect([again, await make(wish)]).toEqual([id, id]);
  const { record } = await enter(id);
  expect([...record.seats.keys()]).toEqual(["facilitator", "Driver", "mediator", "observer"]);
  expect(record.find("told", "", "background-1")?.content?.parts).toMatchObject([{ title: "study.md" }]);
  expect(setupOf(record)).toMatchObject({
    model: { spec: "compatible:other" },
    room: { language: "en", minutes: 60, humanShare: 0.25, asksName: false },
  });
  expect(setupOf((await template("vote", VOTE)).record).room?.asksName).toBe(true);
  expect((await archive.home()).runs).toMatchObject([{ procedures: ["vote"] }, { id, phase: "waiting" }]);
});

it("judges settings when a room is made, and its members when it begins", async () => {
  const { archive, template, brief } = await wings();
  expect(await refusal(template("lisen"))).toContain('Did you mean "listen"?');
  expect(await refusal(template("debate", { rounds: 0 }))).toContain('"rounds" must be at least 1');
  expect(await refusal(template("vote", { options: ["A", "A"] }))).toContain("Two options have the same name");
  expect(await refusal(template("map"))).toContain("needs a table");
  expect(await refusal(brief({ agenda: ["map"] }))).toContain("A map needs votes");
  expect(await refusal(template("debate", {}, { model: "openai:gpt-4o" }))).toContain("not started with that model");
  expect(await refusal(brief({ seats: [{ name: "Chair", role: "facilitator" }] }))).toContain("its own seat");

  const room = await brief({ agenda: ["debate", { adopt: { proposal: "Meet monthly." } }] });
  expect(await archive.misfits(room.id)).toEqual([
    "A debate needs at least two seats.",
    expect.stringContaining("no voters"),
  ]);
  await room.join("Ada", "Bo");
  expect(await archive.misfits(room.id)).toEqual([]);
});

it("lets no brief read the server's files, load code or choose an endpoint", async () => {
  const code = 'import { writeFileSync } from "node:fs"; writeFileSync(import.meta.filename + ".ran", "");';
  const { brief, make, path, archive, endpoint } = await wings({
    files: { "kept.txt": "The server's own.", "kept.csv": VOTES, "own.mjs": code },
  });
  const sent = { "notes.txt": "Notes.", "votes.csv": VOTES, "poll.mjs": code, "empty.csv": "" };
  const elsewhere = [
    path("kept.csv"),
    "../../kept.csv",
    "./votes.csv",
    "votes.csv/../../../kept.csv",
    ".",
    "brief.json",
  ];
  const seated = (seat: object) => ({ seats: [{ name: "Ann", ...seat }] });
  const cases: [object, string][] = [
    ...elsewhere.flatMap((file) =>
      [
        { background: file },
        { background: ["notes.txt", file] },
        { seats: [{ name: "Ann", sees: file }] },
        { seats: [{ from: file }] },
        { seats: [{ votes: file }] },
        { seats: [{ from: "votes.csv", ratings: file }] },
      ].map((one): [object, string] => [one, "was not sent with the brief"]),
    ),
    ...[path("own.nfg"), "../own.nfg", "own.NFG"].flatMap((game) =>
      [{ game }, { game: "chicken", types: { everyone: [{ name: "a" }, { name: "b", game }] } }].map(
        (play): [object, string] => [{ agenda: [{ play }] }, "was not sent with the brief"],
      ),
    ),
    ...["poll.mjs", "./poll.mjs", path("own.mjs")].flatMap((module): [object, string][] => [
      [{ agenda: [module] }, "cannot load one"],
      [{ agenda: [{ [module]: {} }] }, "cannot load one"],
      [{ mind: { tools: [module] } }, "cannot load one"],
      [seated({ mind: { tools: [module] } }), "cannot load one"],
      [seated({ participant: module }), 'cannot set "participant"'],
    ]),
    ...[{ endpoint: endpoint.url }, { options: { baseURL: endpoint.url } }, { timeoutSeconds: 1 }].flatMap((more) => {
      const model = { spec: "compatible:mock", ...more };
      return [{ model }, seated({ model })].map((one): [object, string] => [one, "cannot set a model's"]);
    }),
    ...["local", "local:notes.txt", `local:${path("kept.txt")}`, "ollama:x", { spec: "compatible:third" }].flatMap(
      (model) => [{ model }, seated({ model })].map((one): [object, string] => [one, "not started with that model"]),
    ),
    [{ embedder: "compatible:mock" }, 'cannot set "embedder"'],
    [{ folder: path(".") }, "is not a key here"],
    [{ agenda: [{ draw: { size: 1, quotas: path("kept.csv") } }] }, '"quotas" must be a list'],
    [{ seats: [{ from: "empty.csv" }] }, ": empty.csv"],
  ];
  for (const [given, cause] of cases) {
    const message = await refusal(brief(given, sent));
    expect(message, JSON.stringify(given)).toMatch(/^brief\.json, line \d+: /);
    expect(message, JSON.stringify(given)).toContain(cause);
    expect(message).not.toMatch(/folkmoot-upload|The server's own/);
  }
  const merged = `question: Why?\nseats:\n  - <<: { participant: poll.mjs }\n    name: Ann\n`;
  expect(await refusal(make({ start: { brief: upload("b.yaml", merged) } }))).toContain('cannot set "participant"');
  for (const name of ["../kept.txt", "a/b.txt", "a\\b.txt", "..", ".env", "c:x", "nul.txt", "a\0b"]) {
    expect(await refusal(brief({}, { [name]: "Text." }))).toContain("A file cannot be called");
  }
  expect(await refusal(brief({}, { "A.txt": "", "a.TXT": "" }))).toContain("Two files are called");
  expect((await archive.home()).runs).toEqual([]);
  expect(readdirSync(path(".")).filter((name) => name.endsWith(".ran"))).toEqual([]);

  const room = await brief({ background: "notes.txt", ...seated({ model: "compatible:other" }) }, sent);
  expect(setupOf(room.record).players).toEqual({ Ann: { model: { spec: "compatible:other" } } });
  expect(JSON.stringify(room.record.events)).not.toContain("folkmoot-upload");
  expect(readdirSync(path("tmp"))).toEqual([]);
});

it("never takes an upload for the local model of the same name", async () => {
  const { brief } = await wings({ models: ["local:small"] });
  const room = await brief({ model: "local:small", seats: [{ name: "Ann", model: "local:small" }] }, { small: "GGUF" });
  const model = { spec: "local:small" };
  expect(setupOf(room.record)).toMatchObject({ model, players: { Ann: { model } } });
});

it("maps an uploaded table, exports it as Pol.is files, and takes that export in again", async () => {
  const { make, enter, download, archive } = await wings();
  const mapped = async (table: ReturnType<typeof upload>) => {
    const room = await enter(await make({ start: { template: "map", question: "Which?", table } }));
    await room.begin();
    await room.finished("map");
    return room;
  };
  const first = await mapped(upload("town.csv", VOTES));
  const files = unzipSync((await download(first.id, "polis.zip")) as Buffer);
  expect(Object.keys(files).sort()).toEqual(FIVE);
  expect(
    strFromU8(files["votes.csv"] as Uint8Array)
      .trim()
      .split("\n"),
  ).toHaveLength(91);
  const second = await mapped(upload("export.zip", zipSync({ ...files, "notes.txt": strToU8("") })));
  const [one, other] = await Promise.all([first, second].map(async ({ id }) => run.parse(await archive.describe(id))));
  expect(one).toMatchObject({ phase: "finished", seats: { respondents: 30, people: 0 }, steps: ["map"] });
  expect(JSON.stringify(one?.outcomes)).toContain("More buses");
  expect(resultOf(second.record).groups).toEqual(resultOf(first.record).groups);
  expect(other?.files).toContain("polis.zip");
});

it("forks a room with its crowd's votes and its rulings, and carries no answer to an ask that is put again", async () => {
  const { brief, fork, database, download, archive, folkmoot, write, read, path } = await wings();
  const room = await brief({ agenda: ["listen", { vote: VOTE }] });
  await room.join("Ada", "Bo");
  await room.begin();
  const kept = await room.answer("Ada", "statements", "More buses.", { kind: "statement" });
  const rude = await room.answer("Bo", "statements", "Drivers are fools.", { kind: "statement" });
  for (const name of ["Ada", "Bo"])
    await room.answer(name, "statements", ["agree"], { kind: "vote", about: kept.item });
  await room.close("statements");
  await room.answer("Ada", "ballot", ["Buses"]);
  await room.act("moderated", { answer: idOf(rude), state: "removed", reason: "Abuse." });
  await room.answer("Bo", "ballot", ["Buses"]);
  await room.finished("vote");

  const again = await fork(room.id, { facts: ["Fares will double."], seed: 7 });
  expect(again.record.all("answered").map(({ key }) => key)).toEqual(["statements", "statements"]);
  expect(await archive.describe(again.id)).toMatchObject({
    phase: "waiting",
    parent: room.id,
    seed: 7,
    facts: ["Fares will double."],
    seats: { people: 2 },
  });
  await again.begin();
  for (const name of ["Ada", "Bo"]) await again.answer(name, "ballot", ["Bikes"]);
  await again.finished("vote");
  expect(resultOf(again.record).winners).toEqual(["Bikes"]);
  const votesIn = async (id: string) =>
    strFromU8(unzipSync((await download(id, "polis.zip")) as Buffer)["votes.csv"] as Uint8Array);
  expect((await votesIn(again.id)).trim().split("\n")).toHaveLength(3);
  expect(await votesIn(again.id)).toBe(await votesIn(room.id));
  for (const name of ["report.html", "result.json"] as const) {
    for (const one of [room, again]) expect(await one.text(name)).not.toContain("fools");
  }
  expect(await refusal(fork(room.id, { at: "vot" }))).toContain('Did you mean "vote"?');

  // At the command line too, where the five files are written beside the report.
  write("copy/record.jsonl", (await room.text("record.jsonl")) as string);
  expect(await folkmoot(["fork", "copy", "--out", "twin"], { input: "1\n1\n" })).toMatchObject({ code: 0 });
  expect(read("twin/votes.csv")).toBe(await votesIn(room.id));
  expect(readdirSync(path("twin"))).toEqual(expect.arrayContaining(FIVE));

  await database.records.erase(room.id, "seat-Ada");
  expect(await again.text("record.jsonl")).not.toContain("More buses.");
});

it("lists, describes and forks runs of the command line, whatever else lies among them", async () => {
  const seats = [{ name: "Ann" }, { name: "Ben" }];
  const poll = `import { z } from "zod"; export default { name: "poll", version: 1, settings: z.object({}), run: async () => ({ yes: 2, note: "Hush." }) };`;
  const { folkmoot, archive, fork, write, read, path } = await wings({
    files: {
      "vote.json": JSON.stringify({ question: "Which?", seats, agenda: [{ vote: VOTE }] }),
      "poll.json": JSON.stringify({ question: "Well?", seats, agenda: ["./poll.mjs"] }),
      "poll.mjs": poll,
      "runs/map/result.json": "{}",
      "runs/empty/record.jsonl": "",
      "runs/junk/record.jsonl": '{"type":"opened"}\nnot JSON\n',
    },
  });
  await Promise.all([
    folkmoot(["run", "vote.json", "--model", "compatible:elsewhere", "--out", "runs/study/first"]),
    folkmoot(["run", "poll.json", ...MOCK, "--out", "runs/poll"]),
  ]);
  const runs = (await archive.home()).runs.toSorted((a, b) => a.question.localeCompare(b.question));
  expect(runs).toMatchObject([
    { origin: "command", phase: "finished", procedures: ["poll.mjs"] },
    { origin: "command", phase: "finished", procedures: ["vote"] },
  ]);
  const [polled, voted] = runs.map(({ id }) => id) as [string, string];
  expect(voted).toMatch(/^run-[\da-f]{16}$/);
  expect(await archive.describe("study/first")).toBeNull();
  expect(await archive.file(voted, "record.jsonl", "Ann")).toBeNull();
  expect(await archive.describe(voted)).toMatchObject({ calls: 2, models: ["compatible:elsewhere"] });
  expect((await archive.describe(polled))?.outcomes[0]?.parts[0]).toMatchObject({ rows: [["yes", 2]] });

  expect(await refusal(fork(polled))).toContain("a room cannot load");
  expect(await refusal(fork(voted))).toContain("Choose a model");
  expect(await refusal(fork(voted, { model: "compatible:elsewhere" }))).toContain("not started with that model");
  const room = await fork(voted, { model: "compatible:other" });
  await room.begin();
  await room.finished("vote");
  expect(room.record.seats.get("facilitator")?.kind).toBe("person");
  expect(await archive.describe(room.id)).toMatchObject({
    origin: "room",
    parent: voted,
    models: ["compatible:other"],
  });

  write("runs/poll/record.jsonl", read("runs/poll/record.jsonl").replace("Hush.", "Shout"));
  appendFileSync(path("runs/study/first/record.jsonl"), '{"v":1,"posi');
  expect((await archive.home()).runs).toHaveLength(3);
  expect(await refusal(archive.describe(polled))).toMatch(/^This run's record fails its check at line \d+/);
});

it("gives a participant the report only when the room has finished, and only if it holds nobody's private answer", async () => {
  const { template, folkmoot, write } = await wings();
  const room = await template("vote", VOTE);
  await room.join("Ada", "Bo", "Cy");
  await room.begin();
  await room.answer("Ada", "ballot", ["Buses"]);
  await room.answer("Bo", "ballot", ["Buses"]);
  expect(await room.text("report.html", "seat-Ada")).toBeNull();
  expect(await room.text("report.html")).toContain("has not finished");
  await room.act("closed", { ask: idOf(await room.open("ballot")), by: "facilitator" });
  await room.close("ballot");
  await room.finished("vote");
  const report = await room.text("report.html", "seat-Ada");
  expect(report).toContain("3 people at the table");
  expect(report).toContain("none spoiled");
  expect(report).toContain("Closed “Vote”.");
  expect(await room.text("result.json", "seat-Ada")).toBeNull();
  expect(await room.text("record.jsonl", "seat-Nobody")).toBeNull();
  expect(await room.text("record.jsonl")).not.toContain('"value":["Buses"]');
  const copy = (await room.text("record.jsonl", "seat-Ada")) as string;
  expect(copy.match(/"value":\["Buses"\]/g)).toHaveLength(1);
  write("copy/record.jsonl", copy);
  expect(await folkmoot(["verify", "copy"])).toMatchObject({ code: 0 });

  const liquid = await template("vote", { ...VOTE, delegate: true });
  await liquid.join("Ada", "Bo");
  await liquid.begin();
  for (const name of ["Ada", "Bo"]) await liquid.answer(name, "delegate", ["seat-Bo"]);
  await liquid.answer("Bo", "ballot", ["Bikes"]);
  await liquid.finished("vote");
  expect(await liquid.text("report.html", "seat-Ada")).toBeNull();
  expect(await liquid.text("report.html")).toContain("The heaviest ballot, Bo&#x27;s");
});

it("writes the same decision record for a room and for its folder", async () => {
  const { template, folkmoot, write, read } = await wings();
  const room = await template("adopt", { proposal: "We meet monthly." });
  await room.join("Ada", "Bo");
  await room.begin();
  await room.answer("Ada", "review", { stand: "agree" }, { kind: "position" });
  await room.answer("Bo", "review", { stand: "agree" }, { kind: "position" });
  expect(await room.text("decision.md")).toBeNull();
  await room.close("review");
  await room.finished("adopt");
  const decision = await room.text("decision.md", "seat-Ada");
  expect(decision).toContain("We meet monthly");
  write("copy/record.jsonl", (await room.text("record.jsonl")) as string);
  expect(await folkmoot(["resume", "copy"])).toMatchObject({ code: 0 });
  expect(read("copy/decision.md")).toBe(decision);
});

it("makes no fork that would hand its maker the seats of people who voted in secret", async () => {
  const { template, fork, database } = await wings();
  const room = await template("vote", VOTE);
  await room.join("Ada", "Bo");
  await room.begin();
  for (const name of ["Ada", "Bo"]) await room.answer(name, "ballot", ["Buses"]);
  await room.finished("vote");
  const later = { type: "started", step: "", key: "later", audience: "all" } as const;
  const content = JSON.stringify({ heard: { from: 1, ids: [] }, seed: 1, members: 2 });
  await database.records.open(room.id).append([{ heading: later, content }]);
  expect(await refusal(fork(room.id, { at: "later" }))).toContain("what people said in secret");
  expect(await fork(room.id, { at: "vote" })).toBeTruthy();
});
