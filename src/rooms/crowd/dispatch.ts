import type { Kysely } from "kysely";
import { messageOf, Unavailable } from "../../core/errors.ts";
import type { Queues } from "../../jobs/queues.ts";
import { Shift, TAKEOVER_SECONDS } from "../../jobs/shift.ts";
import { sparingly } from "../../jobs/sparingly.ts";
import type { Peers } from "../../store/sql/peers.ts";
import type { Tables } from "../../store/sql/schema.ts";
import { digest } from "../digest.ts";
import { Drawer } from "./drawer.ts";
import { MAPS } from "./job.ts";
import { within } from "./patience.ts";
import { type Progress, StoredMaps } from "./stored.ts";
import type { Home, Listener, Order } from "./thread.ts";

const TICK_MS = 1000;
/** A map that is behind is queued at most this often, since its job may well be running. */
const QUEUE_MS = 900;
/** Jobs that have not let go by then are left to be taken over. */
const STOP_MS = 5000;

interface MapDispatchOptions {
  url: string;
  database: Kysely<Tables>;
  peers: Pick<Peers, "listen">;
  queues: Queues;
  /** Whether this server draws maps too. */
  works: boolean;
}

interface Followed {
  order: Extract<Order, { type: "stir" }>;
  /** The one that this server has. */
  edition: number;
  queued: number;
  isStalled: boolean;
  fetched: Promise<void>;
  onFetched(): void;
}

/** A closed collection's map stands, however the room goes on. */
const isBehind = ({ order }: Followed, progress?: Progress): boolean =>
  !progress || (progress.position < progress.length && (order.isOpen || !progress.closed));

/**
 * The home of a server's maps on PostgreSQL, where jobs draw them. Whether one needs a job or has changed is read from
 * the database, once a second and on word of a change, so nothing rests on any one process or message.
 */
class MapDispatch implements Home {
  private readonly say: Listener["say"];
  private readonly stored: StoredMaps;
  private readonly followed = new Map<string, Followed>();
  private readonly ids = new Map<number, string>();
  private readonly stirred = new Set<string>();
  private readonly timer = setInterval(() => this.tick(), TICK_MS).unref();
  private readonly shift?: Shift<{ map: string }>;
  private hasWorkers = true;
  private mustCount = true;
  private looking?: Promise<void>;

  constructor(
    private readonly options: MapDispatchOptions,
    private readonly listener: Listener,
  ) {
    const { url, database, peers, queues, works } = options;
    const say = sparingly(listener.say);
    [this.say, this.stored] = [say, new StoredMaps(database)];
    peers.listen("drawn", (id) => this.stir(id));
    if (!works) return;
    const settings = { slots: MAPS.slots, takeoverMs: TAKEOVER_SECONDS * 1000, say };
    this.shift = new Shift(queues, MAPS.name, new Drawer(url, database, { say }), settings);
    // If the connection is down, it takes the name when it is back.
    queues.announce([MAPS.name]).catch(() => {});
  }

  send(order: Order): void {
    if (order.type === "close") return;
    const known = this.followed.get(this.ids.get(order.watch) ?? "");
    if (order.type === "drop") {
      known?.onFetched();
      this.followed.delete(this.ids.get(order.watch) ?? "");
      this.ids.delete(order.watch);
      return;
    }
    const id = digest(order.room, order.step, order.key);
    if (known) known.order = order;
    else {
      let onFetched = (): void => {};
      const fetched = new Promise<void>((resolve) => {
        onFetched = resolve;
      });
      this.followed.set(id, { order, edition: 0, queued: -QUEUE_MS, isStalled: false, fetched, onFetched });
      this.ids.set(order.watch, id);
    }
    if (!known || performance.now() - known.queued >= QUEUE_MS) this.stir(id);
  }

  fetched(watch: number): Promise<void> | undefined {
    return this.followed.get(this.ids.get(watch) ?? "")?.fetched;
  }

  isStalled(watch: number): boolean {
    return this.followed.get(this.ids.get(watch) ?? "")?.isStalled === true;
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    this.followed.clear();
    await within(STOP_MS, Promise.allSettled([this.looking, this.shift?.stop()]));
  }

  private tick(): void {
    this.mustCount = true;
    for (const id of this.followed.keys()) this.stir(id);
  }

  private stir(id: string): void {
    if (!this.followed.has(id)) return;
    this.stirred.add(id);
    this.looking ??= this.lookOn();
  }

  private async lookOn(): Promise<void> {
    await new Promise(setImmediate);
    while (this.stirred.size > 0) {
      const ids = [...this.stirred];
      this.stirred.clear();
      await this.look(ids).catch((error: unknown) => {
        if (!(error instanceof Unavailable)) this.say(`Maps could not be queued: ${messageOf(error)}`);
      });
    }
    this.looking = undefined;
  }

  private async look(ids: string[]): Promise<void> {
    const { queues, works } = this.options;
    if (this.mustCount && !works) this.hasWorkers = (await queues.workers(MAPS)) > 0;
    this.mustCount = false;
    const all = await this.stored.progressOf(ids);
    for (const id of ids) await this.fetch(id, all.get(id));
    for (const id of ids) await this.queue(id, all.get(id));
  }

  private async fetch(id: string, progress?: Progress): Promise<void> {
    const one = this.followed.get(id);
    if (!one) return;
    if (progress && progress.edition > one.edition) {
      const { parts, edition } = await this.stored.since(id, one.edition);
      one.edition = edition;
      const drawing = { parts, position: edition, isClosed: progress.closed === 1 };
      this.listener.onReport({ watch: one.order.watch, drawing });
    }
    const isStalled = !this.hasWorkers && isBehind(one, progress);
    if (isStalled !== one.isStalled) {
      one.isStalled = isStalled;
      this.listener.onStall?.(one.order.watch);
    }
    one.onFetched();
  }

  private async queue(id: string, progress?: Progress): Promise<void> {
    const one = this.followed.get(id);
    if (!one || !isBehind(one, progress) || performance.now() - one.queued < QUEUE_MS) return;
    one.queued = performance.now();
    if (!progress) await this.stored.want(id, one.order);
    await this.options.queues.add(MAPS, id, { map: id }, { unlessRunning: true });
  }
}

export const homeAmong =
  (options: MapDispatchOptions) =>
  (listener: Listener): Home =>
    new MapDispatch(options, listener);
