import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { messageOf, RunStopped } from "../core/errors.ts";
import { isJson } from "../core/json.ts";
import { rounded } from "../maths/statistics.ts";
import {
  type Account,
  add,
  type Book,
  type Caps,
  type Charge,
  charge,
  less,
  NOTHING,
  newAccount,
  type Page,
  type Sums,
} from "./account.ts";

/** A line of the file. */
interface Line extends Charge {
  /** An episode's id, and for how long it ran in one sitting. A record holds no times. */
  episode?: string;
  seconds?: number;
  /** The batch in a database whose workers spent this. Null once all that they spent is here. */
  batch?: string | null;
}

/** What has been spent in one folder, in every sitting. */
export class Ledger implements Book {
  /** By episode id. */
  readonly seconds = new Map<string, number>();
  account: Account = newAccount();
  /** The batch through which workers may still be spending, and how much of that is entered here. */
  away: { batch: string; entered: Sums } | null = null;
  private readonly awaiting: (() => void)[] = [];
  private isMidLine = false;

  /** Caps that are not given stay as they last were. */
  constructor(
    private readonly file: string,
    private readonly given: Caps,
  ) {
    this.read();
  }

  get caps(): Caps {
    return this.account.caps;
  }

  get spent(): Sums {
    const { calls, cost, unpriced } = this.account;
    return { calls, cost: rounded(cost, 6), unpriced };
  }

  /** Comes before the first call, once the folder is held. Another process may have spent more in the meantime. */
  open(): void {
    this.read();
    this.enter(this.caps);
  }

  /** A time that cannot be written down stops nothing. */
  clock(episode: string, seconds: number): void {
    try {
      this.enter({ episode, seconds: rounded(seconds) });
    } catch (error) {
      if (!(error instanceof RunStopped)) throw error;
    }
  }

  async turn<T>(work: (page: Page) => T): Promise<T> {
    const flying = this.flying;
    try {
      return work({ account: this.account, now: performance.now(), enter: (line) => this.enter(line) });
    } finally {
      if (this.flying < flying) for (const wake of this.awaiting.splice(0)) wake();
    }
  }

  async landing(): Promise<void> {
    if (this.flying > 0) await new Promise<void>((wake) => this.awaiting.push(wake));
  }

  /** Notes that workers spend through this batch, or with null that they no longer do. */
  lend(batch: string | null): void {
    this.enter({ batch });
  }

  /** Enters whatever is not yet here of all that the workers have spent. */
  catchUp(spent: Sums, excesses: Account["excess"]): void {
    if (!this.away) return;
    const more = less(spent, this.away.entered);
    // A database that was restored may know of less.
    if (more.calls > 0 || (more.calls === 0 && Math.abs(more.cost) > 1e-12))
      this.enter({ batch: this.away.batch, ...more });
    for (const [model, excess] of Object.entries(excesses)) {
      if (excess > (this.account.excess[model] ?? -1)) this.enter({ model, excess });
    }
  }

  private get flying(): number {
    return Object.keys(this.account.flights).length;
  }

  private read(): void {
    const text = existsSync(this.file) ? readFileSync(this.file, "utf8") : "";
    this.account = newAccount();
    this.away = null;
    this.seconds.clear();
    this.isMidLine = text !== "" && !text.endsWith("\n");
    for (const line of text.split("\n")) if (isJson(line)) this.add(JSON.parse(line) ?? {});
    this.add(this.given);
  }

  private add(line: Line): void {
    const { episode, seconds = 0, batch } = line;
    if (episode) this.seconds.set(episode, (this.seconds.get(episode) ?? 0) + seconds);
    charge(this.account, line);
    if (batch === undefined) return;
    if (batch !== this.away?.batch) this.away = batch === null ? null : { batch, entered: { ...NOTHING } };
    if (this.away) add(this.away.entered, line);
  }

  private enter(line: Line): void {
    try {
      appendFileSync(this.file, `${this.isMidLine ? "\n" : ""}${JSON.stringify(line)}\n`);
    } catch (error) {
      // A part of it may have been written.
      this.isMidLine = true;
      throw new RunStopped(`What is spent could not be written down: ${messageOf(error)}`);
    }
    this.isMidLine = false;
    this.add(line);
  }
}
