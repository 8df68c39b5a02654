/** What a spreadsheet would run, after any apostrophes: those are doubled too, so that the guard can be undone. */
const formula = /^'*\s*[=+\-@＝＋－＠]/;

/** Spreadsheets take a cell that begins with an apostrophe as text (OWASP, "CSV Injection"). */
export function guarded(text: string): string {
  return formula.test(text) ? `'${text}` : text;
}

/** A CSV cell that stays text. */
export const textCell = (text: string): string => `"${guarded(text).replaceAll('"', '""')}"`;

export function unguarded(cell: string): string {
  return cell.startsWith("'") && formula.test(cell) ? cell.slice(1) : cell;
}

export type Cell = string | number | null | undefined;

/** The byte-order mark tells Excel that it is UTF-8. */
export const sheet = (head: readonly string[], rows: readonly Cell[][]): string =>
  `\ufeff${[head, ...rows].map((row) => `${row.map((cell) => (typeof cell === "string" ? textCell(cell) : (cell ?? ""))).join(",")}\r\n`).join("")}`;
