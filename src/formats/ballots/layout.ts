import { InputError } from "../../core/errors.ts";
import { groupBy } from "../../maths/lists.ts";
import type { Profile } from "../profile.ts";
import { findColumn, type Table } from "../table.ts";
import { anyOf, listed, plain, share, wordCount } from "../wording.ts";
import { bare, headed, kindAsked, oneOf, partsOf, placeIn } from "./headings.ts";
import { listingOf } from "./lists.ts";
import { type Style, usualStyle } from "./marks.ts";
import type { ElectionOptions } from "./reading.ts";
import type { Roles } from "./roles.ts";
import { isGap } from "./roster.ts";
import { said } from "./said.ts";
import { valuesIn } from "./source.ts";

/** A column, with the option or place that its heading names. */
interface Field extends Profile {
  question: string;
  label: string;
  values: string[];
  style: Style | undefined;
}

/** Where the ballots are: a column for each option or each place, a list in one cell, or a row for each mark. */
export interface Layout {
  form: "options" | "places" | "list" | "rows";
  question: string;
  /** For `rows`: the option's column, then the mark's if there is one. */
  fields: Field[];
}

/** A question that may be the vote, and how sure that is. */
type Question = Layout & { strength: number };

const optionHeading = oneOf("(option|candidate|project|proposal|alternative|item|kandidat|projekt)( id| name)?");
const markHeading = oneOf(
  "marks?, rank(ing)?, scores?, points?, votes?, rating, value, preference, place, position, approved?, approval, stars",
);
const votingWord =
  anyOf(`vot(e|es|ed|ing), ballots?, choices?, choose, rank(ed|ings?)?, order, prefer(red|ences?)?, candidates?, options?,
  approv(e|ed|als?), pick, select(ed|ions?)?, projects?, proposals?, elect, favou?rite, should, stimme, wahl, choix, voto`);

const asksForVotes = (question: string): boolean =>
  votingWord.test(plain(question)) || kindAsked(question) !== undefined;

export function findLayout(table: Table, roles: Roles, options: ElectionOptions): Layout {
  const { file } = table;
  const isChosen = Boolean(options.columns?.length);
  const fields = isChosen
    ? chosenFields(table, options.columns ?? [])
    : roles.rest.map((profile) => fieldOf(table, profile));
  const long = longLayout(table, roles, fields, options);
  if (long) return long;
  const questions = questionsIn(fields, isChosen);
  const strongest = Math.max(...questions.map(({ strength }) => strength));
  const rivals = questions.filter(({ strength }) => isChosen || strength === strongest);
  const [first] = rivals;
  if (!first) {
    const fix = `Name them with --column. The file has ${listed(table.columns.map(({ name }) => said(name)))}.`;
    throw new InputError("No column seems to hold ballots.", { file, fix });
  }
  if (rivals.length === 1) return first;
  const names = rivals.map(({ question, fields }) => said(question || (fields[0]?.name ?? "")));
  throw new InputError(`${listed(names)} could each be the vote.`, { file, fix: "Name one question with --column." });
}

function fieldOf(table: Table, profile: Profile): Field {
  const { question, option: label } = partsOf(profile.name, table.unit !== "row");
  const values = valuesIn(table, profile.index)
    .slice(0, 2_000)
    .filter((cell) => !isGap(cell));
  const isTickedByName = values.length > 0 && share(values, (cell) => cell === label || cell === profile.name) > 0.7;
  return { ...profile, question, label, values, style: isTickedByName ? "tick" : usualStyle(values) };
}

/** `--column` names a column, or a question and so all of its columns. */
function chosenFields(table: Table, wanted: string[]): Field[] {
  const all = table.columns.map(({ name }, index) =>
    fieldOf(table, { name, index, kind: "short", idRank: 0, filled: 0 }),
  );
  const chosen = wanted.flatMap((each) => {
    const key = plain(each);
    const tests: ((field: Field) => boolean)[] = [
      ({ name }) => name === each,
      ({ question }) => key !== "" && plain(question) === key,
      ({ index }) => table.columns[index]?.code?.startsWith(`${each}_`) ?? false,
      ({ label }) => label === each,
      ({ question }) => key !== "" && plain(question).startsWith(`${key} `),
    ];
    return (
      tests.map((test) => all.filter(test)).find(({ length }) => length > 0) ??
      (all[findColumn(table, each, "--column")] as Field)
    );
  });
  return [...new Set(chosen)];
}

function longLayout(
  table: Table,
  { id, email }: Roles,
  fields: Field[],
  { kind, want }: ElectionOptions,
): Layout | undefined {
  const find = (pattern: RegExp): Field | undefined => fields.find(({ name }) => pattern.test(bare(name)));
  const mark = fields.find(({ name, style }) => markHeading.test(bare(name)) && style);
  const option = find(optionHeading) ?? (mark && find(/^choice$/));
  if (!option) return undefined;
  const voters = valuesIn(table, email >= 0 ? email : id);
  if (mark && voters.length === 0) {
    const isTotals = headed(table, [/^votes$/]) === mark.index;
    const fix = isTotals
      ? `If each row counts an option's votes, give --weight ${said(mark.name)}.`
      : "Name it with --id.";
    throw new InputError("The table has a row for each mark, but no column of voters.", { file: table.file, fix });
  }
  if (mark) return { form: "rows", question: mark.name, fields: [option, mark] };
  const areTicks = (kind ?? want[0]) === "approval" && new Set(voters).size < 0.8 * voters.length;
  return areTicks ? { form: "rows", question: option.name, fields: [option] } : undefined;
}

const groupsOf = <T>(items: T[], keyOf: (item: T) => string): T[][] => [...groupBy(items, keyOf).values()];

function questionsIn(all: Field[], isChosen: boolean): Question[] {
  const questions: Question[] = [];
  let left = all;
  const take = (form: Layout["form"], fields: Field[], strength: number): void => {
    const shared = new Set(fields.map(({ question }) => question)).size === 1;
    const question = form === "list" ? (fields[0]?.name ?? "") : shared ? (fields[0]?.question ?? "") : "";
    // A dash in a heading parts a question from its option only if the other headings share the question.
    const named = shared || form !== "options" ? fields : fields.map((field) => ({ ...field, label: field.name }));
    questions.push({
      form,
      question,
      fields: named,
      strength: strength + Number(asksForVotes(question)) / 2,
    });
    left = left.filter((field) => !fields.includes(field));
  };
  const sharesQuestion = (field: Field): boolean =>
    all.some((other) => other !== field && other.question === field.question);
  // Beside "Gym" and "Pool", "Park - north" and "Park - south" are two more options.
  const isPartOfName = ({ name, question, style }: Field): boolean =>
    / [-–] /.test(name) &&
    !name.endsWith("]") &&
    wordCount(question) < 3 &&
    !/[?:.]$/.test(question) &&
    !asksForVotes(question) &&
    all.some((other) => other.question !== question && other.style === style);
  const questionOf = (field: Field): string => (sharesQuestion(field) && !isPartOfName(field) ? field.question : "");

  for (const group of groupsOf(
    left.filter((field) => placeOf(field) !== undefined),
    questionOf,
  )) {
    const runs =
      new Set(group.map(placeOf)).size === group.length
        ? [group]
        : groupsOf(group, ({ name }) => plain(name).replace(/\d+\S*|first|second|third|fourth|fifth/g, ""));
    for (const run of runs)
      if (run.length > 1)
        take(
          "places",
          run.sort((a, b) => (placeOf(a) ?? 0) - (placeOf(b) ?? 0)),
          3,
        );
  }
  for (const group of groupsOf(left, questionOf)) {
    const isGrid = questionOf(group[0] as Field) !== "";
    const fields = isChosen && group.some(({ style }) => style) ? group : markedAlike(group, isGrid);
    if (fields.length > 1) take("options", fields, isGrid ? 3 : fields.some(({ name }) => /[?？]$/.test(name)) ? 1 : 2);
  }
  const alike = left.filter(
    (field) => !field.style && left.some((other) => other !== field && sharesNames(field, other)),
  );
  const unnamed = left.filter(({ name, style, values }) => /^Column \d+$/.test(name) && !style && values.length > 0);
  if (isChosen && left.length > 1) take("places", left, 2);
  else if (unnamed.length > 1) take("places", unnamed, 2);
  else if (
    alike.length > 1 &&
    !alike.some(({ name, values }) => /[?？]/.test(name) || values.some((cell) => /[;>]/.test(cell)))
  )
    take("places", alike, 2);
  for (const field of left) {
    const strength = isChosen ? 1 : strengthOfList(field);
    if (strength > 0) take("list", [field], strength);
  }
  return questions;
}

/** Under a bare number, marks are for an option with that id, and names are for that place. */
function placeOf({ label, style, values }: Field): number | undefined {
  if (/^\d+$/.test(label)) return style || values.length === 0 ? undefined : Number(label);
  // Options may be called "X" or "Yes", but a column of nothing else under "Choice 1" holds ticks.
  const areTicks = style === "tick" && (/^choice\W*\d/i.test(label) || values.every((cell) => cell === label));
  return areTicks || style === "place" ? undefined : placeIn(label);
}

/** The columns that are marked in the commonest way, with any that nobody marked. */
function markedAlike(group: Field[], isGrid: boolean): Field[] {
  const isOption = ({ label, values }: Field): boolean =>
    !/^other\b.*(specify|text)|- text$/i.test(label) && (isGrid || values.length > 0 || !/[?？:]$/.test(label));
  const fields = group.filter(isOption);
  const family = ({ style, values }: Field): string =>
    values.every((cell) => /^[01]$/.test(cell)) ? "either" : style === "tick" ? "tick" : "number";
  const marked = fields.filter(({ style }) => style);
  if (marked.length === 0) return [];
  if (isGrid) return marked.length >= fields.filter(({ values }) => values.length > 0).length / 2 ? fields : [];
  const ticks = marked.filter((field) => family(field) === "tick").length;
  const odd =
    ticks > marked.filter((field) => family(field) === "number").length || ticks >= marked.length / 2
      ? "number"
      : "tick";
  const alike = marked.filter((field) => family(field) !== odd);
  if (alike.length < 2 && fields.some(({ style, values }) => !style && values.length > 0)) return [];
  // A column between two options is one too, however badly it was filled in.
  const isBetween = ({ index, kind }: Field): boolean =>
    kind !== "text" && index > (alike[0]?.index ?? 0) && index < (alike.at(-1)?.index ?? 0);
  return fields.filter((field) => alike.includes(field) || field.values.length === 0 || isBetween(field));
}

function sharesNames(field: Field, other: Field): boolean {
  const names = new Set(other.values);
  return !other.style && field.kind !== "text" && share(field.values, (value) => names.has(value)) >= 0.5;
}

function strengthOfList({ name, kind, values, style }: Field): number {
  if (values.length === 0) return 0;
  const isAsked = votingWord.test(plain(name));
  const { split, isOrdered } = listingOf(values);
  const names = values.flatMap((cell) => split(cell).flat());
  const isClosed = new Set(names).size <= 0.6 * names.length;
  if (isOrdered) return 3;
  if (kind === "metadata" && !isAsked) return 0;
  if (isClosed && names.length > values.length) return isAsked ? 3 : 2;
  const isProse = share(names, (each) => wordCount(each) > 6 || /[.!?]$/.test(each)) > 0.5;
  if (!isClosed && (isProse || (kind === "contact" && !isAsked))) return 0;
  if (isAsked) return style ? 1 : 2;
  return style ? 0.25 : isClosed ? 1 : 0.5;
}
