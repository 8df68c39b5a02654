import { type ParseError, parse } from "jsonc-parser";
import type { BallotKind, Option } from "../../choice/election.ts";
import { InputError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import { extentOf, isBottomless } from "../../core/json-extent.ts";
import { megabyte } from "../limits.ts";
import { counted, plain, share } from "../wording.ts";
import { kindAsked } from "./headings.ts";
import { Intake, Paper, tooMany } from "./intake.ts";
import { kindOfLists } from "./lists.ts";
import { weigh } from "./numbers.ts";
import { personIn } from "./people.ts";
import { ballotLimits, type ElectionOptions, type Reading } from "./reading.ts";
import { Roster } from "./roster.ts";
import { said } from "./said.ts";

type Fields = Record<string, unknown>;

/** A JSON file's ballots, with what it says around them. */
export interface Document {
  items: unknown[];
  /** The key of the list of ballots; empty if the list is the whole file. */
  key: string;
  unit: "item" | "line";
  options?: Option[];
  about: Fields;
}

const isName = (value: unknown): value is string | number => typeof value === "string" || typeof value === "number";

/** So long an id does not survive as a number, and Python writes NaN and Infinity bare. */
const unsafe = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.])(\d{16,}(?![\d.e])|NaN|-?Infinity)/g;

function parsed(json: string): unknown {
  if (isBottomless(json)) return undefined;
  let text = json;
  try {
    if (/\d{16}|NaN|Infinity/.test(json)) text = json.replace(unsafe, (all, bare) => (bare ? `"${bare}"` : all));
    return JSON.parse(text);
  } catch {
    const errors: ParseError[] = [];
    // The forgiving parser is slow, and recurses as deep as the text does.
    const isSmall = text.length < megabyte && !/(?:[[{]\s*(?:"[^"]*"\s*:\s*)?){32}/.test(text);
    const value = isSmall ? parse(text, errors, { allowTrailingComma: true }) : undefined;
    return errors.length === 0 ? value : undefined;
  }
}

/** Undefined where the text is not JSON with a list, which leaves it to the table reader and its messages. */
export function documentIn(whole: string, file: string, sheet?: string): Document | undefined {
  const text = whole.replace(/^\s*(```\w*|#.*)(?=\n)|\n```\s*$/g, "");
  if (text.length > 2 * ballotLimits.ballots && extentOf(text).items > ballotLimits.ballots)
    throw tooMany("ballot", file);
  const root = parsed(text);
  if (Array.isArray(root)) return { items: root, key: "", unit: "item", about: {} };
  if (root === undefined) {
    const lines = text.trimEnd().split("\n");
    if (parsed(lines.find((line) => line.trim()) ?? "") === undefined) return undefined;
    const items = lines.map((line) => (line.trim() ? (parsed(line) ?? null) : undefined));
    if (items.some((item) => isObject(item) && Array.isArray(item.ballots))) {
      const fix = "Save the line that you want as a file of its own.";
      throw new InputError(`The file holds ${counted(items.filter(Boolean).length, "election")}, one on each line.`, {
        file,
        fix,
      });
    }
    return { items, key: "", unit: "line", about: {} };
  }
  if (!isObject(root)) return undefined;
  const key = (sheet ? [sheet] : ["ballots", "votes", "rankings", "approvals", "preferences", "voters"]).find((each) =>
    Array.isArray(root[each]),
  );
  if (key === undefined) return undefined;
  const options = optionsIn(root.candidates ?? root.options ?? root.projects ?? root.alternatives, file);
  return { items: root[key] as unknown[], key, unit: "item", options, about: root };
}

/** A number of candidates, who are counted from 0 as in abcvoting, or a list of names or of `{id, name, cost}`. */
function optionsIn(value: unknown, file: string): Option[] | undefined {
  if (value === undefined) return undefined;
  const refuse = (cause: string): InputError =>
    new InputError(cause, {
      file,
      place: "the list of options",
      fix: "Give their number, or a list of distinct names.",
    });
  const size = Array.isArray(value) ? value.length : value;
  if (typeof size !== "number" || !Number.isInteger(size) || size < 1 || size > ballotLimits.options) {
    throw refuse(`There must be from 1 to ${counted(ballotLimits.options, "option")}.`);
  }
  const options = Array.from({ length: size }, (_, at): Option => {
    const item: unknown = Array.isArray(value) ? value[at] : at;
    const { name, id = name, cost } = isObject(item) ? item : { name: item, id: item, cost: undefined };
    if (!isName(id)) throw refuse(`Item ${at + 1} has no id or name.`);
    if (cost !== undefined && !(typeof cost === "number" && cost >= 0 && cost <= ballotLimits.number))
      throw refuse(`The cost of ${said(id)} is not an amount.`);
    return { id: String(id), name: String(isName(name) ? name : id), ...(cost !== undefined && { cost }) };
  });
  if (new Set(options.map(({ id }) => id)).size < size) throw refuse("An option is listed twice.");
  return options;
}

/** Ballots that are lists of options, where a list within the list is a tie. Undefined for records of other shapes. */
export function readLists(
  document: Document,
  file: string,
  given: Option[] | undefined,
  options: ElectionOptions,
): Reading | undefined {
  const { items, unit, about } = document;
  const top = items.slice(0, 2_000).filter((item) => item !== undefined);
  const isList = (value: unknown): value is unknown[] => Array.isArray(value) && !value.some(isObject);
  const keys = [...new Set(top.flatMap((item) => (isObject(item) ? Object.keys(item) : [])))];
  const listKeys = keys.filter((key) => share(top, (item) => isObject(item) && isList(item[key])) >= 0.5);
  const field = options.columns?.length
    ? listKeys.find((key) => key === options.columns?.[0])
    : listKeys.length === 1
      ? listKeys[0]
      : undefined;
  if (items.length > 0 && field === undefined && (share(top, isList) < 0.5 || isTable(top, document))) return undefined;
  const keyOf = (wanted: string | undefined, flag: string, patterns: RegExp[]): string | undefined => {
    if (wanted === undefined) return patterns.flatMap((pattern) => keys.filter((key) => pattern.test(plain(key))))[0];
    if (wanted === "none" || keys.includes(wanted)) return keys.find((key) => key === wanted);
    throw new InputError(`${flag} ${said(wanted)} names no field.`, {
      file,
      fix: "Give the key as the file spells it.",
    });
  };
  const id = keyOf(options.id, "--id", [/^(voter|member|participant|user)( id)?$/, /^e ?mail/, /^id$/]);
  const weight = keyOf(options.weight, "--weight", [/^weight$/, /^count$/]);
  const listOf = (item: unknown): unknown => (field !== undefined && isObject(item) ? (item[field] ?? []) : item);
  const kind = kindOf(top.map(listOf).filter(isList), field ?? document.key, about, options);
  const roster = new Roster(file, given ?? document.options);
  const intake = new Intake(kind, { file, unit, label: roster.label });
  const paper = new Paper();
  for (const [at, item] of items.entries()) {
    if (item === undefined) continue;
    const [list, fields] = [listOf(item), isObject(item) ? item : {}];
    paper.clear();
    if (weight !== undefined && fields[weight] !== undefined) weigh(paper, String(fields[weight] ?? ""));
    if (!Array.isArray(list)) paper.spoil("It is not a list of options.");
    for (const [place, tied] of (Array.isArray(list) ? list : []).entries()) {
      for (const name of Array.isArray(tied) ? tied : [tied]) {
        if (isName(name)) roster.mark(paper, name, kind === "ranking" ? place : 1);
        else if (name !== null) paper.spoil("It holds something that is not an option's name.");
      }
    }
    const voter = id === undefined ? undefined : fields[id];
    intake.take(paper, at + 1, id === undefined ? undefined : isName(voter) ? personIn(voter) : "");
  }
  const { ballots, spoiled } = intake.finish();
  const taken = `Read each list as ${kind === "ranking" ? "a ranking, best first" : "approved options"}. If that is wrong, use --ballots.`;
  const weighed = weight === undefined ? [] : [`Took ${said(weight)} as the weight.`];
  return {
    election: { title: "", options: roster.options, ballots },
    spoiled,
    notes: [taken, ...weighed, ...roster.notes()],
  };
}

/** Rows of cells under a header, whose names no other row repeats. */
function isTable([first, ...rest]: unknown[], { key, options }: Document): boolean {
  if (key || options || !Array.isArray(first) || first.length < 2 || rest.length === 0) return false;
  const cells = new Set(rest.flat(2));
  return (
    first.every((name) => typeof name === "string" && !cells.has(name)) &&
    share(rest, (row) => Array.isArray(row) && row.length === first.length) > 0.8
  );
}

function kindOf(lists: unknown[][], key: string, about: Fields, options: ElectionOptions): BallotKind {
  if (about.kind === "ranking" || about.kind === "approval") return about.kind;
  // abcvoting's instances, whose ballots are sets and come in any order.
  const isCommittee = typeof about.candidates === "number" && about.seats !== undefined;
  const hasTies = lists.some((list) => list.some(Array.isArray));
  const question = kindAsked(key) ? key : hasTies ? "rank" : isCommittee ? "approval" : "";
  return kindOfLists(
    lists.map((list) => list.flat().map(String)),
    question,
    options,
  );
}
