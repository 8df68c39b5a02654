import type { BallotKind, Option } from "../../choice/election.ts";
import { InputError } from "../../core/errors.ts";
import { counted, quoted } from "../wording.ts";
import { Intake, Paper } from "./intake.ts";
import { checkBallots, cutOff, Lines, mayBeCutOff } from "./lines.ts";
import { weigh } from "./numbers.ts";
import { ballotLimits, type ElectionOptions, type Reading } from "./reading.ts";
import { unknownOption } from "./said.ts";

interface Header {
  title: string;
  /** `soc`, `soi`, `toc`, `toi` or `cat`; empty where the file does not say. */
  type: string;
  options: Option[];
  categories: string[];
  voters: number | undefined;
  /** What follows a line's count. */
  afterCount: ":" | ",";
  notes: string[];
}

const [SPACE, COMMA, ZERO, OPEN, CLOSE] = [32, 44, 48, 123, 125];

export function isPreflib(head: string, extension: string): boolean {
  if (/^\s*#/.test(head) && /^\s*#\s*(DATA TYPE|NUMBER ALTERNATIVES|ALTERNATIVE NAME \d+)\s*:/im.test(head))
    return true;
  const old = /^\s*\d+ *\n\s*[01] *,[^\n]*\n/.test(head);
  return (
    (old && /^ *\d+ *, *\d+ *, *\d+ *$/m.test(head)) ||
    (/^(so[ci]|to[ci]|cat)$/.test(extension) && /^\s*[#\d]/.test(head))
  );
}

/** FORMAT_SPECIFICATION.md in PrefLib/PrefLib-Data, and the format that PrefLib used until September 2022. */
export function parsePreflib(text: string, file: string, extension: string, options: ElectionOptions): Reading {
  const lines = new Lines(text);
  const header = /^\d+$/.test(lines.text) ? oldHeader(lines, file) : newHeader(lines, file, extension);
  const { type, categories, notes } = header;
  const kind = type === "cat" ? kindOfCategories(options, categories, notes) : "ranking";
  const positions = new Map(header.options.map(({ id }, position) => [Number(id), position]));
  const intake = new Intake(kind, { file, unit: "line", label: (option) => `option ${header.options[option]?.id}` });
  const paper = new Paper();
  let total = 0;
  checkBallots(lines, file);
  for (; !lines.isDone; lines.next()) {
    if (lines.text.startsWith("#")) continue;
    const split = lines.text.indexOf(header.afterCount);
    const count = lines.text.slice(0, split < 0 ? undefined : split).trim();
    paper.clear();
    if (split < 0) paper.spoil(`It is not a count and an order, such as "12${header.afterCount} 3,1,2".`);
    else weigh(paper, count, /^\d{1,9}$/.test(count) ? Number(count) : undefined);
    total += paper.weight;
    const places = split < 0 ? 0 : readOrder(lines.text, split + 1, positions, paper);
    checkType(paper, places, header);
    if (lines.isOpen && (paper.fault || paper.options.length < positions.size)) {
      if (total < (header.voters ?? 0)) paper.fault = cutOff;
      else if (!paper.fault) notes.push(mayBeCutOff(lines.place));
    }
    if (type === "cat" && !paper.fault) fromCategories(paper, kind, categories.length);
    intake.take(paper, lines.number);
  }
  if (header.voters !== undefined && Math.abs(header.voters - total) > 1e-6) {
    const hint = total < header.voters ? " The file may be cut off." : "";
    notes.push(
      `The header says ${counted(header.voters, "voter")}, but the lines hold ${total.toLocaleString("en")}.${hint}`,
    );
  }
  const { ballots, spoiled } = intake.finish();
  const scale = kind === "score" ? { scale: { low: 0, high: categories.length - 1 } } : {};
  return { election: { title: header.title, options: header.options, ballots, ...scale }, spoiled, notes };
}

function newHeader(lines: Lines, file: string, extension: string): Header {
  const fields = new Map<string, string>();
  const names = new Map<number, string>();
  const categories: string[] = [];
  for (; lines.text.startsWith("#"); lines.next()) {
    const [, label = "", value = ""] = /^#([^:]*):(.*)$/s.exec(lines.text) ?? [];
    const key = label.trim().toUpperCase().replace(/\s+/g, " ");
    const number = Number(/\d+$/.exec(key)?.[0]);
    if (/^ALTERNATIVE NAME \d+$/.test(key)) addName(names, number, value, file, lines.place);
    else if (/^CATEGORY NAME \d+$/.test(key)) categories.push(value.trim());
    else fields.set(key, value.trim());
  }
  const stated = (key: string): number | undefined => {
    const digits = fields.get(key)?.replace(/[ ,]/g, "") ?? "";
    return /^\d+$/.test(digits) ? Number(digits) : undefined;
  };
  const type = (
    fields.get("DATA TYPE") || (stated("NUMBER CATEGORIES") || categories.length ? "cat" : extension)
  ).toLowerCase();
  if (fields.get("DATA TYPE") && !/^(so[ci]|to[ci]|cat)$/.test(type)) {
    const fix = "Use a file of type soc, soi, toc, toi or cat.";
    throw new InputError(`PrefLib's type ${quoted(type)} holds no ballots.`, { file, place: "header", fix });
  }
  const size = stated("NUMBER ALTERNATIVES") ?? names.size;
  checkOptions(Math.max(size, names.size), file);
  const notes: string[] = [];
  if (names.size === 0) for (let number = 1; number <= size; number++) names.set(number, "");
  if (names.size !== size) notes.push(`The header says ${counted(size, "alternative")}, but names ${names.size}.`);
  const levels = Math.min(stated("NUMBER CATEGORIES") ?? 0, ballotLimits.options);
  while (categories.length < levels) categories.push("");
  if (type === "cat" && categories.length === 0) {
    const fix = 'Add a line such as "# NUMBER CATEGORIES: 2".';
    throw new InputError("The header does not say what the categories are.", { file, place: "header", fix });
  }
  const title = fields.get("TITLE") ?? "";
  return {
    title,
    type,
    options: optionsOf(names),
    categories,
    voters: stated("NUMBER VOTERS"),
    afterCount: ":",
    notes,
  };
}

function oldHeader(lines: Lines, file: string): Header {
  const size = Number(lines.text);
  checkOptions(size, file);
  const expect = (pattern: RegExp, what: string): string[] => {
    lines.next();
    const match = pattern.exec(lines.text);
    if (match) return match.slice(1);
    const fix = "Mend it, or download the file again.";
    throw new InputError(`The header lacks ${what}.`, { file, place: lines.place, fix });
  };
  const names = new Map<number, string>();
  while (names.size < size) {
    const [number, name = ""] = expect(/^(\d+) *,(.*)$/s, 'an alternative, such as "1,Ada"');
    addName(names, Number(number), name, file, lines.place);
  }
  const [, voters] = expect(/^(\d+) *, *(\d+) *, *\d+$/, "the numbers of voters, votes and distinct orders");
  lines.next();
  return {
    title: "",
    type: "",
    options: optionsOf(names),
    categories: [],
    voters: Number(voters),
    afterCount: ",",
    notes: [],
  };
}

function addName(names: Map<number, string>, number: number, name: string, file: string, place: string): void {
  if (names.has(number)) {
    throw new InputError(`Alternative ${number} is named twice.`, { file, place, fix: "Give each its own number." });
  }
  names.set(number, name.trim());
}

function checkOptions(size: number, file: string): void {
  if (size > 0 && size <= ballotLimits.options) return;
  const cause = `The file has ${counted(size, "alternative")}.`;
  const fix = `State from 1 to ${ballotLimits.options.toLocaleString("en")}, in a line such as "# NUMBER ALTERNATIVES: 3".`;
  throw new InputError(cause, { file, place: "header", fix });
}

function optionsOf(names: Map<number, string>): Option[] {
  return [...names].map(([number, name]) => ({ id: String(number), name: name || String(number) }));
}

/** Reads "3,{1,2},4", marking each option with the place of its group, and gives the number of groups. */
function readOrder(text: string, from: number, positions: Map<number, number>, paper: Paper): number {
  let place = 0;
  let isTie = false;
  /** The last thing read was an option or a closed group, so a comma must come next. */
  let isAfterItem = false;
  let last = 0;
  for (let at = from; at < text.length; ) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9 && !isAfterItem) {
      let number = 0;
      for (let digit = code - ZERO; digit >= 0 && digit <= 9; digit = text.charCodeAt(++at) - ZERO) {
        number = 10 * number + digit;
      }
      const option = positions.get(number);
      if (option === undefined) paper.spoil(unknownOption(number));
      else paper.mark(option, place);
      if (!isTie) place++;
      isAfterItem = true;
      last = code;
      continue;
    }
    at++;
    if (code === SPACE || code === 9 || code === 0xa0) continue;
    if (code === COMMA && isAfterItem) isAfterItem = false;
    else if (code === OPEN && !isTie && !isAfterItem) isTie = true;
    else if (code === CLOSE && isTie && last !== COMMA) [isTie, isAfterItem, place] = [false, true, place + 1];
    else {
      paper.spoil(`The order cannot be read at character ${at}.`);
      return place;
    }
    last = code;
  }
  if (isTie || last === COMMA) paper.spoil("The order breaks off.");
  return place;
}

function checkType(paper: Paper, places: number, { type, options, categories }: Header): void {
  const { length } = paper.options;
  if (type === "cat" && places !== categories.length) {
    paper.spoil(`It has ${counted(places, "category", "categories")}, and the header ${categories.length}.`);
  } else if ((type === "soc" || type === "toc") && length < options.length) {
    paper.spoil(`It ranks ${length} of ${counted(options.length, "option")}, and a ${type} file must rank them all.`);
  } else if ((type === "soc" || type === "soi") && places < length) {
    paper.spoil(`It has a tie, which a ${type} file may not.`);
  }
}

function kindOfCategories({ kind, want }: ElectionOptions, categories: string[], notes: string[]): BallotKind {
  const chosen = [kind, ...want].find((each) => each === "approval" || each === "ranking" || each === "score");
  const first = categories[0] ? `the first category, ${quoted(categories[0])}` : "the first category";
  if (chosen === "ranking") notes.push(`The categories were read as a ranking with ties, from ${first}.`);
  else if (chosen === "score")
    notes.push(`The categories were read as scores from 0 up to ${categories.length - 1} for ${first}.`);
  else notes.push(`Each voter was taken to approve ${first}.`);
  return chosen ?? "approval";
}

function fromCategories(paper: Paper, kind: BallotKind, categories: number): void {
  // An option in two categories is left for the intake to find.
  if (new Set(paper.options).size < paper.options.length) return;
  if (kind === "score") paper.marks = paper.marks.map((place) => categories - 1 - place);
  if (kind !== "approval") return;
  paper.options = paper.options.filter((_, at) => paper.marks[at] === 0);
  paper.marks = paper.options.map(() => 1);
}
