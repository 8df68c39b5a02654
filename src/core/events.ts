import type { ModelFault } from "./errors.ts";
import type { Form } from "./forms.ts";
import type { Json } from "./json.ts";
import type { EntryRules } from "./kinds.ts";
import type { Message, Usage } from "./model.ts";
import type { Words } from "./words.ts";

export const FORMAT = 2;

export type Source = "person" | "model" | "script";

/** Everyone, or the ids of some seats. */
export type Audience = "all" | readonly string[];

export interface Seat {
  id: string;
  name: string;
  /** `member`, `mediator`, `observer`, `delegate`, `proxy`, or a procedure's own. */
  role: string;
  /** Who sits in it. A respondent is a real person who gave an opinion and is not there to be asked. */
  kind: Source | "respondent";
  persona?: Words;
  /** For a proxy, the seat whose view it estimates. It hears whatever that seat hears. */
  speaksFor?: string;
  /** It keeps its place, so that counts stand, and is never asked again. */
  erased?: true;
}

export type Part =
  | TextPart
  | { kind: "table"; title?: Words; columns: string[]; rows: (Words | number)[][] }
  | { kind: "difference"; title?: Words; before: Words; after: Words; notice?: true }
  | { kind: "image"; title?: Words; mediaType: string; base64: string };

interface TextPart {
  kind: "text";
  /** For an opinion, the question that it answers. */
  title?: Words;
  text: Words;
  /** The writer reports this argument, and does not hold it. */
  reported?: true;
  /** A notice to people, such as who will read their answer. Models are not shown it, since a small one answers it. */
  notice?: true;
}

/**
 * What a step has heard of its own asks, tellings and inner steps, as their ids in the procedure's order. Each event
 * adds `ids` to the list at index `from`, and sees the list up to there.
 */
export interface Hearing {
  from: number;
  ids: string[];
}

export interface ProcedureName {
  name: string;
  version: number;
}

/** One call to a model, kept exactly. */
export interface Call {
  model: string;
  prompt: { role: Message["role"]; content: Words; images?: { mediaType: string; base64: Words }[] }[];
  /** The rest of the request. */
  request: Record<string, unknown>;
  reply?: unknown;
  fault?: { kind: ModelFault; message: string };
  usage: Usage;
  /** In US dollars, or null where the price is not known. */
  cost: number | null;
}

/** How an ask is put to people in a room. Elsewhere it has no effect. */
export interface Manner {
  /** A few words that name it in lists and messages. */
  title?: Words;
  /** How long it stays open, unless the facilitator says otherwise. */
  minutes?: number;
  /** It stays open when everyone has answered, until its deadline or the facilitator closes it. */
  held?: boolean;
}

/** A `move` is an action in a game, and `talk` a message ahead of one. */
export type Purpose = "move" | "talk";

export interface Asked extends Manner {
  heard: Hearing;
  form: Form;
  show: Part[];
  purpose?: Purpose;
  /** What `show` says, for scripts and tools. */
  data?: unknown;
  /** The key of an earlier ask in this step. Each seat is shown what its proxy answered there. */
  estimate?: string;
  /** Its answers are `secret`. */
  secret?: true;
  /** Its answers, and what was noted for them, enter no view. */
  probe?: true;
  /** For a collection: the rules of each kind of entry, whose forms are the fields of `form`. */
  kinds?: Record<string, EntryRules>;
  /** For a collection: those asked. If absent, every member who is present, however late they join. */
  among?: readonly string[];
}

export interface Contents {
  /** Always first. `setup` belongs to whatever started the run. A fork names its parent's head. */
  opened: { question: string; seed: number; setup: Json; parent?: { head: string; step: string } };
  joined: Seat;
  /** Told outside any step, it is part of its audience's briefing. A `standing` one is, while its step lasts. */
  told: { topic: string; parts: Part[]; standing?: true; data?: unknown };
  /** `members` lists them, or counts the first so many to have joined. */
  started: { heard: Hearing; seed: number; members: number | string[]; procedure?: ProcedureName };
  asked: Asked;
  /** `refusals` say why each earlier try at a move was illegal. */
  answered: ({ value: unknown } | { failure: string }) & { refusals?: string[] };
  closed: Record<string, never>;
  derived: { value: unknown } | { call: Call } | { part: Words } | { note: Words[]; topic: string };
  finished: { heard: Hearing; outcome: unknown };
  /** Something done about the deliberation, outside its procedure. See `acts.ts`. */
  acted: { act: string; detail: Json };
  /** The positions of the events that were blanked, and what stays of each seat. In a copy they are only withheld. */
  erased: { positions: number[]; seats?: Pick<Seat, "id" | "role" | "kind" | "speaksFor">[]; withheld?: true };
  /**
   * After an erasure: the events so far with these ids no longer count. A `reissued` ask keeps its answers. Those that
   * are `suspended` count again once they are `resumed`.
   */
  undone: { ids: string[]; reissued?: string; suspended?: string[]; resumed?: string[] };
}

export type EventType = keyof Contents;

/** What is known of an event even after its content is erased. */
export interface Heading {
  type: string;
  /** The path of the step that it happened in. The top is "". */
  step: string;
  key: string;
  seat?: string;
  /** Those asked. A collection names none here. */
  seats?: readonly string[];
  /** For an entry in a collection: its name there, its kind, and the item that it responds to. */
  item?: string;
  kind?: string;
  about?: string;
  /** An entry of which there may be millions. Indexes leave it out, and procedures read it from a stream. */
  crowd?: true;
  /** An answer that is withheld from the facilitator too, and from every copy but its author's. */
  secret?: true;
  source?: Source;
  audience: Audience;
  /** Names one sending of an answer. Without it, an event that repeats another's id is dropped. */
  request?: string;
  /** How often it was undone or erased before. An answer and a close have their ask's. */
  take?: number;
  /** For an ask that was put again unchanged: the take in which it was first put. */
  since?: number;
  /** Its content holds `$text`. See `borrowing.ts`. */
  borrows?: true;
}

/** Content is null once erased. Readers keep events of types that they do not know. */
export type Event<T extends EventType = EventType> = T extends EventType
  ? Heading & { type: T; content: Contents[T] | null }
  : never;

export type StoredEvent = Event & { position: number; time: string; hash: string };

/** The parts that an ask's answers depend on. */
export const withoutNotices = (show: readonly Part[] = []): Part[] =>
  show.filter((part) => !("notice" in part && part.notice));

/**
 * In V8 an object that begins with a spread and gains a key has a shape of its own, which makes every later reading of
 * it slow. So events, of which there may be millions, are put together here.
 */
export function eventOf<T extends EventType>(heading: Heading & { type: T }, content: Contents[T]): Event<T> {
  return Object.assign({}, heading, { content }) as unknown as Event<T>;
}

export function pathOf(step: string, key: string): string {
  return step === "" ? key : `${step}/${key}`;
}

/** The step that holds a step, or a seat that a procedure added. */
export function around(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export function topOf(step: string): string {
  return step.split("/", 1)[0] as string;
}

export function isWithin(path: string, step: string): boolean {
  return step === "" || path === step || path.startsWith(`${step}/`);
}

/** An id says what an event is, not when it arrived, so it is the same in a replay and in a fork. */
export function idOf({ type, step, key, seat, seats, item }: Omit<Heading, "audience">): string {
  if (item !== undefined) return `${type}:${pathOf(step, key)}#${item}`;
  const owner = seat ?? seats?.[0];
  return `${type}:${pathOf(step, key)}${owner === undefined ? "" : `@${owner}`}`;
}

/** Keys are often built from users' text, so the characters that ids are built with are escaped. */
export function escapedKey(key: string): string {
  if (key === "") throw new RangeError("A key cannot be empty.");
  return key.replace(/[%/@#]/g, encodeURIComponent);
}

/** What an answer counts as. One from an agent's place among the members is no participant's, whoever wrote it. */
export function countsAs({ seat, source }: { seat: Pick<Seat, "role" | "kind"> | undefined; source: Source }): Source {
  if (source !== "person" || seat?.role !== "member") return source;
  return seat.kind === "respondent" ? source : seat.kind;
}

/** What answers count as together: any count that holds an estimate is an estimate. Undefined if there are none. */
export function weakestSource(sources: Iterable<Source>): Source | undefined {
  const present = new Set(sources);
  return (["model", "script", "person"] as const).find((source) => present.has(source));
}

export function hears(audience: Audience, seat: Seat): boolean {
  return audience === "all" || audience.includes(seat.id) || audience.includes(seat.speaksFor ?? seat.id);
}
