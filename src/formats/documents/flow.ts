import { pageMark } from "../../core/passages.ts";
import { sentencesOf } from "../../opinion/sentences.ts";
import { rowOf, tidied, unmarked } from "./document.ts";
import { type Cell, commonest, type Line, MARK } from "./lines.ts";

// A PDF's lines become headings, paragraphs, list items and rows again.

interface Block {
  kind: "heading" | "paragraph" | "row";
  /** One, unless it is a row. */
  cells: Cell[];
  last: Line;
}

/** How the document's ordinary text is set. */
interface Body {
  size: number;
  font: string;
  /** From one baseline to the next, in letter heights. */
  leading: number;
  join(before: string, after: string): string;
}

const ENDED = /[.!?:;。]["'”’)]*$/;
const KEEPS_HYPHEN = /^(?:self|non|well|low|high|long|short|part|full|half|cross|off|one|two|three|four|five|all|ill)$/;
const USUAL_TAIL = /^(?:based|term|free|led|owned|related|wide|scale|income|time|making|friendly|specific|year|old)$/;
const firstOf = ({ cells }: Line): Cell => cells[0] as Cell;
const lengthOf = ({ cells }: Line): number => cells.reduce((total, { text }) => total + text.length, 0);

/** A hyphen that ends a line was either the writer's or the typesetter's. The rest of the document mostly tells which. */
function joinerFor(lines: readonly Line[]): Body["join"] {
  const text = lines.map(({ cells }) => cells.map((cell) => cell.text).join(" ")).join("\n");
  const known = new Set(
    text
      .toLowerCase()
      .replace(/\p{L}+[-‐\u00AD]\n\p{L}+/gu, "")
      .match(/\p{L}+(?:-\p{L}+)?/gu),
  );
  const breaks = Array.from(text.toLowerCase().matchAll(/(?<!\p{L})(\p{L}+)[-‐\u00AD]\n(\p{L}+)/gu));
  const isHyphenated = breaks.some(([, head, tail]) => known.has(`${head}${tail}`));
  return (before, after) => {
    const [, head = "", hyphen] = /(\p{L}+)([-‐\u00AD])$/u.exec(before.slice(-60).toLowerCase()) ?? [];
    if (!hyphen) return /[\u3000-\u9fff]$|\S[/–—-]$/.test(before.slice(-2)) ? before + after : `${before} ${after}`;
    const tail = /^\p{Ll}+/u.exec(after)?.[0] ?? "";
    if (/^(?:and|or)$/.test(tail) && !known.has(head + tail) && hyphen === "-") return `${before} ${after}`;
    const isCompound =
      known.has(`${head}-${tail}`) ||
      KEEPS_HYPHEN.test(head) ||
      USUAL_TAIL.test(tail) ||
      (tail.length > 2 &&
        head.length > 2 &&
        (isHyphenated ? known.has(head) && known.has(tail) : known.has(head) || known.has(tail)));
    const isBroken = hyphen !== "-" || (tail !== "" && (known.has(head + tail) || !isCompound));
    return (isBroken ? before.slice(0, -1) : before) + after;
  };
}

function bodyOf(lines: readonly Line[]): Body {
  const size = commonest(lines, (line) => line.size, lengthOf) ?? 10;
  const steps = lines.flatMap((line, at) => {
    const before = lines[at - 1];
    const goesOn = before?.size === size && line.size === size && /^\p{Ll}/u.test(firstOf(line).text);
    return goesOn && line.y > before.y ? [Math.round((10 * (line.y - before.y)) / size) / 10] : [];
  });
  const font =
    commonest(
      lines,
      (line) => line.font,
      (line) => (line.font ? lengthOf(line) : 0),
    ) ?? "";
  return {
    size,
    font,
    leading:
      commonest(
        steps,
        (step) => step,
        () => 1,
      ) ?? 1.25,
    join: joinerFor(lines),
  };
}

/** Whether a line is more of the block before it. `edge` is how far right the lines of that column reach. */
function goesOn({ kind, cells, last }: Block, line: Line, body: Body, edge: number): boolean {
  const [{ text, left }, before] = [firstOf(line), cells.at(-1) as Cell];
  const step = (line.y - last.y) / line.size;
  const isNext = step > 0 && step < Math.max(body.leading, kind === "heading" ? 1.3 : 0) + 0.25;
  const isOpen = !ENDED.test(before.text);
  if (Math.abs(line.size - last.size) > 0.5) return false;
  if (kind === "heading") return isNext && line.font === last.font;
  const [word = ""] = text.split(" ");
  if (MARK.test(word) && word !== text && !(isOpen && /^(?:\d+\.\d*|–|o)$/.test(word) && left <= before.left + 1))
    return false;
  // At the top of the next column.
  if (step <= 0) return isOpen && left > before.left && /^\p{Ll}/u.test(text);
  if (!isNext) return false;
  if (/^\p{Ll}/u.test(text) && isOpen) return true;
  const wouldHaveFitted = firstOf(last).right + (word.length + 2) * 0.6 * line.size < edge;
  return !wouldHaveFitted;
}

/** Puts a line into the cells of the row above, or beside them, if that is where it stands. */
function addToRow(block: Block, line: Line, body: Body): boolean {
  const step = (line.y - block.last.y) / line.size;
  const [start, end] = [firstOf(line).left, block.cells.at(-1) as Cell];
  const isBeside = step < 0.9 && step > -8 && start > end.right;
  const under = line.cells.map(({ left }) => block.cells.findLast((cell) => cell.left <= left + 2));
  const isWrapped =
    step > 0 &&
    step < body.leading + 0.15 &&
    (block.kind === "row" || line.cells.length > 1) &&
    (under[0] === end || /^\p{Ll}/u.test(firstOf(line).text) || start > (block.cells[0] as Cell).right);
  if (!isBeside && !(isWrapped && under[0])) return false;
  for (const [at, cell] of line.cells.entries()) {
    const above = isBeside || (at > 0 && under[at] === under[at - 1]) ? undefined : under[at];
    if (above)
      Object.assign(above, { text: body.join(above.text, cell.text), right: Math.max(above.right, cell.right) });
    else block.cells.push({ ...cell });
  }
  Object.assign(block, { kind: "row", last: line });
  return true;
}

function blocksOn(lines: readonly Line[], body: Body): Block[] {
  const blocks: Block[] = [];
  for (const [at, line] of lines.entries()) {
    const [block, cell] = [blocks.at(-1), firstOf(line)];
    const near = lines.slice(Math.max(0, at - 12), at + 12).map(firstOf);
    const edge = Math.max(...near.map(({ left, right }) => (Math.abs(left - cell.left) < 4 * line.size ? right : 0)));
    if (block && block.kind !== "row" && line.cells.length === 1 && goesOn(block, line, body, edge)) {
      const own = block.cells[0] as Cell;
      Object.assign(own, { text: body.join(own.text, cell.text), right: Math.max(own.right, cell.right) });
      block.last = line;
    } else if (!(block && block.kind !== "heading" && addToRow(block, line, body))) {
      const kind = line.cells.length > 1 ? "row" : line.size > 1.12 * body.size ? "heading" : "paragraph";
      blocks.push({ kind, cells: line.cells.map((one) => ({ ...one })), last: line });
    }
  }
  return blocks;
}

function written({ kind, cells, last }: Block, body: Body, sizes: readonly number[]): string {
  if (kind === "row") return rowOf(cells.map(({ text }) => tidied(text)));
  const text = tidied(cells[0]?.text ?? "");
  if (kind === "heading" && text.length < 200)
    return `${"#".repeat(Math.min(5, sizes.indexOf(last.size) + 1))} ${text}`;
  // Bold is only known as another font.
  const isSetOff =
    last.font !== "" && last.font !== body.font && last.size >= body.size && text === tidied(firstOf(last).text);
  if (isSetOff && text.length <= 80 && /^[\d. ]*\p{Lu}.*[^.,;:]$/u.test(text)) return `###### ${text}`;
  return unmarked(text.replace(/^(?:[•·▪◦●○■□‣∙]|\p{Co}) ?/u, "- "));
}

/** A sentence that runs over the page stays whole, on the page where it began. */
export function flowed(pages: readonly Line[][]): string {
  const body = bodyOf(pages.flat());
  const paged = pages.map((lines) => blocksOn(lines, body));
  for (const [at, blocks] of paged.entries()) {
    const before = paged[at - 1]?.findLast(({ last }) => last.size >= body.size);
    const [open, rest] = [before?.cells[0], blocks[0]?.cells[0]];
    if (!open || !rest || before?.kind !== "paragraph" || blocks[0]?.kind !== "paragraph") continue;
    if (
      ENDED.test(open.text) ||
      !(/^\p{Ll}/u.test(rest.text) || (open.text.length > 120 && !MARK.test(rest.text.split(" ")[0] ?? "")))
    )
      continue;
    const cut = sentencesOf(rest.text)[1]?.from ?? rest.text.length;
    [open.text, rest.text] = [body.join(open.text, rest.text.slice(0, cut)), rest.text.slice(cut)];
  }
  const headings = paged.flat().filter(({ kind }) => kind === "heading");
  const sizes = [...new Set(headings.map(({ last }) => last.size))].sort((a, b) => b - a);
  const parts = paged.flatMap((blocks, at) => [
    pageMark(at + 1),
    ...blocks.map((block) => written(block, body, sizes)),
  ]);
  return `${parts.filter(Boolean).join("\n\n").replaceAll("|\n\n|", "|\n|")}\n`;
}
