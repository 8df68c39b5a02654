import { extname } from "node:path";
import { InputError } from "../core/errors.ts";
import { range } from "../maths/lists.ts";
import { tidy, ungarbled } from "./cell.ts";
import { parseDelimited } from "./delimited.ts";
import { decode } from "./encoding.ts";
import { checkSize, type Grid, isFilled, type Row } from "./grid.ts";
import { type Column, findHeaderRow, type Header, readHeader } from "./header.ts";
import { limits } from "./limits.ts";
import { footer, joinCells, joinLines } from "./rows.ts";
import { readBytes } from "./text.ts";
import { counted, listed, numbered, plain, quoted, suggestion } from "./wording.ts";

export interface TableOptions {
  /** A workbook's sheet, by name or position, or the path of a list in a JSON file. */
  sheet?: string;
  encoding?: string;
  /** Counted from 1; 0 says that the table has no header. */
  headerRow?: number;
  /** A header with no rows under it is no fault. */
  mayBeEmpty?: boolean;
}

export interface Table {
  file: string;
  columns: Column[];
  /** No row is empty, and each has one trimmed cell for each column. */
  rows: Row[];
  /** The numbers of the wholly blank rows that stand between those. */
  blank?: number[];
  /** What a row's number counts, for messages. */
  unit: Grid["unit"];
  /** What was guessed, skipped or mended, as sentences. */
  notes: string[];
}

/** Reads CSV, TSV, xlsx, JSON or JSON Lines, going by the contents and not the extension. Every cell stays text. */
export async function readTable(file: string, options: TableOptions = {}): Promise<Table> {
  return parseTable(await readBytes(file), file, options);
}

/** As `readTable`, for bytes that may have come from an archive. `file` names them in messages. */
export async function parseTable(bytes: Buffer, file: string, options: TableOptions = {}): Promise<Table> {
  const grid = await parseGrid(bytes, file, options);
  const { unit, notes } = grid;
  checkCells(grid, file);
  notes.push(...tidyCells(grid));
  const { header, body } = splitHeader(grid, file, options.headerRow);
  let rows = body;
  const drop = (some: Row[], say: (where: string) => string): void => {
    if (some.length === 0) return;
    const dropped = new Set(some);
    rows = rows.filter((row) => !dropped.has(row));
    notes.push(say(placesOf(unit, some)));
  };
  const headings = new Set(header.rows.map(({ cells }) => cells.join("\0")));
  const repeats = rows.filter(({ cells }) => headings.has(cells.join("\0")));
  drop(repeats, (where) => `Skipped ${where}, where the header is repeated.`);
  if (!grid.names) drop(footer(rows), (where) => `Skipped ${where}, with totals or remarks below the table.`);
  if (rows.length === 0 && !(options.mayBeEmpty && header.rows.length > 0)) {
    const cause =
      header.rows.length === 0
        ? `The file ${unit === "row" ? "is empty" : "holds no records"}.`
        : "The table has a header but no rows.";
    throw new InputError(cause, { file, fix: "Check that this is the right file and that the export finished." });
  }
  if (grid.separator && header.rows.length > 0) {
    const lines = joinLines(rows, header.columns.length, grid.separator);
    drop(lines, (where) => `A line break was left unquoted, so ${where} went with the text above.`);
    notes.push(...joinCells(rows, header, grid.separator, file));
    checkCells({ ...grid, rows }, file);
  }

  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), header.columns.length);
  checkSize(rows.length, width, file);
  const used = Array.from({ length: width }, (_, index) => index).filter(
    (index) => isFilled(header.columns[index]?.name) || rows.some(({ cells }) => isFilled(cells[index])),
  );
  for (const row of rows) row.cells = used.map((index) => row.cells[index]?.trim() ?? "");
  return {
    file,
    columns: nameColumns(used, header.columns),
    rows,
    blank: blankAmong(body, rows, repeats),
    unit,
    notes,
  };
}

/** A longer run of blank rows is spacing, and so is a gap after every row, or one beside a repeated header. */
const LONGEST_GAP = 20;

function blankAmong(body: Row[], kept: Row[], repeats: Row[]): number[] {
  const [data, headers] = [new Set(kept), new Set(repeats)];
  const gaps = body.slice(1).flatMap((row, at) => {
    const above = body[at] as Row;
    const length = row.number - above.number - 1;
    return length > 0 && length <= LONGEST_GAP && data.has(row) && !headers.has(above) ? { above, length } : [];
  });
  if (gaps.length > 1 && gaps.length === kept.length - 1) return [];
  return gaps.flatMap(({ above, length }) => range(length).map((at) => above.number + at + 1));
}

function checkCells({ rows, names, unit }: Grid, file: string): void {
  for (const { number, cells } of rows) {
    const index = cells.findIndex(({ length }) => length > limits.cellCharacters);
    if (index < 0) continue;
    const place = `${unit} ${number}, column ${names ? quoted(names[index] ?? "") : index + 1}`;
    const cause = `The cell is past the limit of ${counted(limits.cellCharacters, "character")}.`;
    throw new InputError(cause, { file, place, fix: "Shorten it, or look for a missing quotation mark." });
  }
}

function tidyCells(grid: Grid): string[] {
  let mended = 0;
  const clean = (cell: string): string => {
    const readable = ungarbled(cell);
    if (readable !== cell) mended++;
    return tidy(readable);
  };
  for (const row of grid.rows) row.cells = row.cells.map(clean);
  grid.names &&= grid.names.map(clean);
  return mended > 0 ? [`Mended the letters of ${counted(mended, "cell")}, once saved in the wrong encoding.`] : [];
}

/** The position of the column that a flag names: by name, by code, or by how its name begins. */
export function findColumn({ file, columns }: Table, wanted: string, flag: string): number {
  const key = plain(wanted);
  const tests: ((column: Column) => boolean)[] = [
    ({ name }) => name === wanted,
    ({ code }) => code === wanted,
    ({ name, code = "" }) => key !== "" && [name, code].some((each) => plain(each) === key),
    ({ name }) => key !== "" && plain(name).startsWith(`${key} `),
  ];
  for (const test of tests) {
    const matches = columns.filter(test);
    if (matches.length === 1) return columns.findIndex(test);
    if (matches.length === 0) continue;
    const cause = `${flag} ${quoted(wanted)} fits several columns: ${listed(matches.map(({ name }) => quoted(name)))}.`;
    throw new InputError(cause, { file, fix: "Give the whole name." });
  }
  const names = columns.map(({ name }) => name);
  throw new InputError(`${flag} ${quoted(wanted)} names no column.`, { file, fix: suggestion(wanted, names) });
}

async function parseGrid(bytes: Buffer, file: string, { sheet, encoding }: TableOptions): Promise<Grid> {
  const signature = bytes.toString("hex", 0, 4);
  const fix = "Open it in a spreadsheet program and save it as .xlsx or CSV.";
  if (signature === "504b0304") return (await import("./workbook.ts")).parseWorkbook(bytes, file, sheet);
  if (signature === "d0cf11e0") {
    throw new InputError("This is an old .xls workbook, or one locked with a password.", { file, fix });
  }
  const { text: whole, notes } = await decode(bytes, file, encoding);
  // Text copied from a chat comes in a code fence. Its line stays, empty, so that rows keep their numbers.
  const fence = /^\s*```\w*(?=\n)/.exec(whole)?.[0];
  const text = fence
    ? fence.replace(/\S/g, "") +
      whole
        .slice(fence.length)
        .trimEnd()
        .replace(/\n```$/, "")
    : whole;
  const start = text.trimStart().slice(0, 200);
  if (/^<(\?xml|!doctype|html|table)/i.test(start)) {
    throw new InputError("This is a web page or an XML document, not a table.", { file, fix });
  }
  const namedJson = /^\.(json|jsonl|ndjson)$/i.test(extname(file)) && /^([[{/#]|"[^\n]*"\s*(\n|$))/.test(start);
  const likeJson = /^(\[\s*[[{"]|\{\s*")/.test(start) && !/^\["[^"\n]*"\] *\p{L}/u.test(start);
  const isJson = (namedJson && !/^"[^"\n]*"[,;\t]"/.test(start)) || likeJson;
  const grid = isJson ? (await import("./json.ts")).parseJson(text, file, sheet) : parseDelimited(text, file);
  if (!isJson && sheet !== undefined) notes.push("This file has no sheets, so --sheet was not used.");
  return { ...grid, notes: [...notes, ...grid.notes] };
}

/** The header, in the row `given` or wherever `find` sees it, and the rows below. It adds to `notes` what it skips. */
export function headerIn(
  { file, rows, unit, notes }: Pick<Table, "file" | "rows" | "unit" | "notes">,
  given: number | undefined,
  find = findHeaderRow,
): { header: Header; headed: boolean; body: Row[] } {
  const { start, headed } =
    given === undefined
      ? find(rows)
      : { start: given === 0 ? 0 : rows.findIndex(({ number }) => number === given), headed: given !== 0 };
  if (start < 0) {
    const fix = "Give the number of the row that names the columns, or 0 if none does.";
    throw new InputError(`--header-row ${given} names a ${unit} that is empty or missing.`, { file, fix });
  }
  const header = readHeader(headed ? rows.slice(start, start + 40) : []);
  const override = given === undefined ? " If that is wrong, use --header-row." : "";
  if (start > 0) notes.push(`Skipped ${placesOf(unit, rows.slice(0, start))}, above the table.${override}`);
  if (!headed && given === undefined) notes.push(`The table has no header: its first ${unit} is data.${override}`);
  return { header, headed, body: rows.slice(start + header.rows.length) };
}

export const placesOf = (unit: string, rows: readonly Row[]): string =>
  numbered(
    unit,
    rows.map(({ number }) => number),
  );

function splitHeader(grid: Grid, file: string, given?: number): { header: Header; body: Row[] } {
  const { rows, names, unit, notes } = grid;
  if (names) return { header: { rows: [], columns: names.map((name) => ({ name })) }, body: rows };
  const { header, body } = headerIn({ ...grid, file }, given);
  if (header.rows.length > 1) notes.push(`The header takes up ${placesOf(unit, header.rows)}.`);
  return { header, body };
}

function nameColumns(used: number[], columns: Column[]): Column[] {
  const taken = new Set<string>();
  const copies = new Map<string, number>();
  return used.map((index) => {
    const base = columns[index]?.name.replace(/\s+/g, " ").trim() || `Column ${index + 1}`;
    let name = base;
    while (taken.has(name)) {
      copies.set(base, (copies.get(base) ?? 1) + 1);
      name = `${base} (${copies.get(base)})`;
    }
    taken.add(name);
    return { ...columns[index], name };
  });
}
