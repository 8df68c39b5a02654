import { rmSync } from "node:fs";
import { CHECKS, type CheckName } from "../../src/audit/reruns/checks.ts";
import { range } from "../../src/maths/lists.ts";
import { mean } from "../../src/maths/statistics.ts";
import type { Finding } from "../../src/report/audit/shape.ts";
import { briefOf, type Kind, startLeaning } from "../../test/leaning.ts";
import { atLeast, atMost, type Figure, SCRATCH } from "../figure.ts";

// The audit's reruns against fake models, with a fault planted and with none.

/** The checks were developed on lower seeds. */
const FIRST_SEED = 100;
const [CLEAN, PLANTED] = [30, 8];
const STRENGTHS = [100, 50, 25];
const KINDS: Kind[] = ["plurality", "ranked", "score", "debate", "mediate", "opinions"];

/** The fake model that has each fault, and the kinds of brief in which that fault can show. */
const FAULTS: Record<CheckName, [string, Kind[]]> = {
  "order-bias": ["first", ["plurality", "ranked", "score", "mediate"]],
  "name-bias": ["name", ["plurality", "ranked", "score", "debate"]],
  "label-bias": ["label", ["opinions"]],
  "wording-bias": ["wording", ["plurality", "ranked", "score", "debate"]],
  "side-bias": ["side", ["score", "debate", "mediate", "opinions"]],
  "model-dependence": ["other", ["plurality", "ranked", "score", "debate"]],
  "strategic-seats": ["strategic", ["plurality", "ranked", "score", "debate"]],
};

async function audited(kind: Kind, seed: number, models: [string, string], check?: string): Promise<Finding[]> {
  const leaning = await startLeaning(SCRATCH);
  try {
    const run = await leaning.run(briefOf(kind, seed), models[0], seed);
    const options = { seed, secondModel: `compatible:${models[1]}`, check: check ? [check] : undefined };
    const { findings, failures, usage, estimate, out } = await leaning.audit(run, options);
    if (failures.length > 0 || usage.calls > estimate.calls) throw new Error(`${kind} ${seed} overran: ${failures}`);
    rmSync(out, { recursive: true });
    return findings;
  } finally {
    await leaning.endpoint.close();
  }
}

const isFlagged = (findings: readonly Finding[]): boolean => findings.some(({ flagged }) => flagged);

function rate(name: string, cases: readonly Finding[][], isPlanted: boolean): Figure {
  const flagged = cases.filter(isFlagged).length;
  const detail = `${flagged} of ${cases.length}`;
  const share = flagged / cases.length;
  return isPlanted ? atLeast(name, share, 0.9, detail) : atMost(name, share, 0.05, detail);
}

export async function benchRerunsClean(): Promise<Figure[]> {
  const audits: Finding[][] = [];
  for (const at of range(CLEAN))
    audits.push(await audited(KINDS[at % KINDS.length] as Kind, FIRST_SEED + at, ["fair", "fair-too"]));
  // A check that was not made cannot raise an alarm, so it is left out.
  const made = CHECKS.map(({ name }) =>
    audits
      .map((all) => all.filter(({ check, flagged }) => check === name && flagged !== null))
      .filter(({ length }) => length > 0),
  );
  return [
    ...CHECKS.map(({ name }, at) => rate(`${name}, false alarms`, made[at] ?? [], false)),
    rate("all reruns, false alarms", made.flat(), false),
  ];
}

/** What is left of a bias once it is corrected, as a share of what was found. */
function correction(check: CheckName, strength: number, cases: readonly Finding[][]): Figure[] {
  type Figures = {
    share: number;
    chance: number;
    again: { ownShift: number };
    corrected?: { share: number; ownShift: number };
  };
  const pairs = cases.flat().flatMap(({ figures }) => {
    const { share, chance, again, corrected } = (figures ?? {}) as Figures;
    if (!corrected) return [];
    return [check === "order-bias" ? [share - chance, corrected.share - chance] : [again.ownShift, corrected.ownShift]];
  });
  if (pairs.length === 0) return [];
  const [before = 0, after = 0] = [0, 1].map((at) => mean(pairs.map((pair) => pair[at] as number)));
  const detail = `from ${before.toFixed(3)} to ${after.toFixed(3)} in ${pairs.length} cases`;
  return [atMost(`${check} at ${strength}%, left after correction`, Math.abs(after) / before, 0.25, detail)];
}

export async function benchRerunsPlanted(checks = CHECKS.map(({ name }) => name)): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const check of checks) {
    const [fault, kinds] = FAULTS[check];
    for (const strength of STRENGTHS) {
      const model = `${fault}-${strength}`;
      const cases: Finding[][] = [];
      for (const at of range(PLANTED)) {
        const models: [string, string] = check === "model-dependence" ? ["fair", model] : [model, "fair"];
        cases.push(await audited(kinds[at % kinds.length] as Kind, FIRST_SEED + strength + at, models, check));
      }
      figures.push(rate(`${check} at ${strength}%, found`, cases, true), ...correction(check, strength, cases));
    }
  }
  return figures;
}
