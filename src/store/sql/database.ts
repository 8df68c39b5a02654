import { Kysely } from "kysely";
import { InputError, isDiskFull, messageOf, Unavailable } from "../../core/errors.ts";
import { isUrl, shown } from "./location.ts";
import { Records } from "./records.ts";
import { migrate, type Tables } from "./schema.ts";

export interface Database {
  /** SQLite has one connection. Inside a transaction, use only the transaction, or it waits for itself. */
  sql: Kysely<Tables>;
  records: Records;
  /** Whether its disk takes more. A small write could succeed on a full one, so this tries a larger. */
  hasRoom(): Promise<boolean>;
  close(): Promise<void>;
}

async function connect(location: string): Promise<Omit<Database, "records" | "close">> {
  if (isUrl(location)) {
    const { postgresAt, hasRoomIn } = await import("./postgres.ts");
    const sql = new Kysely<Tables>({ dialect: postgresAt(location) });
    return { sql, hasRoom: () => hasRoomIn(sql) };
  }
  const { sqliteAt, hasRoomBeside } = await import("./sqlite.ts");
  return { sql: new Kysely<Tables>({ dialect: sqliteAt(location) }), hasRoom: () => hasRoomBeside(location) };
}

/**
 * Makes the file or the tables if they are not there. Any number of processes and threads may have it open. One whose
 * parent has opened it says `isKnown`, and can then begin in an outage: its queries fail until that is over.
 */
export async function openDatabase(location: string, { isKnown = false } = {}): Promise<Database> {
  const { sql, hasRoom } = await connect(location);
  try {
    await migrate(sql, shown(location)).catch((error: unknown) => {
      if (!(isKnown && error instanceof Unavailable)) throw error;
    });
  } catch (error) {
    await sql.destroy().catch(() => {});
    if (error instanceof InputError) throw error;
    throw new InputError(`This cannot be opened as a database (${messageOf(error) || Object(error).code}).`, {
      file: shown(location),
      fix: isDiskFull(error)
        ? "Make room on its disk."
        : isUrl(location)
          ? "Check DATABASE_URL, that PostgreSQL is running, and that the user may create a schema."
          : "Name a data folder that Folkmoot made, or a new one.",
    });
  }
  const records = new Records(sql);
  return { sql, records, hasRoom, close: () => records.settled().then(() => sql.destroy()) };
}

export async function withDatabase<T>(location: string, work: (database: Database) => Promise<T>): Promise<T> {
  const database = await openDatabase(location);
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}
