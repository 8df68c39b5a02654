import { groupBy, ranked } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";

// A PDF holds only letters and where they are drawn. These are put into lines, in the order in which they are read.

export interface Run {
  text: string;
  x: number;
  /** Of its baseline. It grows down the page. */
  y: number;
  width: number;
  size: number;
  font: string;
}

export interface Cell {
  text: string;
  left: number;
  right: number;
}

export interface Line {
  /** Several where wide gaps part it, as in a table. */
  cells: Cell[];
  y: number;
  size: number;
  /** Empty if it mixes fonts. */
  font: string;
}

/** In letter heights. Justified text stretches its spaces, but seldom so far. */
const GAP = { word: 0.15, cell: 1.3 };
export const MARK = /^(?:[•·▪◦●○■□‣∙*–-]|\p{Co}|o|\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)]|\d{1,3}(?:\.\d{1,3})+\.?)$/u;

/** The value that most of the weight has. */
export function commonest<T, V>(
  items: readonly T[],
  value: (item: T) => V,
  weight: (item: T) => number,
): V | undefined {
  return ranked(groupBy(items, value), ([, group]) => sum(group.map(weight)))[0]?.[0];
}

function lineOf(runs: readonly Run[]): Line[] {
  const inked = runs.filter(({ text }) => text.trim() !== "");
  const main = ranked(inked, ({ text }) => text.length)[0];
  if (!main) return [];
  const cells: Cell[] = [];
  let isSpaced = false;
  for (const { text, x, y, width, size } of runs) {
    const cell = cells.at(-1);
    const isFootnoteMark = size < 0.85 * main.size && y < main.y - 0.2 * main.size && /^\d{1,3}$/.test(text);
    if (text.trim() === "") isSpaced = true;
    else if (cell && isFootnoteMark && /(?:\p{L}{3}|[.,;”’)])$/u.test(cell.text)) cell.right = x + width;
    else {
      const gap = cell ? Math.max(x - cell.right, cell.left - x - width) / main.size : Number.POSITIVE_INFINITY;
      if (!cell || (gap > GAP.cell && !(cells.length === 1 && MARK.test(cell.text.trim())))) {
        cells.push({ text, left: x, right: x + width });
      } else {
        cell.text += isSpaced || gap > GAP.word ? ` ${text}` : text;
        cell.right = Math.max(cell.right, x + width);
      }
      isSpaced = false;
    }
  }
  const font = inked.every((run) => run.font === main.font) ? main.font : "";
  return [{ cells, y: main.y, size: Math.round(main.size * 2) / 2, font }];
}

/** Most programs draw one column and then the next. Where lines are drawn straight across two, they are parted. */
function inColumns(lines: readonly Line[]): Line[] {
  const isProse = ({ text }: Cell): boolean => text.split(" ").length >= 4;
  const pairs = lines.filter(({ cells }) => cells.length === 2 && cells.every(isProse));
  const edgeOf = ({ cells }: Line): number => Math.round(cells[1]?.left ?? 0);
  const edge = commonest(pairs, edgeOf, () => 1) ?? 0;
  const across = pairs.filter((line) => Math.abs(edgeOf(line) - edge) <= 2);
  // A table's rows begin afresh, where a column's lines mostly go on from the one above.
  const goingOn = across.filter(({ cells }) => /^\p{Ll}/u.test(cells[0]?.text ?? ""));
  if (across.length < 4 || goingOn.length < across.length / 2) return [...lines];
  const [read, right]: [Line[], Line[]] = [[], []];
  for (const line of lines) {
    const spans = line.cells.some((cell) => cell.left < edge - 3 && cell.right > edge);
    if (spans) read.push(...right.splice(0));
    const [one, other] = [true, false].map((isLeft) => line.cells.filter((cell) => cell.left < edge - 3 === isLeft));
    if (one?.length) read.push({ ...line, cells: one });
    if (other?.length) right.push({ ...line, cells: other });
  }
  return [...read, ...right];
}

export function linesOf(runs: readonly Run[]): Line[] {
  const groups: Run[][] = [];
  for (const run of runs) {
    const first = groups.at(-1)?.[0];
    if (first && Math.abs(run.y - first.y) < 0.55 * Math.max(run.size, first.size)) groups.at(-1)?.push(run);
    else groups.push([run]);
  }
  return inColumns(groups.flatMap(lineOf));
}

const PAGE_NUMBER = /^[-–\s]*(?:page\s*)?#(?:\s*(?:of|\/)\s*#)?[-–\s]*$/;

/** Leaves out page numbers, and lines that recur at the same height at the top or foot of several pages. */
export function withoutRunningHeads(pages: readonly Line[][]): Line[][] {
  const wordsOf = ({ cells }: Line): string =>
    cells.map(({ text }) => text.toLowerCase().replace(/\d+/g, "#").trim()).join(" ");
  const keyOf = (line: Line): string => `${Math.round(line.y / 4)} ${line.size} ${wordsOf(line)}`;
  const margins = pages.map((lines) => {
    const downwards = ranked(lines, ({ y }) => -y);
    return new Set([...downwards.slice(0, 2), ...downwards.slice(-2)]);
  });
  const repeats = groupBy(
    margins.flatMap((lines) => [...new Set([...lines].map(keyOf))]),
    (key) => key,
  );
  const least = Math.max(2, Math.min(5, Math.ceil(pages.length / 3)));
  const body =
    commonest(
      pages.flat(),
      ({ size }) => size,
      (line) => wordsOf(line).length,
    ) ?? 0;
  // "Option 1" and "Option 2" may each head a page, but they are set large.
  const isRunning = (line: Line): boolean =>
    PAGE_NUMBER.test(wordsOf(line)) || (line.size <= 1.1 * body && (repeats.get(keyOf(line))?.length ?? 0) >= least);
  const kept = pages.map((lines, at) => lines.filter((line) => !(margins[at]?.has(line) && isRunning(line))));
  return kept.some((lines) => lines.length > 0) ? kept : [...pages];
}
