import { type Cell, sheet } from "../core/csv.ts";
import { range } from "../maths/lists.ts";
import { sum } from "../maths/statistics.ts";
import type { ExperimentResult, Figure } from "../report/experiment/shape.ts";

// An experiment's result as CSV files. What is not known is an empty cell.

const cellsOf = (figure: Figure | undefined): Cell[] => [figure?.n, figure?.mean, figure?.low, figure?.high];
const FIGURE = ["n", "mean", "low", "high"];

/** A factor or a measure that has the name of another column is told apart by a prefix. */
const apart = (names: readonly string[], taken: readonly string[], prefix: string): string[] =>
  names.map((name) => (taken.includes(name) ? `${prefix}.${name}` : name));

function episodesOf({ factors, measures, conditions, episodes }: ExperimentResult): string {
  const levels = new Map(conditions.map(({ name, levels }) => [name, factors.map((factor) => levels[factor])]));
  const seats = range(episodes.reduce((most, { lineup }) => Math.max(most, lineup?.length ?? 0), 0));
  const players = seats.flatMap((seat) => [`entrant_${seat + 1}`, `payoff_${seat + 1}`]);
  const own = ["seed", "repeat", "status", "reason", ...players];
  const rest = [
    "answers",
    "failed_answers",
    "failed_stages",
    "calls",
    "input_tokens",
    "output_tokens",
    "cost",
    "folder",
  ];
  const taken = ["condition", ...own, ...rest];
  return sheet(
    [
      "condition",
      ...apart(factors, taken, "factor"),
      ...own,
      ...apart(measures, [...taken, ...factors], "measure"),
      ...rest,
    ],
    episodes.map(({ usage, ...row }) => [
      row.condition,
      ...(levels.get(row.condition) ?? []),
      ...[row.seed, row.repeat, row.status, row.reason],
      ...seats.flatMap((seat) => [row.lineup?.[seat], row.payoffs?.[seat]]),
      ...measures.map((measure) => row.measures[measure]),
      ...[
        row.answers,
        sum(row.failures.map(({ count }) => count)),
        row.failedStages,
        usage.calls,
        usage.input,
        usage.output,
        usage.cost,
        row.folder,
      ],
    ]),
  );
}

/** By file name. Null for one that this experiment has no rows for. */
export function sheetsOf(result: ExperimentResult): Record<string, string | null> {
  const { conditions, measures } = result;
  const curves = conditions.flatMap(({ name, curves }) =>
    Object.entries(curves).flatMap(([curve, points]) =>
      points.map((point) => [name, curve, point.round, ...cellsOf(point)]),
    ),
  );
  const cells = conditions.flatMap(({ name, tournament }) =>
    (tournament?.cells ?? []).map(({ row, column, payoff, welfare }) => [
      name,
      row,
      column,
      ...cellsOf(payoff),
      ...cellsOf(welfare).slice(1),
    ]),
  );
  const means = conditions.flatMap(({ name, counts, baseline, ...figures }) =>
    measures.map((measure) => [
      ...[name, measure, counts.episodes, counts.failed, counts.unfinished],
      ...[...cellsOf(figures.measures[measure]), baseline, ...cellsOf(figures.differences[measure])],
    ]),
  );
  const compared = ["baseline", "pairs", "difference", "difference_low", "difference_high"];
  const played = ["n", "payoff", "payoff_low", "payoff_high", "welfare", "welfare_low", "welfare_high"];
  return {
    "episodes.csv": episodesOf(result),
    "conditions.csv": sheet(
      ["condition", "measure", "episodes", "failed", "unfinished", ...FIGURE, ...compared],
      means,
    ),
    "curves.csv": curves.length > 0 ? sheet(["condition", "curve", "round", ...FIGURE], curves) : null,
    "crossplay.csv": cells.length > 0 ? sheet(["condition", "row", "column", ...played], cells) : null,
  };
}
