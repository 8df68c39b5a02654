import type { Worker } from "node:worker_threads";
import type { Post } from "../../core/board.ts";
import { type Event, idOf, type Seat } from "../../core/events.ts";
import { hasCrowd } from "../../core/kinds.ts";
import type { Store } from "../../core/store.ts";
import { within } from "../../jobs/within.ts";
import { textOf } from "../../procedures/listen/recorded.ts";
import { setupOf } from "../../report/setup.ts";
import type { Backstage, Crowds, RoomRef } from "../ports.ts";
import { cardOf, deckOf, isShownTo, OwnVotes, postsPutToCrowd } from "./deck.ts";
import { Sheet } from "./parts.ts";
import { pictureOf } from "./picture.ts";
import { Likeness } from "./similar.ts";
import { type Home, type Listener, MapThread, type Order, startWorker } from "./thread.ts";

interface CrowdOptions {
  /** The database's file or URL, to which the map's thread makes its own connection. */
  file: string;
  records: { open(id: string): Store };
  backstage: Pick<Backstage, "embed">;
  say?(message: string): void;
  /** Where maps come from, if not from that thread. */
  home?(listener: Listener): Home;
  /** After so long without use a map is let go. Where none is stored, its sheet stays for `KEPT` times as long. */
  idleMs?: number;
  start?(file: string): Worker;
}

const STIR_MS = 100;
const FIRST_MAP_MS = 3000;
const FETCH_MS = 1000;
const KEPT = 100;

/** What this thread keeps of one collection. */
interface Watch {
  sheet: Sheet;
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

  const watchNumbered = (number: number): Watch | undefined =>
    [...watches.values()].find(({ order }) => order.watch === number);
  const isStalled = ({ order }: Watch): boolean => home.isStalled?.(order.watch) === true;
  const tell = (room: string): void => {
    for (const listener of listeners) listener(room);
  };

  const homeOf = options.home ?? ((listener): Home => new MapThread(() => start(file), listener));
  const home = homeOf({
    say,
    onStall(number) {
      const watch = watchNumbered(number);
      if (watch) tell(watch.order.room);
    },
    onLoss() {
      for (const { isMapped, order } of watches.values()) if (isMapped) home.send(order);
    },
    onReport(report) {
      const watch = watchNumbered(report.watch);
      if (!watch) return;
      watch.onFirst();
      if ("trouble" in report) {
        if (watch.trouble !== report.trouble)
          say(`The map of ${watch.order.room} could not be drawn. ${report.trouble}`);
        watch.trouble = report.trouble;
        return;
      }
      if (report.drawing.parts.size === 0) return;
      watch.sheet.take(report.drawing.parts);
      tell(watch.order.room);
    },
  });

  function drop(name: string, { order, stirring, onFirst }: Watch): void {
    clearTimeout(stirring);
    home.send({ type: "drop", watch: order.watch });
    watches.delete(name);
    onFirst();
  }

  const sweeping = setInterval(() => {
    for (const [name, watch] of watches) {
      const idle = Date.now() - watch.used;
      if (idle > (home.fetched ? 1 : KEPT) * idleMs) drop(name, watch);
      else if (idle > idleMs && watch.isMapped) {
        home.send({ type: "drop", watch: watch.order.watch });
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
    return { order, used: 0, isMapped: false, sheet: new Sheet(), first, onFirst, ...cachesFor(room) };
  }

  /** Every use stirs, so a map that is looked at catches up whoever appended to its record. */
  function stir({ id, record }: RoomRef, asked: Event<"asked">): Watch {
    const name = `${id} ${idOf(asked)}`;
    const watch = watches.get(name) ?? watchOf(id, asked);
    watches.set(name, watch);
    watch.used = Date.now();
    const send = (): void => {
      watch.stirring = undefined;
      watch.isMapped = true;
      home.send({ ...watch.order, isOpen: record.openAsks.has(idOf(asked)) });
    };
    if (!watch.isMapped) send();
    else watch.stirring ??= setTimeout(send, STIR_MS);
    return watch;
  }

  /** With the stored map, if there is one. Nobody waits long for it, and nobody here for one to be drawn. */
  async function loaded(room: RoomRef, asked: Event<"asked">): Promise<Watch> {
    const watch = stir(room, asked);
    const fetched = !watch.sheet.summary && home.fetched?.(watch.order.watch);
    if (fetched) await within(FETCH_MS, fetched);
    return watch;
  }

  const shownTo = ({ record }: RoomRef, asked: Event<"asked">, seat?: Seat): Post[] =>
    postsPutToCrowd(record, asked).filter((post) => isShownTo(record, asked, post, seat));

  return {
    stir: (room, asked) => void stir(room, asked),
    listen: (listener) => void listeners.push(listener),
    forget(room) {
      for (const [name, watch] of watches) if (watch.order.room === room) drop(name, watch);
      tell(room);
    },
    load: async (room, boards) => void (await Promise.all(boards.filter(hasCrowd).map((one) => loaded(room, one)))),
    isStalled: (room) => [...watches.values()].some((watch) => watch.order.room === room && isStalled(watch)),
    async deck(room, asked, seat, withCast) {
      const watch = await loaded(room, asked);
      const { length } = postsPutToCrowd(room.record, asked);
      // Someone who votes may soon write, and should not be the one who waits for the embedder to load.
      if (watch.embedded < length && room.record.openAsks.has(idOf(asked))) {
        watch.embedded = length;
        void watch.likeness.learn(() => shownTo(room, asked).map((post) => textOf(room.record, asked, post)));
      }
      const own = await watch.own.of(room.record, asked, seat.id);
      return deckOf(room.record, asked, seat, { own, priorities: watch.sheet.priorities }, withCast);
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
      const watch = await loaded(room, asked);
      if (!watch.sheet.summary && !isStalled(watch)) await within(FIRST_MAP_MS, watch.first);
      return { ...pictureOf(room.record, asked, watch.sheet, seat), ...(isStalled(watch) && { stalled: true }) };
    },
    tallyOf(room, asked, item) {
      const { tallies = {} } = stir(room, asked).sheet.summary ?? {};
      return Object.hasOwn(tallies, item) ? tallies[item] : undefined;
    },
    votesBy(room, asked) {
      const { sheet } = stir(room, asked);
      return (seat) => (sheet.standingOf(seat)?.votes ?? 0) + (sheet.agents.get(seat) ?? 0);
    },
    async close() {
      clearInterval(sweeping);
      for (const [name, watch] of watches) drop(name, watch);
      await home.close();
    },
  };
}
