import { setTimeout as sleep } from "node:timers/promises";
import { type Kysely, sql } from "kysely";
import { messageOf, RunStopped } from "../../core/errors.ts";
import type { Tables } from "../../store/sql/schema.ts";
import { briefly, NOW } from "../../store/sql/turns.ts";
import { type Account, type Book, charge, less, type Page, type Sums } from "../account.ts";
import type { Ledger } from "../ledger.ts";

// A batch's account while it is with the workers. It begins as the folder's, and the command copies back what they add.

/** A killed worker's call never lands, so none is waited for beyond this. What was held for it stays spent. */
const FLIGHT_MS = 30_000;
const LANDING_MS = 200;

/** The database failed a worker, which says nothing about the episode. */
export class Unreachable extends RunStopped {}

export interface Terms {
  /** New each time that the command is run. */
  sitting: string;
  version: string;
  concurrency?: number;
  /** Where the command runs, and when it was last heard from by the database's clock. */
  folder?: string;
  host?: string;
  seen?: number;
  /** The part of the account that this batch's workers did not spend. */
  before: Sums;
}

interface Waiting {
  work(page: Page): unknown;
  resolve(value: never): void;
  reject(error: unknown): void;
}

export class SharedBook implements Book {
  private readonly waiting: Waiting[] = [];
  private last: Promise<void> = Promise.resolve();

  constructor(
    private readonly sql: Kysely<Tables>,
    readonly batch: string,
  ) {}

  /** Turns that are asked for together share a transaction. */
  turn<T>(work: (page: Page) => T): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.waiting.push({ work, resolve, reject }) > 1) return;
      this.last = this.last.then(() => new Promise(setImmediate)).then(() => this.commit(this.waiting.splice(0)));
    });
  }

  landing(): Promise<void> {
    return sleep(LANDING_MS);
  }

  async read(within = this.sql): Promise<{ terms: Terms; account: Account } | undefined> {
    const row = await within.selectFrom("batches").selectAll().where("id", "=", this.batch).executeTakeFirst();
    return row && { terms: JSON.parse(row.terms), account: JSON.parse(row.account) };
  }

  /**
   * Begins a sitting with the ledger's sums and caps, once that has what workers spent while no command ran. Gives
   * whether the batch was there already.
   */
  open(ledger: Ledger, given: Omit<Terms, "before" | "seen">): Promise<boolean> {
    return this.locked(async (within, seen) => {
      const found = await this.copyTo(ledger, within);
      const { flights = {} } = found ?? {};
      const terms: Terms = { ...given, seen, before: less(ledger.account, ledger.away?.entered as Sums) };
      const row = { terms: JSON.stringify(terms), account: JSON.stringify({ ...ledger.account, flights }) };
      const putting = within.insertInto("batches").values({ id: this.batch, ...row });
      await putting.onConflict((on) => on.column("id").doUpdateSet(row)).execute();
      return found !== undefined;
    });
  }

  /** Says that the command still runs. */
  async beat(): Promise<void> {
    const terms = sql<string>`(terms::jsonb || jsonb_build_object('seen', ${NOW}))::text`;
    await this.sql.updateTable("batches").set({ terms }).where("id", "=", this.batch).execute();
  }

  async copyTo(ledger: Ledger, within = this.sql): Promise<Account | undefined> {
    const found = await this.read(within);
    if (found) ledger.catchUp(less(found.account, found.terms.before), found.account.excess);
    return found?.account;
  }

  /** No call is admitted after this. */
  close(ledger: Ledger): Promise<void> {
    return this.locked(async (within) => {
      await this.copyTo(ledger, within);
      await within.deleteFrom("batches").where("id", "=", this.batch).execute();
    });
  }

  private locked<T>(work: (within: Kysely<Tables>, now: number) => Promise<T>): Promise<T> {
    return briefly(this.sql, `batch ${this.batch}`, work);
  }

  private async commit(group: readonly Waiting[]): Promise<void> {
    try {
      const values = await this.locked(async (within, now) => {
        const account = (await this.read(within))?.account;
        if (!account) throw new Error("The command has ended.");
        const before = JSON.stringify(account);
        account.flights = Object.fromEntries(
          Object.entries(account.flights).filter(([, { since }]) => now - since < FLIGHT_MS),
        );
        const given = group.map(({ work }) => work({ account, now, enter: (charged) => charge(account, charged) }));
        const after = JSON.stringify(account);
        if (after !== before)
          await within.updateTable("batches").set({ account: after }).where("id", "=", this.batch).execute();
        return given;
      });
      for (const [index, { resolve }] of group.entries()) resolve(values[index] as never);
    } catch (error) {
      const failure = new Unreachable(`What is spent could not be written down: ${messageOf(error)}`);
      for (const { reject } of group) reject(failure);
    }
  }
}
