import { isObject } from "./json.ts";

export const ERASED = "[erased]";

/** Text that stands in another event. It is never copied, so erasing that event erases it everywhere. */
export interface Quote {
  /** The event's id. */
  $quote: string;
  /** Where the text is in the event's content. */
  path: readonly (string | number)[];
  /** From and to, in UTF-16 code units. The whole text if absent. */
  span?: readonly [number, number];
}

export interface Phrase {
  $join: readonly Words[];
  /** Spelled as a JSON string, so that nothing in it can pass for the text around it. */
  quoted?: true;
}

export type Words = string | Quote | Phrase;

/** A value as its reader gets it, with each quotation spelled out. */
export type Spelled<T> = T extends Quote | Phrase ? string : T extends object ? { [K in keyof T]: Spelled<T[K]> } : T;

export function isQuote(value: unknown): value is Quote {
  return isObject(value) && typeof value.$quote === "string" && Array.isArray(value.path);
}

export function isPhrase(value: unknown): value is Phrase {
  return isObject(value) && Array.isArray(value.$join);
}

export function isWords(value: unknown): value is Words {
  return typeof value === "string" || isQuote(value) || isPhrase(value);
}

/** A template that keeps quotations as references: words`Do you agree with ${answer.quote}?` */
export function words(strings: TemplateStringsArray, ...values: readonly (Words | number)[]): Phrase {
  const parts = strings.flatMap((literal, index) => {
    const value = values[index] ?? "";
    return [literal, typeof value === "number" ? String(value) : value];
  });
  return { $join: parts.filter((part) => part !== "") };
}

/** The words with quotation marks around each quotation in them. */
export function marked(words: Words): Words {
  if (isQuote(words)) return { $join: [words], quoted: true };
  return typeof words === "string" || words.quoted ? words : { $join: words.$join.map(marked) };
}

export function joined(parts: readonly Words[], separator: string): Phrase {
  return { $join: parts.flatMap((part, index) => (index === 0 ? [part] : [separator, part])) };
}

/** One field of a quoted answer. */
export function within(quote: Quote, ...path: readonly (string | number)[]): Quote {
  return { $quote: quote.$quote, path: [...quote.path, ...path] };
}

export function excerpt(quote: Quote, from: number, to: number): Quote {
  const start = quote.span?.[0] ?? 0;
  return { ...quote, span: [start + from, start + to] };
}
