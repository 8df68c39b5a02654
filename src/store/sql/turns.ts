import { type Kysely, PostgresAdapter, sql, type Transaction } from "kysely";

export const isPostgres = <Tables>(database: Kysely<Tables>): boolean =>
  database.getExecutor().adapter instanceof PostgresAdapter;

/** A transaction that no other of the same name overlaps, in any process. In SQLite none overlaps any other. */
export function inTurn<Tables, T>(
  database: Kysely<Tables>,
  name: string,
  work: (within: Transaction<Tables>) => Promise<T>,
): Promise<T> {
  return database.transaction().execute(async (within) => {
    if (isPostgres(within))
      await sql`select pg_advisory_xact_lock(hashtextextended(${`folkmoot ${name}`}, 0))`.execute(within);
    return work(within);
  });
}
