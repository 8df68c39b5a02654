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
const GAP = { word: 0.15, cell: 1.3, stretched: 5 };
export const MARK = /^(?:[•·▪◦●○■□‣∙*–-]|\p{Co}|o|\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)]|\d{1,3}(?:\.\d{1,3})+\.?)$/u;

/** The value that most of the weight has. */
export function commonest<T, V>(
  items: readonly T[],
  value: (item: T) => V,
  weight: (item: T) => number,
): V | undefined {
  return ranked(groupBy(items, value), ([, group]) => sum(group.map(weight)))[0]?.[0];
}

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/gu;

/** A line that is read from the right is mirrored, so that it can be treated as any other. */
function inReadingOrder(runs: readonly Run[]): readonly Run[] {
  const all = runs.map(({ text }) => text).join("");
  if (2 * (all.match(RIGHT_TO_LEFT)?.length ?? 0) <= (all.match(/\p{L}/gu)?.length ?? 0)) return runs;
  const mirrored: Run[] = [];
  const isForward = ({ text }: Run): boolean => /[\p{sc=Latin}\d]/u.test(text) && !text.match(RIGHT_TO_LEFT);
  for (const run of ranked(runs, ({ x, width }) => x + width / 2)) {
    const [last, x] = [mirrored.at(-1), -run.x - run.width];
    // Figures and Latin words within it still run from the left.
    if (last && isForward(last) && isForward(run) && x - last.x - last.width < GAP.word * run.size)
      Object.assign(last, { text: run.text + last.text, width: x + run.width - last.x });
    else mirrored.push({ ...run, x });
  }
  return mirrored;
}

function lineOf(drawn: readonly Run[]): Line[] {
  const runs = inReadingOrder(drawn);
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

/** A wide space in justified text is no border between cells, as the line above or below shows by running across it. */
function withStretchesClosed(lines: readonly Line[]): Line[] {
  return lines.map((line, at) => {
    const [first, last] = [line.cells[0] as Cell, line.cells.at(-1) as Cell];
    const isNarrow = line.cells.every(
      ({ left }, own) => left - (line.cells[own - 1]?.right ?? left) < GAP.stretched * line.size,
    );
    const isAmidProse = [lines[at - 1], lines[at + 1]].some((near) => {
      const [cell, other] = near?.cells ?? [];
      const isClose = near && Math.abs(near.y - line.y) < 2 * line.size;
      return isClose && cell && !other && Math.abs(cell.right - last.right) < 2 && cell.left < first.right;
    });
    if (first === last || !isNarrow || !isAmidProse) return line;
    const text = line.cells.map((cell) => cell.text).join(" ");
    return { ...line, cells: [{ text, left: first.left, right: last.right }] };
  });
}

export function linesOf(runs: readonly Run[]): Line[] {
  const groups: Run[][] = [];
  for (const run of runs) {
    const first = groups.at(-1)?.[0];
    if (first && Math.abs(run.y - first.y) < 0.55 * Math.max(run.size, first.size)) groups.at(-1)?.push(run);
    else groups.push([run]);
  }
  return withStretchesClosed(inColumns(groups.flatMap(lineOf)));
}

/** A browser prints the address beside the number, and the time at the top. */
const PAGE_NUMBER = /^[-–\s]*(?:page\s*)?#(?:\s*(?:of|\/)\s*#)?[-–\s]*$|^(?:file|https?):\S+ #\/#$|^#[/.]#[/.]#, #:#/;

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
