import { dirname, join } from "node:path";
import { InputError, RunStopped } from "../core/errors.ts";
import type { ModelSettings } from "../core/model.ts";
import { designOf } from "../experiments/design.ts";
import { planExperiment } from "../experiments/experiment.ts";
import { isModelName } from "../experiments/tournament.ts";
import type { Experiment } from "../formats/experiment.ts";
import type { TrainingFile } from "../formats/training.ts";
import type { ConditionResult } from "../report/experiment/shape.ts";
import type { Attendant } from "../run/sitting.ts";
import type { ChatBase } from "./chat.ts";
import type { Course } from "./course.ts";
import { dealtTests } from "./episodes/cases.ts";
import type { Shop } from "./shop.ts";

// Ad-hoc teams: a tournament of the base, the tuned model and any others, on the unseen cases.

const OWN = ["base", "tuned"];

function tournamentOf(training: TrainingFile, { base: model, cases: sizes }: Course, tuned: string | null): Experiment {
  const { crossPlay, unseen, briefs, cases, file, fault } = training;
  const [base] = [...unseen, ...briefs];
  if (!base || !crossPlay) throw fault(["crossPlay"], 'Cross-play needs a "brief" to play.', "Add one.");
  const { settings } = model as ChatBase;
  // Another model is played with the base's settings, or its temperature would tell against it.
  const as = (spec: string): ModelSettings => ({ ...(spec.startsWith("local") && settings), spec });
  const others = crossPlay.with.map((one) => {
    const entrant = typeof one === "string" && isModelName(one) ? { name: one, model: one } : one;
    return typeof entrant === "object" && typeof entrant.model === "string"
      ? { ...entrant, model: as(entrant.model) }
      : entrant;
  });
  // Only these seeds of that brief were compared with the training cases.
  const checked = dealtTests(briefs, unseen, cases.test ?? sizes.test).filter(({ setting }) => setting === base);
  const own = [settings, tuned === null ? settings : as(`local:${tuned}`)];
  return {
    file: join(dirname(file), "cross-play"),
    title: "Cross-play on unseen cases",
    base: { ...base, value: { ...base.value, model: settings } },
    grid: {},
    seeds: checked.slice(0, crossPlay.cases).map(({ seed }) => seed),
    repeats: 1,
    payoff: crossPlay.payoff,
    entrants: [...OWN.map((name, at) => ({ name, model: own[at] })), ...others],
    fault([key, at, ...rest], cause, fix) {
      const path = key === "entrants" ? ["with", Number(at) - OWN.length, ...rest] : [key ?? ""];
      return fault(["crossPlay", ...path], cause, fix);
    },
  };
}

/** Throws for what would stop it, before anything is trained. */
export async function vetCrossPlay(training: TrainingFile, course: Course, attendant: Attendant): Promise<void> {
  if (!course.isChat)
    throw training.fault(["crossPlay"], "Only a tuned chat model can enter cross-play.", "Remove it.");
  const { base, fault, ...rest } = tournamentOf(training, course, null);
  const placed = new Set<InputError>();
  const noting =
    (place: Experiment["fault"]): Experiment["fault"] =>
    (...given) => {
      const error = place(...given);
      placed.add(error);
      return error;
    };
  const tournament = { ...rest, base: { ...base, fault: noting(base.fault) }, fault: noting(fault) };
  await designOf(tournament, {}, attendant).catch((error: unknown) => {
    // A fault in another entrant's model comes with no place in the file.
    const isAdrift = error instanceof InputError && !placed.has(error);
    throw isAdrift ? training.fault(["crossPlay", "with"], error.message) : error;
  });
}

export async function playCross(training: TrainingFile, course: Course, shop: Shop): Promise<ConditionResult | null> {
  const began: Attendant["began"] = (_, status) => {
    shop.status = status;
  };
  const options = {
    ...shop.means.caps,
    out: join(shop.folder, "cross-play"),
    withReports: false,
    nouns: { whole: "a tournament", doing: "Cross-play in", one: "episode" },
  };
  const prospect = await planExperiment(tournamentOf(training, course, shop.model), options, {
    ...shop.attendant,
    began,
  });
  const { stopped, conditions } = await prospect.carryOut();
  if (stopped !== null) throw new RunStopped(stopped);
  return conditions[0] ?? null;
}
