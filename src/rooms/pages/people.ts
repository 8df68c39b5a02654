import type { z } from "zod";
import type { Seat } from "../../core/events.ts";
import { matches } from "../../core/matching.ts";
import { traitsIn } from "../../core/traits.ts";
import { groupBy } from "../../maths/lists.ts";
import { pagesOf } from "../../store/sql/rows.ts";
import type { Hub } from "../hub.ts";
import { type Grant, linkOf } from "../people/tokens.ts";
import type { Room } from "../room.ts";
import type { Desk, People, peopleQuery } from "../shapes/desk.ts";
import { inSlices } from "./slices.ts";
import { type Owing, turnoutIn } from "./turnout.ts";

// Who is in a room, as its facilitator sees them.

/** The mail addresses of some seats, or of all. */
export async function addressesIn({ database }: Hub, room: Room, seats?: Seat[]): Promise<Map<string, string | null>> {
  const all = database.sql
    .selectFrom("people")
    .select(["seat", "email"])
    .where("room", "=", room.id)
    .where("email", "is not", null);
  const queries = seats ? Array.from(pagesOf(seats.map(({ id }) => id)), (ids) => all.where("seat", "in", ids)) : [all];
  const addresses = new Map<string, string | null>();
  for (const query of queries) for (const { seat, email } of await query.execute()) addresses.set(seat, email);
  return addresses;
}

/** Each link once, oldest first. */
export function linksIn(grants: readonly Grant[]): Desk["links"] {
  const links = new Map<string, Desk["links"][number]>();
  for (const grant of grants.toSorted((a, b) => Number(a.created > b.created) - Number(a.created < b.created))) {
    const id = linkOf(grant);
    if (!links.has(id)) links.set(id, { id, seat: grant.seat, created: grant.created });
  }
  return [...links.values()];
}

export function listingOf(
  { record }: Room,
  seat: Seat,
  addresses: ReadonlyMap<string, string | null>,
  owing: Owing,
): Desk["seats"][number] {
  const { id, role, kind } = seat;
  return {
    id,
    name: record.spell(seat.name),
    role,
    kind: kind as Exclude<Seat["kind"], "respondent">,
    taken: record.standing.taken.has(id),
    email: addresses.get(id) ?? null,
    traits: Object.fromEntries(traitsIn(record, seat)),
    owes: owing.get(seat) ?? null,
  };
}

export async function peopleOf(hub: Hub, room: Room, wanted: z.infer<typeof peopleQuery>): Promise<People> {
  const { search, owes, addressed, offset = 0, limit = 50 } = wanted;
  const addresses = await addressesIn(hub, room);
  const { owing } = await turnoutIn(hub.crowds, room);
  const found: Seat[] = [];
  await inSlices(room.people, (seat) => {
    if ((owes && owes !== String(owing.get(seat))) || (addressed && !addresses.has(seat.id))) return;
    const listed = search && listingOf(room, seat, addresses, owing);
    if (!listed || matches(search, [listed.name, listed.email, listed.traits.organisation])) found.push(seat);
  });
  const shown = found.slice(Number(offset), Number(offset) + Number(limit));
  const grants = await hub.tokens.ofSeats(
    room.id,
    shown.map(({ id }) => id),
  );
  const links = groupBy(linksIn(grants), ({ seat }) => seat);
  return {
    total: found.length,
    addressed: found.filter(({ id }) => addresses.has(id)).length,
    items: shown.map((seat) => {
      const listed = listingOf(room, seat, addresses, owing);
      const voter = room.record.seats.get(listed.traits["alternate for"] ?? "");
      return {
        ...listed,
        links: (links.get(seat.id) ?? []).map(({ id }) => id),
        alternateFor: voter ? room.record.spell(voter.name) : null,
      };
    }),
  };
}
