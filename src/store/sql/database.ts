import { type Dialect, Kysely } from "kysely";
import { InputError, messageOf } from "../../core/errors.ts";
import { isUrl, shown } from "./location.ts";
import { Records } from "./records.ts";
import { migrate, type Tables } from "./schema.ts";

export interface Database {
  /** SQLite has one connection. Inside a transaction, use only the transaction, or it waits for itself. */
  sql: Kysely<Tables>;
  records: Records;
  close(): Promise<void>;
}

const dialectAt = async (location: string): Promise<Dialect> =>
  isUrl(location)
    ? (await import("./postgres.ts")).postgresAt(location)
    : (await import("./sqlite.ts")).sqliteAt(location);

/** Makes the file or the tables if they are not there. Any number of processes and threads may have it open. */
export async function openDatabase(location: string): Promise<Database> {
  const sql = new Kysely<Tables>({ dialect: await dialectAt(location) });
  try {
    await migrate(sql, shown(location));
  } catch (error) {
    await sql.destroy().catch(() => {});
    if (error instanceof InputError) throw error;
    throw new InputError(`This cannot be opened as a database (${messageOf(error) || Object(error).code}).`, {
      file: shown(location),
      fix: isUrl(location)
        ? "Check DATABASE_URL, that PostgreSQL is running, and that the user may create a schema."
        : "Name a data folder that Folkmoot made, or a new one.",
    });
  }
  const records = new Records(sql);
  return { sql, records, close: () => records.settled().then(() => sql.destroy()) };
}

export async function withDatabase<T>(location: string, work: (database: Database) => Promise<T>): Promise<T> {
  const database = await openDatabase(location);
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}
