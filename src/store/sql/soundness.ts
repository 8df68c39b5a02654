import { Kysely, sql } from "kysely";
import { InputError, messageOf } from "../../core/errors.ts";
import { sqliteAt } from "./sqlite.ts";

async function faultIn(database: Kysely<unknown>): Promise<string | undefined> {
  const { rows } = await sql<{ integrity_check: string }>`pragma integrity_check(1)`.execute(database);
  const verdict = rows[0]?.integrity_check ?? "";
  if (verdict !== "ok") return verdict.split("\n").at(-1);
  const tables = await sql`select 1 from sqlite_master where name = 'records'`.execute(database);
  return tables.rows.length === 0 ? "it is empty, or another program's" : undefined;
}

/** For a file from elsewhere. Merely opened, an empty one would be given tables, and pass for one with no records. */
export async function checkSound(file: string): Promise<void> {
  const database = new Kysely<unknown>({ dialect: sqliteAt(file) });
  const fault = await faultIn(database).catch(messageOf);
  await database.destroy().catch(() => {});
  if (fault === undefined) return;
  throw new InputError(`This is not a sound database of Folkmoot's (${fault}).`, {
    file,
    fix: "Nothing was copied. Fetch the backup again, or use an earlier one.",
  });
}
