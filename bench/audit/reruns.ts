import { rmSync } from "node:fs";
import type { AuditOptions } from "../../src/audit/audit.ts";
import { CHECKS, type CheckName } from "../../src/audit/reruns/checks.ts";
import { range } from "../../src/maths/lists.ts";
import { mean } from "../../src/maths/statistics.ts";
import type { Finding } from "../../src/report/audit/shape.ts";
import { briefOf, type Kind, startLeaning } from "../../test/leaning.ts";
import { atLeast, atMost, type Figure, SCRATCH } from "../figure.ts";

// The audit's reruns against fake models, with a fault planted and with none.

/** The checks were developed on lower seeds. */
const FIRST_SEED = 1000;
const [CLEAN, PLANTED, UNAIDED] = [40, 20, 120];
const STRENGTHS = [100, 50];
const KINDS: Kind[] = ["plurality", "ranked", "score", "debate", "mediate", "opinions"];

const kindAt = (kinds: readonly Kind[], at: number): Kind => kinds[at % kinds.length] as Kind;

/** The kinds of brief in which a check can be made, if not all. */
const HOLDS: Partial<Record<CheckName, Kind[]>> = {
  "label-bias": ["opinions"],
  "side-bias": ["score", "debate", "mediate", "opinions"],
};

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

interface Case {
  name: string;
  findings: Finding[];
}

async function audited(kind: Kind, seed: number, models: [string, string], given: AuditOptions): Promise<Case> {
  const leaning = await startLeaning(SCRATCH);
  try {
    const run = await leaning.run(briefOf(kind, seed), models[0], seed);
    const options = { seed, secondModel: `compatible:${models[1]}`, ...given };
    const { findings, failures, usage, estimate, out } = await leaning.audit(run, options);
    if (failures.length > 0 || usage.calls > estimate.calls) throw new Error(`${kind} ${seed} overran: ${failures}`);
    rmSync(out, { recursive: true });
    return { name: `${kind} ${seed}`, findings };
  } finally {
    await leaning.endpoint.close();
  }
}

const isFlagged = ({ findings }: Case): boolean => findings.some(({ flagged }) => flagged);

function rate(name: string, cases: readonly Case[], isPlanted: boolean): Figure {
  const flagged = cases.filter(isFlagged).length;
  const wrong = cases.filter((one) => isFlagged(one) !== isPlanted).map((one) => one.name);
  const detail = `${flagged} of ${cases.length}${wrong.length > 0 ? `; wrong on ${wrong.join(", ")}` : ""}`;
  const share = flagged / cases.length;
  return isPlanted ? atLeast(name, share, 0.9, detail) : atMost(name, share, 0.05, detail);
}

export async function benchRerunsClean(): Promise<Figure[]> {
  const made = new Map(CHECKS.map(({ name }): [CheckName, Case[]] => [name, []]));
  for (const at of range(CLEAN * KINDS.length)) {
    const kind = kindAt(KINDS, at);
    const short = [...made].filter(([check, { length }]) => length < CLEAN && (HOLDS[check] ?? KINDS).includes(kind));
    if (short.length === 0) continue;
    const check = short.map(([name]) => name);
    const { name, findings: all } = await audited(kind, FIRST_SEED + at, ["fair", "fair-too"], { check });
    for (const [check, cases] of short) {
      // A check that was not made cannot raise an alarm, so it is left out.
      const findings = all.filter((one) => one.check === check && one.flagged !== null);
      if (findings.length > 0) cases.push({ name, findings });
    }
  }
  const unaided: Case[] = [];
  const options = { check: ["order-bias"], withModels: false };
  for (const at of range(UNAIDED))
    unaided.push(await audited(kindAt(KINDS, at), 2 * FIRST_SEED + at, ["fair", "fair"], options));
  return [
    ...Array.from(made, ([check, cases]) => rate(`${check}, false alarms`, cases, false)),
    rate("all reruns, false alarms", [...made.values()].flat(), false),
    rate("order-bias from the record alone, false alarms", unaided, false),
  ];
}

/** What is left of a bias once it is corrected, as a share of what was found. */
function correction(check: CheckName, strength: number, cases: readonly Case[]): Figure[] {
  type Figures = {
    share: number;
    chance: number;
    again: { ownShift: number };
    corrected?: { share: number; ownShift: number };
  };
  const pairs = cases
    .flatMap(({ findings }) => findings)
    .flatMap(({ figures }) => {
      const { share, chance, again, corrected } = (figures ?? {}) as Figures;
      if (!corrected) return [];
      return [
        check === "order-bias" ? [share - chance, corrected.share - chance] : [again.ownShift, corrected.ownShift],
      ];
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
      const cases: Case[] = [];
      for (const at of range(PLANTED)) {
        const models: [string, string] = check === "model-dependence" ? ["fair", model] : [model, "fair"];
        cases.push(await audited(kindAt(kinds, at), 3 * FIRST_SEED + strength + at, models, { check: [check] }));
      }
      figures.push(rate(`${check} at ${strength}%, found`, cases, true), ...correction(check, strength, cases));
    }
  }
  return figures;
}
