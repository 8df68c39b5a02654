import { unguarded } from "../../core/csv.ts";
import { InputError } from "../../core/errors.ts";
import type { Vote } from "../../opinion/votes/conversation.ts";
import { tidy } from "../cell.ts";
import { withoutContacts } from "../contacts.ts";
import { isBlank } from "../likert.ts";
import { totalLabel } from "../rows.ts";
import { counted, listed, plain, quoted } from "../wording.ts";
import { findHeading, isCode, isDerived } from "./columns.ts";
import type { Ledger } from "./ledger.ts";
import { CutOff } from "./scan.ts";
import { type Cell, type Cells, cellOf, type Sheet } from "./sheet.ts";
import { timeIn, voteInDigits, voteInWords } from "./values.ts";

function fault({ file, unit, names }: Sheet, row: Cells, column: number, cause: string, fix: string): InputError {
  const place = `${unit} ${row.number}, column ${quoted(withoutContacts(names[column] ?? ""))}`;
  return new InputError(cause, { file, place, fix });
}

/** Gives the vote in a cell, or null if there is none. */
function voteReader(sheet: Sheet, ledger: Ledger): (row: Cells, column: number) => Vote | null {
  const known = new Map<Cell, Vote | null>();
  return (row, column) => {
    const cell = row.at(column);
    if (cell === "") return null;
    if (cell === 1 || cell === -1 || cell === 0) return cell;
    if (cell === "-" && row.isOpen && column === row.length - 1) throw new CutOff(sheet.file, row.number);
    if (!known.has(cell)) {
      const text = tidy(String(cell));
      const inWords = voteInWords(text);
      const vote = isBlank(text) ? null : (voteInDigits(text) ?? inWords);
      if (vote === undefined) {
        const fix = "Write 1, -1 or 0, or agree, disagree or pass, or leave it empty.";
        throw fault(sheet, row, column, `${quoted(withoutContacts(text))} is not a vote.`, fix);
      }
      if (inWords) ledger.inWords = true;
      known.set(cell, vote);
    }
    return known.get(cell) ?? null;
  };
}

function filledIn(sheet: Sheet, row: Cells, column: number, whose: string): Cell {
  const id = row.at(column);
  if (id !== "") return id;
  if (row.isOpen && column >= row.length - 1) throw new CutOff(sheet.file, row.number);
  throw fault(sheet, row, column, `The vote has no ${whose}.`, "Fill it in, or remove the row.");
}

/** A row for each vote. */
export async function readList(sheet: Sheet, ledger: Ledger): Promise<void> {
  const { file, names, unit } = sheet;
  const [person, statement, vote, time, strength] = (["person", "statement", "vote", "time", "strength"] as const).map(
    (column) => findHeading(names, column),
  ) as [number, number, number, number, number];
  const text = findHeading(names, "text", statement);
  const voteIn = voteReader(sheet, ledger);
  const blank = { count: 0, first: 0 };
  const untimed = { count: 0, first: 0 };
  ledger.personHeading = names[person] ?? "";
  await sheet.each((row) => {
    const value = voteIn(row, vote);
    if (row.isOpen && (row.length < names.length || (value === null && vote === row.length - 1))) {
      throw new CutOff(file, row.number);
    }
    if (value === null) {
      if (row.at(statement) !== "" && row.at(person) !== "") ledger.statements.of(row.at(statement));
      if (blank.count++ === 0) blank.first = row.number;
      return;
    }
    const at = ledger.statements.of(filledIn(sheet, row, statement, "statement"));
    if (text >= 0 && !ledger.texts.get(at)) ledger.texts.set(at, unguarded(tidy(String(row.at(text)))));
    let when = timeIn(row.at(time));
    if (Number.isNaN(when)) {
      if (untimed.count++ === 0) untimed.first = row.number;
      when = undefined;
    }
    const who = ledger.people.of(filledIn(sheet, row, person, "participant"));
    ledger.add(who, at, value, when, strength < 0 ? undefined : strengthOf(row.at(strength), value));
  });
  if (blank.count > 0) {
    ledger.notes.push(`Skipped ${counted(blank.count, unit)} with no vote, first at ${unit} ${blank.first}.`);
  }
  if (untimed.count > 0) {
    const where = `${counted(untimed.count, "vote")}, first at ${unit} ${untimed.first}`;
    ledger.notes.push(`Could not read the time of ${where}, so the order of the file tells which came last.`);
  }
}

/** Where someone has changed the vote and left its strength, the vote holds. */
function strengthOf(cell: Cell, vote: Vote): number | undefined {
  const strength = Number(typeof cell === "string" ? cell.replace(",", ".") : cell);
  return Math.abs(strength) <= 1 && Math.sign(strength) === vote ? strength : undefined;
}

/** A row for each person and a column for each statement. */
export async function readMatrix(sheet: Sheet, ledger: Ledger): Promise<void> {
  const { file, names } = sheet;
  const person = Math.max(0, findHeading(names, "person"));
  if (isDerived(names[person] ?? "")) {
    throw new InputError('No column is named "participant".', { file, fix: "Export the file again." });
  }
  const isListed = (name: string): boolean => ledger.statements.has(unguarded(name));
  const isAdded = (name: string): boolean =>
    (ledger.listed.length > 0 && !isCode(name)) || totalLabel.test(plain(name));
  const added: string[] = [];
  const statements = Int32Array.from(names, (name, column) => {
    if (column === person || name === "" || isDerived(name)) return -1;
    if (isListed(name) || !isAdded(name)) return ledger.statements.of(cellOf(name));
    added.push(quoted(withoutContacts(name)));
    return -1;
  });
  if (added.length > 0) ledger.notes.push(`Left out columns that name no statement: ${listed(added)}.`);
  const voteIn = voteReader(sheet, ledger);
  ledger.personHeading = names[person] ?? "";
  // Old exports end a row at the last statement that there was when its voter came, so rows grow and never shrink.
  let [before, hasShrunk] = [0, false];
  let last = { number: 0, id: "" as Cell };
  await sheet.each((row) => {
    if (row.isOpen && row.length < before && !hasShrunk) throw new CutOff(file, row.number);
    hasShrunk ||= row.length < before;
    before = row.length;
    let who = -1;
    for (let column = 0; column < row.length; column++) {
      const at = statements[column] as number;
      const vote = at < 0 ? null : voteIn(row, column);
      if (vote === null) continue;
      if (who < 0) who = ledger.people.of(filledIn(sheet, row, person, "participant"));
      ledger.add(who, at, vote);
    }
    if (who >= 0) last = { number: row.number, id: row.at(person) };
  });
  // Sums that all lie between -1 and 1 would pass for one more person's votes.
  if (sheet.unit === "row" && !ledger.inWords && totalLabel.test(plain(String(last.id)))) {
    throw new InputError("This is a row of totals.", { file, place: `row ${last.number}`, fix: "Remove it." });
  }
}
