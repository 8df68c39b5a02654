import { actOf, MOST_MINUTES, USUAL_DEADLINE } from "../core/acts.ts";
import { closing } from "../core/answering.ts";
import type { Event } from "../core/events.ts";
import { digest } from "./digest.ts";
import { isForAgents, isForPeople } from "./pages/steps.ts";
import type { Room } from "./room.ts";

/**
 * What the clock calls for in a room. A deadline that passed before `awakeSince` found no server up, when nobody
 * could answer, so its ask stays open for the facilitator to decide. The room's usual time is for participants' asks alone.
 */
export function dueAt(room: Room, now: number, awakeSince: number): Event[] {
  const { openAsks, standing } = room.record;
  return [...openAsks].flatMap(([ask, asked]): Event[] => {
    const at = standing.deadlines.get(ask);
    if (at === undefined) {
      const minutes =
        asked.content?.minutes ?? (room.rules.minutes && isForPeople(room, asked) ? room.rules.minutes : 0);
      if (!minutes) return [];
      const detail = { ask, at: new Date(now + Math.min(minutes, MOST_MINUTES) * 60_000).toISOString() };
      return [actOf("deadline", detail, { key: USUAL_DEADLINE + digest(ask) })];
    }
    if (at === null || standing.overdue.has(ask) || Date.parse(at) > now) return [];
    if (Date.parse(at) < awakeSince && !isForAgents(room, asked))
      return [actOf("overdue", { ask }, { key: `overdue-${digest(ask, at)}` })];
    return [actOf("closed", { ask, by: "deadline" }, { key: `due-${digest(ask)}` }), closing(asked)];
  });
}

/** It takes its turn with the facilitator's acts, so a deadline that was just put off closes nothing. */
export function keepDeadlines(room: Room, now: number, awakeSince: number): Promise<void> {
  return room.inTurn("acts", async () => {
    const due = dueAt(room, now, awakeSince);
    if (due.length > 0) await room.journal.submit(...due);
  });
}
