import type { Act } from "./acts.ts";
import { storedContentOf } from "./erasure/borrowing.ts";
import { Asks } from "./erasure/erasing.ts";
import { around, type Event, idOf, isWithin, pathOf } from "./events.ts";
import { hasCrowd } from "./kinds.ts";
import type { RecordIndex } from "./record.ts";
import type { Store } from "./store.ts";

/** What the procedure had done before a step, and did again after an erasure, which puts it later on the record. */
function redoneBefore(record: RecordIndex, start: Event<"started">): Event[] {
  if (record.lastErasure < 0) return [];
  const heard = new Set<string>();
  for (let at: Event<"started"> | undefined = start; at?.content; at = record.startOf(at.step)) {
    const { from, ids } = at.content.heard;
    for (const id of record.heardIn(at.step).slice(0, from + ids.length)) {
      const event = record.get(id);
      if (event) heard.add(pathOf(event.step, event.key));
    }
  }
  return record.events.slice(record.positionOf(start)).filter((event) => {
    const { type, step, key, seat = "" } = event;
    let path = type === "joined" ? around(seat) : pathOf(step, key.split("#")[0] as string);
    while (path !== "" && !heard.has(path)) path = around(path);
    return path !== "";
  });
}

/**
 * The events that a fork at a step keeps: the seats and their briefings, the steps that had finished when it
 * started, and what the steps around it had done by then. The opening is the fork's own.
 */
export function pastOf(record: RecordIndex, start: Event<"started">): Event[] {
  const past = [...record.events.slice(1, record.positionOf(start)), ...redoneBefore(record, start)];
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
    if (type === "acted" || type === "erased" || type === "undone" || !isKept(step)) return false;
    if (type === "joined" && record.seats.get(event.seat ?? "")?.role !== "member") {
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
  return afresh(record.events.filter((event) => copied.has(event) || isRuling(event) || event.type === "erased"));
}

/** Events as a new record takes them: as stored, with nothing undone, and each ask ahead of its answers. */
function afresh(events: readonly Event[]): Event[] {
  const asks = new Asks();
  for (const event of events) asks.see(event);
  const ordered = new Set(
    events.flatMap((event): Event[] => (event.type === "answered" ? [asks.of(event) ?? event, event] : [event])),
  );
  const derived = new Map(events.filter(({ type }) => type === "derived").map((event) => [idOf(event), event]));
  return [...ordered].flatMap((event) => {
    if (event.type === "derived" && derived.get(idOf(event)) !== event) return [];
    const { take: _, ...heading } = event;
    const content = event.type === "erased" ? { ...event.content, positions: [] } : storedContentOf(event);
    return { ...heading, content } as Event;
  });
}

/** The events with their crowds' entries, which no index holds, each put back ahead of its collection's close. */
export async function* withCrowds(events: readonly Event[], source: Pick<Store, "read">): AsyncGenerator<Event> {
  const crowded = new Set<string>();
  for (const event of events) {
    const { type, step, key } = event;
    if (type === "asked" && hasCrowd(event)) {
      crowded.add(pathOf(step, key));
    }
    if (type === "closed" && crowded.has(pathOf(step, key))) {
      for await (const entry of source.read({ step, crowd: true })) {
        if (entry.step === step && entry.key === key && entry.content) yield { ...entry, take: undefined };
      }
    }
    yield event;
  }
}
