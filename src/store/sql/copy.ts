import { type Kysely, sql, type Transaction } from "kysely";
import { InputError } from "../../core/errors.ts";
import { Chain } from "../chain.ts";
import { pagesIn } from "./read.ts";
import { KEYS, type Tables } from "./schema.ts";
import { COPYING, inTurn, isPostgres } from "./turns.ts";

// A whole database as of one moment, into an empty one of either kind. Lines are copied as they are, so no hash changes.

const PAGE = 250;

export interface Copied {
  id: string;
  events: number;
  head: string;
}

type Table = keyof typeof KEYS;

const TABLES = Object.keys(KEYS) as Table[];

async function copyTable(from: Kysely<Tables>, to: Kysely<Tables>, table: Table): Promise<void> {
  const keys = sql.join(KEYS[table].map((key) => sql.id(key)));
  for (let after = sql`true`; ; ) {
    const page = sql<
      Record<string, unknown>
    >`select * from ${sql.id(table)} where ${after} order by ${keys} limit ${PAGE}`;
    const { rows } = await page.execute(from);
    const last = rows.at(-1);
    if (!last) return;
    await to
      .insertInto(table)
      .values(rows as never)
      .execute();
    after = sql`(${keys}) > (${sql.join(KEYS[table].map((key) => last[key]))})`;
  }
}

async function isEmpty(database: Kysely<Tables>): Promise<boolean> {
  const whole = database.selectFrom("records").select("id").where("id", "is not", null);
  const studies = database.selectFrom("studies").select("id");
  return (await whole.unionAll(studies).limit(1).execute()).length === 0;
}

/** Each server and worker keeps a connection with its name. A server that connects after this waits for the copy. */
async function refuseIfInUse(database: Kysely<Tables>, file: string): Promise<void> {
  const { rows } = await sql`select pid from pg_stat_activity
    where datname = current_database() and application_name ~ '^folkmoot-(server|driver|worker) '`.execute(database);
  if (rows.length > 0)
    throw new InputError("A server or a worker is using this database.", { file, fix: "Stop them all first." });
  if (await database.selectFrom("batches").select("id").executeTakeFirst()) {
    const fix = "Collect or drop it first. To see it: folkmoot batches";
    throw new InputError("This holds the work of an experiment, and is never overwritten.", { file, fix });
  }
}

/** Follows every record's chain to its head. `source` is where to say that a fault lies. */
async function verified(within: Kysely<Tables>, source: string): Promise<Copied[]> {
  const all: Copied[] = [];
  for (const { number, id, length, head } of await within
    .selectFrom("records")
    .selectAll()
    .orderBy("created")
    .execute()) {
    if (id === null) continue;
    const chain = new Chain();
    const fault = (position: number, cause: string): InputError =>
      new InputError(cause, { file: source, place: `record ${id}, event ${position}`, fix: "Nothing was copied." });
    for await (const page of pagesIn(within, number)) {
      for (const line of page) {
        const event = chain.follow(line);
        if (typeof event === "string") throw fault(chain.length, event);
      }
    }
    const blank = chain.unexplainedBlank();
    if (blank) throw fault(blank.position, blank.reason);
    if (chain.head !== head) throw fault(chain.length, "The record ends before its head.");
    all.push({ id, events: length, head });
  }
  return all;
}

/**
 * All or nothing. Others may write to `from` meanwhile. What `to` held without any record, such as a sign-in link of a
 * server that was started once, is dropped. `besides` sees the same moment, and is part of the same commit.
 */
export function copyDatabase(
  from: Kysely<Tables>,
  to: Kysely<Tables>,
  names: Record<"from" | "to", string>,
  besides?: (source: Kysely<Tables>, target: Kysely<Tables>) => Promise<unknown>,
): Promise<Copied[]> {
  return inTurn(to, COPYING, async (target) => {
    if (isPostgres(target)) await refuseIfInUse(target, names.to);
    if (!(await isEmpty(target))) {
      throw new InputError("This already holds records or studies, and is never overwritten.", {
        file: names.to,
        fix: "Give an empty one.",
      });
    }
    const copy = async (source: Transaction<Tables>): Promise<void> => {
      for (const table of TABLES) {
        await target.deleteFrom(table).execute();
        await copyTable(source, target, table);
      }
      await besides?.(source, target);
    };
    await from.transaction().setAccessMode("read only").setIsolationLevel("repeatable read").execute(copy);
    return verified(target, names.from);
  });
}
