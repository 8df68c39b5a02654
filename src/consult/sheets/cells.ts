import type { Stance, Theme } from "../../opinion/themes/shape.ts";
import { STANCES } from "../../opinion/themes/shape.ts";
import { nameKey } from "../../report/consult/review/objections.ts";
import type { Review } from "../../report/consult/review/review.ts";

// How the review sheets write things in their cells, and read them back.

export const NO_THEME = "none";

/** Which consultation a row is from, and what it then said. So only what the officer edited counts as a change. */
export const versionOf = ({ mark, revision }: Review): string => `v${revision}-${mark}`;

/** A spreadsheet would turn 007 into 7, a long number into 1.18E+11, and 3-4 into a date. */
export const idCell = (id: string): string =>
  /^(?:[1-9]\d{0,8}|[a-z][\w-]*)$/i.test(id) &&
  !/^(?:true|false|(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*-?\d+)$/i.test(id)
    ? id
    : `#${id}`;

/** The ids that a cell may stand for, the likeliest first. */
export const idsIn = (cell: string): string[] => (cell.startsWith("#") ? [cell.slice(1), cell] : [cell]);

export const tick = (isSo: boolean): string => (isSo ? "yes" : "");

/** Undefined for a cell that says neither. */
export function tickIn(cell: string): boolean | undefined {
  if (/^(?:y|yes|x|true|1|ok|✓|✔|ja|oui|s[ií]|wahr|vrai)$/i.test(cell)) return true;
  return /^(?:|n|no|false|0|-|nein|non|falsch|faux)$/i.test(cell) ? false : undefined;
}

export const themesCell = (themes: readonly { name: string; stance?: Stance }[]): string =>
  themes.map(({ name, stance }) => (stance ? `${name} (${stance})` : name)).join("; ");

const STANCE = new RegExp(`\\s*\\((${STANCES.join("|")})\\)$`, "i");

export interface Named {
  name: string;
  /** Undefined if it names no theme. */
  id?: string;
  stance?: Stance;
}

/** Names or ids with semicolons or line breaks between them. A name may hold a semicolon itself. */
export function themesIn(cell: string, themes: readonly Pick<Theme, "id" | "name">[]): Named[] {
  const keyOf = (text: string): string => nameKey(text.replace(/\s*[;；]\s*/g, ";"));
  const known = new Map([
    ...themes.map(({ id }) => [id, id] as const),
    ...themes.map(({ id, name }) => [keyOf(name), id] as const).reverse(),
  ]);
  const read = (text: string): Named => {
    const name = known.has(keyOf(text)) ? text : text.replace(STANCE, "");
    const stance = name === text ? undefined : (STANCE.exec(text)?.[1]?.toLowerCase() as Stance);
    return { name, id: known.get(keyOf(name)), stance };
  };
  const pieces = cell.split(/[;；\n]/).flatMap((piece) => piece.trim() || []);
  const longest = Math.max(1, ...themes.map(({ name }) => name.split(/[;；\n]/).length));
  const named: Named[] = [];
  while (pieces.length > 0) {
    let length = Math.min(longest, pieces.length);
    while (length > 1 && !read(pieces.slice(0, length).join("; ")).id) length--;
    named.push(read(pieces.splice(0, length).join("; ")));
  }
  return named.filter(({ id, name }) => id !== undefined || nameKey(name) !== NO_THEME);
}
