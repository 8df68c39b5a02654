import type { Event } from "../events.ts";
import { isObject } from "../json.ts";
import { formOf } from "../kinds.ts";
import type { RecordIndex } from "../record.ts";
import { withTexts } from "../texts.ts";
import { ERASED, excerpt, isPhrase, type Quote, type Words } from "../words.ts";
import { storedContentOf } from "./borrowing.ts";

// A text that was given to edit may hold other people's words. What the answer keeps of them is stored as excerpts of
// where they were first written, so that they go with their author.

/** A shorter stretch could be the editor's own by chance. */
const DISTINCT = 12;
/** Invisible. An erased stretch is filled out with it, so that excerpts of the rest of the text stay in place. */
const FILLER = "\u2060";

type Piece = string | Quote;

const lengthOf = (piece: Piece): number =>
  typeof piece === "string" ? piece.length : (piece.span?.[1] ?? 0) - (piece.span?.[0] ?? 0);

const piecesIn = (stored: unknown): readonly Piece[] | undefined =>
  isObject(stored) && isPhrase(stored.$text) ? (stored.$text.$join as Piece[]) : undefined;

/** The quotations in some words. One of an edited text is traced to those who wrote each stretch of it. */
export function sourcesOf(record: RecordIndex, words: Words | { $text: Words }): Quote[] {
  if (typeof words === "string") return [];
  if ("$text" in words) return sourcesOf(record, words.$text);
  if (isPhrase(words)) return words.$join.flatMap((part) => sourcesOf(record, part));
  const event = record.get(words.$quote);
  const stored = event?.type === "answered" ? storedContentOf(event) : undefined;
  const pieces = piecesIn(words.path.reduce((inner, key) => Object(inner)[key], stored));
  if (!pieces) return [words];
  const [from, to] = words.span ?? [0, Number.POSITIVE_INFINITY];
  let end = 0;
  return pieces.flatMap((piece): Quote[] => {
    const start = end;
    end += lengthOf(piece);
    const [first, last] = [Math.max(from, start), Math.min(to, end)];
    if (first >= last) return [];
    return [
      typeof piece === "string" ? { ...words, span: [first, last] } : excerpt(piece, first - start, last - start),
    ];
  });
}

/** The longest excerpt of any source that a text begins with, less the stop that ends it. */
function excerptAt(text: string, sources: readonly { quote: Quote; said: string }[]): Quote | undefined {
  let best: Quote | undefined;
  for (const { quote, said } of sources) {
    const opening = text.slice(0, Math.min(DISTINCT, said.length));
    for (let from = said.indexOf(opening); from >= 0; from = said.indexOf(opening, from + 1)) {
      let length = opening.length;
      while (length < text.length && text[length] === said[from + length]) length++;
      while (length > 0 && /[\s\p{P}\p{Cs}]/u.test(text[length - 1] as string)) length--;
      if (length >= ERASED.length && (!best || length > lengthOf(best))) best = excerpt(quote, from, from + length);
    }
  }
  return best;
}

/** Stretches are looked for anywhere, since an editor may move sentences about. */
function piecesOf(record: RecordIndex, text: string, initial: Words): Piece[] {
  const sources = sourcesOf(record, initial)
    .map((quote) => ({ quote, said: record.spell(quote) }))
    .filter(({ said }) => said.length >= ERASED.length && !said.includes(ERASED));
  const pieces: Piece[] = [];
  let own = 0;
  for (let at = 0; sources.length > 0 && at < text.length; ) {
    const kept = /[\s\p{P}\p{Cs}]/u.test(text[at] as string) ? undefined : excerptAt(text.slice(at), sources);
    if (kept) pieces.push(text.slice(own, at), kept);
    at += kept ? lengthOf(kept) : 1;
    if (kept) own = at;
  }
  return [...pieces, text.slice(own)].filter((piece) => piece !== "");
}

/** An answer as it is stored, which is the same event unless it keeps words that its ask quoted for editing. */
export function withKeptQuoted(
  record: RecordIndex,
  asked: Event<"asked">,
  answer: Event<"answered">,
): Event<"answered"> {
  const stored = storedContentOf(asked) as typeof asked.content;
  if (answer.crowd || !stored || !answer.content || !("value" in answer.content)) return answer;
  let borrows = false;
  const value = withTexts(formOf(stored.form, answer.kind), answer.content.value, ({ text, initial }) => {
    const pieces = initial === undefined ? [] : piecesOf(record, text, initial);
    if (pieces.every((piece) => typeof piece === "string")) return text;
    borrows = true;
    return { $text: { $join: pieces } };
  });
  return borrows ? { ...answer, borrows, content: { value } } : answer;
}

/** An edited text at its first length, whatever has gone from it. With no record, all that it kept has gone. */
export function spellEdited(record: RecordIndex | null, words: Words): string {
  const spelled = (piece: Piece): string => {
    if (typeof piece === "string") return piece;
    const text = record?.get(piece.$quote) ? record.spell(piece) : ERASED;
    return text.length === lengthOf(piece) ? text : ERASED.padEnd(lengthOf(piece), FILLER);
  };
  return (piecesIn({ $text: words }) ?? []).map(spelled).join("");
}

/** An edited text, or an excerpt of one, as it is read. */
export const withoutFiller = (text: string): string => text.replace(/(?:\[erased\])?\u2060+/g, ERASED);

/** The value of an answer that was read from a store and not from the index. */
export function valueAsSent(record: RecordIndex, answer: Event<"answered">, value: unknown): unknown {
  if (!answer.borrows) return record.spell(value);
  // Once its ask is undone, the ids that it quotes may name other words.
  const asked = record.askOf(answer);
  const stands = asked && (asked.since ?? asked.take ?? 0) <= (answer.take ?? 0);
  return JSON.parse(JSON.stringify(value), (_, item) =>
    piecesIn(item) ? withoutFiller(spellEdited(stands ? record : null, item.$text)) : item,
  );
}
