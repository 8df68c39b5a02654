import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, RunStopped } from "../../core/errors.ts";
import type { Host } from "../../core/model.ts";
import type { Queues } from "../../jobs/queues.ts";
import type { Database } from "../../store/sql/database.ts";
import { type Errand, Errands, type Outcome, type Task } from "./errands.ts";
import { EPISODES } from "./kind.ts";

// A command's line to the workers, which outlasts a restart of them or of the database.

const POLL_MS = 100;
const ROLL_CALL_MS = 1000;
const REMIND_MS = 5000;
const RETRY_MS = 500;
const PATIENCE_MINUTES = 2;
const PATIENCE_MS = PATIENCE_MINUTES * 60_000;
/** Workers that were there a moment ago are only connecting again. */
const ABSENCE_MS = 5000;

export interface Listener {
  /** How many workers there are, and how many errands they have taken. */
  busy(workers: number, taken: number): void;
  /** About once a second. */
  tick(): Promise<unknown>;
}

export class Post {
  private readonly errands: Errands;
  private readonly halt = new AbortController();
  private readonly signal: AbortSignal;
  private readonly awaited = new Map<string, (outcome: Outcome | Error) => void>();
  private readonly roll = { workers: 0, called: Number.NEGATIVE_INFINITY, seen: performance.now(), graceMs: 0 };
  private reminded = performance.now();
  private watching: Promise<void> | undefined;

  constructor(
    private readonly database: Database,
    private readonly queues: Queues,
    private readonly batch: string,
    private readonly host: Host,
  ) {
    this.errands = new Errands(database.sql);
    this.signal = AbortSignal.any([this.halt.signal, ...(host.signal ? [host.signal] : [])]);
    setMaxListeners(0, this.signal);
    this.signal.addEventListener("abort", () => {
      for (const settle of this.awaited.values()) settle(this.signal.reason);
    });
  }

  /** Tries until the database is back. Once the run is stopping it tries once. */
  async patiently<T>(work: () => Promise<T>): Promise<T> {
    const started = performance.now();
    for (;;) {
      try {
        return await work();
      } catch (error) {
        if (error instanceof RunStopped) throw error;
        const cause = `The database failed (${messageOf(error) || Object(error).code}).`;
        if (this.signal.aborted || performance.now() - started > PATIENCE_MS) {
          this.halt.abort(new RunStopped(cause));
          throw new RunStopped(cause);
        }
        // The workers are cut off too, and need a moment once it is back.
        Object.assign(this.roll, { seen: performance.now(), graceMs: ABSENCE_MS });
        this.host.say(`${cause} Trying again for ${PATIENCE_MINUTES} minutes.`);
        await sleep(RETRY_MS);
      }
    }
  }

  /** Those that are in the database, from this sitting or an earlier one. */
  outstanding(): ReturnType<Errands["of"]> {
    return this.patiently(() => this.errands.of(this.batch));
  }

  put(task: Task, episode?: Parameters<Errands["put"]>[3]): Promise<Errand> {
    this.signal.throwIfAborted();
    const id = randomUUID();
    return this.patiently(() => this.errands.put(id, this.batch, task, episode));
  }

  /** Queues it, unless it is queued already. */
  async outcomeOf({ id }: Errand): Promise<Outcome> {
    await this.patiently(() => this.queue(id));
    this.signal.throwIfAborted();
    const outcome = await new Promise<Outcome | Error>((settle) => this.awaited.set(id, settle));
    this.awaited.delete(id);
    if (outcome instanceof Error || this.signal.aborted) throw this.signal.reason ?? outcome;
    return outcome;
  }

  /** Ends the workers' part in it, and gives its record's lines. */
  recall(errand: Errand): Promise<string[]> {
    const { records } = this.database;
    return this.patiently(async () => {
      const isThere = await this.errands.recall(errand);
      const lines: string[] = [];
      if (errand.record === null || !isThere) return lines;
      await records.lease(errand.record);
      for await (const line of records.lines(errand.record)) lines.push(line);
      return lines;
    });
  }

  remove(errand: Errand): Promise<void> {
    return this.patiently(() => this.errands.remove(errand));
  }

  watch(listener: Listener): void {
    const looking = async (): Promise<void> => {
      while (!this.signal.aborted) {
        await this.patiently(() => this.look(listener));
        await sleep(POLL_MS);
      }
    };
    this.watching = looking().catch((error: unknown) => this.halt.abort(error));
  }

  async close(): Promise<void> {
    this.halt.abort(new RunStopped("The run has ended."));
    await this.watching;
  }

  private queue(id: string): Promise<void> {
    return this.queues.add(EPISODES, id, { errand: id });
  }

  private async look(listener: Listener): Promise<void> {
    const awaited = [...this.awaited];
    const rows = new Map((await this.errands.of(this.batch)).map((row) => [row.id, row]));
    for (const [id, settle] of awaited) {
      const row = rows.get(id);
      if (!row) settle(new RunStopped("An episode has gone from the database. A copy of this folder may be running."));
      else if (row.outcome) settle(row.outcome);
    }
    // A job can end with no outcome, as when a stale worker takes the errand from its successor and then lets go.
    if (performance.now() - this.reminded >= REMIND_MS) {
      for (const [id] of awaited) if (rows.get(id)?.outcome === null) await this.queue(id);
      this.reminded = performance.now();
    }
    if (performance.now() - this.roll.called >= ROLL_CALL_MS) {
      await this.callRoll([...rows.values()].some(({ outcome }) => !outcome));
      await listener.tick();
    }
    listener.busy(this.roll.workers, [...rows.values()].filter(({ isTaken }) => isTaken).length);
  }

  private async callRoll(isWaiting: boolean): Promise<void> {
    const { roll } = this;
    roll.workers = await this.queues.workers(EPISODES);
    roll.called = performance.now();
    if (roll.workers > 0) roll.graceMs = ABSENCE_MS;
    if (roll.workers > 0 || !isWaiting) roll.seen = roll.called;
    else if (roll.called - roll.seen > PATIENCE_MS) {
      throw new RunStopped(`No worker came in ${PATIENCE_MINUTES} minutes. Start one with: folkmoot worker`);
    } else if (roll.called - roll.seen > roll.graceMs) {
      this.host.say(
        `No worker is running. Waiting ${PATIENCE_MINUTES} minutes for one. Start it with: folkmoot worker`,
      );
    }
  }
}
