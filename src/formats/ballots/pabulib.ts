import { type BallotKind, type Ballots, type Election, extentOf, type Option } from "../../choice/election.ts";
import { InputError } from "../../core/errors.ts";
import { sum } from "../../maths/statistics.ts";
import { limits, megabyte } from "../limits.ts";
import { counted, listed, quoted } from "../wording.ts";
import { Intake, Paper } from "./intake.ts";
import { checkBallots, cutOff, Lines, mayBeCutOff } from "./lines.ts";
import { decimalIn, weigh } from "./numbers.ts";
import { alias } from "./people.ts";
import { ballotLimits, type ElectionOptions, type Reading } from "./reading.ts";
import { said, unknownOption } from "./said.ts";

type Meta = Map<string, string>;

const kinds = new Map<string, BallotKind>([
  ["approval", "approval"],
  ["choose-1", "approval"],
  ["cumulative", "points"],
  ["scoring", "score"],
  ["ordinal", "ranking"],
]);

const isHeading = (text: string, name: string): boolean => text.replace(/[";\s]/g, "").toUpperCase() === name;

export function isPabulib(head: string, extension: string): boolean {
  return /^\s*"?META"?[; \t]*\n/i.test(head) || (extension === "pb" && /^"?(PROJECTS|VOTES)"?[; ]*$/im.test(head));
}

/** The `.pb` format of pabulib.org. Costs and the budget are left in the currency. */
export function parsePabulib(text: string, file: string, options: ElectionOptions): Reading {
  const lines = new Lines(text);
  const meta = readMeta(lines, file);
  const kind = kinds.get(meta.get("vote_type")?.toLowerCase() ?? "");
  if (!kind) {
    const cause = meta.has("vote_type")
      ? `The vote_type ${quoted(meta.get("vote_type") ?? "")} is unknown.`
      : "No vote_type is given.";
    throw new InputError(cause, { file, place: "META", fix: `Pabulib has ${listed([...kinds.keys()])}.` });
  }
  const budget = options.budget ?? decimalIn(meta.get("budget") ?? "");
  if (!(budget >= 0)) {
    const cause = meta.has("budget")
      ? `The budget ${quoted(meta.get("budget") ?? "")} is not an amount.`
      : "No budget is given.";
    throw new InputError(cause, { file, place: "META", fix: "Write it as a plain number, or give --budget." });
  }
  const { projects, totals } = readProjects(lines, file);
  const notes = mismatch(meta, "num_projects", projects.length, "project");
  const { spoiled, ...votes } = readVotes(lines, file, { meta, kind, projects, totals }, notes);
  const currency = meta.get("currency");
  const election = {
    title: meta.get("description") ?? "",
    options: projects,
    budget,
    ...votes,
    ...(currency && { currency }),
  };
  return { election, spoiled, notes };
}

/** As `split`, which on short strings spends most of its time entering the runtime. Cells past the limit stay as one. */
function parted(text: string): string[] {
  const cells: string[] = [];
  let from = 0;
  for (let to = text.indexOf(";"); to >= 0 && cells.length < limits.columns; to = text.indexOf(";", from)) {
    cells.push(text.slice(from, to));
    from = to + 1;
  }
  cells.push(text.slice(from));
  return cells;
}

/** A cell in quotation marks may hold semicolons and line breaks. Any other quotation mark is part of the text. */
function cellsOf(lines: Lines): string[] {
  // The patterns below would run out of stack on an endless line.
  if (!lines.text.includes('"') || lines.text.length > megabyte) return parted(lines.text);
  let { text } = lines;
  const runsOn = /(?:^|;)"(?:[^"]|"")*$/.test(text) && /^(?:[^";]|""|;(?= )){0,5000}"(?:;|\n)/.exec(lines.rest)?.[0];
  for (const _ of runsOn ? runsOn.trim().split(/\s*\n\s*/) : []) {
    lines.next();
    text += ` ${lines.text}`;
  }
  const cells = text.matchAll(/(?<=^|;)(?: *"((?:[^"]|"")*)" *(?=;|$)|[^;]*)/g);
  return Array.from(cells, ([cell, inner]) => inner?.replaceAll('""', '"') ?? cell);
}

/** The rows up to the heading of the next section. */
function* section(lines: Lines, file: string, next: string): Generator<string[]> {
  for (; !isHeading(lines.text, next); lines.next()) {
    if (lines.isDone) {
      const fix = "Download it again, or check that it has META, PROJECTS and VOTES in that order.";
      throw new InputError(`The file ends before its ${next} section.`, { file, place: lines.place, fix });
    }
    const cells = cellsOf(lines).map((cell) => cell.trim());
    if (cells.some(Boolean)) yield cells;
  }
  lines.next();
}

function readMeta(lines: Lines, file: string): Meta {
  const meta: Meta = new Map();
  for (const [key = "", ...rest] of section(lines, file, "PROJECTS"))
    meta.set(key.toLowerCase(), rest.filter(Boolean).join(";"));
  return meta;
}

function columnsOf(names: string[], needed: string[], file: string, place: string): (name: string) => number {
  const plain = names.map((name) => name.trim().toLowerCase());
  const missing = needed.find((name) => !plain.includes(name));
  if (missing === undefined) return (name) => plain.indexOf(name);
  const fix = `The section's first line must name ${listed(needed)}, parted by semicolons.`;
  throw new InputError(`There is no column ${quoted(missing)}.`, { file, place, fix });
}

function readProjects(lines: Lines, file: string): Pick<Setting, "projects" | "totals"> {
  const totals: number[] = [];
  const projects = new Map<string, Option>();
  const fault = (cause: string, fix: string): InputError => new InputError(cause, { file, place: lines.place, fix });
  let column: ((name: string) => number) | undefined;
  let width = 0;
  for (const cells of section(lines, file, "VOTES")) {
    if (!column) {
      [column, width] = [columnsOf(cells, ["project_id", "cost"], file, lines.place), cells.length];
      continue;
    }
    const [id = "", cost = "", name] = [cells[column("project_id")], cells[column("cost")], cells[column("name")]];
    if (cells.slice(width).some(Boolean) && column("name") >= 0 && column("name") < column("cost")) {
      throw fault(
        `The line has ${cells.length} cells and the header ${width}.`,
        "Quote a name that holds a semicolon.",
      );
    }
    if (!id || projects.has(id))
      throw fault(id ? `Project ${quoted(id)} is listed twice.` : "The project has no id.", "Give each its own id.");
    if (!(decimalIn(cost) >= 0))
      throw fault(`The cost ${quoted(cost)} is not an amount.`, "Write a plain number from 0 to 9,000,000,000.");
    projects.set(id, { id, name: name || id, cost: decimalIn(cost) });
    totals.push(decimalIn(cells[column("votes")] ?? ""));
    if (projects.size > ballotLimits.options)
      throw fault(`The limit is ${counted(ballotLimits.options, "project")}.`, "Remove some.");
  }
  if (projects.size === 0)
    throw new InputError("No project is listed.", { file, place: "PROJECTS", fix: "Download the file again." });
  return { projects: [...projects.values()], totals };
}

function mismatch(meta: Meta, key: string, found: number, noun: string): string[] {
  const stated = decimalIn(meta.get(key) ?? "");
  if (Number.isNaN(stated) || stated === found) return [];
  return [`META says ${counted(stated, noun)}, but the file holds ${found.toLocaleString("en")}.`];
}

interface Setting {
  meta: Meta;
  kind: BallotKind;
  projects: Option[];
  /** How many ballots name each project, by the PROJECTS section. */
  totals: number[];
}

function readVotes(
  lines: Lines,
  file: string,
  setting: Setting,
  notes: string[],
): Pick<Election, "ballots" | "scale"> & Pick<Reading, "spoiled"> {
  const { meta, kind, projects } = setting;
  const hasPoints = kind === "points" || kind === "score";
  const names = cellsOf(lines);
  const column = columnsOf(names, hasPoints ? ["vote", "points"] : ["vote"], file, lines.place);
  const [voter, vote, points, weight] = [column("voter_id"), column("vote"), column("points"), column("weight")];
  const needed = Math.max(vote, hasPoints ? points : 0, weight) + 1;
  const positions = new Map(projects.map(({ id }, position) => [id, position]));
  const intake = new Intake(kind, {
    file,
    unit: "line",
    label: (option) => `project ${quoted(projects[option]?.id ?? "")}`,
  });
  const bounds = boundsOf(setting);
  // A project that is left out has the default score, which need not be the lowest.
  const unlisted = decimalIn(meta.get("default_score") ?? "") || 0;
  const fillsIn =
    kind === "score" && (unlisted !== 0 || /[;,"] ?-\d/.test(lines.rest) || Number(meta.get("min_points")) < 0);
  const paper = new Paper();
  let count = 0;
  let openEnd: string | undefined;
  lines.next();
  checkBallots(lines, file);
  for (; !lines.isDone; lines.next()) {
    const cells = cellsOf(lines);
    if (!cells.some(Boolean)) continue;
    count++;
    paper.clear();
    if (cells.length < needed || (cells.length > names.length && cells.slice(names.length).some(Boolean))) {
      paper.spoil(`It has ${counted(cells.length, "cell")}, and the header ${names.length}.`);
    }
    if (weight >= 0) weigh(paper, cells[weight]?.trim() ?? "");
    const chosen = cells[vote]?.trim();
    if (chosen) readChosen(chosen, positions, kind, paper);
    if (hasPoints) readPoints(cells[points]?.trim() ?? "", kind, paper);
    if (lines.isOpen && cells.length <= needed) {
      if (count < Number(meta.get("num_votes"))) paper.fault = cutOff;
      // Many of Pabulib's own files lack the last line end, and their totals show that no mark is lost.
      else if (!paper.fault) openEnd = lines.place;
    }
    const bent = paper.fault ? [] : bounds.filter((bound) => bound.isBent(paper));
    if (fillsIn) fillIn(paper, projects.length, unlisted);
    const id = voter < 0 ? undefined : (cells[voter]?.trim() ?? "");
    intake.take(paper, lines.number, id?.includes("@") ? alias(id) : id);
    if (!paper.fault) for (const bound of bent) bound.lines.push(lines.number);
  }
  notes.push(...mismatch(meta, "num_votes", count, "ballot"));
  for (const { key, lines: bent } of bounds.filter((bound) => bound.lines.length > 0)) {
    const where = `${bent.length === 1 ? "line" : "lines"} ${listed(bent, 5)}`;
    notes.push(
      `Counted ${counted(bent.length, "ballot")} in breach of the file's own ${key}, as published results do (${where}).`,
    );
  }
  const { ballots, spoiled } = intake.finish();
  if (openEnd && !hasTotals(ballots, setting.totals)) notes.push(mayBeCutOff(openEnd));
  if (kind !== "score") return { ballots, spoiled };
  const stated = ["min_points", "max_points"].map((key) => decimalIn(meta.get(key) ?? "") || 0);
  const [low, high] = extentOf(ballots).map((mark) => mark / ballots.markUnit) as [number, number];
  return {
    ballots,
    spoiled,
    scale: { low: Math.min(low, unlisted, ...stated), high: Math.max(high, unlisted, ...stated) },
  };
}

function readChosen(cell: string, positions: Map<string, number>, kind: BallotKind, paper: Paper): void {
  for (let from = 0, to = 0; to < cell.length; from = to + 1) {
    to = cell.indexOf(",", from);
    if (to < 0) to = cell.length;
    const id = cell.slice(from, to);
    const option = positions.get(id) ?? positions.get(id.trim());
    if (option === undefined) paper.spoil(unknownOption(id.trim(), "projects"));
    else paper.mark(option, kind === "ranking" ? paper.marks.length : 1);
  }
}

function hasTotals({ options }: Ballots, totals: number[]): boolean {
  const left = [...totals];
  for (const option of options) left[option] = (left[option] as number) - 1;
  return left.every((votes) => votes === 0);
}

function readPoints(cell: string, kind: BallotKind, paper: Paper): void {
  const given = cell ? cell.split(",", ballotLimits.options + 1) : [];
  if (given.length !== paper.options.length) {
    paper.spoil(`It names ${counted(paper.options.length, "project")} and gives points to ${given.length}.`);
  }
  paper.marks = given.map((text) => {
    const points = decimalIn(text);
    if (Number.isNaN(points) || (points < 0 && kind === "points"))
      paper.spoil(`${said(text)} is not a number of points.`);
    return points;
  });
}

function fillIn(paper: Paper, projects: number, score: number): void {
  const named = new Set(paper.options);
  for (let option = 0; option < projects; option++) if (!named.has(option)) paper.mark(option, score);
}

/** What META says of every ballot, each with the lines that bend it. */
function boundsOf({ meta, projects }: Setting): { key: string; isBent(paper: Paper): boolean; lines: number[] }[] {
  const measures: Record<string, (paper: Paper) => number[]> = {
    length: ({ options }) => [options.length],
    sum_cost: ({ options }) => [sum(options.map((option) => projects[option]?.cost ?? 0))],
    ...(/cumulative|scoring/i.test(meta.get("vote_type") ?? "") && {
      points: ({ marks }) => marks,
      sum_points: ({ marks }) => [sum(marks)],
    }),
  };
  const stated = new Map(meta.get("vote_type")?.toLowerCase() === "choose-1" ? [["max_length", "1"], ...meta] : meta);
  return Object.entries(measures).flatMap(([name, measure]) =>
    (["min", "max"] as const).flatMap((side) => {
      const bound = decimalIn(stated.get(`${side}_${name}`) ?? "");
      const isPast = (value: number): boolean => (side === "min" ? bound - value : value - bound) > 1e-6;
      const isBent = (paper: Paper): boolean => measure(paper).some(isPast);
      return Number.isNaN(bound) ? [] : { key: `${side}_${name} of ${bound}`, isBent, lines: [] };
    }),
  );
}
