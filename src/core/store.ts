import { storedContentOf } from "./erasure/borrowing.ts";
import { type Event, type Heading, isWithin, type StoredEvent } from "./events.ts";
import { toJson } from "./json.ts";

/** An event on its way to a store. `content` is JSON, and is stored as those very bytes. */
export interface Entry {
  heading: Heading;
  content: string;
}

export function entryFor(event: Event): Entry {
  const { content: _, ...heading } = event;
  return { heading, content: toJson(storedContentOf(event), heading.key) };
}

/** Where an entry went, or why it did not. */
export type Receipt =
  | Place
  | { refused: "closed" | "not-asked" }
  | { refused: "repeat" /** Where it went the first time, if the store keeps that. */; first?: Place };

export interface Place {
  position: number;
  hash: string;
}

export interface Selection {
  /** Takes in the steps inside it. */
  step?: string;
  seat?: string;
  /** The first position. */
  from?: number;
  /** Only a crowd's entries, or all but those. */
  crowd?: boolean;
}

export function isSelected(event: StoredEvent, { step = "", seat, from = 0, crowd }: Selection): boolean {
  return (
    event.position >= from &&
    isWithin(event.step, step) &&
    (seat === undefined || event.seat === seat) &&
    (crowd === undefined || crowd === (event.crowd === true))
  );
}

/** One record. */
export interface Store {
  /** Assigns positions and hashes, in order, and resolves once the batch is durable. */
  append(entries: readonly Entry[]): Promise<Receipt[]>;
  /** In order. */
  read(only?: Selection): AsyncIterable<StoredEvent>;
  close(): Promise<void>;
}
