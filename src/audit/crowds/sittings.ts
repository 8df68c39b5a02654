import { range } from "../../maths/lists.ts";
import { median } from "../../maths/statistics.ts";
import type { Votes } from "../../opinion/votes/conversation.ts";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
const BREAK = 30 * MINUTE;
const VOTES_FOR_A_PACE = 5;

/** One account's votes with no long break between them. */
export interface Sitting {
  person: number;
  start: number;
  /** The median time between votes, if there are enough of them. */
  pace: number | null;
}

/** In order of starting. Votes without a time are left out. */
export function sittingsIn({ starts, times }: Votes): Sitting[] {
  const sittings: Sitting[] = [];
  for (let person = 0; times && person + 1 < starts.length; person++) {
    const own = times
      .slice(starts[person], starts[person + 1])
      .filter(Number.isFinite)
      .sort();
    const gapAt = (at: number): number => (own[at] as number) - (own[at - 1] as number);
    for (let from = 0, to = 1; from < own.length; from = to++) {
      while (to < own.length && gapAt(to) < BREAK) to++;
      const gaps = range(to - from - 1).map((at) => gapAt(from + at + 1));
      sittings.push({ person, start: own[from] as number, pace: to - from >= VOTES_FOR_A_PACE ? median(gaps) : null });
    }
  }
  return sittings.sort((a, b) => a.start - b.start);
}

/** The sittings from `from` up to `to` began within `width`. */
export interface Rush {
  from: number;
  to: number;
  width: number;
  /** How many would begin in that time, at the rate of the busier side of it. */
  expected: number;
  /** The Poisson log likelihood ratio, in nats. */
  steepness: number;
}

/** A rush is compared with so many of its widths on each side. */
const FLANK = 4;

/** The steepest stretches of this width that do not overlap. */
export function rushesIn(sittings: readonly Sitting[], width: number, fewest: number): Rush[] {
  const cursor = (): ((time: number) => number) => {
    let at = 0;
    return (time) => {
      while (at < sittings.length && (sittings[at] as Sitting).start < time) at++;
      return at;
    };
  };
  const [early, end, late] = [cursor(), cursor(), cursor()];
  const rushes: Rush[] = [];
  for (const [from, { start }] of sittings.entries()) {
    const to = end(start + width);
    const flank = Math.max(from - early(start - FLANK * width), late(start + (1 + FLANK) * width) - to, 1);
    const [size, expected] = [to - from, flank / FLANK];
    if (size < fewest || size <= expected) continue;
    const rush = { from, to, width, expected, steepness: size * Math.log(size / expected) - size + expected };
    const last = rushes.at(-1);
    if (!last || last.to <= from) rushes.push(rush);
    else if (rush.steepness > last.steepness) rushes[rushes.length - 1] = rush;
  }
  return rushes;
}
