import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Kysely } from "kysely";
import { Unavailable } from "../../core/errors.ts";
import type { Handler } from "../../jobs/kind.ts";
import type { Tables } from "../../store/sql/schema.ts";
import type { Parts } from "./parts.ts";
import { type Progress, StoredMaps } from "./stored.ts";
import { type Drawing, MapThread, type Order, type Report, startWorker } from "./thread.ts";

const TICK_MS = 250;
/** How long a job stays with a map that nothing is added to: longer, the longer it would take to read again. */
const STAY = { leastMs: 30_000, mostMs: 600_000, readings: 10 };
/** A job pauses after storing, so that one map costs the database and each server no more than this. */
const BYTES_PER_MS = 100;

interface DrawerOptions {
  say(message: string): void;
  stayMs?: number;
}

interface Run {
  map: string;
  holder: string;
  order: Extract<Order, { type: "stir" }>;
  /** All that the thread has drawn and the database does not have yet. */
  unsaved?: Drawing;
  /** The map as it was last stored. */
  saved: Parts;
  isErased?: boolean;
  trouble?: string;
}

const outlasting = (error: unknown): undefined => {
  if (!(error instanceof Unavailable)) throw error;
};

/** Does the jobs of maps: it has them drawn in a thread, as a server on SQLite does, and stores what changes. */
export class Drawer implements Handler<{ map: string }> {
  private readonly stored: StoredMaps;
  private readonly runs = new Map<number, Run>();
  private numbered = 0;
  private thread?: MapThread;
  private closing: Promise<unknown> = Promise.resolve();
  private tick?: Promise<Map<string, Progress> | undefined>;

  constructor(
    private readonly url: string,
    database: Kysely<Tables>,
    private readonly options: DrawerOptions,
  ) {
    this.stored = new StoredMaps(database);
  }

  async run({ map }: { map: string }, signal: AbortSignal): Promise<void> {
    let run = await this.draw(map, signal);
    // The groups outlast an erasure only in this job's memory, so it is the one to draw them again.
    while (run?.isErased && !signal.aborted) {
      await this.stored.want(map, run.order);
      run = await this.draw(map, signal, run.saved);
    }
  }

  async close(): Promise<void> {
    await this.closing;
  }

  /** Undefined if there is nothing to draw. `erased` is the map as it was before an erasure deleted it. */
  private async draw(map: string, signal: AbortSignal, erased?: Parts): Promise<Run | undefined> {
    const holder = randomUUID();
    const subject = await this.stored.take(map, holder);
    const progress = (await this.stored.progressOf([map])).get(map);
    if (!subject || !progress || progress.position >= progress.length) return undefined;
    const { parts } = await this.stored.since(map, 0);
    const earlier = { parts: erased ?? parts, isKept: !erased };
    const watch = ++this.numbered;
    const run: Run = { map, holder, order: { type: "stir", watch, ...subject }, saved: earlier.parts };
    this.runs.set(watch, run);
    this.thread ??= this.started();
    const { thread } = this;
    try {
      thread.send({ ...run.order, earlier });
      await this.follow(run, thread, signal);
      return run;
    } finally {
      this.runs.delete(watch);
      thread.send({ type: "drop", watch });
      // An idle thread would keep its heap and its connections.
      if (this.runs.size === 0) this.dismiss();
    }
  }

  /** Until the collection has closed, the record has stopped growing, or the map is no longer this job's. */
  private async follow(run: Run, thread: MapThread, signal: AbortSignal): Promise<void> {
    const began = performance.now();
    let [busyAt, pauseUntil] = [began, began];
    let { stayMs } = this.options;
    while (!signal.aborted) {
      const all = await this.nextTick();
      if (run.trouble) throw new Error(`The map of ${run.order.room} could not be drawn. ${run.trouble}`);
      if (!all) continue;
      const progress = all.get(run.map);
      run.isErased = !progress?.holder;
      if (progress?.holder !== run.holder) return;
      const [now, drawing] = [performance.now(), run.unsaved];
      if (drawing || progress.position < progress.length) busyAt = now;
      else if (now - busyAt > (stayMs ?? 0)) return;
      if (now < pauseUntil) continue;
      if (drawing) {
        stayMs ??= Math.max(STAY.leastMs, Math.min(STAY.mostMs, STAY.readings * (now - began)));
        const isSaved = await this.stored.save(run.map, run.holder, drawing).catch(outlasting);
        // The next tick says why, if it was refused.
        if (!isSaved) continue;
        if (drawing.isClosed) return;
        run.saved = new Map([...run.saved, ...drawing.parts]);
        if (run.unsaved === drawing) run.unsaved = undefined;
        for (const { length } of drawing.parts.values()) pauseUntil = Math.max(now, pauseUntil) + length / BYTES_PER_MS;
      }
      const isDue = pauseUntil - now < TICK_MS;
      if (isDue && (drawing ?? progress).position < progress.length) thread.send(run.order);
    }
  }

  /** One query serves all the jobs. Undefined while the database is away. */
  private nextTick(): Promise<Map<string, Progress> | undefined> {
    this.tick ??= sleep(TICK_MS).then(() => {
      this.tick = undefined;
      return this.stored.progressOf(Array.from(this.runs.values(), ({ map }) => map)).catch(outlasting);
    });
    return this.tick;
  }

  private started(): MapThread {
    return new MapThread(() => startWorker(this.url), {
      say: this.options.say,
      onReport: (report) => this.note(report),
      onLoss: () => {
        for (const run of this.runs.values()) run.trouble ??= "Its thread stopped.";
      },
    });
  }

  private note(report: Report): void {
    const run = this.runs.get(report.watch);
    if (!run) return;
    if ("trouble" in report) run.trouble = report.trouble;
    else run.unsaved = { ...report.drawing, parts: new Map([...(run.unsaved?.parts ?? []), ...report.drawing.parts]) };
  }

  private dismiss(): void {
    this.closing = Promise.all([this.closing, this.thread?.close()]).then(() => {});
    this.thread = undefined;
  }
}
