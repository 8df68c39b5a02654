import type { Random } from "../../maths/random.ts";
import { mean, sum } from "../../maths/statistics.ts";
import type { Frame, Values } from "./formula.ts";
import type { Assumption, Effects, Happening, Option, Shock, Stakeholder, World } from "./world.ts";

// The arithmetic of one option's course. It asks nobody, so a run can be worked out again with one thing changed.

/** What chance and the seats put into a period. */
export interface Deeds {
  shocks: readonly { name: string }[];
  /** An action of null changes nothing. */
  acts: readonly { stakeholder: string; action: string | null }[];
  moves: readonly { indicator: string; by: number }[];
}

export interface Passed extends Deeds {
  /** The indicators at its end. */
  values: Values;
}

/** An option under some assumptions, with the periods that it has been through. */
export interface Course<Period extends Passed = Passed> {
  world: World;
  option: Option;
  assumed: Values;
  past: readonly Period[];
}

export interface Ending {
  end: Values;
  /** For each stakeholder, in points. Null for one with no stakes. */
  gains: (number | null)[];
  goal: number;
  /** Null if the brief does not say what a bad end is. */
  isBad: boolean | null;
}

/** Even over its range, or triangular around its likely value. */
export function drawnFrom({ low, high, likely }: Assumption, random: Random): number {
  const [lot, width] = [random(), high - low];
  if (likely === null) return low + lot * width;
  return lot * width < likely - low
    ? low + Math.sqrt(lot * width * (likely - low))
    : high - Math.sqrt((1 - lot) * width * (high - likely));
}

/** Each assumption at its likely value, or the middle of its range. */
export const expectedIn = ({ assumptions }: World): Values =>
  Object.fromEntries(assumptions.map(({ name, low, high, likely }) => [name, likely ?? (low + high) / 2]));

/** A course as a seat can know it, which is not told what was drawn. */
export const asExpected = (course: Omit<Course, "assumed">): Course => ({
  ...course,
  assumed: expectedIn(course.world),
});

/** As the next period begins, or at the end. */
export function frameOf({ world, option, assumed, past }: Course): Frame {
  const { start } = world;
  const last = past.at(-1)?.values ?? start;
  const period = Math.min(past.length + 1, world.periods.length);
  return { period, assumed, levers: option.levers, start, last, now: last };
}

const isOpen = ({ when, once }: Happening, frame: Frame, isSpent: () => boolean): boolean =>
  !(once && isSpent()) && when?.at(frame) !== 0;

/** Those that could strike in the next period. */
export function openShocks(course: Course): Shock[] {
  const frame = frameOf(course);
  const hasStruck = (name: string): boolean =>
    course.past.some(({ shocks }) => shocks.some((one) => one.name === name));
  return course.world.shocks.filter((shock) => isOpen(shock, frame, () => hasStruck(shock.name)));
}

/** There is one lot for each of the world's shocks. Options share them, so a shock that is as likely strikes them all. */
export function struckBy(lots: readonly number[], course: Course): Shock[] {
  const frame = frameOf(course);
  return openShocks(course).filter(
    (shock) => shock.chance && (lots[course.world.shocks.indexOf(shock)] as number) < shock.chance.at(frame),
  );
}

export function openActions({ name, actions }: Stakeholder, course: Course): Happening[] {
  const frame = frameOf(course);
  const wasTaken = (action: string): boolean =>
    course.past.some(({ acts }) => acts.some((one) => one.stakeholder === name && one.action === action));
  return actions.filter((action) => isOpen(action, frame, () => wasTaken(action.name)));
}

function effectsIn({ world, option, past }: Course, { shocks, acts }: Deeds): Effects {
  const called = <T extends { name: string }>(all: readonly T[] | undefined, name: string | null): T | undefined =>
    all?.find((one) => one.name === name);
  return [
    ...(past.length === 0 ? option.effects : []),
    ...option.eachPeriod,
    ...shocks.flatMap(({ name }) => called(world.shocks, name)?.effects ?? []),
    ...acts.flatMap((act) => called(called(world.stakeholders, act.stakeholder)?.actions, act.action)?.effects ?? []),
  ];
}

/** The indicators after the next period: each is its formula, plus effects and the referee's move, within its bounds. */
export function valuesAfter(course: Course, deeds: Deeds): Values {
  const before = frameOf(course);
  const pushes = new Map(deeds.moves.map(({ indicator, by }) => [indicator, by]));
  for (const { indicator, by } of effectsIn(course, deeds)) {
    pushes.set(indicator, (pushes.get(indicator) ?? 0) + by.at(before));
  }
  const frame = { ...before, now: { ...before.last } };
  for (const { indicator, formula } of course.world.order) {
    const { name, min, max } = indicator;
    frame.now[name] = Math.min(max, Math.max(min, formula.at(frame) + (pushes.get(name) ?? 0))) + 0;
  }
  return frame.now;
}

/** 100 points would be every indicator that it cares about crossing its whole range in its favour. */
export function gainOf({ stakes }: Stakeholder, values: Values): number | null {
  if (stakes.length === 0) return null;
  const gains = stakes.map(
    ({ indicator: { name, start, min, max }, weight }) => (weight * ((values[name] as number) - start)) / (max - min),
  );
  return (100 * sum(gains)) / sum(stakes.map(({ weight }) => Math.abs(weight)));
}

export function endingOf(course: Course): Ending {
  const [frame, { stakeholders, goal, badEnd }] = [frameOf(course), course.world];
  const gains = stakeholders.map((one) => gainOf(one, frame.last));
  return {
    end: frame.last,
    gains,
    goal: goal ? goal.at(frame) : mean(gains.filter((gain) => gain !== null)),
    isBad: badEnd && badEnd.at(frame) !== 0,
  };
}

/** Goes through every period with no seat to ask. */
export function workedOut(start: Omit<Course, "past">, deedsIn: (course: Course, period: number) => Deeds): Ending {
  const course = { ...start, past: [] as Passed[] };
  for (const period of start.world.periods.keys()) {
    const deeds = deedsIn(course, period);
    course.past.push({ ...deeds, values: valuesAfter(course, deeds) });
  }
  return endingOf(course);
}
