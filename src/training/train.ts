import { join } from "node:path";
import { digestOf } from "../core/digest.ts";
import { estimateFor, usualFolder } from "../experiments/experiment.ts";
import { differenceOf, figureOf, type Sample } from "../experiments/figures.ts";
import { settled } from "../experiments/fingerprint.ts";
import { readTraining, type TrainingFile, type Tuning } from "../formats/training.ts";
import { complain, didYouMean } from "../formats/validate.ts";
import { quoted } from "../formats/wording.ts";
import type { Figure } from "../report/experiment/shape.ts";
import type { Gist, Measure, TrainingResult } from "../report/training/shape.ts";
import { CONCURRENCY } from "../run/outset.ts";
import type { Prospect } from "../run/run.ts";
import type { Attendant } from "../run/sitting.ts";
import type { Course, Mark, Signal } from "./course.ts";
import { playCross, vetCrossPlay } from "./crossplay.ts";
import { publish, takeFolder, vetFolder } from "./folder.ts";
import { checkGeneral } from "./general.ts";
import { FEWEST_TOKENS, roomFor } from "./memory.ts";
import { type Means, Shop } from "./shop.ts";
import { SIGNALS } from "./signals/list.ts";
import { environmentFor } from "./trainer/environment.ts";

export interface TrainOptions extends Partial<Means["caps"]> {
  model?: string;
  embedder?: string;
  seed?: number;
  /** A folder that is new, empty, or holds this training, which is then carried on. */
  out?: string;
  /** Stops once the data set is written. */
  dataOnly?: boolean;
}

/** A training that has been read and checked, with nothing yet written or sent. The estimate is of all of it. */
export interface TrainingProspect extends Omit<Prospect, "carryOut"> {
  folder: string;
  cases: Course["cases"];
  carryOut(): Promise<TrainingResult>;
}

/** How often the report is written while the trainer works. */
const REDRAW_MS = 5000;

function signalOf(training: TrainingFile): { signal: Signal; settings: unknown } {
  const { name, settings } = training.signal;
  const signal = SIGNALS.find((one) => one.name === name);
  if (!signal) {
    const names = SIGNALS.map((one) => one.name);
    throw training.fault(["signal", name], `There is no signal called ${quoted(name)}.`, didYouMean(name, names));
  }
  complain(signal.settings, settings, training, ["signal", name]);
  return { signal, settings: signal.settings.parse(settings) };
}

/** As the procedures plan it. The examples themselves are measured once they are made. */
function longestPromptIn({ workload }: Course): number {
  const scenarios = [...new Set(workload.learnt.map(({ scenario }) => scenario))];
  const work = scenarios.flatMap(({ estimate }) => estimate.work);
  return Math.max(
    FEWEST_TOKENS,
    ...work.map((one) => ("reads" in one && one.answers > 0 ? Math.ceil(one.reads + one.writes) : 0)),
  );
}

const gistOf = ({ value: { question, agenda, mind } }: TrainingFile["briefs"][number]): Gist => ({
  question,
  agenda,
  mind,
});

/** Cases are paired, so only those that both models finished count. */
export function measuresOf(before: readonly Mark[], after: readonly Mark[]): Measure[] {
  return before.map(({ name, sample, isYardstick }) => {
    const later = after.find((mark) => mark.name === name)?.sample ?? [];
    const paired = (own: Sample, other: Sample): Sample =>
      own.map((value, at) => (typeof other[at] === "number" ? value : null));
    const [was, is] = [paired(sample, later), paired(later, sample)];
    const isShare = (values: Sample): boolean => values.every((value) => value === null || value === 0 || value === 1);
    const isBounded = [...was, ...is].every((value) => value === null || (value >= 0 && value <= 1));
    const within = (figure: Figure, least: number): Figure =>
      isBounded && figure.low !== null && figure.high !== null
        ? { ...figure, low: Math.max(figure.low, least), high: Math.min(figure.high, 1) }
        : figure;
    return {
      name,
      ...(isYardstick && { isYardstick }),
      before: within(figureOf(was, isShare(was)), 0),
      after: within(figureOf(is, isShare(is)), 0),
      change: within(differenceOf(is, was, isShare([...was, ...is])), -1),
    };
  });
}

/** Each stage finds what an earlier sitting finished, so the same command carries on. */
async function teach(training: TrainingFile, course: Course, shop: Shop, result: TrainingResult): Promise<void> {
  const { trainer } = shop.means;
  await trainer?.environment.python();
  result.data = await course.gather(shop);
  if (!trainer) return;
  const before = await course.examine(shop, null);
  if (!before[0]?.sample.some((value) => value !== null)) {
    throw training.fault(["cases", "test"], "No test case gave anything to measure.", "Give more, or other briefs.");
  }
  result.data = (await course.fit(shop)) ?? result.data;
  const model = join(shop.folder, "model");
  Object.assign(result, { learning: shop.learning, model, usage: course.usage(model) });
  result.measures = measuresOf(before, await course.examine(shop, shop.model));
  const [main] = result.measures;
  Object.assign(result, { before: main?.before.mean ?? null, after: main?.after.mean ?? null });
  if (course.isChat && training.general) result.general = await checkGeneral(shop);
  if (training.crossPlay) result.crossPlay = await playCross(training, course, shop);
}

export async function planTraining(
  file: string,
  options: TrainOptions,
  attendant: Attendant,
): Promise<TrainingProspect> {
  const training = await readTraining(file);
  const { signal, settings } = signalOf(training);
  const { model, embedder, dataOnly = false, seed = training.seed ?? 1, concurrency, maxCalls, maxCost } = options;
  const environment = dataOnly ? undefined : await environmentFor(attendant);
  const course = await signal.plan(settings, { training, model, embedder, seed, dataOnly, host: attendant });
  const trainer = environment && { environment, room: await roomFor(course.base, training, attendant) };
  trainer?.room.tokens(longestPromptIn(course));
  if (trainer && training.crossPlay) await vetCrossPlay(training, course, attendant);

  const tuning: Tuning = { ...signal.usual, ...training.training };
  const folder = options.out ?? `${usualFolder(file)}${options.seed === undefined ? "" : `-seed-${seed}`}`;
  const { spec, settings: how } = course.base;
  const identity = {
    data: digestOf([signal.name, settings, seed, settled({ ...how, spec }, "."), course.identity]),
    tuning: digestOf(Object.entries(tuning).sort()),
  };
  vetFolder(folder, identity, course.ifChanged);
  for (const note of course.notes) attendant.say(note);

  const { played, learnt, seconds = { tests: 0, epoch: 0 }, asked } = course.workload;
  const estimateOf = (episodes: typeof played): Prospect["estimate"] =>
    estimateFor(episodes, () => 0, concurrency ?? CONCURRENCY);
  const estimate = estimateOf(played);
  // To learn an episode's replies takes about as long as to play it.
  if (trainer) estimate.seconds += seconds.tests + tuning.epochs * (estimateOf(learnt).seconds + seconds.epoch);
  if (trainer && asked) {
    estimate.calls += asked.calls;
    estimate.input += asked.input;
  }
  const models = played.flatMap(({ scenario }) => scenario.models);
  return {
    folder,
    cases: course.cases,
    estimate,
    models: [...new Set([course.base.spec, ...models.map(({ spec }) => spec)])],
    recipients: [...new Set(models.flatMap(({ recipient }) => recipient ?? []))],
    async carryOut() {
      const result: TrainingResult = {
        title: training.title ?? `Training on the signal “${signal.name}”`,
        finished: false,
        before: null,
        after: null,
        signal: signal.name,
        method: course.method,
        base: course.base.spec,
        model: null,
        usage: null,
        settings: {
          ...(settings as object),
          ...tuning,
          seed,
          ...(how?.temperature !== undefined && { temperature: how.temperature }),
        },
        cases: course.cases,
        briefs: { train: training.briefs.map(gistOf), test: training.unseen.map(gistOf) },
        data: null,
        learning: null,
        measures: [],
        general: null,
        crossPlay: null,
        notes: course.notes,
      };
      let drawn = Number.NEGATIVE_INFINITY;
      const onStep: Means["onStep"] = async (learning) => {
        if (performance.now() - drawn < REDRAW_MS) return;
        drawn = performance.now();
        await publish(folder, { ...result, learning });
      };
      const caps = { concurrency, maxCalls, maxCost };
      const shop = new Shop(folder, attendant, { base: course.base, seed, tuning, caps, trainer, onStep });
      const lease = await takeFolder(folder, identity);
      try {
        attendant.began?.(folder, () => shop.status());
        await teach(training, course, shop, result);
        for (const note of shop.notes) attendant.say(note);
        Object.assign(result, { finished: !dataOnly, notes: [...course.notes, ...shop.notes] });
        if (!dataOnly) await publish(folder, result);
        return result;
      } finally {
        lease.release();
      }
    },
  };
}
