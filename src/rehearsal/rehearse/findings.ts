import type { World } from "../../procedures/scenario/world.ts";
import type { Findings } from "../../report/scenario/shape.ts";
import { assumptionsIn } from "./assumptions.ts";
import { causesIn } from "./reworking.ts";
import type { Family } from "./seeds.ts";
import { leaderIn, optionsIn } from "./spread.ts";
import { warningsIn } from "./warnings.ts";

/** The periods that a seed's forks share. Warning signs are sought in them. */
export const earlyIn = ({ periods }: World): number => Math.floor(periods.length / 2);

/** Every family must have as many runs, so that no seed counts for more than another. */
export function findingsIn(world: World, families: readonly Family[]): Findings {
  const warnings = warningsIn(world, families, earlyIn(world));
  if (families.length === 0) {
    return { leader: null, options: [], warnings, assumptions: [], movement: [], leaderWithout: {} };
  }
  return {
    leader: leaderIn(world, families),
    options: optionsIn(world, families),
    warnings,
    assumptions: assumptionsIn(world, families),
    ...causesIn(world, families),
  };
}
