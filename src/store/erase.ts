import { open, rename, rm } from "node:fs/promises";
import { type Erasure, erasureEntry, planErasure } from "../core/erasure/erasing.ts";
import { InputError } from "../core/errors.ts";
import type { StoredEvent } from "../core/events.ts";
import { blanked, Chain, seal } from "./chain.ts";
import { chunked } from "./copies.ts";
import { linesOf, openFileStore, readRecord } from "./file.ts";

/** Writes a file that is for its owner alone, and appears whole and durable or not at all. */
export async function writeLines(file: string, lines: AsyncIterable<string>): Promise<void> {
  const draft = `${file}.new`;
  await rm(draft, { force: true });
  const handle = await open(draft, "wx", 0o600);
  try {
    for await (const chunk of chunked(lines)) await handle.appendFile(chunk);
    await handle.datasync();
    await handle.close();
    await rename(draft, file);
  } finally {
    await handle.close();
    await rm(draft, { force: true });
  }
}

/** Erases a seat from a record file, which no driver may have open. */
export async function eraseFromFile(file: string, seat: string): Promise<Erasure> {
  // Opening it takes the lease, and mends a torn last line.
  const store = await openFileStore(file);
  try {
    const chain = new Chain();
    const events: StoredEvent[] = [];
    const crowd = new Map<string | undefined, number[]>();
    for await (const event of readRecord(file, chain)) {
      if (!event.crowd) events.push(event);
      else if (event.content) {
        const own = crowd.get(event.seat) ?? [];
        crowd.set(event.seat, own);
        own.push(event.position);
      }
    }
    const plan = planErasure(events, seat);
    if (!plan) throw new InputError(`It has no seat ${JSON.stringify(seat)}.`, { file });
    const positions = new Set(plan.positions.concat(...plan.seats.map(({ id }) => crowd.get(id) ?? [])));
    const entry = erasureEntry(seat, plan.seats, [...positions], chain.length);
    async function* lines(): AsyncGenerator<string> {
      let position = 0;
      for await (const { text } of linesOf(file)) yield positions.has(position++) ? blanked(text) : text;
      yield seal(entry, chain.length, chain.head).line;
    }
    if (positions.size > 0) await writeLines(file, lines());
    return { events: positions.size, remains: plan.remains };
  } finally {
    await store.close();
  }
}
