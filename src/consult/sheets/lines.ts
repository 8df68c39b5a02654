import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { unguarded } from "../../core/csv.ts";
import { InputError } from "../../core/errors.ts";
import { tidy } from "../../formats/cell.ts";
import { parseTable, type Table } from "../../formats/table.ts";
import { readBytes } from "../../formats/text.ts";
import { listed, plain, quoted } from "../../formats/wording.ts";
import type { Review } from "../../report/consult/review/review.ts";
import { tickIn } from "./cells.ts";
import { COLUMNS, type SheetName } from "./write.ts";

/** The columns by which a sheet is known, whatever its file is called. */
const SIGNS: Record<SheetName, string[]> = {
  "sample.csv": ["response", "question", "your themes"],
  "coding.csv": ["response", "question"],
  "flagged.csv": ["flag"],
  "points.csv": ["point"],
  "themes.csv": ["theme"],
  "statement.csv": ["statement"],
};

const TITLE_ROWS = 20;

/** What is wrong with one row. */
export class Fault extends Error {}

const spaced = (text: string): string => tidy(text).normalize("NFC").replace(/\s+/g, " ").trim();

/** One row of a returned sheet. */
export class Line {
  constructor(
    readonly sheet: SheetName,
    readonly file: string,
    readonly number: number,
    private readonly cells: ReadonlyMap<string, string>,
    private readonly revisionNamed: (version: string) => Review,
  ) {}

  /** The consultation as it was when the sheet was written. */
  get base(): Review {
    return this.revisionNamed(this.cell("version"));
  }

  has(column: string): boolean {
    return this.cells.has(column);
  }

  cell(column: string): string {
    return this.cells.get(column) ?? "";
  }

  /** The cell, if the officer has made it say something else. A column that was deleted changes nothing. */
  edited(column: string, before: string): string | undefined {
    const cell = this.cells.get(column);
    if (cell === undefined || spaced(cell) === spaced(before)) return undefined;
    const [now, was] = [[...spaced(cell)], [...spaced(before)]];
    const isMangled =
      now.length === was.length &&
      now.every((letter, at) => letter === was[at] || (letter === "?" && (was[at] as string) > "~"));
    if (isMangled) throw new Fault(`Letters in ${quoted(column)} were lost in saving. Save the sheet as CSV UTF-8.`);
    return cell;
  }

  /** Whether the cell is ticked, if that is not how it was. */
  ticked(column: string, before = false): boolean | undefined {
    if (!this.cells.has(column)) return undefined;
    const isSo = tickIn(this.cell(column));
    if (isSo === undefined)
      throw new Fault(`${quoted(column)} must be yes or empty, not ${quoted(this.cell(column))}.`);
    return isSo === before ? undefined : isSo;
  }
}

function revisionsOf(review: Review): (version: string) => Review {
  const known = new Map([[review.revision, review]]);
  return (version) => {
    const [, number, mark] = /^v(\d+)-(\w+)$/.exec(version) ?? [];
    if (number === undefined) throw new Fault(`${quoted(version)} is not a version. Leave that column as it was.`);
    if (mark !== review.mark || Number(number) > review.revision)
      throw new Fault("The row is from another consultation.");
    const base = known.get(Number(number)) ?? review.at(Number(number));
    known.set(Number(number), base);
    return base;
  };
}

const sheetHeaded = (columns: readonly string[]): SheetName | undefined =>
  (Object.keys(SIGNS) as SheetName[]).find((name) => SIGNS[name].every((sign) => columns.includes(sign)));

/** A spreadsheet's export may put a title above the headings. */
async function tableIn(file: string): Promise<Table> {
  const bytes = await readBytes(file);
  const { rows } = await parseTable(bytes, file, { headerRow: 0 });
  const headings = rows.slice(0, TITLE_ROWS).find(({ cells }) => sheetHeaded(cells.map(plain)));
  return parseTable(bytes, file, { headerRow: (headings ?? rows[0])?.number, mayBeEmpty: true });
}

async function linesIn(file: string, review: Review, revisionNamed: ReturnType<typeof revisionsOf>): Promise<Line[]> {
  const table = await tableIn(file);
  const columns = table.columns.map(({ name }) => plain(name));
  const sheet = sheetHeaded(columns);
  if (!sheet || !columns.includes("version")) {
    const cause = sheet
      ? 'It has no "version" column.'
      : `Its columns are not those of ${listed(Object.keys(COLUMNS))}.`;
    throw new InputError(`This is not a review sheet. ${cause}`, {
      file,
      fix: "Edit one that `folkmoot review` or the review page gave you, and keep its headings.",
    });
  }
  const rows = table.rows.map(({ number, cells }) => ({
    number,
    cells: new Map(columns.map((column, at) => [column, unguarded(cells[at] ?? "")])),
  }));
  // A row that the officer added has no version of its own.
  const usual = rows.map(({ cells }) => cells.get("version")).find(Boolean) ?? `v${review.revision}-${review.mark}`;
  return rows.map(
    ({ number, cells }) =>
      new Line(sheet, file, number, cells.set("version", cells.get("version") || usual), revisionNamed),
  );
}

/** A folder stands for the sheets in it, but not for the lock files that spreadsheets leave there. */
async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [path];
  const names = (await readdir(path)).filter((name) => /^[^.~].*\.(?:csv|tsv|xlsx|ods|xls)$/i.test(name));
  if (names.length === 0) throw new InputError("This folder holds no sheets.", { file: path });
  return names.sort().map((name) => join(path, name));
}

export async function readLines(paths: readonly string[], review: Review): Promise<Line[]> {
  const revisionNamed = revisionsOf(review);
  const files = new Set((await Promise.all(paths.map(filesAt))).flat());
  const sheets: Line[][] = [];
  for (const file of files) sheets.push(await linesIn(file, review, revisionNamed));
  return sheets.flat();
}
