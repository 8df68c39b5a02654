import { DeadEnd } from "../../core/errors.ts";
import type { Seat } from "../../core/events.ts";
import { type Company, defineProcedure, type Table, type Work } from "../../core/procedure.ts";
import { placeOf, TaskFault } from "../../games/joint/written.ts";
import { circumstances, faultOnTrial, misfits, seatsFor } from "./checks.ts";
import { type Course, drawnFrom, endingOf, frameOf } from "./course.ts";
import type { Period, Playing } from "./outcome.ts";
import { type Cast, playPeriod } from "./period.ts";
import * as say from "./prompts.ts";
import { type Settings, settings } from "./settings.ts";
import { deedsShown, indicatorsShown, optionShown } from "./showing.ts";
import { worldOf } from "./world.ts";

/** The indicators that the referee may move, and the shocks that it may call. */
const rulingsIn = ({ indicators, shocks }: Settings): number =>
  Object.values(indicators).filter(({ referee }) => referee > 0).length +
  shocks.filter(({ chance }) => chance === "referee").length;

function refereeAt(table: Table, given: Settings): Seat | null {
  if (rulingsIn(given) === 0) return null;
  return table.chairIfAny("referee") ?? table.seat("referee", { name: say.REFEREE, role: "referee" });
}

/** A formula that passed its trial can still fail on a path that the trial did not take. */
async function guarded<T>(course: Course, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof TaskFault)) throw error;
    throw new DeadEnd(`${error.message} It did so ${circumstances(course)}.`, {
      place: `scenario.${placeOf(error.path)}`,
      fix: "Guard it with if() or max().",
    });
  }
}

/** People who are not asked in the next period hear how this one went. Models must not: see `period.ts`. */
function tellOnlookers(table: Table, course: Course, period: Period, { seats }: Cast): void {
  const { world, past } = course;
  const isLast = past.length + 1 === world.periods.length;
  const people = table.members.filter(
    ({ id, kind }) => kind === "person" && (isLast || !seats.some((one) => one?.id === id)),
  );
  const parts = [
    ...optionShown(course),
    ...deedsShown(world, say.happened(past.length + 1), period),
    indicatorsShown(world, frameOf(course).last, period.values),
  ];
  if (people.length > 0) table.tell("result", parts, people);
}

function plan(given: Settings, { agents, backgroundTokens }: Company): Work[] {
  const { options, periods, indicators, stakeholders, reasons, history } = given;
  const turns = options.length * (typeof periods === "number" ? periods : periods.length);
  const acting = stakeholders.filter(({ actions }) => actions.length > 0).length;
  const deeds = Math.min(history, turns / options.length) * acting * (reasons ? 45 : 15);
  const reads = Math.round(backgroundTokens + 350 + 18 * Object.keys(indicators).length + deeds);
  const [fields, rulings] = [1 + Number(reasons), rulingsIn(given)];
  const answers = turns * Math.min(acting, agents);
  return [
    { key: "act", doing: "Stakeholders act", role: "member", answers, fields, reads, writes: reasons ? 40 : 5 },
    {
      key: "rule",
      doing: "The referee rules",
      role: "referee",
      answers: turns * Math.sign(rulings),
      fields: fields * rulings,
      reads,
      writes: (reasons ? 35 : 5) * rulings,
    },
  ];
}

/**
 * Plays each option forward. Periods hold options, and not the other way round, so that all options meet the same lots
 * and a fork at a period gives them all the same new ones.
 */
export const scenario = defineProcedure({
  name: "scenario",
  version: 1,
  settings,
  async run(table, given): Promise<Playing> {
    const world = worldOf(given);
    const cast = { seats: seatsFor(given, table.members), referee: refereeAt(table, given), settings: given };
    const assumptions = world.assumptions.map((one) => ({
      ...one,
      value: drawnFrom(one, table.random(`assumption ${one.name}`)),
    }));
    const assumed = Object.fromEntries(assumptions.map(({ name, value }) => [name, value]));
    const courses = world.options.map((option) => ({ world, option, assumed, past: [] as Period[] }));
    const lots: number[][] = [];
    table.tell("rules", say.RULES, "all", { standing: "rules" });

    for (const at of world.periods.keys()) {
      const passed = await table.step(`period-${at + 1}`, async (inPeriod) => {
        const drawn = world.shocks.map(({ name }) => inPeriod.random(`shock ${name}`)());
        const options: Period[] = [];
        for (const [place, course] of courses.entries()) {
          const play = async (inOption: Table): Promise<Period> => {
            const period = await guarded(course, () => playPeriod(inOption, course, drawn, cast));
            tellOnlookers(inOption, course, period, cast);
            return period;
          };
          options.push(await inPeriod.step(`option-${place + 1}`, play));
        }
        return { lots: drawn, options };
      });
      lots.push(passed.lots);
      for (const [place, period] of passed.options.entries()) courses[place]?.past.push(period);
    }

    const options: Playing["options"] = [];
    for (const course of courses) {
      const { name, description } = course.option;
      options.push({ name, description, periods: course.past, ...(await guarded(course, () => endingOf(course))) });
    }
    const acts = options.flatMap(({ periods }) => periods.flatMap((period) => period.acts));
    return {
      caveat: acts.some(({ source }) => source === "person") ? say.WITH_PEOPLE : say.SIMULATED,
      periods: world.periods,
      indicators: world.indicators,
      assumptions,
      lots,
      stakeholders: given.stakeholders.map(({ name, stakes }, at) => ({
        name,
        seat: cast.seats[at]?.id ?? null,
        stakes,
      })),
      baseline: world.baseline,
      goal: given.goal?.toString() ?? null,
      badEnd: given.badEnd?.toString() ?? null,
      options,
    };
  },
  misfits,
  tryOut: async (given) => faultOnTrial(worldOf(given)),
  plan,
  savings: [{ reasons: false }],
});
