import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { actOf } from "../../core/acts.ts";
import { DeadEnd, messageOf } from "../../core/errors.ts";
import { Journal } from "../../core/journal.ts";
import type { Store } from "../../core/store.ts";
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

/** One room's driver. It holds the lease from the first `drive` until the agenda is done or it is stopped. */
export class Stage {
  /** While the record is open. */
  supplies?: Supplies;
  /** True if the agenda is done. */
  readonly ended: Promise<boolean>;
  private readonly stopping = new AbortController();
  private journal?: Journal;
  private doing = (): string | null => null;
  private trouble: string | null = null;
  private failures = 0;
  private embedderFailures = 0;
  /** Whether anything has been appended since the last failure. */
  private hasMoved = false;

  constructor(
    private readonly room: string,
    private readonly records: Records,
    private readonly shared: Shared,
    private readonly onAppend: () => void,
    private readonly retryMs: number,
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
        if (await this.sit(sitting)) return true;
      } catch (error) {
        await this.endure(error, signal);
      } finally {
        sitting.abort();
        await this.journal?.flush().catch(() => {});
        this.journal = undefined;
        this.supplies = undefined;
        this.doing = () => null;
      }
    }
    return false;
  }

  /** Opens the record and drives it. False if it must be opened again. */
  private async sit(sitting: AbortController): Promise<boolean> {
    const signal = AbortSignal.any([this.stopping.signal, sitting.signal]);
    const journal = await Journal.open(this.telling(await this.records.lease(this.room)));
    const { record } = journal;
    const begun = new AbortController();
    // What the index holds of an erased event is no longer on the record.
    journal.listen(({ type }) => {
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
      await aborted(AbortSignal.any([signal, begun.signal]));
    }
    if (signal.aborted) return false;

    const plain = await castOf(record, { model: supplies.forSeats(), encoders: supplies.encoders });
    const { cast, doing } = await followed(journal, plain);
    this.doing = doing;
    void watch({ journal, instruments: plain.instruments, signal }, watchers(supplies.isByWords), this.shared.host.say);
    const clearing = setInterval(() => this.clear(), CLEAR_MS);
    try {
      // An aborted sitting is not waited for, since it may be held up by a download.
      const driven = conduct(journal, cast, signal).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      });
      await Promise.race([driven, aborted(signal)]);
      return !signal.aborted;
    } catch (error) {
      clearInterval(clearing);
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
    await aborted(AbortSignal.any([signal, joined.signal]));
    await sleep(backOff(this.failures++, this.retryMs), undefined, { signal }).catch(() => {});
  }

  private async endure(error: unknown, signal: AbortSignal): Promise<void> {
    this.complain(`The room is held up, and will try again. ${messageOf(error)}`);
    await sleep(backOff(this.failures++, this.retryMs), undefined, { signal }).catch(() => {});
  }

  private telling(store: Store): Store {
    return {
      ...store,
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
