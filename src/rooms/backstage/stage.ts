import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { actOf } from "../../core/acts.ts";
import { DeadEnd, messageOf } from "../../core/errors.ts";
import { Journal } from "../../core/journal.ts";
import type { Selection, Store } from "../../core/store.ts";
import { isFinished } from "../../report/setup.ts";
import { castOf, conduct } from "../../run/sitting.ts";
import type { Records } from "../../store/sql/records.ts";
import { followed } from "./doing.ts";
import { backOff, type Work } from "./line.ts";
import { EmbedderDown, type Shared, Supplies } from "./supplies.ts";
import { watch, watchers } from "./watching.ts";

const CLEAR_MS = 2000;
/** How often the embedder may hold a room up. A hosted one has itself been tried several times on each. */
const EMBEDDER_TRIES = 2;

const aborted = (signal: AbortSignal): unknown => signal.aborted || once(signal, "abort");

export interface Terms {
  retryMs: number;
  /** A job never takes back a lease that has passed: whoever has it may be its successor. */
  isJob: boolean;
}

/** One room's driver. It holds the lease from the first `drive` until the agenda is done or it is stopped. */
export class Stage {
  /** While the record is open. */
  supplies?: Supplies;
  /** True if the agenda is done. */
  readonly ended: Promise<boolean>;
  /** The last position that it had read, if it left a room that only waited. */
  leftAt: number | null = null;
  private readonly stopping = new AbortController();
  private journal?: Journal;
  private doing = (): string | null => null;
  private trouble: string | null = null;
  private failures = 0;
  private embedderFailures = 0;
  /** Whether anything has been appended since the last failure. */
  private hasMoved = false;
  private lease?: Store;
  private reached = -1;
  /** What only an event can end, if that is all that it is doing. */
  private awaits: "event" | "asks" | null = null;
  /** Work that `doing` does not tell of. */
  private chores = 0;
  private waits = 0;

  constructor(
    private readonly room: string,
    private readonly records: Records,
    private readonly shared: Shared,
    private readonly onAppend: () => void,
    private readonly terms: Terms,
  ) {
    this.ended = this.keep();
  }

  get work(): Work {
    const doing = this.doing();
    const [outage] = this.supplies?.outages.values() ?? [];
    return {
      doing: doing && (this.shared.fetching() ?? doing),
      trouble: this.trouble ?? (outage ? `The model is not available, so people carry on without it. ${outage}` : null),
      ...(this.trouble !== null && { held: true }),
    };
  }

  /** If the reading fails, the next brings in what it missed. */
  catchUp(): void {
    this.journal?.catchUp().catch(() => setTimeout(() => this.catchUp(), 1000).unref());
  }

  /** Counts the calls in a row at which it had only people to wait for, with nothing happening between. */
  countWait(): number {
    const isAsking = this.awaits === "asks" && this.trouble === null && this.journal?.record.openAsks.size;
    const isWaiting = (isAsking || this.awaits === "event") && this.chores === 0 && this.doing() === null;
    this.waits = isWaiting ? this.waits + 1 : 0;
    return this.waits;
  }

  leave(): void {
    this.leftAt ??= this.reached;
    void this.stop();
  }

  stop(): Promise<unknown> {
    this.stopping.abort(new Error("The room was put to rest."));
    return this.ended;
  }

  private async keep(): Promise<boolean> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      const sitting = new AbortController();
      try {
        if (!(await this.records.has(this.room))) return false;
        const { records, room, lease } = this;
        this.lease = await (lease && this.terms.isJob ? records.renew(room, lease) : records.lease(room));
        if (!this.lease) {
          this.trouble = null;
          return false;
        }
        if (await this.sit(this.lease, sitting)) return true;
      } catch (error) {
        await this.endure(error, signal);
      } finally {
        sitting.abort();
        this.awaits = null;
        await this.journal?.flush().catch(() => {});
        this.journal = undefined;
        this.supplies = undefined;
        this.doing = () => null;
      }
    }
    return false;
  }

  /** Opens the record and drives it. False if it must be opened again. */
  private async sit(store: Store, sitting: AbortController): Promise<boolean> {
    const signal = AbortSignal.any([this.stopping.signal, sitting.signal]);
    const journal = await Journal.open(this.telling(store));
    const { record } = journal;
    const begun = new AbortController();
    // What the index holds of an erased event is no longer on the record.
    journal.listen(({ type }) => {
      this.waits = 0;
      if (type === "erased") sitting.abort(new Error("Something was erased."));
      if (record.standing.hasBegun) begun.abort();
    });
    this.journal = journal;
    const supplies = new Supplies(journal, this.shared, signal);
    this.supplies = supplies;
    await journal.catchUp();
    if (isFinished(record)) return true;
    if (!record.standing.hasBegun) {
      this.trouble = null;
      await this.until(AbortSignal.any([signal, begun.signal]));
    }
    if (signal.aborted) return false;

    const plain = await castOf(record, { model: supplies.forSeats(), encoders: supplies.encoders });
    const { cast, doing } = await followed(journal, plain);
    this.doing = doing;
    const checks = watchers(supplies.isByWords).map((watcher) => this.counted(watcher));
    void watch({ journal, instruments: plain.instruments, signal }, checks, this.shared.host.say);
    this.awaits = "asks";
    const clearing = setInterval(() => this.clear(), CLEAR_MS);
    try {
      // An aborted sitting is not waited for, since it may be held up by a download.
      const driven = conduct(journal, { ...cast, modelFor: this.counted(cast.modelFor) }, signal).catch(
        (error: unknown) => {
          if (!signal.aborted) throw error;
        },
      );
      await Promise.race([driven, aborted(signal)]);
      return !signal.aborted;
    } catch (error) {
      clearInterval(clearing);
      this.awaits = null;
      // The record stays open meanwhile, for the watchers.
      if (error instanceof DeadEnd) await this.stopAt(error, journal, signal);
      else if (error instanceof EmbedderDown && !supplies.isByWords && ++this.embedderFailures >= EMBEDDER_TRIES) {
        await supplies.giveUpEmbedder(error.message);
        this.trouble = null;
      } else await this.endure(error, signal);
      return false;
    } finally {
      clearInterval(clearing);
    }
  }

  /** Trouble is over once the driver has got further, or has only people to wait for. */
  private clear(): void {
    if (this.doing() !== null && !this.hasMoved) return;
    this.trouble = null;
    this.failures = 0;
  }

  private complain(trouble: string): void {
    if (trouble !== this.trouble) this.shared.host.say(`Room ${this.room}: ${trouble}`);
    this.trouble = trouble;
    this.hasMoved = false;
  }

  /** Trying again would only meet it again, unless the members change. An erasure aborts the signal. */
  private async stopAt({ message }: DeadEnd, journal: Journal, signal: AbortSignal): Promise<void> {
    const joined = new AbortController();
    journal.listen(({ type }) => type === "joined" && joined.abort());
    this.complain(message);
    await journal.submit(actOf("stopped", {}, { key: `stopped-${journal.record.all("started").length}` }));
    await this.until(AbortSignal.any([signal, joined.signal]));
    await sleep(backOff(this.failures++, this.terms.retryMs), undefined, { signal }).catch(() => {});
  }

  private async endure(error: unknown, signal: AbortSignal): Promise<void> {
    this.complain(`The room is held up, and will try again. ${messageOf(error)}`);
    await sleep(backOff(this.failures++, this.terms.retryMs), undefined, { signal }).catch(() => {});
  }

  private async until(signal: AbortSignal): Promise<void> {
    this.awaits = "event";
    await aborted(signal);
    this.awaits = null;
  }

  private counted<Given, Value>(work: (given: Given) => Promise<Value>): (given: Given) => Promise<Value> {
    return async (given) => {
      this.chores++;
      try {
        return await work(given);
      } finally {
        this.chores--;
      }
    };
  }

  /** A reading of all but the crowd is the journal's catching up. Any other is the procedure's work. */
  private async *reading(store: Store, only?: Selection): ReturnType<Store["read"]> {
    const chore = only?.crowd === false ? 0 : 1;
    this.chores += chore;
    try {
      for await (const event of store.read(only)) {
        yield event;
        if (chore === 0) this.reached = event.position;
      }
    } finally {
      this.chores -= chore;
    }
  }

  private telling(store: Store): Store {
    return {
      ...store,
      read: (only) => (this.terms.isJob ? this.reading(store, only) : store.read(only)),
      append: async (entries) => {
        const receipts = await store.append(entries);
        if (receipts.some((receipt) => "position" in receipt)) {
          this.hasMoved = true;
          this.onAppend();
        }
        return receipts;
      },
    };
  }
}
