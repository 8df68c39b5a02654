import { chmodSync, cpSync, existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { serversHome } from "../src/rooms/studies/opening.ts";
import { backUp, move, restore } from "../src/run/backup.ts";
import { joining } from "../src/run/briefing.ts";
import { serve } from "../src/server/serve.ts";
import { withDatabase } from "../src/store/sql/database.ts";
import { Peers } from "../src/store/sql/peers.ts";
import { startWorker } from "../src/worker/worker.ts";
import { desk } from "./command.ts";
import { lacksPostgres, newPostgres, query } from "./postgres.ts";
import { startFolkmoot, until } from "./server.ts";
import { filesIn } from "./studied.ts";

const OPENING = { type: "opened", step: "", key: "record", audience: "all", content: { question: "Why?" } };
const person = (id) => joining({ id, name: id, role: "member", kind: "person" });

/** A data folder with a study, and a record of several pages from which someone was erased. */
async function deployment() {
  const place = await desk({ "data/studies/a/study.json": "{}" });
  const file = place.path("data/folkmoot.db");
  await withDatabase(file, async ({ records }) => {
    await records.create("room", [OPENING, ...Array.from({ length: 600 }, (_, at) => person(`p${at}`))]);
    await records.erase("room", "p7");
  });
  return { ...place, file };
}

const linesIn = (location) =>
  withDatabase(location, async ({ records }) => {
    const lines = [];
    for await (const line of records.lines("room")) lines.push(line);
    return lines;
  });

it("a restored backup has the very same lines and studies, and nothing is ever overwritten", async () => {
  const { path, file, read } = await deployment();
  const { records } = await backUp(path("data"), path("kept"), {});
  expect(records).toEqual([{ id: "room", events: 602, head: JSON.parse((await linesIn(file)).at(-1)).hash }]);
  expect(readdirSync(path("kept"))).toEqual(["folkmoot.db", "studies"]);
  expect((await restore(path("kept"), path("new"), {})).records).toEqual(records);
  expect(await linesIn(path("new/folkmoot.db"))).toEqual(await linesIn(file));
  expect(read("new/studies/a/study.json")).toBe("{}");
  await expect(backUp(path("data"), path("kept"), {})).rejects.toThrow("never overwritten");
  await expect(restore(path("kept"), path("data"), {})).rejects.toThrow("never overwritten");
  await expect(restore(path("nowhere"), path("other"), {})).rejects.toThrow("This is not a backup");
  await expect(move(path("data"), {})).rejects.toThrow("Set DATABASE_URL");
  await expect(move(path("data"), { DATABASE_URL: "mysql://db" })).rejects.toThrow("not a PostgreSQL address");
});

it("an earlier version's backup, which is read-only, is restored and stays as it was", async () => {
  const { path } = await desk({ "new/restore.partial/folkmoot.db": "What a killed restore left." });
  cpSync(new URL("promises/kept/database-2/data", import.meta.url), path("kept"), { recursive: true });
  const within = (folder) =>
    ["", ...readdirSync(path(folder), { recursive: true })].map((one) => path(`${folder}/${one}`));
  const before = filesIn(path("kept"));
  for (const one of within("kept")) chmodSync(one, statSync(one).isFile() ? 0o400 : 0o500);
  try {
    for (const env of lacksPostgres ? [{}] : [{ DATABASE_URL: await newPostgres() }, {}]) {
      const made = await restore(path("kept"), path("new"), env);
      expect(made.from).toBe(path("kept/folkmoot.db"));
      expect(made.records).not.toEqual([]);
      expect(filesIn(path("kept"))).toEqual(before);
      expect(existsSync(path("new/restore.partial"))).toBe(false);
    }
  } finally {
    for (const one of within("kept")) chmodSync(one, 0o700);
  }
  expect(filesIn(path("new/studies"))).toEqual(filesIn(path("kept/studies")));
  expect(within("new").filter((one) => !(statSync(one).mode & 0o200))).toEqual([]);
});

it("a backup is restored with what its log holds, and a faulty one is named and leaves nothing", async () => {
  const { path, file } = await deployment();
  await withDatabase(file, async ({ sql, records }) => {
    await records.create("late", [OPENING]);
    cpSync(path("data"), path("logged"), { recursive: true });
    await sql.updateTable("records").set({ head: "0" }).execute();
    cpSync(path("data"), path("cut"), { recursive: true });
    await sql.insertInto("versions").values({ version: 999 }).execute();
    cpSync(path("data"), path("newer"), { recursive: true });
  });
  const restored = (name) => restore(path(name), path("new"), {});
  await expect(restored("cut")).rejects.toThrow(`${path("cut/folkmoot.db")}, record room`);
  await expect(restored("newer")).rejects.toThrow(`${path("newer/folkmoot.db")}: A newer Folkmoot`);
  const before = filesIn(path("logged"));
  expect(before["folkmoot.db-wal"].length).toBeGreaterThan(0);
  expect((await restored("logged")).records.map(({ id }) => id).sort()).toEqual(["late", "room"]);
  expect(Object.entries(filesIn(path("logged"))).map(([name, bytes]) => before[name]?.equals(bytes))).toEqual(
    Object.keys(before).map(() => true),
  );
});

it.skipIf(lacksPostgres)("studies go to PostgreSQL and come back with every byte, in each way", async () => {
  const study = "data/studies/0123456789abcdef";
  const { path } = await desk({
    [`${study}/study.json`]: '{ "id": "0123456789abcdef", "title": "Ça\\u0000", "state": "running" }\n',
    [`${study}/given/brand.new`]: "An upload.",
    [`${study}/paid/episodes/1/empty`]: "",
  });
  writeFileSync(path(`${study}/paid/vectors.cache`), Buffer.from(Array.from({ length: 256 }, (_, at) => at)));
  const files = filesIn(path("data/studies"));
  writeFileSync(path(`${study}/paid/record.jsonl.lock`), "1 - elsewhere");
  cpSync(path("data"), path("old"), { recursive: true });
  await withDatabase(path("data/folkmoot.db"), async () => {});
  const expectWhole = async (data: string, env: Record<string, string>, out: string) => {
    await backUp(path(data), path(out), env);
    expect(filesIn(path(`${out}/studies`)), out).toEqual(files);
  };
  const [moved, restored, upgraded] = await Promise.all(
    [0, 1, 2].map(async () => ({ DATABASE_URL: await newPostgres() })),
  );
  const adopted = (data: string) =>
    withDatabase(upgraded.DATABASE_URL, async ({ sql }) => {
      const home = await serversHome(sql, path(data), async () => {});
      return home.list().finally(() => home.close());
    });

  await expectWhole("data", {}, "first");
  // Those beside SQLite are another deployment's.
  expect(await adopted("data")).toEqual([]);
  await move(path("data"), moved);
  expect(readdirSync(path("data"))).toEqual(["moved-studies", "moved.db"]);
  await expect(backUp(path("data"), path("unset"), {})).rejects.toThrow("It was moved to PostgreSQL");
  await expectWhole("none", moved, "second");
  await restore(path("second"), path("none"), restored);
  await expect(restore(path("second"), path("none"), restored)).rejects.toThrow("never overwritten");
  await expectWhole("none", restored, "third");
  await restore(path("third"), path("back"), {});
  expect(filesIn(path("back/studies"))).toEqual(files);

  await expectWhole("old", upgraded, "before");
  expect(await adopted("old")).toMatchObject([{ state: "stopped" }]);
  expect([filesIn(path("old")), existsSync(path("data/studies"))]).toEqual([{}, false]);
  await expectWhole("none", upgraded, "after");
});

it("a server says when its data has moved, and on PostgreSQL makes no data folder", async () => {
  const { path } = await desk({ "data/moved.db": "" });
  const said = [];
  const options = { port: 0, runs: path("runs"), say: (message) => said.push(message) };
  await (await serve({ ...options, data: path("data") })).close();
  expect(said).toEqual([expect.stringContaining("DATABASE_URL is not set")]);
  if (lacksPostgres) return;
  await (await serve({ ...options, data: path("none"), databaseUrl: await newPostgres(), work: false })).close();
  expect(existsSync(path("none"))).toBe(false);
});

it("a record that was changed is named, and no backup is left", async () => {
  const { path, file } = await deployment();
  await withDatabase(file, ({ sql }) =>
    sql
      .updateTable("events")
      .set(({ fn, val }) => ({ line: fn("replace", ["line", val("member"), val("chair")]) }))
      .where("position", "=", 300)
      .execute(),
  );
  await expect(backUp(path("data"), path("kept"), {})).rejects.toThrow(
    "record room, event 300: Its content was changed.",
  );
  expect(readdirSync(path("."))).toEqual(["data"]);
});

it.skipIf(lacksPostgres)("nothing is restored or moved under a server, a worker or an experiment", async () => {
  const { path } = await deployment();
  await backUp(path("data"), path("kept"), {});
  const url = await newPostgres();
  const env = { DATABASE_URL: url };
  const refuses = async (why) => {
    await expect(restore(path("kept"), path("new"), env)).rejects.toThrow(why);
    await expect(move(path("data"), env)).rejects.toThrow(why);
  };
  const server = await Peers.open(url, "server");
  await refuses("A server or a worker is using this database");
  await server.close();
  const worker = await startWorker({ url, slots: { rooms: 0 }, say() {} });
  await refuses("A server or a worker is using this database");
  await worker.stop();
  await until(
    async () =>
      (await query(url, "select from pg_stat_activity where datname = current_database() and application_name != ''"))
        .length === 0,
  );
  await query(url, "insert into folkmoot.batches values ('b', '{}', '{}')");
  await refuses("folkmoot batches");
  await query(url, "delete from folkmoot.batches");
  expect((await restore(path("kept"), path("new"), env)).records).toHaveLength(1);
});

it.skipIf(lacksPostgres)("a live room moves to PostgreSQL and comes back, with its head and its links", async () => {
  const server = await startFolkmoot({ env: { DATABASE_URL: "" } });
  onTestFinished(server.close);
  const json = async (...args) => {
    const { out, err, code } = await server.folkmoot([...args, "--json"]);
    expect(code, err).toBe(0);
    return JSON.parse(out);
  };
  const room = await server.open("listen");
  const [ann] = await room.seat({ name: "Ann", email: "ann@example.org" }, { name: "Bob" });
  const { records } = await json("backup", "--out", "first");

  server.env.DATABASE_URL = await newPostgres();
  expect(await server.folkmoot(["move"])).toMatchObject({ code: 2, err: expect.stringContaining("Another server") });
  await server.stop();
  expect((await json("move")).records).toEqual(records);
  expect(existsSync(join(server.cwd, "folkmoot-data/folkmoot.db"))).toBe(false);
  await server.start();
  await room.begin();
  expect(await ann.task()).toBeTruthy();
  expect((await json("erase", "--room", room.id, "--seat", "Bob")).events).toBeGreaterThan(0);
  await json("backup", "--out", "second");
  expect((await server.folkmoot(["restore", "first"])).code).toBe(2);
  await server.stop();

  server.env.DATABASE_URL = "";
  await json("restore", "second");
  await server.start();
  expect(await ann.task()).toBeTruthy();
  expect((await room.desk()).seats.flatMap(({ email }) => email ?? [])).toEqual(["ann@example.org"]);
});
