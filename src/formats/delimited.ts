import { checkSize, type Grid, isFilled, type Row } from "./grid.ts";
import { limits } from "./limits.ts";
import { numbered, share, wordCount } from "./wording.ts";

/** No cell holds a line end unquoted, so as a separator it leaves each line whole. */
const noSeparator = "\n";

/** CSV and its relatives, with the separator declared in a `sep=` line or found from the first rows. */
export function parseDelimited(whole: string, file: string): Grid {
  const declared = /^"?sep=(.)"?[,;\t ]*\n/i.exec(whole);
  const text = whole.slice(declared?.[0].length);
  const separator = declared?.[1] ?? findSeparator(text);
  const rows: Row[] = [];
  const unclosed: number[] = [];
  const each = (visit: (row: Row) => void, onUnclosed?: (row: number) => void): void => {
    let count = 0;
    for (const row of scan(text, separator, onUnclosed)) {
      // A Markdown table rules off its header.
      if (separator === "|" && row.cells.every((cell) => /^ *(:?-+:? *)?$/.test(cell))) continue;
      checkSize(++count, row.cells.length, file);
      visit(row);
    }
  };
  // Rows take up to a hundred times their bytes, so those that may be too many are counted before any is kept.
  if (holdsOver(limits.rows - 1, "\n", text) || holdsOver(limits.cells - limits.rows, separator, text)) each(() => {});
  each(
    (row) => rows.push(row),
    (number) => unclosed.push(number),
  );
  const notes = unclosed.length
    ? [`A quotation mark is never closed in ${numbered("row", unclosed)}; it was read as part of the text.`]
    : [];
  return { rows, unit: "row", notes, separator };
}

function holdsOver(most: number, mark: string, text: string): boolean {
  let count = 0;
  if (text.length > most) for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) count++;
  return count > most;
}

function findSeparator(text: string): string {
  const start = text.slice(0, 300_000);
  const [best] = ["\t", ";", "|", ","]
    .map((separator) => ({ separator, fit: evenness(firstRows(start, separator), separator) }))
    .sort((a, b) => b.fit - a.fit);
  return best && best.fit > 0 ? best.separator : noSeparator;
}

function firstRows(text: string, separator: string): Row[] {
  const rows: Row[] = [];
  for (const row of scan(text, separator)) if (rows.push(row) === 200) break;
  return rows;
}

/** How evenly a separator parts the rows, or 0 if it is only the punctuation of a single column of prose. */
function evenness(rows: Row[], separator: string): number {
  const first = rows.findIndex(({ cells }) => cells.length > 1);
  if (first < 0 || (first > 0 && first >= rows.length - 1)) return 0;
  const parted = rows.slice(first).map(({ cells }) => cells);
  const widths = new Map<number, number>();
  for (const { length } of parted) if (length > 1) widths.set(length, (widths.get(length) ?? 0) + 1);
  const even = Math.max(...widths.values()) / rows.length;
  if (separator === "\t" || separator === "|") return share(parted, (cells) => cells.length > 1) > 0.5 ? even : 0;

  // Prose has a space after its commas; a program writes none.
  const tight = (cells: string[]): boolean => cells.slice(1).some((cell) => !cell.startsWith(" "));
  const headed = first === 0 && tight(parted[0] ?? []);
  if (share(parted, tight) >= (headed ? 0.3 : 0.7) && (headed || parted.slice(0, 2).some(tight))) return even;
  const keyed = share(parted.slice(1), ([key = "", next]) => next !== undefined && /^\S*\d\S*$/.test(key.trim()));
  const labelled = first === 0 && parted[0]?.every((cell) => wordCount(cell) <= 3 && !/[.?!]$/.test(cell));
  return keyed > 0.8 || (labelled && share(parted, (cells) => cells.length > 1) > 0.9) ? even / 2 : 0;
}

/** A cell that will be refused for its length is left as it is, which can save gigabytes. */
const unescaped = (cell: string, quote: string): string =>
  cell.length > 2 * limits.cellCharacters ? cell : cell.replaceAll(quote, '"');

/**
 * RFC 4180, except that a cell whose quotes break its rules ends with its line. Parsers that relax the rules let one
 * stray quote swallow the rows up to the next, and with them other people's opinions.
 */
function* scan(text: string, separator: string, onUnclosed?: (row: number) => void): Generator<Row> {
  const ends = (at: number): boolean => at >= text.length || text[at] === separator || text[at] === "\n";
  const afterSpaces = (from: number): number => {
    let at = from;
    while (text[at] === " ") at++;
    return at;
  };

  function bare(from: number): [string, number] {
    let at = from;
    while (!ends(at)) at++;
    return [text.slice(from, at), at];
  }

  function wellQuoted(open: number): [string, number] | undefined {
    let close = text.indexOf('"', open + 1);
    while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
    if (close < 0 || !ends(afterSpaces(close + 1))) return undefined;
    return [unescaped(text.slice(open + 1, close), '""'), afterSpaces(close + 1)];
  }

  function looselyQuoted(open: number): [string, number] | undefined {
    let inside = false;
    let at = open;
    for (; at < text.length && text[at] !== "\n" && (inside || text[at] !== separator); at++) {
      if (text[at] === '"' && text[at - 1] !== "\\") inside = !inside;
    }
    if (inside) return undefined;
    const cell = text.slice(open, at);
    // `"He said "no" twice"` is wrapped in quotes; `"Yes" or "no"` merely begins and ends with one.
    const wrapped = cell.endsWith('"') && /^"(?:[^"]*[\s(\\])?"/.test(cell);
    return [wrapped ? unescaped(cell.slice(1, -1), '\\"') : cell, at];
  }

  for (let at = 0, number = 1; at < text.length; number++) {
    const cells: string[] = [];
    let unclosed = false;
    let [width, filled] = [0, 0];
    do {
      const open = afterSpaces(at);
      let found: [string, number] | undefined;
      if (text[open] === '"' && !unclosed) {
        found = wellQuoted(open) ?? looselyQuoted(open);
        unclosed = !found;
      }
      const [cell, end] = found ?? bare(at);
      if (width++ <= limits.columns) cells.push(cell);
      if (cell !== "") filled = width;
      if (filled > limits.columns) break;
      at = end + 1;
    } while (at <= text.length && text[at - 1] !== "\n");
    // Excel writes out every column that was ever formatted, up to 16,384.
    if (width > Math.min(filled + 500, limits.columns)) cells.length = Math.min(filled, cells.length);
    if (unclosed) onUnclosed?.(number);
    if (filled > limits.columns || cells.some(isFilled)) yield { number, cells };
  }
}
