import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { Unavailable } from "../../core/errors.ts";
import { Bench } from "./bench.ts";
import { ownCrew } from "./crew.ts";
import type { Filed } from "./home.ts";
import { openFolderHome } from "./homes/folder.ts";
import { Studies } from "./studies.ts";
import { work } from "./work.ts";

const id = "0123456789abcdef";

function newFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "folkmoot-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

it("a study whose process starts in an outage is told so, and is not at fault", async () => {
  const listener = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(listener, "listening");
  onTestFinished(() => void listener.close());
  const stock = { data: newFolder(), database: `postgres://127.0.0.1:${Object(listener.address()).port}/moot` };
  const job = { id, order: { kind: "stakeholders", run: "room" }, stock } as const;
  await expect(work(job, new AbortController().signal, () => {})).rejects.toThrow(Unavailable);
});

it("a study goes unasked when whoever erased from its run did not live to remove it", async () => {
  const data = newFolder();
  const home = await openFolderHome(data);
  await home.add({ id, run: "room", erasures: 0, state: "finished", order: {} } as Filed, async () => {});
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const [bench, say] = [new Bench(home, { database: "" }), vi.fn()];
  let erasures = 0;
  const setting = { erasuresIn: async () => erasures, release: async () => {}, withoutPaths: String, say };
  const studies = new Studies(home, bench, ownCrew(bench, say), setting);
  onTestFinished(() => studies.close());
  await vi.advanceTimersByTimeAsync(2000);
  expect(readdirSync(join(data, "studies"))).toEqual([id]);
  erasures = 1;
  await vi.advanceTimersByTimeAsync(60_000);
  expect(await home.find(id)).toBeUndefined();
  await vi.waitFor(() => expect(readdirSync(join(data, "studies"))).toEqual([]));
});
