import type { Highs, Model } from "highs";

/** A bound that is left out is no bound. */
export interface Constraint {
  min?: number;
  max?: number;
}

export interface Variable {
  /** What one unit adds to the objective, which is maximised. */
  gain?: number;
  /** 0 unless given. */
  min?: number;
  max?: number;
  isWhole?: boolean;
  /** Its coefficient in each constraint that it is part of. */
  terms: readonly (readonly [constraint: number, coefficient: number])[];
}

interface Solution {
  /** `stopped` is any end without a proof, such as a limit reached. */
  status: "optimal" | "infeasible" | "stopped";
  /** Null if no feasible point was found. */
  values: number[] | null;
  objective: number;
  /** No feasible point has a higher objective. */
  bound: number;
  /** For a linear program, what the objective gains as each constraint's bound rises by one. */
  duals: number[];
  iterations: number;
}

/** Work is limited by counts and never by the clock, so that every machine gets the same answer. */
interface Limits {
  nodes?: number;
  iterations?: number;
}

/** A linear or integer program. Each solution starts from the last. */
interface Program {
  solve(limits?: Limits): Solution;
  add(variable: Variable): void;
  setGains(gains: readonly number[]): void;
  setRange(variable: number, min: number, max: number): void;
  setConstraint(constraint: number, bounds: Constraint): void;
  setTerm(constraint: number, variable: number, coefficient: number): void;
}

/** The program lasts as long as `use` runs, since its memory is not collected. */
export type Solver = <T>(
  constraints: readonly Constraint[],
  variables: readonly Variable[],
  use: (program: Program) => T,
) => T;

const NO_LIMIT = 2 ** 31 - 1;
const FEASIBLE = 2;
const OPTIONS = {
  output_flag: false,
  mip_rel_gap: 0,
  mip_abs_gap: 1e-9,
  primal_feasibility_tolerance: 1e-9,
  dual_feasibility_tolerance: 1e-9,
};

function programOf(highs: Highs, model: Model, isWhole: boolean): Program {
  const { optimal, infeasible } = highs.constants.modelStatus;
  return {
    solve({ nodes = NO_LIMIT, iterations = NO_LIMIT } = {}) {
      model.options.set({ mip_max_nodes: nodes, simplex_iteration_limit: Math.min(Math.ceil(iterations), NO_LIMIT) });
      model.run();
      const ended = model.getModelStatus();
      const status = ended === optimal ? "optimal" : ended === infeasible ? "infeasible" : "stopped";
      const isFound = status === "optimal" || Number(model.info.get("primal_solution_status")) === FEASIBLE;
      const { colValue, rowDual } = model.getSolution();
      const objective = isFound ? model.getObjectiveValue() : -Infinity;
      const stoppedAt = isWhole ? Number(model.info.get("mip_dual_bound")) : Infinity;
      return {
        status,
        values: isFound ? Array.from(colValue) : null,
        objective,
        bound: status === "stopped" ? stoppedAt : objective,
        duals: Array.from(rowDual),
        iterations: Math.max(0, Number(model.info.get("simplex_iteration_count"))),
      };
    },
    add({ gain = 0, min = 0, max = Infinity, terms }) {
      model.addCol(gain, min, max, { indices: terms.map(([at]) => at), values: terms.map(([, value]) => value) });
    },
    setGains: (gains) => void model.changeColsCost({ kind: "range", from: 0, to: gains.length - 1 }, gains),
    setRange: (variable, min, max) => void model.changeColBounds(variable, min, max),
    setConstraint: (at, { min = -Infinity, max = Infinity }) => void model.changeRowBounds(at, min, max),
    setTerm: (at, variable, coefficient) => void model.changeCoefficient(at, variable, coefficient),
  };
}

function solverOf(highs: Highs): Solver {
  const { variableType, objectiveSense } = highs.constants;
  return (constraints, variables, use) => {
    const shape = { numCols: variables.length, numRows: constraints.length };
    const starts = [0];
    for (const { terms } of variables) starts.push((starts.at(-1) as number) + terms.length);
    const terms = variables.flatMap((variable) => variable.terms);
    const isWhole = variables.some((variable) => variable.isWhole);
    const model = highs.createModel();
    try {
      model.options.set(OPTIONS);
      model.passModel({
        ...shape,
        sense: objectiveSense.maximize,
        colCost: variables.map(({ gain = 0 }) => gain),
        colLower: variables.map(({ min = 0 }) => min),
        colUpper: variables.map(({ max = Infinity }) => max),
        rowLower: constraints.map(({ min = -Infinity }) => min),
        rowUpper: constraints.map(({ max = Infinity }) => max),
        matrix: {
          ...shape,
          format: "csc",
          starts,
          indices: terms.map(([at]) => at),
          values: terms.map(([, value]) => value),
        },
        ...(isWhole && {
          integrality: variables.map((one) => (one.isWhole ? variableType.integer : variableType.continuous)),
        }),
      });
      return use(programOf(highs, model, isWhole));
    } finally {
      model.dispose();
    }
  };
}

let loading: Promise<Solver> | undefined;

/** HiGHS is 3.5 MB of WebAssembly, so it is compiled at first use. */
export function loadSolver(): Promise<Solver> {
  // The package declares its ES module as if it were CommonJS.
  loading ??= import("highs").then((module) => (module.default as unknown as () => Promise<Highs>)()).then(solverOf);
  return loading;
}
