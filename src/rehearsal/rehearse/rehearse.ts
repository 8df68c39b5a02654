import { existsSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { digestOf } from "../../core/digest.ts";
import { InputError } from "../../core/errors.ts";
import { isJson, isObject } from "../../core/json.ts";
import { Batch, type BatchOptions } from "../../experiments/batch.ts";
import type { Ended, Episode } from "../../experiments/episode.ts";
import { estimateFor, notesOnCap } from "../../experiments/experiment.ts";
import type { Scout } from "../../experiments/scouting.ts";
import type { Brief } from "../../formats/brief.ts";
import type { Playing } from "../../procedures/scenario/outcome.ts";
import { callsIn } from "../../report/result.ts";
import type { Rehearsal } from "../../report/scenario/shape.ts";
import { replace, writeResult } from "../../run/folder.ts";
import { recipientsOf } from "../../run/models.ts";
import { CONCURRENCY } from "../../run/outset.ts";
import type { Prospect } from "../../run/run.ts";
import type { Attendant } from "../../run/sitting.ts";
import { type DesignOptions, designOf } from "./design.ts";
import { type Kept, resultOf, sheetOf } from "./result.ts";

export interface RehearsalOptions extends DesignOptions, Pick<BatchOptions, "concurrency" | "maxCalls" | "maxCost"> {
  /** A folder that is new, empty, or holds a rehearsal, whose finished runs are then used again. */
  out?: string;
}

/** Read and checked, with nothing yet written or sent. The estimate is of the runs that are left. */
export interface RehearsalProspect extends Prospect<Rehearsal> {
  seeds: number;
  forks: number;
  runs: { all: number; cached: number; toRun: number };
}

const NOUNS = { whole: "a rehearsal", doing: "Rehearsing", one: "run" };

function keptOf({ record, result }: Ended, step: string): Kept {
  const from = record.opening.parent && record.startOf(record.opening.parent.step);
  const since = from ? record.positionOf(from) : 0;
  return {
    playing: (result.steps.find((one) => one.step === step)?.outcome as Playing | undefined) ?? null,
    calls: callsIn(record).filter(({ event }) => record.positionOf(event) >= since).length,
  };
}

/** The same for the same question, so that the same command carries on where it stopped. */
const usualFolder = ({ folder, question }: Brief): string =>
  join("folkmoot-runs", `${basename(resolve(folder))}-rehearsal-${digestOf(question).slice(0, 6)}`);

/** An experiment's folder is laid out in the same way, and like another question's it must not lose its result. */
function checkFolder(folder: string, question: string): void {
  const file = join(folder, "result.json");
  const text = existsSync(file) ? readFileSync(file, "utf8") : null;
  const result: unknown = text !== null && isJson(text) ? JSON.parse(text) : null;
  const isRehearsal = isObject(result) && "caveat" in result && "runs" in result;
  if (text === null || (isRehearsal && result.question === question)) return;
  const what = isRehearsal ? "the rehearsal of another question" : "something other than a rehearsal";
  throw new InputError(`This holds ${what}, and is never overwritten.`, { file: folder, fix: "Give another --out." });
}

/** Every seed's own run ends before any fork begins: forks copy them, and more seeds tell more than more forks. */
const SEEDS_FIRST: Scout<Kept> = {
  isOver: false,
  fault: null,
  among: (episodes) => episodes.filter(({ repeat }) => repeat === 1),
  learn() {},
};

/** Plays a brief's scenario on many seeds, each an ordinary run. The same call carries on one that was stopped. */
export async function planRehearsal(
  brief: Brief,
  options: RehearsalOptions,
  attendant: Attendant,
): Promise<RehearsalProspect> {
  const folder = options.out ?? usualFolder(brief);
  const design = await designOf(brief, options, folder, attendant);
  const { families, scenario, step } = design;
  const depth = families[0] ?? [];
  // Fork by fork, so that a rehearsal which stops early has as many for every seed.
  const episodes = [...depth.keys()].flatMap((fork) => families.map((family) => family[fork] as Episode));
  const parents = new Map(families.map(([own]) => [own.seed, own.id]));
  const mayBegin = ({ seed, repeat }: Episode): boolean =>
    repeat === 1 || batch.fates.get(parents.get(seed) ?? "")?.status === "finished";
  const { concurrency, maxCalls, maxCost } = options;
  checkFolder(folder, scenario.outset.record.opening.question);
  const batch: Batch<Kept> = new Batch(
    folder,
    episodes,
    { concurrency, maxCalls, maxCost, mayBegin, nouns: NOUNS },
    (ended) => keptOf(ended, step),
  );
  const pending = await batch.survey(attendant.signal);
  design.notes.push(...notesOnCap(batch, pending));
  for (const note of design.notes) attendant.say(note);

  async function finish(stopped: string | null): Promise<{ folder: string; result: Rehearsal }> {
    const { renderRehearsal } = await import("../../report/scenario/page.tsx");
    const result = resultOf(design, batch, stopped);
    await writeResult(folder, result);
    await replace(join(folder, "runs.csv"), sheetOf(design, batch));
    await replace(
      join(folder, "report.html"),
      renderRehearsal(result, (path) => existsSync(join(folder, path))),
    );
    return { folder, result };
  }
  return {
    seeds: families.length,
    forks: depth.length - 1,
    runs: { all: episodes.length, cached: episodes.length - pending.length, toRun: pending.length },
    estimate: estimateFor(pending, ({ id }) => batch.fates.get(id)?.kept?.calls ?? 0, concurrency ?? CONCURRENCY),
    models: scenario.models.map(({ spec }) => spec),
    recipients: scenario.models.length > 0 ? await recipientsOf(scenario.outset.setup, attendant) : [],
    carryOut: () => batch.run(attendant, finish, SEEDS_FIRST),
  };
}
