import { unguarded } from "../../core/csv.ts";
import { InputError } from "../../core/errors.ts";
import type { Statement } from "../../opinion/votes/conversation.ts";
import { tidy } from "../cell.ts";
import { removeContacts, withoutContacts } from "../contacts.ts";
import { parseDelimited } from "../delimited.ts";
import { decode } from "../encoding.ts";
import { isBlank } from "../likert.ts";
import type { TableOptions } from "../table.ts";
import { counted, listed, plain, quoted } from "../wording.ts";
import { findHeading, layoutOf } from "./columns.ts";
import { bytesOf, headOf, type Part, tableOf } from "./part.ts";
import { CutOff, firstRow, scanSheet } from "./scan.ts";
import { cellOf } from "./sheet.ts";
import type { Count } from "./sign.ts";
import { idIn, squeezed, timeIn, voteInDigits, voteInWords } from "./values.ts";

export interface Listing {
  statements: Statement[];
  /** What the file says of each statement's votes, where it says anything. */
  counts: (Count | undefined)[];
  notes: string[];
}

const moderation: Record<string, Statement["moderated"]> = {
  accepted: 1,
  approved: 1,
  unmoderated: 0,
  pending: 0,
  rejected: -1,
};

/** Reads comments.csv or comments.json. */
export async function readStatements(part: Part, { encoding }: TableOptions): Promise<Listing> {
  const isHeaded = layoutOf(firstRow(await headOf(part), part.file)?.names ?? [])?.form === "statements";
  if (isHeaded) await checkEnd(part);
  const { file, unit, columns, rows, notes } = await tableOf(part, { encoding, headerRow: isHeaded ? 1 : undefined });
  const names = columns.map(({ name }) => name);
  const bareId = names.findIndex((name) => plain(name) === "id");
  const named = findHeading(names, "statement");
  const idColumn = bareId >= 0 && !/id$/.test(plain(names[named] ?? "")) ? bareId : named;
  if (idColumn < 0) {
    const fix = `The file has ${withoutContacts(listed(names.map(quoted)))}.`;
    throw new InputError('No column is named "comment-id".', { file, fix });
  }
  const [text, author, moderated, isMeta, time, agrees, disagrees] = (
    ["text", "author", "moderated", "isMeta", "time", "agrees", "disagrees"] as const
  ).map((column) => findHeading(names, column, idColumn));

  const listing: Listing = { statements: [], counts: [], notes };
  const texts = new Map<string, string>();
  let removed = 0;
  for (const row of rows) {
    const cell = (column = -1): string => unguarded(row.cells[column] ?? "");
    const refuse = (cause: string, fix: string): InputError =>
      new InputError(withoutContacts(cause), { file, place: `${unit} ${row.number}`, fix });
    const id = idIn(cell(idColumn));
    if (id === "") throw refuse("The statement has no id.", "Fill it in, or remove the row.");
    if (texts.get(squeezed(id)) === cell(text)) continue;
    if (texts.has(squeezed(id)))
      throw refuse(`Two statements have the id ${quoted(id)}.`, "Remove one, or give it a new id.");
    texts.set(squeezed(id), cell(text));
    const state = isBlank(cell(moderated)) ? 0 : (voteInDigits(cell(moderated)) ?? moderation[plain(cell(moderated))]);
    if (typeof state !== "number") {
      throw refuse(`${quoted(cell(moderated))} is not a state of moderation.`, "Write 1, 0 or -1.");
    }
    const cleaned = removeContacts(cell(text));
    removed += cleaned.removed;
    listing.statements.push({
      id,
      text: cleaned.text,
      author: idIn(cell(author)) || null,
      moderated: state,
      isMeta: /^(t|wahr|vrai)$/i.test(cell(isMeta)) || (voteInDigits(cell(isMeta)) ?? voteInWords(cell(isMeta))) === 1,
      time: timeIn(cellOf(cell(time))) || null,
    });
    const count = { agrees: countIn(cell(agrees)), disagrees: countIn(cell(disagrees)) };
    listing.counts.push(count.agrees + count.disagrees >= 0 ? count : undefined);
  }
  const wordless = listing.statements.filter((each) => each.text === "").length;
  if (wordless > 0) notes.push(`Found no text for ${counted(wordless, "statement")}.`);
  if (removed > 0) notes.push(`Removed ${counted(removed, "contact detail")} from the statements.`);
  return listing;
}

/** The table reader would fill out a last row that stops short. Any other fault is for it to mend or report. */
async function checkEnd(part: Part): Promise<void> {
  const sheet = await scanSheet(part);
  const last = (sheet?.names.length ?? 0) - 1;
  const endsInText = findHeading(sheet?.names ?? [], "text") === last;
  try {
    await sheet?.each((row) => {
      if (row.isOpen && (row.length <= last || (endsInText && row.at(last) === "")))
        throw new CutOff(part.file, row.number);
    });
  } catch (error) {
    if (error instanceof CutOff || !(error instanceof InputError)) throw error;
  }
}

function countIn(cell: string): number {
  const digits = cell.replace(/[.,]0{1,2}$/, "").replace(/[,.'\s](?=\d{3}\b)/g, "");
  return /^\d+$/.test(digits) ? Number(digits) : Number.NaN;
}

/** Reads summary.csv, conversation.json, or the same keys in a JSON file that holds the whole conversation. */
export async function readSummary(part: Part, encoding?: string): Promise<{ topic: string; description: string }> {
  const fields = await readFields(part, encoding);
  const field = (...keys: string[]): string => {
    const value = fields.find(([key]) => keys.includes(plain(key)))?.[1];
    return typeof value === "string" ? withoutContacts(unguarded(tidy(value).trim())) : "";
  };
  return { topic: field("topic"), description: field("conversation description", "description") };
}

async function readFields(part: Part, encoding?: string): Promise<[string, unknown][]> {
  const bytes = await bytesOf(part);
  if (bytes.toString("latin1", 0, 2) === "PK") {
    return (await tableOf(part, { headerRow: 0 })).rows.map(({ cells: [key = "", value] }) => [key, value]);
  }
  const { text } = await decode(bytes, part.file, encoding);
  if (!/^\s*\{/.test(text)) {
    const { rows, separator } = parseDelimited(text, part.file);
    return rows.map(({ cells: [key = "", ...rest] }) => [key, rest.filter(Boolean).join(separator)]);
  }
  try {
    const root = JSON.parse(text);
    return [...Object.entries(root), ...Object.entries(root.conversation ?? {})];
  } catch {
    throw new InputError("This is not valid JSON.", { file: part.file });
  }
}
