import { setTimeout } from "node:timers/promises";
import type { Insertable, Kysely } from "kysely";
import { messageOf } from "../../core/errors.ts";
import { type Event, idOf, type Seat, type StoredEvent } from "../../core/events.ts";
import type { Database } from "../../store/sql/database.ts";
import type { Tables } from "../../store/sql/schema.ts";
import { owes } from "../owing.ts";
import type { RoomRef } from "../ports.ts";
import { mailerAt, webhookAt } from "./channels.ts";
import { askedOf, concernedBy, type Happening, happeningAt, stillHolds } from "./happenings.ts";
import { enqueue, sendDue, timeIn, type Waiting } from "./outbox.ts";
import { announcementOf, letterFor } from "./wording.ts";

const HOUR = 3_600_000;

export interface NoticeOptions {
  database: Database;
  origin: string;
  /** A new personal link. Only hashes are kept, so no earlier one can be sent again. */
  mintLink(room: string, seat: string): Promise<string>;
  smtp?: string;
  from?: string;
  webhook?: string;
  webhookSecret?: string;
  say(message: string): void;
  /** In milliseconds: between looks at the outbox, and before a letter or a second try. */
  pace?: { tick: number; pause: number };
}

export interface Notices {
  sends: { mail: boolean; webhook: boolean };
  /** Says that a room has changed, or has been loaded. */
  follow(room: RoomRef): void;
  invite(room: RoomRef, seats: readonly string[], request: string): Promise<void>;
  /** Gives how many people have yet to answer. */
  remind(room: RoomRef, request: string): Promise<number>;
  forget(room: string, seat: string): Promise<void>;
  close(): Promise<void>;
}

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

/** Tells people of openings, changes and what they owe. What is to be sent waits in the database, and survives a kill. */
export function openNotices(options: NoticeOptions): Notices {
  const { database, origin, say, pace: { tick, pause } = { tick: 1000, pause: 30_000 } } = options;
  const { sql } = database;
  const mailer = options.smtp ? mailerAt(options.smtp, options.from) : undefined;
  const hook = options.webhook ? webhookAt(options.webhook, options.webhookSecret) : undefined;
  const rooms = new Map<string, RoomRef>();
  const changed = new Set<string>();
  const stop = new AbortController();
  const { signal } = stop;

  async function post(within: Kysely<Tables>, { id: room, record }: RoomRef, plans: readonly Planned[]): Promise<void> {
    const people = within.selectFrom("people").select("seat").where("room", "=", room).where("email", "is not", null);
    const mailed = new Set(mailer && plans.length > 0 ? (await people.execute()).map(({ seat }) => seat) : []);
    const rows = plans.flatMap(({ key, happening, due, seats }): Insertable<Tables["outbox"]>[] => {
      const row = { room, due, payload: JSON.stringify(happening) };
      const readers = mailed.size > 0 ? (seats ?? concernedBy(record, happening)).filter((id) => mailed.has(id)) : [];
      return [
        ...(hook && !seats ? [{ ...row, id: `${room} ${key}`, channel: "webhook" }] : []),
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
      return [{ key, happening, due }, ...reminderOf(key, happening)];
    });
    const position = fresh.at(-1)?.position;
    if (position === undefined) return;
    await sql.transaction().execute(async (within) => {
      await post(within, room, plans);
      await within
        .insertInto("cursors")
        .values({ ...cursor, position })
        .onConflict((conflict) => conflict.columns(["room", "name"]).doUpdateSet({ position }))
        .execute();
    });
  }

  /** Posts what the facilitator asked for, unless this request has been seen. */
  function once(room: RoomRef, name: string, plans: readonly Planned[]): Promise<void> {
    rooms.set(room.id, room);
    return sql.transaction().execute(async (within) => {
      const mark = within.insertInto("cursors").values({ room: room.id, name, position: 0 });
      const isNew = await mark
        .onConflict((conflict) => conflict.doNothing())
        .returning("name")
        .executeTakeFirst();
      if (isNew) await post(within, room, plans);
    });
  }

  function current(rows: readonly Waiting[]): { room: RoomRef; happenings: Happening[] } {
    const room = rooms.get(rows[0]?.room ?? "");
    if (!room) throw new Error("A room has not been loaded yet.");
    const happenings = rows.map(({ payload }) => JSON.parse(payload) as Happening);
    return { room, happenings: happenings.filter((one) => stillHolds(room.record, one)) };
  }

  /** A collection that asks nothing but a crowd's entries is done once someone has sent any. */
  async function doneBy({ id, record }: RoomRef, seat: Seat): Promise<(asked: Event<"asked">) => boolean> {
    const begun = new Set<string>();
    for await (const { type, step, key } of database.records.open(id).read({ seat: seat.id })) {
      if (type === "answered") begun.add(idOf({ type: "asked", step, key }));
    }
    return (asked) => !owes(record, asked, seat) && (!asked.content?.kinds || begun.has(idOf(asked)));
  }

  async function sendLetter(rows: readonly Waiting[]): Promise<void> {
    const { room, happenings } = current(rows);
    const seat = room.record.seats.get(rows[0]?.seat ?? "");
    if (!seat) return;
    const who = sql.selectFrom("people").select("email").where("room", "=", room.id).where("seat", "=", seat.id);
    const to = (await who.executeTakeFirst())?.email;
    const letter = to && letterFor(room.record, seat, happenings, await doneBy(room, seat));
    if (!letter) return;
    const link = await options.mintLink(room.id, seat.id);
    const ending = [
      "",
      link,
      "",
      'This link is yours alone, so do not pass it on. To stop these messages, open it and remove your address under "Your data".',
    ];
    await mailer?.send({ to, subject: letter.subject, text: [...letter.lines, ...ending].join("\n") });
  }

  async function callHook(rows: readonly Waiting[]): Promise<void> {
    const { room, happenings } = current(rows);
    for (const happening of happenings) {
      const about = { id: rows[0]?.id ?? "", event: happening.type, room: room.id, url: `${origin}/r/${room.id}` };
      await hook?.({ ...about, text: announcementOf(room.record, happening) });
    }
  }

  async function repeat(work: () => Promise<void>): Promise<void> {
    while (await setTimeout(tick, true, { signal }).catch(() => false)) {
      await work().catch((error: unknown) => say(`Notices could not be sent: ${messageOf(error)}`));
    }
  }

  const loops = [
    repeat(async () => {
      for (const id of [...changed]) if (changed.delete(id)) await readOn(rooms.get(id) as RoomRef);
    }),
    mailer && repeat(() => sendDue(sql, { channel: "mail", deliver: sendLetter, pause, say, signal })),
    hook && repeat(() => sendDue(sql, { channel: "webhook", deliver: callHook, pause, say, signal })),
  ];

  return {
    sends: { mail: mailer !== undefined, webhook: hook !== undefined },
    follow(room) {
      rooms.set(room.id, room);
      if (mailer || hook) changed.add(room.id);
    },
    invite: (room, seats, request) =>
      once(room, `invite ${request}`, [{ key: request, happening: { type: "invited" }, due: timeIn(0), seats }]),
    async remind(room, request) {
      const { record } = room;
      const plans = [...record.openAsks.keys()].map(
        (ask, index): Planned => ({ key: `${request} ${index}`, happening: { type: "reminder", ask }, due: timeIn(0) }),
      );
      await once(room, `remind ${request}`, plans);
      const owing = [...record.openAsks.values()].flatMap((asked) =>
        askedOf(record, asked).filter((seat) => seat.role === "member" && owes(record, asked, seat)),
      );
      return new Set(owing).size;
    },
    async forget(room, seat) {
      await sql.deleteFrom("outbox").where("room", "=", room).where("seat", "=", seat).execute();
    },
    async close() {
      stop.abort();
      mailer?.close();
      await Promise.all(loops);
    },
  };
}
