import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { pathOf } from "../../core/events.ts";
import type { Host } from "../../core/model.ts";
import { episodeFolder } from "../../experiments/batch.ts";
import { type Episode, episodeOf, type Scenario, scenarioOf } from "../../experiments/episode.ts";
import type { Brief } from "../../formats/brief.ts";
import { range } from "../../maths/lists.ts";
import { settings } from "../../procedures/scenario/settings.ts";
import { type World, worldOf } from "../../procedures/scenario/world.ts";
import { list } from "../../report/phrases.ts";
import { FEWEST } from "../../report/scenario/shape.ts";
import type { Estimate } from "../../run/estimate.ts";
import { loadRecord, sourceIn } from "../../run/folder.ts";
import { forkOf, type Outset } from "../../run/outset.ts";
import { earlyIn } from "./findings.ts";

export interface DesignOptions {
  /** How many. By default 100 with no model, 20 with a hosted one, and as few as 5 with one on this machine. */
  seeds?: number;
  /** For each seed. By default 1, or none with a model on this machine. */
  forks?: number;
  /** The first seed. */
  seed?: number;
  /** Scripts take the models' seats. */
  scripted?: boolean;
  model?: string;
  embedder?: string;
}

export interface Design {
  world: World;
  scenario: Scenario;
  /** The key of the agenda's scenario. */
  step: string;
  /** For each seed its own run, then its forks. */
  families: [Episode, ...Episode[]][];
  notes: string[];
}

const USUAL_SEEDS = { scripted: 100, hosted: 20 };
const MOST = { seeds: 2000, runs: 10_000 };
/** For a model on this machine. Estimates count every call that could be made, and about half are. */
const LOCAL_SECONDS = 600;

/** Stakeholders serve their stakes, the referee moves nothing, and steps that would need a model are left out. */
function withScripts(brief: Brief, step: number): Brief {
  const seats = brief.seats.map((seat) =>
    "name" in seat && !seat.participant && !seat.strategy
      ? { ...seat, person: undefined, model: undefined, strategy: "solver" }
      : seat,
  );
  const hasReferee = seats.some((seat) => "role" in seat && seat.role === "referee");
  return {
    ...brief,
    seats: hasReferee ? seats : [...seats, { name: "Scripted referee", role: "referee", strategy: "solver" }],
    agenda: brief.agenda.slice(step, step + 1),
    fault: (path, cause, fix) => brief.fault(path[0] === "agenda" ? path.with(1, step) : path, cause, fix),
  };
}

function stepIn(brief: Brief): number {
  const [step, second] = brief.agenda.flatMap(({ procedure }, at) => (procedure === "scenario" ? [at] : []));
  if (second !== undefined) throw brief.fault(["agenda", second], "A rehearsal plays one scenario.", "Keep one.");
  if (step !== undefined) return step;
  const fix =
    "Add one, with its options, indicators and stakeholders, as in the street-scheme example. A drafted brief has one at its end, switched off.";
  throw brief.fault(["agenda"], 'The agenda has no "scenario" to rehearse.', fix);
}

function scaled(estimate: Estimate, share: number): Estimate {
  const { calls, input, output, seconds, cost } = estimate;
  return {
    ...estimate,
    calls: calls * share,
    input: input * share,
    output: output * share,
    seconds: seconds * share,
    cost: cost && cost * share,
  };
}

/** Its first events are its parent's up to the step, and are read only when its turn comes. */
function forksOf(parent: Episode, count: number, at: string, share: number, folder: string): Episode[] {
  const { scenario, seed } = parent;
  const events: Outset["events"] = async function* (setup) {
    const home = join(folder, episodeFolder(parent));
    yield* (await forkOf(await loadRecord(home), sourceIn(home), { at })).events(setup);
  };
  const forked: Scenario = {
    ...scenario,
    outset: { ...scenario.outset, events },
    estimate: scaled(scenario.estimate, share),
    fingerprint: `${scenario.fingerprint} from ${at}`,
  };
  return range(count).map((fork) => episodeOf(forked, seed, fork + 2));
}

function checked(name: string, value: number, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new InputError(`--${name} must be a whole number from ${least} to ${most}, not ${value}.`);
}

export async function designOf(written: Brief, options: DesignOptions, folder: string, host: Host): Promise<Design> {
  const place = stepIn(written);
  const { among: _, ...given } = written.agenda[place]?.settings ?? {};
  const notes: string[] = [];
  const prepared = async (more: object): Promise<Scenario> => {
    const agenda = written.agenda.map((item, at) =>
      at === place ? { ...item, settings: { ...item.settings, ...more } } : item,
    );
    const brief = { ...written, agenda, model: options.model ?? written.model };
    const found = await scenarioOf(options.scripted ? withScripts(brief, place) : brief, options, host);
    return found.models.length > 0 ? found : { ...found, estimate: { ...scaled(found.estimate, 0), cost: 0 } };
  };
  let scenario = await prepared({});
  const { data } = settings.safeParse(given);
  if (!data) {
    const cause =
      "A rehearsal plays the same scenario on every seed, so it cannot take a setting from an earlier step.";
    throw written.fault(["agenda", place], cause, "Write the value out.");
  }
  const world = worldOf(data);
  const uncalled = world.shocks.filter(({ chance }) => !chance).map(({ name }) => `“${name}”`);
  const referee = written.seats.find((seat) => "role" in seat && seat.role === "referee");
  const own = referee && "name" in referee ? (referee.participant ?? referee.strategy) : undefined;
  if (uncalled.length > 0 && (own ?? (options.scripted && "solver")) === "solver") {
    notes.push(`A referee that plays solver calls no shock, so ${list(uncalled)} cannot happen in these runs.`);
  }
  const isLocal = scenario.models.some(({ speed }) => speed !== undefined);
  if (scenario.models.some(({ small }) => small) && given.reasons === undefined) {
    scenario = await prepared({ reasons: false });
    notes.push('To save a small model\'s time, seats give no reasons. Set "reasons: true" to have them.');
  }

  const usual = isLocal
    ? Math.min(Math.max(Math.floor(LOCAL_SECONDS / scenario.estimate.seconds), FEWEST.intervals), USUAL_SEEDS.hosted)
    : USUAL_SEEDS[scenario.models.length > 0 ? "hosted" : "scripted"];
  const seeds = checked("seeds", options.seeds ?? usual, 1, MOST.seeds);
  const [early, { length: periods }] = [earlyIn(world), world.periods];
  const forks = checked("forks", options.forks ?? Number(!isLocal && early > 0), 0, Math.floor(MOST.runs / seeds) - 1);
  if (forks > 0 && early === 0) {
    const cause = "A fork branches from a run's middle, and a run of one period has none.";
    throw written.fault(["agenda", place, "scenario", "periods"], cause, "Give more periods, or --forks 0.");
  }
  const step = scenario.outset.setup.agenda.find(({ procedure }) => procedure === "scenario")?.key as string;
  const first = options.seed ?? written.seed ?? 1;
  const families = range(seeds).map((at): Design["families"][number] => {
    const own = episodeOf(scenario, first + at);
    return [own, ...forksOf(own, forks, pathOf(step, `period-${early + 1}`), 1 - early / periods, folder)];
  });
  return { world, scenario, step, families, notes };
}
