import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { type Kysely, sql } from "kysely";
import { messageOf, Unavailable } from "../../core/errors.ts";
import type { Queues } from "../../jobs/queues.ts";
import { Shift, TAKEOVER_SECONDS } from "../../jobs/shift.ts";
import { sparingly } from "../../jobs/sparingly.ts";
import type { Peers } from "../../store/sql/peers.ts";
import { pagesOf } from "../../store/sql/rows.ts";
import { NOT_CROWD, type Tables } from "../../store/sql/schema.ts";
import type { Backstage } from "../ports.ts";
import type { BackstageProcess } from "./backstage.ts";
import { Driver } from "./driver.ts";
import { NO_WORKER, ROOMS, THE_END } from "./job.ts";
import { IDLE, type Work } from "./line.ts";

const TICK_MS = 1000;
/** A room that is behind is queued at most this often, since its job may well be running. */
const QUEUE_MS = 900;
/** Jobs that have not let go by then are left to be taken over. */
const STOP_MS = 5000;
const UNDRIVEN: Work = { doing: null, trouble: NO_WORKER, held: true };

export interface DispatchOptions {
  url: string;
  database: Kysely<Tables>;
  peers: Peers;
  queues: Queues;
  /** The server's own process, which embeds and translates for its pages. */
  local: BackstageProcess;
  /** Whether that process drives rooms too, as a worker's does. */
  works: boolean;
  say(message: string): void;
}

/** For each room, what its job is at, and whether its record holds anything that no job has dealt with. */
function standingOf(database: Kysely<Tables>, rooms: string[]) {
  const news = sql<boolean>`exists (select from events where record = records.number and ${NOT_CROWD}
    and position > coalesce(drivers.position, -1))`;
  return database
    .selectFrom("records")
    .leftJoin("drivers", "drivers.room", "records.id")
    .select(["records.id", "drivers.work", "drivers.position", news.as("isBehind")])
    .where("records.id", "in", rooms)
    .execute();
}

/**
 * The backstage of a server on PostgreSQL. Whether a room needs a job is read from the database, once a second and
 * whenever it changes, so nothing rests on any one process or message.
 */
export async function openDispatch({
  url,
  database,
  peers,
  queues,
  local,
  works,
  ...options
}: DispatchOptions): Promise<Backstage> {
  const say = sparingly(options.say);
  const settings = { slots: ROOMS.slots, takeoverMs: TAKEOVER_SECONDS * 1000, say };
  const shift = works
    ? new Shift(queues, ROOMS.name, await Driver.open(url, database, () => local), settings)
    : undefined;
  if (shift) await queues.announce([ROOMS.name]);

  const driven = new Map<string, { work: Work; queued: number }>();
  const stirred = new Set<string>();
  const listeners: ((room: string) => void)[] = [];
  /** The rooms whose desks were looked at before they began. */
  const unbegun = new Set<string>();
  let [hasWorkers, isClosed] = [true, false];
  let looking: Promise<void> | undefined;
  let counting: Promise<void> | undefined;

  async function count(): Promise<void> {
    const had = hasWorkers;
    hasWorkers = (await queues.workers(ROOMS).catch(() => Number(had))) > 0;
    counting = undefined;
    if (hasWorkers === had || isClosed) return;
    if (!hasWorkers) say("No worker takes rooms, so none can move on. Start one with: folkmoot worker");
    for (const room of unbegun) for (const listener of listeners) listener(room);
    unbegun.clear();
  }

  async function look(rooms: string[]): Promise<void> {
    for (const page of pagesOf(rooms)) {
      for (const { id, work, position, isBehind } of await standingOf(database, page)) {
        const room = id as string;
        const known = driven.get(room);
        if (!known || isClosed) continue;
        const before = known.work;
        known.work = hasWorkers || position === THE_END ? (work ? JSON.parse(work) : IDLE) : UNDRIVEN;
        if (position === THE_END) driven.delete(room);
        if (!isDeepStrictEqual(before, known.work)) for (const listener of listeners) listener(room);
        if (!isBehind || performance.now() - known.queued < QUEUE_MS) continue;
        known.queued = performance.now();
        await queues.add(ROOMS, room, { room }, { unlessRunning: true });
      }
    }
  }

  async function lookOn(): Promise<void> {
    await new Promise(setImmediate);
    while (stirred.size > 0 && !isClosed) {
      const rooms = [...stirred];
      stirred.clear();
      await look(rooms).catch((error: unknown) => {
        if (!(error instanceof Unavailable)) say(`Rooms could not be queued: ${messageOf(error)}`);
      });
    }
    looking = undefined;
  }

  function stir(room: string): void {
    if (!driven.has(room)) return;
    stirred.add(room);
    looking ??= lookOn();
  }

  peers.listen("work", stir);
  const timer = setInterval(() => {
    if (!works) counting ??= count();
    for (const room of driven.keys()) stir(room);
  }, TICK_MS).unref();

  return {
    drive(room) {
      const known = driven.get(room);
      unbegun.delete(room);
      if (!known) driven.set(room, { work: IDLE, queued: -QUEUE_MS });
      if (!known || performance.now() - known.queued >= QUEUE_MS) stir(room);
    },
    // A job elsewhere ends by itself when it meets the erasure.
    rest: local.rest,
    workOf(room, isUnbegun) {
      if (!isUnbegun || works) return driven.get(room)?.work ?? IDLE;
      unbegun.add(room);
      return hasWorkers ? IDLE : UNDRIVEN;
    },
    listen: (listener) => void listeners.push(listener),
    embed: local.embed,
    translate: local.translate,
    async close() {
      isClosed = true;
      clearInterval(timer);
      const closed = Promise.all([looking, counting, shift?.stop()]);
      await Promise.race([closed, sleep(STOP_MS, null, { ref: false })]).catch(() => {});
      await local.close();
    },
  };
}
