import type { Act } from "../acts.ts";
import { type Contents, type Event, idOf, pathOf, type Seat, type StoredEvent, topOf } from "../events.ts";
import { isObject } from "../json.ts";
import { formOf } from "../kinds.ts";
import type { Entry } from "../store.ts";
import { textsIn } from "../texts.ts";
import { quotedIn } from "./borrowing.ts";

// Which events to blank. These read events as they were stored, undone and superseded ones too, and not an index.

/** A shorter sentence could be anyone's. */
const DISTINCT = 12;

export interface Erasure {
  /** How many were blanked. */
  events: number;
  /** What erasing cannot take back: closed tallies, carried wording, what models said in public, and copies that others hold. */
  remains: ("tallies" | "wording" | "paraphrases" | "copies")[];
}

/** `value`'s strings, but for the ids in its quotations. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (typeof value !== "object" || value === null || "$quote" in value) return [];
  return Object.values(value).flatMap(stringsIn);
}

/** Finds the ask that each answer was given to. Show it the events in order. */
export class Asks {
  private readonly byDoor = new Map<string, Event<"asked">>();

  see(event: Event): void {
    if (event.type !== "asked") return;
    for (const seat of event.seats ?? [undefined]) this.byDoor.set(idOf({ ...event, seats: undefined, seat }), event);
  }

  of({ step, key, seat, item }: Event): Event<"asked"> | undefined {
    return this.byDoor.get(idOf({ type: "asked", step, key, seat: item === undefined ? seat : undefined }));
  }
}

/** What someone wrote in an event, as against what they chose. */
export function writingIn(event: Event, asks: Asks): string[] {
  if (event.type === "told") {
    return (event.content?.parts ?? []).flatMap((part) => (part.kind === "text" ? stringsIn(part.text) : []));
  }
  if (event.type !== "answered" || !event.content || !("value" in event.content)) return [];
  const form = asks.of(event)?.content?.form;
  const { value } = event.content;
  const own = form && formOf(form, event.kind);
  return own && !event.borrows ? textsIn(own, value).map(({ text }) => text) : stringsIn(value);
}

const seatsIn = (events: readonly Event[]): Map<string, Seat> =>
  new Map(events.flatMap(({ type, content }) => (type === "joined" && content ? [[content.id, content]] : [])));

/**
 * The prompts, thoughts and derived values that may have been made from some events, and the acts that are about them.
 * A seat's work counts from when it could first read one of them, and a procedure's from when its top step had one.
 * `spares` says that a procedure's value must stand unless it drew on something written.
 */
export function madeFrom(
  events: readonly StoredEvent[],
  sources: ReadonlySet<Event>,
  { names = [], spares = () => false }: { names?: readonly string[]; spares?(top: string): boolean } = {},
): StoredEvent[] {
  const seats = seatsIn(events);
  const asks = new Asks();
  const sourceIds = new Set([...sources].map(idOf));
  /** The events that spell some of the words, and the seats that could read one. */
  const bearing = new Set<string>();
  const readers = new Set<string>();
  let isPublic = false;
  /** By top step, or "" for all: whether its procedure has had written words, or only choices. */
  const had = new Map<string, boolean>();
  const phrases = new Set<string>();
  const named = names.map((name) => {
    const literal = name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
    return new RegExp(`(?<![\\p{sc=Latin}\\p{N}])${literal}(?![\\p{sc=Latin}\\p{N}])`, "u");
  });
  const repeats = (content: unknown): boolean => {
    const text = stringsIn(content).join("\n");
    return named.some((name) => name.test(text)) || [...phrases].some((phrase) => text.includes(phrase));
  };

  const made: StoredEvent[] = [];
  const parts = new Map<string, StoredEvent>();
  const kept = new Set<string>();
  for (const event of events) {
    asks.see(event);
    if (event.content === null) continue;
    const isSource = sources.has(event);
    const quoted = [...quotedIn(event.content)];
    const bears = quoted.some((id) => bearing.has(id));
    if (event.type === "acted") {
      const { detail } = event.content as Act;
      if (bears || (isObject(detail) && "answer" in detail && sourceIds.has(detail.answer))) made.push(event);
    } else if (event.type === "derived" && "part" in event.content) {
      parts.set(idOf(event), event);
      if (bears || repeats(event.content)) bearing.add(idOf(event));
    } else if (event.type === "derived") {
      const top = topOf(event.step);
      const { seat } = event;
      const isExposed =
        seat === undefined
          ? [had.get(""), had.get(top)].some((isWritten) => isWritten || (isWritten === false && !spares(top)))
          : bears || isPublic || readers.has(seat) || readers.has(seats.get(seat)?.speaksFor ?? seat);
      if (isSource || isExposed || repeats(event.content)) made.push(event);
      else for (const id of quoted) kept.add(id);
      if (bears) bearing.add(idOf(event));
    } else if (isSource || bears) {
      // A name is not what a seat thinks about, so only work that spells it is blanked.
      if (event.type === "joined" && isSource) continue;
      bearing.add(idOf(event));
      const writing = isSource ? writingIn(event, asks) : [];
      for (const text of writing.flatMap((one) => [one, ...one.split(/(?<=[.!?。])\s*/)])) {
        if (text.length >= DISTINCT) phrases.add(text);
      }
      if (isSource) {
        const scope = event.type === "told" ? "" : topOf(event.step);
        const isWritten = event.type === "told" ? event.key !== "traits" : writing.length > 0;
        had.set(scope, isWritten || had.get(scope) === true);
      }
      if (event.type === "joined") readers.add(event.seat ?? "");
      else if (event.type === "finished") continue;
      else if (event.audience === "all" || (event.type === "asked" && !event.seats)) isPublic = true;
      else for (const id of [...event.audience, ...(event.seats ?? [])]) readers.add(id);
    }
  }

  // A part goes with the last prompt that uses it. Parts quote only earlier ones.
  for (const [id, part] of [...parts].reverse()) {
    if (kept.has(id)) for (const inner of quotedIn(part.content)) kept.add(inner);
    else if (sources.size > 0) made.push(part);
  }
  return made;
}

export interface Plan {
  /** The seat and its proxies. Their entries in crowds are to be blanked too. */
  seats: NonNullable<Contents["erased"]["seats"]>;
  positions: number[];
  remains: Erasure["remains"];
}

/** What erasing a seat blanks among a record's events, which need not include a crowd's. Null if it is not seated. */
export function planErasure(events: readonly StoredEvent[], id: string): Plan | null {
  const seats = seatsIn(events);
  const earlier = events.flatMap((event) => (event.type === "erased" ? (event.content?.seats ?? []) : []));
  const theirs = [...earlier, ...seats.values()].filter((seat) => seat.id === id || seat.speaksFor === id);
  if (!theirs.some((seat) => seat.id === id)) return null;
  const gone = new Set(theirs.map((seat) => seat.id));

  const roleOf = (seat: string): string | undefined => seats.get(seat)?.role;
  /** Such as an interviewer's question, which is made of what they said. */
  const isForThemAlone = ({ type, source, audience }: Event): boolean =>
    type === "answered" &&
    source === "model" &&
    audience !== "all" &&
    audience.includes(id) &&
    audience.every((hearer) => hearer === id || roleOf(hearer) !== "member");
  const own = events.filter(
    (event) => event.content && event.type !== "erased" && (gone.has(event.seat ?? "") || isForThemAlone(event)),
  );
  const finished = new Set(events.flatMap(({ type, step, key }) => (type === "finished" ? [pathOf(step, key)] : [])));
  const name = seats.get(id)?.name;
  const made = madeFrom(events, new Set(own), {
    names: name && name !== id ? [name] : [],
    spares: (top) => !finished.has(top),
  });

  const blanked = [...new Set([...own, ...made])];
  const isSpoken = made.some(({ type, seat }) => type === "derived" && seat !== undefined && !gone.has(seat));
  const isCounted = events.some(({ type }) => type === "closed" || type === "finished");
  const isEnacted = events.some((one) => one.type === "finished" && Object(one.content?.outcome).wordingOf === id);
  return {
    seats: [...new Map(theirs.map(({ id, role, kind, speaksFor }) => [id, { id, role, kind, speaksFor }])).values()],
    positions: blanked.map(({ position }) => position),
    remains: [
      ...(isCounted ? ["tallies" as const] : []),
      ...(isEnacted ? ["wording" as const] : []),
      ...(isSpoken ? ["paraphrases" as const] : []),
      "copies",
    ],
  };
}

/** The event that accounts for the blanks. From then on the store takes nothing from the seat. */
export function erasureEntry(seat: string, seats: Plan["seats"], positions: readonly number[], at: number): Entry {
  const content: Contents["erased"] = { positions: positions.toSorted((a, b) => a - b), seats };
  return {
    heading: { type: "erased", step: "", key: `erasure-${at}`, seat, audience: "all" },
    content: JSON.stringify(content),
  };
}
