import { getEventListeners, once } from "node:events";
import { expect, it } from "vitest";
import { withAny } from "./signals.ts";

it("aborts for the reason of whichever does, before the work or during it, and leaves no listener behind", async () => {
  const [lasting, brief] = [new AbortController(), new AbortController()];
  const signals = [lasting.signal, undefined, brief.signal];
  const during = withAny(signals, (signal) => once(signal, "abort").then(() => signal.reason));
  brief.abort("Enough.");
  expect(await during).toBe("Enough.");
  await expect(withAny(signals, async (signal) => signal.throwIfAborted())).rejects.toBe("Enough.");
  expect(await withAny([lasting.signal], async ({ aborted }) => aborted)).toBe(false);
  expect(getEventListeners(lasting.signal, "abort")).toEqual([]);
});
