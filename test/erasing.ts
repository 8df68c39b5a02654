import { erasureEntry, planErasure } from "../src/core/erasure/erasing.ts";
import type { StoredEvent } from "../src/core/events.ts";
import type { Store } from "../src/core/store.ts";
import { type MemoryStore, memoryStore } from "./table.ts";

export async function eventsIn(store: Pick<Store, "read">, only = {}): Promise<StoredEvent[]> {
  const events: StoredEvent[] = [];
  for await (const event of store.read(only)) events.push(event);
  return events;
}

/** A copy of a store in memory, with a seat erased as the real stores erase it. */
export async function without(store: MemoryStore, seat: string): Promise<MemoryStore> {
  const events = await eventsIn(store);
  const plan = planErasure(
    events.filter(({ crowd }) => !crowd),
    seat,
  );
  if (!plan) throw new Error(`${seat} has no seat.`);
  const crowd = events.filter((event) => event.crowd && plan.seats.some(({ id }) => id === event.seat));
  const blank = new Set([...plan.positions, ...crowd.map(({ position }) => position)]);
  return memoryStore([
    ...store.entries.map((entry, at) => (blank.has(at) ? { ...entry, content: "null" } : entry)),
    erasureEntry(seat, plan.seats, [...blank], events.length),
  ]);
}
