import type { Seat } from "../../core/events.ts";
import { hasCrowd } from "../../core/kinds.ts";
import { filesOf } from "../archive/files.ts";
import type { Hub } from "../hub.ts";
import { messageFor } from "../notices/wording.ts";
import { FACILITATOR, handleOf, isParticipant, type Room } from "../room.ts";
import type { Desk } from "../shapes/desk.ts";
import { newsOf } from "./news.ts";
import { addressesIn, linksIn, listingOf } from "./people.ts";
import { postsToModerate } from "./posts.ts";
import { stateOf } from "./state.ts";
import { chairsTasks } from "./tasks.ts";
import { turnoutIn } from "./turnout.ts";

const NAMED = 8;

/** It lists the first `most` participants. */
export async function deskOf(hub: Hub, room: Room, most: number): Promise<Desk> {
  const { crowds, backstage, tokens } = hub;
  const { record } = room;
  const seats: Seat[] = [];
  let [people, respondents] = [0, 0];
  for (const seat of record.seats.values()) {
    if (seat.erased || seat.role === "proxy") continue;
    if (seat.kind === "respondent") respondents++;
    else if (!isParticipant(seat) || people++ < most) seats.push(seat);
  }
  const [emails, open] = [await addressesIn(hub, room, seats), await tokens.openIn(room.id)];
  const links = linksIn(
    open.concat(
      await tokens.ofSeats(
        room.id,
        seats.map(({ id }) => id),
      ),
    ),
  );
  const { steps, owing } = await turnoutIn(crowds, room);
  const late: Seat[] = [];
  for (const [seat, owes] of owing) if (owes && isParticipant(seat)) late.push(seat);
  const { trouble, ...work } = backstage.workOf(room.id, room.phase === "waiting");
  return {
    room: { ...stateOf(room), files: filesOf(record, false) },
    position: room.position,
    agenda: room.setup.agenda.map(({ key, procedure }) => ({
      procedure,
      state: record.find("finished", "", key) ? "done" : record.startOf(key) ? "now" : "later",
    })),
    work: { ...work, trouble: trouble && hub.withoutPaths(trouble) },
    steps,
    maps: room.boards.filter(hasCrowd).map(handleOf),
    ...(crowds.isStalled(room.id) && { mapsStalled: true }),
    seats: seats.map((seat) => listingOf(room, seat, emails, owing)),
    owing: { count: late.length, names: late.slice(0, NAMED).map(({ name }) => record.spell(name)) },
    respondents,
    links,
    tasks: chairsTasks(crowds, room),
    posts: postsToModerate(room, crowds),
    news: newsOf(room, FACILITATOR),
    message: messageFor(room, hub.origin),
  };
}
