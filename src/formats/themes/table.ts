import { unguarded } from "../../core/csv.ts";
import { isTick, isUnticked } from "../consultation/spelling.ts";
import type { Row } from "../grid.ts";
import { type Profile, profileColumns } from "../profile.ts";
import { parseTable, placesOf, type Table } from "../table.ts";
import { listed, plain, quoted, wordCount } from "../wording.ts";
import { fieldAmong, type Listed, parted } from "./listed.ts";

const isHeader = (cells: readonly string[]): boolean =>
  fieldAmong(cells, "name") >= 0 && cells.every((cell) => wordCount(cell) <= 4);

/** Whether a text of unknown kind begins with the header of a table. */
export function looksTabular(text: string): boolean {
  const rows = text.trimStart().split("\n", 5);
  return rows.some((row, at) => {
    const cells = row.split(/[,;\t|]/);
    if (cells.length < 2) return false;
    return (
      (isHeader(cells) && (at === 0 || fieldAmong(cells, "description") >= 0)) ||
      (at === 0 && namesPerson(cells[0] ?? ""))
    );
  });
}

const namesPerson = (heading: string): boolean =>
  /^(?:participant|respondent|response|submission|person)(?: ?(?:id|no|number|ref))?$/.test(plain(heading));
const besideCodes =
  /^(?:(?:full |free )?(?:responses?|answers?|text|comments?)(?: text)?|notes?|coder|coded by|question|totals?|column \d+)$/;
const isMark = (cell: string): boolean => cell === "" || isTick(cell) || isUnticked(cell);

/** A sheet with a row for each response and a column for each theme. `top` is the row that may head it. */
function isCodingSheet({ rows }: Table, top: Row): boolean {
  const { cells } = top;
  const below = rows.slice(rows.indexOf(top) + 1, rows.indexOf(top) + 200);
  const name = plain(cells[fieldAmong(cells, "name")] ?? "");
  // A column of names may be the respondents'.
  if ((name !== "" && name !== "name") || (name !== "" && fieldAmong(cells, "description") >= 0)) return false;
  const areMarks = (_: string, at: number): boolean =>
    below.every((row) => isMark(row.cells[at] ?? "")) && below.some((row) => row.cells[at] !== "");
  if (cells.some((cell, at) => cell !== "" && !isMark(cell) && areMarks(cell, at))) return true;
  if (cells.length > 1 && (cells.some(namesPerson) || (name === "" && /^(?:id|ref|#)$/i.test(cells[0] ?? ""))))
    return true;
  return name === "" && below.length === 0 && cells.length > 1 && cells.every((cell) => wordCount(cell) <= 4);
}

function headingsOf(table: Table, top: Row, say: (note: string) => void): Listed[] {
  const rows = table.rows.slice(table.rows.indexOf(top) + 1);
  const profiles = profileColumns({ ...table, columns: top.cells.map((name) => ({ name })), rows });
  const isTheme = ({ index, name, kind, idRank }: Profile): boolean => {
    if (name === "" || besideCodes.test(plain(name)) || namesPerson(name) || /[?？]$/.test(name)) return false;
    if (rows.every(({ cells }) => isMark(cells[index] ?? ""))) return idRank === 0 || index > 0;
    // "Age" is background where it holds ages, and a theme where it holds the passages that raise it.
    const arePassages = rows.some(({ cells }) => wordCount(cells[index] ?? "") > 4);
    return kind === "metadata"
      ? arePassages
      : kind !== "contact" && kind !== "time" && (idRank === 0 || kind === "text");
  };
  const themes = profiles.filter(isTheme);
  if (rows.length > 0 && themes.length > 0) {
    const names = listed(themes.map(({ name }) => quoted(name)));
    say(`It is a coding sheet. Its headings ${names} were taken as the themes, and its rows were not used.`);
  }
  return themes.map(({ index, name }) => ({ place: `column ${index + 1}`, name }));
}

/** How many rows stand above a list with no header: remarks after `#`, or a title with the only gap beneath it. */
function preambleOf(rows: readonly Row[]): number {
  const remarks = rows.findIndex(({ cells }) => !cells[0]?.startsWith("# "));
  if (remarks > 0) return remarks;
  const gaps = rows.flatMap(({ number }, at) => (number > (rows[at - 1]?.number ?? number) + 1 ? at : []));
  return Number(rows.length > 2 && gaps.join() === "1" && !rows[0]?.cells.slice(1).some(Boolean));
}

/** Columns of names, descriptions and questions, known by their headings or else by that order; or a coding sheet. */
export async function themesInTable(bytes: Buffer, file: string, say: (note: string) => void): Promise<Listed[]> {
  const table = await parseTable(bytes, file, { headerRow: 0 });
  const { unit, columns } = table;
  for (const note of table.notes) say(note);
  // JSON Lines names its columns.
  if (unit !== "row") table.rows.unshift({ number: 0, cells: columns.map(({ name }) => name) });
  for (const row of table.rows) row.cells = row.cells.map(unguarded);
  const first = table.rows.slice(0, 10);
  const width = ({ cells }: Row): number => cells.filter(Boolean).length;
  const wide = first.find((row) => width(row) > 1);
  // Below the first row, "Issues" or "Category" may be a theme.
  const header =
    first.find((row) => isHeader(row.cells) && fieldAmong(row.cells, "description") >= 0) ??
    [wide, first[0]].find((row) => row && isHeader(row.cells));
  const top = header ?? wide ?? (first[0] as Row);
  if (isCodingSheet(table, top)) return headingsOf(table, top, say);

  const above = table.rows.slice(0, header ? table.rows.indexOf(header) : preambleOf(table.rows));
  const rows = table.rows.slice(above.length + (header ? 1 : 0));
  if (above.length > 0) say(`Skipped ${placesOf(unit, above)}, above the table.`);
  const start = Number(columns.length > 1 && rows.every(({ cells }) => /^\p{L}?\d[\d.]*$/u.test(cells[0] ?? "")));
  const [name = 0, description = 1, question = 2] = (["name", "description", "question"] as const).map((field, at) =>
    header ? fieldAmong(header.cells, field) : start + at,
  );
  if (!header && columns.length > 1)
    say("It has no header, so its columns were taken as name, description and question.");
  return rows.flatMap(({ number, cells }): Listed[] => {
    const place = `${unit} ${number}`;
    if (!cells[name] && !cells[description]) return [];
    if (columns.length === 1) return [{ place, ...parted(cells[0] ?? "") }];
    return [{ place, name: cells[name] ?? "", description: cells[description], question: cells[question] }];
  });
}
