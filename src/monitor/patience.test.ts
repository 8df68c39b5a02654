import { expect, it, onTestFinished, vi } from "vitest";
import { patiently } from "./patience.ts";

it("gives up on a question that hangs, and does not pile more on it", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let fail = (_: Error) => {};
  const ask = vi.fn(async () => "there").mockReturnValueOnce(new Promise((_, reject) => (fail = reject)));
  const probe = patiently(ask);
  const answers = Promise.all([probe(), probe()]);
  await vi.runAllTimersAsync();
  expect([await answers, ask.mock.calls.length]).toEqual([[undefined, undefined], 1]);
  fail(new Error("Lost."));
  await vi.runAllTimersAsync();
  expect(await probe()).toBe("there");
});
