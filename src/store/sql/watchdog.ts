import pg from "pg";

// A query may rightly take minutes, or wait as long for a lock, so no time-out fits them all. Instead, PostgreSQL is
// asked on another connection whether it is still at work on those that are slow.

const LOOK_MS = 4000;
/** One look could fall between a query's end and the arrival of its reply. */
const STRIKES = 2;
const TOO_MANY_CONNECTIONS = "53300";

interface Watched {
  pid: number;
  /** How many looks it has outlasted, and how many in a row found nobody at work on it. */
  looks: number;
  strikes: number;
  giveUp(): void;
}

/** Fails the queries whose reply will never come, as after a freeze, a failover or a break in the network. */
export class Watchdog {
  private readonly watched = new Set<Watched>();
  private isLooking = false;

  constructor(
    private readonly connectionString: string,
    private readonly lookMs = LOOK_MS,
  ) {}

  /** `pid` is that of the client's process in PostgreSQL. A client that is given up is closed. */
  async watch<T>(client: pg.Client, pid: number, query: Promise<T>): Promise<T> {
    const giveUp = (): void => void client.connection.stream.destroy(new Error("PostgreSQL has stopped answering."));
    const one = { pid, looks: 0, strikes: 0, giveUp };
    this.watched.add(one);
    if (!this.isLooking) this.lookSoon();
    try {
      return await query;
    } finally {
      this.watched.delete(one);
    }
  }

  private lookSoon(): void {
    this.isLooking = this.watched.size > 0;
    if (this.isLooking) setTimeout(() => this.look().then(() => this.lookSoon()), this.lookMs).unref();
  }

  private async look(): Promise<void> {
    const slow = [...this.watched].filter((one) => one.looks++ > 0);
    if (slow.length === 0) return;
    const busy = await this.busyAmong(slow.map(({ pid }) => pid));
    for (const one of slow) {
      one.strikes = busy.includes(one.pid) ? 0 : one.strikes + 1;
      if (one.strikes >= STRIKES && this.watched.has(one)) one.giveUp();
    }
  }

  private async busyAmong(pids: number[]): Promise<number[]> {
    const { connectionString } = this;
    const client = new pg.Client({ connectionString, connectionTimeoutMillis: LOOK_MS, query_timeout: LOOK_MS });
    try {
      await client.on("error", () => {}).connect();
      const { rows } = await client.query<{ pid: number }>(
        "select pid from pg_stat_activity where pid = any($1) and coalesce(state, '') not like 'idle%'",
        [pids],
      );
      return rows.map(({ pid }) => pid);
    } catch (error) {
      return Object(error).code === TOO_MANY_CONNECTIONS ? pids : [];
    } finally {
      client.end().catch(() => {});
    }
  }
}
