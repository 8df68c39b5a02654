import type { Act } from "./acts.ts";
import { around, type Event, idOf, isWithin, pathOf } from "./events.ts";
import type { RecordIndex } from "./record.ts";
import type { Store } from "./store.ts";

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

  const kept = past.filter((event) => {
    const { type, step, key } = event;
    if (type === "started" || type === "finished") return isKept(pathOf(step, key));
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

  // A ruling goes with its answer, even if it was made later. It keeps its side of the close.
  const answers = new Set(kept.flatMap((event) => (event.type === "answered" ? [idOf(event)] : [])));
  const isRuling = (event: Event): boolean => {
    const act = event.type === "acted" ? (event.content as Act | null) : null;
    return act?.act === "moderated" && answers.has(act.detail.answer);
  };
  const copied = new Set(kept);
  return record.events.filter((event) => copied.has(event) || isRuling(event));
}

/** The events with their crowds' entries, which no index holds, each put back ahead of its collection's close. */
export async function* withCrowds(events: readonly Event[], source: Pick<Store, "read">): AsyncGenerator<Event> {
  const crowded = new Set<string>();
  for (const event of events) {
    const { type, step, key } = event;
    if (type === "asked" && Object.values(event.content?.kinds ?? {}).some(({ crowd }) => crowd)) {
      crowded.add(pathOf(step, key));
    }
    if (type === "closed" && crowded.has(pathOf(step, key))) {
      for await (const entry of source.read({ step, crowd: true })) {
        if (entry.step === step && entry.key === key) yield entry;
      }
    }
    yield event;
  }
}
