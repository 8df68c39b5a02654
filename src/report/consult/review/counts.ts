import { groupBy } from "../../../maths/lists.ts";
import type { ClosedQuestion, Respondent } from "../../../procedures/consult/shape.ts";
import type { Breakdown, ClosedCount, Count, PublishedTheme } from "../shape.ts";
import { pooled, shown } from "./cells.ts";

export const NOT_GIVEN = "Not given";

/** Counts people by their ids. */
export type Counter = (ids: readonly string[]) => Count;

export const counterWithout =
  (campaigners: ReadonlyMap<string, unknown>): Counter =>
  (ids) => ({ all: ids.length, withoutCampaigns: ids.filter((id) => !campaigners.has(id)).length });

const ticking = (people: readonly Respondent[], question: number, option?: string): string[] =>
  people.flatMap(({ id, closed }) => (closed[question]?.some((one) => one === (option ?? one)) ? id : []));

export function closedCounts(
  questions: readonly ClosedQuestion[],
  people: readonly Respondent[],
  count: Counter,
): ClosedCount[] {
  return questions.map(({ text, isMultiple, options }, at) => ({
    text,
    isMultiple,
    answered: count(ticking(people, at)),
    options: options.map((label) => ({ label, count: count(ticking(people, at, label)) })),
  }));
}

const inOrder = new Intl.Collator("en", { numeric: true });

/** Of all responses only: a second table without the campaigns would give small counts away as differences. */
export function breakdownBy(
  { column, at }: { column: string; at: number },
  people: readonly Respondent[],
  { questions, themes }: { questions: readonly ClosedQuestion[]; themes: readonly PublishedTheme[] },
  least: number,
): Breakdown {
  const labelOf = ({ traits }: Respondent): string => traits[at] || NOT_GIVEN;
  const sorted = [...groupBy(people, labelOf)].sort(
    ([a], [b]) => Number(a === NOT_GIVEN) - Number(b === NOT_GIVEN) || inOrder.compare(a, b),
  );
  const groups = pooled(new Map(sorted), least);
  const sizes = groups.map(({ members }) => members.length);
  const raised = themes.map(({ responses }) => {
    const ids = new Set(responses);
    return groups.map(({ members }) => members.filter(({ id }) => ids.has(id)).length);
  });
  const cells = raised.map((row) => shown([row], sizes, { least })[0] ?? []);
  return {
    column,
    groups: groups.map(({ label, members: { length }, isPooled }) => ({
      label,
      size: length < least ? null : length,
      isPooled,
    })),
    themes: themes.map(({ id }, row) => ({ theme: id, cells: cells[row] ?? [] })),
    closed: questions.flatMap(({ text, options, isMultiple }, question) => {
      if (text === column) return [];
      const rows = options.map((option) => groups.map(({ members }) => ticking(members, question, option).length));
      const table = shown(rows, sizes, { least, isPartition: !isMultiple });
      return { question: text, options: options.map((label, row) => ({ label, cells: table[row] ?? [] })) };
    }),
  };
}
