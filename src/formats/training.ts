import { z } from "zod";
import { isObject } from "../core/json.ts";
import { modelShape } from "./brief.ts";
import { baseOf, type Experiment, MOST_EPISODES } from "./experiment.ts";
import { complain } from "./validate.ts";
import { readYaml, type YamlFile } from "./yaml.ts";

const text = z.string().trim().min(1);
const settings = z.record(z.string(), z.unknown());
const brief = z.union([settings, text]);
const briefs = z.union([settings, text, z.array(brief).min(1).max(1000)]);
const cases = z.union([z.int().min(0).max(MOST_EPISODES), z.array(z.int().min(0)).max(MOST_EPISODES)]);

const tuning = z.strictObject({
  epochs: z.int().min(1).max(1000),
  batch: z.int().min(1).max(4096),
  rate: z.number().gt(0).max(1),
  rank: z.int().min(1).max(512),
  /** How many of the last layers are tuned, if not all. */
  layers: z.int().min(1).optional(),
});

export type Tuning = z.infer<typeof tuning>;

export const trainingShape = z.strictObject({
  title: text.max(2000).optional(),
  model: modelShape.optional(),
  signal: z.union([text, settings]),
  brief: briefs.optional(),
  /** The briefs of the test cases, if they are not those of the training. */
  unseen: briefs.optional(),
  /** For each, how many, or their seeds. */
  cases: z.strictObject({ train: cases.optional(), test: cases.optional() }).default({}),
  seed: z.int().min(0).optional(),
  training: tuning.partial().default({}),
  /** The most memory to plan for, if not all that the machine has. */
  gigabytes: z.number().gt(0).optional(),
  /** Whether general answers are checked. */
  general: z.boolean().default(true),
  crossPlay: z
    .strictObject({
      /** Other models or strategies, as a tournament's entrants are given. */
      with: z
        .array(z.union([text, z.looseObject({})]))
        .max(20)
        .default([]),
      cases: z.int().min(1).max(MOST_EPISODES).default(20),
      payoff: text.optional(),
    })
    .optional(),
});

export interface TrainingFile extends Omit<z.infer<typeof trainingShape>, "brief" | "unseen" | "signal"> {
  file: string;
  signal: { name: string; settings: Record<string, unknown> };
  /** As they were written. Either may be empty. */
  briefs: Experiment["base"][];
  unseen: Experiment["base"][];
  fault: YamlFile["fault"];
}

function signalIn(given: z.infer<typeof trainingShape>["signal"], { fault }: YamlFile): TrainingFile["signal"] {
  const [[name, own] = [], extra] = typeof given === "string" ? [[given, null]] : Object.entries(given);
  if (name && !extra && (own === null || isObject(own))) return { name, settings: own ?? {} };
  const fix = 'Write it as in "signal: { actions: { concept: welfare } }". To add a signal, train the result again.';
  throw fault(["signal", extra?.[0] ?? ""], "A training has one signal, with its settings.", fix);
}

export async function readTraining(file: string): Promise<TrainingFile> {
  const source = await readYaml(file);
  const { value, fault } = source;
  if (!isObject(value) || (!("signal" in value) && ["question", "grid", "entrants"].some((key) => key in value))) {
    const fix =
      "Run `folkmoot init train-equilibrium` for an example. For a brief or an experiment, use `folkmoot run` or `folkmoot experiment`.";
    throw fault([], 'This is not a training, which has a "signal".', fix);
  }
  complain(trainingShape, value, source);
  const { brief: seen, unseen, signal, ...rest } = trainingShape.parse(value);
  for (const [key, seeds] of Object.entries(rest.cases)) {
    const known = new Set<number>();
    const twice = [seeds].flat().findIndex((seed) => known.has(seed) || !known.add(seed));
    if (twice >= 0) throw fault(["cases", key, twice], "This seed is given twice.", "Keep one.");
  }
  const read = (given: typeof seen, key: string): Promise<Experiment["base"][]> =>
    Promise.all(
      [given ?? []].flat().map((one, at) => baseOf(one, file, source, Array.isArray(given) ? [key, at] : [key])),
    );
  return {
    ...rest,
    file,
    signal: signalIn(signal, source),
    briefs: await read(seen, "brief"),
    unseen: await read(unseen, "unseen"),
    fault,
  };
}
