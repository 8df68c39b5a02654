import { groupBy, ranked } from "../../maths/lists.ts";

/** The same for values that differ only in case, spacing, kinds of dash and quote, or a full stop. */
export function keyOf(value: string): string {
  const key = value
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=\p{L})[\p{Pd}_](?=\p{L})|[\s'’‘`]+/gu, "")
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/(?<=.)[.!。]$/u, "");
  return key === "y" ? "yes" : key === "n" ? "no" : key;
}

export interface Spelling {
  /** The commonest way to write it, or of those the first that begins with a capital. */
  label: string;
  count: number;
}

/** The distinct values by their keys, the commonest first. */
export function spellingsOf(values: readonly string[]): Map<string, Spelling> {
  const written = [...groupBy(values, (value) => value)].map(([value, { length }]) => ({ value, count: length }));
  const joined = [...groupBy(written, ({ value }) => keyOf(value))].map(([key, ways]): [string, Spelling] => {
    const [best] = ranked(ways, ({ value, count }) => count + (/^\p{Lu}\p{Ll}/u.test(value) ? 0.5 : 0));
    const label = (best?.value ?? "").replace(/\s+/g, " ");
    return [key, { label, count: ways.reduce((sum, { count }) => sum + count, 0) }];
  });
  return new Map(ranked(joined, ([, { count }]) => count));
}

export const isTick = (cell: string): boolean =>
  /^(?:x|1|1\.0|y|yes|true|on|checked|selected|ticked|quoted|ja|oui|s[ií]|sim|tak|да|wahr|vrai|是|はい|[✓✔☑☒✅✗✘×]\ufe0f?)[.!]?$/iu.test(
    cell,
  );

export const isUnticked = (cell: string): boolean =>
  /^(?:0|0\.0|n|no|false|off|un(?:checked|selected|ticked)|not (?:checked|selected|ticked|quoted)|nein|non|nee|n[aã]o|nie|нет|falsch|faux|否|いいえ|☐)[.!]?$/iu.test(
    cell,
  );
