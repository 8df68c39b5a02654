import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../core/errors.ts";
import type { Host } from "../core/model.ts";
import { listed } from "../formats/wording.ts";
import { Queues } from "../jobs/queues.ts";
import { type Shift, startShift, TAKEOVER_SECONDS } from "../jobs/shift.ts";
import { sparingly } from "../jobs/sparingly.ts";
import { type Database, openDatabase } from "../store/sql/database.ts";
import { DUTIES, type Duty } from "./duties.ts";

/** A job that has not let go by then is left to be taken over. */
const STOP_MS = 8000;

export interface WorkerOptions {
  url: string;
  /** Jobs at a time by kind, where that is not the usual. 0 leaves a kind to other workers. */
  slots?: Readonly<Record<string, number>>;
  /** The seconds of silence after which its jobs pass to another worker. */
  takeover?: number;
  /** Where its keys and endpoints are. */
  env?: Host["env"];
  say(message: string): void;
}

export interface Working {
  slots: Record<string, number>;
  database: Database;
  /** Hands its unfinished jobs back. False if one would not let go in time, and the process has to be ended. */
  stop(): Promise<boolean>;
}

function slotsFor(duties: readonly Duty[], given: WorkerOptions["slots"] = {}): Record<string, number> {
  const usual = Object.fromEntries(duties.map(({ kind }) => [kind.name, kind.slots]));
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(usual, name));
  if (unknown !== undefined) {
    throw new InputError(`No kind of job is called "${unknown}".`, {
      place: "--slots",
      fix: `The kinds are ${listed(Object.keys(usual))}.`,
    });
  }
  const slots = Object.entries({ ...usual, ...given }).filter(([, count]) => count > 0);
  if (slots.length === 0) throw new InputError("With no slots there is nothing to do.", { place: "--slots" });
  return Object.fromEntries(slots);
}

export async function startWorker(options: WorkerOptions, duties = DUTIES): Promise<Working> {
  const { url, takeover = TAKEOVER_SECONDS } = options;
  const slots = slotsFor(duties, options.slots);
  const say = sparingly(options.say);
  const host = { env: options.env ?? process.env, say, progress() {} };
  const database = await openDatabase(url);
  const shifts: Shift[] = [];
  let queues: Queues | undefined;
  async function close(): Promise<boolean> {
    await Promise.all(shifts.map((shift) => shift.stop()));
    await Promise.all([queues?.close(), database.close()]);
    return true;
  }
  try {
    queues = await Queues.open(url);
    for (const { kind, open } of duties) {
      const count = slots[kind.name];
      if (!count) continue;
      const handler = await open({ url, database, queues, host });
      shifts.push(startShift(queues, kind, handler, { slots: count, takeoverMs: takeover * 1000, say }));
    }
    await queues.announce(Object.keys(slots));
  } catch (error) {
    await close();
    throw error;
  }
  let stopped: Promise<boolean> | undefined;
  return { slots, database, stop: () => (stopped ??= Promise.race([close(), sleep(STOP_MS, false, { ref: false })])) };
}
