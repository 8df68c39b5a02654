import { groupBy, range, ranked } from "../../maths/lists.ts";
import { mean, sum } from "../../maths/statistics.ts";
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
const STEPS = 16;

/** The two options, if one is clearly ahead of the other at the low end and clearly behind at the high. */
function reversal(low: Goals, high: Goals): [number, number] | null {
  const [first, second] = [leaderAmong(low), leaderAmong(high)];
  const beats = (goals: Goals, a: number, b: number): boolean =>
    differenceOf(goals[a] ?? [], goals[b] ?? []).verdict === "better";
  return beats(low, first, second) && beats(high, second, first) ? [first, second] : null;
}

const nameOf = ({ options }: World, option: number): string => options[option]?.name as string;

/** Sets the assumption to each end of its range in every seed's own run. It is exact, and blind to reactions. */
function byReworking(
  world: World,
  families: readonly Family[],
  { name, low, high }: Assumption,
): Pick<Sensitivity, "swings" | "turns"> {
  function goalsAt(value: number): Goals {
    const endings = families.map(([run]) => reworked(world, run, { assumed: { [name]: value } }));
    return world.options.map((_, option) => endings.map((all) => all[option]?.goal as number));
  }
  const [atLow, atHigh] = [goalsAt(low), goalsAt(high)];
  const swings = atHigh.map((goals, option) => {
    const swing = mean(goals) - mean(atLow[option] ?? []);
    return isNil(swing, goals[0]) ? 0 : swing;
  });
  const pair = reversal(atLow, atHigh);
  if (!pair) return { swings, turns: null };
  const leaders = [{ option: nameOf(world, pair[0]), from: low }];
  let before = atLow;
  for (const step of range(STEPS)) {
    const width = (high - low) / STEPS;
    const goals = step + 1 === STEPS ? atHigh : goalsAt(low + width * (step + 1));
    const [was, is] = [leaderAmong(before), leaderAmong(goals)];
    const gapIn = (all: Goals): number => Math.abs(mean(all[was] ?? []) - mean(all[is] ?? []));
    const crossing = gapIn(before) / (gapIn(before) + gapIn(goals));
    if (was !== is) leaders.push({ option: nameOf(world, is), from: low + width * (step + crossing) });
    before = goals;
  }
  return { swings, turns: { leaders, found: "reworking" } };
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

/** For each assumption, its strongest rank correlation with an option's goal or its lead over the baseline. */
function seenAmongSeeds(
  world: World,
  goals: Goals,
  ranged: readonly Assumption[],
  draws: Goals,
): Sensitivity["seen"][] {
  const baseline = goals[world.baseline] ?? [];
  if (baseline.length < FEWEST.patterns) return draws.map(() => null);
  const targets = world.options.flatMap(({ name: option }, at) => {
    const own = goals[at] ?? [];
    const lead = own.map((goal, seed) => goal - (baseline[seed] as number));
    return [own, lead].flatMap((values) => {
      const ranks = standardised(values) && standardised(ranksOf(values));
      return ranks ? [{ option, isLead: values === lead, values, ranks }] : [];
    });
  });
  const columns = draws.map((drawn) => standardised(ranksOf(drawn)) ?? []);
  const correlated = (column: readonly number[], ranks: readonly number[], order: readonly number[]): number =>
    column.reduce((total, rank, at) => total + rank * (ranks[order[at] as number] as number), 0);
  const chanceOf = againstShuffles(baseline.length, (order) =>
    Math.max(0, ...columns.flatMap((column) => targets.map(({ ranks }) => Math.abs(correlated(column, ranks, order))))),
  );
  return ranged.map(({ low, high }, at) => {
    const found = targets.map((target) => ({
      ...target,
      correlation: correlated(columns[at] ?? [], target.ranks, range(baseline.length)),
    }));
    const [best] = ranked(found, ({ correlation }) => Math.abs(correlation));
    const byChance = chanceOf(Math.abs(best?.correlation ?? 0));
    if (!best || byChance > BY_CHANCE) return null;
    const { option, isLead, values, correlation } = best;
    return { option, isLead, correlation, swing: slopeOf(values, draws[at] ?? []) * (high - low), byChance };
  });
}

export function assumptionsIn(world: World, families: readonly Family[]): Sensitivity[] {
  const ranged = world.assumptions.filter(({ low, high }) => low < high);
  const goals = world.options.map((_, option) => bySeed(families, (run) => goalIn(run, option)));
  const draws = ranged.map(({ name }) =>
    families.map(([run]) => run.assumptions.find((one) => one.name === name)?.value as number),
  );
  const seen = seenAmongSeeds(world, goals, ranged, draws);
  const all = ranged.map((assumption, at): Sensitivity => {
    const { swings = null, turns } = ifWorkable(() => byReworking(world, families, assumption)) ?? {};
    const weight = Math.max(0, ...[...(swings ?? []), seen[at]?.swing ?? 0].map(Math.abs));
    const turn = turns ?? turnAmongSeeds(world, goals, draws[at] ?? [], assumption.low);
    return { ...assumption, weight, swings, seen: seen[at] ?? null, turns: turn };
  });
  return ranked(all, ({ weight }) => weight);
}
