import { type Dialect, type Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import { isDiskFull, messageOf, Unavailable } from "../../core/errors.ts";
import { SCHEMA } from "./schema.ts";
import { Watchdog } from "./watchdog.ts";

// All that is particular to PostgreSQL's connections.

const CONNECTIONS = 4;
export const CONNECTING = { connectionTimeoutMillis: 10_000, keepAlive: true };

/** A lost connection, a full disk or no more connections, a shutdown, a failing disk, a time-out, and a standby. */
const OUTAGES = /^(?:08|53|57P|58|25P03|25006)/;

const DISK_FULL = "53100";

function outage(error: unknown): Unavailable {
  const [{ code }, message] = [Object(error), messageOf(error)];
  return new Unavailable(code === DISK_FULL ? `PostgreSQL's disk is full: ${message}` : message || code, {
    cause: error,
  });
}

/** What does not come from PostgreSQL itself comes from the connection to it. */
export const outageOr = (error: unknown): unknown =>
  error instanceof TypeError || (error instanceof pg.DatabaseError && !OUTAGES.test(error.code ?? ""))
    ? error
    : outage(error);

/** An answer is acknowledged only once it is on disk, and a frozen process must not keep a record locked for ever. */
const SETTINGS = `select pg_backend_pid() as pid, set_config('search_path', '${SCHEMA}', false),
  set_config('idle_in_transaction_session_timeout', '60s', false),
  set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false)`;

/** PostgreSQL's text cannot hold a NUL. A record's lines have it escaped, but a key or an id from outside may not. */
export const bound = (value: unknown): unknown =>
  typeof value === "string" ? value.replaceAll("\0", "\u2400") : value;

/** It has PostgreSQL spill some 250 kB to a temporary file, which needs no privilege and leaves nothing behind. */
export async function hasRoomIn<Tables>(database: Kysely<Tables>): Promise<boolean> {
  try {
    await database.transaction().execute(async (within) => {
      await sql`select set_config('work_mem', '64kB', true), set_config('temp_tablespaces', '', true)`.execute(within);
      await sql`select count(*) from unnest(array_fill(repeat('x', 1000), array[250]))`.execute(within);
    });
    return true;
  } catch (error) {
    if (isDiskFull(error)) return false;
    throw error;
  }
}

export function postgresAt(connectionString: string, watchdog = new Watchdog(connectionString)): Dialect {
  const pool = new pg.Pool({
    connectionString,
    max: CONNECTIONS,
    ...CONNECTING,
  });
  // A connection that is lost fails its own queries, and the pool opens another.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  const pids = new WeakMap<pg.PoolClient, number>();
  async function connect(): Promise<object> {
    const client = await pool.connect().catch((error: unknown) => Promise.reject(outage(error)));
    const query = (text: string, values: readonly unknown[] = []): Promise<pg.QueryResult> =>
      watchdog.watch(client, pids.get(client) ?? 0, client.query(text, values.map(bound)));
    try {
      if (!pids.has(client)) pids.set(client, (await query(SETTINGS)).rows[0].pid);
    } catch (error) {
      client.release(true);
      throw outageOr(error);
    }
    return {
      query: (text: string, values: readonly unknown[]) =>
        query(text, values).catch((error: unknown) => Promise.reject(outageOr(error))),
      release: () => client.release(),
    };
  }
  return new PostgresDialect({ pool: { connect, end: () => pool.end() } as never });
}
