import { REMEMBERED } from "../../core/mind.ts";
import type { Host, ModelSettings } from "../../core/model.ts";
import { type Scenario, scenarioFrom, scenarioOf } from "../../experiments/episode.ts";
import { type Brief, briefIn } from "../../formats/brief.ts";
import type { Experiment } from "../../formats/experiment.ts";
import { range } from "../../maths/lists.ts";
import { count } from "../../report/phrases.ts";
import type { Request } from "../course.ts";
import { withoutOverlap } from "./overlap.ts";

// A case is a brief on a seed.

export interface Setting {
  brief: Brief;
  scenario: Scenario;
  /** The members for whom the model in training answers. */
  learners: string[];
}

export interface Case {
  setting: Setting;
  seed: number;
}

export interface Cases {
  train: Case[];
  test: Case[];
  /** Each brief once. */
  settings: Setting[];
  notes: string[];
}

/** Test cases count up from 1, and each seed's training cases from a multiple of this. So no checkpoint has seen any test. */
const BLOCK = 1_000_000;

/** Each seed takes the next brief in turn. */
const dealt = <One>(briefs: readonly One[], seeds: readonly number[]): { setting: One; seed: number }[] =>
  seeds.map((seed, at) => ({ setting: briefs[at % briefs.length] as One, seed }));

export const dealtTests = <One>(
  seen: readonly One[],
  unseen: readonly One[],
  given: number | number[],
): { setting: One; seed: number }[] =>
  dealt(unseen.length > 0 ? unseen : seen, Array.isArray(given) ? given : range(given).map((at) => at + 1));

async function settingOf(source: Experiment["base"], { embedder, host }: Request): Promise<Setting> {
  const brief = briefIn(source, source.folder);
  const scenario = await scenarioOf(brief, { embedder }, host);
  const { record, setup } = scenario.outset;
  const isBrought = record.all("told").some(({ content }) => content?.topic === REMEMBERED);
  if (isBrought || record.members.some(({ kind }) => kind === "respondent")) {
    const cause = `This brief brings ${isBrought ? "memories that may hold " : ""}real people's words, and nobody has agreed to their use in training.`;
    throw brief.fault(["seats"], cause, 'Seat agents alone, or use the signal "people".');
  }
  const learners = record.members.filter(({ id, kind }) => kind === "model" && !setup.players[id]).map(({ id }) => id);
  if (learners.length > 0) return { brief, scenario, learners };
  const fix = 'Leave at least one member without a "strategy", "participant" or "model".';
  throw brief.fault(["seats"], "The data set would be empty: the model in training has no seat.", fix);
}

/** With another model for the run. */
export async function withModel(setting: Setting, model: ModelSettings, host: Host): Promise<Setting> {
  const { outset } = setting.scenario;
  const scenario = await scenarioFrom({ ...outset, setup: { ...outset.setup, model } }, setting.brief.folder, host);
  return { ...setting, scenario };
}

export async function settingsOf(request: Request): Promise<Record<"seen" | "unseen", Setting[]>> {
  const { briefs, unseen, fault, signal } = request.training;
  if (briefs.length === 0) throw fault(["brief"], `The signal "${signal.name}" needs a "brief" to play.`, "Add one.");
  const read = (sources: typeof briefs): Promise<Setting[]> =>
    Promise.all(sources.map((one) => settingOf(one, request)));
  return { seen: await read(briefs), unseen: await read(unseen) };
}

/** `usual` is how many there are where the file does not say. */
export async function casesOf(
  { seen, unseen }: Record<"seen" | "unseen", Setting[]>,
  { training, seed, host }: Request,
  usual: Record<"train" | "test", number>,
): Promise<Cases> {
  const { train = usual.train, test = usual.test } = training.cases;
  const first = ((seed % 1e9) + 1) * BLOCK;
  const all = {
    train: dealt(seen, Array.isArray(train) ? train : range(train).map((at) => first + at)),
    test: dealtTests(seen, unseen, test),
  };
  if (all.train.length === 0) {
    throw training.fault(["cases", "train"], "The data set would be empty: there are no training cases.", "Give some.");
  }
  if (all.test.length === 0) throw training.fault(["cases", "test"], "There are no test cases.", "Give some.");
  const { kept, distinct } = await withoutOverlap(all, training, host);
  const dropped = all.train.length - kept.length;
  return {
    train: kept,
    test: all.test,
    settings: [...seen, ...unseen],
    notes: [
      dropped > 0 ? `Left out ${count(dropped, "training case")} that came out the same as a test case.` : [],
      distinct < all.test.length
        ? `The ${all.test.length} test cases are plays of only ${count(distinct, "game, task or question", "different games, tasks or questions")}. The intervals speak of those, and not of others like them.`
        : [],
    ].flat(),
  };
}

/** What decides the training cases. */
export const identityOf = ({ train }: Cases): unknown =>
  train.map(({ setting, seed }) => [setting.scenario.fingerprint, seed]);
