import { scripted } from "../src/agents/strategies/scripted.ts";
import { range } from "../src/maths/lists.ts";
import { type Random, seeded, shuffled } from "../src/maths/random.ts";
import { drawnFrom, endingOf, struckBy, valuesAfter } from "../src/procedures/scenario/course.ts";
import type { Period, Playing } from "../src/procedures/scenario/outcome.ts";
import { scenario } from "../src/procedures/scenario/scenario.ts";
import { type World, worldOf } from "../src/procedures/scenario/world.ts";
import type { Family } from "../src/rehearsal/rehearse/seeds.ts";
import { sit } from "./table.ts";

// Generated scenarios whose answers are known, and runs of them that keep nothing on disk.

/** As a brief would have it. */
type Written = Record<string, unknown>;

/** Where nobody acts, a run is the procedure's arithmetic alone, which is far quicker without a record. */
function unseated(world: World, seed: number): Playing {
  const random = seeded("unseated", seed);
  const assumptions = world.assumptions.map((one) => ({ ...one, value: drawnFrom(one, random) }));
  const assumed = Object.fromEntries(assumptions.map(({ name, value }) => [name, value]));
  const lots = world.periods.map(() => world.shocks.map(() => random()));
  const options = world.options.map((option) => {
    const course = { world, option, assumed, past: [] as Period[] };
    for (const drawn of lots) {
      const shocks = struckBy(drawn, course).map(({ name }) => ({ name, by: "chance" as const, why: null }));
      const deeds = { shocks, acts: [], moves: [] };
      course.past.push({ ...deeds, values: valuesAfter(course, deeds) });
    }
    return { ...option, ...endingOf(course), periods: course.past };
  });
  return { ...world, caveat: "", stakeholders: [], goal: null, badEnd: null, assumptions, lots, options };
}

export async function played(written: Written, seeds: number, first = 1): Promise<[World, Family[]]> {
  const settings = scenario.settings.parse(written);
  const [world, answer] = [worldOf(settings), scripted({ name: "solver" })];
  const seats = world.stakeholders.flatMap(({ name, actions }) => (actions.length > 0 ? name : []));
  const families: Family[] = [];
  for (let seed = first; seed < first + seeds; seed++) {
    families.push([
      seats.length > 0 ? (await sit(scenario, { settings, seats, answer, seed })).outcome : unseated(world, seed),
    ]);
  }
  return [world, families];
}

export const gauge = (formula?: string) => ({ start: 0, min: -1000, max: 1000, formula });
const between = (random: Random, low: number, high: number): number => low + (high - low) * random();
const TOWN = { name: "Town", stakes: { welfare: 1 } };

/** Ranges of very different sizes, so that a wide one is not thereby an important one. `share` runs from 0 to 1. */
function anyAssumption(name: string, random: Random) {
  const width = 10 ** Math.floor(between(random, -1, 4));
  const low = width * Math.floor(between(random, -2, 3));
  return { name, range: { low, high: low + width }, share: `((${name} - (${low})) / ${width})` };
}

/**
 * Welfare turns on `key` more than on any other assumption, and not at all on `idle`. It does so in a straight line,
 * with a peak in mid-range, or only by provoking a stakeholder.
 */
export function withKeyAssumption(seed: number, how: "line" | "peak" | "reaction"): Written {
  const random = seeded("assumptions", seed);
  const periods = 2 + Math.floor(random() * 3);
  const [key, idle] = [anyAssumption("key", random), anyAssumption("idle", random)];
  const others = range(2 + Math.floor(random() * 3)).map((at) => anyAssumption(`other_${at}`, random));
  const lesser = others.map(({ share }) => `${between(random, -6, 6).toFixed(2)} * ${share}`);
  const direct = { line: `10 * ${key.share}`, peak: `40 * ${key.share} * (1 - ${key.share})`, reaction: "0" }[how];
  const provoked = { name: "Strike", when: `anger > ${between(random, 0.3, 0.7).toFixed(2)}` };
  // Anger is first seen in the second period, so strikes are made to cost as much over the rest.
  const effects = { wages: 1, welfare: (-10 * periods) / (periods - 1) };
  return {
    options: ["Wait", { name: "Build", set: { built: 1 } }],
    periods,
    assumptions: Object.fromEntries(shuffled([key, idle, ...others], random).map((one) => [one.name, one.range])),
    indicators: {
      welfare: gauge(`welfare + built * (${[direct, ...lesser].join(" + ")})`),
      anger: gauge(`built * ${key.share}`),
      wages: gauge(),
      weather: gauge(idle.share),
    },
    shocks: [{ name: "Storm", chance: 0.3, effects: { welfare: -4 } }],
    stakeholders: [
      TOWN,
      { name: "Union", stakes: { wages: 1 }, actions: how === "reaction" ? [{ ...provoked, effects }] : [] },
    ],
    goal: "welfare",
  };
}

/**
 * A collapse may come in the last period. Five gauges drift and are knocked about from the first. If it `isPlanted`,
 * `canary` shares a hidden cause with the collapse. Otherwise nothing that can be seen early has any bearing on it.
 */
export function withWarningSign(seed: number, isPlanted: boolean): Written {
  const random = seeded("warnings", seed);
  const periods = 4 + Math.floor(random() * 3);
  const names = shuffled(["canary", "decoy_1", "decoy_2", "decoy_3", "decoy_4"], random);
  const risk = isPlanted ? "canary_cause" : between(random, 0.3, 0.6).toFixed(2);
  return {
    options: ["Carry on"],
    periods,
    assumptions: Object.fromEntries(names.map((name) => [`${name}_cause`, { low: 0, high: 1 }])),
    indicators: {
      welfare: gauge(),
      ...Object.fromEntries(names.map((name) => [name, gauge(`${name} ${random() < 0.5 ? "+" : "-"} ${name}_cause`)])),
    },
    shocks: [
      ...names.map((name) => ({
        name: `Knock to ${name}`,
        chance: 0.5,
        effects: { [name]: between(random, 0.1, 0.4) },
      })),
      { name: "Collapse", when: `period = ${periods}`, chance: risk, effects: { welfare: -50 } },
    ],
    stakeholders: [TOWN],
    badEnd: "welfare < 0",
  };
}

/** Building changes welfare by an even draw around `edge`, and storms hit both options alike. */
export function withEdge(seed: number, edge: number): Written {
  const random = seeded("edge", seed);
  return {
    options: ["Wait", { name: "Build", effects: { welfare: "change" } }],
    periods: 2,
    assumptions: { change: { low: edge - 10, high: edge + 10 }, idle: { low: 0, high: 1 } },
    indicators: { welfare: gauge() },
    shocks: [{ name: "Storm", chance: between(random, 0.2, 0.8), effects: { welfare: -between(random, 10, 100) } }],
    stakeholders: [TOWN],
    goal: "welfare",
  };
}

/** The end is an even draw from 0 to `width`, plus `size` for each of a binomial number of windfalls. */
export function withKnownSpread(seed: number) {
  const random = seeded("spread", seed);
  const periods = 2 * (1 + Math.floor(random() * 3));
  const [width, size, chance] = [between(random, 10, 40), between(random, 5, 15), between(random, 0.2, 0.8)];
  const written = {
    options: [{ name: "Build", effects: { welfare: "gift" } }],
    periods,
    assumptions: { gift: { low: 0, high: width } },
    indicators: { welfare: gauge() },
    shocks: [{ name: "Windfall", chance, effects: { welfare: size } }],
    stakeholders: [TOWN],
    goal: "welfare",
  };
  const ways = (count: number): number => range(count).reduce((all, at) => (all * (periods - at)) / (at + 1), 1);
  const byShocks = periods * chance * (1 - chance) * size ** 2;
  return {
    written,
    mean: width / 2 + periods * chance * size,
    /** The share of the variance that arises in the second half. */
    stillOpen: byShocks / 2 / (byShocks + width ** 2 / 12),
    /** The share of all ends that are below this one. */
    below: (end: number): number =>
      range(periods + 1).reduce((total, count) => {
        const odds = ways(count) * chance ** count * (1 - chance) ** (periods - count);
        return total + odds * Math.min(1, Math.max(0, (end - count * size) / width));
      }, 0),
  };
}
