import { within } from "../../jobs/within.ts";

// The child's end of the line that `forking.ts` makes.

/** A word that cannot be sent has nobody left to hear it. */
export function tellParent(word: object): void {
  if (process.connected) process.send?.(word, undefined, {}, () => {});
}

/** This process lives as long as its line does, and then gives `finish` so long for its last writes. */
export function obeyParent<Order>(
  obey: (order: Order) => unknown,
  finish: () => Promise<unknown>,
  lastWritesMs: number,
): void {
  async function leave(): Promise<void> {
    await within(lastWritesMs, finish()).catch(() => {});
    // An ordinary exit waits for llama.cpp's threads.
    process.kill(process.pid, "SIGKILL");
  }
  process.on("message", (order: Order) => obey(order)).on("disconnect", leave);
  // Ctrl-C, or a supervisor's stop, may reach the whole process group. The parent hangs up when it is ready to.
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
  if (!process.connected) void leave();
}
