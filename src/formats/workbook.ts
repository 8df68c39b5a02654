import readWorkbook from "read-excel-file/universal";
import { InputError, messageOf } from "../core/errors.ts";
import { type Grid, isFilled, type Row } from "./grid.ts";
import { listed, plain, quoted, suggestion } from "./wording.ts";
import { checkText, xmlOfWorkbook } from "./workbook-bounds.ts";

interface Sheet {
  name: string;
  rows: Row[];
}

/** The named sheet of an xlsx file, or the one that plainly holds the data. */
export async function parseWorkbook(bytes: Buffer, file: string, wanted?: string): Promise<Grid> {
  const sheets = await readSheets(bytes, file).catch((error) => {
    if (error instanceof InputError) throw error;
    const fix = "Open it in a spreadsheet program and save it again as .xlsx or CSV.";
    // Where a part lacks something, the reader stumbles, in words that would tell a user nothing.
    const why = error instanceof TypeError || error instanceof RangeError ? "" : ` (${messageOf(error).slice(0, 200)})`;
    throw new InputError(`The workbook is damaged${why}.`, { file, fix });
  });
  const sheet = wanted === undefined ? fullest(sheets, file) : named(sheets, wanted, file);
  const others = sheets.filter((other) => other !== sheet && other.rows.length > 0).map(({ name }) => quoted(name));
  const notes = sheet && others.length > 0 ? [`The sheet ${quoted(sheet.name)} was read, not ${listed(others)}.`] : [];
  return { rows: sheet?.rows ?? [], unit: "row", notes };
}

async function readSheets(bytes: Buffer, file: string): Promise<Sheet[]> {
  const { buffer } = await xmlOfWorkbook(bytes, file);
  const all = await readWorkbook(buffer as ArrayBuffer, { trim: false, parseNumber: (digits) => digits });
  // A chart on a tab of its own comes as a sheet with no data.
  const sheets = all.map(({ sheet, data = [] }) => ({ sheet, data }));
  checkText(sheets, file);
  return sheets.map(({ sheet, data }) => ({
    name: sheet,
    rows: data
      .map((cells, index) => ({ number: index + 1, cells: cells.map(asText) }))
      .filter(({ cells }) => cells.some(isFilled)),
  }));
}

function asText(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? "");
  return Number.isNaN(cell.getTime()) ? "" : cell.toISOString().slice(0, 19).replace("T00:00:00", "");
}

function named(sheets: Sheet[], wanted: string, file: string): Sheet {
  const sheet =
    sheets.find(({ name }) => name === wanted) ??
    sheets.find(({ name }) => plain(name) === plain(wanted)) ??
    sheets[Number(wanted) - 1];
  if (sheet) return sheet;
  const names = sheets.map(({ name }) => name);
  throw new InputError(`No sheet is named ${quoted(wanted)}.`, { file, fix: suggestion(wanted, names) });
}

/** Cover pages, notes and summaries are named so or are small beside the data. Two sheets of data need a choice. */
function fullest(sheets: Sheet[], file: string): Sheet | undefined {
  const aside = /^(read ?me|notes?|about|cover|info|instructions|summary|contents|codebook|key|lookups?|metadata)\b/;
  const filled = sheets.filter(({ rows }) => rows.length > 1);
  const data = filled.filter(({ name }) => !aside.test(plain(name)));
  const sized = (data.length > 0 ? data : filled)
    .map((sheet) => ({ sheet, size: sheet.rows.reduce((sum, { cells }) => sum + cells.join("").length, 0) }))
    .sort((a, b) => b.size - a.size);
  const rivals = sized.filter(({ size }) => size > (sized[0]?.size ?? 0) / 3);
  if (rivals.length <= 1) return rivals[0]?.sheet ?? sheets[0];
  const cause = `Several sheets hold data: ${listed(rivals.map(({ sheet }) => quoted(sheet.name)))}.`;
  throw new InputError(cause, { file, fix: "Name one with --sheet." });
}
