import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { CompiledQuery, Kysely } from "kysely";
import { describe, expect, it, onTestFinished } from "vitest";
import { eventsIn } from "../../../test/erasing.ts";
import { dumpOf, lacksPostgres, newPostgres, query } from "../../../test/postgres.ts";
import { InputError } from "../../core/errors.ts";
import { joining } from "../../run/briefing.ts";
import { Chain } from "../chain.ts";
import { openDatabase } from "./database.ts";
import { discardAbandoned } from "./erase.ts";
import { lend } from "./lent.ts";
import { isUrl } from "./location.ts";
import { postgresAt } from "./postgres.ts";
import { Records } from "./records.ts";
import { migrate } from "./schema.ts";
import { sqliteAt } from "./sqlite.ts";

const opening = {
  type: "opened",
  step: "",
  key: "record",
  audience: "all",
  content: { question: "Why?", seed: 1, setup: null },
};
const ann = joining({ id: "ann", name: "Zqx", role: "member", kind: "person" });
const note = (key, content = "1") => ({ heading: { type: "derived", step: "", key, audience: [] }, content });

function newFile() {
  const folder = mkdtempSync(join(tmpdir(), "folkmoot-sql-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "folkmoot.db");
}

const KINDS = [["SQLite", newFile], ...(lacksPostgres ? [] : [["PostgreSQL", () => newPostgres()]])];

async function opened(given: string | Promise<string> = newFile()) {
  const file = await given;
  const database = await openDatabase(file);
  onTestFinished(database.close);
  await database.records.create("room", [opening, ann]);
  return { ...database, file };
}

/** A second connection, with the queries that it has made. */
function logged(file) {
  const queries = [];
  const sql = new Kysely({ dialect: sqliteAt(file), log: ({ query }) => void queries.push(query) });
  onTestFinished(() => sql.destroy());
  return { queries, records: new Records(sql) };
}

it("logs ahead and syncs in full", async () => {
  const { sql } = await opened();
  const pragma = async (name) => (await sql.executeQuery(CompiledQuery.raw(`pragma ${name}`))).rows[0];
  expect([await pragma("journal_mode"), await pragma("synchronous")]).toEqual([
    { journal_mode: "wal" },
    { synchronous: 2 },
  ]);
});

it.each(KINDS)("in %s refuses a database from a newer version, and a file that is none", async (_, fresh) => {
  const { sql, file } = await opened(fresh());
  await sql.insertInto("versions").values({ version: 99 }).execute();
  await expect(openDatabase(file)).rejects.toThrow("A newer Folkmoot wrote this database");
  const other = newFile();
  writeFileSync(other, "Minutes of the last meeting. ".repeat(50));
  await expect(openDatabase(other)).rejects.toThrow(InputError);
});

it.each(KINDS)(
  "in %s makes a record whole or not at all, once, even from another in the same database",
  async (_, fresh) => {
    const { records, sql } = await opened(fresh());
    async function* failing() {
      yield opening;
      for (let at = 0; at < 600; at++) yield { ...note(`k${at}`).heading, content: 1 };
      throw new Error("The upload broke off.");
    }
    await expect(records.create("broken", failing())).rejects.toThrow("broke off");
    const fork = () => records.create("fork", records.open("room").read(), { parent: "room" });
    expect((await Promise.all([fork(), fork()])).sort()).toEqual([false, true]);
    expect(
      (await records.list()).map(({ id, parent, events, opening }) => [id, parent, events, opening.question]).sort(),
    ).toEqual([
      ["fork", "room", 2, "Why?"],
      ["room", null, 2, "Why?"],
    ]);
    expect(await sql.selectFrom("events").select("position").where("line", "!=", "").execute()).toHaveLength(4);
    await expect(records.open("broken").append([note("a")])).rejects.toThrow('There is no room "broken".');
  },
);

it.each(KINDS)("in %s sweeps what a killed maker left, and neither a room nor a lent record", async (_, fresh) => {
  const { records, sql, file, hasRoom } = await opened(fresh());
  const lines = [];
  for await (const line of records.lines("room")) lines.push(line);
  await sql.transaction().execute(async (within) => {
    await within
      .insertInto("errands")
      .values({ id: "e", batch: "b", task: "{}", record: await lend(within, lines) })
      .execute();
  });
  const holdsWords = async () =>
    isUrl(file)
      ? (await dumpOf(file)).includes("Zeppelins")
      : readdirSync(dirname(file)).some((name) => readFileSync(join(dirname(file), name)).includes("Zeppelins"));
  const seen = [];
  async function* stalling() {
    yield opening;
    for (let at = 0; at < 600; at++) yield { ...note(`k${at}`).heading, content: "Zeppelins" };
    for (const since of [Date.now() - 60_000, Date.now() + 1]) {
      await discardAbandoned(sql, new Date(since));
      seen.push(await holdsWords());
    }
  }
  await expect(records.create("slow", stalling())).rejects.toThrow("Its lease has passed");
  expect([...seen, await holdsWords()]).toEqual([true, false, false]);
  expect(await sql.selectFrom("events").select("position").where("line", "!=", "").execute()).toHaveLength(4);
  expect(await hasRoom()).toBe(true);
});

it.each(KINDS)(
  "in %s keeps one chain when two connections append at once, and tells a repeat where it went",
  async (_, fresh) => {
    const one = await opened(fresh());
    const two = await opened(one.file);
    const send = async ({ records }) => {
      const receipts = [];
      for (let at = 0; at < 40; at++) receipts.push(...(await records.open("room").append([note(`k${at}`)])));
      return receipts.map((receipt) => receipt.first ?? receipt);
    };
    const [first, second] = await Promise.all([send(one), send(two)]);
    expect(first).toEqual(second);
    const chain = new Chain();
    for await (const line of two.records.lines("room")) expect(chain.follow(line)).toBeTypeOf("object");
    expect(chain.length).toBe(42);
  },
);

it("commits appends that arrive together as one, and fails only the faulty", async () => {
  const { records, queries } = logged((await opened()).file);
  const [passed, store] = [await records.lease("room"), await records.lease("room")];
  await store.append([note("first")]);
  queries.length = 0;
  await Promise.all(Array.from({ length: 32 }, (_, at) => store.append([note(`k${at}`)])));
  expect(queries.filter(({ sql }) => sql.startsWith("insert"))).toHaveLength(1);
  const sent = await Promise.allSettled([
    store.append([note("a")]),
    store.append([note("b"), note("c", "{not json")]),
    passed.append([note("d")]),
    records.open("room").append([note("e")]),
  ]);
  expect(sent.map(({ reason }) => reason?.message)).toEqual([
    undefined,
    expect.stringContaining("JSON"),
    "Its lease has passed.",
    undefined,
  ]);
  expect((await eventsIn(store, { from: 35 })).map(({ key }) => key)).toEqual(["a", "e"]);
});

it("goes through no crowd to append, list, follow or read a seat", async () => {
  const { sql, file } = await opened();
  const { records, queries } = logged(file);
  const planOf = async (work) => {
    queries.length = 0;
    await work();
    const reads = queries.filter((query) => query.sql.startsWith("select") && query.sql.includes('"events"'));
    const plans = reads.map((query) =>
      sql.executeQuery(CompiledQuery.raw(`explain query plan ${query.sql}`, [...query.parameters])),
    );
    return (await Promise.all(plans)).flatMap(({ rows }) => rows.map(({ detail }) => detail.replace(/.*INDEX /, "")));
  };
  const store = records.open("room");
  expect(await planOf(() => store.append([note("a"), note("b")]))).toEqual(["events_by_name (record=? AND name=?)"]);
  expect(await planOf(() => records.list())).toEqual(["events_by_type (record=? AND crowd=? AND type=? AND step=?)"]);
  expect(await planOf(() => eventsIn(store, { crowd: false, from: 1 }))).toEqual([
    expect.stringContaining("events_but_crowds"),
  ]);
  expect(await planOf(() => eventsIn(store, { seat: "ann" }))).toEqual([
    "events_by_name (record=? AND name>? AND name<?)",
    expect.stringContaining("(record=? AND position=?)"),
  ]);
});

it.each(KINDS)(
  "in %s erases from a record's kin too, with the seat's address, links and mail, and passes their leases",
  async (_, fresh) => {
    const { records, sql, file } = await opened(fresh());
    for (const [id, parent] of [
      ["fork", "room"],
      ["sibling", "room"],
      ["grandchild", "fork"],
    ]) {
      await records.create(id, [opening, ann], { parent });
    }
    await records.create("stranger", [opening, joining({ ...ann.content, name: "Another Ann" })]);
    const own = { room: "room", seat: "ann" };
    await sql
      .insertInto("people")
      .values({ ...own, email: "zqx@example.org" })
      .execute();
    await sql
      .insertInto("tokens")
      .values({ ...own, id: "1", hash: "zqx", kind: "personal", created: "" })
      .execute();
    await sql
      .insertInto("outbox")
      .values({ ...own, id: "1", channel: "mail", payload: '"Dear Zqx"', due: "" })
      .execute();
    const [driver, unrelated] = [await records.lease("sibling"), await records.lease("stranger")];
    let erasure = { events: 0 };
    async function* slowly() {
      yield* [opening, ann];
      erasure = await (await opened(file)).records.erase("fork", "ann");
    }
    await expect(records.create("late", slowly(), { parent: "room" })).rejects.toThrow("lease has passed");
    expect(erasure.events).toBe(4);
    const held = isUrl(file)
      ? await dumpOf(file)
      : readFileSync(file, "latin1") + readFileSync(`${file}-wal`, "latin1");
    expect(held).not.toMatch(/zqx/i);
    await expect(driver.append([note("stale")])).rejects.toThrow("lease has passed");
    expect(await unrelated.append([note("a")])).toMatchObject([{ position: 2 }]);
    expect((await eventsIn(unrelated))[1].content.name).toBe("Another Ann");
  },
);

it.each(KINDS)(
  "in %s brings every earlier version up to date, once, when several open it together",
  async (_, fresh) => {
    const latest = (await (await opened(fresh())).sql.selectFrom("versions").selectAll().execute()).length;
    for (let version = 0; version < latest; version++) {
      const file = await fresh();
      const old = new Kysely({ dialect: isUrl(file) ? postgresAt(file) : sqliteAt(file) });
      if (version > 0) {
        await migrate(old, file, version);
        await old.insertInto("people").values({ room: "room", seat: "ann", email: "ann@example.org" }).execute();
      }
      await old.destroy();
      for (const { sql } of await Promise.all([opened(file), opened(file), opened(file)])) {
        expect(await sql.selectFrom("versions").selectAll().execute()).toHaveLength(latest);
        expect(await sql.selectFrom("people").select("email").execute()).toHaveLength(Math.min(version, 1));
      }
    }
  },
);

describe.skipIf(lacksPostgres)("PostgreSQL", () => {
  it("goes on after its connections are cut, and waits for the disk whatever the database's default", async () => {
    const { records, sql, file } = await opened(newPostgres());
    await query(file, `alter database ${new URL(file).pathname.slice(1)} set synchronous_commit = off`);
    await query(
      file,
      "select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = current_database() and pid != pg_backend_pid()",
    );
    expect(await records.open("room").append([note("a")])).toMatchObject([{ position: 2 }]);
    expect((await sql.executeQuery(CompiledQuery.raw("show synchronous_commit"))).rows).toEqual([
      { synchronous_commit: "on" },
    ]);
  });

  it("finds a seat's events in a database that sorts as Danish does, beside another program's tables", async () => {
    const url = await newPostgres("locale_provider icu icu_locale 'da-u-kn'");
    await query(url, "create table records (theirs text)");
    const store = (await opened(url)).records.open("room");
    await store.append(
      Array.from({ length: 600 }, (_, at) => ({ ...note("a"), heading: { ...note(`k${at}`).heading, seat: "ann" } })),
    );
    expect(await eventsIn(store, { seat: "ann" })).toHaveLength(601);
  });

  it("refuses an encoding that would lose words, and never shows a password", async () => {
    await expect(openDatabase(await newPostgres("encoding 'LATIN1' locale 'C'"))).rejects.toThrow(
      "Its encoding is LATIN1",
    );
    const missing = Object.assign(new URL(process.env.TEST_DATABASE_URL), {
      password: "zq@x",
      pathname: "absent",
      search: "password=zqx",
    });
    const { message } = await openDatabase(missing.href).catch((error) => error);
    expect(message).toMatch(/^postgres:\/\/[^@?]*\/absent: This cannot be opened/);
    expect(message).not.toContain("zq");
  });
});

it("keeps a new record if only the reply to its naming was lost", async () => {
  const database = await openDatabase(newFile());
  onTestFinished(database.close);
  const lossy = database.sql.withPlugin({
    transformQuery: ({ node }) => node,
    async transformResult({ result }) {
      if (result.rows[0]?.id === "room") throw new Error("The connection was lost.");
      return result;
    },
  });
  expect(await new Records(lossy).create("room", [opening, ann])).toBe(true);
  expect(await database.records.lengths()).toEqual(new Map([["room", 2]]));
});
