import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../core/errors.ts";
import { flagger } from "../watchers/flags.ts";
import { marking } from "../watchers/markers.ts";
import type { Watcher } from "../watchers/watcher.ts";

/** News comes in bursts, and a watcher may go through the whole record. */
const BETWEEN_MS = 500;

/** By words alone, a post that merely used other words would be flagged. */
export const watchers = (isByWords: boolean): Watcher[] => (isByWords ? [marking] : [marking, flagger()]);

/** Runs the watchers in turn, at once and after any news, until the signal aborts. One that fails is tried again. */
export async function watch(
  on: Parameters<Watcher>[0],
  all: readonly Watcher[],
  say: (message: string) => void,
): Promise<void> {
  const { journal, signal } = on;
  const said = new Set<string>();
  let wake = (): void => {};
  const deafen = journal.listen(() => wake());
  signal.addEventListener("abort", () => wake(), { once: true });
  while (!signal.aborted) {
    const news = new Promise<void>((resolve) => {
      wake = resolve;
    });
    const began = performance.now();
    for (const watcher of all) {
      try {
        if (!signal.aborted) await watcher(on);
      } catch (error) {
        const message = `A check of a room failed, and the room goes on. ${messageOf(error)}`;
        if (!signal.aborted && !said.has(message)) say(message);
        said.add(message);
      }
    }
    const rest = Math.max(BETWEEN_MS, Math.min(performance.now() - began, 10 * BETWEEN_MS));
    await Promise.all([news, sleep(rest, undefined, { signal }).catch(() => {})]);
  }
  deafen();
}
