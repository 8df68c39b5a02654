import { randomBytes } from "node:crypto";
import { Kysely, type RawBuilder, sql } from "kysely";
import pLimit from "p-limit";
import pg from "pg";
import { Unavailable } from "../../core/errors.ts";
import { bound, CONNECTING, outageOr, postgresAt } from "./postgres.ts";
import { Relay } from "./relay.ts";
import { COPYING, inTurn } from "./turns.ts";

const CHANNEL = "folkmoot";
const PING_MS = 1000;
/** What is told within this goes as one notification. */
const GATHER_MS = 10;
/** PostgreSQL ends the session of a process that has frozen, and so its claims. */
const SETTINGS = `select set_config(name, '15s', false) from pg_settings where name = 'idle_session_timeout';
  listen ${CHANNEL}`;
const LOCK = "hashtextextended('folkmoot claim ' || $1, 0)";

/**
 * Each is about an id: of a room whose record has grown or whose work has changed, of a map that has been drawn, or of
 * a revoked token.
 */
export type Topic = "grown" | "work" | "drawn" | "revoked";

/** For a statement that tells every process as it commits. */
export const telling = (topic: Topic, id: string): RawBuilder<unknown> =>
  sql`pg_notify(${CHANNEL}, ${`- ${topic} ${id}`})`;

export interface Claim {
  /** Aborts when it is released, or lost with the connection. */
  signal: AbortSignal;
  release(): Promise<void>;
}

/**
 * A process's line to the others on its PostgreSQL. What it tells them may be lost, so it says only when to look.
 * All that it holds ends with its connection, so a killed process leaves nothing behind.
 */
export class Peers {
  readonly id = randomBytes(6).toString("hex");
  readonly relay: Relay;
  private client?: pg.Client;
  private readonly oneAtATime = pLimit(1);
  private readonly listeners: { topic: Topic; hear(id: string): void }[] = [];
  private readonly untold = new Set<string>();
  private readonly claims = new Map<string, Claim>();
  private session = new AbortController();
  private timer?: NodeJS.Timeout;
  private isClosed = false;

  private constructor(
    private readonly url: string,
    private readonly role: "server" | "driver",
    turns: Kysely<unknown>,
  ) {
    this.relay = new Relay(turns);
  }

  static async open(url: string, role: "server" | "driver"): Promise<Peers> {
    const turns = new Kysely<unknown>({ dialect: postgresAt(url) });
    const peers = new Peers(url, role, turns);
    await peers.connect();
    peers.pingSoon();
    // A restore that began before this process could be seen ends first.
    await inTurn(turns, COPYING, async () => {}).catch((error: unknown) =>
      peers.close().then(() => Promise.reject(error)),
    );
    return peers;
  }

  /** To every process but this one. */
  tell(topic: Topic, id: string): void {
    if (this.untold.size === 0) {
      setTimeout(() => {
        const all = [...this.untold];
        this.untold.clear();
        this.query("select pg_notify($1, one) from unnest($2::text[]) as one", [CHANNEL, all]).catch(() => {});
      }, GATHER_MS);
    }
    this.untold.add(`${this.id} ${topic} ${id}`);
  }

  listen(topic: Topic, hear: (id: string) => void): void {
    this.listeners.push({ topic, hear });
  }

  /** The ids of the other servers that are connected. */
  async servers(): Promise<string[]> {
    const rows = await this.query<{ name: string }>(
      "select application_name as name from pg_stat_activity where datname = current_database()",
    );
    return rows.flatMap(({ name }) => /^folkmoot-server (\w+)$/.exec(name)?.[1] ?? []).filter((id) => id !== this.id);
  }

  /** Takes a name for this process alone, unless another has it. Asking again gives the same claim. */
  async claim(name: string): Promise<Claim | undefined> {
    if (this.claims.has(name)) return this.claims.get(name);
    const { signal: lost } = this.session;
    const [row] = await this.query<{ got: boolean }>(`select pg_try_advisory_lock(${LOCK}) as got`, [name]);
    if (!row?.got) return undefined;
    const unlock = (): Promise<unknown> => this.query(`select pg_advisory_unlock(${LOCK})`, [name]).catch(() => {});
    // PostgreSQL counts how often a session has taken a lock.
    if (this.claims.has(name) || lost.aborted) return unlock().then(() => this.claims.get(name));
    const released = new AbortController();
    const signal = AbortSignal.any([lost, released.signal]);
    const release = async (): Promise<void> => {
      if (signal.aborted) return;
      released.abort();
      this.claims.delete(name);
      await unlock();
    };
    this.claims.set(name, { signal, release });
    return this.claims.get(name);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    await Promise.all([this.drop(this.client), this.relay.close()]);
  }

  private async connect(): Promise<void> {
    const client = new pg.Client({ ...CONNECTING, connectionString: this.url, query_timeout: 10_000 });
    client.on("error", () => this.drop(client));
    client.on("notification", ({ payload = "" }) => {
      const [from, told, id = ""] = payload.split(" ");
      if (from !== this.id) for (const { topic, hear } of this.listeners) if (topic === told) hear(id);
    });
    try {
      await client.connect();
      await client.query(`set application_name = 'folkmoot-${this.role} ${this.id}'; ${SETTINGS}`);
    } catch (error) {
      await client.end().catch(() => {});
      throw outageOr(error);
    }
    if (this.isClosed) await client.end();
    else this.client = client;
  }

  private async drop(client: pg.Client | undefined): Promise<void> {
    if (!client || client !== this.client) return;
    this.client = undefined;
    this.claims.clear();
    this.session.abort(new Unavailable("The connection to the database was lost."));
    this.session = new AbortController();
    await client.end().catch(() => {});
  }

  private pingSoon(): void {
    if (this.isClosed) return;
    const again = (): void => this.pingSoon();
    this.timer = setTimeout(() => this.query("select").then(again, again), PING_MS).unref();
  }

  /** After an outage it is unknown what the session holds, so it is given up. */
  private query<Row extends object>(text: string, values: unknown[] = []): Promise<Row[]> {
    return this.oneAtATime(async () => {
      if (!this.client && !this.isClosed) await this.connect();
      const { client } = this;
      if (!client) throw new Unavailable("The database is not connected.");
      try {
        return (await client.query<Row>(text, values.map(bound))).rows;
      } catch (error) {
        const fault = outageOr(error);
        if (fault instanceof Unavailable) void this.drop(client);
        throw fault;
      }
    });
  }
}
