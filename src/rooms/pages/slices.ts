import { setImmediate as nextTurn } from "node:timers/promises";

const AT_ONCE = 1000;

/** Goes through a list that may hold a whole city, and lets other requests in between its slices. */
export async function inSlices<T>(all: readonly T[], visit: (one: T) => void): Promise<void> {
  for (let at = 0; at < all.length; at++) {
    if (at > 0 && at % AT_ONCE === 0) await nextTurn();
    visit(all[at] as T);
  }
}
