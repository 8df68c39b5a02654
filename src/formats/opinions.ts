import { InputError } from "../core/errors.ts";
import { groupBy } from "../maths/lists.ts";
import { type AnswerColumn, type AnswerOptions, chooseAnswers } from "./answers.ts";
import { removeContacts, saysMore, withoutContacts } from "./contacts.ts";
import type { Row } from "./grid.ts";
import { aliasOf, chooseId, type Identities } from "./ids.ts";
import { isBlank } from "./likert.ts";
import { pivot } from "./pivot.ts";
import { type Kind, type Profile, profileColumns } from "./profile.ts";
import { placesOf, readTable, type Table, type TableOptions } from "./table.ts";
import type { Voice } from "./voice.ts";
import { counted, listed, numbered, plain, quoted } from "./wording.ts";

export interface OpinionOptions extends TableOptions, AnswerOptions {
  /** The column of ids, or `none` for row numbers. */
  id?: string;
}

interface Opinion {
  id: string;
  /** In the order of the table's `columns`, without the empty ones. */
  answers: { question: string; voice: Voice; text: string }[];
}

export interface OpinionTable extends Identities {
  /** Null where ids are made from row numbers. */
  idColumn: string | null;
  /** The text columns taken; the one that most directly answers the question comes first. */
  columns: { name: string; voice: Voice }[];
  opinions: Opinion[];
  /** What was taken, left out and removed, as sentences that hold no contact detail. */
  notes: string[];
}

/** One opinion for each row that has one, without contact details. */
export async function readOpinions(path: string, options: OpinionOptions = {}): Promise<OpinionTable> {
  const { table, profiles, text } = byPerson(await readTable(path, options), options);
  return opinionsIn(table, profiles, chooseAnswers(table, profiles, { ...options, text }), options.id).read;
}

/** The table with a row for each person, and what `text` then names. */
export function byPerson(
  read: Table,
  options: AnswerOptions,
  isWanted?: (column: Profile) => boolean,
): { table: Table; profiles: Profile[]; text?: string[] } {
  const profiles = profileColumns(read);
  const turned = pivot(read, profiles, isWanted);
  if (!turned) return { table: read, profiles, text: options.text };
  const text = options.text?.filter((name) => plain(name) !== plain(turned.answerColumn));
  return { table: turned.table, profiles: profileColumns(turned.table), text };
}

/** What else is read, where a table is read in full. */
export interface Besides {
  /** The positions of its columns. */
  columns: ReadonlySet<number>;
  /** What a row answered there, in a form that is the same for the same answers. "" if nothing. */
  answersOf(row: Row): string;
}

/** A row that repeats an earlier one's answers, and what shows that they are one person's. */
interface Copy {
  of: Row;
  by: "id" | "e-mail address" | "time";
}

/** The opinions in some columns, and what became of the rows. With `besides`, a person's opinion may hold no answers. */
export function opinionsIn(
  table: Table,
  profiles: Profile[],
  chosen: AnswerColumn[],
  wantedId: string | undefined,
  besides?: Besides,
): { read: OpinionTable; idColumn?: Profile; ids: Map<Row, string>; copies: Map<Row, Copy> } {
  const columns = chosen.map((each) => ({ ...each, name: withoutContacts(each.name) }));
  const contacts = profiles.filter(({ kind }) => kind === "contact");
  const { answered, notes: answerNotes } = readAnswers(table, columns, contacts, besides);
  const saidIn = (row: Row): string => JSON.stringify([answered.get(row), besides?.answersOf(row)]);
  const named = chooseId(table, profiles, [...answered.keys()], wantedId, saidIn);
  const idColumn = named?.kind === "contact" ? undefined : named;
  const { ids, copies, notes: idNotes } = assignIds(table, [...answered.keys()], saidIn, idColumn);
  if (besides) idNotes.push(...dropResent(table, ids, copies, saidIn, contacts));
  if (besides && wantedId !== "none") idNotes.push(...dropDoubled(table, ids, copies, profiles));

  const others = profiles.filter(({ index }) => !besides?.columns.has(index));
  const notes = [
    ...table.notes,
    ...(named === idColumn ? [] : ["The column that --id names holds contact details, so it was not used."]),
    ...describeColumns(table, others, columns, idColumn),
    ...answerNotes,
    ...idNotes,
  ];
  const read = {
    idColumn: idColumn ? withoutContacts(idColumn.name) : null,
    columns: columns.map(({ name, voice }) => ({ name, voice })),
    opinions: [...ids].map(([row, id]) => ({ id, answers: answered.get(row) ?? [] })),
    notes: notes.map(withoutContacts),
    aliases: aliasesOf(ids, contacts, idColumn),
    madeUp: new Set([...ids].flatMap(([{ cells }, id]) => (cells[idColumn?.index ?? -1] === id ? [] : id))),
  };
  return { read, idColumn, ids, copies };
}

/** A test for the rows that Qualtrics marks as a preview, a test or spam, which it does in words or as a number. */
export function previewTest({ columns }: Table): (row: Row) => boolean {
  const status = columns.findIndex(({ code, name }) => code === "Status" && name !== code);
  return ({ cells }) => /^(Survey Preview|Survey Test|Spam|1|2|8)$/.test(cells[status] ?? "");
}

/** Qualtrics can write -99 for a question that was seen and left unanswered. */
export const isUnanswered = (cell: string): boolean => isBlank(cell) || cell === "-99";

type Answered = Map<Row, Opinion["answers"]>;

function readAnswers(
  table: Table,
  columns: AnswerColumn[],
  contacts: Profile[],
  besides?: Besides,
): { answered: Answered; notes: string[] } {
  const answered: Answered = new Map();
  const [empty, previews]: [number[], number[]] = [[], []];
  const isPreview = previewTest(table);
  const personal = contacts.filter(({ name }) => !/street|add?res|stra(ß|ss)e|anschrift|direcci/i.test(name));
  let removed = 0;
  for (const row of table.rows) {
    if (isPreview(row)) {
      previews.push(row.number);
      continue;
    }
    const names = ownNames(personal.map(({ index }) => row.cells[index] ?? ""));
    const answers = columns.flatMap(({ index, name, voice }) => {
      const cell = row.cells[index] ?? "";
      if (isUnanswered(cell)) return [];
      const cleaned = removeContacts(cell);
      let { text } = cleaned;
      for (const own of names) {
        if (!text.toLowerCase().includes(own.toLowerCase())) continue;
        const parts = text.split(new RegExp(`(?<![a-z])${own.replaceAll(".", "\\.")}(?![a-z])`, "i"));
        removed += parts.length - 1;
        text = parts.join("[name removed]");
      }
      removed += cleaned.removed;
      return saysMore(text) ? [{ question: name, voice, text }] : [];
    });
    if (answers.length > 0 || besides?.answersOf(row)) answered.set(row, answers);
    else empty.push(row.number);
  }
  if (answered.size === 0) {
    const cause = `No row has an answer in ${listed(columns.map(({ name }) => quoted(name))) || "any question"}.`;
    throw new InputError(cause, { file: table.file, fix: "Name the column of opinions with --text." });
  }
  const notes = [
    empty.length > 0 && `Skipped ${numbered(table.unit, empty)}, with no ${besides ? "" : "written "}answer.`,
    previews.length > 0 && `Skipped ${numbered(table.unit, previews)}, marked as a preview, a test or spam.`,
    removed > 0 && `Removed ${counted(removed, "contact detail")} from the answers.`,
  ];
  return { answered, notes: notes.filter((note) => note !== false) };
}

/** People sign their answers. A full name in the row's own contact columns can be removed without guessing. */
function ownNames(cells: string[]): string[] {
  const pairs = cells.flatMap((cell, at) => [`${cell} ${cells[at + 1] ?? ""}`, cell]);
  return pairs.filter(
    (name) => name.length < 60 && /^\p{Lu}[\p{L}'’.-]+(?: [\p{L}'’.-]+)+$|^\p{sc=Han}{3,4}$/u.test(name),
  );
}

function assignIds(
  table: Table,
  rows: Row[],
  saidIn: (row: Row) => string,
  column?: Profile,
): { ids: Map<Row, string>; copies: Map<Row, Copy>; notes: string[] } {
  const { file, unit } = table;
  const ids = new Map<Row, string>();
  const rowOf = new Map<string, Row>();
  const copies = new Map<Row, Copy>();
  const missing: number[] = [];
  for (const row of rows) {
    const cell = column ? (row.cells[column.index] ?? "") : "";
    // A spreadsheet rounds a long id to 1.18E+11, the same for many people.
    const usable = !/^$|^\d[.,]\d+E\+\d+$/.test(cell) && (/^\d+$/.test(cell) || withoutContacts(cell) === cell);
    const id = usable ? cell : `${unit}-${row.number}`;
    if (column && !usable) missing.push(row.number);
    const earlier = rowOf.get(id);
    if (!earlier) {
      rowOf.set(id, row);
      ids.set(row, id);
    } else if (saidIn(earlier) === saidIn(row)) {
      copies.set(row, { of: earlier, by: "id" });
    } else {
      const place = `${numbered(unit, [earlier.number, row.number])}, column ${quoted(column?.name ?? "")}`;
      const fix = "Remove one, name another column with --id, or count each row as a person with --id none.";
      throw new InputError(`The id ${quoted(id)} is used twice.`, { file, place, fix });
    }
  }
  const notes = [
    missing.length > 0 && `The ${unit} number stands in for a missing or unusable id in ${numbered(unit, missing)}.`,
    copies.size > 0 &&
      `Skipped ${placesOf(unit, [...copies.keys()])}, with the same id and answers as an earlier ${unit}.`,
  ];
  return { ids, copies, notes: notes.filter((note) => note !== false) };
}

/** Moves from `ids` to `copies` the rows that were sent again from one e-mail address. A household may share one. */
function dropResent(
  { unit }: Table,
  ids: Map<Row, string>,
  copies: Map<Row, Copy>,
  saidIn: (row: Row) => string,
  contacts: Profile[],
): string[] {
  const addressOf = ({ cells }: Row): string =>
    contacts
      .flatMap(({ index }) => cells[index]?.slice(0, 300).match(/[^\s<>:]+@[^\s<>]+/) ?? [])
      .map(aliasOf)
      .join();
  // A campaign's site may send everyone's letter from its own address.
  const namesIn = ({ cells }: Row): string => aliasOf(ownNames(contacts.map(({ index }) => cells[index] ?? "")).join());
  const resent: Row[] = [];
  let shared = 0;
  for (const [address, rows] of groupBy(ids.keys(), addressOf)) {
    if (address === "" || rows.length === 1) continue;
    const versions = groupBy(rows, (row) => aliasOf(saidIn(row)) + namesIn(row));
    if (versions.size > 1) shared += versions.size;
    for (const [first, ...again] of versions.values()) {
      for (const row of again) {
        copies.set(row, { of: first as Row, by: "e-mail address" });
        ids.delete(row);
        resent.push(row);
      }
    }
  }
  resent.sort((a, b) => a.number - b.number);
  const notes = [
    resent.length > 0 &&
      `Skipped ${placesOf(unit, resent)}, with the same e-mail address and answers as an earlier ${unit}.`,
    shared > 0 &&
      `${counted(shared, "response")} share an e-mail address and differ in their answers or names. Each counts.`,
  ];
  return notes.filter((note) => note !== false);
}

/**
 * Moves from `ids` to `copies` a row that stands twice, down to the second at which it was sent. Without that, or more
 * than twice, it may be a campaign's letter from different people.
 */
function dropDoubled({ unit }: Table, ids: Map<Row, string>, copies: Map<Row, Copy>, profiles: Profile[]): string[] {
  const isTimed = ({ cells }: Row): boolean =>
    profiles.some(({ kind, index }) => kind === "time" && /\d:\d\d:\d\d(?<!\b00:00:00)/.test(cells[index] ?? ""));
  const [doubled, kept]: [Row[], Row[]] = [[], []];
  for (const [first, ...again] of groupBy([...ids.keys()], ({ cells }) => cells.join("\0")).values()) {
    for (const row of again) {
      const isDoubled = again.length === 1 && isTimed(row);
      (isDoubled ? doubled : kept).push(row);
      if (!isDoubled) continue;
      copies.set(row, { of: first as Row, by: "time" });
      ids.delete(row);
    }
  }
  const where = (rows: Row[]): string =>
    placesOf(
      unit,
      rows.sort((a, b) => a.number - b.number),
    );
  const notes = [
    doubled.length > 0 && `Skipped ${where(doubled)}, with the same time and answers as an earlier ${unit}.`,
    kept.length > 0 &&
      `Counted ${where(kept)}, though the same as an earlier ${unit}: nothing shows that one person sent both.`,
  ];
  return notes.filter((note) => note !== false);
}

function aliasesOf(ids: Map<Row, string>, contacts: Profile[], idColumn?: Profile): Map<string, string> {
  const aliases = new Map<string, string>();
  const shared = new Set<string>();
  for (const [{ cells }, id] of ids) {
    const isReplaced = idColumn && cells[idColumn.index] !== id;
    for (const { index } of isReplaced ? [...contacts, idColumn] : contacts) {
      const alias = aliasOf(cells[index] ?? "");
      if (alias === "" || (aliases.get(alias) ?? id) !== id) shared.add(alias);
      aliases.set(alias, id);
    }
  }
  for (const alias of shared) aliases.delete(alias);
  return aliases;
}

const reasons: Record<Kind, string> = {
  contact: "contact details",
  closed: "closed questions",
  short: "too short to be opinions",
  number: "numbers",
  time: "dates and times",
  code: "codes",
  metadata: "background data",
  empty: "empty",
  text: "not named by --text",
};

export const namesOf = (columns: readonly { name: string }[]): string =>
  listed(columns.map(({ name }) => quoted(withoutContacts(name))));

function describeColumns({ unit }: Table, profiles: Profile[], columns: AnswerColumn[], id?: Profile): string[] {
  const reported = columns.filter(({ voice }) => voice === "reported");
  const left = profiles.filter((column) => column !== id && !columns.some(({ index }) => index === column.index));
  return [
    columns.length > 0 ? `Opinions were read from ${namesOf(columns)}.` : "No column holds written answers.",
    ...(reported.length > 0
      ? [`Answers to ${namesOf(reported)} count as arguments people report, not their own views.`]
      : []),
    id ? `Ids were read from ${namesOf([id])}.` : `Ids were made from ${unit} numbers.`,
    ...Object.entries(reasons).flatMap(([kind, reason]) => {
      const some = left.filter((column) => column.kind === kind);
      return some.length > 0 ? [`Left out (${reason}): ${namesOf(some)}.`] : [];
    }),
  ];
}
