import { finderIn, type Passage, passagesOf, placeInWords, placesIn } from "../../core/passages.ts";
import { sentencesOf } from "../../opinion/sentences.ts";
import type { Tie } from "./outline.ts";

export interface Sentence {
  text: string;
  from: number;
  passage: Passage;
}

export interface Paper {
  text: string;
  passages: Passage[];
  /** A heading or a table's row counts as one. */
  sentences: Sentence[];
  tie(words: Pick<Sentence, "text" | "from">): Tie;
  /** The whole sentences that hold a quotation, looked for first from `after`. None if it is not in the paper. */
  around(quotation: string, after?: number): Sentence[];
}

/** Without emphasis, the addresses of links, or runs of spaces. */
export const unformatted = (text: string): string =>
  text
    .replace(/\[([^[\]]{1,300})\]\([^\s)]{1,500}\)/g, "$1")
    .replace(/\*{1,3}|(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])|^[>|\s]+|\|\s*$/gu, "")
    .replace(/\s+/g, " ")
    .trim();

export const capitalised = (text: string): string => text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());

const FRONT_MATTER = /^---\n\w+:[\s\S]{0,3000}?\n---\n/;

export function paperOf(written: string): Paper {
  const text = written.replace(/\p{Zs}/gu, " ");
  const start = FRONT_MATTER.exec(text)?.[0].length ?? 0;
  const passages = passagesOf(text).filter(({ from }) => from >= start);
  const [placeAt, find] = [placesIn(text, passages), finderIn(text)];
  const sentences = passages.flatMap((passage) => {
    const isWhole = ["heading", "row"].includes(passage.kind) && passage.text.length < 600;
    const own = isWhole ? [{ text: passage.text, from: 0 }] : sentencesOf(passage.text);
    return own.map((sentence) => ({ text: sentence.text, from: passage.from + sentence.from, passage }));
  });
  return {
    text,
    passages,
    sentences,
    tie: (words) => ({ quote: unformatted(words.text), place: placeInWords(placeAt(words.from)), from: words.from }),
    around(quotation, after) {
      const span = find(quotation, after);
      return span ? sentences.filter(({ text, from }) => from < span.to && from + text.length > span.from) : [];
    },
  };
}

/** The one that front matter or a memo's head gives, or else the first heading, if that is near the top. */
export function titleOf({ text: whole, passages }: Paper): string | undefined {
  const [, declared] = /^\**(?:title|subject|re)\**:\** *["']?(\w.{0,200}?)["']?$/im.exec(whole.slice(0, 1000)) ?? [];
  if (declared) return declared;
  const heading = passages.slice(0, 5).find(({ kind, text }) => kind === "heading" && text.length <= 200);
  return (heading && unformatted(heading.text)) || undefined;
}

export interface Stretch {
  from: number;
  to: number;
  /** The heading that it starts under. */
  heading?: string;
}

/** The whole paper in stretches of at most about `length` characters, which end with a passage where they can. */
export function stretchesOf({ sentences, text }: Paper, length: number): Stretch[] {
  const stretches: Stretch[] = [{ from: 0, to: text.length }];
  for (const { from, text: own, passage } of sentences) {
    const last = stretches.at(-1) as Stretch;
    const isOver = from + own.length - last.from > length;
    const wouldBeCut = from === passage.from && from + passage.text.length - last.from > length;
    const isGoodPlace = from - last.from > 0.7 * length && (wouldBeCut || passage.kind === "heading");
    if (from === last.from || !(isOver || (isGoodPlace && text.length - last.from > length))) continue;
    last.to = from;
    stretches.push({ from, to: text.length, heading: passage.place.heading });
  }
  return stretches;
}
