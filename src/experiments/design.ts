import { isObject } from "../core/json.ts";
import type { Host } from "../core/model.ts";
import { briefIn } from "../formats/brief.ts";
import { type Experiment, MOST_EPISODES } from "../formats/experiment.ts";
import { counted } from "../formats/wording.ts";
import { range } from "../maths/lists.ts";
import { inModelFlag, modelSettings } from "../run/models.ts";
import { type Episode, episodeOf, type Scenario, scenarioOf } from "./episode.ts";
import { type Condition, conditionsOf } from "./grid.ts";
import { addPlayers, entrantsOf, type Lineup, lineupsOf, playersIn, seatLineup } from "./tournament.ts";
import { Variant } from "./variant.ts";

// From an experiment's file to every episode that it calls for, each checked.

export interface DesignOptions {
  /** In the place of the brief's. */
  model?: string;
  embedder?: string;
  /** The first seed. */
  seed?: number;
}

/** One brief of a condition. It has one for each lineup of a tournament, and otherwise one alone. */
export interface Arm {
  lineup: Lineup;
  /** The ids of the seats that the lineup fills. */
  seats: string[];
  scenario: Scenario;
  /** One for each of the design's trials. */
  episodes: Episode[];
}

export interface Design {
  conditions: (Condition & { arms: Arm[] })[];
  entrants: string[];
  seeds: number[];
  /** Each seed and repeat, by which conditions are paired. */
  trials: { seed: number; repeat: number }[];
  notes: string[];
}

function seedsOf({ seeds, base }: Experiment, first: number | undefined): number[] {
  if (Array.isArray(seeds) && first === undefined) return seeds;
  const from = first ?? (Number.isInteger(base.value.seed) ? (base.value.seed as number) : 1);
  return range(Array.isArray(seeds) ? seeds.length : seeds).map((index) => from + index);
}

/** A flag that names the brief's own model keeps its settings, such as its price. */
function withModel(experiment: Experiment, spec: string | undefined): Experiment {
  const { base } = experiment;
  if (spec === undefined || (isObject(base.value.model) && base.value.model.spec === spec)) return experiment;
  const model = modelSettings(spec, ".", inModelFlag).spec;
  return { ...experiment, base: { ...base, value: { ...base.value, model } } };
}

function notesOn(conditions: Design["conditions"], options: DesignOptions): string[] {
  const first = new Map<string, string>();
  const twins = conditions.flatMap(({ name, arms }) => {
    const inputs = arms.map(({ scenario }) => scenario.fingerprint).join();
    const twin = first.get(inputs);
    if (twin === undefined) first.set(inputs, name);
    return twin === undefined ? [] : [`"${name}" has the same inputs as "${twin}", so they share their episodes.`];
  });
  const setsModel = conditions.some(({ settings }) => settings.some(({ name }) => name === "model"));
  return [
    ...twins,
    ...(options.model && setsModel ? ["Conditions that name a model keep it, whatever --model says."] : []),
  ];
}

export async function designOf(given: Experiment, options: DesignOptions, host: Host): Promise<Design> {
  const experiment = withModel(given, options.model);
  const [grid, entrants, seeds] = [conditionsOf(experiment), entrantsOf(experiment), seedsOf(experiment, options.seed)];
  const variantOf = ({ name, settings }: Condition): Variant => {
    const variant = new Variant(experiment, grid.length > 1 ? name : null);
    if (entrants.length > 0) addPlayers(variant, experiment);
    return variant.apply(settings);
  };
  const tables = grid.map((condition) => {
    const places = entrants.length > 0 ? playersIn(variantOf(condition), experiment) : [];
    return {
      condition,
      places,
      size:
        places.length > 2
          ? places.length * entrants.length * (entrants.length - 1) + entrants.length
          : entrants.length ** 2 || 1,
    };
  });
  const total = tables.reduce((all, { size }) => all + size, 0) * seeds.length * experiment.repeats;
  if (total > MOST_EPISODES) {
    const fix = `Keep it to ${counted(MOST_EPISODES, "episode")}, with fewer seeds, repeats, conditions or entrants.`;
    throw experiment.fault(["seeds"], `The experiment has ${counted(total, "episode")}.`, fix);
  }
  const trials = range(experiment.repeats).flatMap((index) => seeds.map((seed) => ({ seed, repeat: index + 1 })));
  const conditions: Design["conditions"] = [];
  for (const { condition, places } of tables) {
    const arms: Arm[] = [];
    for (const lineup of entrants.length > 0 ? lineupsOf(entrants.length, places.length) : [[]]) {
      host.signal?.throwIfAborted();
      const variant = variantOf(condition);
      seatLineup(variant, places, lineup, entrants);
      const brief = briefIn(variant, experiment.base.folder);
      const scenario = await scenarioOf(brief, options, host);
      const seats = places.map((place) => (brief.seats[place] as { name: string }).name);
      arms.push({
        lineup,
        seats,
        scenario,
        episodes: trials.map(({ seed, repeat }) => episodeOf(scenario, seed, repeat)),
      });
    }
    conditions.push({ ...condition, arms });
  }
  return { conditions, entrants: entrants.map(({ name }) => name), seeds, trials, notes: notesOn(conditions, options) };
}
