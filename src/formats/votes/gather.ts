import { InputError } from "../../core/errors.ts";
import type { Statement } from "../../opinion/votes/conversation.ts";
import { limits, megabyte } from "../limits.ts";
import type { Table, TableOptions } from "../table.ts";
import { wordCount } from "../wording.ts";
import { readList, readMatrix } from "./cast.ts";
import { findHeading, type Layout, layoutOf } from "./columns.ts";
import { Ledger, PastLimit } from "./ledger.ts";
import { type Part, tableOf } from "./part.ts";
import { readRated } from "./rated.ts";
import { recordSheet } from "./records.ts";
import { CutOff, scanSheet } from "./scan.ts";
import { type Sheet, sheetOf } from "./sheet.ts";

export interface Gathered {
  ledger: Ledger;
  origin: Layout["origin"];
}

/** A table in memory takes some 30 times its file's size, too much to spend on mending a large export. */
const MEND_MEGABYTES = 20;

const mayBeMended = (error: unknown): boolean => error instanceof InputError && !(error instanceof PastLimit);

/** The votes in one file, by the first of three readers that takes it: the scanner, the table reader, the ratings'. */
export async function gatherVotes(part: Part, listed: readonly Statement[], options: TableOptions): Promise<Gathered> {
  const isPlain = options.encoding === undefined && options.sheet === undefined && (options.headerRow ?? 1) === 1;
  const scanned = isPlain ? ((await recordSheet(part)) ?? (part.sheet ? undefined : await scanSheet(part))) : undefined;
  const expected = scanned && layoutOf(scanned.names, scanned.unit !== "row");
  if (scanned && expected) {
    const mendable = (expected.origin === "other" ? limits.fileMegabytes : MEND_MEGABYTES) * megabyte;
    const gathered = await readPlainVotes(scanned, expected, listed, part.size > mendable).catch((error) => {
      if (error instanceof CutOff || !mayBeMended(error) || part.size > mendable) throw error;
      return undefined;
    });
    if (gathered) return gathered;
  }
  // A heading of numbers could be taken for data.
  const isHeaded = expected && (expected.origin !== "other" || expected.form === "matrix");
  const table = await tableOf(part, isHeaded ? { ...options, headerRow: 1 } : options);
  nameIndex(table);
  const sheet = sheetOf(table);
  const layout = layoutOf(sheet.names, table.unit !== "row");
  let gathered =
    layout &&
    (await readPlainVotes(sheet, layout, listed, false).catch((error) => {
      if (layout.origin !== "other" || !mayBeMended(error)) throw error;
      return undefined;
    }));
  if (!gathered) {
    gathered = { ledger: new Ledger(part.file, listed), origin: "other" };
    readRated(table, gathered.ledger);
    const isSameTable = table.unit === "row" && scanned?.names.length === table.columns.length;
    if (isSameTable && (await endsShort(scanned))) {
      gathered.ledger.notes.push("The last row is shorter than the others, so the file may be cut off.");
    }
  }
  gathered.ledger.notes.unshift(...table.notes);
  return gathered;
}

/** A data frame saves its index as a first column with no name. */
function nameIndex({ columns, rows }: Table): void {
  const [first, second] = columns;
  const names = columns.map(({ name }) => name);
  if (!first || !/^(Column 1|Unnamed: 0)$/.test(first.name) || second?.name === "Column 2") return;
  if (findHeading(names, "person") >= 0) return;
  first.name = rows.some(({ cells }) => wordCount(cells[0] ?? "") > 3) ? "statement" : "participant";
}

async function endsShort(sheet: Sheet): Promise<boolean> {
  let [short, isLast] = [0, false];
  try {
    await sheet.each(({ length, isOpen }) => {
      if (length < sheet.names.length) [short, isLast] = [short + 1, isOpen];
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return short === 1 && isLast;
}

/** Reads 1, 0 and -1 or their words. In anyone's table but Pol.is's, 1 and 0 alone are left to be read as a scale. */
async function readPlainVotes(
  sheet: Sheet,
  { form, origin }: Layout,
  listed: readonly Statement[],
  isOnlyWay: boolean,
): Promise<Gathered | undefined> {
  if (form === "statements") {
    const fix = "Name the export's folder, or its votes.csv.";
    throw new InputError("This file holds statements, not votes.", { file: sheet.file, fix });
  }
  const ledger = new Ledger(sheet.file, listed);
  await (form === "list" ? readList : readMatrix)(sheet, ledger);
  const isBinary = origin === "other" && listed.length === 0 && !ledger.inWords && !ledger.hasNegative;
  return isBinary && !isOnlyWay ? undefined : { ledger, origin };
}
