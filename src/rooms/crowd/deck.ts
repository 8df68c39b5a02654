import type { Post } from "../../core/board.ts";
import { mayPost, stateOf } from "../../core/entries.ts";
import { type Event, hears, idOf, type Seat } from "../../core/events.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Store } from "../../core/store.ts";
import { ranked } from "../../maths/lists.ts";
import { seeded } from "../../maths/random.ts";
import { priorityOf } from "../../opinion/map/stands.ts";
import { castIn, kindsIn, sourceOf, textOf } from "../../procedures/listen/recorded.ts";
import { forPages } from "../../report/withheld.ts";
import type { Card, Deck } from "../shapes/seat.ts";

const DEALT = 5;
const REMEMBERED_VOTES = 200_000;
/** The priority of a statement that no map has yet. */
const FRESH = priorityOf({ agree: 0, disagree: 0, pass: 0 }, 0, false);

/** A seed may be someone's words from an earlier step, which the moderator may since have removed. */
export function textShown(record: RecordIndex, asked: Event<"asked">, post: Post): string {
  const text = textOf(forPages(record), asked, post);
  return post.seat === "" ? forPages(record).spell(record.borrowed.get(text) ?? text) : text;
}

export function cardOf(record: RecordIndex, asked: Event<"asked">, post: Post): Card {
  const id = idOf(post.event);
  const flags = (record.standing.flags.get(id) ?? []).map(({ answer: _, ...flag }) => record.spell(flag));
  return { id, item: post.item, text: textShown(record, asked, post), source: sourceOf(record, post.event), flags };
}

/** The facilitator has no seat here, and sees whatever is shown to anyone. */
export const isShownTo = (record: RecordIndex, asked: Event<"asked">, post: Post, seat?: Seat): boolean =>
  (!seat || hears(post.event.audience, seat)) && stateOf(record, asked, post) === "shown";

export const postsPutToCrowd = (record: RecordIndex, asked: Event<"asked">): readonly Post[] =>
  record.boardOf(asked).of(kindsIn(asked)?.statement ?? "");

/** What seats have voted on. Each reading asks the store, so it is exact; only the parsing is saved. */
export class OwnVotes {
  /** The least recently used come first. */
  private readonly seats = new Map<string, { unread: number; values: Map<string, unknown> }>();
  private size = 0;

  constructor(private readonly store: Pick<Store, "read">) {}

  /** By item, in the order of first voting. */
  async of(record: RecordIndex, asked: Event<"asked">, seat: string): Promise<ReadonlyMap<string, unknown>> {
    const own = this.seats.get(seat) ?? { unread: 0, values: new Map() };
    this.seats.delete(seat);
    this.seats.set(seat, own);
    const kind = kindsIn(asked)?.vote ?? "";
    for await (const event of this.store.read({ step: asked.step, seat, crowd: true, from: own.unread })) {
      const cast = event.position >= own.unread && castIn(record, event, asked, kind);
      if (!cast) continue;
      own.unread = event.position + 1;
      if (!own.values.has(cast.about) && this.seats.get(seat) === own) this.size++;
      own.values.set(cast.about, cast.value);
    }
    for (const [oldest, { values }] of this.seats) {
      if (this.size + this.seats.size <= REMEMBERED_VOTES) break;
      this.size -= values.size;
      this.seats.delete(oldest);
    }
    return own.values;
  }
}

/** From 0 to 1, and always the same for one seat and item. An item is a hash already; the mixing is MurmurHash3's. */
function lotOf(salt: number, item: string): number {
  let lot = Number.parseInt(item.slice(0, 8), 16) ^ salt;
  lot = Math.imul(lot ^ (lot >>> 16), 0x85ebca6b);
  lot = Math.imul(lot ^ (lot >>> 13), 0xc2b2ae35);
  return (((lot ^ (lot >>> 16)) >>> 0) + 0.5) / 2 ** 32;
}

/**
 * A draw by weight without replacement (Efraimidis and Spirakis, 2006). A seat's lots are fixed, so loading the page
 * again does not shuffle its deck.
 */
export function drawn<T extends { item: string }>(
  posts: readonly T[],
  seat: string,
  priorities?: ReadonlyMap<string, number>,
): T[] {
  const salt = seeded("deck", seat)() * 2 ** 32;
  const weightOf = (item: string): number => Math.max(priorities?.get(item) ?? FRESH, 1e-9);
  return ranked(posts, ({ item }) => Math.log(lotOf(salt, item)) / weightOf(item)).slice(0, DEALT);
}

export function deckOf(
  record: RecordIndex,
  asked: Event<"asked">,
  seat: Seat,
  { own, priorities }: { own: ReadonlyMap<string, unknown>; priorities?: ReadonlyMap<string, number> },
  withCast: boolean,
): Deck {
  const rules = record.openAsks.has(idOf(asked)) ? asked.content?.kinds?.[kindsIn(asked)?.vote ?? ""] : undefined;
  const posts = postsPutToCrowd(record, asked);
  const left = rules ? posts.filter((post) => !own.has(post.item) && mayPost(record, asked, seat, rules, post)) : [];
  const voted = posts.filter((post) => own.has(post.item) && isShownTo(record, asked, post, seat));
  return {
    cards: drawn(left, seat.id, priorities).map((post) => cardOf(record, asked, post)),
    left: left.length,
    cast: withCast ? voted.map((post) => ({ ...cardOf(record, asked, post), value: own.get(post.item) })) : [],
    voted: voted.length,
  };
}
