import type { Exhibit } from "../report/audit/shape.ts";
import { count } from "../report/phrases.ts";

export { clipped, quoting } from "../report/quoting.ts";

const MOST_ROWS = 200;

/** Nothing if there are no rows. */
export function exhibit(caption: string, head: string[], rows: string[][], most = MOST_ROWS): Exhibit[] {
  const rest = rows.length > most ? ` The first ${most} of ${count(rows.length, "row")}.` : "";
  return rows.length === 0 ? [] : [{ caption: `${caption}${rest}`, head, rows: rows.slice(0, most) }];
}

/** To follow "chance gives that". Small chances are upper bounds. */
export function howOften(chance: number): string {
  if (chance < 0.001) return "less than once in 1,000 times";
  if (chance < 0.1) return `at most once in ${Math.floor(1 / chance).toLocaleString("en")} times`;
  return chance < 0.95 ? `about ${Math.round(10 * chance)} in 10 times` : "nearly always";
}

export const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" ");
