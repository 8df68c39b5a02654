// A document is kept on the record as one text, from which the place of any words in it can be told again.

/** Stands on a line of its own, before the first sentence that begins on that page of a PDF. */
export const pageMark = (page: number): string => `[Page ${page}]`;
/** The first line of a text whose lines are not its file's, so that places in it are counted in paragraphs. */
export const WORD_MARK = "[Converted from Word]";

export interface Place {
  /** Counted from the file's first page, whatever is printed on it. */
  page?: number;
  /** The nearest heading above. */
  heading?: string;
  /** In Word, counted from that heading. List items and table rows count. */
  paragraph?: number;
  /** In text and Markdown. */
  line?: number;
}

export interface Passage {
  kind: "heading" | "paragraph" | "item" | "row";
  /** As it stands, but with spaces for line breaks. So an offset into it, added to `from`, is one into the document. */
  text: string;
  from: number;
  place: Place;
  /** The headings that it stands under, outermost first. */
  under: string[];
  /** Of a row: its table's first, where that names the columns. */
  head?: Passage;
}

const PAGE = /^\[Page (\d{1,6})\]$/;
const ITEM = /^\s*(?:[-*+•·▪◦]|\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)]|\d{1,3}(?:\.\d{1,3})+\.?)\s+(?=\S)/;
/** A line at the head of a memo or a report. */
const FIELD = /^\**(?:To|From|Re|Subject|Date|Author|Title)\**:/;
const RULE = /^[\s|:=*_+-]*$|^\s*(?:```|~~~)/;
const UNDERLINE = /^\s*(?:={3,}|-{3,})\s*$/;
const LONGEST_HEADING = 80;

/** Plain text has only layout to show a heading: a short line apart, that does not end as a sentence does. */
function isBareHeading(line: string, before: string, after: string): boolean {
  if (before.trim() !== "" || line.length > LONGEST_HEADING || /[.,;:!|。]\s*$|^\s*[-*+•>|]\s|: /.test(line))
    return false;
  const isCapitals = /\p{Lu}{3}/u.test(line) && !/\p{Ll}/u.test(line);
  const isNumbered = /^\s*\d{1,2}(?:\.\d+)*\.?\s+\p{Lu}/u.test(line) && /^\s*(?:\d+\.\d|\p{Lu})/u.test(after);
  return isCapitals || (isNumbered && line.length < 50) || (after.trim() === "" && /^[\s\d.]*\p{Lu}/u.test(line));
}

const cellsOf = (row: string): string[] =>
  (row.includes("|") ? row.replace(/^\s*\||\|\s*$/g, "").split("|") : row.split(/\t+/)).map((cell) =>
    cell.replace(/\s+/g, " ").trim(),
  );

/** A report's cover table has no such row: it pairs "Date" or "Report to:" with a value. */
function namesColumns(row: string): boolean {
  const [label = "", ...rest] = cellsOf(row.replaceAll("*", ""));
  const isField = /:$|^(?:report (?:to|of|title)|to|from|subject|meeting|committee|author)$/i.test(label);
  const isValue = (cell: string): boolean =>
    cell.length > LONGEST_HEADING || /\p{L}{4}\.$|^\d\d? \p{L}+ \d{4}$/u.test(cell);
  return rest.length !== 1 || !(isField || rest.some(isValue));
}

/** A row as it reads on its own, with its columns' names. */
export function rowInWords({ text, head }: Passage): string {
  const [[subject = "", ...rest], names] = [cellsOf(text), head ? cellsOf(head.text) : []];
  const facts = rest.flatMap((cell, at) => (cell ? `${names[at + 1] ? `${names[at + 1]} is ` : ""}${cell}` : []));
  return `${subject.replace(/:$/, "")}: ${facts.join(", ").replace(/\.$/, "")}.`;
}

/** A document's headings, paragraphs, list items and table rows, in order. */
export function passagesOf(document: string): Passage[] {
  const lines = document.split("\n");
  const layout = lines[0] === WORD_MARK ? "word" : PAGE.test(lines[0] ?? "") ? "pages" : "lines";
  const hasMarkup = layout !== "lines" || lines.some((line) => /^#{1,6} /.test(line));
  const passages: Passage[] = [];
  const headings: { level: number; text: string }[] = [];
  let [next, page, paragraph, under] = [0, 0, 0, [] as string[]];
  let open: Passage | undefined;
  /** The first row of the table that is being read. */
  let top: Passage | undefined;
  for (const [index, line] of lines.entries()) {
    const from = next;
    next += line.length + 1;
    const turned = layout === "pages" && PAGE.exec(line);
    if (turned) page = Number(turned[1]);
    if (turned || RULE.test(line) || (index === 0 && layout === "word")) {
      open = undefined;
      // A PDF's table may run on over a page.
      if (line.trim() === "" && layout !== "pages" && top?.text.includes("|")) top = undefined;
      continue;
    }
    const [before = "", after = ""] = [lines[index - 1], lines[index + 1]];
    const hashes = /^(#{1,6}) +/.exec(line);
    const isUnderlined = !open && UNDERLINE.test(after) && line.length <= 2 * LONGEST_HEADING;
    const isBold = !open && /^\*\*[^*]{1,80}\*\*\s*$/.test(line);
    const isHeading = hashes || isUnderlined || isBold || (!hasMarkup && isBareHeading(line, before, after));
    const item = ITEM.exec(line);
    const isRow = /^\s*\|/.test(line) || (layout === "lines" && /\S\t+\S.*\t\S/.test(line));
    const kind = isHeading ? "heading" : isRow ? "row" : item ? "item" : "paragraph";
    if (open && kind === "paragraph" && !FIELD.test(line)) {
      open.text += ` ${line}`;
      continue;
    }
    const skip = hashes?.[0].length ?? (kind === "item" && item ? item[0].length : line.search(/\S/));
    const text = line.slice(skip);
    if (kind === "heading") {
      const level = hashes?.[1]?.length ?? (isUnderlined ? (after.includes("=") ? 1 : 2) : 7);
      while ((headings.at(-1)?.level ?? 0) >= level) headings.pop();
      headings.push({ level, text: text.replace(/[*_#]+/g, "").trim() });
      under = headings.map((heading) => heading.text);
      paragraph = 0;
    } else paragraph++;
    const place: Place = {
      ...(layout === "pages" && { page }),
      ...(under.length > 0 && { heading: under.at(-1) }),
      ...(layout === "word" && paragraph > 0 && { paragraph }),
      ...(layout === "lines" && { line: index + 1 }),
    };
    const passage: Passage = { kind, text, from: from + skip, place, under };
    if (kind !== "row") top = undefined;
    else if (!top) top = passage;
    else if (namesColumns(top.text)) passage.head = top;
    passages.push(passage);
    open = kind === "paragraph" || kind === "item" ? passage : undefined;
  }
  return passages;
}

/** Gives the place of any offset in a document. Make it once for each document. */
export function placesIn(document: string, passages = passagesOf(document)): (offset: number) => Place {
  return (offset) => {
    let [low, high] = [0, passages.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((passages[middle] as Passage).from <= offset) low = middle;
      else high = middle;
    }
    const { place = {}, from = 0 } = passages[low] ?? ({} as Partial<Passage>);
    if (place.line === undefined) return place;
    return { ...place, line: place.line + document.slice(from, Math.max(from, offset)).split("\n").length - 1 };
  };
}

/** Such as `page 3, under "Costs"`. */
export function placeInWords({ page, heading, paragraph, line }: Place): string {
  const spot = page ? `page ${page}` : line ? `line ${line}` : paragraph ? `paragraph ${paragraph}` : "";
  const title = heading && heading.length > LONGEST_HEADING ? `${heading.slice(0, LONGEST_HEADING - 1)}…` : heading;
  return [spot, title && `under "${title}"`].filter(Boolean).join(paragraph ? " " : ", ") || "the beginning";
}

/** Letters and digits, with the marks that change a figure, and where each stood. */
function skeletonOf(text: string): { letters: string; offsets: number[] } {
  const [kept, offsets]: [string[], number[]] = [[], []];
  for (const { 0: match, index } of text.matchAll(
    /^\[Page \d+\]$|\]\([^\s)]{1,500}\)|[\p{L}\p{N}%\p{Sc}]|(?<=\d)\.(?=\d)/gmu,
  )) {
    if (match.length > 2) continue;
    const folded = (match < "\x80" ? match : match.normalize("NFKD").replace(/\p{M}/gu, "")).toLowerCase();
    kept.push(folded);
    for (let count = 0; count < folded.length; count++) offsets.push(index);
  }
  return { letters: kept.join(""), offsets };
}

/**
 * Finds a quotation in a document, word for word, whatever its case, spacing, punctuation and line breaks. It takes the
 * first match from the offset `after`, or else the first of all.
 */
export function finderIn(document: string): (quotation: string, after?: number) => { from: number; to: number } | null {
  const { letters, offsets } = skeletonOf(document);
  const splitsWord = (at: number): boolean => /^(?:[a-z]{2}|\d\d)$/i.test(document.slice(Math.max(0, at - 1), at + 1));
  return (quotation, after = 0) => {
    const wanted = skeletonOf(quotation).letters;
    let first: { from: number; to: number } | null = null;
    for (let at = wanted ? letters.indexOf(wanted) : -1; at >= 0; at = letters.indexOf(wanted, at + 1)) {
      const [from, last] = [offsets[at] as number, offsets[at + wanted.length - 1] as number];
      const to = last + String.fromCodePoint(document.codePointAt(last) as number).length;
      if (splitsWord(from) || splitsWord(to)) continue;
      if (from >= after) return { from, to };
      first ??= { from, to };
    }
    return first;
  };
}
