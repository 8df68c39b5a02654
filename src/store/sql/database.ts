import { Kysely } from "kysely";
import { InputError, messageOf } from "../../core/errors.ts";
import { Records } from "./records.ts";
import { migrate, type Tables } from "./schema.ts";
import { sqliteAt } from "./sqlite.ts";

export interface Database {
  /** It has one connection. Inside a transaction, use only the transaction, or it waits for itself. */
  sql: Kysely<Tables>;
  records: Records;
  close(): Promise<void>;
}

/** Makes the file if it is not there. Any number of processes and threads may have it open. */
export async function openDatabase(file: string): Promise<Database> {
  const sql = new Kysely<Tables>({ dialect: sqliteAt(file) });
  try {
    await migrate(sql, file);
  } catch (error) {
    await sql.destroy().catch(() => {});
    if (error instanceof InputError) throw error;
    throw new InputError(`This cannot be opened as a database (${messageOf(error)}).`, {
      file,
      fix: "Name a data folder that Folkmoot made, or a new one.",
    });
  }
  const records = new Records(sql);
  return { sql, records, close: () => records.settled().then(() => sql.destroy()) };
}
