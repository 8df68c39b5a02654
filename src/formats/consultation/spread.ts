import { withoutContacts } from "../contacts.ts";
import type { Row } from "../grid.ts";
import type { Column } from "../header.ts";
import { isUnanswered } from "../opinions.ts";
import type { Table } from "../table.ts";
import { plain } from "../wording.ts";
import { isOther, OTHER } from "./order.ts";
import { isTick, isUnticked, keyOf } from "./spelling.ts";
import { allowsSeveral } from "./ticks.ts";
import { isAboutPublishing } from "./wishes.ts";

// Qualtrics, SurveyMonkey, LimeSurvey, REDCap, Kobo and Typeform give each option of a question a column of its own.

interface Box {
  index: number;
  /** Empty where the heading is the option alone. */
  question: string;
  option: string;
  /** `text` is what people wrote under "Other". */
  holds: "ticks" | "text" | "answers";
}

const PARTS = [
  /^(.+) \(choice=(.+)\)$/,
  /^(.+) \[([^[\]]+)\]$/,
  /^(.+?) - Selected Choice - (.+)$/,
  /^(.+?[?？):]) [-–] (.+)$/,
  /^(.+?) [-–] (.+)$/,
  /^(.+?[?？)]):? ?\/? ?(\P{P}.*)$/u,
  /^(.+?)(?:: |\/)(.+)$/,
];

function boxAt({ columns, rows }: Table, index: number): Box | undefined {
  const name = (columns[index] as Column).name.slice(0, 1000);
  const values = [...new Set(rows.map(({ cells }) => cells[index] ?? ""))].filter((cell) => !isUnanswered(cell));
  if (values.length > 0 && values.every((cell) => keyOf(cell) === keyOf(name)))
    return { index, question: "", option: name, holds: "ticks" };
  const [, question, option] = PARTS.map((pattern) => pattern.exec(name)).find(Boolean) ?? [];
  if (!question || !option) return undefined;
  // "Yes" and "No" are a question's own answers, in a grid of such questions.
  const isYesOrNo = values.some((cell) => /^no?$/i.test(cell) && keyOf(cell) !== keyOf(option)) && !allowsSeveral(name);
  const areTicks = values.every((cell) => isTick(cell) || isUnticked(cell) || keyOf(cell) === keyOf(option));
  const holds = areTicks && !isYesOrNo ? "ticks" : isOther(option) || / - Text$/.test(option) ? "text" : "answers";
  return { index, question, option, holds };
}

function isTicked({ cells }: Row, { index, option, holds }: Box): boolean {
  const cell = cells[index] ?? "";
  if (keyOf(cell) === keyOf(option)) return true;
  return !isUnanswered(cell) && (holds === "text" || isTick(cell));
}

/** The runs of columns that are one question's boxes. */
function runsIn(table: Table, named: readonly string[]): Box[][] {
  const runs: Box[][] = [];
  for (const box of table.columns.flatMap((_, index) => boxAt(table, index) ?? [])) {
    const last = runs.at(-1)?.at(-1);
    if (last?.index === box.index - 1 && last.question === box.question) runs.at(-1)?.push(box);
    else runs.push([box]);
  }
  const isApart = ({ index, question, option }: Box): boolean => {
    const { name, code } = table.columns[index] as Column;
    if (named.some((one) => one === code || plain(one) === plain(name))) return true;
    return isAboutPublishing(option) && !isAboutPublishing(question);
  };
  return runs.filter((run) => {
    const boxes = run.filter(({ holds }) => holds === "ticks");
    const isUsed = table.rows.some((row) => boxes.some((box) => isTicked(row, box)));
    return boxes.length > 1 && isUsed && !run.some(({ holds }) => holds === "answers") && !boxes.some(isApart);
  });
}

/**
 * The table with each such question in one column, a tick to a line, and the options of those columns by name. What was
 * written under "Other" keeps its own column, and so do the boxes of a question if one of them is `named`.
 */
export function gathered(table: Table, named: readonly string[]): { table: Table; offered: Map<string, string[]> } {
  const runs = runsIn(table, named);
  const offered = new Map<string, string[]>();
  if (runs.length === 0) return { table, offered };
  const labelOf = ({ option }: Box): string =>
    isOther(option) ? OTHER : withoutContacts(option).replace(/ - Text$/, "");
  const gone = new Set(runs.flat().flatMap(({ index, holds }) => (holds === "ticks" ? index : [])));
  const taken = new Set(table.columns.map(({ name }) => name));
  const sources = table.columns.flatMap((column, index) => {
    const own = gone.has(index) ? [] : [{ column, cellOf: ({ cells }: Row): string => cells[index] ?? "" }];
    const run = runs.find(([first]) => first?.index === index);
    if (!run) return own;
    let name = (run[0] as Box).question || run.map(labelOf).join(" / ");
    while (taken.has(name)) name += " (options)";
    taken.add(name);
    offered.set(name, [...new Set(run.map(labelOf))]);
    const labels = run.map(labelOf);
    const cellOf = (row: Row): string =>
      [...new Set(labels.filter((_, at) => isTicked(row, run[at] as Box)))].join("\n");
    return [{ column: { name, ...(column.code && { code: column.code.replace(/_\d+$/, "") }) }, cellOf }, ...own];
  });
  const rows = table.rows.map((row) => ({ number: row.number, cells: sources.map(({ cellOf }) => cellOf(row)) }));
  return { table: { ...table, columns: sources.map(({ column }) => column), rows }, offered };
}
