import type { Kysely } from "kysely";
import type { Peers } from "../store/sql/peers.ts";
import type { Tables } from "../store/sql/schema.ts";
import type { Handler, Kind } from "./kind.ts";
import type { Queues } from "./queues.ts";
import { type Shift, startShift, TAKEOVER_SECONDS } from "./shift.ts";
import { within } from "./within.ts";

/** Jobs that have not let go by then are left to be taken over. */
const STOP_MS = 5000;

/** What a server on PostgreSQL gives each kind of job. */
export interface Deployment {
  url: string;
  database: Kysely<Tables>;
  peers: Peers;
  queues: Queues;
  /** Whether the server takes jobs too. */
  works: boolean;
  say(message: string): void;
}

/** Whoever takes one kind of job, as a server sees them: the workers, and the server itself if it has a handler. */
export class Staff<Data> {
  private readonly shift?: Shift;

  constructor(
    private readonly kind: Kind<Data>,
    private readonly queues: Queues,
    say: Deployment["say"],
    handler?: Handler<Data>,
  ) {
    if (!handler) return;
    this.shift = startShift(queues, kind, handler, { slots: kind.slots, takeoverMs: TAKEOVER_SECONDS * 1000, say });
    // If the connection is down, it takes the name when it is back.
    queues.announce([kind.name]).catch(() => {});
  }

  async isThere(): Promise<boolean> {
    return this.shift !== undefined || (await this.queues.workers(this.kind)) > 0;
  }

  /** Hands back the server's own jobs, while `other` work ends. */
  close(other?: Promise<unknown>): Promise<void> {
    return within(STOP_MS, Promise.allSettled([other, this.shift?.stop()]));
  }
}
