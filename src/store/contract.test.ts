import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { describe, expect, it, onTestFinished } from "vitest";
import { eventsIn } from "../../test/erasing.ts";
import { dumpOf, lacksPostgres, newPostgres } from "../../test/postgres.ts";
import { sit } from "../../test/table.ts";
import { text } from "../core/forms.ts";
import type { Entry } from "../core/store.ts";
import { eraseFromFile, writeLines } from "./erase.ts";
import { openFileStore } from "./file.ts";
import { openDatabase } from "./sql/database.ts";
import { verifyRecord } from "./verify.ts";

// What every store promises.

const moduleAt = (path: string) => JSON.stringify(new URL(path, import.meta.url).href);

const STORES = {
  "a file": (file: string) => ({
    open: () => openFileStore(file),
    opening: `await (await import(${moduleAt("./file.ts")})).openFileStore(${JSON.stringify(file)})`,
    erase: (seat: string) => eraseFromFile(file, seat),
    written: async () => file,
  }),
  SQLite: (file: string) => inDatabase(file, file),
  ...(!lacksPostgres && { PostgreSQL: async (file: string) => inDatabase(await newPostgres(), file) }),
};

async function inDatabase(location: string, file: string) {
  const { records, close } = await openDatabase(location);
  onTestFinished(close);
  await records.create("room", []);
  return {
    open: () => records.lease("room"),
    opening: `(await (await import(${moduleAt("./sql/database.ts")})).openDatabase(${JSON.stringify(location)})).records.open("room")`,
    erase: (seat: string) => records.erase("room", seat),
    written: () => writeLines(`${file}.jsonl`, records.lines("room")).then(() => `${file}.jsonl`),
    // PostgreSQL's own files are its operator's, so there it is every row that is searched.
    ...(location !== file && { held: () => dumpOf(location) }),
  };
}

const note = (key: string, more: Partial<Entry["heading"]> = {}, content = '{"value":"é😀"}'): Entry => ({
  heading: { type: "derived", step: "", key, audience: [], ...more },
  content,
});
const vote = (seat: string, item: number, value = "yes") =>
  note("c", { type: "answered", seat, item: `${seat}-${item}`, crowd: true, request: "r" }, JSON.stringify({ value }));
const seated = (id: string) =>
  note(
    "seat",
    { type: "joined", seat: id },
    JSON.stringify({ id, name: `zqx-${id}-name`, role: "member", kind: "person" }),
  );
const outcomes = (receipts) => receipts.map((receipt) => receipt.refused ?? receipt.position);

describe.each(Object.entries(STORES))("%s", (_, make) => {
  async function fresh() {
    const folder = mkdtempSync(join(tmpdir(), "folkmoot-store-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const kept = await make(join(folder, "record"));
    async function within<T>(work: (store) => Promise<T>): Promise<T> {
      const store = await kept.open();
      return work(store).finally(() => store.close());
    }
    const files = () => readdirSync(folder).map((name) => join(folder, name));
    const held = async () =>
      files()
        .map((file) => readFileSync(file, "latin1"))
        .join();
    return { held, ...kept, within, files, append: (...entries: Entry[]) => within((store) => store.append(entries)) };
  }

  it("gives positions in the order of sending, and keeps a content's very bytes for its owner alone", async () => {
    const { within, written, files } = await fresh();
    const content = `{ "value": 1.50, "odd": "\\u0000 \\ud800 ' ; --", "long": "${"é".repeat(200_000)}" }`;
    const receipts = await within((store) =>
      Promise.all([store.append([note("a", {}, content), note("b")]), store.append([]), store.append([note("c")])]),
    );
    expect(receipts.map(outcomes)).toEqual([[0, 1], [], [2]]);
    expect(readFileSync(await written(), "utf8")).toContain(`"content":${content}}\n`);
    const given = receipts.flat().map(({ hash }) => ({ hash, from: "a receipt" }));
    expect(await verifyRecord(await written(), given)).toMatchObject({ ok: true, events: 3 });
    if (process.platform !== "win32") for (const file of files()) expect(statSync(file).mode & 0o777).toBe(0o600);
  });

  it("drops repeats, and takes answers only while their ask is open, even when opened again", async () => {
    const { append } = await fresh();
    const answer = (seat: string, request?: string) => note("q", { type: "answered", seat, request });
    const ask = (type: string) => note("q", { type, seats: ["ann", "bob"] });
    const first = await append(answer("ann"), ask("asked"), answer("ann", "1"), answer("ann", "1"), answer("cy"));
    expect(outcomes(first)).toEqual(["not-asked", 0, 1, "repeat", "not-asked"]);
    expect(outcomes(await append(answer("ann", "2"), ask("closed"), answer("bob")))).toEqual([2, 3, "closed"]);
    expect(outcomes(await append(answer("ann", "1"), answer("ann", "3"), ask("asked")))).toEqual([
      "repeat",
      "closed",
      "repeat",
    ]);
  });

  it("takes any key and seat", async () => {
    const { append } = await fresh();
    const odd = { step: "a\0b", seat: `\0'"\\é${"long ".repeat(40)}` };
    const receipts = await append(
      note("\0", { type: "asked", step: odd.step, seats: [odd.seat] }),
      note("\0", { type: "answered", ...odd }),
    );
    expect(outcomes(receipts)).toEqual([0, 1]);
  });

  it("is read by step, seat, position and crowd, across pages", async () => {
    const { within } = await fresh();
    await within(async (store) => {
      const votes = Array.from({ length: 1200 }, (_, at) => vote(at % 2 ? "ann" : "bob", at));
      await store.append([note("c", { type: "asked" }), note("a", { step: "s" }), ...votes]);
      await store.append([note("b", { step: "s/t", seat: "ann" }), note("d", { step: "st" })]);
      const positions = async (only) => (await eventsIn(store, only)).map(({ position }) => position);
      expect(await positions({})).toEqual(Array.from({ length: 1204 }, (_, at) => at));
      expect(await positions({ step: "s" })).toEqual([1, 1202]);
      expect(await positions({ crowd: false, from: 1 })).toEqual([1, 1202, 1203]);
      expect(await positions({ crowd: true, from: 1200 })).toEqual([1200, 1201]);
      expect(await positions({ seat: "ann" })).toEqual([...votes.flatMap((_, at) => (at % 2 ? at + 2 : [])), 1202]);
      expect(await positions({ seat: "ann", crowd: false })).toEqual([1202]);
    });
  });

  it("lets a run resume with nothing asked again", async () => {
    const { within } = await fresh();
    const procedure = async (table) => (await table.askAll("a", table.members, text("Speak."))).answers;
    const whole = await within((store) => sit(procedure, { store }));
    expect(await within((store) => sit(procedure, { store }))).toMatchObject({ outcome: whole.outcome, puts: [] });
  });

  it("keeps all that it acknowledged through kill -9", async () => {
    const { opening, written, append } = await fresh();
    const script = `const store = ${opening}; let count = 0;
      for (let client = 0; client < 8; client++) (async () => { for (;;) {
        const heading = { type: "derived", step: "", key: "k" + count++, audience: [] };
        console.log((await store.append([{ heading, content: "1" }]))[0].hash);
      } })();`;
    const child = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script]);
    const ended = once(child, "exit");
    const hashes: string[] = [];
    for await (const line of createInterface(child.stdout)) if (hashes.push(line) === 200) child.kill("SIGKILL");
    await ended;
    expect(hashes.length).toBeGreaterThanOrEqual(200);
    await append(note("after"));
    const given = hashes.map((hash) => ({ hash, from: "a receipt" }));
    expect(await verifyRecord(await written(), given)).toMatchObject({ ok: true });
  });

  it("erases one person after another from its very bytes, and every receipt still holds", async () => {
    const { append, erase, held, written } = await fresh();
    const ids = Array.from({ length: 12 }, (_, at) => `p${(at * 5) % 12}`);
    const receipts = await append(...ids.map(seated), note("c", { type: "asked" }, "{}"));
    for (let item = 0; item < 12; item++) {
      const length = (at: number) => [1, 8, 40, 700][(item * 7 + at * 3) % 4];
      receipts.push(...(await append(...ids.map((id, at) => vote(id, item, `zqx-${id}-says `.repeat(length(at)))))));
    }
    for (const [at, id] of ids.entries()) {
      expect(await held()).toContain(`zqx-${id}-says`);
      expect(await erase(id)).toEqual({ events: 13, remains: ["copies"] });
      const left = await held();
      expect(ids.slice(0, at + 1).filter((gone) => left.includes(`zqx-${gone}-`))).toEqual([]);
    }
    expect(await erase("p0")).toMatchObject({ events: 0 });
    await expect(erase("nobody")).rejects.toThrow('no seat "nobody"');
    expect(await append(vote("p0", 99))).toEqual([{ refused: "closed" }]);
    const given = receipts.map(({ hash }) => ({ hash, from: "a receipt" }));
    expect(await verifyRecord(await written(), given)).toMatchObject({ ok: true, events: receipts.length + 12 });
  });
});
