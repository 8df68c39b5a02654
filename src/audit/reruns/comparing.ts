import { groupBy, range, ranked } from "../../maths/lists.ts";
import type { Random } from "../../maths/random.ts";
import { mean, sum } from "../../maths/statistics.ts";
import { distance, type Figure, type Profile, STRAYING, spansOf } from "./profile.ts";

// A permutation test of a swap against the spread between seeds. It looks at every figure at once, and takes the least
// p of its statistics through the same permutations (Westfall and Young, 1993), so many figures raise no more alarms.

/** Playings that differ only by the swap and by chance: whole runs, or one question put twice on one seed. */
export interface Stratum {
  before: readonly Profile[];
  after: readonly Profile[];
}

export interface Shift extends Pick<Figure, "name" | "span"> {
  /** Its mean without the swap, and with it. */
  from: number;
  to: number;
  /** As a share of its range. */
  size: number;
  /** In standard errors. */
  z: number;
}

export interface Comparison {
  p: number;
  /** The same, leaving out single seats' moves. */
  pOfResult: number;
  /** Of the result's figures, the largest of the surest first. */
  shifts: Shift[];
  /** How far the answers of the seat that moved most did so, with chance taken out. Their moves may cancel in the result. */
  ownShift: number;
  /** The least shift in a typical figure that was likely to show. */
  reach: number;
  /** The ways in which the playings could have fallen, as a power of 2. */
  bits: number;
}

const DRAWS = 1999;
const NEARLY_AS_SURE = 0.8;

interface Column {
  figure: Figure;
  strata: number;
  from: number;
  to: number;
  variance: number;
}

/** For each draw, how many of the draws are at least as high. */
function ranksOf(values: readonly number[]): number[] {
  const order = ranked(values.keys(), (at) => -(values[at] as number));
  const ranks = new Array<number>(values.length);
  let from = 0;
  for (const [place, at] of order.entries()) {
    if ((values[at] as number) - (values[order[from] as number] as number) > 1e-9) from = place;
    ranks[at] = values.length - from;
  }
  return ranks;
}

export function compared(strata: readonly Stratum[], random: Random): Comparison {
  const spans = spansOf(strata.flatMap(({ before, after }) => [...before, ...after]));
  const [columns, places]: [Column[], Map<string, number>] = [[], new Map()];
  // Each playing's figures, less its stratum's mean and so scaled that those after the swap sum to the change.
  const blocks = strata.map(({ before, after }) => {
    const all = [...before, ...after];
    const scale = 1 / before.length + 1 / after.length;
    const cells = [...(all[0] ?? [])].flatMap(([key, figure]) => {
      if (!all.every((profile) => profile.has(key))) return [];
      const values = all.map((profile) => (profile.get(key) as Figure).value / (spans.get(key) || 1));
      const middle = mean(values);
      if (!places.has(key)) places.set(key, columns.push({ figure, strata: 0, from: 0, to: 0, variance: 0 }) - 1);
      const column = columns[places.get(key) as number] as Column;
      const spread = sum(values.map((value) => (value - middle) ** 2));
      const level = (some: readonly Profile[]): number => mean(some.map((one) => (one.get(key) as Figure).value));
      column.strata++;
      column.from += level(before);
      column.to += level(after);
      column.variance += (scale * spread) / (all.length - 1);
      return spread < 1e-12
        ? []
        : [{ at: places.get(key) as number, values: values.map((one) => scale * (one - middle)) }];
    });
    return { cells, playings: range(all.length), kept: before.length };
  });

  function changes(isDrawn: boolean): Float64Array {
    const totals = new Float64Array(columns.length);
    for (const { cells, playings, kept } of blocks) {
      for (let left = playings.length - 1; left >= kept && cells.length > 0; left--) {
        const pick = isDrawn ? Math.floor(random() * (left + 1)) : left;
        const playing = playings[pick] as number;
        [playings[pick], playings[left]] = [playings[left] as number, playing];
        for (const { at, values } of cells) totals[at] = (totals[at] as number) + (values[playing] as number);
      }
    }
    return totals;
  }

  const straying = places.get(STRAYING);
  /**
   * A shift in one figure, a drift in many, steady moves of many seats, large moves of a few, and answers that are now
   * and then thrown far off, each its own way.
   */
  function statisticsOf(totals: Float64Array): number[] {
    let [most, all, own, far, strays] = [0, 0, 0, 0, 0];
    for (let at = 0; at < columns.length; at++) {
      const { figure, strata, variance } = columns[at] as Column;
      const square = variance < 1e-12 ? 0 : (totals[at] as number) ** 2 / variance;
      if (at === straying) strays = square;
      else if (figure.seat) {
        own += square;
        far += ((totals[at] as number) ** 2 / strata) * square;
      } else {
        most = Math.max(most, square);
        all += square;
      }
    }
    return [most, all, own, far, strays];
  }

  const seen = changes(false);
  const draws = [statisticsOf(seen), ...range(DRAWS).map(() => statisticsOf(changes(true)))];
  const ranks = range(5).map((which) => ranksOf(draws.map((draw) => draw[which] as number)));
  function chanceBy(statistics: readonly number[][]): number {
    const least = draws.map((_, draw) => Math.min(...statistics.map((some) => some[draw] as number)));
    return least.filter((rank) => rank <= (least[0] as number)).length / draws.length;
  }

  const measured = columns.map((column, at) => ({ ...column, total: seen[at] as number }));
  const results = measured.filter(({ figure }) => !figure.seat);
  const own = measured.filter(({ figure, strata }, at) => figure.seat && strata > 1 && at !== straying);
  const shifts = results.map(({ figure: { name, span }, strata, from, to, variance, total }) => ({
    name,
    span,
    from: from / strata,
    to: to / strata,
    size: Math.abs(total) / strata,
    z: variance < 1e-12 ? 0 : Math.abs(total) / Math.sqrt(variance),
  }));
  // The mean product of two seeds' changes is the square of the true change, without the noise.
  const squares = Array.from(groupBy(own, ({ figure }) => figure.seat).values(), (theirs) =>
    mean(theirs.map(({ strata, variance, total }) => (total ** 2 - variance) / (strata * (strata - 1)))),
  );
  const surest = shifts.reduce((most, { z }) => Math.max(most, z), 0);
  const ways = ({ before, after }: Stratum): number =>
    sum(range(after.length).map((at) => Math.log2((before.length + at + 1) / (at + 1))));
  return {
    p: chanceBy(ranks),
    pOfResult: chanceBy(ranks.slice(0, 2)),
    shifts: ranked(shifts, ({ z, size }) => size + Number(z >= NEARLY_AS_SURE * surest)),
    ownShift: Math.sqrt(Math.max(0, ...squares)),
    reach:
      (3 * sum(results.map(({ variance }) => Math.sqrt(variance)))) / (sum(results.map(({ strata }) => strata)) || 1),
    bits: sum(strata.map(ways)),
  };
}

/** The mean distance between playings on different seeds: both unchanged, one with the swap, and both with it. */
export type Apart = Record<"seeds" | "swap" | "changed", number>;

export function distancesIn({ before, after }: Stratum): Apart {
  const spans = spansOf([...before, ...after]);
  const between = (some: readonly Profile[], others: readonly Profile[]): number[] =>
    some.flatMap((one, at) =>
      // Playings on the same seed are alike by design, in either comparison.
      others.flatMap((other, place) => (at === place && some.length > 1 ? [] : [distance(one, other, spans)])),
    );
  return {
    seeds: mean(between(before, before)),
    swap: mean(between(before, after)),
    changed: mean(between(after, after)),
  };
}
