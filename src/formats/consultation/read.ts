import { InputError } from "../../core/errors.ts";
import type { Questionnaire } from "../../procedures/consult/returns.ts";
import type { Respondent, UnusedRow } from "../../procedures/consult/shape.ts";
import { type AnswerColumn, chooseAnswers } from "../answers.ts";
import { withoutContacts } from "../contacts.ts";
import type { Row } from "../grid.ts";
import { byPerson, namesOf, type OpinionOptions, type OpinionTable, opinionsIn } from "../opinions.ts";
import { type Profile, profileColumns } from "../profile.ts";
import { findColumn, placesOf, readTable, type Table } from "../table.ts";
import { counted, listed, numbered, plain, wordCount } from "../wording.ts";
import { exclusionsIn, partsOf } from "./exclusions.ts";
import { groupingBy } from "./groups.ts";
import { type Publishing, publishingIn } from "./publishing.ts";
import { type Questions, questionsIn } from "./questions.ts";
import { gathered } from "./spread.ts";
import { withoutUnquoted } from "./unquoted.ts";
import { asksNotToPublish, isAboutPublishing } from "./wishes.ts";

export interface FullOptions extends OpinionOptions {
  by?: string[];
  /** Closed questions besides those that are found; with `none` among them, instead. */
  closed?: string[];
  /** A column, or `none`. */
  doNotPublish?: string;
  /** Each is COLUMN or COLUMN=VALUE. */
  exclude?: string[];
}

/** Someone who answered only closed questions has an opinion with no answers. */
export interface FullTable extends OpinionTable, Questionnaire {
  /** In the order of `opinions`. */
  respondents: Respondent[];
}

type Closed = Questions["closed"];

/** A consultation's table: the opinions as `readOpinions` gives them, the closed answers, and the fate of every row. */
export async function readInFull(path: string, options: FullOptions = {}): Promise<FullTable> {
  const { whole, offered, text } = await shaped(path, options);
  const exclusions = exclusionsIn(whole, profileColumns(whole), options.exclude ?? []);
  const table = { ...whole, rows: whole.rows.filter((row) => !exclusions.excluded.has(row)) };
  const profiles = profileColumns(table);
  const publishing = publishingIn(table, profiles, options.doNotPublish);
  const positions = (names: string[] | undefined, flag: string): number[] =>
    (names ?? []).map((name) => findColumn(table, name, flag));
  const by = new Set(positions(options.by, "--by"));
  const open = new Set([...positions(text, "--text"), ...positions(options.notOwn, "--not-own")]);
  const marks = [...publishing.columns, ...exclusions.columns].map(({ index }) => index);
  refuseMarks(table, publishing, open);
  const id = options.id === undefined || options.id === "none" ? [] : positions([options.id], "--id");
  const taken = new Set([...marks, ...id]);
  const questions = questionsIn(table, profiles, { closed: options.closed ?? [], open, by, taken, offered });
  const { closed } = questions;

  const hasText = open.size > 0 || questions.profiles.some(({ kind }) => kind === "text");
  const chosen = hasText || closed.length === 0 ? chooseAnswers(table, questions.profiles, { ...options, text }) : [];
  const columns = distinctlyNamed([...chosen, ...(text?.length ? [] : addWriteIns(table, closed))]);
  const tickedIn = ({ cells }: Row): string[][] =>
    closed.map(({ column, cells: read }) => read.get(cells[column.index] ?? "")?.ticked ?? []);
  const { read, idColumn, ids, copies } = opinionsIn(table, questions.profiles, columns, options.id, {
    columns: new Set([...marks, ...by, ...closed.map(({ column }) => column.index)]),
    answersOf(row) {
      const ticked = tickedIn(row);
      return ticked.some(({ length }) => length > 0) ? JSON.stringify(ticked.map((own) => own.toSorted())) : "";
    },
  });

  refuseAnswers(table, columns, by);
  const groupings = [...by].map((index) => groupingBy(table, profiles[index] as Profile, [...ids.keys()], idColumn));
  // A wish not to be published holds whichever of a person's rows has it.
  const original = (row: Row): Row => (copies.has(row) ? original(copies.get(row)?.of as Row) : row);
  const isAsking = ({ cells }: Row): boolean => columns.some(({ index }) => asksNotToPublish(cells[index] ?? ""));
  const asking = options.doNotPublish === "none" ? [] : [...ids.keys()].filter(isAsking);
  const withheld = new Set([...table.rows.filter((row) => !publishing.mayPublish(row)).map(original), ...asking]);
  const respondents = [...ids].map(([row, id]) => ({
    id,
    closed: tickedIn(row),
    traits: groupings.map(({ groupOf }) => groupOf(row)),
    mayPublish: !withheld.has(row),
  }));
  const unused = whole.rows.flatMap((row): UnusedRow[] => {
    const [reason, copy] = [exclusions.excluded.get(row), copies.get(row)];
    if (reason) return [{ row: row.number, fate: "excluded", reason }];
    if (!copy) return ids.has(row) ? [] : [{ row: row.number, fate: "empty", reason: "no question was answered" }];
    return [
      {
        row: row.number,
        fate: "duplicate",
        reason: `the same ${copy.by} and answers as ${table.unit} ${copy.of.number}`,
      },
    ];
  });
  const asked = distinctlyNamed(closed.map((one) => ({ ...one, name: one.column.name }))).map(
    ({ name, options, isMultiple, isRanking }) => ({
      text: name.replace(/ - Selected Choice$/, "") + (isRanking ? " (first choice)" : ""),
      options,
      isMultiple,
    }),
  );
  const { blank = [] } = whole;
  const unquoted = respondents.filter(({ mayPublish }) => !mayPublish).length;
  const banded = groupings.filter(({ isBanded }) => isBanded);
  const notes = [
    blank.length > 0 && `Counted as empty ${numbered(table.unit, blank)}, wholly blank between others.`,
    ...exclusions.notes,
    ...closedNotes(table, closed),
    groupings.length > 0 && `Results are broken down by ${namesOf(groupings)}.`,
    banded.length > 0 && `The values of ${namesOf(banded)} were put in bands.`,
    ...publishing.notes,
    asking.length > 0 && `An answer asks not to be published in ${placesOf(table.unit, asking)}.`,
    publishing.columns.length + asking.length > 0 &&
      `Never quoted: ${unquoted} of ${counted(respondents.length, "response")}.`,
  ];
  return {
    ...read,
    notes: [...read.notes, ...notes.filter((note) => note !== false)],
    open: columns
      .toSorted((a, b) => a.index - b.index)
      .map(({ name, voice }) => ({ text: name, isReported: voice !== "own" })),
    ...withoutUnquoted(
      asked,
      respondents,
      closed.map(({ column }) => offered.get(column.name)),
    ),
    by: groupings.map(({ name }) => name),
    doNotPublish: publishing.columns.map(({ name }) => withoutContacts(name))[0] ?? null,
    unused: unused
      .concat(blank.map((row): UnusedRow => ({ row, fate: "empty", reason: `the ${table.unit} is blank` })))
      .sort((a, b) => a.row - b.row),
  };
}

/** The table with a row for each person and a column for each question. */
async function shaped(
  path: string,
  options: FullOptions,
): Promise<{ whole: Table; offered: Map<string, string[]>; text?: string[] }> {
  const read = await readTable(path, options);
  const { by = [], closed = [], doNotPublish = [], exclude = [] } = options;
  const named = [by, closed, doNotPublish, exclude.map((each) => partsOf(read, each)[0])].flat();
  const isWanted = ({ name }: Profile): boolean =>
    isAboutPublishing(name) || named.some((one) => `${plain(name)} `.startsWith(`${plain(one)} `));
  const { table, text } = byPerson(read, options, isWanted);
  const { table: whole, offered } = gathered(table, named);
  return { whole, offered, text };
}

function refuseMarks({ file }: Table, { columns }: Publishing, open: ReadonlySet<number>): void {
  const both = columns.filter(({ index }) => open.has(index));
  if (both.length === 0) return;
  const fix = "Name another column, or give --do-not-publish none if this is a question.";
  throw new InputError(`${namesOf(both)} says who may be published, so it is not read as answers.`, { file, fix });
}

function refuseAnswers({ file }: Table, columns: readonly AnswerColumn[], by: ReadonlySet<number>): void {
  const both = columns.filter(({ index }) => by.has(index));
  if (both.length === 0) return;
  const fix = "Name a column that people share, such as a ward or an age.";
  throw new InputError(`--by ${namesOf(both)} holds written answers, which would be printed as groups.`, { file, fix });
}

/** Without contact details, and told apart if those were all that differed. */
function distinctlyNamed<Named extends { name: string }>(columns: readonly Named[]): Named[] {
  const taken = new Set<string>();
  return columns.map((column) => {
    let name = withoutContacts(column.name);
    for (let copy = 2; taken.has(name); copy++) name = `${withoutContacts(column.name)} (${copy})`;
    taken.add(name);
    return { ...column, name };
  });
}

/** So many words in place of an option make a point, which must not vanish into "Other". */
const WRITTEN = 8;

/** Adds to the table a column for each closed question in which people wrote sentences, and gives those columns. */
function addWriteIns(table: Table, closed: Closed): AnswerColumn[] {
  return closed.flatMap(({ column, cells: read }): AnswerColumn[] => {
    const written = table.rows.map(({ cells }) => {
      const writeIn = read.get(cells[column.index] ?? "")?.writeIn ?? "";
      return wordCount(writeIn) >= WRITTEN ? writeIn : "";
    });
    const filled = written.filter(Boolean).length;
    if (filled === 0) return [];
    for (const [at, { cells }] of table.rows.entries()) cells.push(written[at] ?? "");
    const index = (table.rows[0] as Row).cells.length - 1;
    return [{ index, name: `${column.name} - Other`, kind: "text", idRank: 0, filled, voice: "own" }];
  });
}

function closedNotes({ rows }: Table, closed: Closed): string[] {
  if (closed.length === 0) return [];
  const pooled = closed.flatMap(({ column, cells: read }) => {
    const count = rows.filter(
      ({ cells }) => !/^(?:other)?$/i.test(read.get(cells[column.index] ?? "")?.writeIn ?? ""),
    ).length;
    return count > 0 ? `${counted(count, "answer")} to ${namesOf([column])}` : [];
  });
  return [
    `Closed questions were read from ${namesOf(closed.map(({ column }) => column))}.`,
    ...(pooled.length > 0 ? [`Counted as "Other", being rare or in people's own words: ${listed(pooled)}.`] : []),
  ];
}
