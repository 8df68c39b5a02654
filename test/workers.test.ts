import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { planBench } from "../src/experiments/bench/bench.ts";
import { planExperiment } from "../src/experiments/experiment.ts";
import { batchesIn, dropBatch } from "../src/experiments/workers/batches.ts";
import { Marker } from "../src/experiments/workers/marks.ts";
import { verifyFolder } from "../src/run/folder.ts";
import { withDatabase } from "../src/store/sql/database.ts";
import { startWorker } from "../src/worker/worker.ts";
import { desk } from "./command.ts";
import { dumpOf, lacksPostgres, newPostgres, query } from "./postgres.ts";

const until = (check) => vi.waitFor(check, { timeout: 100_000, interval: 25 });

/** Three calls to an episode, one after another. */
const experiment = (seeds: number) => `brief:
  question: Score as many points as you can.
  model: { spec: "compatible:mock", price: { input: 1000, output: 1000 } }
  mind: false
  seats: [{ name: Ash }, { name: Blake, strategy: tit-for-tat }]
  agenda: [{ play: { game: prisoners-dilemma, rounds: 3 } }]
seeds: ${seeds}`;

/** The command has the database and no model, and only the workers have the key. */
async function lab(file: string) {
  const gates = new Map<number, Promise<unknown>>();
  const reply = async () => void (await gates.get(requests.length));
  const [made, url] = await Promise.all([desk({ "e.yaml": file }, { reply }), newPostgres()]);
  const { requests } = made.endpoint;
  const said: string[] = [];
  const host = (env, signal?) => ({ env, signal, say: (line) => void said.push(line), progress() {} });
  const start = async (out, flags, attendant) =>
    (await planExperiment(made.path("e.yaml"), { out: made.path(out), ...flags }, attendant)).carryOut();
  return {
    ...made,
    url,
    said,
    requests,
    host,
    here: (out, flags = {}) => start(out, flags, host(made.env)),
    away: (flags = {}, signal?) => start("out", { workers: true, ...flags }, host({ DATABASE_URL: url }, signal)),
    async worker(options = {}) {
      const worker = await startWorker({ url, env: made.env, say() {}, slots: { episodes: 2 }, ...options });
      onTestFinished(async () => void (await worker.stop()));
      return worker;
    },
    /** The model does not answer from its nth request to the last until it is let. */
    stall(nth: number, last = nth) {
      const gate = new AbortController();
      const opened = once(gate.signal, "abort");
      for (let at = nth; at <= last; at++) gates.set(at, opened);
      return {
        reached: () => until(() => expect(requests.length).toBeGreaterThanOrEqual(nth)),
        open: () => gate.abort(),
      };
    },
    lent: async () =>
      (await query(url, "select line from folkmoot.events order by position")).map(({ line }) => `${line}\n`).join(""),
    episodes: (out = "out") => readdirSync(made.path(`${out}/episodes`)).map((id) => `${out}/episodes/${id}`),
    async expectCleared() {
      for (const table of ["records", "events", "doors", "errands", "batches"]) {
        expect(await query(url, `select * from folkmoot.${table}`), table).toEqual([]);
      }
    },
  };
}

const callsIn = (lines: string) => lines.split('"call":').length - 1;
const bare = (events) => events.map(({ time, salt, digest, hash, ...rest }) => rest);
const figuresOf = ({ conditions, counts, usage }) => ({ conditions, counts, usage });

it("says what needs PostgreSQL, before anything is written", async () => {
  const { folkmoot, path, env } = await desk({ "e.yaml": experiment(1) });
  expect(await folkmoot(["worker"])).toMatchObject({
    code: 2,
    err: expect.stringContaining("DATABASE_URL is not set"),
  });
  const prospect = await planExperiment(
    path("e.yaml"),
    { workers: true, out: path("out") },
    { env, say() {}, progress() {} },
  );
  await expect(prospect.carryOut()).rejects.toThrow("--workers needs PostgreSQL");
  expect(existsSync(path("out"))).toBe(false);
});

it("a worker takes a module only as the command read it, and as it was first loaded", async () => {
  const { path, write } = await desk({ "a.mjs": 'import "./b.mjs";', "b.mjs": "1" });
  const setup = {
    agenda: [],
    players: { a: { participant: path("a.mjs") } },
    model: { spec: "local" },
    embedder: "local",
  };
  const marks = new Marker().marksOf(setup as never);
  new Marker().check(marks);
  write("b.mjs", "2");
  expect(() => new Marker().check(marks)).toThrow("b.mjs: It differs from the one that the command read.");
  expect(() => new Marker().check(new Marker().marksOf(setup as never))).toThrow("Restart the workers.");
  expect(() => new Marker().check({ [path("c.gguf")]: "mark" })).toThrow("c.gguf: It is not there.");
});

describe.skipIf(lacksPostgres)("with workers", { timeout: 180_000 }, () => {
  it("an episode is queued again if a stale worker took it from its successor", async () => {
    const { away, worker, stall, url } = await lab(experiment(1));
    const { reached } = stall(1);
    await worker();
    const running = away();
    await reached();
    await query(url, "update folkmoot.errands set holder = 'a worker that lost its job'");
    expect((await running).counts.finished).toBe(1);
  });

  it("an experiment and a benchmark give what they give without, once a worker comes", async () => {
    const { here, away, worker, said, events, episodes, path, requests, expectCleared, host, url, env } = await lab(
      experiment(4),
    );
    const plain = await here("plain");
    const running = away();
    await until(() => expect(said.join()).toContain("No worker is running."));
    await Promise.all([worker(), worker()]);
    const result = await running;
    expect([figuresOf(result), result.spent, requests.length]).toEqual([figuresOf(plain), plain.spent, 24]);
    expect(episodes().map(events).map(bare)).toEqual(episodes("plain").map(events).map(bare));
    for (const folder of episodes()) expect(await verifyFolder(path(folder))).toMatchObject({ ok: true });
    expect([(await here("out")).counts.cached, requests.length]).toEqual([4, 24]);

    const scored = async (out, workers) => {
      const options = { agent: ["solver" as const], limit: 2, out: path(out), workers };
      const { episodes } = await (await planBench(["menu"], options, host({ ...env, DATABASE_URL: url }))).carryOut();
      return JSON.stringify(episodes, (key, value) => (key === "seconds" ? undefined : value));
    };
    expect(await scored("b-away", true)).toEqual(await scored("b-here", false));
    await expectCleared();
  });

  it("outlives kill -9 of a worker and of the command, and repeats no recorded call", async () => {
    const { folkmoot, away, here, worker, stall, lent, read, episodes, requests, url, env, expectCleared } = await lab(
      experiment(1),
    );
    const [second, last] = [stall(2), stall(4)];
    const doomed = [
      folkmoot(["worker", "--takeover", "2", "--json"], { env: { DATABASE_URL: url } }),
      folkmoot(["experiment", "e.yaml", "--workers", "--out", "out"], {
        env: { DATABASE_URL: url, FOLKMOOT_BASE_URL: "" },
      }),
    ];
    onTestFinished(() => doomed.forEach(({ child }) => void child.kill("SIGKILL")));
    await second.reached();
    await until(async () => expect(callsIn(await lent())).toBe(1));
    expect(await withDatabase(url, ({ records }) => records.list())).toEqual([]);
    expect(await dumpOf(url)).not.toContain(env.FOLKMOOT_API_KEY);
    expect(JSON.stringify(await query(url, "select * from folkmoot_jobs.job"))).not.toMatch(/Score|Blake/);
    for (const { child } of doomed) child.kill("SIGKILL");
    expect(JSON.parse((await doomed[0]).out).slots.episodes).toBe(8);
    await doomed[1];

    await worker({ takeover: 4 });
    await last.reached();
    const before = await lent();
    const running = away();
    last.open();
    const result = await running;
    expect(read(`${episodes()[0]}/record.jsonl`).slice(0, before.length)).toBe(before);
    expect([requests.length, result.spent.calls, requests[2].body]).toEqual([4, 4, requests[1].body]);
    expect(figuresOf(result)).toEqual(figuresOf(await here("plain")));
    await expectCleared();
  });

  it("what an abandoned run left is listed and dropped, and its folder is told", async () => {
    const { folkmoot, away, here, worker, stall, url, path, said, expectCleared } = await lab(experiment(1));
    const batches = (...args) => folkmoot(["batches", ...args], { env: { DATABASE_URL: url } });
    const second = stall(2);
    await worker();
    const doomed = folkmoot(["experiment", "e.yaml", "--workers", "--out", "out"], { env: { DATABASE_URL: url } });
    onTestFinished(() => void doomed.child.kill("SIGKILL"));
    await second.reached();
    const listed = () => withDatabase(url, ({ sql }) => batchesIn(sql));
    const [{ id, seen }] = await listed();
    await until(async () => expect((await listed())[0].seen).not.toBe(seen));
    await expect(withDatabase(url, ({ sql }) => dropBatch(sql, id))).rejects.toThrow("Its command is running");
    doomed.child.kill("SIGKILL");
    await doomed;
    second.open();
    await until(async () => expect((await listed())[0].episodes).toEqual({ finished: 1, unfinished: 0 }));
    await query(url, `update folkmoot.batches set terms = terms::jsonb || '{"seen": 0}'`);
    expect(await listed()).toMatchObject([{ folder: path("out"), running: false, spent: { calls: 3 } }]);

    expect((await batches("--drop", id)).out).toMatch(/1 finished episode.*\n.*3 calls, for \$/);
    await expectCleared();
    await here("out");
    expect(said.join()).toContain("Only a run with --workers collects");
    await away();
    expect(said.join()).toContain("is not in this database");
  });

  it("a stale worker cannot append, and one that stops or is interrupted loses only the call under way", async () => {
    const { away, here, worker, stall, lent, read, episodes, requests, url, expectCleared } = await lab(experiment(1));
    const [stale, later] = [stall(2), stall(3, 20)];
    const said: string[] = [];
    const first = await worker({ say: (line) => said.push(line) });
    const interruption = new AbortController();
    const running = away({}, interruption.signal);
    await stale.reached();
    await until(async () => expect(callsIn(await lent())).toBe(1));
    await query(url, "update folkmoot.records set lease = lease + 1");
    stale.open();
    await until(() => expect(said.join()).toContain("Its lease has passed."));
    expect([await first.stop(), callsIn(await lent())]).toEqual([true, 1]);

    const sent = requests.length;
    await worker();
    await until(() => expect(requests.length).toBeGreaterThan(sent));
    interruption.abort(new Error("Interrupted."));
    const { stopped, spent } = await running;
    expect([stopped, callsIn(read(`${episodes()[0]}/record.jsonl`))]).toEqual(["Interrupted.", 1]);
    await expectCleared();
    later.open();
    expect(await here("out")).toMatchObject({ finished: true, spent: { calls: spent.calls + 2 } });
  });

  it("caps hold over all workers, and over sittings with and without them", async () => {
    const { away, here, worker, requests, expectCleared } = await lab(experiment(6));
    await here("out", { maxCalls: 2 });
    await Promise.all([worker(), worker(), worker()]);
    const counted = await away({ maxCalls: 7 });
    expect([counted.stopped, counted.spent.calls, requests.length]).toEqual([
      expect.stringContaining("cap of 7"),
      7,
      7,
    ]);
    const maxCost = counted.spent.cost * 2;
    const priced = await away({ maxCalls: 99, maxCost });
    expect(priced.stopped).toContain("--max-cost");
    expect(priced.spent.calls).toBeGreaterThan(7);
    expect(priced.spent.cost).toBeLessThanOrEqual(maxCost);
    const whole = await away({ maxCost: 1000 });
    expect([whole.counts.finished, requests.length, whole.spent.calls]).toEqual([6, 18, 18]);
    expect(whole.spent.cost).toBeCloseTo(whole.usage.cost, 3);
    await expectCleared();
  });

  it("a user's own procedure is played, and fails for the reason that it gives", async () => {
    const { away, worker, write, expectCleared } = await lab(
      experiment(1).replace(/agenda: .*/, "agenda: [./own.mjs]"),
    );
    const run = 'run() { throw new Error("The table collapsed."); }';
    write(
      "own.mjs",
      `import { z } from "zod"; export default { name: "own", version: 1, settings: z.object({}), ${run} };`,
    );
    await worker();
    const { stopped, episodes } = await away();
    expect([stopped, episodes]).toMatchObject([null, [{ status: "failed", reason: "The table collapsed." }]]);
    await expectCleared();
  });

  it("an endpoint that a worker lacks is found before any episode begins", async () => {
    const { away, worker, path, expectCleared } = await lab(experiment(2));
    await worker({ env: {} });
    await expect(away()).rejects.toThrow(/The worker on .* cannot play this\. .*Set FOLKMOOT_BASE_URL/);
    expect(existsSync(path("out/episodes"))).toBe(false);
    await expectCleared();
  });
});
