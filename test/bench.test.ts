import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { planBench } from "../src/experiments/bench/bench.ts";
import { benchInBrief } from "../src/report/bench/summary.ts";
import { desk, ROOT } from "./command.ts";
import { startEndpoint } from "./endpoint.ts";

/** Invented. Together they have 4 eggs, which make the flan and the omelette, and alone only the omelette. */
const menu = (name, more = {}) => ({
  kind: "menu",
  name,
  dishes: [
    { name: "flan", needs: { egg: 3 } },
    { name: "omelette", needs: { egg: 1 } },
    { name: "souffle", needs: { egg: 4 } },
  ],
  agents: ["Ann", "Bo"].map((agent) => ({
    name: agent,
    holds: { egg: 2 },
    values: { flan: 6, omelette: 2, souffle: 7 },
    knowsOfGuests: [{ likes: "sweets" }],
  })),
  ...more,
});
const lines = (...tasks) => tasks.map((task) => (typeof task === "string" ? task : JSON.stringify(task))).join("\n");

async function bench(tasks = "", endpointOptions = {}) {
  const folder = mkdtempSync(join(tmpdir(), "folkmoot-"));
  const endpoint = await startEndpoint(endpointOptions);
  onTestFinished(async () => {
    await endpoint.close();
    rmSync(folder, { recursive: true, force: true });
  });
  const [file, out, said] = [join(folder, "tasks.jsonl"), join(folder, "out"), []];
  writeFileSync(file, tasks);
  const env = { FOLKMOOT_BASE_URL: endpoint.url, FOLKMOOT_CACHE: join(folder, "cache") };
  const plan = (suites, options) =>
    planBench(suites, { out, ...options }, { env, say: (note) => said.push(note), progress() {} });
  const run = async (suites, options) => (await plan(suites, options)).carryOut();
  return { folder, file, out, said, endpoint, plan, run, read: (name) => readFileSync(join(out, name), "utf8") };
}

const MOCK = { model: "compatible:mock", rounds: [1], probes: false };

it("gives a script the promised keys, refuses bad tasks by name, and runs the rest", async () => {
  const tasks = lines(menu("=good"), menu("wrong", { optimum: 9 }), "{ not json");
  const { folkmoot, read, endpoint } = await desk({
    "tasks.jsonl": tasks,
    "bad.jsonl": lines(menu("wrong", { optimum: 9 })),
  });
  const [ran, none, misspelt] = await Promise.all([
    folkmoot(["bench", "tasks.jsonl", "--agent", "solver", "--no-probes", "--out", "out", "--json"]),
    folkmoot(["bench", "bad.jsonl", "--agent", "solver"]),
    folkmoot(["bench", "menu", "--scaffold", "reference,legder"]),
  ]);
  expect(ran.code).toBe(0);
  const result = JSON.parse(ran.out);
  expect(result.episodes).toMatchObject([{ name: "=good", reward: 8, optimum: 8, valid: true }]);
  expect(result.summary).toMatchObject({ normalizedReward: 1, validRate: 1, stateAccuracy: null, passRate: null });
  expect(result.refused).toHaveLength(2);
  expect(ran.err).toMatch(/Refused wrong: tasks\.jsonl, line 2/);
  expect(read("out/episodes.csv")).toMatch(/\n"?'=good/);
  expect(endpoint.requests).toEqual([]);
  expect([none.code, misspelt.code]).toEqual([2, 2]);
  expect(misspelt.err).toContain('"legder" is none of reference, ledger, hypotheses');
});

it("pairs conditions on the same generated tasks, task by task, and counts against the central agent", async () => {
  const { run, read, out, folder } = await bench();
  const options = { agent: ["solver"], condition: ["team", "no-talk", "central"], limit: 2, size: 4, agents: 2 };
  const result = await run(["menu", "budget"], options);
  const named = (wanted) => result.episodes.filter(({ condition }) => condition === wanted);
  expect(result.episodes.map(({ name }) => name)).toEqual(
    ["menu-1", "budget-1", "menu-2", "budget-2"].flatMap((name) => [name, name, name]),
  );
  expect(named("no-talk").map(({ optimum }) => optimum)).toEqual(named("team").map(({ reward }) => reward));
  const [team, silent] = result.rows.filter(({ domain }) => domain === null);
  const lost = named("no-talk").filter(({ reward, optimum }) => reward < optimum);
  expect(lost.length).toBeGreaterThan(0);
  expect(team.againstCentral).toEqual({ pairs: 4, won: 0, tied: 4, lost: 0 });
  expect(silent.againstCentral).toMatchObject({ won: 0, lost: lost.length });
  const gap = result.differences.find(({ domain, condition }) => domain === null && condition === "no-talk");
  expect(gap.baseline).toBe("team");
  expect(gap.measures.normalizedReward.mean).toBeCloseTo(silent.measures.normalizedReward.mean - 1);
  expect(result.conditions[1].summary.normalizedReward).toBe(silent.measures.normalizedReward.mean);
  const [, link] = /href="([^"#]+)#turning-point"/.exec(read("report.html"));
  expect(lost.map(({ report }) => report)).toContain(link);
  expect(readFileSync(join(out, link), "utf8")).toContain('id="turning-point"');
  expect(existsSync(join(folder, "cache"))).toBe(false);
});

it("keeps an invalid plan at 0, and says how to compare with a central agent", async () => {
  const { run, file } = await bench(lines(menu("one")));
  const result = await run([file], { agent: ["random"], repeat: 8, probes: false });
  const invalid = result.episodes.filter(({ valid }) => !valid);
  expect(invalid.length).toBeGreaterThan(0);
  expect(invalid.every(({ reward }) => reward === 0)).toBe(true);
  expect(result.summary.validRate).toBe(1 - invalid.length / 8);
  expect(result.summary.intervals.normalizedReward.n).toBe(8);
  expect(benchInBrief(result).join("\n")).toContain("--condition team,central");
});

it("has random agents draw afresh in each task, though all have one seed", async () => {
  const named = (at) => JSON.stringify(menu(`m${at}`)).replaceAll("flan", `flan ${at}`);
  const { run, file } = await bench(lines(...Array.from({ length: 8 }, (_, at) => named(at))));
  const { episodes } = await run([file], { agent: ["random"], probes: false });
  expect(new Set(episodes.map(({ seed }) => seed)).size).toBe(1);
  expect(new Set(episodes.map(({ reward }) => reward)).size).toBeGreaterThan(1);
});

it("begins no task after the time is up, finishes the pair in hand, and resumes without paying twice", async () => {
  const { plan, run, file, endpoint } = await bench(lines(menu("a"), menu("b"), menu("c")));
  const options = { ...MOCK, scaffold: ["reference", "ledger"], concurrency: 1 };
  const cut = await run([file], { ...options, maxCalls: 1 });
  expect(cut.stopped).toContain("cap of 1 model call");
  const late = await run([file], { ...options, maxCalls: 1000, minutes: 0 });
  expect(late).toMatchObject({ stopped: null, isOutOfTime: true });
  const names = late.episodes.map(({ name }) => name);
  expect(names.slice(0, 2)).toEqual(["a", "a"]);
  expect([names.length % 2, names.includes("c")]).toEqual([0, false]);
  const whole = await run([file], options);
  expect(whole.counts).toMatchObject({ finished: 6, cached: names.length });
  expect(whole.episodes[0].measures.seconds).toBe(late.episodes[0].measures.seconds);
  const [reference, ledger] = whole.conditions.map(({ origins }) => origins.map(({ origin }) => origin));
  expect(reference).toContain("Message: the model's.");
  expect(ledger).not.toContain("Message: the model's.");
  expect(benchInBrief(whole).join("\n")).toContain("In “ledger” the model was never called in menu");
  expect(endpoint.requests).toHaveLength(whole.usage.calls);
  expect((await plan([file], options)).estimate.calls).toBe(0);
});

it("counts and shows the episodes that fail", async () => {
  const { run, file, read } = await bench(lines(menu("a")), {
    reply: () => ({ status: 401, body: { error: { message: "No key" } } }),
  });
  const result = await run([file], { ...MOCK, agent: ["solver", "model"], scaffold: ["reference"] });
  expect(result.counts).toMatchObject({ finished: 1, failed: 1 });
  expect(result.failed).toMatchObject([{ name: "a", condition: "model", reward: null }]);
  expect(result.differences[0].measures.normalizedReward).toMatchObject({ n: 0, mean: null });
  expect(read("report.html")).toContain("Why episodes failed");
});

it("takes the authors' settings, and lists what was changed among the departures", async () => {
  const { run, file, endpoint, said, read } = await bench(lines(menu("a")));
  const result = await run([file], { ...MOCK, preset: "paper", level: ["given", "inferred"] });
  expect(result.rows.map(({ domain }) => domain)).toEqual(["menu", "menu-inferred", null]);
  expect(result.conditions[0].settings).toMatchObject({ scaffold: "reference", length: 3000, rounds: 1 });
  expect(endpoint.requests[0].body).toMatchObject({ temperature: 0.3, reasoning_effort: "none" });
  const departure = "--rounds is 1, where the authors have 6.";
  expect(result.preset.departures).toContain(departure);
  for (const text of [said.join("\n"), read("report.html")]) expect(text).toContain(departure);
});

it("gives a negotiation's deals, and its rates over seeds", async () => {
  const party = (name, rent) => ({ name, threshold: 5, scores: { rent } });
  const game = {
    name: "lease",
    issues: { rent: ["low", "fair", "high"] },
    parties: [party("Ann", [9, 5, 0]), party("Bo", [0, 5, 9])],
  };
  const { run, plan, file, said } = await bench(lines(game));
  const result = await run([file], { agent: ["solver"], texts: ["auto", 1], repeat: 3, scaffold: ["ledger"] });
  expect(result.deals).toEqual({ total: 3, passing: 1, unanimous: 1 });
  expect(result.conditions[0]).toMatchObject({
    name: "texts auto",
    summary: { episodes: 3, passRate: 1, unanimousRate: 1 },
  });
  expect(result.rows[1].measures.texts.mean).toBe(1);
  expect(said).toContain("With these suites and agents, --scaffold has no effect.");
  await expect(plan([file], { agent: ["solver"], stance: [["Anne", "greedy"]] })).rejects.toThrow(
    'Did you mean "Ann"?',
  );
});

it("runs a user's domain, and refuses one that is faulty", async () => {
  const { run, folder } = await bench();
  writeFileSync(join(folder, "empty.mjs"), "export default {};");
  const suites = [join(ROOT, "examples/domain/convoy.mjs"), join(folder, "empty.mjs")];
  const result = await run(suites, { agent: ["solver"], limit: 1, probes: false });
  expect(result.episodes).toMatchObject([{ name: "convoy-1", valid: true }]);
  expect(result.refused).toMatchObject([{ name: suites[1] }]);
});

it("says where a model failed and guesses stood in, and names each episode on its page", async () => {
  const { file, run, read } = await bench(lines(menu("a")), { reply: () => "banana" });
  const result = await run([file], { ...MOCK, level: ["inferred"] });
  expect(result.rows[0].origins).toContainEqual({ origin: "The inference failed.", turns: 2 });
  expect(benchInBrief(result).join("\n")).toContain("In “ledger” the model failed at 2 stages in menu-inferred");
  expect(read(result.episodes[0].report)).toContain("The task a in menu-inferred, under “ledger”, with seed 1.");
});
