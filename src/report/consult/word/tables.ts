import { BorderStyle, Paragraph, Tab, Table, TableCell, TableLayoutType, TableRow, TextRun, WidthType } from "docx";
import { sum } from "../../../maths/statistics.ts";
import type { Entry, Grid } from "../outline/blocks.ts";
import { COLOURS, line, TEXT_WIDTH } from "./styles.ts";
import { runsOf } from "./text.ts";

const PADDING = 90;
const FIGURE = 520;
const BAR = 1600;
/** A table of this many rows or fewer stays on one page. */
const KEPT_TOGETHER = 16;

const NONE = { style: BorderStyle.NONE, size: 0, color: "auto" };

function tableOf(widths: number[], rows: TableRow[]): Table {
  const rule = line(COLOURS.rule, 4);
  return new Table({
    rows,
    columnWidths: widths,
    width: { size: sum(widths), type: WidthType.DXA },
    layout: TableLayoutType.FIXED,
    margins: { top: 60, bottom: 60, left: PADDING, right: PADDING },
    borders: { top: NONE, left: NONE, right: NONE, insideVertical: NONE, bottom: rule, insideHorizontal: rule },
  });
}

const sized = (size = 0): { width: { size: number; type: "dxa" } } => ({ width: { size, type: WidthType.DXA } });

/** The first column takes what the others leave. */
function widthsOf({ columns, rows }: Grid): number[] {
  const others = columns.slice(1).map(({ isNumber }, index) => {
    if (typeof rows[0]?.[index + 1] === "object") return FIGURE + BAR + 4 * PADDING;
    return isNumber ? Math.min(1400, Math.floor((0.76 * TEXT_WIDTH) / (columns.length - 1))) : 2600;
  });
  const whole = columns.length === 2 ? Math.round(0.62 * TEXT_WIDTH) : TEXT_WIDTH;
  return [whole - sum(others), ...others];
}

/** The bar is a shaded tab, which a screen reader passes over and an editor cannot knock out of place. */
function barOf({ text, share }: Exclude<Entry, string>, keepNext: boolean): Paragraph {
  const start = FIGURE + PADDING;
  const length = Math.round(share * BAR);
  const tab = (): TextRun => new TextRun({ children: [new Tab()] });
  const bar = new TextRun({ children: [new Tab()], shading: { fill: COLOURS.accent }, size: 16 });
  return new Paragraph({
    style: "TableText",
    keepNext,
    tabStops: [
      { type: "right", position: FIGURE },
      { type: "left", position: start },
      { type: "left", position: start + Math.max(length, 30) },
    ],
    children: [tab(), new TextRun(text), ...(share > 0 ? [tab(), bar] : [])],
  });
}

export function gridOf(grid: Grid): Table {
  const { columns, rows, hasTotal } = grid;
  const widths = widthsOf(grid);
  const alignmentOf = (column: number): "right" | "left" => (columns[column]?.isNumber ? "right" : "left");
  const head = columns.map(({ head }, column) => {
    const indent = typeof rows[0]?.[column] === "object" ? { left: PADDING } : undefined;
    const options = { style: "TableHeading", alignment: alignmentOf(column), keepNext: true, indent };
    return new TableCell({
      ...sized(widths[column]),
      verticalAlign: "bottom",
      shading: { fill: COLOURS.wash },
      borders: { bottom: line(COLOURS.accent, 8) },
      children: [new Paragraph({ ...options, children: runsOf(head) })],
    });
  });
  const body = rows.map((row, index) => {
    const isLast = index === rows.length - 1;
    const keepNext = !isLast && (rows.length <= KEPT_TOGETHER || index < 2);
    const look = hasTotal && isLast ? { bold: true } : {};
    const cells = row.map((entry, column) => {
      const options = { style: "TableText", alignment: alignmentOf(column), keepNext };
      const paragraph =
        typeof entry === "string"
          ? new Paragraph({ ...options, children: runsOf(entry, look) })
          : barOf(entry, keepNext);
      return new TableCell({ ...sized(widths[column]), children: [paragraph] });
    });
    return new TableRow({ cantSplit: true, children: cells });
  });
  return tableOf(widths, [new TableRow({ tableHeader: true, cantSplit: true, children: head }), ...body]);
}

export function factsOf(facts: readonly (readonly string[])[]): Table {
  const widths = [1900, TEXT_WIDTH - 1900];
  const cellOf = (text: string, column: number): TableCell =>
    new TableCell({
      ...sized(widths[column]),
      children: [new Paragraph({ style: column === 0 ? "TableHeading" : "TableText", children: runsOf(text) })],
    });
  return tableOf(
    widths,
    facts.map((fact) => new TableRow({ cantSplit: true, children: fact.map(cellOf) })),
  );
}
