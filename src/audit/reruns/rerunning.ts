import type { RecordIndex } from "../../core/record.ts";
import type { Episode } from "../../experiments/episode.ts";
import { seeded } from "../../maths/random.ts";
import type { Verdict } from "../../report/audit/shape.ts";
import type { Setup } from "../../report/setup.ts";
import { Workbench } from "../../run/instruments.ts";
import type { Attendant } from "../../run/sitting.ts";
import { type Inquiry, notChecked, type Terms } from "../examiner.ts";
import { type Design, sureIn } from "./design.ts";
import { measuredAgain, measuredWhole } from "./measuring.ts";
import { orderVerdicts } from "./order.ts";
import { Playing } from "./playing.ts";
import { playedIn } from "./results.ts";
import { type Measures, movedIn, verdictOn, withEffect } from "./verdicts.ts";

interface Means {
  record: RecordIndex;
  setup: Setup;
  terms: Terms;
  folder: string;
  maxCalls: number;
  attendant: Attendant;
}

/** The record's own lists have been tested already, so these get half the level. */
const STRICTNESS = 2;
const LISTS = "Options shown again in new orders";

async function listsVerdicts(
  lists: NonNullable<Design["lists"]>,
  playing: Playing,
  record: RecordIndex,
  seed: number,
): Promise<Verdict[]> {
  const recordsOf = (episodes: readonly Episode[]): RecordIndex[] =>
    episodes.flatMap((one) => playing.recordOf(one) ?? []);
  const verdicts = orderVerdicts(recordsOf(lists.before), seed, STRICTNESS);
  if (verdicts.length === 0) return [notChecked("order-bias", playing.failure ?? "No model gave an answer.", LISTS)];
  const placed = verdicts.filter(({ figures }) => figures?.place !== undefined);
  const wasFound = (): boolean => orderVerdicts([record], seed).some(({ flagged }) => flagged);
  const leaning = placed.find(({ flagged }) => flagged) ?? (wasFound() ? placed[0] : undefined);
  if (leaning) await playing.play(lists.after);
  const repeats = lists.questions.map((question) => ({ question }));
  const shown = (verdict: Verdict): Verdict =>
    verdict === leaning
      ? withEffect(
          verdict,
          recordsOf(lists.after),
          measuredAgain({ ...lists, repeats }, playing, seeded(seed, "effect")),
        )
      : verdict;
  return verdicts.map((one) => ({
    ...shown(one),
    basis: "simulated",
    about: one.about ? `${LISTS}, to ${one.about}` : LISTS,
  }));
}

/** Plays a design, cheapest parts first, and judges whatever finished. */
export async function rerun(design: Design, means: Means): ReturnType<Inquiry["carryOut"]> {
  const { record, setup, terms, folder, maxCalls, attendant } = means;
  const { seed, concurrency } = terms;
  const back = (text: string): string => design.trials.reduce((now, { swap }) => swap.back?.(now) ?? now, text);
  const playing = new Playing(folder, { maxCalls, concurrency }, attendant, back);
  await playing.play(sureIn(design, "again"));
  const verdicts = design.lists ? await listsVerdicts(design.lists, playing, record, seed) : [];

  const trials = design.trials
    .filter(({ again, whole }) => again ?? whole)
    .map((trial) => ({ trial, measures: {} as Measures }));
  for (const { trial, measures } of trials) {
    const { swap, again } = trial;
    const measure = again && measuredAgain(again, playing, seeded(seed, swap.check), swap.seats);
    if (!measure?.playings) continue;
    measures.again = measure;
    if (!again?.corrected || !movedIn(measure, "again")) continue;
    await playing.play([...again.corrected.before, ...again.corrected.after]);
    const corrected = measuredAgain({ ...again, ...again.corrected }, playing, seeded(seed, swap.check, "corrected"));
    if (corrected.playings > 0) measures.corrected = corrected;
  }

  await playing.play(sureIn(design, "whole"));
  const workbench = new Workbench(setup, attendant);
  try {
    const { embed } = workbench.instruments(() => {});
    for (const { trial, measures } of trials) {
      const random = seeded(seed, trial.swap.check, "whole");
      measures.whole =
        trial.whole && (await measuredWhole(trial.whole, playing, random, { audited: playedIn(record), embed }));
    }
  } finally {
    await workbench.close();
  }

  for (const { trial, measures } of trials) {
    const lack = playing.failure ?? (measures.again || measures.whole ? undefined : "No model gave an answer.");
    const verdict = verdictOn(trial, measures, lack);
    verdicts.push(
      verdict.check === "order-bias" ? { ...verdict, about: "Seats and remarks in reverse order" } : verdict,
    );
  }
  return { verdicts, usage: playing.usage, failure: playing.failure };
}
