import { randomUUID } from "node:crypto";
import { type Kysely, sql } from "kysely";
import type { Host, Pace } from "../core/model.ts";
import type { Database } from "../store/sql/database.ts";
import type { Tables } from "../store/sql/schema.ts";
import { isPostgres, NOW } from "../store/sql/turns.ts";
import { CLAIM_MS, renew } from "./limits.ts";

const POLL_MS = 100;
const OUTAGE_POLL_MS = 1000;
/** After a server's wait, urgent calls have it to themselves for so long. */
const HEAD_START_MS = 500;

type Service = Parameters<Pace["admit"]>[0];

/** One process's requests to one model. However many wait, it has one claim, and one query under way. */
class Lane {
  private readonly id = randomUUID();
  private readonly service: string;
  private readonly waiting = new Set<() => void>();
  private flying = 0;
  /** A wait that the others have not yet been told of. */
  private holdMs = 0;
  private isClaiming = false;
  private looking: "no" | "once" | "again" = "no";
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly database: Kysely<Tables>,
    private readonly to: Service,
    private readonly urgent: boolean,
  ) {
    this.service = `${to.spec} at ${to.recipient}`;
  }

  admit(signal: AbortSignal): ReturnType<Pace["admit"]> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const abort = (): void => {
        this.waiting.delete(go);
        reject(signal.reason);
      };
      const go = (): void => {
        signal.removeEventListener("abort", abort);
        this.waiting.delete(go);
        this.flying++;
        resolve((holdMs = 0) => {
          this.flying--;
          this.holdMs = Math.max(this.holdMs, holdMs);
          if (holdMs > 0 || this.isClaiming || this.looking !== "no") this.wake();
        });
      };
      signal.addEventListener("abort", abort, { once: true });
      this.waiting.add(go);
      this.wake();
    });
  }

  /** While the database is away nothing is sent, since no reply could be recorded either. */
  private wake(): void {
    clearTimeout(this.timer);
    const isIdle = this.looking === "no";
    this.looking = isIdle ? "once" : "again";
    if (!isIdle) return;
    const next = (pollMs: number): void => {
      const isStale = this.looking === "again";
      this.looking = "no";
      if (isStale) this.wake();
      else if (this.waiting.size > 0) this.timer = setTimeout(() => this.wake(), pollMs);
      else if (this.isClaiming) this.timer = setTimeout(() => this.wake(), CLAIM_MS / 4).unref();
    };
    this.look().then(next, () => {
      this.isClaiming &&= this.flying > 0;
      next(OUTAGE_POLL_MS);
    });
  }

  /** Lets through those that may go, and gives the time after which to look again. */
  private async look(): Promise<number> {
    if (this.holdMs > 0) await this.tell();
    const { name, heldMs } = await this.standing();
    const waiting = heldMs > 0 ? 0 : this.waiting.size;
    const { id, flying, urgent } = this;
    this.isClaiming = name !== null && flying + waiting > 0;
    const granted =
      name === null ? waiting : await renew(this.database, { id, name, flying, waiting, urgent: Number(urgent) });
    if (this.holdMs === 0) for (const go of [...this.waiting].slice(0, granted)) go();
    return heldMs > 0 ? Math.min(heldMs, CLAIM_MS / 4) : POLL_MS;
  }

  /** A model's own limit comes before its provider's. */
  private async standing(): Promise<{ name: string | null; heldMs: number }> {
    const { spec } = this.to;
    const until = sql.id(this.urgent ? "urgent" : "patient");
    const { rows } = await sql<{ name: string | null; held: number | null }>`select
      (select max(name) from limits where name in (${spec}, ${spec.split(":")[0]})) as name,
      (select ${until} - ${NOW} from holds where service = ${this.service}) as held`.execute(this.database);
    return { name: rows[0]?.name ?? null, heldMs: rows[0]?.held ?? 0 };
  }

  /** When it is an urgent call that was turned away, the others stay away for twice as long. */
  private async tell(): Promise<void> {
    const ms = this.holdMs;
    this.holdMs = 0;
    const longer = (this.urgent ? 2 * ms : ms) + HEAD_START_MS;
    await sql`insert into holds values (${this.service}, ${NOW} + ${ms}, ${NOW} + ${longer})
      on conflict (service) do update set urgent = greatest(holds.urgent, excluded.urgent),
        patient = greatest(holds.patient, excluded.patient)`.execute(this.database);
  }
}

/**
 * A host whose hosted models keep to the deployment's limits, and wait when any of its processes was told to. Calls
 * that people are waiting for are `urgent`, and go ahead of the rest. On SQLite it is the host as it was.
 */
export function pacedHost<Given extends Host>(
  host: Given,
  { sql: database }: Pick<Database, "sql">,
  { urgent = false } = {},
): Given {
  if (!isPostgres(database)) return host;
  const lanes = new Map<string, Lane>();
  const admit: Pace["admit"] = (service, signal) => {
    const key = JSON.stringify(service);
    const lane = lanes.get(key) ?? new Lane(database, service, urgent);
    lanes.set(key, lane);
    return lane.admit(signal);
  };
  return { ...host, pace: { admit } };
}
