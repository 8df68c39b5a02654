import { unguarded } from "../../core/csv.ts";
import { InputError } from "../../core/errors.ts";
import type { Conversation } from "../../opinion/votes/conversation.ts";
import { withoutContacts } from "../contacts.ts";
import { isSentence } from "../header.ts";
import { aliasOf, type Identities } from "../ids.ts";
import { profileColumns } from "../profile.ts";
import { readWithoutFlags } from "../ratings.ts";
import type { Table } from "../table.ts";
import { counted, listed, numbered, quoted, wordCount } from "../wording.ts";
import { findHeading } from "./columns.ts";
import { idIn, squeezed } from "./values.ts";

/** A vote to predict. */
export interface Pair {
  /** This and `statement` are as the file wrote them, but that an id stands in for a name or a contact detail. */
  participant: string;
  statement: string;
  /** The position in the conversation; null for someone with no votes in it. */
  person: number | null;
  /** The position in the conversation; null for a new statement. */
  at: number | null;
  /** The wording of a new statement. */
  text: string | null;
}

/** Reads the columns participant, statement and perhaps text: a pair for each row, in order. */
export async function readPairs(
  path: string,
  conversation: Conversation,
  aliases: Identities["aliases"] = new Map(),
): Promise<{ pairs: Pair[]; notes: string[] }> {
  const table = await readWithoutFlags(path, "pairs");
  const isContact = profileColumns(table).map(({ kind }) => kind === "contact");
  const columns = findColumns(table, isContact.indexOf(true));
  const people = new Map(conversation.people.map((id, person) => [id, person]));
  const byId = new Map(conversation.statements.map(({ id }, at) => [id, at]));
  const byText = new Map(conversation.statements.map(({ text }, at) => [squeezed(text), at] as const).reverse());
  byText.delete("");
  const cleaned = new Map<string, string>();
  const clean = (cell: string): string => {
    if (!cleaned.has(cell)) cleaned.set(cell, withoutContacts(cell));
    return cleaned.get(cell) ?? "";
  };
  const unmatched = new Map<string, string>();
  const idOf = (cell: string): string => {
    if (find(people, cell) !== null) return cell;
    const alias = aliasOf(cell);
    const isHidden = clean(cell) !== cell || (isContact[columns.person] && !/^\d{1,5}$/.test(cell));
    if (aliases.has(alias) || !isHidden) return aliases.get(alias) ?? cell;
    if (!unmatched.has(alias)) unmatched.set(alias, `unmatched-${unmatched.size + 1}`);
    return unmatched.get(alias) as string;
  };
  const reworded: number[] = [];
  const worded = table.rows.filter(({ cells }) => cells[columns.statement] && cells[columns.text]);
  const wordings = new Map(worded.map(({ cells }) => [cells[columns.statement], cells[columns.text]]));

  const pairs = table.rows.map(({ number, cells }): Pair => {
    const cell = (column: number): string => unguarded(cells[column] ?? "");
    const refuse = (cause: string, fix: string): InputError =>
      new InputError(cause, { file: path, place: `${table.unit} ${number}`, fix });
    const [who, which] = [cell(columns.person), cell(columns.statement)];
    const wording = clean(cell(columns.text) || unguarded(wordings.get(which) ?? ""));
    if (who === "" || (which === "" && wording === "")) {
      throw refuse(`The pair has no ${who === "" ? "participant" : "statement"}.`, "Fill it in, or remove the row.");
    }
    const participant = idOf(who);
    const person = find(people, participant);
    const statement = byId.has(which) ? which : clean(which) || wording;
    const at = find(byId, statement) ?? byText.get(squeezed(wording || statement)) ?? null;
    if (at !== null) {
      const known = conversation.statements[at]?.text ?? "";
      if (wording && known && squeezed(wording) !== squeezed(known)) reworded.push(number);
      return { participant, statement, person, at, text: null };
    }
    const text = wording || (isWording(statement) ? statement : "");
    if (text) return { participant, statement, person, at, text };
    const fix = 'Correct the id or, if the statement is new, give its wording in a column named "text".';
    throw refuse(`The conversation has no statement ${quoted(statement)}.`, fix);
  });

  const notes = [...table.notes];
  const strangers = [...new Set(pairs.filter(({ person }) => person === null).map(({ participant }) => participant))];
  if (strangers.length > 0) {
    const who = `${counted(strangers.length, "participant")} (${listed(strangers.map(quoted), 5)})`;
    notes.push(`The conversation has no votes by ${who}, so the predictions for them are those for a typical voter.`);
  }
  if (reworded.length > 0) {
    const where = numbered(table.unit, reworded);
    notes.push(`The text in ${where} was not used, since the id names a statement that the conversation has.`);
  }
  return { pairs, notes };
}

function findColumns({ file, columns }: Table, contact: number): { person: number; statement: number; text: number } {
  const names = columns.map(({ name }) => name);
  const [named, statement] = [findHeading(names, "person"), findHeading(names, "statement")];
  const person = named < 0 ? contact : named;
  const text = findHeading(names, "text", statement);
  if (person >= 0 && Math.max(statement, text) >= 0) return { person, statement, text };
  const cause = `No column is named "${person < 0 ? "participant" : "statement"}".`;
  const fix = `Begin the file with the line participant,statement. It has ${withoutContacts(listed(names.map(quoted)))}.`;
  throw new InputError(cause, { file, fix });
}

function find(positions: ReadonlyMap<string, number>, id: string): number | null {
  return positions.get(id) ?? positions.get(idIn(id)) ?? null;
}

/** "Ban cars" and "Ban cars now" are statements; "statement 12" is a mistyped id. */
function isWording(cell: string): boolean {
  return isSentence(cell) || wordCount(cell) >= (/\d/.test(cell) ? 4 : 2);
}
