import { type Kysely, sql } from "kysely";
import { inTurn } from "./turns.ts";

const PING_MS = 2000;
/** A process that freezes in its turn loses it after this long. */
const PATIENCE = sql`select set_config('idle_in_transaction_session_timeout', '10s', true)`;

interface Waiting {
  /** It never rejects. */
  run(): Promise<void>;
  reject(error: unknown): void;
}

/**
 * Turns that pass between processes, in the order of asking. All the work that waits in one process shares its next
 * turn, so a crowd pays for few of them. It has connections of its own, since the work needs the usual ones.
 */
export class Relay {
  private readonly waiting = new Map<string, Waiting[]>();

  constructor(private readonly database: Kysely<unknown>) {}

  /** While `work` runs, no other process has a turn of that name. It must not wait for another turn. */
  inTurn<T>(name: string, work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const one = { run: () => Promise.resolve().then(work).then(resolve, reject), reject };
      if (this.waiting.get(name)?.push(one) === undefined) void this.serve(name, [one]);
    });
  }

  close(): Promise<void> {
    return this.database.destroy();
  }

  private async serve(name: string, waiting: Waiting[]): Promise<void> {
    this.waiting.set(name, waiting);
    while (waiting.length > 0) {
      let hasBegun = false;
      await inTurn(this.database, `relay ${name}`, async (within) => {
        await PATIENCE.execute(within);
        hasBegun = true;
        let pings: Promise<unknown> = Promise.resolve();
        const timer = setInterval(() => {
          pings = pings.then(() => PATIENCE.execute(within)).catch(() => {});
        }, PING_MS);
        await Promise.all(waiting.splice(0).map(({ run }) => run()));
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
