import type { RecordIndex } from "../../core/record.ts";
import { seeded } from "../../maths/random.ts";
import type { Verdict } from "../../report/audit/shape.ts";
import type { Setup } from "../../report/setup.ts";
import { Workbench } from "../../run/instruments.ts";
import type { Attendant } from "../../run/sitting.ts";
import { type Inquiry, notChecked, type Terms } from "../examiner.ts";
import type { CheckName } from "./checks.ts";
import { type Asking, type Design, episodesIn, firstIn, type Trial } from "./design.ts";
import { DOUBTFUL, FIRST_SHARE, levelFor } from "./levels.ts";
import { type Measure, measuredAgain, measuredWhole, type Test } from "./measuring.ts";
import { orderBiasIn } from "./order.ts";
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

const LISTS = "Options shown again in new orders";

async function listsVerdicts(
  { repeats, shown, corrected }: NonNullable<Design["lists"]>,
  playing: Playing,
  { seed, level, wasFound }: { seed: number; level: number; wasFound: boolean },
): Promise<Verdict[]> {
  const record = playing.recordOf(shown);
  const verdicts = record ? orderBiasIn(record, seed, level).verdicts : [];
  if (verdicts.length === 0) return [notChecked("order-bias", playing.failure ?? "No model gave an answer.", LISTS)];
  const placed = verdicts.filter(({ figures }) => figures?.place !== undefined);
  const leaning = placed.find(({ flagged }) => flagged) ?? (wasFound ? placed[0] : undefined);
  if (leaning && corrected) {
    await playing.play([corrected.after]);
    const after = playing.recordOf(corrected.after);
    const effect = measuredAgain(repeats, [corrected], playing, { random: seeded(seed, "effect"), level });
    if (after) verdicts[verdicts.indexOf(leaning)] = withEffect(leaning, after, effect);
  }
  return verdicts.map((one) => ({
    ...one,
    basis: "simulated",
    about: one.about ? `${LISTS}, to ${one.about}` : LISTS,
  }));
}

/** Judges a trial's first answers, asks for more if they leave doubt, and tries the correction if it finds a bias. */
async function measuresAgain({ swap, again }: Trial, playing: Playing, { random, level }: Test): Promise<Measures> {
  if (!again) return {};
  const { repeats, first, further, corrected } = again;
  async function measured(askings: Asking[], share: number): Promise<Measure> {
    await playing.play(episodesIn(askings));
    return measuredAgain(repeats, askings, playing, { random, level: share * level }, swap.seats);
  }
  let measure = await measured([first], further ? FIRST_SHARE : 1);
  if (measure.playings === 0) return {};
  if (further && !movedIn(measure)) {
    const share = 1 - FIRST_SHARE;
    measure = measure.p <= DOUBTFUL ? await measured([first, further], share) : { ...measure, level: share * level };
  }
  const effect = corrected && movedIn(measure) && (await measured([corrected], 1));
  return { again: measure, ...(effect && effect.playings > 0 && { corrected: effect }) };
}

/** Plays a design, cheapest parts first, and judges whatever finished. */
export async function rerun(design: Design, means: Means): ReturnType<Inquiry["carryOut"]> {
  const { record, setup, terms, folder, maxCalls, attendant } = means;
  const { seed, concurrency } = terms;
  const back = (text: string): string => design.trials.reduce((now, { swap }) => swap.back?.(now) ?? now, text);
  const playing = new Playing(folder, { maxCalls, concurrency }, attendant, back);
  await playing.play(firstIn(design));
  const recorded = terms.wants("order-bias") ? orderBiasIn(record, seed) : { verdicts: [], spent: 0 };
  function levelOf(check: CheckName): number {
    const { again, whole } = design.trials.find(({ swap }) => swap.check === check) ?? {};
    const isOrder = check === "order-bias";
    return levelFor([again, whole, isOrder && design.lists].filter(Boolean).length, isOrder ? recorded.spent : 0);
  }
  const testOf = (check: CheckName, way: string): Test => ({ random: seeded(seed, check, way), level: levelOf(check) });
  const wasFound = recorded.verdicts.some(({ flagged }) => flagged);
  const verdicts = design.lists
    ? await listsVerdicts(design.lists, playing, { seed, level: levelOf("order-bias"), wasFound })
    : [];

  const trials: { trial: Trial; measures: Measures }[] = [];
  for (const trial of design.trials.filter(({ again, whole }) => again ?? whole)) {
    const measures = await measuresAgain(trial, playing, testOf(trial.swap.check, "again"));
    // Whole runs are dear, and could not unsay a flag. Those of strategic play show how far it moves the result.
    const isFound =
      (measures.again && movedIn(measures.again)) ||
      (trial.swap.check === "order-bias" && verdicts.some(({ flagged }) => flagged));
    const isSettled = isFound && !terms.whole && !trial.swap.seats;
    if (!isSettled || trial.again) trials.push({ trial: isSettled ? { ...trial, whole: undefined } : trial, measures });
  }

  await playing.play(episodesIn(trials.map(({ trial }) => trial.whole)));
  const workbench = new Workbench(setup, attendant);
  try {
    const { embed } = workbench.instruments(() => {});
    for (const { trial, measures } of trials) {
      const test = testOf(trial.swap.check, "whole");
      measures.whole =
        trial.whole && (await measuredWhole(trial.whole, playing, test, { audited: playedIn(record), embed }));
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
