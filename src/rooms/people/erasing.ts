import type { Seat } from "../../core/events.ts";
import { givenBy } from "../../store/given.ts";
import type { Hub } from "../hub.ts";
import type { Download } from "../ports.ts";
import type { Room } from "../room.ts";
import type { Erasure } from "../shapes/seat.ts";

/**
 * Erases a person here and in related forks, with the studies of those. Each room is read afresh when it meets the
 * `erased` event.
 */
export async function erase(hub: Hub, room: Room, { id }: Seat): Promise<Erasure> {
  const { database, backstage, rooms, studies } = hub;
  room.leaving.add(id);
  try {
    // What they had already sent is written first, so that it is erased too.
    await room.inTurn(`seat ${id}`, () => database.records.settled());
    await backstage.rest(room.id);
    // In turn, so that no other server is between checking the seat and writing for it.
    const erased = await room.inTurn(`seat ${id}`, () => database.records.erase(room.id, id));
    hub.peers?.tell("grown", room.id);
    await studies.sweep();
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
  const gone = new Set([...room.record.seats.values()].flatMap(({ id, erased }) => (erased ? [id] : [])));
  if (gone.size === 0) return;
  await tokens.revokeSeats(room.id, gone);
  for (const seat of gone) {
    await database.sql.deleteFrom("people").where("room", "=", room.id).where("seat", "=", seat).execute();
    await notices.forget(room.id, seat);
  }
}

/** All that the server holds from a person, with their receipts. */
export async function copyOfGiven({ database }: Hub, room: Room, { id }: Seat): Promise<Download> {
  const given = await givenBy(database.records.open(room.id), id, room.record);
  const person = database.sql.selectFrom("people").select("email").where("room", "=", room.id).where("seat", "=", id);
  const email = (await person.executeTakeFirst())?.email ?? null;
  const { trainer } = room.rules;
  const training = trainer && { trainer, agrees: room.record.standing.consents.has(id) };
  return {
    name: "my-answers.json",
    mediaType: "application/json",
    body: JSON.stringify({ ...given, email, training }, null, 2),
  };
}
