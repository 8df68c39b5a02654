import { type Event, topOf } from "../../../core/events.ts";
import { isObject } from "../../../core/json.ts";
import type { RecordIndex } from "../../../core/record.ts";
import { isPhrase, isQuote } from "../../../core/words.ts";
import { wordsIn } from "../../../opinion/cues.ts";
import { sentencesOf, sentenceTexts } from "../../../opinion/sentences.ts";
import { nameIn } from "../../../report/act-words.ts";
import { builtInAt } from "../../../report/setup.ts";
import { Phrasebook, stockWording, strangeIn } from "./stock.ts";

/** Wording on the record that is neither stock nor from the brief. */
export interface Departure {
  text: string;
  step: string;
  /** Who was given it. */
  to: Set<string>;
  isCall: boolean;
}

/** Fields that hold no wording, or none that a seat is given. */
const UNWORDED = new Set([
  "id",
  "kind",
  "base64",
  "mediaType",
  "when",
  "cost",
  "role",
  "about",
  "by",
  "of",
  "heardBy",
  "hosts",
  "unless",
]);
const LONGEST_SUBJECT = 3;
/** One word of this shape may be a name or a plural that code made up. */
const MADE_UP = /^\p{Lu}|s$/u;

function eachString(value: unknown, visit: (text: string) => void): void {
  if (typeof value === "string") visit(value);
  else if (Array.isArray(value)) for (const item of value) eachString(item, visit);
  else if (isObject(value) && !isQuote(value)) {
    for (const [key, item] of Object.entries(value)) eachString([key, item], visit);
  }
}

/** How a prompt introduces each field of a form, whose name stands in code as a key. */
function headingsIn(form: unknown): string[] {
  if (!isObject(form)) return [];
  const fields = Object.entries(isObject(form.fields) ? form.fields : {});
  return [...fields.flatMap(([name, field]) => [`Under ${name}`, ...headingsIn(field)]), ...headingsIn(form.item)];
}

/** What templates are filled with: the brief, the seats' names, and what earlier steps handed on. */
function fillingsOf(record: RecordIndex): Phrasebook {
  const book = new Phrasebook();
  const names = [...record.seats.values()].map(({ id, name, role }) => (role === "member" ? [id, name] : role));
  const chairs = record.all("joined").map(({ seat = "", content }) => (seat.includes("/") ? "" : content?.name));
  // A draft is started off with a subject from people's own sentences.
  const forms = record.all("asked").map(({ content }) => content?.form);
  for (const heading of forms.flatMap(headingsIn)) book.add(heading);
  const subjects = forms
    .map((form) => Object(form).opening)
    .filter((opening) => typeof opening === "string" && wordsIn(opening).length <= LONGEST_SUBJECT);
  const given = [record.opening, subjects, record.standing.changes, names, chairs, [...record.borrowed.keys()]];
  eachString(given, (text) => {
    // A proposal is also put a sentence at a time.
    for (const piece of [text, ...(text.includes(" ") ? sentenceTexts(text) : [])]) book.add(piece);
  });
  return book;
}

/**
 * The fixed wording in a value. What is quoted from an answer or a briefing is someone's own text. In a call, so is
 * all that stands in quotation marks, unless an ask or a telling holds it, where it is read.
 */
function wordingIn(record: RecordIndex, value: unknown, isCall: boolean, parts: Map<string, string[]>): string[] {
  const walk = (item: unknown): string[] => {
    if (typeof item === "string") return [item];
    if (isQuote(item)) {
      const source = item.path[0] === "part" ? record.get(item.$quote) : undefined;
      if (source?.type !== "derived" || !source.content || !("part" in source.content)) return [];
      const known = parts.get(item.$quote) ?? [...new Set(walk(source.content.part))];
      parts.set(item.$quote, known);
      return known;
    }
    if (isPhrase(item)) return isCall && item.quoted ? [] : item.$join.flatMap(walk);
    if (Array.isArray(item)) return item.flatMap(walk);
    return isObject(item) ? Object.entries(item).flatMap(([key, inner]) => (UNWORDED.has(key) ? [] : walk(inner))) : [];
  };
  return walk(value);
}

/** `draft` shows, and numbers as options, phrases that it or the model cut from the paper. */
function withoutCuttings(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutCuttings);
  if (!isObject(value) || isQuote(value) || isPhrase(value)) return value;
  const isCutting = (key: string): boolean => key === "text" || (key === "label" && /^\d+$/.test(String(value.id)));
  const kept = Object.entries(value).filter(([key, inner]) => !(isCutting(key) && typeof inner === "string"));
  return Object.fromEntries(kept.map(([key, inner]) => [key, withoutCuttings(inner)]));
}

function openingsIn(form: unknown): unknown[] {
  if (!isObject(form)) return [];
  const inner = [...Object.values(isObject(form.fields) ? form.fields : {}), form.item];
  return [...(form.opening === undefined ? [] : [form.opening]), ...inner.flatMap(openingsIn)];
}

/** A call spells its ask's `opening` out, with any answer that it quotes, so those in `asked` are read in the ask. */
function putIn(record: RecordIndex, event: Event, asked: ReadonlySet<unknown>): unknown {
  if (event.type === "asked") {
    const put = [event.content?.form, event.content?.show, event.content?.title];
    return builtInAt(record, topOf(event.step)) === "draft" ? withoutCuttings(put) : put;
  }
  if (event.type === "told") return event.step === "" ? undefined : event.content?.parts;
  if (event.type === "joined") return event.seat?.includes("/") ? event.content?.persona : undefined;
  if (event.type !== "derived" || !event.content || !("call" in event.content)) return undefined;
  const { prompt, request } = event.content.call;
  return [prompt.map(({ content }) => content), request.questions, asked.has(request.opening) ? [] : request.opening];
}

function hearersOf(record: RecordIndex, { seat, seats, audience }: Event): string[] {
  const ids = seat === undefined ? (seats ?? audience) : [seat];
  if (ids === "all" || ids.length === 0) return ["everyone"];
  return ids.map((id) => {
    const role = record.seats.get(id)?.role ?? "member";
    return role !== "member" ? `the ${role}` : ids.length > 3 ? "the members" : nameIn(record, id);
  });
}

/** The sentences that hold the strange words, or nothing if there are too few of those. */
function departureIn(text: string, books: readonly Phrasebook[]): string | undefined {
  const strange = strangeIn(text, books);
  const [first, second] = strange;
  if (!first || (!second && (!text.includes(" ") || MADE_UP.test(text.slice(first.from, first.to))))) return undefined;
  const held = sentencesOf(text).filter((one) =>
    strange.some(({ from }) => from >= one.from && from < one.from + one.text.length),
  );
  return held.map((one) => one.text).join(" ") || text;
}

/** Compares every ask, telling and call with the stock wording. `read` counts the distinct pieces of wording. */
export function departuresIn(record: RecordIndex): { read: number; departures: Departure[] } {
  const books = [stockWording(), fillingsOf(record)];
  const [verdicts, parts] = [new Map<string, string | undefined>(), new Map<string, string[]>()];
  const found = new Map<string, Departure>();
  const openings = record.all("asked").flatMap(({ content }) => openingsIn(content?.form));
  const asked = new Set(openings.map((opening) => record.spell(opening)));
  for (const event of record.events) {
    const isCall = event.type === "derived";
    for (const piece of wordingIn(record, putIn(record, event, asked), isCall, parts)) {
      if (!verdicts.has(piece)) verdicts.set(piece, departureIn(piece, books));
      const text = verdicts.get(piece);
      if (text === undefined) continue;
      const key = text.replace(/\d+/g, "");
      const departure = found.get(key) ?? {
        text,
        step: topOf(event.step || (event.seat ?? "")),
        to: new Set(),
        isCall,
      };
      found.set(key, departure);
      for (const hearer of hearersOf(record, event)) departure.to.add(hearer);
    }
  }
  return { read: verdicts.size, departures: [...found.values()] };
}
