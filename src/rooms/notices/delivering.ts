import { type Event, idOf, type Seat } from "../../core/events.ts";
import type { Database } from "../../store/sql/database.ts";
import { owes } from "../owing.ts";
import type { RoomRef } from "../ports.ts";
import type { Delivery, Mailer } from "./channels.ts";
import { type Happening, stillHolds } from "./happenings.ts";
import type { Waiting } from "./outbox.ts";
import { announcementOf, letterFor } from "./wording.ts";

export interface Delivering {
  database: Database;
  origin: string;
  /** A room is fetched when it is needed, so that none is held after it was put away or someone was erased. */
  roomOf(id: string): Promise<RoomRef>;
  /** A new personal link. Only hashes are kept, so no earlier one can be sent again. */
  mintLink(room: string, seat: string): Promise<string>;
}

/** Words what has fallen due as things now stand, and sends it. */
export function courierFor(
  { database, origin, roomOf, mintLink }: Delivering,
  mailer: Mailer | undefined,
  hook: ((delivery: Delivery) => Promise<void>) | undefined,
): Record<"sendLetter" | "callHook", (rows: readonly Waiting[]) => Promise<void>> {
  const { sql } = database;

  async function current(rows: readonly Waiting[]): Promise<{ room: RoomRef; happenings: Happening[] }> {
    const room = await roomOf(rows[0]?.room ?? "");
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
    const { room, happenings } = await current(rows);
    const seat = room.record.seats.get(rows[0]?.seat ?? "");
    if (!seat) return;
    const who = sql.selectFrom("people").select("email").where("room", "=", room.id).where("seat", "=", seat.id);
    const to = (await who.executeTakeFirst())?.email;
    const letter = to && letterFor(room.record, seat, happenings, await doneBy(room, seat));
    if (!letter) return;
    const link = await mintLink(room.id, seat.id);
    // A revocation that cleared the address just now would not have ended this link.
    if ((await who.executeTakeFirst())?.email !== to) return;
    const ending = [
      "",
      link,
      "",
      'This link is yours alone, so do not pass it on. To stop these messages, open it and remove your address under "Your data".',
    ];
    await mailer?.send({ to, subject: letter.subject, text: [...letter.lines, ...ending].join("\n") });
  }

  async function callHook(rows: readonly Waiting[]): Promise<void> {
    const { room, happenings } = await current(rows);
    for (const happening of happenings) {
      const about = { id: rows[0]?.id ?? "", event: happening.type, room: room.id, url: `${origin}/r/${room.id}` };
      await hook?.({ ...about, text: announcementOf(room.record, happening) });
    }
  }

  return { sendLetter, callHook };
}
