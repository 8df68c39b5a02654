import { around, type Event, idOf, isWithin, pathOf } from "./events.ts";
import type { RecordIndex } from "./record.ts";

/**
 * The events that a fork at a step keeps: the seats and their briefings, the steps that had finished when it
 * started, and what the steps around it had done by then. The opening is the fork's own.
 */
export function pastOf(record: RecordIndex, start: Event<"started">): Event[] {
  const past = record.events.slice(1, record.positionOf(start));
  const finished = new Set(past.flatMap((event) => (event.type === "finished" ? [pathOf(event.step, event.key)] : [])));
  const closed = new Set(
    past.flatMap(({ type, step, key, seats = [undefined] }) =>
      type === "closed" ? seats.map((seat) => idOf({ type: "answered", step, key, seat })) : [],
    ),
  );
  const isKept = (path: string): boolean => isWithin(start.step, path) || (finished.has(path) && isKept(around(path)));

  return past.filter((event) => {
    const { type, step, key } = event;
    if (type === "started" || type === "finished") return isKept(pathOf(step, key));
    if (type === "acted" && event.content?.act === "moderated") return true;
    if (type === "acted" || type === "erased" || !isKept(step)) return false;
    if (type === "joined" && event.content?.role !== "member") {
      const seatedIn = around(event.seat ?? "");
      return !record.startOf(seatedIn) || isKept(seatedIn);
    }
    const seat = event.seat ?? event.seats?.[0];
    if (step === "" || (seat === undefined && type !== "asked")) return true;
    // An ask that was still open, and the calls made for it, are left to be done again.
    const answer = { type: "answered", step, key: key.split("#")[0] as string };
    return closed.has(idOf({ ...answer, seat })) || closed.has(idOf(answer));
  });
}
