import type { Table } from "../../core/procedure.ts";
import { excerpt, joined, type Quote, type Words } from "../../core/words.ts";
import { sum } from "../../maths/statistics.ts";
import { changedPassages, changedWords } from "../../opinion/edits.ts";
import { type Sentence, sentencesOf } from "../../opinion/sentences.ts";
import { overlaps, type Span } from "../../opinion/spans.ts";

// An amendment is a version's own words and excerpts of what its mover wrote, so erasing them takes it until it is carried.

interface Piece {
  words: string | Quote;
  length: number;
}

export type Wording = readonly Piece[];

/** What takes the place of some whole sentences, or goes between two. */
export interface Edit {
  span: Span;
  put: Wording;
}

const MOST_PASSAGES = 20;

export const plainly = (text: string): Wording => [{ words: text, length: text.length }];
export const lengthOf = (wording: Wording): number => sum(wording.map(({ length }) => length));
export const wordsOf = (wording: Wording): Words =>
  joined(
    wording.map(({ words }) => words),
    "",
  );

/** An erasure changes the length of a piece, so measure inside `derive`, together with what depends on it. */
export function measured(table: Pick<Table, "spell">, wording: Wording): Wording {
  return wording.map(({ words }) => ({ words, length: table.spell(words).length }));
}

/** Edits that hold their own words, which no erasure reaches. */
export const enacted = (table: Pick<Table, "spell">, edits: readonly Edit[]): Edit[] =>
  edits.map(({ span, put }) => ({ span, put: plainly(table.spell(wordsOf(put))) }));

export function cut(wording: Wording, [from, to]: Span): Wording {
  let start = 0;
  return wording.flatMap(({ words, length }) => {
    const [first, last] = [Math.max(from - start, 0), Math.min(to - start, length)];
    start += length;
    if (first >= last) return [];
    return {
      words: typeof words === "string" ? words.slice(first, last) : excerpt(words, first, last),
      length: last - first,
    };
  });
}

/** Edits that add at one point go in the order given. */
export function amended(base: Wording, edits: readonly Edit[]): Wording {
  let at = 0;
  const pieces = edits
    .toSorted((a, b) => a.span[0] - b.span[0] || a.span[1] - b.span[1])
    .flatMap(({ span, put }) => {
      const kept = cut(base, [at, span[0]]);
      at = span[1];
      return [...kept, ...put];
    });
  return [...pieces, ...cut(base, [at, Number.POSITIVE_INFINITY])];
}

/** What makes one wording the other, and how many characters that strikes out and adds. */
export function editsBetween(
  table: Pick<Table, "spell">,
  base: Wording,
  wanted: Wording,
): { edits: Edit[]; distance: number } {
  const [before, after] = [table.spell(wordsOf(base)), table.spell(wordsOf(wanted))];
  let distance = 0;
  const edits = changedPassages(before, after).map((passage) => {
    const fresh = cut(wanted, passage.after);
    const changes = changedWords(before.slice(...passage.before), after.slice(...passage.after));
    distance += sum(changes.flatMap((change) => [change.before, change.after].map(([from, to]) => to - from)));
    const inner = changes.map((change) => ({ span: change.before, put: cut(fresh, change.after) }));
    return { span: passage.before, put: amended(cut(base, passage.before), inner) };
  });
  return { edits, distance };
}

/** Someone's text, without the space around it. */
export function quoted(quote: Quote, text: string): Wording {
  return cut([{ words: quote, length: text.length }], [text.length - text.trimStart().length, text.trimEnd().length]);
}

const someOf = (one: readonly Edit[], other: readonly Edit[], test: (a: Span, b: Span) => boolean): boolean =>
  one.some((a) => other.some((b) => test(a.span, b.span)));

/** Whether both change one sentence, or one adds in the midst of what the other changes. */
export const overlap = (one: readonly Edit[], other: readonly Edit[]): boolean => someOf(one, other, overlaps);

export const addAtOnePoint = (one: readonly Edit[], other: readonly Edit[]): boolean =>
  someOf(one, other, (a, b) => a[0] === a[1] && b[0] === b[1] && a[0] === b[0]);

/** The passages that new wording may be suggested for: sentences or, in a long text, runs of them. List marks stay. */
export function passagesIn(text: string): Span[] {
  const all = sentencesOf(text);
  if (all.length === 0) return [[0, text.length]];
  const size = Math.ceil(all.length / MOST_PASSAGES);
  return all.flatMap(({ from }, index): Span[] => {
    const last = all[Math.min(index + size, all.length) - 1] as Sentence;
    return index % size === 0 ? [[from, last.from + last.text.length]] : [];
  });
}
