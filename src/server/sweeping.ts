import { messageOf, Unavailable } from "../core/errors.ts";
import { removeAbandonedUploads } from "../rooms/archive/uploads.ts";
import type { Hub } from "../rooms/hub.ts";
import { discardAbandoned } from "../store/sql/erase.ts";

const EVERY_MS = 60_000;
/** Any server may be making a room, so only a long silence shows that its maker is gone. */
const SILENCE_MS = 30 * 60_000;

/** Removes what a kill left of rooms that were being made, now and until the returned function is called. */
export async function keepSweeping({ database, say }: Pick<Hub, "database" | "say">): Promise<() => Promise<void>> {
  async function sweep(): Promise<void> {
    const since = new Date(Date.now() - SILENCE_MS);
    for (const one of await Promise.allSettled([
      discardAbandoned(database.sql, since),
      removeAbandonedUploads(since),
    ])) {
      if (one.status === "fulfilled" || one.reason instanceof Unavailable) continue;
      say(`What a kill left behind could not be removed: ${messageOf(one.reason)}`);
    }
  }
  let last = sweep();
  await last;
  const timer = setInterval(() => {
    last = last.then(sweep);
  }, EVERY_MS).unref();
  return () => {
    clearInterval(timer);
    return last;
  };
}
