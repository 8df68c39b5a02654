import { setTimeout as sleep } from "node:timers/promises";
import { range } from "../../src/maths/lists.ts";
import { Chain } from "../../src/store/chain.ts";
import { withDatabase } from "../../src/store/sql/database.ts";
import { type Folkmoot, request, startFolkmoot, tokenIn, until } from "../../test/server.ts";
import { atMost, type Figure } from "../figure.ts";
import { type Hit, hit, listenTo, quantile } from "../rooms/load.ts";
import { Crowd, repeat } from "./crowd.ts";
import { cpuOf, type Memory, memoriesOf, PROBED, postmasterOf, together } from "./gauges.ts";
import { megabytesIn, withPostgres } from "./postgres.ts";
import { type Seeded, STATEMENTS, seeded, VOTES_EACH } from "./seeding.ts";
import { type Worker, workerBeside } from "./worker.ts";

// A room of 100,000 people beside one of 1,000. docs/scale.md gives the method.

const PEOPLE = Number(process.env.PEOPLE ?? 100_000);
const FEW = 1000;
const ROUNDS = { count: 12, visits: 60, atOnce: 4 };
const COSTED = { count: 1500, atOnce: 16 };
const STREAMS = 5000;
const PATIENCE_MS = 1_800_000;

interface City {
  url: string;
  server: Folkmoot;
  worker: Worker;
  big: Seeded;
  many: Crowd;
  few: Crowd;
}

const say = (line: string): void => console.log(`       ${line}`);
const secondsSince = (began: number): number => (performance.now() - began) / 1000;
const since = (began: number): string => `${secondsSince(began).toFixed(1)} s`;
const inWords = ({ resident, heap }: Memory): string => `${resident.toFixed(0)} MB (heap ${heap.toFixed(0)})`;
const slowly = (test: () => Promise<boolean>, what: string): Promise<unknown> =>
  until(async () => (await test()) || sleep(200, false), what, PATIENCE_MS);

/** As the facilitator's page asks for it. */
const deskOf = ({ server, big }: City) =>
  server.room(big.id).call("GET /api/rooms/{room}/desk", { query: { people: "500" } });

function mapped({ many }: City): Promise<unknown> {
  const votes = PEOPLE * VOTES_EACH + many.votes;
  return slowly(async () => (await many.picture()).votes >= votes, "the map to hold every vote");
}

async function tellMemory({ server, worker }: City, when: string): Promise<void> {
  const [own, other] = [await memoriesOf(server.pid), await memoriesOf(worker.pid)];
  const family = (all: Memory[]): string => all.map(inWords).join(" + ");
  say(`Memory ${when}, each with its children: server ${family(own)}; worker ${family(other)}`);
}

async function latencies({ few, many }: City): Promise<Figure[]> {
  const times = [few, many].map(() => ({ vote: [], page: [], deck: [], map: [] }) as Record<string, number[]>);
  // The first round warms up, and each room goes first in half of the others.
  for (const round of range(ROUNDS.count + 1)) {
    for (const at of round % 2 ? [0, 1] : [1, 0]) {
      const note = (what: string, took: number): unknown => round > 0 && times[at]?.[what]?.push(took);
      await repeat(ROUNDS.visits, ROUNDS.atOnce, () => (at ? many : few).visit(note));
    }
  }
  function compared(what: string, share: number): { ratio: number; detail: string } {
    const [small = 0, big = 0] = times.map((all) => quantile(all[what] ?? [], share));
    return { ratio: big / small, detail: `${big.toFixed(1)} against ${small.toFixed(1)} ms` };
  }
  for (const what of ["page", "deck", "map"]) {
    say(`A ${what}: median ${compared(what, 0.5).detail}; 99th percentile ${compared(what, 0.99).detail}`);
  }
  return Object.entries({ Median: 0.5, "99th percentile of": 0.99 }).map(([name, share]) => {
    const { ratio, detail } = compared("vote", share);
    return atMost(`${name} vote latency, big room over small`, ratio, 2, `${detail}; ${times[1]?.vote?.length} votes`);
  });
}

/** Each kind of request by itself, in the big room. */
async function tellCosts(city: City): Promise<void> {
  const { url, server, worker, big, many } = city;
  const pids = { server: server.pid, PostgreSQL: await postmasterOf(url), worker: worker.pid };
  async function tell(
    what: string,
    work: () => Promise<unknown>,
    count = COSTED.count,
    atOnce = COSTED.atOnce,
  ): Promise<void> {
    const [before, began] = [Object.values(pids).map(cpuOf), performance.now()];
    await repeat(count, atOnce, work);
    const rate = count / secondsSince(began);
    const spent = Object.entries(pids).map(
      ([name, pid], at) => `${name} ${((cpuOf(pid) - (before[at] as number)) / count).toFixed(2)}`,
    );
    say(`CPU for ${what}, in ms: ${spent.join(", ")}; ${rate.toFixed(0)} a second`);
  }
  const votes: (() => Hit)[] = [];
  await tell("a page", () => hit(many.get("page")));
  await tell("a map", () => hit(many.get("map")));
  await tell("a deck", async () => {
    const person = many.next();
    const { cards } = JSON.parse((await hit(many.get("deck", person))).text);
    for (const { item } of cards) votes.push(() => many.vote(person, item));
  });
  await tell("a vote", () => hit((votes.pop() as () => Hit)()), votes.length);

  const room = server.room(big.id);
  const search = { query: { search: `participant ${PEOPLE}` } };
  await tell("the desk", () => deskOf(city), 10, 1);
  await tell("a search of the people", () => room.call("GET /api/rooms/{room}/people", search), 5, 1);

  const before = together(await memoriesOf(server.pid));
  const streams: (() => void)[] = [];
  await tell("opening a stream", async () => streams.push(await listenTo(many.get("live"), () => {})), STREAMS);
  const after = together(await memoriesOf(server.pid));
  say(`Heap for each of ${STREAMS} streams: ${(((after.heap - before.heap) * 1000) / STREAMS).toFixed(1)} kB`);
  const token = tokenIn((await room.link()).url);
  const join = (): Hit => ({ url: `${server.url}/api/rooms/${big.id}/join`, body: { token, request: request() } });
  await tell("joining, with those streams open", () => hit(join()), COSTED.count / 3);
  for (const hangUp of streams) hangUp();
}

async function restart(city: City): Promise<Figure> {
  const { server, many } = city;
  const person = many.next();
  const [{ item }] = JSON.parse((await hit(many.get("deck", person))).text).cards;
  await server.stop("SIGKILL");
  const began = performance.now();
  await server.start();
  await hit(many.get("page", person));
  await hit(many.vote(person, item));
  const [answered, cpu] = [secondsSince(began), cpuOf(server.pid) / 1000];
  await deskOf(city);
  const desk = since(began);
  await mapped(city);
  const detail = `${cpu.toFixed(1)} s of CPU; the desk after ${desk}, and the map with that vote after ${since(began)}`;
  return atMost("Seconds from restarting a killed server to a page and a vote", answered, 10, detail);
}

/** Of someone who has cast no vote, so that the map comes back with as many. */
async function tellErasure(city: City): Promise<void> {
  const person = await city.server.room(city.big.id).join();
  const began = performance.now();
  await person.call("DELETE /api/rooms/{room}/me");
  const erased = since(began);
  await mapped(city);
  say(`Erasing one person took ${erased}, and the map was back after ${since(began)}`);
}

async function finish(city: City): Promise<void> {
  const { url, server, big } = city;
  const room = server.room(big.id);
  let began = performance.now();
  await room.act({ act: "close", steps: [big.task] });
  await slowly(async () => (await deskOf(city)).room.phase === "finished", "the room to finish");
  const finished = since(began);
  await tellMemory(city, "after the close");
  began = performance.now();
  const report = await room.send("GET /api/runs/{run}/files/{file}", { params: { file: "report.html" } });
  const text = await report.text();
  if (!report.ok) throw new Error(`There is no report: ${text}`);
  say(`The room finished ${finished} after its close. Its report of ${text.length >> 10} kB took ${since(began)}`);

  began = performance.now();
  const chain = new Chain();
  await withDatabase(url, async ({ records }) => {
    for await (const line of records.lines(big.id)) {
      const fault = chain.follow(line);
      if (typeof fault === "string") throw new Error(`Event ${chain.length} does not verify. ${fault}`);
    }
  });
  say(`Its ${chain.length} events verified in ${since(began)}`);
}

export function benchCity(): Promise<Figure[]> {
  const kept = process.env.KEEP;
  return withPostgres(async (postgres) => {
    let began = performance.now();
    const { url, rooms } = await seeded(postgres, [FEW, PEOPLE], kept);
    const [small, big] = rooms as [Seeded, Seeded];
    const size = `${PEOPLE} people with ${PEOPLE * VOTES_EACH} votes on ${STATEMENTS} statements, beside ${FEW}`;
    say(`${size}: a database of ${(await megabytesIn(url)).toFixed(0)} MB, made in ${since(began)}`);

    began = performance.now();
    const flags = ["--no-work", "--rate-limit", "1000"];
    const server = await startFolkmoot({ flags, env: { ...PROBED, DATABASE_URL: url } });
    let worker: Worker | undefined;
    try {
      worker = await workerBeside(server);
      const city = { url, server, worker, big, few: new Crowd(server.url, small), many: new Crowd(server.url, big) };
      await mapped(city);
      const cpu = (cpuOf(server.pid) + cpuOf(worker.pid)) / 1000;
      say(`The first map came ${since(began)} after the start, for ${cpu.toFixed(0)} s of CPU in server and worker`);
      const figures = await latencies(city);
      await tellMemory(city, "after the rounds");
      await tellCosts(city);
      figures.push(await restart(city));
      await tellErasure(city);
      await finish(city);
      return figures;
    } finally {
      process.stderr.write(`${(await worker?.stop()) ?? ""}${(await server.stop()).err}`);
      await server.close();
    }
  }, kept);
}
