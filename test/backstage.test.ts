import { getPriority } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { Journal } from "../src/core/journal.ts";
import { callsIn, resultOf } from "../src/report/result.ts";
import { setupOf } from "../src/report/setup.ts";
import { stateOf } from "../src/rooms/pages/state.ts";
import { Room } from "../src/rooms/room.ts";
import { desk, launch, ROOT } from "./command.ts";
import { AGREEABLE, startEndpoint, startServer } from "./endpoint.ts";
import { until } from "./server.ts";
import { wings } from "./wings.ts";

const VOTE = { rule: "plurality", options: ["Buses", "Bikes"], latecomers: false };
const agents = (count: number) =>
  Array.from({ length: count }, (_, at) => ({ name: `Agent ${at}`, persona: "A local." }));
const BUSES = ["Buses"];
const DENIED = { status: 401, body: { error: { message: "Wrong key." } } };

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

it("drives several rooms at once, each only once it has begun, and tells of what it appends", async () => {
  const { template, backstage, endpoint } = await wings();
  const told = new Set<string>();
  backstage.listen((room) => told.add(room));
  const [first, second] = [await template("vote", VOTE, { agents: agents(1) }), await template("vote", VOTE)];
  for (const room of [first, second]) await room.join("Ada");
  await second.begin();
  await second.answer("Ada", "ballot", BUSES);
  await second.finished("vote");
  expect(resultOf(second.record)).toMatchObject({ winners: ["Buses"], cast: { people: 1 } });
  expect(await first.seen(() => first.record.all("started"))).toEqual([]);
  expect(endpoint.requests).toEqual([]);
  await until(() => told.has(second.id));

  await first.begin();
  await first.answer("Ada", "ballot", BUSES);
  await first.finished("vote");
  expect(resultOf(first.record)).toMatchObject({ cast: { people: 1, simulated: 1 } });
  expect(setupOf(first.record).recipients).toEqual([expect.stringContaining("127.0.0.1")]);
  expect(getPriority(backstage.pid)).toBe(Math.min(19, getPriority() + 10));
});

it("says what the agents are at, and nothing while it waits for people", async () => {
  let release = () => {};
  const held = new Promise<undefined>((resolve) => (release = () => resolve(undefined)));
  const { template, backstage } = await wings({ endpoint: { reply: () => held } });
  const room = await template("vote", VOTE, { agents: agents(2) });
  await room.join("Ada");
  await room.begin();
  expect(await until(() => backstage.workOf(room.id).doing ?? false)).toBe("Voting: 2 answers to go");
  release();
  await until(() => backstage.workOf(room.id).doing === null);
  expect(backstage.workOf(room.id).trouble).toBeNull();
});

it("resumes its rooms after a crash, and pays for no call twice", async () => {
  const { template, backstage, endpoint } = await wings();
  const room = await template("vote", VOTE, { agents: agents(2) });
  await room.join("Ada");
  await room.begin();
  await room.seen(() => room.record.all("answered").length === 2);
  const paid = endpoint.requests.length;
  process.kill(backstage.pid as number, "SIGKILL");
  expect(await until(() => backstage.workOf(room.id).trouble ?? false)).toContain("is being started again");
  await room.answer("Ada", "ballot", BUSES);
  await room.finished("vote");
  expect(endpoint.requests).toHaveLength(paid);
  await until(() => backstage.workOf(room.id).trouble === null);
});

it("leaves it to its server to stop it, when the whole group is told to", async () => {
  const { backstage } = await wings();
  await backstage.call("home");
  const { pid } = backstage;
  for (const signal of ["SIGINT", "SIGTERM"]) process.kill(pid as number, signal);
  await backstage.call("home");
  expect(backstage.pid).toBe(pid);
});

it("exits when its server is killed", async () => {
  const { path, env } = await desk();
  const module = pathToFileURL(`${ROOT}dist/rooms/backstage/backstage.js`).href;
  const script = `const backstage = (await import(${JSON.stringify(module)})).startBackstage({ database: "rooms.db", data: "." });
    await backstage.call("home"); console.log(backstage.pid);`;
  const server = launch(process.execPath, ["--input-type=module", "-e", script], { cwd: path("."), env });
  const pid = Number(await new Promise((resolve) => server.child.stdout?.once("data", resolve)));
  expect(isAlive(pid)).toBe(true);
  server.child.kill("SIGKILL");
  // The two share standard error, which closes only when both are gone.
  expect((await server).err).toBe("");
});

it("takes its lease back when it has passed, and goes on after being put to rest", async () => {
  const { brief, backstage, database } = await wings();
  const room = await brief({ agenda: [{ vote: VOTE }, { vote: VOTE }] });
  await room.join("Ada");
  await room.begin();
  await room.open("vote/ballot");
  await database.records.lease(room.id);
  await room.answer("Ada", "vote/ballot", BUSES);
  await room.open("vote-2/ballot");
  await backstage.rest(room.id);
  await room.answer("Ada", "vote-2/ballot", BUSES);
  await room.finished("vote-2");
  expect(room.record.all("finished")).toHaveLength(2);
});

it("opens the record again when someone is erased from it, and waits for them no longer", async () => {
  const { template, database } = await wings();
  const room = await template("vote", VOTE);
  await room.join("Ada", "Bo");
  await room.begin();
  await room.open("ballot");
  await database.records.erase(room.id, "seat-Bo");
  await room.seen(() => room.record.all("erased").length > 0);
  await room.answer("Ada", "ballot", BUSES);
  await room.finished("vote");
  expect(resultOf(room.record)).toMatchObject({ winners: ["Buses"], cast: { people: 1 } });
});

it("lets people carry on while the model is down, asks for a human once an outage, and tries the model again", async () => {
  let isDown = true;
  const { brief, backstage, endpoint } = await wings({
    retryMs: 1500,
    endpoint: { reply: () => (isDown ? DENIED : undefined) },
  });
  const room = await brief({ seats: agents(40), agenda: [{ vote: VOTE }, { vote: VOTE }, { vote: VOTE }] });
  const failures = () => room.record.all("answered").filter(({ content }) => content && "failure" in content);
  await room.join("Ada");
  await room.begin();
  await room.seen(() => failures().length === 40);
  expect(endpoint.requests.length).toBeLessThanOrEqual(16);
  expect(failures()[0]?.content).toEqual({ failure: "The model was not available." });
  expect(await until(() => backstage.workOf(room.id).trouble ?? false)).toContain("people carry on without it");
  expect(room.record.standing.markers).toMatchObject([{ marker: "model-down" }]);

  isDown = false;
  await room.act("paused", { paused: true });
  await room.answer("Ada", "vote/ballot", BUSES);
  await until(() => backstage.translate(room.id, "Bonjour", "en").catch(() => false));
  await room.act("paused", { paused: false });
  await room.seen(() => callsIn(room.record).filter(({ call }) => !call.fault).length === 40);
  await until(() => backstage.workOf(room.id).trouble === null);

  isDown = true;
  await room.answer("Ada", "vote-2/ballot", BUSES);
  await room.answer("Ada", "vote-3/ballot", BUSES);
  await room.finished("vote-3");
  expect(room.record.standing.markers).toHaveLength(2);
  expect(resultOf(room.record).steps.map(({ outcome }) => outcome)).toMatchObject([
    { winners: ["Buses"], cast: { people: 1, simulated: 0 } },
    { cast: { people: 1, simulated: 40 } },
    { winners: ["Buses"], cast: { people: 1, simulated: 0 } },
  ]);
});

it("goes on without a model that cannot be opened, and does not announce it again after a restart", async () => {
  const { brief, backstage } = await wings({ models: ["openai:gpt-4o-mini"], env: { OPENAI_API_KEY: "" } });
  const room = await brief({ seats: agents(2), agenda: [{ vote: VOTE }, { vote: VOTE }] });
  await room.join("Ada");
  await room.begin();
  expect(await until(() => backstage.workOf(room.id).trouble ?? false)).toContain("OPENAI_API_KEY");
  await backstage.rest(room.id);
  await room.answer("Ada", "vote/ballot", BUSES);
  await room.answer("Ada", "vote-2/ballot", BUSES);
  await room.finished("vote-2");
  expect(resultOf(room.record)).toMatchObject({ winners: ["Buses"] });
  expect(room.record.standing.markers).toHaveLength(1);
});

it.each(["from the start", "midway"])("goes on by words alone when the embedder is down %s", async (when) => {
  let isDown = when !== "midway";
  const service = await startServer<{ input?: string[] }>(async ({ path, body }) => {
    // Midway the mediator still writes, so there are new texts to embed.
    if (isDown && (when !== "midway" || path.endsWith("/embeddings"))) return DENIED;
    const passed = await fetch(`${working.url}${path.replace("/v1", "")}`, {
      method: "POST",
      body: JSON.stringify(body),
    });
    return { status: passed.status, body: await passed.text() };
  });
  const working = await startEndpoint(AGREEABLE);
  onTestFinished(() => Promise.all([service.close(), working.close()]).then(() => {}));
  const { brief, backstage } = await wings({ retryMs: 500, env: { FOLKMOOT_BASE_URL: `${service.url}/v1` } });
  const room = await brief({ agenda: [{ "common-ground": { rounds: 1, interview: false } }] });
  await room.join("Ada", "Bo", "Cy");
  await room.begin();
  const views = {
    Ada: "Buses should run later.",
    Bo: "Buses should run later at night.",
    Cy: "We should plant trees.",
  };
  for (const [name, view] of Object.entries(views)) await room.answer(name, "opinions", view, { kind: "opinion" });
  await room.close("opinions");
  await room.open("before");
  isDown = true;
  for (const name of ["before", "review"]) await room.close(name);
  expect(JSON.stringify(room.record.spell((await room.open("ballot")).content))).toContain("Buses should run later");
  expect(room.record.standing.markers.map(({ marker }) => marker)).toContain("embedder-down");
  expect(setupOf(room.record)).toMatchObject({ embedder: "local:words", notes: [expect.stringContaining("words")] });
  await until(() => !backstage.workOf(room.id).held);
  await expect(backstage.embed(room.id, ["Buses"])).rejects.toThrow("no embedder");
});

it("stops at a dead end, says so on the record, and does not try again", async () => {
  const { brief, backstage, database } = await wings({ retryMs: 10 });
  const room = await brief({ agenda: [{ vote: VOTE }, { vote: { ...VOTE, options: { outcome: "vote.nope" } } }] });
  await room.join("Ada");
  await room.begin();
  await room.answer("Ada", "ballot", BUSES);
  await room.seen(() => room.record.all("acted").some(({ content }) => content?.act === "stopped"));
  await until(() => backstage.workOf(room.id).held);
  expect(backstage.workOf(room.id).trouble).toMatch(/^Step "vote-2": The earlier step's outcome has no vote.nope/);
  expect(stateOf(new Room(room.id, await Journal.open(database.records.open(room.id)))).stopped).toBe(true);
  await sleep(300);
  expect(await database.sql.selectFrom("records").select("lease").execute()).toEqual([{ lease: 1 }]);
});

it("as a job, leaves a room that only waits for people, and never takes back a lease that has passed", async () => {
  let release = () => {};
  const held = new Promise<undefined>((resolve) => (release = () => resolve(undefined)));
  const { template, backstage, database } = await wings({ stayMs: 500, endpoint: { reply: () => held } });
  const spent: (number | null)[] = [];
  backstage.onSpent((_, reached) => spent.push(reached));
  const room = await template("vote", VOTE, { agents: agents(1) });
  await room.join("Ada");
  await room.begin();
  await until(() => backstage.workOf(room.id).doing !== null);
  const successor = await database.records.lease(room.id);
  release();
  await until(() => spent.length > 0);
  backstage.drive(room.id);
  await backstage.rest(room.id);
  expect(spent).toEqual([null]);
  expect(await database.records.renew(room.id, successor)).toBeDefined();

  backstage.drive(room.id);
  await until(() => {
    backstage.drive(room.id);
    return spent.length > 1;
  });
  const { record } = await Journal.open(database.records.open(room.id));
  expect([record.all("answered").length, record.openAsks.size]).toEqual([1, 1]);
  expect(spent[1]).toBe((await database.records.lengths()).get(room.id) - 1);
});
