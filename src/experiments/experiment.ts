import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { type Experiment, readExperiment } from "../formats/experiment.ts";
import { rounded, sum } from "../maths/statistics.ts";
import { isLocal } from "../models/spec.ts";
import type { ExperimentResult } from "../report/experiment/shape.ts";
import { count } from "../report/phrases.ts";
import type { Estimate } from "../run/estimate.ts";
import { replace, writeResult } from "../run/folder.ts";
import { recipientsOf } from "../run/models.ts";
import { CONCURRENCY } from "../run/outset.ts";
import type { Prospect } from "../run/run.ts";
import type { Attendant } from "../run/sitting.ts";
import { Batch, type BatchOptions } from "./batch.ts";
import { compared } from "./compare.ts";
import { type Design, type DesignOptions, designOf } from "./design.ts";
import type { Episode } from "./episode.ts";
import { type Measured, measured, measuresIn } from "./measures.ts";
import { Pilot } from "./pilot.ts";
import { sheetsOf } from "./sheets.ts";

export interface ExperimentOptions extends DesignOptions, BatchOptions {
  /** A folder that is new, empty, or holds an experiment, whose finished episodes are then used again. */
  out?: string;
}

/** An experiment that has been read and checked, with nothing yet written or sent. The estimate is of what is left. */
export interface ExperimentProspect extends Omit<Prospect, "carryOut"> {
  folder: string;
  conditions: string[];
  episodes: { all: number; cached: number; toRun: number };
  carryOut(): Promise<ExperimentResult>;
}

const PAYOFF = "players.*.mean";

/** The same for the same file, so that the same command carries on where it stopped. */
export function usualFolder(file: string): string {
  const place = resolve(dirname(file));
  const stem = basename(file).replace(/\.\w+$/, "");
  return join("folkmoot-runs", place === process.cwd() ? stem : `${basename(place)}-${stem}`);
}

/** `done` is the calls that an episode has already made. */
export function estimateFor(
  pending: readonly Episode[],
  done: (episode: Episode) => number,
  concurrency: number,
): Estimate {
  const parts = pending.map((episode) => {
    const { estimate, models } = episode.scenario;
    const isHosted = models.some(({ recipient }) => recipient !== null);
    return {
      estimate,
      left: Math.max(0, 1 - done(episode) / (estimate.calls || 1)),
      lanes: isHosted ? Math.min(concurrency, pending.length) : 1,
    };
  });
  const total = (key: "calls" | "input" | "output" | "cost"): number =>
    sum(parts.map(({ estimate, left }) => left * (estimate[key] ?? 0)));
  return {
    calls: Math.round(total("calls")),
    input: Math.round(total("input")),
    output: Math.round(total("output")),
    seconds: Math.ceil(sum(parts.map(({ estimate, left, lanes }) => (left * estimate.seconds) / lanes))),
    cost: parts.some(({ estimate }) => estimate.cost === null) ? null : rounded(total("cost"), 4),
    work: [],
    unplanned: [...new Set(parts.flatMap(({ estimate }) => estimate.unplanned))],
  };
}

/** What a cap on cost cannot see. */
export function notesOnCap({ ledger }: Pick<Batch<unknown>, "ledger">, episodes: readonly Episode[]): string[] {
  if (ledger.caps.maxCost === undefined) return [];
  const { unpriced } = ledger.spent;
  const embeds = episodes.some(({ scenario }) => !isLocal(scenario.outlook.embedder));
  return [
    ...(unpriced > 0 ? [`The cap on cost leaves out ${count(unpriced, "earlier call")} of unknown price.`] : []),
    ...(embeds ? ["The cap on cost leaves out what a hosted embedder charges."] : []),
  ];
}

function resultOf(
  experiment: Experiment,
  design: Design,
  batch: Batch<Measured>,
  stopped: string | null,
): ExperimentResult {
  const { notes, ...figures } = compared(design, batch.fates, {
    wanted: measuresIn(experiment),
    payoff: experiment.payoff ?? PAYOFF,
  });
  const [first] = design.conditions;
  const outset = first?.arms[0]?.scenario.outset;
  const { calls, cost, unpriced } = batch.ledger.spent;
  const { maxCalls = null, maxCost = null } = batch.ledger.caps;
  return {
    title: experiment.title ?? outset?.record.opening.question ?? "",
    notice: outset?.setup.notice ?? null,
    finished: figures.counts.unfinished === 0,
    stopped,
    seeds: design.seeds,
    repeats: experiment.repeats,
    factors: Object.keys(first?.levels ?? {}),
    entrants: design.entrants,
    spent: { calls, cost: unpriced > 0 ? null : cost, maxCalls, maxCost },
    notes: [...design.notes, ...notes],
    ...figures,
  };
}

async function publish(folder: string, result: ExperimentResult): Promise<ExperimentResult> {
  const { renderExperiment } = await import("../report/experiment/page.tsx");
  await writeResult(folder, result);
  for (const [name, text] of Object.entries(sheetsOf(result))) {
    await (text === null ? rm(join(folder, name), { force: true }) : replace(join(folder, name), text));
  }
  await replace(
    join(folder, "report.html"),
    renderExperiment(result, (path) => existsSync(join(folder, path))),
  );
  return result;
}

export async function planExperiment(
  given: string | Experiment,
  options: ExperimentOptions,
  attendant: Attendant,
): Promise<ExperimentProspect> {
  const experiment = typeof given === "string" ? await readExperiment(given) : given;
  const design = await designOf(experiment, options, attendant);
  const arms = design.conditions.flatMap((condition) => condition.arms);
  // Seed by seed, so that an experiment which stops early has whole pairs.
  const episodes = design.trials.flatMap((_, trial) => arms.map((arm) => arm.episodes[trial] as Episode));
  const [measures, payoff] = [measuresIn(experiment), (experiment.payoff ?? PAYOFF).split(".")];
  const payoffs = new Map(
    arms.map(({ scenario, seats }) => [scenario, seats.map((seat) => payoff.map((key) => (key === "*" ? seat : key)))]),
  );
  const folder = options.out ?? usualFolder(experiment.file);
  const batch = new Batch(folder, episodes, options, (ended, { scenario }) =>
    measured(ended, measures, payoffs.get(scenario) ?? [], experiment.payoff),
  );
  const pending = await batch.survey(attendant.signal);
  const pilot = new Pilot(experiment, design, (note) => attendant.say(note));
  for (const episode of episodes) {
    const fate = batch.fates.get(episode.id);
    if (fate?.cached && fate.kept) pilot.note(episode, fate.kept);
  }
  if (pilot.fault) throw pilot.fault;
  design.notes.push(...notesOnCap(batch, pending));
  for (const note of design.notes) attendant.say(note);
  const recipients = await Promise.all(arms.map(({ scenario }) => recipientsOf(scenario.outset.setup, attendant)));
  const done = ({ id }: Episode): number => batch.fates.get(id)?.kept?.usage.calls ?? 0;
  async function finish(stopped: string | null): Promise<ExperimentResult> {
    const result = await publish(folder, resultOf(experiment, design, batch, stopped));
    if (pilot.fault) throw pilot.fault;
    return result;
  }
  return {
    folder,
    conditions: design.conditions.map(({ name }) => name),
    episodes: {
      all: episodes.length,
      cached: episodes.filter(({ id }) => batch.fates.get(id)?.cached).length,
      toRun: pending.length,
    },
    estimate: estimateFor(pending, done, options.concurrency ?? CONCURRENCY),
    models: [...new Set(arms.flatMap(({ scenario }) => scenario.models.map(({ spec }) => spec)))],
    recipients: [...new Set(recipients.flat())],
    carryOut: () => batch.run(attendant, finish, pilot),
  };
}
