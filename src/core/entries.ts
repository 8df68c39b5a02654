import { checkAnswer, Unfit } from "./answers.ts";
import type { Board, Post } from "./board.ts";
import { digestOf } from "./digest.ts";
import { type Audience, type Event, type Heading, hears, type Seat } from "./events.ts";
import { type Form, meets } from "./forms.ts";
import type { EntryKind, EntryRules, State } from "./kinds.ts";
import type { RecordIndex } from "./record.ts";
import type { Spelled } from "./words.ts";

// The rules of a collection: who may post what, about what, and who sees it.

/** An entry that a seat may send now. */
export interface Offer {
  kind: string;
  item: string;
  about?: string;
  /** What sending it would replace. */
  given?: Post;
  owed: boolean;
}

function rulesOf({ content }: Event<"asked">, kind: string): EntryRules | undefined {
  return content?.kinds && Object.hasOwn(content.kinds, kind) ? content.kinds[kind] : undefined;
}

/** Items are made, not counted, so that any server can name one with no lookup and a repeated request repeats it. */
function itemOf({ step, key }: Event<"asked">, kind: string, seat: string, slot: string | Post): string {
  const where = typeof slot === "string" ? slot : [slot.item, slot.version];
  return digestOf([step, key, kind, seat, where]).slice(0, 20);
}

/** The entries that a collection opens with. */
export function seedsOf(asked: Event<"asked">, kinds: Record<string, EntryKind>): Event<"answered">[] {
  const { step, key, take } = asked;
  return Object.entries(kinds).flatMap(([kind, { form, seeds = [], heardBy = [] }]) =>
    seeds.map((seed, index) => ({
      type: "answered",
      step,
      key,
      take,
      item: itemOf(asked, kind, "", String(index)),
      kind,
      audience: heardBy === "all" ? "all" : heardBy.map(({ id }) => id),
      source: "person",
      content: { value: checkAnswer(form as Spelled<Form>, seed) },
    })),
  );
}

const valueIn = ({ event: { content } }: Post): unknown => (content && "value" in content ? content.value : undefined);

/** An entry and those that it responds to, the first of the thread first. */
export function threadOf(board: Board, item: string | undefined): Post[] {
  const post = item === undefined ? undefined : board.posts.get(item);
  return post ? [...threadOf(board, post.about), post] : [];
}

/** The verdicts of `respondsTo`, since a page asks of every post and each takes a hash. */
const checked = new WeakMap<Post, { version: number; holds: boolean }>();

/** Whether a response was to the present version of the entry above it. */
function respondsTo(asked: Event<"asked">, post: Post, above: Post): boolean {
  const known = checked.get(post);
  if (known?.version === above.version) return known.holds;
  const holds = post.item === itemOf(asked, post.kind, post.seat, above);
  checked.set(post, { version: above.version, holds });
  return holds;
}

/** Null if it holds nothing: it failed, was erased, or responds to something that has since changed or gone. */
export function stateOf(record: RecordIndex, asked: Event<"asked">, post: Post, before?: number): State | null {
  if (valueIn(post) === undefined) return null;
  if (post.about !== undefined) {
    const above = record.boardOf(asked).posts.get(post.about);
    if (!above || !respondsTo(asked, post, above)) return null;
    if (stateOf(record, asked, above, before) !== "shown") return null;
  }
  const { vetted, hosts } = rulesOf(asked, post.kind) ?? {};
  const isVetted = vetted && post.seat !== "" && !hosts?.includes(post.seat);
  return record.standing.rulingOn(post.event, before)?.state ?? (isVetted ? "waiting" : "shown");
}

export function postsSeenBy(record: RecordIndex, asked: Event<"asked">, seat: Seat): (Post & { state: State })[] {
  return [...record.boardOf(asked).posts.values()].flatMap((post) => {
    const state = hears(post.event.audience, seat) && stateOf(record, asked, post);
    return state && (state === "shown" || post.seat === seat.id) ? [{ ...post, state }] : [];
  });
}

/** Whether an ask or a collection is put to a seat. A kind of entry may still name others. */
export function isAmong({ seats, content }: Event<"asked">, { id, role, kind, erased }: Seat): boolean {
  if (erased) return false;
  return (seats ?? content?.among)?.includes(id) ?? (role === "member" && kind !== "respondent");
}

/** Whether a seat has any part in an ask or a collection. */
export function takesPart(asked: Event<"asked">, seat: Seat): boolean {
  const kinds = seat.erased ? [] : Object.values(asked.content?.kinds ?? {});
  return isAmong(asked, seat) || kinds.some(({ by, hosts }) => [by, hosts].flat().includes(seat.id));
}

/** `above` is the entry that it would respond to. */
export function mayPost(
  record: RecordIndex,
  asked: Event<"asked">,
  seat: Seat,
  rules: EntryRules,
  above?: Post,
): boolean {
  const { by, of, when } = rules;
  if (above) {
    const board = record.boardOf(asked);
    if (above.kind !== rules.about || (of && !of.includes(above.seat))) return false;
    if (by === "author" && threadOf(board, above.item)[0]?.seat !== seat.id) return false;
    if (!hears(above.event.audience, seat) || stateOf(record, asked, above) !== "shown") return false;
    if (when && !meets(valueIn(above), when)) return false;
    if (by === "author") return true;
    if (by && "named" in by) return meets(valueIn(above), { field: by.named, is: [seat.id] });
  } else if (rules.about !== undefined) return false;
  if (rules.hosts?.includes(seat.id)) return true;
  return Array.isArray(by) ? by.includes(seat.id) : isAmong(asked, seat);
}

const mostFor = ({ most = 1, hosts }: EntryRules, seat: Seat): number =>
  hosts?.includes(seat.id) ? Number.POSITIVE_INFINITY : most;

/** An agent's failure fills its place, so that it is not asked for ever. For a person in its chair the place is free. */
function standingAt({ standing }: RecordIndex, board: Board, item: string): Post | undefined {
  const post = board.posts.get(item);
  return post && standing.taken.has(post.seat) && valueIn(post) === undefined ? undefined : post;
}

/**
 * What a seat may send of one kind. The index does not know what a crowd has sent, so all of that seems owed. `isPut`
 * says that the seat is put each ask in turn, as an agent is.
 */
export function offersTo(record: RecordIndex, asked: Event<"asked">, seat: Seat, kind: string, isPut = false): Offer[] {
  const rules = rulesOf(asked, kind);
  if (!rules) return [];
  const board = record.boardOf(asked);
  const { optional, hosts, unless } = rules;
  const isLetOff =
    (optional === "in-person" ? !isPut : optional) ||
    hosts?.includes(seat.id) ||
    (unless &&
      board.of(unless.kind, seat.id).some((post) => stateOf(record, asked, post) && meets(valueIn(post), unless.when)));
  const offer = (item: string, about?: string): Offer[] => {
    const given = standingAt(record, board, item);
    return given && rules.final ? [] : [{ kind, item, about, given, owed: !given && !isLetOff }];
  };
  if (rules.about !== undefined) {
    if (Array.isArray(rules.by) && !rules.by.includes(seat.id)) return [];
    return board
      .of(rules.about)
      .filter((above) => mayPost(record, asked, seat, rules, above))
      .flatMap((above) => offer(itemOf(asked, kind, seat.id, above), above.item));
  }
  if (!mayPost(record, asked, seat, rules)) return [];
  const own = board.of(kind, seat.id);
  const next = own.length < mostFor(rules, seat) ? offer(itemOf(asked, kind, seat.id, String(own.length))) : [];
  return [...own.flatMap(({ item }) => offer(item)), ...next.map((one) => ({ ...one, owed: one.owed && !own[0] }))];
}

/** Which entry is meant: a response to the item `about`, a change to the seat's own `item`, or else a new one. */
export interface Wanted {
  kind: string;
  about?: string;
  item?: string;
  request?: string;
}

/** Where an entry goes and who hears it. It costs the same however many the collection holds. */
export function placeEntry(
  record: RecordIndex,
  asked: Event<"asked">,
  seat: Seat,
  { kind, about, item: own, request }: Wanted,
): Pick<Heading, "item" | "kind" | "about" | "audience" | "crowd" | "secret"> {
  const rules = rulesOf(asked, kind);
  const board = record.boardOf(asked);
  const above = about === undefined ? undefined : board.posts.get(about);
  if (!rules || (about !== undefined && !above) || !mayPost(record, asked, seat, rules, above)) {
    throw new Unfit("That is not yours to answer, or is no longer there.");
  }
  const most = mostFor(rules, seat);
  const earlier = above ? [] : board.of(kind, seat.id);
  const slot = most > 1 && request !== undefined ? `#${request}` : String(most > 1 ? earlier.length : 0);
  const item = earlier.find((post) => post.item === own)?.item ?? itemOf(asked, kind, seat.id, above ?? slot);
  const given = standingAt(record, board, item);
  if (!board.posts.has(item) && earlier.length >= most) throw new Unfit(`You can post at most ${most} of these.`);
  if (given && rules.final && given.event.request !== request) throw new Unfit("This cannot be changed once posted.");
  const author = rules.toAuthor ? threadOf(board, about).slice(0, 1) : [];
  const { heardBy = [] } = rules;
  const audience: Audience =
    heardBy === "all" ? "all" : [...new Set([seat.id, ...heardBy, ...author.map((post) => post.seat)])];
  return {
    item,
    kind,
    ...(about !== undefined && { about }),
    audience,
    ...(rules.crowd && { crowd: true }),
    ...(rules.secret && { secret: true }),
  };
}
