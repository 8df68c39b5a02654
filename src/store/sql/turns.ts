import { type Kysely, PostgresAdapter, type RawBuilder, sql, type Transaction } from "kysely";

export const isPostgres = <Tables>(database: Kysely<Tables>): boolean =>
  database.getExecutor().adapter instanceof PostgresAdapter;

/** The key of the advisory lock of that name. */
export const lockOf = (name: string): RawBuilder<unknown> => sql`hashtextextended(${`folkmoot ${name}`}, 0)`;

/** A transaction that no other of the same name overlaps, in any process. In SQLite none overlaps any other. */
export function inTurn<Tables, T>(
  database: Kysely<Tables>,
  name: string,
  work: (within: Transaction<Tables>) => Promise<T>,
): Promise<T> {
  return database.transaction().execute(async (within) => {
    if (isPostgres(within)) await sql`select pg_advisory_xact_lock(${lockOf(name)})`.execute(within);
    return work(within);
  });
}

/**
 * A transaction on PostgreSQL for a lock that many processes want often. One that freezes while it has the lock loses
 * it within seconds. `work` is given the time in milliseconds by the database, which is the one clock that all share.
 */
export function briefly<Tables, T>(
  database: Kysely<Tables>,
  name: string,
  work: (within: Transaction<Tables>, now: number) => Promise<T>,
): Promise<T> {
  return inTurn(database, name, async (within) => {
    const { rows } = await sql<{ now: number }>`select ${NOW} as now,
      set_config('idle_in_transaction_session_timeout', '5s', true)`.execute(within);
    return work(within, rows[0]?.now as number);
  });
}

/** The turn in which a whole database is filled from another. */
export const COPYING = "copying";

export const NOW = sql<number>`(extract(epoch from clock_timestamp()) * 1000)::double precision`;
