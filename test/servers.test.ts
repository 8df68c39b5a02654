import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { Unavailable } from "../src/core/errors.ts";
import { startBackstage } from "../src/rooms/backstage/backstage.ts";
import { Chain } from "../src/store/chain.ts";
import { act, carryOut, ORDER, plan, RESPONSES, reviewOf } from "./consulting.ts";
import { startServer } from "./endpoint.ts";
import { dumpOf, lacksPostgres, makePostgres, query } from "./postgres.ts";
import { type Folkmoot, type Person, request, startFolkmoot, tokenIn, until as untilWithin, upload } from "./server.ts";
import { filesIn, heldBy, textIn } from "./studied.ts";

// Two servers that drive nothing, and workers, on one database. Each test goes on from the one before.

/** A worker starts its process at a low priority, which a busy machine makes slow. */
const until: typeof untilWithin = (test, what) => untilWithin(test, what, 120_000);

const OPTIONS = ["Trees", "Buses"];
const BALLOT = { options: OPTIONS, latecomers: false };

const SCENARIO = `
question: Should the street close?
seats: [{ name: Shopkeepers, persona: Traders. }]
agenda:
  - scenario:
      periods: 1
      options: [Do nothing, Close it]
      indicators: { takings: { start: 100, min: 0, max: 200 } }
      stakeholders: [{ name: Shopkeepers, stakes: { takings: 1 }, actions: [{ name: Advertise, effects: { takings: 1 } }] }]
`;

describe.skipIf(lacksPostgres)("two servers and a worker", { timeout: 180_000 }, () => {
  let postgres: Awaited<ReturnType<typeof makePostgres>>;
  let hook: Awaited<ReturnType<typeof startServer<{ id: string; event: string; room: string }>>>;
  let [a, b] = [] as Folkmoot[];
  let worker: ReturnType<Folkmoot["folkmoot"]> | undefined;
  let isModelStalled = false;
  /** The model answers this many more calls, and then stalls. */
  let allowance = Number.POSITIVE_INFINITY;
  /** Where every process keeps its working copies of studies. */
  const copies = mkdtempSync(join(tmpdir(), "folkmoot-"));

  beforeAll(async () => {
    [postgres, hook] = await Promise.all([makePostgres(), startServer<never>(() => ({}))]);
    const flags = ["--no-work", "--rate-limit", "100", "--webhook", hook.url];
    const env = { DATABASE_URL: postgres.url, TMPDIR: copies };
    a = await startFolkmoot({
      flags,
      env,
      endpoint: { reply: () => (isModelStalled || --allowance < 0 ? { hang: true } : undefined) },
    });
    b = await startFolkmoot({ flags, env: a.env });
  });
  afterAll(async () => {
    worker?.child.kill();
    await Promise.all([worker, a?.close(), b?.close(), hook?.close()]);
    await postgres?.drop();
    rmSync(copies, { recursive: true, force: true });
  });

  const startWorker = () => {
    worker = a.folkmoot(["worker", "--takeover", "3", "--slots", "episodes=0"]);
  };
  const killWorker = async () => {
    worker?.child.kill("SIGKILL");
    await worker;
  };
  const onB = (room: { id: string }, { token }: Person) => b.room(room.id).person(token);
  const sql = (text: string) => query(postgres.url, text);

  async function follow({ send }: Person) {
    const { body } = await send("GET /api/rooms/{room}/live");
    const stream = { text: "", hasEnded: false };
    void (async () => {
      for await (const chunk of body) stream.text += Buffer.from(chunk);
    })()
      .catch(() => {})
      .finally(() => Object.assign(stream, { hasEnded: true }));
    return stream;
  }

  it("honour each other's links and revocations at once", async () => {
    await b.client().call("POST /api/session", { body: { token: tokenIn(a.signIn) } });
    const room = await a.open("listen");
    const [ann] = await room.seat({ name: "Ann" });
    expect((await onB(room, ann).page()).me.name).toBe("Ann");
    const stream = await follow(onB(room, ann));
    await room.call("DELETE /api/rooms/{room}/links/{link}", { params: { link: ann.link } });
    await expect(onB(room, ann).page()).rejects.toMatchObject({ code: "signed-out" });
    await until(() => stream.hasEnded, "the stream to end");
  });

  it("give no name twice, and one seat to a request that both are sent", async () => {
    const room = await a.open("vote", BALLOT);
    const token = tokenIn((await room.link()).url);
    const enter = (server: Folkmoot, id: string) =>
      server.room(room.id).call("POST /api/rooms/{room}/join", { body: { token, request: id, name: "Sam" } });
    const ids = Array.from({ length: 12 }, request);
    await Promise.all(ids.flatMap((id, at) => (at < 4 ? [enter(a, id), enter(b, id)] : enter(at % 2 ? a : b, id))));
    const names = (await b.room(room.id).desk()).seats.flatMap(({ name }) => (name.startsWith("Sam") ? name : []));
    expect([names.length, new Set(names).size]).toEqual([12, 12]);
  });

  it("say that no worker is running, and what one is at, and go on when it is killed", async () => {
    const room = await a.open("vote", BALLOT, { agents: [{ name: "Shopkeeper", persona: "Sells." }] });
    const ann = await room.join("Ann");
    await (await room.join("Bob")).call("DELETE /api/rooms/{room}/me");
    await until(async () => (await room.desk()).work.trouble?.includes("No worker"), "a warning before it begins");
    await room.begin();
    const works = async () => (await Promise.all([room.desk(), b.room(room.id).desk()])).map(({ work }) => work);
    await until(async () => (await works()).every(({ trouble }) => trouble?.includes("No worker")), "the warning");
    isModelStalled = true;
    startWorker();
    const doing = "Voting: 1 answer to go";
    await until(async () => (await works()).every((work) => work.doing === doing && !work.trouble), "its work");

    const task = await ann.task();
    await ann.answer(task, OPTIONS);
    expect((await onB(room, ann).page()).tasks).toMatchObject([{ owed: false }]);
    await killWorker();
    isModelStalled = false;
    startWorker();
    await until(async () => (await b.room(room.id).desk()).room.phase === "finished", "another worker to finish it");
    const told = () => hook.requests.flatMap(({ body }) => (body.room === room.id ? body.event : []));
    // A notice waits half a minute, to gather others.
    await until(async () => {
      await sql("update folkmoot.outbox set due = '2000'");
      return told().includes("finished");
    }, "the notice");
    await until(async () => (await sql("select from folkmoot.outbox")).length === 0, "the outbox to empty");
    expect(told().filter((event) => event === "finished")).toHaveLength(1);
  });

  it("show on one the votes and the erasure that the other took", async () => {
    const room = await a.open("listen", { statements: ["Trees."] });
    const [ann, bob] = [await room.join(), await room.join()];
    await room.begin();
    const task = await ann.task();
    const about = (await until(async () => (await room.desk()).posts[0])).item;
    await onB(room, bob).call("GET /api/rooms/{room}/map", { query: { task: task.id } });
    const stream = await follow(onB(room, bob));
    await ann.answer(task, "agree", { kind: "vote", about });
    expect(await onB(room, ann).call("GET /api/rooms/{room}/deck", { query: { task: task.id } })).toMatchObject({
      voted: 1,
    });
    await until(() => stream.text.includes("event: map"), "a map");
    const mapped = (votes: number) => async () => {
      const ask = ({ call }: Person) => call("GET /api/rooms/{room}/map", { query: { task: task.id } });
      return (await Promise.all([bob, onB(room, bob)].map(ask))).every((map) => map.votes === votes);
    };
    await until(mapped(1), "the vote on both maps");
    worker?.child.kill("SIGKILL");
    await worker;
    await bob.answer(task, "pass", { kind: "vote", about });
    await until(async () => (await b.room(room.id).desk()).mapsStalled, "the warning");
    startWorker();
    await until(mapped(2), "another worker to draw it");

    await ann.answer(task, "Zeppelins for all.", { kind: "statement" });
    expect(JSON.stringify(await b.room(room.id).desk())).toContain("Zeppelins");
    await ann.call("DELETE /api/rooms/{room}/me");
    expect(JSON.stringify(await b.room(room.id).desk())).not.toContain("Zeppelins");
    expect(await dumpOf(postgres.url)).not.toContain("Zeppelins");
    await expect(onB(room, ann).page()).rejects.toMatchObject({ code: "signed-out" });
    expect((await onB(room, bob).call("GET /api/rooms/{room}/map", { query: { task: task.id } })).votes).toBeLessThan(
      2,
    );
    await until(mapped(1), "the map without her");
    await room.close();
    await room.finished();
  });

  it("acknowledge nothing while the database is away, and then carry on", async () => {
    const room = await a.open("vote", BALLOT);
    const [ann, bob] = [await room.join("Ann"), await room.join("Bob")];
    await room.begin();
    const task = await ann.task();
    const stream = await follow(onB(room, bob));
    const name = new URL(postgres.url).pathname.slice(1);
    const admin = (text: string) => query(process.env.TEST_DATABASE_URL as string, text);
    await admin(`alter database ${name} allow_connections false`);
    await admin(`select pg_terminate_backend(pid, 30000) from pg_stat_activity where datname = '${name}'`);
    const once = { request: request() };
    await expect(ann.answer(task, OPTIONS, once)).rejects.toMatchObject({ status: 503, code: "unavailable" });
    const late = startBackstage({ database: postgres.url, data: a.cwd });
    onTestFinished(late.close);
    await expect(late.call("home")).rejects.toThrow(Unavailable);
    await admin(`alter database ${name} allow_connections true`);
    expect((await late.call("home")).runs.map(({ id }) => id)).toContain(room.id);

    await ann.answer(task, OPTIONS, once);
    stream.text = "";
    await room.act({ act: "pause", paused: true });
    await until(() => stream.text.includes("event: news"), "news");
    await bob.answer(task, OPTIONS);
    await room.act({ act: "pause", paused: false });
    await room.finished();
    await until(
      async () =>
        (
          await sql(
            "select from pg_stat_activity where datname = current_database() and application_name like 'folkmoot-worker%'",
          )
        ).length,
      "the worker to be counted again",
    );
  });

  const studyOn = (server: Folkmoot, study: string) =>
    server.facilitator.call("GET /api/studies/{study}", { params: { study } });
  // A file may go between the listing and the reading.
  const areCopiesRidOf = (words: string) =>
    until(async () => {
      const text = await (async () => textIn(filesIn(copies)))().catch(() => words);
      return !text.includes(words);
    }, "the copies to go");

  it("review one consultation from either, and keep no copy of a response that is erased", async () => {
    const file = upload("responses.csv", RESPONSES.split("\n").slice(0, 8).join("\n"));
    const id = await plan(a, { ...ORDER, file, terms: {} });
    await carryOut(b, id);
    expect(await heldBy(a, `${id}/given`)).toEqual({});
    const [onA, onB] = [reviewOf(a, id), reviewOf(b, id)];
    await Promise.all(
      [onA, onB].map((on, at) => on.change([{ kind: "reply", to: `t${at + 1}`, text: `Reply ${at}.` }])),
    );
    expect([(await onA.look()).revision, (await onB.look()).revision]).toEqual([2, 2]);
    expect(textIn(filesIn(copies))).toContain("near miss");
    await onA.call("POST /api/consultations/{consultation}/erasures", { body: { response: "SR001" } });
    expect(textIn(await heldBy(a))).not.toContain("near miss");
    await areCopiesRidOf("near miss");
    expect((await onB.answers({ search: "near miss" })).total).toBe(0);
    await onB.call("DELETE /api/studies/{study}");
  });

  it("pass a study from a killed worker to the next with its calls, and its copy goes with an erasure", async () => {
    const body = {
      request: request(),
      order: { kind: "rehearsal", file: upload("b.yaml", SCENARIO), seeds: 4 },
    } as const;
    const before = a.endpoint.requests.length;
    const calls = () => a.endpoint.requests.length - before;
    const [{ id }] = await Promise.all(
      [a, b].map(({ facilitator }) => facilitator.call("POST /api/studies", { body })),
    );
    const states = () => Promise.all([a, b].map(async (on) => (await studyOn(on, id)).state));
    const saved = async () => textIn(await heldBy(a, `${id}/paid/episodes`)).match(/"type":"answered"/g)?.length ?? 0;
    expect([await states(), calls()]).toEqual([["planned", "planned"], 0]);

    allowance = 1;
    await Promise.all([act(a, id, "start"), act(b, id, "start")]);
    await until(async () => (await studyOn(b, id)).progress && (await saved()) === 1, "its progress");
    expect(await states()).toEqual(["running", "running"]);
    await act(b, id, "stop");
    expect(await states()).toEqual(["stopped", "stopped"]);
    allowance = 2;
    await act(a, id, "start");
    await until(async () => (await saved()) === 3, "more calls to be saved");

    // A question does not wait for it, and the worker is killed with a copy of each.
    const room = await a.open("listen");
    const ann = await room.join();
    await room.begin();
    await ann.answer(await ann.task(), "Airships for all.", { kind: "statement" });
    const question = await plan(b, { kind: "question", run: room.id, question: "What about airships?" });
    await act(b, question, "start");
    await until(() => JSON.stringify(a.endpoint.requests.at(-1)).includes("What about airships?"), "its call");
    await killWorker();
    expect(textIn(filesIn(copies))).toContain("Airships");
    await until(async () => (await studyOn(a, id)).trouble?.includes("No worker"), "the warning");
    await ann.call("DELETE /api/rooms/{room}/me");
    await expect(studyOn(b, question)).rejects.toMatchObject({ code: "missing" });
    expect(textIn(await heldBy(a))).not.toContain("Airships");

    const [{ cost }, sent] = [await studyOn(a, id), calls()];
    allowance = Number.POSITIVE_INFINITY;
    startWorker();
    await until(async () => (await states()).every((state) => state === "finished"), "it to finish");
    expect([calls() - sent, await saved()]).toEqual([cost.calls - 3, cost.calls]);
    await areCopiesRidOf("Airships");

    const [onA, onB] = [a, b].map((server) => server.client(server.facilitator.token, { study: id }));
    expect(await (await onA.send("GET /api/studies/{study}/report")).text()).toContain("Close it");
    const { runs } = await (
      await onA.send("GET /api/studies/{study}/files/{file}", { params: { file: "result.json" } })
    ).json();
    const params = { run: `${id}-${runs[0].folder.split("/").at(-1)}` };
    expect((await onB.call("GET /api/runs/{run}", { params })).origin).toBe("rehearsal");
    await onA.call("DELETE /api/studies/{study}");
    await expect(onB.call("GET /api/studies/{study}")).rejects.toMatchObject({ code: "missing" });
    expect(await heldBy(a)).toEqual({});
    await areCopiesRidOf("Close it");
  });

  it("keep the deadline of a server that is killed, in a room that only it was asked about", async () => {
    const room = await a.open("vote", BALLOT);
    const [ann] = [await room.join("Ann"), await room.join("Bob")];
    await room.begin();
    const task = await ann.task();
    const receipt = await ann.answer(task, OPTIONS);
    const steps = (await room.desk()).steps.map(({ id }) => id);
    await room.act({ act: "deadline", steps, at: new Date(Date.now() + 4000).toISOString() });
    await a.stop("SIGKILL");
    const lines = async () => {
      const events = "folkmoot.events join folkmoot.records on record = number";
      return (await sql(`select line from ${events} where id = '${room.id}' order by position`)).map(
        ({ line }) => line,
      );
    };
    await until(async () => (await lines()).join().includes('"by":"deadline"'), "the deadline to be kept");
    await b.room(room.id).finished();
    const chain = new Chain();
    const events = (await lines()).map((line) => chain.follow(line));
    expect(events.filter((event) => typeof event === "string")).toEqual([]);
    expect(events.filter((event) => Object(event).type === "answered")).toMatchObject([receipt]);
  });
});
