import { range } from "../../../maths/lists.ts";
import { count } from "../../phrases.ts";
import { inline } from "../direction.ts";
import { TABLE_FILES } from "../files.ts";
import { figure, named, themeNames } from "../phrases.ts";
import type { Breakdown, Cell, Consultation } from "../shape.ts";
import { type Block, type Chapter, heading, note, numbers, paragraph, table } from "./blocks.ts";

const HIDDEN = "*";
/** As many groups as fit across a page. */
const ACROSS = 6;
const MOST_GROUPS = 4 * ACROSS;

const shown = (cell: Cell | undefined): string => (typeof cell === "number" ? figure(cell) : HIDDEN);

/** Groups run across, in as many tables as they need. A row that is hidden throughout is left out, and counted. */
function crossTables(
  { groups }: Breakdown,
  { caption, head }: { caption: string; head: string },
  all: readonly { label: string; cells: Cell[] }[],
): Block[] {
  const width = Math.min(groups.length, MOST_GROUPS);
  const rows = all.filter(({ cells }) => cells.slice(0, width).some((cell) => cell !== null));
  if (rows.length === 0) return note(all.length > 0 && `${caption}: every count is hidden.`);
  const parts = Math.ceil(width / ACROSS);
  const tables = range(parts).flatMap((part) => {
    const columns = range(width).slice(Math.ceil((part * width) / parts), Math.ceil(((part + 1) * width) / parts));
    return table({
      caption: parts > 1 ? `${caption}, part ${part + 1} of ${parts}` : caption,
      columns: [{ head }, ...numbers(...columns.map((column) => groups[column]?.label ?? ""))],
      rows: rows.map(({ label, cells }) => [label, ...columns.map((column) => shown(cells[column]))]),
    });
  });
  const left = all.length - rows.length;
  return [...tables, ...note(left > 0 && `${count(left, "row is", "rows are")} left out, with every count hidden.`)];
}

function breakdownBlocks(breakdown: Breakdown, view: Consultation): Block[] {
  const { column, groups, themes, closed } = breakdown;
  const nameOf = themeNames(view);
  const title = heading(`By ${inline(column)}`);
  if (groups.every(({ size, isPooled }) => isPooled || size === null))
    return [title, ...paragraph("No group is large enough to be shown without a risk of identifying someone.")];
  const pool = groups.find(({ isPooled }) => isPooled);
  return [
    title,
    ...paragraph(
      pool &&
        `${named(pool.label)} joins groups that are not shown apart, so that nobody in a small one can be picked out.`,
      groups.length > MOST_GROUPS &&
        `These are the first ${MOST_GROUPS} of ${figure(groups.length)} groups. ${TABLE_FILES.breakdowns} has them all.`,
    ),
    ...table({
      caption: "Responses from each group",
      columns: [{ head: column }, ...numbers("Responses")],
      rows: groups.slice(0, MOST_GROUPS).map(({ label, size }) => [label, shown(size)]),
    }),
    ...closed.flatMap(({ question, options }) =>
      crossTables(breakdown, { caption: `Answers to ${named(question)}`, head: "Answer" }, options),
    ),
    ...crossTables(
      breakdown,
      { caption: `Responses that raise each theme (${view.coding.label})`, head: "Theme" },
      themes.map(({ theme, cells }) => ({ label: nameOf(theme), cells })),
    ),
  ];
}

export function breakdownsChapter(view: Consultation): Chapter[] {
  if (view.breakdowns.length === 0) return [];
  const blocks = [
    ...paragraph(
      `An asterisk (${HIDDEN}) marks a hidden count. A count is hidden if it could identify someone, as one below ${view.minCell} could, or if another hidden count could be worked out from it. So a hidden count is not always a small one.`,
      view.campaigns.length > 0 && "These counts include campaigns.",
    ),
    ...view.breakdowns.flatMap((breakdown) => breakdownBlocks(breakdown, view)),
  ];
  return [{ id: "groups", title: "Results by group", blocks }];
}
