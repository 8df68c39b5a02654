import { expect, it, onTestFinished } from "vitest";
import { desk, MOCK } from "./command.ts";
import { asCsv, inventedOpinions, QUESTION } from "./opinions.ts";
import { startFolkmoot, until } from "./server.ts";

const AGENTS = [{ name: "Traders" }, { name: "Buses" }];
const PEOPLE = [
  { name: "Ann", person: true },
  { name: "Bob", person: true },
];
const VOTE = { vote: { options: ["Trees", "Buses"], rule: "plurality" } };
const brief = (level, seats, agenda, more = {}) =>
  JSON.stringify({ question: QUESTION, level, seats, agenda, ...more }, null, 1);
const TABLE = { "opinions.csv": asCsv(inventedOpinions(8)) };

it("a step that needs more than the level allows is refused before anything is sent", async () => {
  const cases = [
    ["people-only", AGENTS, ["debate"], /People only.*"Traders" and 1 other/],
    ["ai-assists", [{ from: "opinions.csv" }], ["mediate"], /AI assists.*no person would answer/],
    ["ai-assists", PEOPLE, ["common-ground"], /mediator draft.*--seat mediator/],
    ["ai-drafts", [...PEOPLE, { name: "Bot", strategy: "random" }], [VOTE], /own votes decide.*"Bot"/],
    ["ai-drafts", PEOPLE, [{ "common-ground": { standIns: true } }], /"standIns" must be false/],
  ];
  const { folkmoot, write, endpoint } = await desk(TABLE);
  for (const [level, seats, agenda, message] of cases) {
    write("brief.json", brief(level, seats, agenda));
    const { code, err } = await folkmoot(["run", "brief.json", ...MOCK]);
    expect([code, err]).toEqual([2, expect.stringMatching(message)]);
    expect(err).toMatch(/brief.json, line \d+/);
  }
  expect(endpoint.requests).toEqual([]);
});

it("agents may rehearse before people vote, and what proxies chose is called a draft", async () => {
  const agenda = [
    { debate: { rounds: 1, among: ["Traders", "Buses"] } },
    { vote: { ...VOTE.vote, among: ["Ann", "Bob"] } },
  ];
  const { folkmoot } = await desk({
    ...TABLE,
    "vote.json": brief("ai-assists", [...AGENTS, ...PEOPLE], agenda),
    "draft.json": brief("ai-drafts", [{ from: "opinions.csv" }], [{ mediate: { rounds: 1, debate: 0 } }]),
  });
  const voted = JSON.parse((await folkmoot(["run", "vote.json", "--json", ...MOCK], { input: "1\n1\n" })).out);
  expect(voted).toMatchObject({ source: "person", cast: { people: 2, proxies: 0, simulated: 0 } });
  expect(voted.usage.calls).toBeGreaterThan(0);
  const drafted = JSON.parse((await folkmoot(["run", "draft.json", "--json", ...MOCK])).out);
  expect(drafted.notice).toMatch(/a draft, which people have yet to approve/);
});

it("a user's procedure cannot get round the level with a seat of its own, in a fork either", async () => {
  const { folkmoot, endpoint } = await desk({
    "judge.mjs": `import { choice, defineProcedure, z } from "folkmoot";
export default defineProcedure({ name: "judge", version: 1, settings: z.object({}),
  run: (table) => table.askAll("verdict", [table.seat("judge", { name: "Judge", role: "judge" })], choice(["yes", "no"])) });`,
    "brief.json": brief("ai-drafts", PEOPLE, ["./judge.mjs"]),
  });
  for (const args of [
    ["run", "brief.json", "--out", "first", ...MOCK],
    ["fork", "first", "--seed", "2"],
  ]) {
    const { answers, failed } = JSON.parse((await folkmoot([...args, "--json"])).out);
    expect([answers, failed[0].reason]).toEqual([[], expect.stringMatching(/own votes decide/)]);
  }
  expect(endpoint.requests).toEqual([]);
});

it("an assessment is asked at the terminal, and a brief can neither loosen nor edit its level", async () => {
  const { folkmoot, read, write } = await desk();
  const early = await folkmoot(["assess", "--decision", "Evict a tenant", "--stakes", "high"], { input: "3\n" });
  expect([early.code, early.err]).toEqual([
    2,
    expect.stringMatching(/Give --reversibility, --affected, --data, --appeal/),
  ]);
  const made = await folkmoot(["assess", "--out", "fit"], { input: "Evict a tenant\n9\nhigh\n3\n1\n1\n1\n1\n" });
  expect(made.err).toContain("Give a number from 1 to 5");
  expect(made.out).toMatch(/Level: People only.*individual's rights.*no legal advice/s);

  write("loose.json", brief("ai-drafts", PEOPLE, [VOTE], { assessment: "fit/assessment.json" }));
  expect((await folkmoot(["run", "loose.json"])).err).toMatch(/allows no more than “People only”/);
  write("edited.json", read("fit/assessment.json").replace('"level": "people-only"', '"level": "ai-drafts"'));
  write("agents.json", brief(undefined, AGENTS, ["debate"], { assessment: "edited.json" }));
  expect((await folkmoot(["run", "agents.json", ...MOCK])).err).toMatch(/People only/);
  write("people.json", brief(undefined, PEOPLE, [VOTE], { assessment: "fit/assessment.json" }));
  await folkmoot(["run", "people.json", "--out", "held"], { input: "1\n1\n" });
  expect(read("held/report.html")).toMatch(/Level of AI use.*People only.*Assessed for.*Evict a tenant/);
});

it("a room for people only finds common ground with no call to any model", async () => {
  const server = await startFolkmoot();
  onTestFinished(() => server.close());
  const room = await server.brief(brief("people-only", [], [{ "common-ground": { rounds: 1, review: false } }]));
  const people = await room.seat({ name: "Ann" }, { name: "Bob" });
  await expect(room.act({ act: "agent", name: "Bot", persona: "A trader" })).rejects.toThrow(/no agent can join/);
  await expect(room.act({ act: "chair", seat: "mediator", taken: false })).rejects.toThrow(/stays with you/);
  await room.begin();
  const views = ["The park needs more trees along the main path.", "The park should have benches near the pond."];
  for (const [at, person] of people.entries()) await person.answer(await person.task(), views[at], { kind: "opinion" });
  await room.close();
  await room.answer(await room.task("draft-1"), "The park needs more trees and benches.");
  for (const person of people) {
    const task = await person.task("ballot");
    const ids = task.form.fields.ranking.options.map(({ id }) => id);
    await person.answer(task, {
      ratings: Object.fromEntries(ids.map((id) => [id, 4])),
      ranking: ids.map((id) => [id]),
    });
  }
  await until(
    async () =>
      (await room.desk()).room.phase === "finished" ||
      (await room.close().then(
        () => false,
        () => false,
      )),
    "the end",
  );
  const result = await (
    await room.send("GET /api/runs/{run}/files/{file}", { params: { file: "result.json" } })
  ).json();
  expect(result).toMatchObject({ statement: { text: expect.stringContaining("park") }, support: { source: "person" } });
  expect(server.endpoint.requests).toEqual([]);
});
