import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { planExperiment } from "../src/experiments/experiment.ts";
import { Monitor } from "../src/monitor/monitor.ts";
import { createRecord, verifyFolder } from "../src/run/folder.ts";
import { Chain } from "../src/store/chain.ts";
import { withDatabase } from "../src/store/sql/database.ts";
import { desk } from "./command.ts";
import { startCluster } from "./drill/cluster.ts";
import { lacksPostgres } from "./postgres.ts";
import { request, startFolkmoot, until } from "./server.ts";

// A real disk that fills: a small tmpfs, where mounting one is allowed.

const disk = mkdtempSync(join(tmpdir(), "folkmoot-disk-"));
const isMounted = spawnSync("mount", ["-t", "tmpfs", "-o", "size=16m", "tmpfs", disk]).status === 0;
if (!isMounted) console.warn("SKIPPED: the tests on a full disk, which need the right to mount a tmpfs.");
afterAll(() => {
  if (isMounted) spawnSync("umount", ["--lazy", disk]);
  rmSync(disk, { recursive: true, force: true });
});

const ballast = join(disk, "ballast");
const fill = () => expect(() => writeFileSync(ballast, Buffer.alloc(2 ** 24), { flag: "a" })).toThrow("ENOSPC");
const free = () => rmSync(ballast, { force: true });

const GAME = `question: Score as many points as you can.
model: { spec: "compatible:mock" }
mind: false
seats: [{ name: Ash }, { name: Blake, strategy: tit-for-tat }]
agenda: [{ play: { game: prisoners-dilemma, rounds: 4 } }]`;

/** The disk fills while the model is asked for the second time. */
async function filling(files: Record<string, string>) {
  onTestFinished(free);
  const place = await desk(files, { reply: () => void (place.endpoint.requests.length === 2 && fill()) });
  return place;
}

describe.skipIf(!isMounted)("on a full disk", { timeout: 120_000 }, () => {
  it("a server on SQLite is unready, says why, keeps what it acknowledged, and carries on", async () => {
    const gate = new AbortController();
    const opened = once(gate.signal, "abort");
    const server = await startFolkmoot({
      endpoint: { reply: async () => void (await opened) },
      flags: ["--data", join(disk, "data"), "--rate-limit", "1000"],
      env: { DATABASE_URL: "" },
    });
    onTestFinished(() => server.close().finally(free));
    const options = ["Trees", "Buses"];
    const room = await server.open(
      "vote",
      { options, latecomers: false },
      { agents: [{ name: "Shop", persona: "Sells." }] },
    );
    const [ann, bob] = await room.seat({ name: "Ann" }, { name: "Bob" });
    await room.begin();
    const task = await ann.task();
    const receipts = [await ann.answer(task, options)];
    const whyUnready = async () => (await (await server.client().send("GET /readyz")).json()).error;

    fill();
    expect(await until(whyUnready)).toContain("disk is full");
    const full = { status: 503, message: expect.stringContaining("disk is full") };
    let last = { request: request() };
    const answering = async () => {
      for (let sent = 0; sent < 200; sent++, last = { request: request() })
        receipts.push(await ann.answer(task, options, last));
    };
    await expect(answering()).rejects.toMatchObject(full);
    await expect(server.open("listen")).rejects.toMatchObject(full);
    expect((await bob.page()).me.name).toBe("Bob");
    expect((await server.stop("SIGKILL")).err).toContain("disk is full");
    await expect(server.start()).rejects.toThrow("disk is full");

    free();
    await server.start();
    fill();
    await until(whyUnready);
    await expect(answering()).rejects.toMatchObject(full);
    gate.abort();
    await until(async () => (await room.desk()).work.trouble?.includes("disk is full"), "the agent's answer to fail");
    free();
    await until(async () => !(await whyUnready()));
    receipts.push(await ann.answer(task, options, last), await bob.answer(task, options));
    await room.finished();
    const file = await room.send("GET /api/runs/{run}/files/{file}", { params: { file: "record.jsonl" } });
    const chain = new Chain();
    const events = (await file.text())
      .trimEnd()
      .split("\n")
      .map((line) => chain.follow(line));
    expect(events.filter((event) => typeof event === "string" || event.source === "person")).toMatchObject(receipts);
  });

  it.skipIf(lacksPostgres)("a process on PostgreSQL is unready until there is room", async () => {
    const cluster = await startCluster();
    onTestFinished(cluster.close);
    await withDatabase(cluster.url, async (database) => {
      const monitor = new Monitor();
      monitor.started(database);
      expect(await monitor.whyUnready()).toBeUndefined();
      await cluster.fill(() => until(async () => (await monitor.whyUnready())?.includes("disk is full")));
      await until(async () => !(await monitor.whyUnready()));
    });
  });

  it("a run stops with the cause, and is resumed", async () => {
    const { folkmoot } = await filling({ "b.yaml": GAME });
    const out = join(disk, "run");
    const stopped = await folkmoot(["run", "b.yaml", "--out", out]);
    expect(stopped).toMatchObject({ code: 1, err: expect.stringContaining("disk is full") });
    fill();
    await expect(createRecord(join(disk, "other"), [])).rejects.toThrow("ENOSPC");
    expect(readdirSync(join(disk, "other"))).toEqual([]);
    free();
    expect(await folkmoot(["resume", out])).toMatchObject({ code: 0 });
    expect(await verifyFolder(out)).toMatchObject({ ok: true });
  });

  it("an experiment stops spending, fails no episode, and is carried on", async () => {
    const { path, env, endpoint } = await filling({ "e.yaml": `brief:\n${GAME.replace(/^/gm, "  ")}\nseeds: 6` });
    const out = join(disk, "experiment");
    const host = { env, say() {}, progress() {} };
    const run = async () => (await planExperiment(path("e.yaml"), { out, concurrency: 1 }, host)).carryOut();
    await expect(run()).rejects.toThrow("no space left");
    expect(endpoint.requests.length).toBeLessThan(24);
    free();
    const { counts, spent } = await run();
    expect([counts.finished, counts.failed, spent.calls]).toEqual([6, 0, endpoint.requests.length]);
    for (const id of readdirSync(join(out, "episodes")))
      expect(await verifyFolder(join(out, "episodes", id))).toMatchObject({ ok: true });
  });
});
