import { Rounds } from "../../jobs/rounds.ts";
import { sparingly } from "../../jobs/sparingly.ts";
import { type Deployment, Staff } from "../../jobs/staff.ts";
import { digest } from "../digest.ts";
import { Drawer } from "./drawer.ts";
import { MAPS } from "./job.ts";
import { type Progress, StoredMaps } from "./stored.ts";
import type { Home, Listener, Order } from "./thread.ts";

interface Followed {
  order: Extract<Order, { type: "stir" }>;
  /** The one that this server has. */
  edition: number;
  isStalled: boolean;
  fetched: Promise<void>;
  onFetched(): void;
}

function unfetched(): Omit<Followed, "order"> {
  let onFetched = (): void => {};
  const fetched = new Promise<void>((resolve) => {
    onFetched = resolve;
  });
  return { edition: 0, isStalled: false, fetched, onFetched };
}

/** A closed collection's map stands, however the room goes on. */
const isBehind = ({ order }: Followed, progress?: Progress): boolean =>
  !progress || (progress.position < progress.length && (order.isOpen || !progress.closed));

/** The home of a server's maps on PostgreSQL, where jobs draw them. */
function openMaps({ url, database, peers, queues, works }: Omit<Deployment, "say">, listener: Listener): Home {
  const say = sparingly(listener.say);
  const stored = new StoredMaps(database);
  const drawer = works ? new Drawer(url, database, { say }) : undefined;
  const followed = new Rounds<Followed>(new Staff(MAPS, queues, say, drawer), {
    async look(ids) {
      const all = await stored.progressOf(ids);
      for (const id of ids) await fetchParts(id, all.get(id));
      for (const id of ids) await queue(id, all.get(id));
    },
    onFault: (message) => say(`Maps could not be queued: ${message}`),
  });
  peers.listen("drawn", (id) => followed.stir(id));
  const ids = new Map<number, string>();
  const watched = (watch: number): Followed | undefined => followed.get(ids.get(watch) ?? "");

  async function fetchParts(id: string, progress?: Progress): Promise<void> {
    const one = followed.get(id);
    if (!one) return;
    if (progress && progress.edition > one.edition) {
      const { parts, edition } = await stored.since(id, one.edition);
      one.edition = edition;
      const drawing = { parts, position: edition, isClosed: progress.closed === 1 };
      listener.onReport({ watch: one.order.watch, drawing });
    }
    const isStalled = !followed.isStaffed && isBehind(one, progress);
    if (isStalled !== one.isStalled) {
      one.isStalled = isStalled;
      listener.onStall?.(one.order.watch);
    }
    one.onFetched();
  }

  async function queue(id: string, progress?: Progress): Promise<void> {
    const one = followed.get(id);
    if (!one || !isBehind(one, progress) || !followed.isDue(id)) return;
    if (!progress) await stored.want(id, one.order);
    await queues.add(MAPS, id, { map: id });
  }

  return {
    send(order) {
      if (order.type === "stir") {
        const id = digest(order.room, order.step, order.key);
        followed.follow(id, Object.assign(watched(order.watch) ?? unfetched(), { order }));
        ids.set(order.watch, id);
      } else if (order.type === "drop") {
        watched(order.watch)?.onFetched();
        followed.drop(ids.get(order.watch) ?? "");
        ids.delete(order.watch);
      }
    },
    fetched: (watch) => watched(watch)?.fetched,
    isStalled: (watch) => watched(watch)?.isStalled === true,
    close: () => followed.close(),
  };
}

export const homeAmong =
  (deployment: Omit<Deployment, "say">) =>
  (listener: Listener): Home =>
    openMaps(deployment, listener);
