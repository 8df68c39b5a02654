import { range, ranked, uniqueBy } from "../../maths/lists.ts";
import { mean, sum } from "../../maths/statistics.ts";
import type { Period, Played } from "../../procedures/scenario/outcome.ts";
import type { World } from "../../procedures/scenario/world.ts";
import { FEWEST, type Findings, type Warning } from "../../report/scenario/shape.ts";
import { againstShuffles, BY_CHANCE, bySeed, type Family, goalIn, isNil, standardised } from "./seeds.ts";

const MOST_SHOWN = 3;
/** In standard errors: how well a sign must still do when each seed is judged by a level set without it. */
const HELD_OUT = 1.645;

/** Something that can be seen early, with its value in each seed. */
interface Observation {
  /** The same for one thing in different periods. */
  subject: string;
  period: number;
  values: number[];
  signAt(side: Side, level: number): Warning["sign"];
}

type Side = "below" | "above";

/** Seeds in the order of their values, and where a line may be drawn between them. */
interface Lines {
  order: number[];
  /** For each count of seeds below the line: what turns a sum of their ends into a correlation, or 0 for no line. */
  weights: number[];
}

function observationsIn(world: World, played: readonly Played[], early: number): Observation[] {
  return range(early).flatMap((at) => {
    const period = at + 1;
    const byNow = (test: (one: Period) => boolean): number[] =>
      played.map(({ periods }) => Number(periods.slice(0, period).some(test)));
    const indicators = world.indicators.map(
      ({ name: indicator }): Omit<Observation, "subject" | "period"> => ({
        values: played.map(({ periods }) => periods[at]?.values[indicator] as number),
        signAt: (side, level) => ({ kind: "indicator", indicator, side, level }),
      }),
    );
    const shocks = world.shocks.map(({ name: shock }): (typeof indicators)[number] => ({
      values: byNow((one) => one.shocks.some(({ name }) => name === shock)),
      signAt: (side) => ({ kind: "shock", shock, happened: side === "above" }),
    }));
    const actions = world.stakeholders.flatMap(({ name: stakeholder, actions: own }) =>
      own.map(({ name: action }): (typeof indicators)[number] => ({
        values: byNow(({ acts }) => acts.some((act) => act.stakeholder === stakeholder && act.action === action)),
        signAt: (side) => ({ kind: "action", stakeholder, action, happened: side === "above" }),
      })),
    );
    return [...shocks, ...actions, ...indicators].map((one, place) => ({ ...one, period, subject: String(place) }));
  });
}

function linesFor(values: readonly number[], order: number[], fewest: number): Lines {
  const { length } = order;
  const weights = order.map((seed, at) => {
    const [below, next] = [at + 1, values[order[at + 1] ?? seed] as number];
    const isLine = Math.min(below, length - below) >= fewest && !isNil(next - (values[seed] as number), next);
    return isLine ? Math.sqrt(length / (below * (length - below))) : 0;
  });
  return { order, weights };
}

/** The line that best parts bad ends from good. `ends` have a mean of 0. */
function bestLine({ order, weights }: Lines, ends: readonly number[]): { strength: number; side: Side; at: number } {
  let [total, best, place] = [0, 0, 0];
  for (let at = 0; at < order.length; at++) {
    total += ends[order[at] as number] as number;
    const strength = total * (weights[at] as number);
    if (Math.abs(strength) > Math.abs(best)) [best, place] = [strength, at];
  }
  return { strength: Math.abs(best), side: best > 0 ? "below" : "above", at: place };
}

function ruleFrom(values: readonly number[], lines: Lines, bad: readonly number[]): { side: Side; level: number } {
  const centre = mean(lines.order.map((seed) => bad[seed] as number));
  const { side, at } = bestLine(
    lines,
    bad.map((share) => share - centre),
  );
  return { side, level: mean(lines.order.slice(at, at + 2).map((seed) => values[seed] as number)) };
}

/** Each seed is judged by a level that was set without it, since the best level flatters the seeds that chose it. */
function shownIn(values: readonly number[], { order }: Lines, bad: readonly number[], fewest: number): boolean[] {
  return values.map((value, seed) => {
    const others = order.filter((other) => other !== seed);
    const { side, level } = ruleFrom(values, linesFor(values, others, fewest - 1), bad);
    return side === "below" ? value < level : value > level;
  });
}

/** For each seed, the share of its runs that ended badly. Where the brief does not say, that is the option's worst third. */
function badEndsIn(world: World, families: readonly Family[], option: number): number[] {
  if (world.badEnd) return bySeed(families, (run) => Number(run.options[option]?.isBad));
  const goals = Float64Array.from(families.flat(), (run) => goalIn(run, option)).sort();
  // Runs that tie stay together, so the line is the one that comes nearest to a third.
  const counts = range(goals.length).filter(
    (at) => at > 0 && !isNil((goals[at] as number) - (goals[at - 1] as number), goals[at]),
  );
  const [count = 0] = ranked(counts, (below) => -Math.abs(below - goals.length / 3));
  return bySeed(families, (run) => Number(goalIn(run, option) < (goals[count] as number) && count > 0));
}

/** What can be seen in the first `early` periods, which a seed's forks share, and foretells a bad end beyond chance. */
export function warningsIn(world: World, families: readonly Family[], early: number): Findings["warnings"] {
  const seeds = families.length;
  if (seeds < FEWEST.patterns) return { tried: null, early, signs: [] };
  const fewest = Math.max(3, Math.ceil(seeds / 20));
  const searches = world.options.flatMap(({ name }, option) => {
    const bad = badEndsIn(world, families, option);
    const ends = standardised(bad);
    const played = families.map(([run]) => run.options[option] as Played);
    const candidates = observationsIn(world, played, early)
      .map((one) => {
        const order = ranked(one.values.keys(), (seed) => -(one.values[seed] as number));
        return { ...one, lines: linesFor(one.values, order, fewest) };
      })
      .filter(({ lines }) => lines.weights.some((weight) => weight > 0));
    return ends ? [{ name, bad, ends, candidates }] : [];
  });
  const chanceOf = againstShuffles(seeds, (order) => {
    let most = 0;
    for (const { ends, candidates } of searches) {
      const moved = order.map((seed) => ends[seed] as number);
      for (const { lines } of candidates) most = Math.max(most, bestLine(lines, moved).strength);
    }
    return most;
  });
  const signs = searches.flatMap(({ name, bad, ends, candidates }) => {
    const passed = candidates
      .map((one) => ({ ...one, strength: bestLine(one.lines, ends).strength }))
      .filter(({ strength }) => chanceOf(strength) <= BY_CHANCE);
    // Of each thing its earliest sign, since a warning is worth more the sooner it comes.
    const earliest = ranked(
      uniqueBy(passed, ({ subject }) => subject),
      ({ strength }) => strength,
    );
    const checked = earliest.flatMap(({ values, lines, period, strength, signAt }) => {
      const { side, level } = ruleFrom(values, lines, bad);
      const shows = shownIn(values, lines, bad, fewest);
      const [shown, notShown] = [true, false].map((wanted) => {
        const those = bad.filter((_, seed) => shows[seed] === wanted);
        return { seeds: those.length, bad: mean(those) };
      }) as [Warning["shown"], Warning["shown"]];
      const warning = {
        option: name,
        period,
        sign: signAt(side, level),
        shown,
        notShown,
        byChance: chanceOf(strength),
      };
      const held = sum((standardised(shows.map(Number)) ?? []).map((sign, seed) => sign * (ends[seed] as number)));
      return held * Math.sqrt(seeds) >= HELD_OUT ? [{ warning, split: shows.join() }] : [];
    });
    return uniqueBy(checked, ({ split }) => split)
      .slice(0, MOST_SHOWN)
      .map(({ warning }) => warning);
  });
  return { tried: searches.flatMap(({ candidates }) => candidates).length, early, signs };
}
