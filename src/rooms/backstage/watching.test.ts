import { expect, it, vi } from "vitest";
import { fakeInstruments, memoryStore } from "../../../test/table.ts";
import { actOf } from "../../core/acts.ts";
import { Journal } from "../../core/journal.ts";
import { watch } from "./watching.ts";

it("runs every watcher after news, whichever fails, and reports a failure once", async () => {
  const journal = await Journal.open(memoryStore());
  const stop = new AbortController();
  const [said, seen] = [[], []];
  const broken = () => Promise.reject(new Error("No embedder."));
  const counting = async () => void seen.push(journal.record.events.length);
  const on = { journal, instruments: fakeInstruments(), signal: stop.signal };
  const watching = watch(on, [broken, counting], (message) => said.push(message));
  await vi.waitFor(() => expect(seen).toEqual([0]), 10_000);
  await journal.submit(...["one", "two"].map((key) => actOf("reminded", {}, { key })));
  await vi.waitFor(() => expect(seen).toEqual([0, 2]), 10_000);
  stop.abort();
  await watching;
  expect(said).toEqual([expect.stringContaining("No embedder.")]);
});
