import type { Seat } from "../core/events.ts";
import type { Hub } from "./hub.ts";
import type { Download } from "./ports.ts";
import type { Room } from "./room.ts";
import type { Erasure } from "./shapes/seat.ts";

export async function erase(hub: Hub, room: Room, { id }: Seat): Promise<Erasure> {
  const { database, backstage, rooms } = hub;
  room.leaving.add(id);
  try {
    // What they had already sent is written first, so that it is erased too.
    await room.inTurn(`seat ${id}`, () => database.records.settled());
    await backstage.rest(room.id);
    const erased = await database.records.erase(room.id, id);
    await rooms.refresh();
    await rooms.get(room.id);
    return erased;
  } catch (error) {
    room.leaving.delete(id);
    if (room.phase === "open") backstage.drive(room.id);
    throw error;
  }
}

/** Drops the tokens, address and mail of everyone who was erased, here or at the command line. */
export async function forgetErased({ database, tokens, notices }: Hub, room: Room): Promise<void> {
  const gone = new Set(room.record.all("joined").flatMap(({ seat = "", content }) => (content ? [] : [seat])));
  if (gone.size === 0) return;
  await tokens.revoke(tokens.where((grant) => grant.room === room.id && gone.has(grant.seat ?? "")));
  for (const seat of gone) {
    await database.sql.deleteFrom("people").where("room", "=", room.id).where("seat", "=", seat).execute();
    await notices.forget(room.id, seat);
  }
}

export async function givenBy(hub: Hub, room: Room, seat: Seat): Promise<Download> {
  throw new Error("pending");
}
