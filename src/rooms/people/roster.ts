import type { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { traitsIn } from "../../core/traits.ts";
import { quoted } from "../../formats/wording.ts";
import { joining, traitsOf } from "../../run/briefing.ts";
import { pagesOf } from "../../store/sql/rows.ts";
import { digest } from "../digest.ts";
import type { Hub } from "../hub.ts";
import { whyShut } from "../pages/state.ts";
import { Refusal } from "../refusal.ts";
import type { Room } from "../room.ts";
import type { invitations, newPeople } from "../shapes/desk.ts";
import { MOST_PEOPLE, urlOf } from "./joining.ts";
import { likenessOf, tidyName } from "./names.ts";
import { type Listed, readRoster } from "./roster-table.ts";

type Enrolled = Listed & { id: string };
type Traits = [trait: string, value: string][];

const fault = ({ file, place }: Listed, cause: string, fix?: string): InputError =>
  new InputError(cause, { file, place, fix });

/** Checks every name, and gives each person's traits, with the name of an alternate's voter turned into a seat. */
function traitsFor(room: Room, people: readonly Enrolled[]): Traits[] {
  const { record } = room;
  const known = new Map<string, { id: string; votes: boolean; organisation?: string; place?: string }>();
  const named = new Set(people.flatMap(({ name, alternateFor }) => [name, alternateFor ?? name]).map(likenessOf));
  for (const seat of room.people) {
    const likeness = likenessOf(record.spell(seat.name));
    if (!named.has(likeness)) continue;
    const traits = Object.fromEntries(traitsIn(record, seat));
    const votes = traits.standing !== "observer" && !traits["alternate for"];
    known.set(likeness, { id: seat.id, votes, organisation: traits.organisation });
  }
  for (const person of people) {
    const { id, name, standing, alternateFor, organisation, place } = person;
    const [wrong, other] = [room.names.faultIn(name), known.get(likenessOf(name))];
    if (wrong) throw fault(person, wrong);
    if (other) {
      const cause = `${quoted(name)} is ${other.place ? `also in ${other.place}` : "already seated"}.`;
      throw fault(person, cause, "Remove one if they are the same person, or add something that tells them apart.");
    }
    known.set(likenessOf(name), { id, votes: standing === "voter" && !alternateFor, organisation, place });
  }
  return people.map((person) => {
    const { standing, alternateFor } = person;
    const voter = alternateFor === undefined ? undefined : known.get(likenessOf(alternateFor));
    if (alternateFor !== undefined && !voter?.votes) {
      const cause = `${quoted(alternateFor)} is ${voter ? "not a voter" : "not on the roster"}.`;
      throw fault(person, cause, "An alternate stands in for a voter, named as on the roster.");
    }
    if (voter && standing === "observer") throw fault(person, "An observer cannot be an alternate.");
    const traits = { organisation: person.organisation ?? voter?.organisation, standing, "alternate for": voter?.id };
    return Object.entries(traits).flatMap(([trait, value]): Traits => (value ? [[trait, value]] : []));
  });
}

export function checkMail({ notices }: Hub): void {
  if (!notices.sends.mail) throw new Refusal("unfit", "This server sends no mail. Copy the links instead.");
}

/** Seats all of them or none. Their ids come from the request, so a repeat finds them seated. It leaves out a revoked link. */
export async function seatPeople(
  hub: Hub,
  room: Room,
  { request, people, roster, invite }: z.infer<typeof newPeople>,
): Promise<z.infer<typeof invitations>> {
  const listed: Listed[] = [
    ...people.map((person, index) => ({ ...person, place: `person ${index + 1}` })),
    ...(roster ? await readRoster(roster) : []),
  ];
  if (listed.length === 0) throw new Refusal("invalid", "Name someone, or send a roster.");
  if (invite) checkMail(hub);
  const enrolled = listed.map((person, index): Enrolled => {
    const name = tidyName(person.name);
    return { ...person, name, id: digest("seat", room.id, request, index, name) };
  });

  await room.inTurn("acts", async () => {
    const fresh = enrolled.filter(({ id }) => !room.record.find("joined", "", "seat", id));
    if (fresh.length === 0) return;
    const shut = whyShut(room) ?? (room.people.length + fresh.length > MOST_PEOPLE && "This room is full.");
    if (shut) throw new Refusal("closed", shut);
    const traits = traitsFor(room, fresh);
    const rows = fresh.flatMap(({ id, email }) => (email ? [{ room: room.id, seat: id, email, listed: 1 }] : []));
    for (const page of pagesOf(rows)) {
      const insert = hub.database.sql.insertInto("people").values(page);
      await insert.onConflict((clash) => clash.doNothing()).execute();
    }
    await room.journal.submit(
      ...fresh.flatMap(({ id, name }, index) => [
        joining({ id, name, role: "member", kind: "person" }),
        traitsOf(id, traits[index] ?? []),
      ]),
    );
  });

  const seated = enrolled.filter(({ id }) => room.person(id));
  const wanted = seated.map(({ id, name, email = null }) => ({
    id: digest("link", id, request),
    seat: id,
    name,
    email,
  }));
  const retired = await hub.tokens.retiredAmong(wanted.map(({ id }) => id));
  const links = wanted.filter(({ id }) => !retired.has(id));
  const tokens = await hub.tokens.mintAll(
    links.map(({ id, seat }) => ({ kind: "personal", link: id, use: "link", room: room.id, seat })),
  );
  const seats = links.map(({ seat }) => seat);
  if (invite) await hub.notices.invite(room, seats, request);
  return { people: links.map((link, index) => ({ ...link, url: urlOf(hub, room.id, tokens[index] as string) })) };
}
