import { sha256 } from "../../core/digest.ts";
import type { Heading } from "../../core/events.ts";
import { sendingOf } from "../gate.ts";

const hex = (text: string, length: number): string => sha256(text).slice(0, length);

/** What the names of a seat's events start with. */
export const seatPrefix = (seat: string): string => hex(seat, 10);

/** What a repeat is known by. It starts with its seat, so one index finds both, and a vote touches one page of it. */
export function nameOf(heading: Heading): string {
  return seatPrefix(heading.seat ?? "") + hex(sendingOf(heading), 24);
}

/** Lists short enough for one statement's parameters. */
export function* pagesOf<T>(all: readonly T[], size = 250): Generator<T[]> {
  for (let from = 0; from < all.length; from += size) yield all.slice(from, from + size);
}
