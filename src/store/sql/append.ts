import type { Kysely, Transaction } from "kysely";
import { Unavailable } from "../../core/errors.ts";
import { isJson } from "../../core/json.ts";
import type { Entry, Place, Receipt } from "../../core/store.ts";
import { eventOn, seal } from "../chain.ts";
import { doorsMovedBy, doorsPassedBy, refusalAt } from "../gate.ts";
import type { Turn } from "./relay.ts";
import { nameOf, pagesOf } from "./rows.ts";
import type { Tables } from "./schema.ts";

export interface Batch {
  entries: readonly Entry[];
  /** If given, the batch fails unless this is the record's latest lease. */
  lease?: number;
  /** If given, the batch fails if this turn has been lost. */
  turn?: Turn;
  /** The entries' lines, where they are copied from a record that has them. */
  lines?: readonly string[];
}

/** Appends to one record, in a few statements however many batches there are. */
export async function appendTo(
  within: Transaction<Tables>,
  record: number,
  batches: readonly Batch[],
): Promise<Receipt[][]> {
  // Writing the row first is what locks the record in a database with row locks.
  const end = await within
    .updateTable("records")
    .set({ updated: new Date().toISOString() })
    .where("number", "=", record)
    .returning(["length", "head", "lease"])
    .executeTakeFirstOrThrow(() => new Error("The record is no longer there."));
  if (batches.some(({ lease = end.lease }) => lease !== end.lease)) throw new Error("Its lease has passed.");

  const named = batches.map(({ entries, lines }) =>
    entries.map((entry, at) => ({ entry, name: nameOf(entry.heading), copy: lines?.[at] })),
  );
  const all = named.flat();
  const places = new Map<string, Place>();
  for (const page of pagesOf(all.map(({ name }) => name))) {
    const found = within.selectFrom("events").select(["name", "line"]).where("record", "=", record);
    for (const { name, line } of await found.where("name", "in", page).execute()) {
      const { position, hash } = eventOn(line);
      places.set(name, { position, hash });
    }
  }
  const open = new Map<string, boolean>();
  for (const page of pagesOf([...new Set(all.flatMap(({ entry }) => doorsPassedBy(entry.heading)))])) {
    const found = within.selectFrom("doors").select(["door", "open"]).where("record", "=", record);
    for (const row of await found.where("door", "in", page).execute()) open.set(row.door, row.open === 1);
  }

  let { length, head } = end;
  const events: Tables["events"][] = [];
  const doors = new Map<string, Tables["doors"]>();
  const admit = ({ entry, name, copy }: (typeof all)[number]): Receipt => {
    const { heading, content } = entry;
    const first = places.get(name);
    const refusal = first ? { refused: "repeat" as const, first } : refusalAt(open, heading);
    if (refusal) return refusal;
    if (/[\n\r]/.test(content) || !isJson(content)) throw new TypeError("An event's content must be JSON on one line.");
    const { line, hash } = copy === undefined ? seal(entry, length, head) : { line: copy, hash: eventOn(copy).hash };
    const place = { position: length++, hash };
    head = hash;
    places.set(name, place);
    const { type, step, crowd } = heading;
    events.push({ record, position: place.position, name, type, step, crowd: crowd ? 1 : 0, line });
    for (const [door, isOpen] of doorsMovedBy(heading)) {
      open.set(door, isOpen);
      doors.set(door, { record, door, open: Number(isOpen) });
    }
    return place;
  };
  const receipts = named.map((batch) => batch.map(admit));

  for (const page of pagesOf(events)) await within.insertInto("events").values(page).execute();
  for (const page of pagesOf([...doors.values()])) {
    await within
      .insertInto("doors")
      .values(page)
      .onConflict((on) => on.columns(["record", "door"]).doUpdateSet(({ ref }) => ({ open: ref("excluded.open") })))
      .execute();
  }
  await within.updateTable("records").set({ length, head }).where("number", "=", record).execute();
  return receipts;
}

interface Waiting extends Batch {
  record: number;
  resolve(receipts: Receipt[]): void;
  reject(error: unknown): void;
}

/** Group commit: the batches that arrive in one turn of the event loop share a transaction, and so one fsync. */
export class Appender {
  private waiting: Waiting[] = [];
  /** Resolves when all that was sent so far has been answered. */
  settled: Promise<void> = Promise.resolve();

  constructor(private readonly sql: Kysely<Tables>) {}

  append(record: number, batch: Batch): Promise<Receipt[]> {
    return new Promise((resolve, reject) => {
      if (this.waiting.push({ ...batch, record, resolve, reject }) > 1) return;
      this.settled = this.settled.then(() => new Promise(setImmediate)).then(() => this.commit(this.waiting.splice(0)));
    });
  }

  private async commit(group: readonly Waiting[]): Promise<void> {
    try {
      const receipts = new Map<Waiting, Receipt[] | undefined>();
      await this.sql.transaction().execute(async (within) => {
        for (const turn of new Set(group.map(({ turn }) => turn))) await turn?.fence(within);
        for (const record of [...new Set(group.map(({ record }) => record))].sort((a, b) => a - b)) {
          const batches = group.filter((batch) => batch.record === record);
          const given = await appendTo(within, record, batches);
          for (const [index, batch] of batches.entries()) receipts.set(batch, given[index]);
        }
      });
      for (const batch of group) batch.resolve(receipts.get(batch) ?? []);
    } catch (error) {
      if (group.length === 1 || error instanceof Unavailable) for (const { reject } of group) reject(error);
      // Nothing was written, so each is tried alone and only the faulty fail.
      else for (const batch of group) await this.commit([batch]);
    }
  }
}
