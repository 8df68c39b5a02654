import { InputError } from "../../core/errors.ts";
import { withoutContacts } from "../contacts.ts";
import type { Row } from "../grid.ts";
import { isUnanswered } from "../opinions.ts";
import type { Profile } from "../profile.ts";
import { findColumn, type Table } from "../table.ts";
import { plain, quoted, share, wordCount } from "../wording.ts";
import { isTick, isUnticked } from "./spelling.ts";
import { allows, isAboutPublishing, mentionsPublishing, namesResponse, type Sense, senseOf, wishIn } from "./wishes.ts";

// The columns that say who may be published.

const READINGS: Record<Sense, string> = {
  refuses: "a mark in it keeps a response from being quoted, and a blank or a no does not",
  allows: "only those who said yes in it may be quoted, and a blank counts as no",
  open: "only those who said yes in it may be quoted, and a blank counts as no",
  unclear: "its heading leaves open what yes and no mean, so only those who allow it in words may be quoted",
};

export interface Publishing {
  columns: Profile[];
  mayPublish(row: Row): boolean;
  /** How each column was read. */
  notes: string[];
}

const isYesOrNo = (cell: string): boolean => isTick(cell) || isUnticked(cell);

function isMarkColumn({ name: heading, kind }: Profile, cells: readonly string[], people: number): boolean {
  // A heading may speak of names, and the column hold none.
  if (kind === "contact" && share(cells, (cell) => isYesOrNo(cell) || mentionsPublishing(cell)) < 0.5) return false;
  const label = plain(heading.slice(0, 1000));
  const distinct = [...new Set(cells)];
  // Under "Comments (may be published)" most may well say "None".
  const weighed = mentionsPublishing(heading.replace(/\([^()]*\)/g, ""))
    ? cells
    : distinct.filter((cell) => wordCount(cell) > 1);
  const areMarks = (): boolean =>
    weighed.length === 0 ||
    share(weighed, (cell) => wordCount(cell) < 4 || /^(?:yes|no)\b.{0,60}$/i.test(cell) || isAboutPublishing(cell)) >=
      0.5;
  const asksReason =
    /^(?:if|reasons?|why)\b/.test(label) && senseOf(heading) === "refuses" && cells.length <= people / 2;
  // "Confidentiality" may head opinions on it, and "Quote" the answers themselves.
  if (isAboutPublishing(heading)) return asksReason || areMarks();
  if (/^(?:consent|permission)(?: given)?$/.test(label)) return cells.length > 0 && share(cells, isYesOrNo) > 0.8;
  if (/^(?:visibility|privacy|sharing|access)(?: \S+)?$/.test(label))
    return distinct.some((cell) => wishIn(cell) === "refuses");
  const isExplicit = (cell: string): boolean => namesResponse(cell) || /anonym/i.test(cell);
  return distinct.length <= 12 && share(distinct, isAboutPublishing) > 0.6 && distinct.some(isExplicit);
}

/** The columns that say who may be published: those found, unless `wanted` is `none`, and the one that it names. */
export function publishingIn(table: Table, profiles: readonly Profile[], wanted?: string): Publishing {
  const cellsOf = ({ index }: Profile): string[] =>
    table.rows.map(({ cells }) => cells[index] ?? "").filter((cell) => !isUnanswered(cell));
  const isOff = wanted === "none" && !profiles.some((column) => column.name === wanted);
  const named = wanted === undefined || isOff ? undefined : profiles[findColumn(table, wanted, "--do-not-publish")];
  if (named && cellsOf(named).length === table.rows.length && named.idRank > 0) {
    const fix = "Name the column in which people asked not to be published.";
    throw new InputError(`--do-not-publish ${quoted(wanted ?? "")} holds ids.`, { file: table.file, fix });
  }
  const found = isOff ? [] : profiles.filter((column) => isMarkColumn(column, cellsOf(column), table.rows.length));
  const readings = [...new Set([...(named ? [named] : []), ...found])].map((column) => {
    const cells = [...new Set(cellsOf(column))];
    const given = senseOf(column.name);
    // A box that can only be ticked to refuse.
    const isOptOut = cells.every((cell) => wishIn(cell) === "refuses");
    const saysYes = cells.some((cell) => wishIn(cell) === "allows");
    const sense = given === "open" && isOptOut ? "refuses" : (given ?? (saysYes ? "unclear" : "refuses"));
    const verdicts = new Map<string, boolean>();
    const test = ({ cells: row }: Row): boolean => {
      const cell = row[column.index] ?? "";
      const verdict = verdicts.get(cell) ?? cell.split(/\n+/).every((line) => allows(line.trim(), sense));
      verdicts.set(cell, verdict);
      return verdict;
    };
    return {
      column,
      test,
      note: `${quoted(withoutContacts(column.name))} says who may be published: ${READINGS[sense]}.`,
    };
  });
  const doubts = profiles
    .filter(({ name }) => wanted === undefined && found.length === 0 && mentionsPublishing(name))
    .filter((column) => share(cellsOf(column), isYesOrNo) > 0.8)
    .map(({ name }) => `If ${quoted(withoutContacts(name))} says who may be published, name it with --do-not-publish.`);
  return {
    columns: readings.map(({ column }) => column),
    mayPublish: (row) => readings.every(({ test }) => test(row)),
    notes: [...readings.map(({ note }) => note), ...doubts],
  };
}
