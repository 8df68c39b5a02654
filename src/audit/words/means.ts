import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import type { ModelInfo } from "../../core/model.ts";
import { defineProcedure, type Work } from "../../core/procedure.ts";
import { needsMultilingual } from "../../opinion/languages.ts";
import type { LeaningInstruments } from "../../opinion/leaning.ts";
import { setupOf } from "../../report/setup.ts";
import { type Estimate, estimateOf } from "../../run/estimate.ts";
import { type Choice, chooseInstruments, Workbench } from "../../run/instruments.ts";
import { CONCURRENCY } from "../../run/outset.ts";
import type { Attendant } from "../../run/sitting.ts";
import type { Terms } from "../examiner.ts";
import type { Subject } from "../subject.ts";

// What the checks that need a model have in common.

const SAMPLED = 200;

/** The sentence models for reading these texts, or why they cannot be read. */
export function readersFor({ run }: Subject, { embedder }: Terms, texts: readonly string[]): Choice | string {
  if (needsMultilingual(texts.slice(0, SAMPLED))) return "The entailment model reads English alone.";
  const choice = chooseInstruments(embedder ?? (run && setupOf(run.record).embedder), true);
  return choice.entailer ? choice : "It needs a local embedder, beside which the entailment model runs.";
}

export async function withReaders<T>(
  choice: Choice,
  attendant: Attendant,
  work: (instruments: LeaningInstruments) => Promise<T>,
): Promise<T> {
  const workbench = new Workbench(choice, attendant);
  try {
    const { entailer, notes } = await workbench.prepare();
    if (!entailer) throw new InputError(notes.join(" ").replace(/ Sources rest.*/, ""));
    return await work(workbench.instruments(() => {}));
  } finally {
    await workbench.close();
  }
}

const NOBODY = {
  question: "",
  present: 0,
  agents: 0,
  respondents: 0,
  sentences: 0,
  opinionTokens: 0,
  backgroundTokens: 0,
  ratings: { people: 0, sentences: 0 },
  votes: { people: 0, statements: 0, worded: 0 },
};

/** By the rates that runs are planned with. */
export function costOf(
  work: Work[],
  choice: Choice | undefined,
  model?: ModelInfo,
  concurrency = CONCURRENCY,
): Estimate {
  const name = "audit";
  const planned = defineProcedure({
    name,
    version: 1,
    settings: z.object({}),
    run: async () => null,
    plan: () => work,
  });
  const estimate = estimateOf([{ key: name, procedure: name, settings: {} }], {
    company: NOBODY,
    procedures: [planned],
    models: model ? [model] : [],
    ...(choice ?? chooseInstruments(undefined, true)),
    concurrency,
  });
  return model ? estimate : { ...estimate, cost: 0 };
}
