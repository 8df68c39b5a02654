import { type Event, idOf, type Seat } from "../../core/events.ts";
import { hasCrowd } from "../../core/kinds.ts";
import { nameOf, owes, seatsIn } from "../owing.ts";
import type { Crowds } from "../ports.ts";
import { handleOf, isParticipant, type Room } from "../room.ts";
import type { Desk } from "../shapes/desk.ts";
import { inSlices } from "./slices.ts";
import { isForPeople } from "./steps.ts";

/** Whether each seat that is asked anything has yet to answer. */
export type Owing = Map<Seat, boolean>;

/** How far one ask has got. It notes in `owing` who has yet to answer, and never what anyone said. */
async function stepOf(crowds: Crowds, room: Room, asked: Event<"asked">, owing: Owing): Promise<Desk["steps"][number]> {
  const { record } = room;
  const kinds = Object.keys(asked.content?.kinds ?? {});
  const forPeople = isForPeople(room, asked);
  const isCrowd = hasCrowd(asked);
  const votesBy = isCrowd && crowds.votesBy(room, asked);
  let [count, answered] = [0, 0];
  await inSlices(seatsIn(record, asked), (seat) => {
    // Where there is a crowd only voting counts, or the list would give away who wrote an anonymous post.
    const isOwed = votesBy ? isParticipant(seat) && votesBy(seat.id) === 0 : owes(record, asked, seat);
    if (isOwed || !owing.has(seat)) owing.set(seat, isOwed);
    if (forPeople && !isParticipant(seat)) return;
    const hasPosted = (): boolean => kinds.some((kind) => record.boardOf(asked).of(kind, seat.id).length > 0);
    count++;
    if (!isOwed && (isCrowd || kinds.length === 0 || hasPosted())) answered++;
  });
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

export async function turnoutIn(crowds: Crowds, room: Room): Promise<{ steps: Desk["steps"]; owing: Owing }> {
  await crowds.load(room, room.boards);
  const owing: Owing = new Map();
  const steps: Desk["steps"] = [];
  for (const asked of [...room.record.openAsks.values()]) steps.push(await stepOf(crowds, room, asked, owing));
  return { steps, owing };
}
