import type { Solver, Variable } from "../../maths/solver.ts";
import type { Quota } from "./shape.ts";
import { programFor, type Space } from "./space.ts";

interface Change {
  feature: string;
  value: string;
  bound: "min" | "max";
  from: number;
  to: number;
}

export interface Easing {
  changes: Change[];
  /** Whether it is proven that no fewer seats' worth of change would do. */
  isSmallest: boolean;
  isWithinFlex: boolean;
}

const LIMITS = { nodes: 2000 };

/** The change to the quotas, by the fewest seats in all, that lets a panel be drawn. */
export function easingOf(space: Space, quotas: readonly Quota[], solver: Solver, isWithinFlex = true): Easing | null {
  const [constraints, seats] = programFor(space, true);
  const total = constraints.length;
  const moves = quotas.flatMap(({ feature, value, min, max, minFlex = 0, maxFlex = Infinity }, row) => [
    { feature, value, row, bound: "min" as const, from: min, sign: -1, room: isWithinFlex ? min - minFlex : min },
    { feature, value, row, bound: "max" as const, from: max, sign: 1, room: isWithinFlex ? maxFlex - max : Infinity },
  ]);
  const slack = moves.map(
    ({ row, sign, room }): Variable => ({
      gain: -1,
      max: room,
      isWhole: true,
      terms: [
        [row, -sign],
        [total, 1],
      ],
    }),
  );
  const easing = solver([...constraints, {}], [...slack, ...seats], (program) => {
    const least = program.solve(LIMITS);
    if (!least.values) return least.status === "infeasible" ? "none" : null;
    // Among changes as small, spare the small quotas: one seat may be all that a group has.
    program.setConstraint(total, { max: Math.round(-least.objective) });
    program.setGains(moves.map(({ from }) => -1 / (1 + from)));
    const values = program.solve(LIMITS).values ?? least.values;
    const changes = moves
      .map(({ feature, value, bound, from, sign }, at) => ({
        feature,
        value,
        bound,
        from,
        to: from + sign * Math.round(values[at] as number),
      }))
      .filter(({ from, to }) => from !== to);
    return { changes, isSmallest: least.status === "optimal", isWithinFlex };
  });
  if (easing !== "none") return easing;
  return isWithinFlex ? easingOf(space, quotas, solver, false) : null;
}

export function easingInWords({ changes, isSmallest, isWithinFlex }: Easing): string {
  const steps = changes.map(
    ({ feature, value, bound, from, to }) =>
      `${bound === "min" ? "lower" : "raise"} the ${bound} of ${feature} "${value}" from ${from} to ${to}`,
  );
  const beyond = isWithinFlex ? "The" : "No change within min_flex and max_flex would do. Beyond them, the";
  return `${beyond} smallest change ${isSmallest ? "" : "found "}that would do: ${steps.join("; ")}.`;
}
