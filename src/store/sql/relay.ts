import { randomUUID } from "node:crypto";
import { type Kysely, sql, type Transaction } from "kysely";
import { Unavailable } from "../../core/errors.ts";
import { inTurn, lockOf } from "./turns.ts";

const PING_MS = 2000;
/** A process that freezes in its turn loses it after this long. */
const PATIENCE = sql`select set_config('idle_in_transaction_session_timeout', '10s', true)`;

interface Waiting {
  /** It never rejects. */
  run(): Promise<void>;
  reject(error: unknown): void;
}

/**
 * A turn is a lock on one connection, and its work writes on others. So each such write first shares the turn's fence,
 * and then looks whether the lock is still held. The next turn begins only when nobody shares the fence. Either the
 * write fails, or the next turn sees it.
 */
export class Turn {
  isOver = false;
  /** A second lock, which tells its connection from a later one with the same process id. */
  private readonly mark = randomUUID();
  private pid = 0;

  constructor(readonly name: string) {}

  /** `within` has just taken the turn's lock. */
  async begin(within: Transaction<unknown>): Promise<void> {
    const fence = lockOf(`fence ${this.name}`);
    const { rows } = await sql<{ pid: number }>`with passed as materialized (select pg_advisory_lock(${fence}))
      select pg_advisory_unlock(${fence}), pg_advisory_xact_lock(${lockOf(this.mark)}), pg_backend_pid() as pid,
      (${PATIENCE}) from passed`.execute(within);
    this.pid = rows[0]?.pid as number;
  }

  /** Throws if it was lost. Otherwise no later turn begins before `within` has ended. */
  async fence<Tables>(within: Transaction<Tables>): Promise<void> {
    await sql`select pg_advisory_xact_lock_shared(${lockOf(`fence ${this.name}`)})`.execute(within);
    const { rows } = await sql`select pid from pg_locks where locktype = 'advisory' and granted and pid = ${this.pid}
      and (classid::bigint << 32 | objid::bigint) in (${lockOf(this.name)}, ${lockOf(this.mark)})`.execute(within);
    // A turn waits for its own writes, so one that outlasts it was no part of it.
    if (rows.length < 2 && !this.isOver) throw new Unavailable("A turn was lost with its connection.");
  }
}

/**
 * Turns that pass between processes, in the order of asking. All the work that waits in one process shares its next
 * turn, so a crowd pays for few of them. It has connections of its own, since the work needs the usual ones.
 */
export class Relay {
  private readonly waiting = new Map<string, Waiting[]>();
  private readonly turns = new Map<string, Turn>();

  constructor(private readonly database: Kysely<unknown>) {}

  /** While `work` runs, no other process has a turn of that name. It must not wait for another turn. */
  inTurn<T>(name: string, work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const one = { run: () => Promise.resolve().then(work).then(resolve, reject), reject };
      if (this.waiting.get(name)?.push(one) === undefined) void this.serve(name, [one]);
    });
  }

  /** The turn of that name whose work is under way in this process. */
  turnOf(name: string): Turn | undefined {
    return this.turns.get(name);
  }

  close(): Promise<void> {
    return this.database.destroy();
  }

  private async serve(name: string, waiting: Waiting[]): Promise<void> {
    this.waiting.set(name, waiting);
    while (waiting.length > 0) {
      let hasBegun = false;
      const turn = new Turn(`relay ${name}`);
      await inTurn(this.database, turn.name, async (within) => {
        await turn.begin(within);
        hasBegun = true;
        this.turns.set(name, turn);
        let pings: Promise<unknown> = Promise.resolve();
        const timer = setInterval(() => {
          pings = pings.then(() => PATIENCE.execute(within)).catch(() => {});
        }, PING_MS);
        await Promise.all(waiting.splice(0).map(({ run }) => run()));
        turn.isOver = true;
        this.turns.delete(name);
        clearInterval(timer);
        await pings;
      }).catch((error: unknown) => {
        // A turn that could not be ended went with its connection.
        if (!hasBegun) for (const { reject } of waiting.splice(0)) reject(error);
      });
    }
    this.waiting.delete(name);
  }
}
