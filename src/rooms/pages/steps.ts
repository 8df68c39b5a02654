import { isInPerson } from "../../core/attending.ts";
import { takesPart } from "../../core/entries.ts";
import type { Event, Seat } from "../../core/events.ts";
import { hasCrowd } from "../../core/kinds.ts";
import { seatsIn } from "../owing.ts";
import type { Crowds } from "../ports.ts";
import { Refusal } from "../refusal.ts";
import { isParticipant, type Room } from "../room.ts";

// What pages, the desk and the clock need to know of an ask.

/** Whether participants answer it, now or when they join. */
export function isForPeople(room: Room, asked: Event<"asked">): boolean {
  return (!asked.seats && !asked.content?.among) || seatsIn(room.record, asked).some(isParticipant);
}

/** Whether no person answers it, not even the facilitator in some chair. */
export function isForAgents(room: Room, asked: Event<"asked">): boolean {
  return !isForPeople(room, asked) && !seatsIn(room.record, asked).some((seat) => isInPerson(room.record, seat));
}

/** Whether a seat has a part in a collection, or hears some of it. */
export function follows(asked: Event<"asked">, seat: Seat): boolean {
  const kinds = Object.values(asked.content?.kinds ?? {});
  return takesPart(asked, seat) || kinds.some(({ heardBy }) => heardBy === "all" || heardBy?.includes(seat.id));
}

/** The collection with a crowd that a request names. One that a seat has no part in is not there for it. */
export function crowdNamed(room: Room, task: string, seat?: Seat): Event<"asked"> {
  const asked = room.lookUp("asked", task);
  if (asked && hasCrowd(asked) && (!seat || takesPart(asked, seat))) return asked;
  throw new Refusal("missing", "There is no such step with statements to vote on.");
}

/** Whether a seat has yet to give its first vote. */
export function owesVotes(crowds: Crowds, room: Room, asked: Event<"asked">, seat: Seat): boolean {
  return hasCrowd(asked) && crowds.votesBy(room, asked)(seat.id) === 0;
}
