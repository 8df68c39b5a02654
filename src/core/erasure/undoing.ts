import type { Act } from "../acts.ts";
import { type Event, idOf, isWithin, pathOf } from "../events.ts";
import { isObject } from "../json.ts";
import type { RecordIndex } from "../record.ts";
import { quotedIn } from "./borrowing.ts";

/** Whether an event cannot stand without another: it is an ask's answer or call, in a step, or put to a seat. */
export function hangsOn(event: Event, gone: Event): boolean {
  const path = pathOf(gone.step, gone.key);
  if (gone.type === "joined") return event.type === "asked" && event.seats?.includes(gone.seat ?? "") === true;
  if (gone.type !== "asked" && gone.type !== "started") return false;
  if (event.type === "finished" && isWithin(gone.step, pathOf(event.step, event.key))) return true;
  const isBeside = event.step === gone.step && event.key.split("#")[0] === gone.key;
  if (gone.type === "started") return isWithin(event.step, path) || (event.type === "finished" && isBeside);
  if (!isBeside || !["answered", "closed", "derived"].includes(event.type)) return false;
  const seat = event.seat ?? event.seats?.[0];
  return gone.seats ? gone.seats.includes(seat ?? "") : event.type !== "derived" || seat !== undefined;
}

/** The ids of some events, and of all that hang on them, quote them or are acts about them. */
export function withDependants(record: RecordIndex, first: readonly Event[]): string[] {
  const ids = new Set(first.map(idOf));
  const bearers = [...first];
  const refersToOne = (event: Event): boolean => {
    const detail = event.type === "acted" ? (event.content as Act | null)?.detail : null;
    const about = isObject(detail) ? [Object(detail).ask, Object(detail).answer] : [];
    return [...about, ...quotedIn(event.content)].some((id) => ids.has(id));
  };
  // What depends on an event comes after it, but for the answers to an ask that was issued again.
  for (let before = 0; before < ids.size; ) {
    before = ids.size;
    for (const event of [...record.events, ...record.suspense.events]) {
      const id = idOf(event);
      if (ids.has(id) || !(bearers.some((gone) => hangsOn(event, gone)) || refersToOne(event))) continue;
      ids.add(id);
      if (event.type === "asked" || event.type === "started" || event.type === "joined") bearers.push(event);
    }
  }
  return [...ids];
}

/** The events that share a count of takes: all asks with one key, or else those with one id. */
export const slotOf = (heading: Parameters<typeof idOf>[0]): string =>
  idOf(heading.type === "asked" ? { type: "asked", step: heading.step, key: heading.key } : heading);
