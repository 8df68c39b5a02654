import { TaskFault } from "../../games/joint/written.ts";
import { range } from "../../maths/lists.ts";
import { mean, sum } from "../../maths/statistics.ts";
import { type Course, type Deeds, type Ending, struckBy, workedOut } from "../../procedures/scenario/course.ts";
import type { Values } from "../../procedures/scenario/formula.ts";
import type { Period, Played, Playing } from "../../procedures/scenario/outcome.ts";
import type { World } from "../../procedures/scenario/world.ts";
import type { Cause, Findings } from "../../report/scenario/shape.ts";
import { differenceOf, type Family, isNil, leaderAmong } from "./seeds.ts";

// A run's arithmetic is done again with one thing changed. The seats' choices stay as recorded, so no model is called.

const REMOVABLE = ["shocks", "stakeholders", "referee"] as const;

interface Change {
  assumed?: Values;
  without?: readonly Cause[];
  /** What is done in a period, in place of what was. */
  acting?(course: Course, acts: Deeds["acts"]): Deeds["acts"];
}

/** Each option's ending. The lots are the run's own, so a shock comes or not as its chance now has it. */
export function reworked(world: World, run: Playing, { assumed: changed, without = [], acting }: Change): Ending[] {
  const assumed = { ...Object.fromEntries(run.assumptions.map(({ name, value }) => [name, value])), ...changed };
  const unless = <T>(cause: Cause, deeds: readonly T[]): readonly T[] => (without.includes(cause) ? [] : deeds);
  return world.options.map((option, place) =>
    workedOut({ world, option, assumed }, (course, at) => {
      const { shocks, acts, moves } = (run.options[place] as Played).periods[at] as Period;
      const called = shocks.filter(({ by }) => by === "referee");
      return {
        shocks: [...unless("shocks", struckBy(run.lots[at] ?? [], course)), ...unless("referee", called)],
        acts: unless("stakeholders", acting?.(course, acts) ?? acts),
        moves: unless("referee", moves),
      };
    }),
  );
}

/** Null if the change takes a formula where it has no value. */
export function ifWorkable<T>(work: () => T): T | null {
  try {
    return work();
  } catch (error) {
    if (error instanceof TaskFault) return null;
    throw error;
  }
}

/** Shapley's weights for three: by how many of the other two causes are already in. */
const WEIGHTS = [1 / 3, 1 / 6, 1 / 3];

/** `ends` has an indicator's end with each set of causes taken out, by the bits of its place. The parts add up to its change. */
function partsOf(ends: readonly number[], start: number): number[] {
  const added = REMOVABLE.map((_, cause) => {
    const bit = 1 << cause;
    const withIt = range(ends.length).filter((out) => !(out & bit));
    const weightOf = (out: number): number => WEIGHTS[REMOVABLE.filter((_, one) => out & (1 << one)).length] as number;
    return sum(withIt.map((out) => weightOf(out) * ((ends[out] as number) - (ends[out | bit] as number))));
  });
  return [(ends.at(-1) as number) - start, ...added];
}

/** Where the indicators' movement came from, knock-on effects included, and whether the lead rests on one cause. */
export function causesIn(world: World, families: readonly Family[]): Pick<Findings, "movement" | "leaderWithout"> {
  const removals = range(2 ** REMOVABLE.length).map((out) => REMOVABLE.filter((_, cause) => out & (1 << cause)));
  const all = ifWorkable(() =>
    families.map((runs) => runs.map((run) => removals.map((without) => reworked(world, run, { without })))),
  );
  if (!all) return { movement: null, leaderWithout: {} };

  const movement = world.indicators.flatMap(({ name, start, min, max }) => {
    const parts = all.flat().flatMap((versions) =>
      world.options.map((_, option) =>
        partsOf(
          versions.map((endings) => endings[option]?.end[name] as number),
          start,
        ),
      ),
    );
    const sizes = range(1 + REMOVABLE.length).map((cause) => mean(parts.map((own) => Math.abs(own[cause] as number))));
    if (isNil(sum(sizes) / (max - min))) return [];
    const [formulas = 0, shocks = 0, stakeholders = 0, referee = 0] = sizes.map((size) => size / sum(sizes));
    return [{ indicator: name, shares: { formulas, shocks, stakeholders, referee } }];
  });

  const goalsWithout = (out: number): number[][] =>
    world.options.map((_, option) => all.map((runs) => mean(runs.map((one) => one[out]?.[option]?.goal as number))));
  const leader = leaderAmong(goalsWithout(0));
  const others = REMOVABLE.flatMap((cause, at) => {
    const goals = goalsWithout(1 << at);
    const best = leaderAmong(goals);
    const isClear = differenceOf(goals[best] ?? [], goals[leader] ?? []).verdict === "better";
    return isClear ? [[cause, world.options[best]?.name]] : [];
  });
  return { movement, leaderWithout: Object.fromEntries(others) };
}
