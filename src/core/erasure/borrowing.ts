import { type Event, idOf } from "../events.ts";
import { isObject } from "../json.ts";
import type { RecordIndex } from "../record.ts";
import { isPhrase, isQuote, type Quote, type Words, within } from "../words.ts";

// Procedures hand people's words on as plain strings too: a seat with its name, an answer with its value, a setting
// that came from an earlier outcome. On the record each is `{ "$text": words }`, and the index makes it a string again.

/** Their values are the engine's own words, whatever someone may have written. */
const FIXED = new Set(["kind", "type", "source", "role", "rule", "seat", "step", "key", "heard", "procedure"]);
/** A shorter text could be part of any sentence by chance, so it counts only as a whole string. */
const DISTINCT = 12;

const written = new WeakMap<object, unknown>();

function mapped(value: unknown, change: (item: unknown, key: string | number) => unknown): unknown {
  if (Array.isArray(value)) {
    const items = value.map(change);
    return items.some((item, at) => item !== value[at]) ? items : value;
  }
  if (!isObject(value) || isQuote(value) || ArrayBuffer.isView(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, change(item, key)] as const);
  return entries.some(([key, item]) => item !== value[key]) ? Object.fromEntries(entries) : value;
}

function around(text: string, part: string, words: Words): unknown {
  const pieces = text.split(part).flatMap((piece, at) => (at === 0 ? [piece] : [words, piece]));
  return { $text: text === part ? words : { $join: pieces.filter((piece) => piece !== "") } };
}

function asQuoted(record: RecordIndex, value: unknown, quote: Quote): unknown {
  if (typeof value !== "string") return mapped(value, (item, key) => asQuoted(record, item, within(quote, key)));
  const given = quote.path.reduce<unknown>((inner, key) => Object(inner)[key], record.get(quote.$quote)?.content);
  return value === given ? { $text: quote } : value;
}

/** Whether an event holds what a person gave. */
export function isPersonal(record: RecordIndex, event: Event | undefined): boolean {
  const kind = record.seats.get(event?.seat ?? "")?.kind;
  return event?.type === "answered" ? event.source === "person" : kind === "person" || kind === "respondent";
}

/** Content as it is stored, which is the same object if it repeats nobody's words. `lent` is by text. */
export function withoutCopies(record: RecordIndex, content: unknown, lent: ReadonlyMap<string, Words>): unknown {
  const longestFirst = [...lent].filter(([text]) => text.length >= DISTINCT).sort(([a], [b]) => b.length - a.length);
  const walk = (value: unknown): unknown => {
    if (typeof value === "string") {
      const whole = lent.get(value);
      const found = whole ? ([value, whole] as const) : longestFirst.find(([text]) => value.includes(text));
      return found ? around(value, ...found) : value;
    }
    if (!isObject(value)) return mapped(value, walk);
    const person = [value.speaksFor, value.id, value.seat, value.voter]
      .map((id) => (typeof id === "string" ? record.seats.get(id) : undefined))
      .find((seat) => seat?.kind === "person" && seat.name !== seat.id && !seat.erased);
    const joining = person && idOf({ type: "joined", step: "", key: "seat", seat: person.id });
    return mapped(value, (item, key) => {
      if (FIXED.has(key as string) && !isObject(item)) return item;
      if (key === "value" && isQuote(value.quote) && isPersonal(record, record.get(value.quote.$quote))) {
        return asQuoted(record, item, value.quote);
      }
      if (joining && typeof item === "string") {
        const isName = ["name", "label", "place"].includes(key as string) && item.includes(person.name);
        if (isName) return around(item, person.name, { $quote: joining, path: ["name"] });
        if (key === "persona" && item === person.persona) return { $text: { $quote: joining, path: ["persona"] } };
      }
      return walk(item);
    });
  };
  return walk(content);
}

/** Makes strings of an event's `$text`s. */
export function spellBorrowed(event: Event, spell: (words: Words) => string): void {
  const walk = (value: unknown): unknown =>
    isObject(value) && "$text" in value ? spell(value.$text as Words) : mapped(value, walk);
  const content = walk(event.content) as object;
  if (content === event.content) return;
  written.set(content, event.content);
  Object.assign(event, { content });
}

/** An indexed event's content as it was stored, which is what a fork must copy. */
export function storedContentOf({ content }: Event): unknown {
  return (content && written.get(content)) ?? content;
}

/** The ids of the events that a value quotes. */
export function quotedIn(value: unknown, found = new Set<string>()): Set<string> {
  if (isQuote(value)) found.add(value.$quote);
  else if (typeof value === "object" && value !== null) for (const item of Object.values(value)) quotedIn(item, found);
  return found;
}

/** The people's words in a value, by the text that they spell. */
export function wordsIn(record: RecordIndex, value: unknown): [string, Words][] {
  if (typeof value === "string" || isQuote(value) || isPhrase(value)) {
    const words = typeof value === "string" ? record.borrowed.get(value) : value;
    const isTheirs = (id: string): boolean => {
      const event = record.get(id);
      return isPersonal(record, event) || [...quotedIn(event?.content)].some(isTheirs);
    };
    const text = record.spell(value).trim();
    return words && text !== "" && [...quotedIn(words)].some(isTheirs) ? [[text, words]] : [];
  }
  return typeof value === "object" && value ? Object.values(value).flatMap((item) => wordsIn(record, item)) : [];
}
