import { type Dialect, PostgresDialect } from "kysely";
import pg from "pg";
import { SCHEMA } from "./schema.ts";

// All that is particular to PostgreSQL's connections.

const CONNECTIONS = 4;
const CONNECT_MS = 10_000;

/** An answer is acknowledged only once it is on disk, and a frozen process must not keep a record locked for ever. */
const SETTINGS = `select set_config('search_path', '${SCHEMA}', false),
  set_config('idle_in_transaction_session_timeout', '60s', false),
  set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false)`;

/** PostgreSQL's text cannot hold a NUL. A record's lines have it escaped, but a key or an id from outside may not. */
const bound = (value: unknown): unknown => (typeof value === "string" ? value.replaceAll("\0", "\u2400") : value);

export function postgresAt(connectionString: string): Dialect {
  const pool = new pg.Pool({
    connectionString,
    max: CONNECTIONS,
    connectionTimeoutMillis: CONNECT_MS,
    keepAlive: true,
  });
  // A connection that is lost fails its own queries, and the pool opens another.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  const ready = new WeakSet<pg.PoolClient>();
  async function connect(): Promise<object> {
    const client = await pool.connect();
    try {
      if (!ready.has(client)) await client.query(SETTINGS);
    } catch (error) {
      client.release(true);
      throw error;
    }
    ready.add(client);
    return {
      query: (text: string, values: readonly unknown[]) => client.query(text, values.map(bound)),
      release: () => client.release(),
    };
  }
  return new PostgresDialect({ pool: { connect, end: () => pool.end() } as never });
}
