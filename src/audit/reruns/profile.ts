import { groupBy } from "../../maths/lists.ts";
import { mean, median } from "../../maths/statistics.ts";

/** One number about a result, such as an option's support or whether it won. */
export interface Figure {
  /** The part of the result that it belongs to, such as one ballot. */
  facet: string;
  name: string;
  value: number;
  /**
   * For a figure that is not a share from 0 to 1: the width of its range or, if it has none, null. Then it is judged
   * against the largest that was seen.
   */
  span?: number | null;
  /** If it is of one seat's answer, and not of the result. */
  seat?: string;
}

/** A result of any procedure, as figures that other playings of it have too. */
export type Profile = ReadonlyMap<string, Figure>;

export const profileOf = (figures: readonly (Figure & { key?: string })[]): Profile =>
  new Map(
    Array.from(
      groupBy(figures, ({ key, facet, name }) => key ?? JSON.stringify([facet, name])),
      ([key, same]) => [key, { ...(same[0] as Figure), value: mean(same.map(({ value }) => value)) }],
    ),
  );

/** What each figure's changes are measured against. */
export function spansOf(profiles: readonly Profile[]): Map<string, number> {
  const spans = new Map<string, number>();
  for (const profile of profiles) {
    for (const [key, { span = 1, value }] of profile)
      spans.set(key, span ?? Math.max(spans.get(key) ?? 1, Math.abs(value)));
  }
  return spans;
}

/** How far two results differ, from 0 to 1: the largest change within each facet, averaged over the facets. */
export function distance(one: Profile, other: Profile, spans = spansOf([one, other])): number {
  const gaps = new Map<string, number>();
  for (const [key, { facet, value, seat }] of one) {
    const theirs = other.get(key);
    if (!theirs || seat) continue;
    const gap = Math.min(1, Math.abs(value - theirs.value) / (spans.get(key) || 1));
    gaps.set(facet, Math.max(gaps.get(facet) ?? 0, gap));
  }
  return mean([...gaps.values()]);
}

/** The key of the figure that `withStraying` adds. */
export const STRAYING = "straying";

/** Adds to each of one seat's answers how far it lies from their median. Their order does not matter. */
export function withStraying(answers: readonly Profile[], seat: string): Profile[] {
  const keys = new Set(answers.flatMap((answer) => [...answer.keys()]));
  const middleOf = (key: string): number => median(answers.flatMap((answer) => answer.get(key)?.value ?? []));
  const middles = new Map(Array.from(keys, (key) => [key, middleOf(key)]));
  return answers.map((answer) => {
    const value = mean(Array.from(answer, ([key, one]) => (one.value - (middles.get(key) as number)) ** 2));
    return new Map(answer).set(STRAYING, { facet: "", name: "", value, seat });
  });
}
