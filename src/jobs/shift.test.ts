import { once } from "node:events";
import pg from "pg";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { lacksPostgres, newPostgres, query } from "../../test/postgres.ts";
import { Unavailable } from "../core/errors.ts";
import { duty } from "../worker/duties.ts";
import { startWorker } from "../worker/worker.ts";
import { laneIn } from "./kind.ts";
import { Queues } from "./queues.ts";

const [big, small] = ["big", "small"].map((name) => ({ name, slots: 1 }));
const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

async function deployment() {
  const url = await newPostgres();
  const queues = await Queues.open(url);
  onTestFinished(() => queues.close());
  const said: string[] = [];
  async function start(run, options = {}) {
    const duties = [big, small].map((kind) => duty(kind, async () => ({ run })));
    const worker = await startWorker({ url, say: (line) => said.push(line), ...options }, duties);
    onTestFinished(async () => void (await worker.stop()));
    return worker;
  }
  const idle = (kind) => until(async () => expect(await queues.count(kind)).toEqual({ waiting: 0, running: 0 }));
  return { url, queues, said, start, idle };
}

describe.skipIf(lacksPostgres)("jobs", { timeout: 120_000 }, () => {
  it("that cannot be queued on a full disk fail as any outage does", async () => {
    const { url, queues } = await deployment();
    await query(
      url,
      `create function full_disk() returns trigger language plpgsql as $$ begin raise disk_full; end $$;
      create trigger full_disk before insert on folkmoot_jobs.job execute function full_disk()`,
    );
    const error = await queues.add(big, "b", "b").catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Unavailable);
    expect(error.message).toContain("disk is full");
  });

  it("keep to their kind's slots, and are handed back by a worker that stops", async () => {
    const { queues, start, idle } = await deployment();
    const begun: string[] = [];
    for (const key of ["b1", "b2"]) await queues.add(big, key, key);
    expect(await queues.workers(big)).toBe(0);
    const first = await start(async (key, signal) => {
      begun.push(key);
      if (key !== "s") await once(signal, "abort");
    });
    await until(() => expect(begun).toEqual(["b1"]));
    await queues.add(small, "s", "s");
    await idle(small);
    expect([begun, await queues.workers(big)]).toEqual([["b1", "s"], 1]);
    expect(await first.stop()).toBe(true);
    expect(await queues.count(big)).toEqual({ waiting: 2, running: 0 });
    await start(async (key) => void begun.push(key), { slots: { small: 0 } });
    await idle(big);
    expect([begun.slice(2).sort(), await queues.workers(small)]).toEqual([["b1", "b2"], 0]);
  });

  it("have a queue for each lane, so that a quick one passes a slow one, and no warning is printed", async () => {
    const { url, queues, idle } = await deployment();
    const kind = { name: "laned", slots: 1, lanes: ["slow", "quick", "third", "fourth"] };
    const warned = vi.spyOn(process, "emitWarning");
    const run = async (isSlow, signal) => void (isSlow && (await once(signal, "abort")));
    const worker = await startWorker({ url, say() {} }, [duty(kind, async () => ({ run }))]);
    onTestFinished(async () => void (await worker.stop()));
    for (const key of ["s1", "s2"]) await queues.add(laneIn(kind, "slow"), key, true);
    await until(async () => expect(await queues.count(laneIn(kind, "slow"))).toEqual({ waiting: 1, running: 1 }));
    await queues.add(laneIn(kind, "quick"), "q", false);
    await idle(laneIn(kind, "quick"));
    expect([await queues.workers(kind), warned.mock.calls]).toEqual([1, []]);
  });

  it("are refused with a message, and no crash, if the database goes while their queues are opened", async () => {
    const { url } = await deployment();
    const blocker = new pg.Client(url);
    await blocker.connect();
    onTestFinished(() => blocker.end());
    await blocker.query("begin; lock table folkmoot_jobs.migration");
    const refused = expect(Queues.open(url)).rejects.toThrow("The queues of jobs cannot be opened");
    const waiting = "from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
    await until(async () => expect(await query(url, `select pg_terminate_backend(pid) ${waiting}`)).toHaveLength(1));
    await refused;
  });

  it("are one to a key, whether they wait or run", async () => {
    const { queues, start, idle } = await deployment();
    await Promise.all(Array.from({ length: 9 }, () => queues.add(big, "key", 1)));
    expect(await queues.count(big)).toEqual({ waiting: 1, running: 0 });
    const runs: number[] = [];
    await start(
      async (number) => {
        runs.push(number);
        await queues.add(big, "key", number + 1);
      },
      { slots: { big: 3 } },
    );
    await idle(big);
    expect(runs).toEqual([1]);
  });

  it("are tried again after a fault, a lost lock and lost connections, and leave no text behind", async () => {
    const { url, queues, said, start, idle } = await deployment();
    const ends: string[] = [];
    await start(
      async (_, signal) => {
        if (ends.length === 0) throw new Error(ends[ends.push("Zqx") - 1]);
        expect(JSON.stringify(await query(url, "select * from folkmoot_jobs.job"))).not.toContain("Zqx");
        if (ends.length === 3) return void ends.push("done");
        const lost = once(signal, "abort");
        await query(url, "update folkmoot_jobs.job set lock_token = 'a dead worker'");
        const others = "from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()";
        await query(url, `select pg_terminate_backend(pid) ${others}`);
        await lost;
        ends.push(signal.reason.message);
      },
      { takeover: 0.8 },
    );
    await queues.add(big, "key", null);
    await until(() => expect(ends).toEqual(["Zqx", ...Array(2).fill("The job has passed to another worker."), "done"]));
    await idle(big);
    expect(said[0]).toBe("A job in big failed, and will be tried again: Zqx");
    await until(async () => expect(await queues.workers(big)).toBe(1));
  });
});
