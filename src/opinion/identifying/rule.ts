export interface Rule {
  reason: "job" | "years" | "organisation" | "age" | "health" | "family" | "place" | "name" | "unique" | "background";
  /** A cheap test that most sentences fail, to spare them the pattern. */
  hint: RegExp;
  /** The telling words are its group `it`, or else all of it. */
  pattern: RegExp;
  accept?(match: RegExpExecArray): boolean;
}

export const raw = String.raw;

/** Any of the comma-separated phrases. */
export const oneOf = (phrases: string): string => `(?:${phrases.trim().split(/,\s+/).join("|")})`;

/** The Latin alphabets' letters. Under the flags `iu`, the real classes would take seconds to compile. */
const LETTERS: Record<string, string> = { L: "A-Za-zÀ-ÖØ-öø-ž", Lu: "A-ZÀ-ÖØ-ÞĆČĐŁŚŠŹŻŽ", Ll: "a-zß-öø-ž" };

/**
 * A pattern of whole words. Every repetition in one is bounded, and it is only given a sentence of at most 600
 * characters, so the time is linear in the length of an answer.
 */
export function wording(source: string, flags = "i"): RegExp {
  const spelled = (text: string): string => text.replace(/\\p\{(\w+)\}/g, (_, name: string) => LETTERS[name] as string);
  const whole = raw`(?<![\p{L}\d'])(?:${source})(?![\p{L}\d])`;
  const latin = whole.replace(/\[[^\]]*\]|\\p\{\w+\}/g, (part) =>
    part.startsWith("[") ? spelled(part) : `[${spelled(part)}]`,
  );
  return new RegExp(latin, `gd${flags}`);
}

export const WORD = raw`[\p{L}\d][\p{L}\d'&/\-]{0,30}`;
export const PROPER = raw`\p{Lu}[\p{L}'\-]{1,24}`;
