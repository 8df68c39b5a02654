import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { readBrief } from "../src/formats/brief.ts";
import { planRehearsal, type RehearsalOptions } from "../src/rehearsal/rehearse/rehearse.ts";
import { cautionsIn } from "../src/report/scenario/words.ts";
import { desk, ROOT } from "./command.ts";
import { startFolkmoot, tokenIn, upload } from "./server.ts";

const LABEL = "rehearsal, not a forecast";
const BRIEF = `question: Close the street?
model: compatible:mock
seats: [{ name: Shops }]
agenda:
  - scenario:
      periods: 2
      options: [Open, { name: "=Shut <b>", set: { shut: 1 } }]
      assumptions: { loss: { low: 1, high: 9 } }
      indicators:
        trade: { start: 50, min: 0, max: 100, formula: trade - shut * loss, referee: 1 }
      shocks: [{ name: Rain, chance: 0.5, effects: { trade: -1 } }]
      stakeholders:
        - { name: Shops, stakes: { trade: 1 }, actions: [{ name: Sale, when: shut, effects: { trade: 1 } }] }
`;

async function stage(brief = BRIEF) {
  const made = await desk({ "brief.yaml": brief });
  const plan = async (options: RehearsalOptions = {}, file = made.path("brief.yaml")) =>
    planRehearsal(
      await readBrief(file),
      { out: made.path("out"), ...options },
      { env: made.env, say() {}, progress() {} },
    );
  const rehearse = async (options?: RehearsalOptions) => (await (await plan(options)).carryOut()).result;
  return { ...made, plan, rehearse };
}

it("the command shows its cost first, and labels all that it writes", async () => {
  const { folkmoot, endpoint, read } = await stage();
  const { code, out, err } = await folkmoot(["rehearse", "brief.yaml", "--seeds", "2", "--out", "out"]);
  expect(code, err).toBe(0);
  expect(err).toMatch(/2 seeds with 1 fork each.*up to 24 calls.*Recording to/s);
  expect(endpoint.requests).toHaveLength(18);
  expect(out).toContain("too few seeds");
  const result = JSON.parse(read("out/result.json"));
  const first = `out/${result.runs[0].folder}`;
  const files = ["out/report.html", "out/runs.csv", `${first}/report.html`, `${first}/result.json`].map(read);
  for (const text of [out, result.caveat, ...files]) expect(text).toContain(LABEL);
  expect(files[0] + (files[2] as string)).not.toContain("Shut <b>");
  expect(files[1]).not.toContain('"=Shut');
  expect((await folkmoot(["verify", `out/${result.runs[1].folder}`])).code).toBe(0);
});

it("a shock that is left to a scripted referee is said never to happen", async () => {
  const { rehearse } = await stage(BRIEF.replace("chance: 0.5", "chance: referee"));
  const notesOf = async (scripted) => (await rehearse({ scripted, seeds: 1, forks: 0 })).notes.join();
  expect(await notesOf(true)).toContain("“Rain” cannot happen");
  expect(await notesOf(false)).toBe("");
});

it("a fork keeps its seed's assumptions and first half, and has its own luck after", async () => {
  const { rehearse, read } = await stage();
  const { runs, counts, spent } = await rehearse({ scripted: true, seeds: 6 });
  expect([counts, spent.calls]).toEqual([{ seeds: 6, forks: 1, runs: 12, forkedAt: 2 }, 0]);
  const played = runs.map(({ folder }) => JSON.parse(read(`out/${folder}/result.json`)).steps[0].outcome);
  const kinds = (of: (run: (typeof played)[0]) => unknown) =>
    new Set(played.map((run) => JSON.stringify(of(run)))).size;
  expect(kinds((run) => [run.assumptions, run.lots[0], run.options[1].periods[0].values])).toBe(6);
  expect(kinds((run) => run.lots[1])).toBe(12);
});

it("one that is stopped by its cap carries on, pays for nothing twice, and ends as an unbroken one does", async () => {
  const { plan, rehearse, endpoint, path } = await stage();
  expect((await plan({ seeds: 2 })).runs.toRun).toBe(4);
  expect([existsSync(path("out")), endpoint.requests.length]).toEqual([false, 0]);
  expect(await rehearse({ seeds: 2, maxCalls: 8 })).toMatchObject({
    finished: false,
    stopped: expect.stringContaining("8"),
  });
  const resumed = await rehearse({ seeds: 2, maxCalls: 99 });
  expect([resumed.finished, endpoint.requests.length]).toEqual([true, 18]);
  expect(resumed.options).toEqual((await rehearse({ seeds: 2, out: path("whole") })).options);
  expect((await plan({ seeds: 3 })).runs).toEqual({ all: 6, cached: 4, toRun: 2 });
});

it("says so when the referee made most of an indicator's movement", async () => {
  const cautionsOf = async (reach: number) => {
    const seats = "{ name: Shops }, { name: Umpire, role: referee, strategy: random }";
    const { rehearse } = await stage(
      BRIEF.replace("{ name: Shops }", seats).replace("referee: 1", `referee: ${reach}`),
    );
    return cautionsIn(await rehearse({ scripted: true, seeds: 2, forks: 0 })).join(" ");
  };
  expect(await cautionsOf(20)).toMatch(/referee's judgement.*“Trade”/);
  expect(await cautionsOf(0.1)).not.toContain("referee");
});

it("another question's rehearsal is never overwritten", async () => {
  const { rehearse, write } = await stage();
  await rehearse({ scripted: true, seeds: 1, forks: 0 });
  write("brief.yaml", BRIEF.replace("street", "lane"));
  await expect(rehearse({ scripted: true })).rejects.toThrow(/another question/);
});

it.each([
  ["shut * loss", "shut * los", /brief\.yaml.*line 10.*names "los"/s],
  ["shut * loss", "loss / shut", /brief\.yaml.*line 10.*divides by zero/s],
  ["shut * loss", "if(shut, loss, 0)", /line 10.*comma ends a value.*quotes/s],
  ["trade: -1", "trade: min(-1, loss)", /line 11.*comma ends a value.*quotes/s],
  [/agenda:.*/s, "agenda: [debate]", /brief\.yaml.*no "scenario"/s],
])("a fault is named with its file and line before anything runs: %s to %s", async (before, after, fault) => {
  const { plan } = await stage(BRIEF.replace(before, after));
  for (const scripted of [false, true]) await expect(plan({ scripted })).rejects.toThrow(fault);
});

it.each(["street-scheme", "court-ai-tool"])("the example %s plays, and its stakeholders act", async (name) => {
  const { plan } = await stage();
  const prospect = await plan({ scripted: true, seeds: 3, forks: 0 }, join(ROOT, "examples", name, "brief.yaml"));
  const { counts, options } = (await prospect.carryOut()).result;
  expect(counts.runs).toBe(3);
  expect(options.flatMap(({ actions }) => actions).some(({ action }) => action !== null)).toBe(true);
});

it("people play a stakeholder and the referee in a room, and are not told what was drawn", async () => {
  const server = await startFolkmoot();
  onTestFinished(() => server.close());
  const seats = "[{ name: Shops, person: true }, { name: Umpire, role: referee, person: true }]";
  const brief = BRIEF.replace("[{ name: Shops }]", seats)
    .replace("model: compatible:mock\n", "")
    .replace("periods: 2", "periods: 1");
  const room = await server.create({ start: { brief: upload("brief.yaml", brief), files: [] } });
  await room.begin();
  const [shops, umpire] = await Promise.all(
    ["Shops", "Umpire"].map(async (name) => room.person(tokenIn((await room.link(name)).url))),
  );
  await umpire.answer(await umpire.task("rule"), { "move-trade": "0" });
  const turn = await shops.task("act");
  expect(JSON.stringify(turn)).toContain(LABEL);
  expect(JSON.stringify(await shops.page())).not.toMatch(/loss|worth/);
  await shops.answer(turn, { action: "Sale", why: "To win them back." });
  const ruling = await umpire.task("rule");
  expect(JSON.stringify(ruling)).toContain("To win them back.");
  await expect(umpire.answer(ruling, { "move-trade": "9", "why-move-trade": "I say so." })).rejects.toThrow();
  await umpire.answer(ruling, { "move-trade": "1", "why-move-trade": "Word spreads." });
  await room.finished();
  expect(JSON.stringify(await shops.page())).toMatch(/parts that people played.*Where each option ended/);
});
