import { randomInt } from "node:crypto";
import type { Kysely } from "kysely";
import type { Erasure } from "../../core/erasure/erasing.ts";
import { InputError } from "../../core/errors.ts";
import { type Contents, type Event, idOf } from "../../core/events.ts";
import { type Entry, entryFor, isSelected, type Store } from "../../core/store.ts";
import { eventOn } from "../chain.ts";
import { Appender } from "./append.ts";
import { discard, eraseFrom, KINSHIP } from "./erase.ts";
import { pagesIn } from "./read.ts";
import type { Turn } from "./relay.ts";
import { NOT_CROWD, type Tables } from "./schema.ts";
import { inTurn } from "./turns.ts";

const BATCH = 500;
/** The most ids whose numbers are remembered. */
const REMEMBERED = 10_000;

/** A record's id, or the number of one that is lent. */
type Named = string | number;

export interface Listed {
  id: string;
  created: string;
  /** When something was last appended. */
  updated: string;
  /** The id of the record that it is a fork of. */
  parent: string | null;
  /** How many events it holds, and the hash of the last. */
  events: number;
  head: string;
  opening: Contents["opened"];
  /** The keys of its top steps that have started, and of those that have finished. */
  started: string[];
  finished: string[];
}

/** The records in a database. */
export class Records {
  private readonly appender: Appender;
  private readonly leases = new WeakMap<Store, number>();
  private readonly numbers = new Map<string, number>();

  constructor(private readonly sql: Kysely<Tables>) {
    this.appender = new Appender(sql);
  }

  /**
   * Makes a record that begins with these events, or returns false if the id is taken. It is filled in batches, so
   * others can write meanwhile, and gets its id only when it is whole.
   */
  async create(
    id: string,
    events: Iterable<Event> | AsyncIterable<Event>,
    { parent }: { parent?: string } = {},
  ): Promise<boolean> {
    if (await this.has(id)) return false;
    const now = new Date().toISOString();
    const number = randomInt(1, 2 ** 31);
    const row = { number, parent, created: now, updated: now, length: 0, head: "", lease: 0 };
    const begin = (within: Kysely<Tables>): Promise<unknown> => within.insertInto("records").values(row).execute();
    await (parent === undefined ? begin(this.sql) : inTurn(this.sql, KINSHIP, begin));
    try {
      const entries: Entry[] = [];
      const write = async (): Promise<void> => {
        const batch = entries.splice(0);
        for (const [index, receipt] of (await this.appender.append(number, { entries: batch, lease: 0 })).entries()) {
          if ("refused" in receipt) throw new Error(`${idOf((batch[index] as Entry).heading)}: ${receipt.refused}`);
        }
      };
      for await (const event of events) {
        if (entries.push(entryFor(event)) >= BATCH) await write();
      }
      await write();
      const named = this.sql.updateTable("records").set({ id }).where("number", "=", number).where("lease", "=", 0);
      await named
        .returning("id")
        .executeTakeFirstOrThrow(() => new Error("It took too long, or its parent was erased from."));
      return true;
    } catch (error) {
      // Only the reply may have been lost, and others may know the record by now.
      if ((await this.find(id)) === number) return true;
      await this.sql.transaction().execute((within) => discard(within, number));
      if (await this.has(id)) return false;
      throw error;
    }
  }

  /** Oldest first. It reads only each record's opening and top steps. */
  async list(): Promise<Listed[]> {
    const listed: Listed[] = [];
    for (const row of await this.sql.selectFrom("records").selectAll().orderBy("created").execute()) {
      const { number, id, created, updated, parent, length, head } = row;
      if (id === null) continue;
      const rows = await this.sql
        .selectFrom("events")
        .select("line")
        .where("record", "=", number)
        .where("type", "in", ["opened", "started", "finished"])
        .where("step", "=", "")
        .where(NOT_CROWD)
        .execute();
      const events = rows.map(({ line }) => eventOn(line)).sort((a, b) => a.position - b.position);
      const keys = (type: string): string[] => events.filter((event) => event.type === type).map(({ key }) => key);
      const opening = events.find((event) => event.type === "opened")?.content;
      const steps = { started: [...new Set(keys("started"))], finished: keys("finished") };
      if (opening) listed.push({ id, created, updated, parent, events: length, head, opening, ...steps });
    }
    return listed;
  }

  /** How many events each holds, by id. */
  async lengths(): Promise<Map<string, number>> {
    const rows = await this.sql.selectFrom("records").select(["id", "length"]).where("id", "is not", null).execute();
    return new Map(rows.map(({ id, length }) => [id as string, length]));
  }

  async has(id: string): Promise<boolean> {
    return (await this.find(id)) !== undefined;
  }

  /** For any number of writers at once. What is appended while `turnOf` gives a turn fails if that turn is lost. */
  open(id: string, turnOf?: () => Turn | undefined): Store {
    return this.storeOf(id, undefined, turnOf);
  }

  /** For the one driver. Taking it passes the lease before, whose holder can append no more. */
  async lease(id: Named): Promise<Store> {
    const { lease } = await this.sql
      .updateTable("records")
      .set((row) => ({ lease: row("lease", "+", 1) }))
      .where("number", "=", await this.numberOf(id))
      .returning("lease")
      .executeTakeFirstOrThrow();
    return this.leased(id, lease);
  }

  /** Passes a driver's lease to itself. Undefined if another has had it since, or an erasure has ended it. */
  async renew(id: string, held: Store): Promise<Store | undefined> {
    const lease = this.leases.get(held) ?? -1;
    const own = this.sql
      .updateTable("records")
      .where("number", "=", await this.numberOf(id))
      .where("lease", "=", lease);
    const passed = await own
      .set({ lease: lease + 1 })
      .returning("lease")
      .executeTakeFirst();
    return passed && this.leased(id, passed.lease);
  }

  /** The lines of its `record.jsonl`, without their line breaks. */
  async *lines(id: Named): AsyncGenerator<string> {
    for await (const page of pagesIn(this.sql, await this.numberOf(id))) yield* page;
  }

  /**
   * Erases a seat here and in every record that is related by forking, and passes their leases. Whoever holds a
   * journal of one must open it again on meeting the `erased` event.
   */
  async erase(id: string, seat: string): Promise<Erasure> {
    await this.numberOf(id);
    await this.settled();
    return eraseFrom(this.sql, id, seat);
  }

  /** Resolves when every append sent so far has been answered. */
  settled(): Promise<void> {
    return this.appender.settled;
  }

  private storeOf(id: Named, lease?: number, turnOf?: () => Turn | undefined): Store {
    const { sql, appender } = this;
    let found: Promise<number> | undefined;
    // One promise for all calls keeps them in the order in which they were made.
    const number = (): Promise<number> => {
      found ??= this.numberOf(id).catch((error: unknown) => {
        found = undefined;
        throw error;
      });
      return found;
    };
    return {
      async append(entries) {
        // A crowd's entries rest on nothing that was read in a turn.
        const turn = entries.every(({ heading }) => heading.crowd) ? undefined : turnOf?.();
        return appender.append(await number(), { entries, lease, turn });
      },
      async *read(only = {}) {
        for await (const page of pagesIn(sql, await number(), only)) {
          for (const line of page) {
            const event = eventOn(line);
            if (isSelected(event, only)) yield event;
          }
        }
      },
      async close() {
        await found?.catch(() => {});
        await appender.settled;
      },
    };
  }

  private leased(id: Named, lease: number): Store {
    const store = this.storeOf(id, lease);
    this.leases.set(store, lease);
    return store;
  }

  private async find(id: string): Promise<number | undefined> {
    if (!this.numbers.has(id)) {
      const row = await this.sql.selectFrom("records").select("number").where("id", "=", id).executeTakeFirst();
      if (row && this.numbers.size >= REMEMBERED) this.numbers.clear();
      if (row) this.numbers.set(id, row.number);
    }
    return this.numbers.get(id);
  }

  private async numberOf(id: Named): Promise<number> {
    const number = typeof id === "number" ? id : await this.find(id);
    if (number === undefined) throw new InputError(`There is no room ${JSON.stringify(id)}.`);
    return number;
  }
}
