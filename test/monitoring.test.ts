import { once } from "node:events";
import { request as send } from "node:http";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { EPISODES } from "../src/experiments/workers/kind.ts";
import { Queues } from "../src/jobs/queues.ts";
import { Monitor } from "../src/monitor/monitor.ts";
import { openDatabase } from "../src/store/sql/database.ts";
import { launch, ROOT } from "./command.ts";
import { lacksPostgres, newPostgres, query } from "./postgres.ts";
import { request, startFolkmoot, tokenIn, until } from "./server.ts";

const WATCHED = ["--log", "json", "--monitor", "0"];
const statusOf = async (url: string) => (await fetch(url)).status;
const textOf = async (url: string) => (await fetch(url)).text();
const linesIn = (log: string) =>
  log
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

it("a server logs and counts without quoting anyone, and finishes what it has begun when it stops", async () => {
  const server = await startFolkmoot({
    flags: [...WATCHED, "--drain", "1", "--grace", "100"],
    endpoint: { reply: () => ({ status: 401, body: { error: { message: "Refused: canary-words" } } }) },
  });
  onTestFinished(() => server.close());
  const room = await server.open("listen", {}, {}, "Which canary-question?");
  const [ann] = await room.seat({ name: "Canary Name", email: "canary@example.org" });
  await room.begin();
  const task = await ann.task();
  await ann.answer(task, "Some canary-words.", { kind: "statement" });
  const troubled = await server.brief("question: Why?\nseats: [{name: A}, {name: B}]\nagenda: [debate]");
  await troubled.begin();
  await until(async () => (await troubled.desk()).work.trouble?.includes("canary-words"), "the model's refusal");
  for (const path of ["canary", "r/canary?t=canary", "api/runs/canary"]) await textOf(`${server.url}/${path}`);
  const stream = await ann.send("GET /api/rooms/{room}/live");

  expect(await statusOf(`${server.url}/readyz`)).toBe(200);
  expect(await statusOf(`${server.url}/metrics`)).toBe(404);
  const metrics = await textOf(`${server.monitor}/metrics`);
  expect(metrics.split("\n")).toEqual(
    expect.arrayContaining([
      'folkmoot_requests_total{route="POST /api/rooms/{room}/answers",status="200"} 1',
      'folkmoot_requests_total{route="GET /api/runs/{run}",status="401"} 1',
      'folkmoot_requests_total{route="GET /r/{room}",status="200"} 1',
      'folkmoot_request_duration_seconds_count{route="other"} 2',
      ...["folkmoot_streams 1", "folkmoot_rooms_open 2", "folkmoot_ready 1"],
      expect.stringMatching(/^process_resident_memory_bytes \d+/),
    ]),
  );

  const headers = { authorization: `Bearer ${ann.token}`, "content-type": "application/json", expect: "100-continue" };
  const slow = send(`${server.url}/api/rooms/${room.id}/answers`, { method: "POST", headers });
  await once(slow, "continue");
  const stopped = server.stop();
  await stream.text();
  expect(await textOf(`${server.monitor}/readyz`)).toContain("It is stopping.");
  expect(await statusOf(`${server.monitor}/healthz`)).toBe(200);
  slow.end(JSON.stringify({ task: task.id, kind: "statement", value: "More canary-words.", request: request() }));
  expect((await once(slow, "response"))[0].resume().statusCode).toBe(200);

  const { code, err } = await stopped;
  const lines = linesIn(err);
  expect([code, lines.at(-1).event]).toEqual([0, "stopped"]);
  expect(lines).toContainEqual(expect.objectContaining({ level: "warn", event: "model_missing" }));
  expect(lines).toContainEqual(expect.objectContaining({ event: "request", route: "POST /api/rooms", status: 200 }));
  const secrets = ["canary", "127.0.0.1", ann.token, ann.seat, server.facilitator.token, tokenIn(server.signIn)];
  expect(err + metrics).not.toMatch(new RegExp(secrets.join("|"), "i"));
});

it.skipIf(lacksPostgres)("is ready only between its start and its stop, and while its database answers", async () => {
  const url = await newPostgres();
  const [database, monitor] = [await openDatabase(url), new Monitor()];
  onTestFinished(() => database.close());
  const name = new URL(url).pathname.slice(1);
  const order = (text: string) => query(process.env.TEST_DATABASE_URL as string, text);
  const allow = (may: boolean) => order(`alter database ${name} allow_connections ${may}`);
  expect(await monitor.whyUnready()).toBe("It is starting.");
  monitor.started(database);
  await until(async () => !(await monitor.whyUnready()));
  await allow(false);
  await order(`select pg_terminate_backend(pid, 30000) from pg_stat_activity where datname = '${name}'`);
  expect(await monitor.whyUnready()).toBe("It cannot reach its database.");
  await allow(true);
  await until(async () => !(await monitor.whyUnready()));
  const asked = monitor.whyUnready();
  monitor.stopping();
  expect(await asked).toBe("It is stopping.");
});

it.skipIf(lacksPostgres)("a worker has the same probes and log, and counts the deployment's jobs", async () => {
  const url = await newPostgres();
  const queues = await Queues.open(url);
  onTestFinished(() => queues.close());
  const worker = launch(process.execPath, [join(ROOT, "dist/cli/main.js"), "worker", "--json", ...WATCHED], {
    cwd: ROOT,
    env: { DATABASE_URL: url },
  });
  onTestFinished(() => void worker.child.kill());
  const { monitor } = JSON.parse(await once(worker.child.stdout, "data").then(String));
  await until(async () => (await statusOf(`${monitor}/readyz`)) === 200);
  await until(async () => (await textOf(`${monitor}/metrics`)).includes('{queue="episodes",state="running"} 0'));
  worker.child.kill();
  const { code, err } = await worker;
  expect([code, linesIn(err).map(({ event }) => event)]).toEqual([0, ["started", "stopping", "stopped"]]);

  await queues.add(EPISODES, "one", {} as never);
  const watching = new Monitor();
  onTestFinished(() => watching.close());
  const at = await watching.listen({ host: "127.0.0.1", port: 0 }, { url, kinds: [EPISODES] });
  await until(async () => (await textOf(`${at}/metrics`)).includes('jobs{queue="episodes",state="waiting"} 1'));
});
