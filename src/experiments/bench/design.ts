import { InputError } from "../../core/errors.ts";
import type { Host } from "../../core/model.ts";
import type { Refusal } from "../../formats/tasks/read.ts";
import { didYouMean } from "../../formats/validate.ts";
import { listed, quoted } from "../../formats/wording.ts";
import { groupBy } from "../../maths/lists.ts";
import { describeModel } from "../../models/open.ts";
import { inModelFlag, modelSettings } from "../../run/models.ts";
import { type Episode, episodeOf, type Scenario, scenarioOf } from "../episode.ts";
import { briefFor, modelIn, partyIn } from "./briefs.ts";
import { type Condition, conditionsOf, FACTORS } from "./conditions.ts";
import type { BenchOptions } from "./options.ts";
import { type Subject, type Trial, trialsOf } from "./suites.ts";

export interface Play {
  trial: Trial;
  condition: Condition;
  episode: Episode;
}

export interface BenchDesign {
  conditions: Condition[];
  /** In the order that they are begun: each trial in all its conditions, and then the next. */
  plays: Play[];
  refused: Refusal[];
}

/** Says which flags were given to no purpose. */
export function idleFlags(given: BenchOptions, { conditions, plays }: BenchDesign): string[] {
  const subjects = [...new Set(plays.map(({ trial }) => trial.subject))];
  const has = (test: (subject: Subject) => boolean): boolean => subjects.some(test);
  const asks = conditions.some(({ levels }) => levels.agent === "model" || levels.mediator === "chair");
  const used: Partial<Record<keyof BenchOptions, boolean>> = {
    ...Object.fromEntries(
      Object.values(FACTORS)
        .flat()
        .map((factor) => [factor, conditions.some(({ levels }) => factor in levels)]),
    ),
    ...{ model: asks, temperature: asks, reasoning: asks },
    agents: has(({ isGenerated }) => isGenerated),
    size: has(({ isGenerated }) => isGenerated),
    unevenness: has(({ isGenerated, kind }) => isGenerated && kind === "decide"),
    level: has(({ suite, domain }) => suite !== "menu-inferred" && /^menu(?:-inferred)?(?: \(|$)/.test(domain)),
    closing: has(({ kind }) => kind === "decide"),
    stance: has(({ kind }) => kind === "negotiate"),
  };
  const idle = Object.entries(used).filter(
    ([flag, isUsed]) => !isUsed && given[flag as keyof BenchOptions] !== undefined,
  );
  if (idle.length === 0) return [];
  return [
    `With these suites and agents, ${listed(idle.map(([flag]) => `--${flag}`))} ${idle.length > 1 ? "have" : "has"} no effect.`,
  ];
}

function checkStances({ stance = [] }: BenchOptions, subjects: readonly Subject[]): void {
  const games = subjects.filter(({ kind }) => kind === "negotiate").map(({ seats }) => seats);
  const [stranger] = stance.find(([party]) => games.every((seats) => !partyIn(seats, party))) ?? [];
  if (games.length === 0 || stranger === undefined) return;
  const fix = didYouMean(stranger, [...new Set(games.flat())]);
  throw new InputError(`--stance: no party is called ${quoted(stranger)}.`, { fix });
}

/** A task that cannot be set in one condition is played in none, so that the rest stay paired. */
export async function designOf(suites: readonly string[], options: BenchOptions, host: Host): Promise<BenchDesign> {
  const byKind = { decide: conditionsOf("decide", options), negotiate: conditionsOf("negotiate", options) };
  const { trials, refused } = await trialsOf(suites, options);
  const bySubject = groupBy(trials, ({ subject }) => subject);
  checkStances(options, [...bySubject.keys()]);
  // A fault in the model is the command's, and must not be laid on each task in turn.
  if (options.model) {
    await describeModel(modelSettings(modelIn(options), ".", inModelFlag), host);
  }
  const scenarios = new Map<Subject, Scenario[]>();
  for (const [subject, [first]] of bySubject) {
    host.signal?.throwIfAborted();
    try {
      const briefs = byKind[subject.kind].map((condition) => briefFor(subject, condition, options));
      scenarios.set(subject, await Promise.all(briefs.map((brief) => scenarioOf(brief, {}, host))));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refused.push({ name: subject.isGenerated ? subject.suite : (first as Trial).name, reason: error.message });
    }
  }
  const plays = trials.flatMap((trial) =>
    (scenarios.get(trial.subject) ?? []).map((scenario, at) => ({
      trial,
      condition: byKind[trial.subject.kind][at] as Condition,
      episode: episodeOf(scenario, trial.seed),
    })),
  );
  return { conditions: [...new Set(plays.map(({ condition }) => condition))], plays, refused };
}
