import { InputError } from "../core/errors.ts";
import { sum } from "../maths/statistics.ts";
import { checkSize } from "./grid.ts";
import { limits, megabyte } from "./limits.ts";
import { counted } from "./wording.ts";
import { type Member, partsInZip, repacked, ZipBomb } from "./zip.ts";

// The workbook reader unpacks every part, and fills in every row and cell up to the last. So all is measured first.

const ONE_SHEET = "Save the one sheet you need as CSV.";
const UNUSED = /^xl\/(?:drawings|charts|pivotCache|externalLinks)\/|^xl\/calcChain\.xml$/;
const TAG = /<(?:[^\s<>:/]{1,99}:)?(row|c|sheet|Relationship)(?=[\s/>])\s*((?:"[^"<]*"|'[^'<]*'|[^<>"']){0,2000})(>?)/g;
const ATTRIBUTE = /([^\s="']+)\s*=\s*(["'])(.*?)\2/gs;
const LONGEST_TAG = megabyte;

/** Whole tags, as the bytes come. Their names and addresses are ASCII. */
async function* piecesOf({ chunks }: Member): AsyncGenerator<string> {
  let rest = "";
  for await (const chunk of chunks()) {
    const text = rest + chunk.toString("latin1");
    const open = text.lastIndexOf("<");
    const cut = open < 0 || text.length - open > LONGEST_TAG ? text.length : open;
    yield text.slice(0, cut);
    rest = text.slice(cut);
  }
  yield rest;
}

function attribute(attributes: string, wanted: RegExp): string {
  let found = "";
  for (const [, name = "", , value = ""] of attributes.matchAll(ATTRIBUTE)) if (wanted.test(name)) found = value;
  return found;
}

const addressIn = (attributes: string): string =>
  /^r="(\w+)"(?: [st]="\w+")*\/?$/.exec(attributes)?.[1] ?? attribute(attributes, /(?:^|:)r$/);

function placeOf(address: string): { row: number; column: number } {
  const [, letters = "", row] = /^(\D*)(.*)$/s.exec(address) ?? [];
  const column = [...letters].reduce((total, letter) => total * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(row) || 0, column };
}

const lettersOf = (column: number): string =>
  column > 0 ? lettersOf(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26)) : "";

/** The standard lets a cell go without an address if it follows the last one, but the reader needs them all. */
async function* addressed(member: Member): AsyncGenerator<Buffer> {
  let place = { row: 0, column: 0 };
  const withAddress = (whole: string, tag: string, attributes: string): string => {
    const address = addressIn(attributes);
    if (tag === "row") place = { row: Number(address) || place.row + 1, column: 0 };
    if (tag !== "c") return whole;
    place = address ? placeOf(address) : { row: place.row, column: place.column + 1 };
    if (address) return whole;
    if (!Number.isSafeInteger(place.column)) throw new Error("a cell's address is wrong");
    return attributes.endsWith("/") ? "" : whole.replace(/^[^\s>]+/, `$& r="${lettersOf(place.column)}${place.row}"`);
  };
  for await (const piece of piecesOf(member)) yield Buffer.from(piece.replace(TAG, withAddress), "latin1");
}

/** What the reader would make of a part. A row or a cell that is only formatted makes next to no cells. */
async function measure(member: Member, file: string): Promise<{ size: number; cells: number; lacksAddress: boolean }> {
  let [size, rows, columns, lastRow, lacksAddress] = [0, 0, 0, 0, false];
  const sheets = new Set<string>();
  for await (const piece of piecesOf(member)) {
    size += piece.length;
    checkUnpacked(size, file);
    for (const [, tag, attributes = "", end] of piece.matchAll(TAG)) {
      if (!end) throw new Error("a tag has no end");
      if (tag === "sheet" || tag === "Relationship") {
        // The reader would parse a part again for each time that it is named.
        const named = attribute(attributes, tag === "sheet" ? /(?:^|:)id$/ : /^Target$/).replace(/^\/xl\//, "");
        const isSheet = tag === "sheet" || /\/worksheet["']/.test(attributes);
        if (named && isSheet && sheets.has(named)) throw new Error("a sheet is listed twice");
        sheets.add(named);
        continue;
      }
      const address = addressIn(attributes);
      if (tag === "row") lastRow = Math.max(lastRow + 1, Number(address) || 0);
      else if (!address) lacksAddress = true;
      else if (!attributes.endsWith("/")) {
        const { row, column } = placeOf(address);
        [rows, columns] = [Math.max(rows, row, lastRow), Math.max(columns, column)];
      }
    }
    checkSize(lastRow, 1, file);
    checkSize(rows, columns, file);
  }
  return { size, cells: Math.max(rows * columns, lastRow), lacksAddress };
}

function checkUnpacked(size: number, file: string): void {
  if (size <= limits.unzippedMegabytes * megabyte) return;
  const cause = `The workbook unpacks to more than the limit of ${limits.unzippedMegabytes} MB.`;
  throw new InputError(cause, { file, fix: ONE_SHEET });
}

/** The workbook's XML alone, as an archive that is not packed. Throws a plain `Error` for one that is damaged. */
export async function xmlOfWorkbook(bytes: Buffer, file: string): Promise<Buffer> {
  const members = await partsInZip({ file, size: bytes.length, bytes }).catch(() => {
    throw new Error("it is cut off, or its list of parts is wrong");
  });
  let size = sum(members.map(({ size }) => size));
  checkUnpacked(size, file);
  if (!members.some(({ name }) => /^xl\/worksheets\/[^/]+\.xml$/.test(name))) {
    const fix = "Unpack it if it is an archive, or save it as .xlsx or CSV.";
    throw new InputError("This is a zip archive or a document, not an xlsx workbook.", { file, fix });
  }
  const needed: Member[] = members
    .filter(({ name }) => /\.xml(?:\.rels)?$/.test(name) && !UNUSED.test(name))
    .map((member) => ({ ...member, chunks: () => chunksOf(member, file) }));
  let cells = 0;
  for (const [at, member] of needed.entries()) {
    let found = await measure(member, file);
    if (found.lacksAddress && member.name.startsWith("xl/worksheets/")) {
      const mended = { ...member, chunks: () => addressed(member) };
      found = await measure(mended, file);
      needed[at] = { ...mended, size: found.size };
      size += found.size - member.size;
      checkUnpacked(size, file);
    }
    cells += found.cells;
  }
  if (cells > limits.workbookCells) {
    const cause = `The workbook's sheets are past the limit of ${counted(limits.workbookCells, "cell")} together.`;
    throw new InputError(cause, { file, fix: ONE_SHEET });
  }
  return repacked(needed);
}

/** With the faults of a part said as those of the workbook. */
async function* chunksOf({ name, chunks }: Member, file: string): AsyncGenerator<Buffer> {
  try {
    yield* chunks();
  } catch (error) {
    if (!(error instanceof ZipBomb)) throw new Error(`${name} cannot be unpacked`);
    throw new InputError("The workbook unpacks to hundreds of times its size.", { file, fix: ONE_SHEET });
  }
}

/** A text is stored once however many cells show it, and each of them is copied from here on. */
export function checkText(sheets: readonly { data: unknown[][] }[], file: string): void {
  let characters = 0;
  for (const { data } of sheets) {
    for (const cells of data) for (const cell of cells) if (typeof cell === "string") characters += cell.length;
  }
  if (characters <= limits.workbookCharacters) return;
  const cause = `The workbook's cells are past the limit of ${counted(limits.workbookCharacters, "character")} together.`;
  throw new InputError(cause, { file, fix: ONE_SHEET });
}
