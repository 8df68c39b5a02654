import { InputError } from "../core/errors.ts";
import { textLabel } from "./header.ts";
import { likertStep } from "./likert.ts";
import type { Profile } from "./profile.ts";
import { findColumn, type Table } from "./table.ts";
import { type Voice, voiceOf } from "./voice.ts";
import { anyOf, listed, plain, quoted, share, wordCount } from "./wording.ts";

export interface AnswerOptions {
  /** The question under discussion, which decides the order of the columns. */
  question?: string;
  /** The columns that hold opinions. */
  text?: string[];
  /** Columns in which people give an argument that is not their own view. */
  notOwn?: string[];
}

export interface AnswerColumn extends Profile {
  voice: Voice;
}

/** The columns that hold opinions, the one that most directly answers the question first. */
export function chooseAnswers(table: Table, profiles: Profile[], options: AnswerOptions): AnswerColumn[] {
  const { file } = table;
  const named = (names: string[] | undefined, flag: string): Profile[] =>
    (names ?? []).flatMap((name) => {
      const column = profiles[findColumn(table, name, flag)];
      if (column?.kind !== "contact") return column ?? [];
      const fix = "Name another column, or rename this one if it does hold opinions.";
      throw new InputError(`${flag} ${quoted(name)} holds contact details, which are never read.`, { file, fix });
    });
  const given = named(options.text, "--text");
  const notOwn = named(options.notOwn, "--not-own");
  const columns = [...new Set([...(given.length > 0 ? given : findAnswers(table, profiles)), ...notOwn])].map(
    (column): AnswerColumn => ({ ...column, voice: notOwn.includes(column) ? "reported" : voiceOf(column.name) }),
  );
  if (columns.every(({ voice }) => voice === "reported")) {
    // Someone who names a column as the only text says that it is people's own view, whatever its heading.
    if (given.length > 0 && notOwn.length === 0) return columns.map((column) => ({ ...column, voice: "own" }));
    const cause = `${listed(columns.map(({ name }) => quoted(name)))} would give only arguments that are not people's own.`;
    throw new InputError(cause, { file, fix: "Name a column of their own views with --text." });
  }
  const fullest = Math.max(...columns.map(({ filled }) => filled));
  const asked = stems(options.question ?? "");
  const directness = ({ name, voice, filled }: AnswerColumn): number => {
    if (voice === "reported") return -3;
    if (filled < fullest / 4 || afterthought.test(plain(name))) return -1;
    const own = stems(name);
    return [...own].filter((stem) => asked.has(stem)).length / Math.sqrt(own.size || 1);
  };
  return columns.sort((a, b) => directness(b) - directness(a));
}

function findAnswers({ file, rows }: Table, profiles: Profile[]): Profile[] {
  const texts = profiles.filter(({ kind }) => kind === "text");
  if (texts.length > 0) return texts;
  // With no column of prose, terse or much-repeated answers are the opinions.
  const terse = profiles.filter(({ kind, index }) => {
    const cells = rows.slice(0, 200).flatMap(({ cells }) => cells[index] || []);
    if (kind !== "closed") return kind === "short";
    return share(cells, (cell) => likertStep(cell) === undefined && wordCount(cell) > 2) > 0.5;
  });
  const invited = terse.filter(({ name }) => textLabel.test(plain(name)) || /[?？]/.test(name));
  if (invited.length > 0) return invited;
  if (terse.length === 1) return terse;
  const names = listed((terse.length > 0 ? terse : profiles).map(({ name }) => quoted(name)));
  const cause =
    terse.length > 0 ? `${names} could each hold the opinions.` : `No written opinions were found in ${names}.`;
  throw new InputError(cause, { file, fix: "Name the column with --text." });
}

export const afterthought =
  anyOf(`anything else, (other|further|additional|final) (comments?|thoughts|remarks|feedback),
  please specify, sonstige\\S*, weitere, autres?, otros?, 其他, その他`);

const functionWords = anyOf(`what, which, should, would, could, your, their, that, this, these, with, about, have, does,
  there, think, please, from, they, when, where`);

/** The beginnings of words, which survive most inflections; pairs of characters where there are no words. */
function stems(text: string): Set<string> {
  return new Set(
    plain(text)
      .split(" ")
      .flatMap((word) => {
        if (wordCount(word) > 1 || /\p{sc=Han}/u.test(word))
          return [...word].slice(1).map((_, at) => word.slice(at, at + 2));
        return word.length < 4 || functionWords.test(word) ? [] : [word.replace(/s$/, "").slice(0, 5)];
      }),
  );
}
