import type { z } from "zod";
import { actOf } from "../../core/acts.ts";
import type { Seat, StoredEvent } from "../../core/events.ts";
import { joining } from "../../run/briefing.ts";
import { digest } from "../digest.ts";
import type { Hub } from "../hub.ts";
import { whyShut } from "../pages/state.ts";
import { Refusal } from "../refusal.ts";
import type { Room } from "../room.ts";
import type { joining as joiningShape } from "../shapes/seat.ts";
import { isNumbered, tidyName } from "./names.ts";
import { type Grant, linkOf, purposeOf } from "./tokens.ts";

export const MOST_PEOPLE = 250_000;
/** Sending a request to join again gives the same seat, so after this long the request no longer serves as a key. */
const RETRY = 3_600_000;

export const urlOf = ({ origin }: Pick<Hub, "origin">, room: string, token: string): string =>
  `${origin}/r/${room}#t=${token}`;

/** All the links that are mailed to a seat are listed and revoked as one. */
export const mailLinkOf = (room: string, seat: string): string => digest("mail", room, seat);

/** The grant behind a link's token, and its room. Other tokens learn nothing, not even whether the room exists. */
export async function behind(hub: Hub, id: string, token: string): Promise<{ grant: Grant; room: Room }> {
  const grant = await hub.tokens.find(token);
  const room = grant?.room === id ? await hub.rooms.get(id) : undefined;
  if (!grant || !room || (grant.seat !== null && !room.person(grant.seat))) {
    throw new Refusal("signed-out", "This link does not work, or no longer does. Ask the facilitator for a new one.");
  }
  return { grant, room };
}

/** Another token that is revoked along with a personal link. */
export function mintBeside({ tokens }: Hub, grant: Grant, use: "link" | "session"): Promise<string> {
  return tokens.mint({ kind: "personal", link: linkOf(grant), use, room: grant.room ?? "", seat: grant.seat ?? "" });
}

export async function keepPerson(
  { database }: Hub,
  room: Room,
  seat: string,
  change: { email?: string | null; seen?: number },
): Promise<void> {
  await database.sql
    .insertInto("people")
    .values({ room: room.id, seat, ...change })
    .onConflict((clash) =>
      clash.columns(["room", "seat"]).doUpdateSet(change.email === undefined ? change : { ...change, listed: 0 }),
    )
    .execute();
}

/** Seats the holder of an open link, and gives the token of their session. */
export function join(hub: Hub, room: Room, open: Grant, sent: z.infer<typeof joiningShape>): Promise<string> {
  if (open.kind !== "open") throw new Refusal("forbidden", "This link already has a seat.");
  const id = digest("seat", open.hash, sent.request);
  const link = digest("link", id);
  const session = { kind: "personal", link, use: "session", room: room.id, seat: id } as const;
  return room.inTurn(`seat ${id}`, async () => {
    const before = room.record.find("joined", "", "seat", id) as StoredEvent | undefined;
    if (before) {
      const isRetry = before.content && Date.now() - Date.parse(before.time) < RETRY;
      if (isRetry && (await hub.tokens.ofLink(link)).length > 0) return hub.tokens.mint(session);
      throw new Refusal("closed", "This request to join was used before. Open the link afresh.");
    }
    const shut = whyShut(room) ?? (room.people.length >= MOST_PEOPLE && "This room is full.");
    if (shut) throw new Refusal("closed", shut);
    if (room.rules.asksName && sent.name === undefined) throw new Refusal("unfit", "Give your name.");
    const name = room.names.claim(room.rules.asksName ? tidyName(sent.name ?? "") : undefined);
    try {
      // The token comes first: a seat without one would be lost to its holder.
      const token = await hub.tokens.mint(session);
      if (sent.email) await keepPerson(hub, room, id, { email: sent.email });
      const seated = async (): Promise<unknown> => {
        const late = whyShut(room);
        if (late) throw new Refusal("closed", late);
        return room.journal.submit(joining({ id, name, role: "member", kind: "person" }));
      };
      // Nobody slips onto a roster while it is being checked and fixed.
      await (room.phase === "waiting" ? room.inOwnTurn("acts", seated) : seated());
      return token;
    } finally {
      room.names.release(name);
    }
  });
}

export function personNamed(room: Room, id: string): Seat {
  const seat = room.person(id);
  if (!seat) throw new Refusal("missing", "No participant has that seat.");
  return seat;
}

/** Whom a link is for. Someone who was never asked for a name would not know the number that stands for one. */
export function holderOf(room: Room, { seat }: Grant): string | null {
  const name = seat === null ? null : room.record.spell(personNamed(room, seat).name);
  return name === null || isNumbered(name) ? null : name;
}

/** The key of the act that tells of a link to a seat that was already in use. */
export const relinkingOf = (link: string): string => `link-${digest(link)}`;

/** A repeated request gives another address for the same link, which is listed and revoked as one. */
export async function makeLink(
  hub: Hub,
  room: Room,
  request: string,
  id?: string,
): Promise<{ id: string; url: string }> {
  const link = digest("link", room.id, request, id ?? "");
  if ((await hub.tokens.retiredAmong([link])).size > 0)
    throw new Refusal("closed", "This link was revoked. Make a new one.");
  const shut = id === undefined && whyShut(room);
  if (shut) throw new Refusal("closed", shut);
  if (id !== undefined) {
    personNamed(room, id);
    // A link lets whoever made it in too, so someone who already uses the seat is told.
    const sessions = (await hub.tokens.ofSeats(room.id, [id])).filter((one) => purposeOf(one) === "session");
    if (sessions.length > 0 || room.record.events.some(({ type, seat }) => type === "answered" && seat === id)) {
      await room.journal.submit(actOf("relinked", {}, { key: relinkingOf(link), seat: id, audience: [id] }));
    }
  }
  const token = await hub.tokens.mint({ kind: id ? "personal" : "open", link, use: "link", room: room.id, seat: id });
  return { id: link, url: urlOf(hub, room.id, token) };
}

/** Whoever held a personal link could have letters sent to them, so those links end too, and so does the address. */
export async function revokeLink({ tokens, database }: Hub, room: Room, link: string): Promise<void> {
  const grantsOf = async (id: string): Promise<Grant[]> =>
    (await tokens.ofLink(id)).filter((grant) => grant.room === room.id);
  const seat = (await grantsOf(link))[0]?.seat;
  if (seat !== undefined) await tokens.retire(link);
  if (!seat) return tokens.revoke(await grantsOf(link));
  const unlisted = database.sql
    .updateTable("people")
    .set({ email: null })
    .where((row) => row.and({ room: room.id, seat, listed: 0 }));
  // The address goes first, so that a repeat after a crash finishes the work, and last, in case it was just set again.
  await unlisted.execute();
  await tokens.revoke((await Promise.all([...new Set([link, mailLinkOf(room.id, seat)])].map(grantsOf))).flat());
  await unlisted.execute();
}
