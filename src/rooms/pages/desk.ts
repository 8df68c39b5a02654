import { type Event, idOf } from "../../core/events.ts";
import { hasCrowd } from "../../core/kinds.ts";
import { traitsIn } from "../../core/traits.ts";
import { filesOf } from "../archive/files.ts";
import type { Hub } from "../hub.ts";
import { messageFor } from "../notices/wording.ts";
import { nameOf, owes, seatsIn } from "../owing.ts";
import { linkOf } from "../people/tokens.ts";
import type { Crowds } from "../ports.ts";
import { FACILITATOR, handleOf, isParticipant, type Room } from "../room.ts";
import type { Desk } from "../shapes/desk.ts";
import { newsOf } from "./news.ts";
import { postsToModerate } from "./posts.ts";
import { stateOf } from "./state.ts";
import { isForPeople, owesVotes } from "./steps.ts";
import { chairsTasks } from "./tasks.ts";

/** How far one ask has got. It notes in `owing` who has yet to answer, and never what anyone said. */
function stepOf(crowds: Crowds, room: Room, asked: Event<"asked">, owing: Map<string, boolean>): Desk["steps"][number] {
  const { record } = room;
  const kinds = Object.keys(asked.content?.kinds ?? {});
  const forPeople = isForPeople(room, asked);
  const isCrowd = hasCrowd(asked);
  let [count, answered] = [0, 0];
  for (const seat of seatsIn(record, asked)) {
    // Where there is a crowd only voting counts, or the list would give away who wrote an anonymous post.
    const isOwed = isCrowd ? isParticipant(seat) && owesVotes(crowds, room, asked, seat) : owes(record, asked, seat);
    owing.set(seat.id, owing.get(seat.id) || isOwed);
    if (forPeople && !isParticipant(seat)) continue;
    const hasPosted = (): boolean => kinds.some((kind) => record.boardOf(asked).of(kind, seat.id).length > 0);
    count++;
    if (!isOwed && (isCrowd || kinds.length === 0 || hasPosted())) answered++;
  }
  return {
    id: handleOf(asked),
    title: nameOf(asked),
    forPeople,
    asked: count,
    answered,
    deadline: record.standing.deadlines.get(idOf(asked)) ?? null,
    overdue: record.standing.overdue.has(idOf(asked)),
    map: isCrowd,
  };
}

export async function deskOf(hub: Hub, room: Room): Promise<Desk> {
  const { database, crowds, backstage, tokens } = hub;
  const { record } = room;
  const rows = await database.sql.selectFrom("people").select(["seat", "email"]).where("room", "=", room.id).execute();
  const emails = new Map(rows.map(({ seat, email }) => [seat, email]));
  await crowds.load(room, room.boards);
  const owing = new Map<string, boolean>();
  const steps = [...record.openAsks.values()].map((asked) => stepOf(crowds, room, asked, owing));
  const links = new Map<string, Desk["links"][number]>();
  for (const grant of await tokens.ofRoom(room.id)) {
    const id = linkOf(grant);
    if (!links.has(id)) links.set(id, { id, seat: grant.seat, created: grant.created });
  }
  const seats = [...record.seats.values()].filter(({ erased }) => !erased);
  const { trouble, ...work } = backstage.workOf(room.id);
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
    seats: seats.flatMap((seat) => {
      const { id, role, kind } = seat;
      if (kind === "respondent" || role === "proxy") return [];
      const [name, taken] = [record.spell(seat.name), record.standing.taken.has(id)];
      const known = {
        email: emails.get(id) ?? null,
        traits: Object.fromEntries(traitsIn(record, seat)),
        owes: owing.get(id) ?? null,
      };
      return [{ id, name, role, kind, taken, ...known }];
    }),
    respondents: seats.filter(({ kind }) => kind === "respondent").length,
    links: [...links.values()],
    tasks: chairsTasks(crowds, room),
    posts: postsToModerate(room, crowds),
    news: newsOf(room, FACILITATOR),
    message: messageFor(room, hub.origin),
  };
}
