import { dirname, isAbsolute, join } from "node:path";
import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { isObject } from "../core/json.ts";
import { complain } from "./validate.ts";
import { type Path, readYaml, type YamlFile } from "./yaml.ts";

export const MOST_EPISODES = 100_000;

const text = z.string().trim().min(1);
const settings = z.record(z.string(), z.unknown());
const named = z.record(text, settings.nullable());
const seed = z.int().min(0);

const measure = z.union([
  text,
  z.strictObject({ path: text, equals: z.union([z.string(), z.number(), z.boolean(), z.null()]).optional() }),
]);

export const experimentShape = z.strictObject({
  title: text.max(2000).optional(),
  brief: z.union([settings, text]),
  /** Each factor is a setting with a list of values, or any name with levels that are named. */
  grid: z.record(text, z.union([z.array(z.unknown()).min(1), named])).default({}),
  /** One more factor, with named levels. */
  conditions: named.optional(),
  seeds: z.union([z.int().min(1).max(MOST_EPISODES), z.array(seed).min(1)]).default(1),
  repeats: z.int().min(1).max(MOST_EPISODES).default(1),
  baseline: z.union([text, settings]).optional(),
  measures: z.union([z.array(text).min(1), z.record(text, measure)]).optional(),
  /** A strategy's name, or what a brief may say of a seat. */
  entrants: z
    .array(z.union([text, z.looseObject({ name: text.max(200).optional() })]))
    .min(2)
    .max(100)
    .optional(),
  /** How many play, if the brief has no members. */
  players: z.int().min(2).max(100).optional(),
  /** Where an outcome has each player's payoff, with * for the seat. */
  payoff: text.optional(),
});

export interface Experiment extends Omit<z.infer<typeof experimentShape>, "brief"> {
  file: string;
  /** The brief as it was written, which is checked only once a condition has changed it. */
  base: YamlFile & { value: Record<string, unknown>; folder: string };
  fault: YamlFile["fault"];
}

/** A brief that another file holds or names, `at` this place in it. */
export async function baseOf(
  brief: string | Record<string, unknown>,
  file: string,
  source: YamlFile,
  at: Path = ["brief"],
): Promise<Experiment["base"]> {
  if (typeof brief !== "string") {
    const fault: YamlFile["fault"] = (path, cause, fix) => source.fault([...at, ...path], cause, fix);
    return { value: brief, folder: dirname(file), fault };
  }
  const path = isAbsolute(brief) ? brief : join(dirname(file), brief);
  const { value, fault } = await readYaml(path).catch((error: unknown) => {
    throw error instanceof InputError ? source.fault(at, error.message) : error;
  });
  if (isObject(value)) return { value, folder: dirname(path), fault };
  throw source.fault(at, `${path} is not a brief, which has a "question" and "seats".`);
}

export async function readExperiment(file: string): Promise<Experiment> {
  const source = await readYaml(file);
  const { value, fault } = source;
  if (!isObject(value) || (!("brief" in value) && "question" in value)) {
    const fix = "Run `folkmoot init talk` for an example. For a brief, use `folkmoot run`.";
    throw fault([], 'This is not an experiment, which has a "brief" and a "grid", "conditions" or "entrants".', fix);
  }
  if ("signal" in value) throw fault([], "This is a training, and not an experiment.", "Use `folkmoot train`.");
  complain(experimentShape, value, source);
  const { brief, ...rest } = experimentShape.parse(value);
  const seeds = [rest.seeds].flat();
  const twice = seeds.length > new Set(seeds).size ? seeds.findIndex((one, at) => seeds.indexOf(one) < at) : -1;
  if (twice >= 0) {
    throw fault(["seeds", twice], `The seed ${seeds[twice]} is given twice.`, 'To run a seed again, give "repeats".');
  }
  for (const key of ["players", "payoff"] as const) {
    if (key in rest && !rest.entrants)
      throw fault([key], `"${key}" is for a tournament.`, 'Give "entrants", or remove it.');
  }
  if (rest.payoff && !rest.payoff.split(".").includes("*")) {
    throw fault(["payoff"], '"payoff" does not say where the seat goes.', "Mark it with *, as in players.*.total.");
  }
  return { ...rest, file, base: await baseOf(brief, file, source), fault };
}
