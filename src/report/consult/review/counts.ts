import type { ClosedQuestion, Respondent } from "../../../procedures/consult/shape.ts";
import type { ClosedCount, Count } from "../shape.ts";

/** Counts people by their ids. */
export type Counter = (ids: readonly string[]) => Count;

export const counterWithout =
  (campaigners: ReadonlyMap<string, unknown>): Counter =>
  (ids) => ({ all: ids.length, withoutCampaigns: ids.filter((id) => !campaigners.has(id)).length });

export const ticking = (people: readonly Respondent[], question: number, option?: string): string[] =>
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
