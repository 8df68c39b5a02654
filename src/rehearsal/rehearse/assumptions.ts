import { groupBy, range, ranked } from "../../maths/lists.ts";
import { mean, sum } from "../../maths/statistics.ts";
import { expectedIn } from "../../procedures/scenario/course.ts";
import type { Assumption, World } from "../../procedures/scenario/world.ts";
import { FEWEST, type Sensitivity } from "../../report/scenario/shape.ts";
import { ifWorkable, reworked } from "./reworking.ts";
import {
  againstShuffles,
  BY_CHANCE,
  bySeed,
  differenceOf,
  type Family,
  goalIn,
  isNil,
  leaderAmong,
  standardised,
} from "./seeds.ts";

/** By option, then by seed. */
type Goals = readonly (readonly number[])[];

/** In which a range is crossed, to find where the lead changes. */
const STEPS = 12;
/** Every step is worked out on the same seeds, so more would add time and little else. */
const MOST_REWORKED = 200;

/** The two options, if one is clearly ahead of the other at the low end and clearly behind at the high. */
function reversal(low: Goals, high: Goals): [number, number] | null {
  const [first, second] = [leaderAmong(low), leaderAmong(high)];
  const beats = (goals: Goals, a: number, b: number): boolean =>
    differenceOf(goals[a] ?? [], goals[b] ?? []).verdict === "better";
  return beats(low, first, second) && beats(high, second, first) ? [first, second] : null;
}

const nameOf = ({ options }: World, option: number): string => options[option]?.name as string;

/** Steps the assumption across its range in each seed's own run, for each option's mean goal at each step. */
function byReworking(
  world: World,
  families: readonly Family[],
  { name, low, high }: Assumption,
): { courses: number[][]; turns: Sensitivity["turns"] } {
  const valueAt = (step: number): number => (step === STEPS ? high : low + ((high - low) * step) / STEPS);
  const grid = range(STEPS + 1).map((step): Goals => {
    const assumed = { [name]: valueAt(step) };
    const endings = families.slice(0, MOST_REWORKED).map(([run]) => reworked(world, run, { assumed }));
    return world.options.map((_, option) => endings.map((all) => all[option]?.goal as number));
  });
  const courses = world.options.map((_, option) => grid.map((goals) => mean(goals[option] ?? [])));
  const [atLow, atHigh] = [grid[0], grid.at(-1)] as [Goals, Goals];
  if (!grid.some((goals) => reversal(atLow, goals) ?? reversal(goals, atHigh))) return { courses, turns: null };
  const leaders = grid.map(leaderAmong).flatMap((is, step, all) => {
    const was = all[step - 1] ?? is;
    if (step > 0 && was === is) return [];
    const gapAt = (at: number): number => Math.abs((courses[was]?.[at] as number) - (courses[is]?.[at] as number));
    const from = step === 0 ? low : valueAt(step - gapAt(step) / (gapAt(step - 1) + gapAt(step)));
    return { option: nameOf(world, is), from };
  });
  return { courses, turns: { leaders, found: "reworking" } };
}

/** Sets the third of the seeds that drew it lowest against the third that drew it highest. */
function turnAmongSeeds(world: World, goals: Goals, drawn: readonly number[], low: number): Sensitivity["turns"] {
  const order = ranked(drawn.keys(), (seed) => -(drawn[seed] as number));
  const third = Math.floor(order.length / 3);
  const among = (seeds: readonly number[]): Goals => goals.map((own) => seeds.map((seed) => own[seed] as number));
  const pair = reversal(among(order.slice(0, third)), among(order.slice(order.length - third)));
  if (!pair) return null;
  // The low end's leader adds to its lead up to the turning point, and gives it back after.
  let lead = 0;
  const leads = order.map((seed) => {
    lead += (goals[pair[0]]?.[seed] as number) - (goals[pair[1]]?.[seed] as number);
    return lead;
  });
  const peak = leads.indexOf(Math.max(...leads));
  const from = mean(order.slice(peak, peak + 2).map((seed) => drawn[seed] as number));
  return {
    leaders: pair.map((option, at) => ({ option: nameOf(world, option), from: at ? from : low })),
    found: "seeds",
  };
}

/** Ties share their mean rank. */
function ranksOf(values: readonly number[]): number[] {
  const order = ranked(values.keys(), (at) => -(values[at] as number));
  const ranks = values.map(() => 0);
  for (const tied of groupBy(order.keys(), (rank) => values[order[rank] as number]?.toPrecision(10)).values()) {
    const shared = mean(tied);
    for (const rank of tied) ranks[order[rank] as number] = shared;
  }
  return ranks;
}

function slopeOf(values: readonly number[], on: readonly number[]): number {
  const centre = mean(on);
  return sum(on.map((x, at) => (x - centre) * (values[at] as number))) / sum(on.map((x) => (x - centre) ** 2));
}

/** Each seed's goals with its assumptions as expected and no shocks, so that they differ only by what seats chose. */
function byChoicesAlone(world: World, families: readonly Family[]): Goals {
  const change = { assumed: expectedIn(world), without: ["shocks"] } as const;
  const endings = families.map((runs) => runs.map((run) => reworked(world, run, change)));
  return world.options.map((_, option) => endings.map((runs) => mean(runs.map((all) => all[option]?.goal as number))));
}

/** For each assumption, the options under which the worth of the seats' choices went with it beyond chance. */
function reactionsIn(
  world: World,
  families: readonly Family[],
  ranged: readonly Assumption[],
  draws: Goals,
): Sensitivity["reactions"][] {
  const seeds = families.length;
  const goals = seeds < FEWEST.patterns ? null : ifWorkable(() => byChoicesAlone(world, families));
  if (!goals) return ranged.map(() => null);
  const targets = goals.flatMap((values, option) => {
    const ranks = standardised(values) && standardised(ranksOf(values));
    return ranks ? [{ option: nameOf(world, option), values, ranks }] : [];
  });
  const columns = draws.map((drawn) => standardised(ranksOf(drawn)) ?? []);
  const correlated = (column: readonly number[], ranks: readonly number[], order: readonly number[]): number =>
    column.reduce((total, rank, at) => total + rank * (ranks[order[at] as number] as number), 0);
  const chanceOf = againstShuffles(seeds, (order) =>
    Math.max(0, ...columns.flatMap((column) => targets.map(({ ranks }) => Math.abs(correlated(column, ranks, order))))),
  );
  return ranged.map(({ low, high }, at) =>
    targets.flatMap(({ option, values, ranks }) => {
      const correlation = correlated(columns[at] ?? [], ranks, range(seeds));
      const byChance = chanceOf(Math.abs(correlation));
      // A straight line overshoots a reaction that sets in all at once.
      const most = Math.max(...values) - Math.min(...values);
      const swing = Math.min(most, Math.max(-most, slopeOf(values, draws[at] ?? []) * (high - low)));
      return byChance <= BY_CHANCE ? { option, correlation, swing, byChance } : [];
    }),
  );
}

const changeOf = (from = 0, to = 0): number => (isNil(to - from, from) ? 0 : to - from);

/** Its ends may be alike, with a peak or a trough between them. */
function reachOf(course: readonly number[], reaction: number): number {
  const whole = course.map((goal, step) => goal + (reaction * step) / (course.length - 1));
  return changeOf(Math.min(...whole), Math.max(...whole));
}

export function assumptionsIn(world: World, families: readonly Family[]): Sensitivity[] {
  const ranged = world.assumptions.filter(({ low, high }) => low < high);
  const goals = world.options.map((_, option) => bySeed(families, (run) => goalIn(run, option)));
  const draws = ranged.map(({ name }) =>
    families.map(([run]) => run.assumptions.find((one) => one.name === name)?.value as number),
  );
  const allReactions = reactionsIn(world, families, ranged, draws);
  const all = ranged.map((assumption, at): Sensitivity => {
    const { courses, turns } = ifWorkable(() => byReworking(world, families, assumption)) ?? {};
    const reactions = allReactions[at] ?? null;
    const reaches = world.options.map(({ name }, option) =>
      reachOf(courses?.[option] ?? [0, 0], reactions?.find((one) => one.option === name)?.swing ?? 0),
    );
    // Reworking holds the choices still, so where they react the seeds as played tell better.
    const played = reactions?.length || !courses ? turnAmongSeeds(world, goals, draws[at] ?? [], assumption.low) : null;
    return {
      ...assumption,
      weight: Math.max(...reaches),
      swings: courses?.map((course) => changeOf(course[0], course.at(-1))) ?? null,
      reactions,
      turns: played ?? turns ?? null,
    };
  });
  return ranked(all, ({ weight }) => weight);
}
