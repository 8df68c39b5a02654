import { InputError } from "../../core/errors.ts";
import { groupBy } from "../../maths/lists.ts";
import type { BenchResult } from "../../report/bench/shape.ts";
import { presetInWords } from "../../report/bench/words.ts";
import { freeFolder } from "../../run/folder.ts";
import { CONCURRENCY } from "../../run/outset.ts";
import type { Attendant } from "../../run/sitting.ts";
import { Batch } from "../batch.ts";
import type { Episode } from "../episode.ts";
import { type ExperimentProspect, estimateFor, notesOnCap } from "../experiment.ts";
import { designOf, idleFlags, type Play } from "./design.ts";
import type { BenchOptions } from "./options.ts";
import { presetIn, withPreset } from "./preset.ts";
import { publish } from "./publish.ts";
import { keptOf, resultOf } from "./result.ts";

export interface BenchProspect extends Omit<ExperimentProspect, "carryOut">, Pick<BenchResult, "refused" | "preset"> {
  carryOut(): Promise<BenchResult>;
}

/** After the deadline an episode begins only if its task has begun in another condition, so that pairs are whole. */
function until(deadline: number, plays: readonly Play[], hasRecord: (episode: Episode) => boolean) {
  const byEpisode = groupBy(plays, ({ episode }) => episode.id);
  const byTrial = groupBy(plays, ({ trial }) => trial);
  const begun = new Set<string>();
  return ({ id }: Episode): boolean => {
    const fellows = (byEpisode.get(id) ?? []).flatMap(({ trial }) => byTrial.get(trial) ?? []);
    const may =
      performance.now() < deadline || fellows.some(({ episode }) => begun.has(episode.id) || hasRecord(episode));
    if (may) begun.add(id);
    return may;
  };
}

/** Reads and checks the suites, with nothing yet written or sent. */
export async function planBench(suites: string[], given: BenchOptions, attendant: Attendant): Promise<BenchProspect> {
  const started = performance.now();
  const options = withPreset(given);
  const design = await designOf(suites, options, attendant);
  const { plays, refused, conditions } = design;
  for (const { name, reason } of refused) attendant.say(`Refused ${name}: ${reason}`);
  if (plays.length === 0) throw new InputError("Every task was refused, so there is nothing to run.");

  const { maxCalls, maxCost, concurrency = CONCURRENCY, minutes, workers, seed = 1 } = options;
  const folder = options.out ?? freeFolder(undefined, "bench");
  const episodes = plays.map(({ episode }) => episode);
  const hasRecord = ({ id }: Episode): boolean => Boolean(batch.fates.get(id)?.kept);
  const mayBegin = minutes === undefined ? undefined : until(started + minutes * 60_000, plays, hasRecord);
  const terms = { maxCalls, maxCost, concurrency: options.concurrency, workers, withReports: false, mayBegin };
  const batch = new Batch(folder, episodes, terms, keptOf);
  const pending = await batch.survey(attendant.signal);
  const notes = [...idleFlags(given, design), ...notesOnCap(batch, pending)];
  const preset = presetIn(given, design);
  for (const note of [...notes, ...presetInWords(preset)]) attendant.say(note);
  const models = [...new Set(episodes.map(({ scenario }) => scenario))].flatMap((scenario) => scenario.models);
  return {
    folder,
    refused,
    preset,
    conditions: [...new Set(conditions.map(({ name }) => name))],
    episodes: {
      all: episodes.length,
      cached: episodes.filter(({ id }) => batch.fates.get(id)?.cached).length,
      toRun: pending.length,
    },
    estimate: estimateFor(pending, ({ id }) => batch.fates.get(id)?.kept?.usage.calls ?? 0, concurrency),
    models: [...new Set(models.map(({ spec }) => spec))],
    recipients: [...new Set(models.flatMap(({ recipient }) => recipient ?? []))],
    carryOut: () =>
      batch.run(attendant, (stopped) => {
        const seconds = (performance.now() - started) / 1000;
        return publish(folder, resultOf(design, batch, { suites, seed, stopped, seconds, preset, notes }));
      }),
  };
}
