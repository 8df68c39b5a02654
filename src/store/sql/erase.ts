import type { Kysely, Transaction } from "kysely";
import { type Erasure, erasureEntry, planErasure } from "../../core/erasure/erasing.ts";
import { InputError } from "../../core/errors.ts";
import type { StoredEvent } from "../../core/events.ts";
import type { Selection } from "../../core/store.ts";
import { blanked, eventOn } from "../chain.ts";
import { appendTo } from "./append.ts";
import { pagesIn } from "./read.ts";
import { pagesOf } from "./rows.ts";
import type { Tables } from "./schema.ts";
import { inTurn, isPostgres } from "./turns.ts";

/** A fork begins either before an erasure, which then finds it, or after. */
export const KINSHIP = "kinship";

type Row = Pick<Tables["records"], "number" | "id" | "parent">;

// SQLite zeroes what is deleted, but a row that it moves between pages can leave a copy in the old page. Rows move when
// their neighbours are deleted, and not when those shrink. So events are never deleted, and small tables are rebuilt.
// PostgreSQL keeps old rows in its files and its log until it writes over them, which only its operator can hasten.

/** Empties a record that is being made, so that it will never be whole. False if it has just become so. */
export async function discard(within: Kysely<Tables>, record: number): Promise<boolean> {
  // Its row goes first, which waits for a batch that is being written, and refuses the next.
  const unnamed = within.updateTable("records").where("number", "=", record).where("id", "is", null);
  if (!(await unnamed.set({ parent: null, lease: 1 }).returning("number").executeTakeFirst())) return false;
  await within.updateTable("events").set({ line: "" }).where("record", "=", record).execute();
  await within.deleteFrom("doors").where("record", "=", record).execute();
  return true;
}

/** Empties the records whose makers have written nothing since a time, as after a kill. */
export async function discardAbandoned(sql: Kysely<Tables>, since: Date): Promise<void> {
  const lent = sql.selectFrom("errands").select("record").where("record", "is not", null);
  const unnamed = sql.selectFrom("records").select("number").where("id", "is", null).where("lease", "=", 0);
  const left = await unnamed.where("updated", "<", since.toISOString()).where("number", "not in", lent).execute();
  for (const { number } of left) await sql.transaction().execute((within) => discard(within, number));
  if (left.length > 0 && !isPostgres(sql)) await (await import("./sqlite.ts")).scrub(sql);
}

async function rebuild(within: Transaction<Tables>, table: "people" | "outbox"): Promise<void> {
  const rows = await within.selectFrom(table).selectAll().execute();
  await within.deleteFrom(table).execute();
  for (const page of pagesOf(rows)) await within.insertInto(table).values(page).execute();
}

/** A record, what it was forked from, and all the forks of those, whether whole or still being made. In the order in which appends lock them. */
async function familyOf(sql: Kysely<Tables>, id: string): Promise<Row[]> {
  const rows = await sql.selectFrom("records").select(["number", "id", "parent"]).orderBy("number").execute();
  const ids = new Set([id]);
  const isKin = (row: Row): boolean => ids.has(row.id ?? "") || ids.has(row.parent ?? "");
  for (let before = 0; before < ids.size; ) {
    before = ids.size;
    for (const row of rows.filter(isKin)) for (const name of [row.id, row.parent]) if (name) ids.add(name);
  }
  return rows.filter(isKin);
}

async function eventsIn(sql: Kysely<Tables>, record: number, only: Selection): Promise<StoredEvent[]> {
  const events: StoredEvent[] = [];
  for await (const page of pagesIn(sql, record, only)) events.push(...page.map(eventOn));
  return events;
}

/** `read` is what was read of the record before it was locked. */
async function eraseIn(
  within: Transaction<Tables>,
  row: Row,
  seat: string,
  read: StoredEvent[],
): Promise<Erasure | null> {
  const { number: record, id: room } = row;
  const locking = within.updateTable("records").where("number", "=", record);
  const { length } = await locking
    .set({ updated: new Date().toISOString() })
    .returning("length")
    .executeTakeFirstOrThrow();
  const since = await eventsIn(within, record, { crowd: false, from: (read.at(-1)?.position ?? -1) + 1 });
  const plan = planErasure(read.concat(since), seat);
  if (!plan) return null;
  const positions = [...plan.positions];
  for (const { id } of plan.seats) {
    for (const event of await eventsIn(within, record, { seat: id })) {
      if (event.crowd && event.seat === id && event.content) positions.push(event.position);
    }
  }
  for (const page of pagesOf(positions)) {
    const found = within.selectFrom("events").select(["position", "line"]).where("record", "=", record);
    for (const { position, line } of await found.where("position", "in", page).execute()) {
      const blanking = within.updateTable("events").set({ line: blanked(line) });
      await blanking.where("record", "=", record).where("position", "=", position).execute();
    }
  }
  if (positions.length > 0) {
    await locking.set((old) => ({ lease: old("lease", "+", 1) })).execute();
    await appendTo(within, record, [{ entries: [erasureEntry(seat, plan.seats, positions, length)] }]);
  }
  for (const table of ["tokens", "people", "outbox"] as const) {
    await within.deleteFrom(table).where("room", "=", room).where("seat", "=", seat).execute();
  }
  await within.updateTable("drivers").set({ work: null }).where("room", "=", room).execute();
  await within.deleteFrom("maps").where("room", "=", room).execute();
  return { events: positions.length, remains: plan.remains };
}

export async function eraseFrom(sql: Kysely<Tables>, id: string, seat: string): Promise<Erasure> {
  // The long reading is done first, so that others wait only for the writing.
  const read = new Map<number, StoredEvent[]>();
  for (const { number, id: name } of await familyOf(sql, id)) {
    if (name !== null) read.set(number, await eventsIn(sql, number, { crowd: false }));
  }
  const erasure = await inTurn(sql, KINSHIP, async (within) => {
    const all: Erasure = { events: 0, remains: [] };
    for (const row of await familyOf(within, id)) {
      // A fork that is still being made may be copying the words, so it fails.
      const isGone = row.id === null && (await discard(within, row.number));
      const one = isGone ? null : await eraseIn(within, row, seat, read.get(row.number) ?? []);
      if (!one && row.id === id) throw new InputError(`The room has no seat ${JSON.stringify(seat)}.`);
      all.events += one?.events ?? 0;
      all.remains = [...new Set([...(one?.remains ?? []), ...all.remains])];
    }
    if (!isPostgres(sql)) for (const table of ["people", "outbox"] as const) await rebuild(within, table);
    return all;
  });
  if (!isPostgres(sql)) await (await import("./sqlite.ts")).scrub(sql);
  return erasure;
}
