import { sheet } from "../../core/csv.ts";
import { type Batch, episodeFolder } from "../../experiments/batch.ts";
import type { Playing } from "../../procedures/scenario/outcome.ts";
import { SIMULATED } from "../../procedures/scenario/prompts.ts";
import { FEWEST, type Rehearsal } from "../../report/scenario/shape.ts";
import type { Design } from "./design.ts";
import { earlyIn, findingsIn } from "./findings.ts";
import type { Family } from "./seeds.ts";

/** What is kept of an episode. */
export interface Kept {
  playing: Playing | null;
  /** Its own, without those that a fork copied. */
  calls: number;
}

/** The seeds whose own runs finished, each with as many forks as they all have. */
function finishedIn({ families }: Design, { fates }: Batch<Kept>): { seed: number; runs: Family }[] {
  const found = families.flatMap(([own, ...forks]) => {
    const [first, ...others] = [own, ...forks].map(({ id }) => {
      const fate = fates.get(id);
      return fate?.status === "finished" ? (fate.kept?.playing ?? null) : null;
    });
    return first ? [{ seed: own.seed, first, others: others.filter((run) => run !== null) }] : [];
  });
  const forks = Math.min(...found.map(({ others }) => others.length));
  return found.map(({ seed, first, others }) => ({ seed, runs: [first, ...others.slice(0, forks)] }));
}

function answersIn(families: readonly Family[], early: number): Rehearsal["answers"] {
  const answers = { person: 0, model: 0, script: 0, failed: 0 };
  const periods = families.flatMap((runs) =>
    runs.flatMap(({ options }, fork) => options.flatMap((option) => option.periods.slice(fork === 0 ? 0 : early))),
  );
  for (const { acts, ruledBy } of periods) {
    for (const source of [...acts.map((act) => act.source), ruledBy]) {
      if (source !== undefined) answers[source ?? "failed"]++;
    }
  }
  return answers;
}

function tooFewIn(seeds: number): string[] {
  const lacking = (least: number, what: string): string[] =>
    seeds < least
      ? [
          `There are too few seeds to tell ${what}: that takes ${least} or more, and there ${seeds === 1 ? "is" : "are"} ${seeds}.`,
        ]
      : [];
  return [
    ...lacking(FEWEST.intervals, "which option leads, or who gains"),
    ...lacking(FEWEST.patterns, "a warning sign from noise, or how the seats' reactions turn on an assumption"),
  ];
}

export function resultOf(design: Design, batch: Batch<Kept>, stopped: string | null): Rehearsal {
  const { world, scenario } = design;
  const families = finishedIn(design, batch).map(({ runs }) => runs);
  const [first] = families;
  const forks = (first?.length ?? 1) - 1;
  const runs = design.families.flatMap((episodes) =>
    episodes.map((episode, fork) => {
      const { status = "unfinished", reason = null } = batch.fates.get(episode.id) ?? {};
      return { seed: episode.seed, fork, folder: episodeFolder(episode), status, reason };
    }),
  );
  const { calls, cost, unpriced } = batch.ledger.spent;
  return {
    caveat: SIMULATED,
    question: scenario.outset.record.opening.question,
    notice: scenario.outset.setup.notice,
    finished: runs.every(({ status }) => status === "finished"),
    stopped,
    counts: {
      seeds: families.length,
      forks,
      runs: families.flat().length,
      forkedAt: forks > 0 ? earlyIn(world) + 1 : null,
    },
    tooFew: tooFewIn(families.length),
    periods: world.periods,
    indicators: world.indicators,
    baseline: world.options[world.baseline]?.name ?? "",
    goal: first?.[0].goal ?? null,
    badEnd: first?.[0].badEnd ?? null,
    ...findingsIn(world, families),
    answers: answersIn(families, earlyIn(world)),
    models: scenario.models.map(({ spec, small }) => ({ spec, small })),
    spent: { calls, cost: unpriced > 0 ? null : cost },
    notes: design.notes,
    runs,
  };
}

/** A row for each option in each run that counts. */
export function sheetOf(design: Design, batch: Batch<Kept>): string {
  const { assumptions, indicators, stakeholders } = design.world;
  const head = [
    ...["kind", "seed", "fork", "option", "goal", "bad end"],
    ...assumptions.map(({ name }) => `assumed: ${name}`),
    ...indicators.map(({ name }) => `end: ${name}`),
    ...stakeholders.map(({ name }) => `gain: ${name}`),
  ];
  const rows = finishedIn(design, batch).flatMap(({ seed, runs }) =>
    runs.flatMap((run, fork) =>
      run.options.map(({ name, goal, isBad, end, gains }) => [
        ...["simulated rehearsal, not a forecast", seed, fork, name, goal, isBad === null ? null : Number(isBad)],
        ...assumptions.map((one) => run.assumptions.find((drawn) => drawn.name === one.name)?.value),
        ...indicators.map((one) => end[one.name]),
        ...gains,
      ]),
    ),
  );
  return sheet(head, rows);
}
