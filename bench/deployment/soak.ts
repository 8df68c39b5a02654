import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { range } from "../../src/maths/lists.ts";
import { mean, sum } from "../../src/maths/statistics.ts";
import { Lab } from "../../test/drill/lab.ts";
import { MEETINGS, People } from "../../test/drill/people.ts";
import { type Folkmoot, startFolkmoot, until } from "../../test/server.ts";
import { atMost, type Figure } from "../figure.ts";
import { hallIn } from "../rooms/hall.ts";
import { hit, listenTo } from "../rooms/load.ts";
import { Crowd } from "./crowd.ts";
import { cpuOf, type Memory, memoriesOf, PROBED, together } from "./gauges.ts";
import { query, withPostgres } from "./postgres.ts";
import { type Worker, workerBeside } from "./worker.ts";

// A steady load on two servers and a worker, for a long time. docs/scale.md gives the method.

const MINUTES = Number(process.env.MINUTES ?? 30);
const SAMPLES = 40;
/** In seconds, how often each begins. */
const EVERY = { hall: 12, meeting: 8, experiment: 90, visit: 1 };
const HALL = { people: 20, statements: 10 };
const EPISODES = 4;
const MOST_GROWTH = 1.1;

/** People come and go, each with a stream, on either server. */
async function visit(crowd: Crowd): Promise<void> {
  const hangUp = await listenTo(crowd.get("live"), () => {});
  await crowd.visit().finally(hangUp);
}

/** A Listen room from its making to its report. */
async function holdHall(servers: readonly Folkmoot[], turn: number): Promise<void> {
  const server = servers[turn % servers.length] as Folkmoot;
  const hall = await hallIn(server, HALL.people, HALL.statements);
  const { room, people, task } = hall;
  const hangUp = await listenTo({ url: `${hall.path}/live`, token: room.token }, () => {});
  const crowds = servers.map(({ url }) => new Crowd(url, { ...hall, tokens: people.map(({ token }) => token) }));
  for (const [at, person] of people.entries()) {
    if (at % 10 === 0) await person.answer({ id: task }, `Plant trees on street ${turn}-${at}.`, { kind: "statement" });
    await visit(crowds[at % crowds.length] as Crowd);
    await sleep(200);
  }
  await room.close();
  await until(() => sleep(500).then(async () => (await room.desk()).room.phase === "finished"), "the end", 300_000);
  await hit({ url: `${server.url}/api/runs/${room.id}/files/report.html`, token: room.token });
  hangUp();
}

interface Sample {
  rooms: number;
  /** Of each process, with its children. */
  memories: Memory[];
}

function figuresOf(names: readonly string[], samples: readonly Sample[]): Figure[] {
  const quarter = (which: number, read: (sample: Sample) => number): number =>
    mean(samples.slice((which * SAMPLES) / 4, ((which + 1) * SAMPLES) / 4).map(read));
  const rooms = quarter(3, ({ rooms }) => rooms) - quarter(1, ({ rooms }) => rooms);
  return names.flatMap((name, at) =>
    (["resident", "heap"] as const).map((part) => {
      const quarters = range(4).map((which) => quarter(which, ({ memories }) => memories[at]?.[part] ?? Number.NaN));
      const [, second = 0, , last = 0] = quarters;
      const growth = `${((1000 * (last - second)) / rooms).toFixed(1)} kB for each room finished between them`;
      const detail = `by quarters ${quarters.map((one) => one.toFixed(1)).join(", ")} MB; ${growth}`;
      return atMost(`Memory of ${name}, ${part}, last quarter over second`, last / second, MOST_GROWTH, detail);
    }),
  );
}

async function soak(url: string, servers: readonly [Folkmoot, Folkmoot], worker: Worker): Promise<Figure[]> {
  const [first] = servers;
  const pids = { "server 1": first.pid, "server 2": servers[1].pid, "the worker": worker.pid };
  const [people, lab] = [new People(servers, 1), new Lab(first, 1, EPISODES)];
  const standing = await hallIn(first, 200, 100);
  const tokens = standing.people.map(({ token }) => token);
  const regulars = servers.map(({ url }) => new Crowd(url, { ...standing, tokens }));
  const done = { hall: 0, meeting: 0, experiment: 0, visit: 0 };
  const works: Record<keyof typeof EVERY, (turn: number) => Promise<unknown>> = {
    hall: (turn) => holdHall(servers, turn),
    meeting: (turn) => people.meet(turn % MEETINGS.length, `meeting-${turn}`),
    visit: (turn) => visit(regulars[turn % regulars.length] as Crowd),
    async experiment(turn) {
      const { failure } = await lab.experiment(`experiment-${turn}`, ["--workers"]);
      if (failure) throw new Error(failure);
      rmSync(join(first.cwd, `experiment-${turn}`), { recursive: true });
    },
  };

  const [began, ending] = [performance.now(), new AbortController()];
  const cpuBefore = sum(Object.values(pids).map(cpuOf));
  /** False once the soak is over. */
  const at = (seconds: number): Promise<boolean> =>
    sleep(Math.max(0, began + 1000 * seconds - performance.now()), true, { signal: ending.signal }).catch(() => false);
  const samples: Sample[] = [];
  async function sample(): Promise<void> {
    while (samples.length < SAMPLES && (await at(((samples.length + 1) * 60 * MINUTES) / SAMPLES))) {
      const memories: Memory[] = [];
      for (const pid of Object.values(pids)) memories.push(together(await memoriesOf(pid)));
      samples.push({ rooms: done.hall + done.meeting, memories });
      if (process.env.VERBOSE) console.error(JSON.stringify(samples.at(-1)));
      first.endpoint.requests.length = 0;
    }
  }
  async function keepUp(kind: keyof typeof EVERY): Promise<void> {
    for (; await at(done[kind] * EVERY[kind]); done[kind]++) await works[kind](done[kind]);
  }
  const loops = [sample(), ...(Object.keys(EVERY) as (keyof typeof EVERY)[]).map(keepUp)];
  await Promise.allSettled(loops.map((loop) => loop.finally(() => ending.abort())));
  await Promise.all(loops);

  const cores = (sum(Object.values(pids).map(cpuOf)) - cpuBefore) / (performance.now() - began);
  const [jobs] = await query<{ count: string }>(url, "select count(*) from folkmoot_jobs.job");
  console.log(
    `       In ${MINUTES} minutes: ${done.hall} Listen rooms, ${done.meeting} meetings, ${done.experiment * EPISODES} ` +
      `episodes and ${done.visit} visits to a standing room, for ${cores.toFixed(2)} of a core. ` +
      `Jobs left in the queues: ${jobs?.count}`,
  );
  return figuresOf(Object.keys(pids), samples);
}

export function benchSoak(): Promise<Figure[]> {
  return withPostgres(async (postgres) => {
    const url = await postgres.database();
    const flags = ["--no-work", "--rate-limit", "1000"];
    const first = await startFolkmoot({ flags, env: { ...PROBED, DATABASE_URL: url } });
    const servers = [first];
    let worker: Worker | undefined;
    try {
      const second = await startFolkmoot({
        flags: [...flags, "--data", join(first.cwd, "folkmoot-data")],
        env: first.env,
      });
      servers.push(second);
      worker = await workerBeside(first);
      return await soak(url, [first, second], worker);
    } finally {
      process.stderr.write((await worker?.stop()) ?? "");
      for (const server of servers.reverse()) {
        process.stderr.write((await server.stop()).err);
        await server.close();
      }
    }
  });
}
