import { groupBy } from "../../../maths/lists.ts";
import type { ClosedQuestion, Respondent } from "../../../procedures/consult/shape.ts";
import type { Breakdown, Cell, PublishedTheme } from "../shape.ts";
import { type Group, isTelling, pooled, shown } from "./cells.ts";
import { ticking } from "./counts.ts";

const NOT_GIVEN = "Not given";
const inOrder = new Intl.Collator("en", { numeric: true });

/** The groups of one `by` column, as ids. */
type Grouping = Group<string>[];

/** A group that takes in whole groups of another column, and maybe some people besides. */
interface Nest {
  column: number;
  inner: number[];
  rest: string[];
}

function groupingOf(people: readonly Respondent[], at: number, least: number): Grouping {
  const sorted = [...groupBy(people, ({ traits }) => traits[at] || NOT_GIVEN)].sort(
    ([a], [b]) => Number(a === NOT_GIVEN) - Number(b === NOT_GIVEN) || inOrder.compare(a, b),
  );
  return pooled(new Map(sorted.map(([label, members]) => [label, members.map(({ id }) => id)])), least);
}

/** For each group of each column. */
function nestsIn(groupings: readonly Grouping[]): Nest[][][] {
  return groupings.map((groups, own) =>
    groups.map(({ members }) => {
      const ids = new Set(members);
      return groupings.flatMap((others, column) => {
        if (column === own) return [];
        const inner = others.flatMap((other, at) => (other.members.every((id) => ids.has(id)) ? at : []));
        const covered = new Set(inner.flatMap((at) => others[at]?.members ?? []));
        return inner.length > 0 ? { column, inner, rest: members.filter((id) => !covered.has(id)) } : [];
      });
    }),
  );
}

/**
 * One table for each column, of the people in `rows`. An area less its other wards gives the last ward, so a count is
 * also hidden if it takes in one that is hidden, or leaves a small one over.
 */
function tablesOf(
  rows: readonly ReadonlySet<string>[],
  groupings: readonly Grouping[],
  nests: readonly Nest[][][],
  rule: { least: number; isPartition?: boolean },
): Cell[][][] {
  const among = (members: readonly string[], row: number): number => members.filter((id) => rows[row]?.has(id)).length;
  const counts = groupings.map((groups) => rows.map((_, row) => groups.map(({ members }) => among(members, row))));
  const barred = groupings.map(() => new Set<string>());
  for (;;) {
    const tables = groupings.map((groups, at) => {
      const sizes = groups.map(({ members }) => members.length);
      return shown(counts[at] ?? [], sizes, { ...rule, isBarred: (row, group) => barred[at]?.has(`${row} ${group}`) });
    });
    const gives = (row: number, { column, inner, rest }: Nest): boolean =>
      inner.some((at) => tables[column]?.[row]?.[at] === null) ||
      (rest.length > 0 && isTelling(among(rest, row), rest.length, rule.least));
    const leaks = tables.flatMap((table, at) =>
      table.flatMap((cells, row) =>
        cells.flatMap((cell, group) =>
          cell !== null && nests[at]?.[group]?.some((nest) => gives(row, nest)) ? { at, key: `${row} ${group}` } : [],
        ),
      ),
    );
    if (leaks.length === 0) return tables;
    for (const { at, key } of leaks) barred[at]?.add(key);
  }
}

/** Of all responses only: a second table without the campaigns would give small counts away as differences. */
export function breakdownsOf(
  by: readonly string[],
  people: readonly Respondent[],
  {
    questions,
    themes,
  }: { questions: readonly ClosedQuestion[]; themes: readonly Pick<PublishedTheme, "id" | "responses">[] },
  least: number,
): Breakdown[] {
  const groupings = by.map((_, at) => groupingOf(people, at, least));
  const nests = nestsIn(groupings);
  const raised = themes.map(({ responses }) => tablesOf([new Set(responses)], groupings, nests, { least }));
  const ticked = questions.map(({ options, isMultiple }, question) => {
    const rows = options.map((option) => new Set(ticking(people, question, option)));
    return tablesOf(rows, groupings, nests, { least, isPartition: !isMultiple });
  });
  return by.map((column, at) => ({
    column,
    groups: (groupings[at] ?? []).map(({ label, members: { length }, isPooled }) => ({
      label,
      size: length < least ? null : length,
      isPooled,
    })),
    themes: themes.map(({ id }, theme) => ({ theme: id, cells: raised[theme]?.[at]?.[0] ?? [] })),
    closed: questions.flatMap(({ text, options }, question) => {
      const cellsOf = (row: number): Cell[] => ticked[question]?.[at]?.[row] ?? [];
      return text === column
        ? []
        : { question: text, options: options.map((label, row) => ({ label, cells: cellsOf(row) })) };
    }),
  }));
}
