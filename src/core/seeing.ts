import { stateOf } from "./entries.ts";
import { type Event, hears, idOf, type Seat } from "./events.ts";
import { Reader, type Said, type Told } from "./reader.ts";
import type { RecordIndex } from "./record.ts";

// What pages and the moderator are shown between asks.

/** What one event lets a seat hear: a telling, or the answers that a close reveals. Pages show it between asks. */
export function heardAt(record: RecordIndex, event: Event, seat: Seat): (Told | Said)[] {
  const reader = new Reader(record, seat);
  if (event.type === "told") return reader.told(event);
  const asked = event.type === "closed" ? record.get(idOf({ ...event, type: "asked" })) : undefined;
  return asked?.type === "asked" ? reader.answersTo(asked) : [];
}

/** Which of some answers to an ask a seat sees now. Its own are among them, and the cost is only of those given. */
export function answersSeenBy(
  record: RecordIndex,
  asked: Event<"asked">,
  seat: Seat,
  answers: readonly Event<"answered">[],
): Said[] {
  const isSeen = (answer: Event<"answered">): boolean => {
    if (!hears(answer.audience, seat)) return false;
    const isOwn = answer.seat === seat.id;
    if (answer.item === undefined) {
      return isOwn || (!record.openAsks.has(idOf(asked)) && record.standing.rulingOn(answer)?.state !== "removed");
    }
    const post = record.boardOf(asked).posts.get(answer.item);
    const state = post && stateOf(record, asked, post);
    return state === "shown" || (isOwn && Boolean(state));
  };
  return new Reader(record, seat).said(asked, answers.filter(isSeen));
}

/**
 * Whether the facilitator or another member hears an answer, or will. What was said to another chair in confidence is
 * not aloud, and nor is anything secret.
 */
export function isAloud({ seats }: RecordIndex, { audience, seat, secret }: Event<"answered">): boolean {
  const isOther = (id: string): boolean => id !== seat && ["member", "facilitator"].includes(seats.get(id)?.role ?? "");
  return !secret && (audience === "all" || audience.some(isOther));
}

/** Which of some answers a moderator sees, whatever was ruled on them. */
export function answersModeratedBy(
  record: RecordIndex,
  asked: Event<"asked">,
  moderator: Seat,
  answers: readonly Event<"answered">[],
): Said[] {
  return new Reader(record, moderator).said(
    asked,
    answers.filter((answer) => isAloud(record, answer)),
  );
}
