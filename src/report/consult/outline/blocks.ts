// The report before it is set as a page or a Word file. Any string in it may be a user's.

export interface Column {
  head: string;
  isNumber?: boolean;
}

/** A share is drawn as a bar beside its text. */
export type Entry = string | { text: string; share: number };

export interface Grid {
  kind: "table";
  caption: string;
  columns: Column[];
  rows: Entry[][];
  /** Its last row sums the others. */
  hasTotal?: boolean;
}

/** Set apart from the run of the text: a caution to the reader, or words that the officer answers for. */
export interface Panel {
  kind: "panel";
  tone: "caution" | "official";
  label: string;
  text: string;
}

export type Block =
  | { kind: "heading" | "subheading" | "paragraph" | "note"; text: string }
  | { kind: "list"; items: string[] }
  | { kind: "quotation"; text: string; by: string }
  | { kind: "facts"; facts: [name: string, value: string][] }
  | Panel
  | Grid;

export interface Chapter {
  id: string;
  title: string;
  blocks: Block[];
}

export interface Outline {
  kicker: string;
  title: string;
  byline: string;
  /** For the head of every printed page. */
  runningHead: string;
  /** Whether it is signed, and any notices. */
  front: Block[];
  summary: Chapter;
  /** The heading of the list of chapters, which follows the summary. */
  contents: string;
  chapters: Chapter[];
}

type Maybe = string | false | null | undefined;

const said = (parts: readonly Maybe[]): string[] => parts.filter((part): part is string => !!part);

export const sentences = (...parts: Maybe[]): string => said(parts).join(" ");

const prose =
  (kind: "paragraph" | "note") =>
  (...parts: Maybe[]): Block[] =>
    said(parts).length > 0 ? [{ kind, text: sentences(...parts) }] : [];

/** Like `note`, `bullets` and `table`, it gives nothing if there is nothing to say. */
export const paragraph = prose("paragraph");
export const note = prose("note");

export const heading = (text: string): Block => ({ kind: "heading", text });
export const subheading = (text: string): Block => ({ kind: "subheading", text });

export const panel = (tone: Panel["tone"], label: string, text: string): Block => ({
  kind: "panel",
  tone,
  label,
  text,
});

export const bullets = (items: readonly Maybe[]): Block[] =>
  said(items).length > 0 ? [{ kind: "list", items: said(items) }] : [];

export const table = (grid: Omit<Grid, "kind">): Block[] => (grid.rows.length > 0 ? [{ kind: "table", ...grid }] : []);

export const numbers = (...heads: string[]): Column[] => heads.map((head) => ({ head, isNumber: true }));

export const linesOf = (text: string): string[] =>
  text.split(/[\n\r\v\f\u0085\u2028\u2029]/).filter((line) => line.trim());
