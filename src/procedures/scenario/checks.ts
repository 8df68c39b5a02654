import type { Seat } from "../../core/events.ts";
import type { Misfit } from "../../core/procedure.ts";
import { quote, TaskFault } from "../../games/joint/written.ts";
import { range } from "../../maths/lists.ts";
import { type Random, seeded } from "../../maths/random.ts";
import { presentAmong, seatCalled } from "../casting.ts";
import {
  asExpected,
  type Course,
  type Deeds,
  drawnFrom,
  frameOf,
  openActions,
  openShocks,
  struckBy,
  workedOut,
} from "./course.ts";
import type { Settings } from "./settings.ts";
import { tidied } from "./showing.ts";
import { type Assumption, type World, worldOf } from "./world.ts";

const TRIALS = 60;
const ZEALS = [0, 0.5, 1];

function misfitOf(error: unknown, more = ""): Misfit {
  if (!(error instanceof TaskFault)) throw error;
  const [setting, ...path] = error.path;
  return { setting: String(setting), path, cause: `${error.message}${more}` };
}

/** By stakeholder. One with no actions needs none. */
export const seatsFor = ({ stakeholders }: Settings, members: readonly Seat[]): (Seat | null)[] =>
  stakeholders.map(({ name, actions }) => (actions.length > 0 && seatCalled(name, presentAmong(members))) || null);

export function misfits(given: Settings, members: readonly Seat[]): Misfit[] {
  try {
    worldOf(given);
  } catch (error) {
    return [misfitOf(error)];
  }
  const seats = seatsFor(given, members);
  return given.stakeholders.flatMap(({ name, actions }, at) => {
    const isSeated = seats[at] && seats.indexOf(seats[at]) === at;
    const cause = `The stakeholder ${quote(name)} has actions but no seat. Give a member's seat that name.`;
    return actions.length === 0 || isSeated ? [] : [{ setting: "stakeholders", path: [at, "name"], cause }];
  });
}

/** Where in a run a formula failed. */
export function circumstances({ world, option, assumed, past }: Course): string {
  const when = past.length < world.periods.length ? `in period ${past.length + 1}` : "at the end";
  const values = Object.entries(assumed).map(([name, value]) => `${name} = ${tidied(value)}`);
  return `${when} of ${quote(option.name)}${values.length > 0 ? `, with ${values.join(", ")}` : ""}`;
}

/** `zeal` is how often seats do something. The referee leans one way throughout, so that bounds are reached. */
function anyDeeds(course: Course, zeal: number, lean: number, random: Random): Deeds {
  const { stakeholders, indicators, shocks } = course.world;
  const lots = shocks.map(() => random() ** (1 + 4 * zeal));
  const frames = [course, asExpected(course)].map(frameOf);
  const acts = stakeholders.map((stakeholder) => {
    const open = openActions(stakeholder, course);
    for (const { by } of open.flatMap(({ effects }) => effects)) for (const frame of frames) by.at(frame);
    const action = random() < zeal ? open[Math.floor(random() * open.length)]?.name : null;
    return { stakeholder: stakeholder.name, action: action ?? null };
  });
  return {
    shocks: [...struckBy(lots, course), ...openShocks(course).filter(({ chance }) => !chance && random() < zeal)],
    acts,
    moves: indicators.map(({ name, reach }) => ({ indicator: name, by: random() < zeal ? lean * reach : 0 })),
  };
}

/** Works every option out with made-up deeds, at the assumptions' middles and ends too, to find a formula that can fail. */
export function faultOnTrial(world: World): Misfit | undefined {
  for (const trial of range(TRIALS)) {
    const random = seeded("trial", trial);
    const anyValue = (one: Assumption): number =>
      trial % 2 === 0 ? drawnFrom(one, random) : random() < 0.5 ? one.low : one.high;
    const drawn = Object.fromEntries(world.assumptions.map((one) => [one.name, anyValue(one)]));
    const [zeal, lean] = [ZEALS[trial % ZEALS.length] as number, random() < 0.5 ? -1 : 1];
    for (const option of world.options) {
      let reached = asExpected({ world, option, past: [] });
      if (trial >= ZEALS.length) reached.assumed = drawn;
      try {
        workedOut(reached, (course) => {
          reached = course;
          return anyDeeds(course, zeal, lean, random);
        });
      } catch (error) {
        return misfitOf(error, ` It did so on trial, ${circumstances(reached)}. Guard it with if() or max().`);
      }
    }
  }
  return undefined;
}
