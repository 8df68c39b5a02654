import { quoted } from "../../formats/wording.ts";
import { groupBy } from "../../maths/lists.ts";
import type { Theme } from "../../opinion/themes/shape.ts";
import type { Ledger } from "../../report/consult/review/ledger.ts";
import { nameKey } from "../../report/consult/review/objections.ts";
import { themesIn } from "./cells.ts";
import type { Draft } from "./draft.ts";
import { Fault, type Line } from "./lines.ts";

// The sheet of themes. What has been done already is passed over, so a sheet can be returned twice.

const piecesOf = (cell: string, between = /[;；\n]/): string[] =>
  cell.split(between).flatMap((piece) => piece.trim() || []);

/** As they were first named, which is how an old sheet knows them. */
const addedSince = (line: Line, ledger: Ledger): Theme[] => ledger.added.slice(line.base.ledger.added.length);

/** Every name that a row may use: as the sheet was written, and as it now is. */
export const namesFor = (line: Line, ledger: Ledger): Theme[] => [
  ...line.base.ledger.themes.values(),
  ...addedSince(line, ledger),
  ...ledger.themes.values(),
];

function questionsIn(line: Line, { returns }: Ledger): string[] {
  const ids = piecesOf(line.cell("questions").toLowerCase(), /[;,\s]/);
  return ids.length > 0 ? ids : returns.open.map(({ id }) => id);
}

/** The theme that a row is about: the one that it names by id, or else the one that it added. */
function themeOf(line: Line, ledger: Ledger): string {
  const id = line.cell("theme");
  if (id !== "") {
    if (!line.base.ledger.themes.has(id))
      throw new Fault(`There is no theme ${quoted(id)}. To add one, leave "theme" empty.`);
    return id;
  }
  const [question = ""] = questionsIn(line, ledger);
  const known = [...ledger.themes.values(), ...addedSince(line, ledger)];
  const isIt = ({ name, questions }: Theme): boolean =>
    questions.includes(question) && nameKey(name) === nameKey(line.cell("name"));
  return known.find(isIt)?.id ?? "";
}

/** A row that gives up a name comes before the row that takes it. */
export function freeingFirst(lines: readonly Line[], ledger: Ledger): Line[] {
  const holders = groupBy(lines, (line) => nameKey(ledger.themes.get(line.cell("theme"))?.name ?? ""));
  const [seen, ordered] = [new Set<Line>(), [] as Line[]];
  const visit = (line: Line): void => {
    if (seen.has(line)) return;
    seen.add(line);
    if (line.cell("name") !== "") holders.get(nameKey(line.cell("name")))?.forEach(visit);
    ordered.push(line);
  };
  lines.forEach(visit);
  return ordered;
}

export function nameThemes(line: Line, draft: Draft): void {
  const { ledger } = draft;
  const id = themeOf(line, ledger);
  if (line.cell("theme") === "") {
    const isAdded = id !== "" && !line.base.ledger.themes.has(id);
    const [name, description] = [line.cell("name"), line.cell("description")];
    if (!isAdded) draft.make({ kind: "add", name, description, questions: questionsIn(line, ledger) });
    return;
  }
  const was = line.base.ledger.themes.get(id) as Theme;
  const now = ledger.themes.get(id);
  if (line.edited("questions", was.questions.join("; ")) !== undefined)
    throw new Fault("A theme's questions cannot be changed. Add a theme to the other question, and merge the two.");
  const [name, description] = [line.edited("name", was.name), line.edited("description", was.description)];
  if (name === undefined && description === undefined) return;
  draft.settle(`name ${id}`, [name, description], line);
  const isDone = now
    ? (name ?? now.name) === now.name && (description ?? now.description) === now.description
    : isRetiring(line);
  if (!isDone) draft.make({ kind: "rename", theme: id, name: name ?? now?.name ?? was.name, description });
}

const isRetiring = (line: Line): boolean =>
  line.cell("merge into") !== "" || line.cell("split into") !== "" || line.ticked("remove") === true;

export function replyToTheme(line: Line, draft: Draft): void {
  const { ledger } = draft;
  const id = themeOf(line, ledger);
  const text = line.edited("reply", line.base.ledger.replies.get(id) ?? "");
  if (text === undefined || (!ledger.themes.has(id) && isRetiring(line))) return;
  draft.settle(`reply ${id}`, text, line);
  // A merge in the same sheet has joined it to another.
  const isDone =
    text === ledger.replies.get(id) ||
    (text !== "" && ledger.replies.get(id)?.startsWith(`${text}\n\n`) && hasGained(id, line, ledger));
  if (!isDone) draft.make({ kind: "reply", to: id, text });
}

const hasGained = (id: string, line: Line, ledger: Ledger): boolean =>
  [...line.base.ledger.themes.keys()].some((other) => other !== id && ledger.successorOf(other) === id);

function mergeTarget(line: Line, id: string, ledger: Ledger): string {
  const cell = line.cell("merge into");
  const all = namesFor(line, ledger).filter((theme) => theme.id !== id || cell === id);
  const own = line.base.ledger.themes.get(id)?.questions ?? [];
  const named = all.filter((theme) => themesIn(cell, [theme]).every((one) => one.id) && nameKey(cell) !== "none");
  const near = named.filter(({ questions }) => questions.some((question) => own.includes(question)));
  const ids = [...new Set((near.length > 0 ? near : named).map((theme) => theme.id))];
  if (ids.length === 0) throw new Fault(`There is no theme ${quoted(cell)} to merge into.`);
  if (ids.length > 1)
    throw new Fault(`Several themes are called ${quoted(cell)}. Give one of their ids: ${ids.join(", ")}.`);
  return ids[0] as string;
}

export function mergeTheme(line: Line, draft: Draft): void {
  const { ledger } = draft;
  const ways = [line.cell("merge into") !== "", line.cell("split into") !== "", line.ticked("remove")].filter(Boolean);
  if (ways.length > 1) throw new Fault("A theme can be merged, split or removed, but only one of those.");
  if (line.cell("merge into") === "") return;
  const theme = themeOf(line, ledger);
  const target = mergeTarget(line, theme, ledger);
  const into = ledger.successorOf(target) ?? target;
  if (theme === into || ledger.successorOf(theme) !== into) draft.make({ kind: "merge", theme, into });
}

/** The parts that a row splits its theme into, each written as "Name" or "Name: description". */
export const partsIn = (line: Line): { name: string; description: string }[] =>
  piecesOf(line.cell("split into")).map((piece) => {
    const [name = "", ...rest] = piece.split(/:\s+/);
    return { name, description: rest.join(": ") };
  });

export function splitOrRemove(line: Line, draft: Draft): void {
  const { ledger } = draft;
  if (line.cell("merge into") !== "" || !isRetiring(line)) return;
  const [theme, into] = [themeOf(line, ledger), partsIn(line)];
  if (into.length === 1) throw new Fault('"split into" needs two names or more, with semicolons between them.');
  if (ledger.heirs.get(theme)?.length === into.length) return;
  draft.make(into.length > 0 ? { kind: "split", theme, into } : { kind: "remove", theme });
}
