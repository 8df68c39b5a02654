import type { Insertable, Kysely } from "kysely";
import { USUAL_DEADLINE } from "../../core/acts.ts";
import type { StoredEvent } from "../../core/events.ts";
import type { Tables } from "../../store/sql/schema.ts";
import type { RoomRef } from "../ports.ts";
import { concernedBy, type Happening, happeningAt, stillHolds } from "./happenings.ts";
import { enqueue, timeIn } from "./outbox.ts";
import { stillPlaying } from "./turns.ts";

const HOUR = 3_600_000;
const PAUSES_IN_A_GAME = 20;

interface Planned {
  key: string;
  happening: Happening;
  due: string;
  seats?: readonly string[];
}

/** A deadline over an hour away gets a reminder with a quarter of the time left, or a day if that is less. */
function reminderOf(key: string, happening: Happening): Planned[] {
  if (happening.type !== "deadline" || !happening.at) return [];
  const { ask, at } = happening;
  const left = Date.parse(at) - Date.now();
  const due = timeIn(left - Math.min(left / 4, 24 * HOUR));
  return left > HOUR ? [{ key: `${key} reminder`, happening: { type: "reminder", ask, at }, due }] : [];
}

export interface Planner {
  /** Plans for what has happened since it last read. */
  readOn(room: RoomRef): Promise<void>;
  invite(room: RoomRef, seats: readonly string[], request: string): Promise<void>;
  remind(room: RoomRef, request: string): Promise<void>;
}

/** Decides who is to be told what and when, and puts it in the outbox. */
export function plannerFor(sql: Kysely<Tables>, sends: { mail: boolean; webhook: boolean }, pause: number): Planner {
  async function post(within: Kysely<Tables>, { id: room, record }: RoomRef, plans: readonly Planned[]): Promise<void> {
    const people = within.selectFrom("people").select("seat").where("room", "=", room).where("email", "is not", null);
    const mailed = new Set(sends.mail && plans.length > 0 ? (await people.execute()).map(({ seat }) => seat) : []);
    const rows = plans.flatMap(({ key, happening, due, seats }): Insertable<Tables["outbox"]>[] => {
      const row = { room, due, payload: JSON.stringify(happening) };
      const readers = mailed.size > 0 ? (seats ?? concernedBy(record, happening)).filter((id) => mailed.has(id)) : [];
      return [
        ...(sends.webhook && !seats ? [{ ...row, id: `${room} ${key}`, channel: "webhook" }] : []),
        ...readers.map((seat) => ({ ...row, id: `${room} ${key} ${seat}`, channel: "mail", seat })),
      ];
    });
    await enqueue(within, rows);
  }

  async function readOn(room: RoomRef): Promise<void> {
    const { record } = room;
    const cursor = { room: room.id, name: "notices" };
    const read = await sql
      .selectFrom("cursors")
      .select("position")
      .where((row) => row.and(cursor))
      .executeTakeFirst();
    const events = record.events as StoredEvent[];
    const fresh = events.slice(events.findLastIndex(({ position }) => position <= (read?.position ?? -1)) + 1);
    // The wait gathers news into one letter, and spares those who are at the page and answer at once.
    const due = timeIn(pause);
    const plans = fresh.flatMap((event) => {
      const happening = happeningAt(record, event);
      if (!happening || !stillHolds(record, happening)) return [];
      const key = String(event.position).padStart(9, "0");
      const reminders = reminderOf(key, happening);
      const asked = event.type === "asked" ? event : undefined;
      const isUsual = happening.type === "deadline" && event.key.startsWith(USUAL_DEADLINE);
      const turn = isUsual ? record.openAsks.get(happening.ask) : asked;
      const seats = turn?.content?.purpose && stillPlaying(record, turn);
      if (!seats) return [{ key, happening, due }, ...reminders];
      // A game may have a move a minute. So after the first, only a player who keeps the others waiting is told.
      const nudge = { key, happening, due: timeIn(pause * PAUSES_IN_A_GAME) };
      return (isUsual ? reminders : [nudge]).map((plan) => ({ ...plan, seats }));
    });
    const position = fresh.at(-1)?.position;
    if (position === undefined) return;
    const isFirst = await sql.transaction().execute(async (within) => {
      const moved = await within
        .insertInto("cursors")
        .values({ ...cursor, position })
        .onConflict((conflict) =>
          conflict
            .columns(["room", "name"])
            .doUpdateSet({ position })
            .where("cursors.position", "=", read?.position ?? -1),
        )
        .returning("name")
        .executeTakeFirst();
      if (moved) await post(within, room, plans);
      return moved !== undefined;
    });
    // Another server has planned for some of them meanwhile.
    if (!isFirst) await readOn(room);
  }

  /** Posts what the facilitator asked for, unless this request has been seen. */
  function once(room: RoomRef, name: string, plans: readonly Planned[]): Promise<void> {
    return sql.transaction().execute(async (within) => {
      const mark = within.insertInto("cursors").values({ room: room.id, name, position: 0 });
      const isNew = await mark
        .onConflict((conflict) => conflict.doNothing())
        .returning("name")
        .executeTakeFirst();
      if (isNew) await post(within, room, plans);
    });
  }

  return {
    readOn,
    invite: (room, seats, request) =>
      once(room, `invite ${request}`, [{ key: request, happening: { type: "invited" }, due: timeIn(0), seats }]),
    async remind(room, request) {
      const plans = [...room.record.openAsks.keys()].map(
        (ask, index): Planned => ({ key: `${request} ${index}`, happening: { type: "reminder", ask }, due: timeIn(0) }),
      );
      await once(room, `remind ${request}`, plans);
    },
  };
}
