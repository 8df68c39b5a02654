import { InputError } from "../core/errors.ts";
import { withoutContacts } from "./contacts.ts";
import type { Row } from "./grid.ts";
import type { Profile } from "./profile.ts";
import { findColumn, type Table } from "./table.ts";
import { listed, quoted, share } from "./wording.ts";

/** Who is behind a file's ids. */
export interface Identities {
  /** From a person's name or e-mail, by `aliasOf`, to their id. Only for joining files: never record or show it. */
  aliases: ReadonlyMap<string, string>;
  /** The ids that the file did not write, which go by position. */
  madeUp: ReadonlySet<string>;
}

export const aliasOf = (cell: string): string => cell.normalize("NFC").replace(/\s+/g, " ").trim().toLowerCase();

/** What to do about a file whose people are none of these. */
export function howToJoin(ids: readonly string[], { aliases, madeUp }: Identities): string {
  const examples = ids.filter((id) => !madeUp.has(id)).slice(0, 3);
  if (examples.length > 0) return `Give it a column of the same ids, such as ${listed(examples.map(quoted))}.`;
  if (aliases.size > 0) return "Give it a column of the same names or e-mail addresses.";
  return "Give both files a column of ids: rows are not matched by their order.";
}

const wholeOf = ({ cells }: Row): string => cells.join("\0");

/** The column of ids, or undefined where row numbers must serve. `rows` are those that hold an opinion. */
export function chooseId(
  table: Table,
  profiles: Profile[],
  rows: Row[],
  wanted?: string,
  saidIn = wholeOf,
): Profile | undefined {
  if (wanted === "none" && !profiles.some(({ name }) => name === wanted)) return undefined;
  if (wanted !== undefined) return profiles[findColumn(table, wanted, "--id")];

  const distinctRows = [...new Map(rows.map((row) => [wholeOf(row), row])).values()];
  const valuesOf = ({ index }: Profile): string[] => distinctRows.map(({ cells }) => cells[index] ?? "");
  const isUnique = (column: Profile): boolean => {
    const values = valuesOf(column).filter(Boolean);
    return new Set(values).size === values.length;
  };
  const possible = profiles.filter(
    (column) => ["number", "code", "short"].includes(column.kind) && share(valuesOf(column), Boolean) >= 0.5,
  );
  const named = possible.filter(({ idRank }) => idRank > 0).sort((a, b) => b.idRank - a.idRank);
  const unique = named.filter(isUnique);
  const [best] = unique;
  // A repeated id is returned all the same, to be reported: it may be one person answering twice.
  if (!best)
    return (
      named.find(({ idRank }) => idRank >= 2) ??
      named.find((column) => repeatsOnlyCopies(column, rows, saidIn)) ??
      possible.find((column) => isSerial(column, valuesOf(column)))
    );
  const rivals = unique.filter(
    (column) => column.idRank === best.idRank && (column === best || valuesOf(column).join() !== valuesOf(best).join()),
  );
  if (rivals.length === 1) return best;
  const cause = `${listed(rivals.map(({ name }) => quoted(withoutContacts(name))))} could each be the id.`;
  throw new InputError(cause, { file: table.file, fix: "Name one with --id." });
}

/** Whether a column's values nearly all differ, and the few that repeat do so with the same answers. */
function repeatsOnlyCopies({ index }: Profile, rows: Row[], saidIn: (row: Row) => string): boolean {
  const filled = rows.filter(({ cells }) => cells[index]);
  const last = new Map(filled.map((row) => [row.cells[index], saidIn(row)]));
  return last.size >= 0.75 * filled.length && filled.every((row) => last.get(row.cells[index]) === saidIn(row));
}

/** Under a name in an unknown language, ids still count upwards, or are distinct codes in the first column. */
function isSerial({ index, kind }: Profile, values: string[]): boolean {
  if (new Set(values).size < values.length || !values.every((value) => /^[\p{L}\d_#-]{1,40}$/u.test(value)))
    return false;
  if (kind === "code") return index === 0 || new Set(values.map((value) => value.replace(/\d+/g, ""))).size === 1;
  const rises = (at: number): number => Number(values[at + 1]) - Number(values[at]);
  const steps = values.slice(1).map((_, at) => rises(at));
  return (
    kind === "number" &&
    // Longer numbers may be telephones.
    values.every((value) => value.length < 9) &&
    (index === 0 ? steps.every((step) => step > 0) : steps.length > 3 && steps.every((step) => step === 1))
  );
}
