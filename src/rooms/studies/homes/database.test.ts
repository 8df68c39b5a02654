import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { lacksPostgres, newPostgres } from "../../../../test/postgres.ts";
import { filesIn } from "../../../../test/studied.ts";
import { openDatabase } from "../../../store/sql/database.ts";
import { Overtaken } from "../../../store/sql/mirror.ts";
import type { Filed } from "../home.ts";
import { DatabaseHome } from "./database.ts";

const id = "0123456789abcdef";
const ALL = { id, path: "" } as const;

/** Two processes' homes, and a study that "first" holds. */
async function deployment() {
  const database = await openDatabase(await newPostgres());
  const released: string[] = [];
  const open = () => DatabaseHome.open(database.sql, async (one) => void released.push(one));
  const [a, b] = [await open(), await open()];
  onTestFinished(() => Promise.all([a.close(), b.close()]).then(database.close));
  await a.add({ id, state: "running", errand: { holder: "first" } } as Filed, async () => {});
  const loan = await a.lend(id, "first", { read: [], written: [ALL] });
  onTestFinished(loan.close);
  mkdirSync(loan.cabinet.pathOf(id, "paid"), { recursive: true });
  const seenBy = (home: DatabaseHome) => home.reading(ALL, async () => filesIn(home.cabinet.pathOf(id, "")));
  return { database, a, b, loan, released, seenBy };
}

it.skipIf(lacksPostgres)("another process sees the very bytes that were saved, however the files changed", async () => {
  const { b, loan, seenBy } = await deployment();
  let state = 7;
  const draw = (below: number): number => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  const bytes = () => Buffer.from(Array.from({ length: draw(40) }, () => draw(256)));
  for (let round = 0; round < 40; round++) {
    const file = loan.cabinet.pathOf(id, "paid", ["a", "deep/b", "ü c"][draw(3)]);
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, bytes());
    // A torn line is cut off, and the record then grows past where it was.
    if (draw(4) === 0) writeFileSync(file, Buffer.concat([readFileSync(file).subarray(0, draw(20)), bytes(), bytes()]));
    if (draw(6) === 0) rmSync(file);
    await loan.save();
    if (draw(2) === 0) expect(await seenBy(b)).toEqual(filesIn(loan.cabinet.pathOf(id, "")));
  }
});

it.skipIf(lacksPostgres)(
  "only the new end of a record is sent, and what is replaced goes from every copy",
  async () => {
    const { database, a, b, loan, released, seenBy } = await deployment();
    const record = loan.cabinet.pathOf(id, "paid/record.jsonl");
    writeFileSync(`${record}.lock`, "mine");
    for (const size of [9 * 2 ** 20 + 1, 5]) {
      appendFileSync(record, Buffer.alloc(size, `${size} `));
      await loan.save();
      expect(Object.values(await seenBy(b)).map((bytes) => bytes.equals(readFileSync(record)))).toEqual([true]);
    }
    const starts = await database.sql.selectFrom("pieces").select("start").orderBy("start").execute();
    expect(starts.at(-1).start).toBe(9 * 2 ** 20 + 1);

    await a.writing(ALL, async () => writeFileSync(a.cabinet.pathOf(id, "paid/record.jsonl"), "[erased]"));
    await b.tidy();
    expect([filesIn(b.cabinet.data), released]).toEqual([{}, [id]]);
    await b.remove(id, async () => {});
    await a.tidy();
    expect([filesIn(a.cabinet.data), await database.sql.selectFrom("pieces").selectAll().execute()]).toEqual([{}, []]);
  },
);

it.skipIf(lacksPostgres)("clearing the temporary folder deletes nothing from the database", async () => {
  const { b, loan, seenBy } = await deployment();
  writeFileSync(loan.cabinet.pathOf(id, "paid/report.html"), "Paid for.");
  await loan.save();
  await seenBy(b);
  for (const { data } of [loan.cabinet, b.cabinet])
    for (const path of [data, `${data}.lock`]) rmSync(path, { recursive: true });
  await expect(loan.save()).rejects.toThrow(Overtaken);
  expect(await seenBy(b)).toEqual({ "paid/report.html": Buffer.from("Paid for.") });
});

it.skipIf(lacksPostgres)("a stale holder saves nothing, nor does one whose files were changed meanwhile", async () => {
  const { a, b, loan, seenBy } = await deployment();
  writeFileSync(loan.cabinet.pathOf(id, "paid/report.html"), "stale");
  await b.change(id, () => ({ errand: { holder: "second" } }));
  await expect(loan.save()).rejects.toThrow(Overtaken);
  expect(await seenBy(b)).toEqual({});

  const edit = (home: DatabaseHome, text: string, meanwhile?: () => Promise<void>): Promise<void> =>
    home.writing({ id, path: "edited.yaml" }, () => home.cabinet.write(id, "edited.yaml", text).then(meanwhile));
  await expect(edit(a, "Ann's", () => edit(b, "Bob's"))).rejects.toThrow(Overtaken);
  expect(await seenBy(a)).toEqual({ "edited.yaml": Buffer.from("Bob's") });
});
