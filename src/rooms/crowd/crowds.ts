import type { Worker } from "node:worker_threads";
import type { Post } from "../../core/board.ts";
import { type Event, idOf, type Seat } from "../../core/events.ts";
import type { Store } from "../../core/store.ts";
import { textOf } from "../../procedures/listen/recorded.ts";
import { setupOf } from "../../report/setup.ts";
import type { Backstage, Crowds, RoomRef } from "../ports.ts";
import { cardOf, deckOf, isShownTo, OwnVotes, postsPutToCrowd } from "./deck.ts";
import { within } from "./patience.ts";
import { type Latest, pictureOf } from "./picture.ts";
import { Likeness } from "./similar.ts";
import { MapThread, type Order, startWorker } from "./thread.ts";

export interface CrowdOptions {
  /** The database's file or URL, to which the map's thread makes its own connection. */
  file: string;
  records: { open(id: string): Store };
  backstage: Pick<Backstage, "embed">;
  say?(message: string): void;
  /** After so long without use a map leaves its thread, and its last snapshot stays for `KEPT` times as long. */
  idleMs?: number;
  start?(file: string): Worker;
}

const STIR_MS = 100;
const FIRST_MAP_MS = 3000;
const KEPT = 100;

/** What this thread keeps of one collection. */
interface Watch extends Latest {
  order: Extract<Order, { type: "stir" }>;
  used: number;
  isMapped: boolean;
  stirring?: NodeJS.Timeout;
  trouble?: string;
  first: Promise<void>;
  onFirst(): void;
  own: OwnVotes;
  likeness: Likeness;
  /** How many statements there were when they were last sent to be embedded. */
  embedded: number;
}

export function openCrowds(options: CrowdOptions): Crowds {
  const { file, records, backstage, say = () => {}, idleMs = 10 * 60_000, start = startWorker } = options;
  const watches = new Map<string, Watch>();
  const listeners: ((room: string) => void)[] = [];
  let numbered = 0;

  const thread = new MapThread(() => start(file), {
    say,
    onLoss() {
      for (const { isMapped, order } of watches.values()) if (isMapped) thread.send(order);
    },
    onReport(report) {
      const watch = [...watches.values()].find(({ order }) => order.watch === report.watch);
      if (!watch) return;
      watch.onFirst();
      if ("trouble" in report) {
        if (watch.trouble !== report.trouble)
          say(`The map of ${watch.order.room} could not be drawn. ${report.trouble}`);
        watch.trouble = report.trouble;
        return;
      }
      const { from, seats } = report.snapshot.newcomers;
      if (from === 0) watch.people.clear();
      for (const [at, seat] of seats.entries()) watch.people.set(seat, from + at);
      watch.snapshot = report.snapshot;
      for (const listener of listeners) listener(watch.order.room);
    },
  });

  function drop(name: string, { order, stirring, onFirst }: Watch): void {
    clearTimeout(stirring);
    thread.send({ type: "drop", watch: order.watch });
    watches.delete(name);
    onFirst();
  }

  const sweeping = setInterval(() => {
    for (const [name, watch] of watches) {
      const idle = Date.now() - watch.used;
      if (idle > KEPT * idleMs) drop(name, watch);
      else if (idle > idleMs && watch.isMapped) {
        thread.send({ type: "drop", watch: watch.order.watch });
        Object.assign(watch, { isMapped: false }, cachesFor(watch.order.room));
      }
    }
  }, idleMs).unref();

  const cachesFor = (room: string): Pick<Watch, "own" | "likeness" | "embedded"> => ({
    own: new OwnVotes(records.open(room)),
    likeness: new Likeness((texts) => backstage.embed(room, texts)),
    embedded: 0,
  });

  function watchOf(room: string, { step, key }: Event<"asked">): Watch {
    let onFirst = (): void => {};
    const first = new Promise<void>((resolve) => {
      onFirst = resolve;
    });
    const order = { type: "stir", watch: ++numbered, room, step, key } as const;
    return { order, used: 0, isMapped: false, people: new Map(), first, onFirst, ...cachesFor(room) };
  }

  /** Every use stirs, so a map that is looked at catches up whoever appended to its record. */
  function stir({ id }: RoomRef, asked: Event<"asked">): Watch {
    const name = `${id} ${idOf(asked)}`;
    const watch = watches.get(name) ?? watchOf(id, asked);
    watches.set(name, watch);
    watch.used = Date.now();
    watch.stirring ??= setTimeout(
      () => {
        watch.stirring = undefined;
        watch.isMapped = true;
        thread.send(watch.order);
      },
      watch.snapshot ? STIR_MS : 0,
    );
    return watch;
  }

  const shownTo = ({ record }: RoomRef, asked: Event<"asked">, seat?: Seat): Post[] =>
    postsPutToCrowd(record, asked).filter((post) => isShownTo(record, asked, post, seat));

  return {
    stir: (room, asked) => void stir(room, asked),
    listen: (listener) => void listeners.push(listener),
    forget(room) {
      for (const [name, watch] of watches) if (watch.order.room === room) drop(name, watch);
      for (const listener of listeners) listener(room);
    },
    async deck(room, asked, seat, withCast) {
      const watch = stir(room, asked);
      const { length } = postsPutToCrowd(room.record, asked);
      // Someone who votes may soon write, and should not be the one who waits for the embedder to load.
      if (watch.embedded < length && room.record.openAsks.has(idOf(asked))) {
        watch.embedded = length;
        void watch.likeness.learn(() => shownTo(room, asked).map((post) => textOf(room.record, asked, post)));
      }
      const own = await watch.own.of(room.record, asked, seat.id);
      return deckOf(room.record, asked, seat, { own, priorities: watch.snapshot?.priorities }, withCast);
    },
    async similar(room, asked, seat, text) {
      const posts = shownTo(room, asked, seat);
      const texts = posts.map((post) => textOf(room.record, asked, post));
      return (await stir(room, asked).likeness.nearest(text, texts, setupOf(room.record).embedder))
        .map((at) => posts[at] as Post)
        .filter((post) => isShownTo(room.record, asked, post, seat))
        .map((post) => cardOf(room.record, asked, post));
    },
    async picture(room, asked, seat) {
      const watch = stir(room, asked);
      if (!watch.snapshot) await within(FIRST_MAP_MS, watch.first);
      return pictureOf(room.record, asked, watch, seat);
    },
    tallyOf(room, asked, item) {
      const { tallies = {} } = stir(room, asked).snapshot ?? {};
      return Object.hasOwn(tallies, item) ? tallies[item] : undefined;
    },
    votesBy(room, asked, seat) {
      const { snapshot, people } = stir(room, asked);
      return (snapshot?.columns.votes[people.get(seat) ?? -1] ?? 0) + (snapshot?.agents.get(seat) ?? 0);
    },
    async close() {
      clearInterval(sweeping);
      for (const [name, watch] of watches) drop(name, watch);
      await thread.close();
    },
  };
}
