import { randomUUID } from "node:crypto";
import type { Kysely } from "kysely";
import type { Host } from "../../core/model.ts";
import type { Handler } from "../../jobs/kind.ts";
import { Turns } from "../../jobs/turns.ts";
import { Peers } from "../../store/sql/peers.ts";
import type { Tables } from "../../store/sql/schema.ts";
import { withoutPathsIn } from "../paths.ts";
import { type BackstageProcess, startBackstage } from "./backstage.ts";
import { STAY_MS } from "./job.ts";
import type { Work } from "./line.ts";

const TICK_MS = 1000;

interface Run {
  onChange(): void;
  onSpent(reached: number | null): void;
}

/** Does the jobs of rooms in a backstage process, and tells the servers what each is at. */
export class Driver implements Handler<{ room: string }> {
  private readonly runs = new Map<string, Run>();
  private readonly turns = new Turns();
  private readonly withoutPaths = withoutPathsIn([]);
  private backstage?: BackstageProcess;

  private constructor(
    private readonly sql: Kysely<Tables>,
    private readonly peers: Peers,
    private readonly start: () => BackstageProcess,
  ) {
    peers.listen("grown", (room) => this.runs.has(room) && this.backstage?.drive(room));
  }

  /** `start` is called at the first job. Its process must have a `stayMs`, and is closed with the driver. */
  static async open(url: string, sql: Kysely<Tables>, start: () => BackstageProcess): Promise<Driver> {
    return new Driver(sql, await Peers.open(url, "driver"), start);
  }

  /** A job that was lost and taken again waits for its earlier run to let go. */
  run({ room }: { room: string }, signal: AbortSignal): Promise<void> {
    return this.turns.take(room, () => this.drive(room, signal));
  }

  async close(): Promise<void> {
    await Promise.all([this.backstage?.close(), this.peers.close()]);
  }

  private started(): BackstageProcess {
    if (this.backstage) return this.backstage;
    this.backstage = this.start();
    this.backstage.listen((room) => this.runs.get(room)?.onChange());
    this.backstage.onSpent((room, reached) => this.runs.get(room)?.onSpent(reached));
    return this.backstage;
  }

  private async drive(room: string, signal: AbortSignal): Promise<void> {
    const { sql, peers } = this;
    const backstage = this.started();
    const holder = randomUUID();
    if (signal.aborted) return;
    await sql
      .insertInto("drivers")
      .values({ room, holder, work: null, position: -1 })
      .onConflict((clash) => clash.column("room").doUpdateSet({ holder }))
      .execute();
    if (signal.aborted) return;

    let shown: string | undefined;
    const show = async ({ trouble, ...work }: Work, position?: number): Promise<void> => {
      const now = JSON.stringify({ ...work, trouble: trouble && this.withoutPaths(trouble) });
      if (now === shown && position === undefined) return;
      const own = sql.updateTable("drivers").where("room", "=", room).where("holder", "=", holder);
      await own.set({ work: now, position }).execute();
      shown = now;
      peers.tell("work", room);
    };
    let showing: Promise<unknown> | undefined;
    // What this skips or fails to write, the next tick does.
    const showSoon = (): void => {
      showing ??= show(backstage.workOf(room))
        .catch(() => {})
        .finally(() => {
          showing = undefined;
        });
    };
    const onChange = (): void => {
      peers.tell("grown", room);
      showSoon();
    };
    const timer = setInterval(() => {
      backstage.drive(room);
      showSoon();
    }, TICK_MS);
    const reached = await new Promise<number | null>((resolve) => {
      this.runs.set(room, { onChange, onSpent: resolve });
      signal.addEventListener("abort", () => resolve(null), { once: true });
      backstage.drive(room);
    });
    clearInterval(timer);
    this.runs.delete(room);
    const { trouble, held } = backstage.workOf(room);
    await Promise.all([backstage.rest(room), showing]);
    // Without a position the servers find the room still behind, and queue it again.
    await show(
      reached === null ? { doing: null, trouble: null } : { doing: null, trouble, held },
      reached ?? undefined,
    );
  }
}

/** For a worker, which serves no runs. A room's models are named in its record. */
export const workersDriver = (url: string, sql: Kysely<Tables>, { env, say }: Host): Promise<Driver> =>
  Driver.open(url, sql, () => startBackstage({ database: url, data: ".", stayMs: STAY_MS, env, say }));
