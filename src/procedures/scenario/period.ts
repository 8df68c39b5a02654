import type { Part, Seat } from "../../core/events.ts";
import { type Condition, choice, type Form, fields, text } from "../../core/forms.ts";
import type { AskOptions, Table } from "../../core/procedure.ts";
import { type Words, within } from "../../core/words.ts";
import { quote } from "../../games/joint/written.ts";
import { asExpected, type Course, frameOf, gainOf, openActions, openShocks, struckBy, valuesAfter } from "./course.ts";
import type { Situation } from "./knowledge.ts";
import type { Act, Period } from "./outcome.ts";
import * as say from "./prompts.ts";
import type { Settings } from "./settings.ts";
import * as show from "./showing.ts";
import type { Happening, Shock, Stakeholder } from "./world.ts";

export interface Cast {
  /** By stakeholder. Null for one with no actions, or whose seat has gone. */
  seats: readonly (Seat | null)[];
  referee: Seat | null;
  settings: Settings;
}

/** One period of one option, once its lots are drawn. */
interface Scene extends Cast {
  table: Table;
  course: Course<Period>;
  struck: readonly Shock[];
}

const why = (): Form => text(say.WHY, { maxLength: 160 });

/**
 * Each option is a world of its own, and a seat's view would hold them all. So every ask is a probe, which enters no
 * view, and shows this option's past itself.
 */
function mannerOf(
  { course, struck, settings }: Scene,
  parts: readonly Part[],
  data: Pick<Situation, "rehearsing" | "indicators" | "worth"> & { acts: readonly Act[] },
): AskOptions {
  const { world, option, past } = course;
  const situation: Situation = {
    ...data,
    option: option.name,
    period: past.length + 1,
    shocks: struck.map(({ name }) => name),
    acts: data.acts.map(({ stakeholder, action }) => ({ stakeholder, action })),
  };
  return {
    probe: true,
    title: say.turn(past.length + 1, world.options.indexOf(option) + 1),
    minutes: settings.minutes,
    show: [show.NOTICE, ...parts],
    data: situation,
  };
}

function askToAct(scene: Scene, stakeholder: Stakeholder, seat: Seat, open: readonly Happening[]) {
  const { table, course, struck, settings } = scene;
  const { start, last } = frameOf(course);
  const expected = asExpected(course);
  const gainBy = (action: string | null): number => {
    const acts = [{ stakeholder: stakeholder.name, action }];
    return gainOf(stakeholder, valuesAfter(expected, { shocks: struck, acts, moves: [] })) ?? 0;
  };
  const names = open.map(({ name }) => name);
  const action = choice([...names, say.WAIT], { prompt: say.ACT });
  const form = settings.reasons
    ? fields({ action, why: why() }, { why: { field: "action", is: names } })
    : fields({ action });
  const parts = [
    ...show.stakesShown(stakeholder),
    ...show.optionShown(course),
    ...show.pastShown(course, settings.history),
    show.indicatorsShown(course.world, course.past.at(-2)?.values ?? start, last),
    ...show.shocksShown(struck),
    ...show.actionsShown(open, course),
  ];
  const byWaiting = gainBy(null);
  const worth = names.map((name) => ({ action: name, points: gainBy(name) - byWaiting }));
  const acts = course.past.at(-1)?.acts ?? [];
  const manner = mannerOf(scene, parts, { rehearsing: "stakeholder", indicators: last, acts, worth });
  return () => table.ask("act", seat, form, manner);
}

/** All choose at once. One with nothing open to it is not asked. */
async function actsIn(scene: Scene): Promise<Act[]> {
  const turns = scene.course.world.stakeholders.flatMap((stakeholder, at) => {
    const [seat, open] = [scene.seats[at], openActions(stakeholder, scene.course)];
    return open.length > 0 ? [{ name: stakeholder.name, ask: seat && askToAct(scene, stakeholder, seat, open) }] : [];
  });
  const answers = await Promise.all(turns.map(({ ask }) => ask?.()));
  return turns.map(({ name }, at) => {
    const answer = answers[at];
    const [chosen = say.WAIT.id] = answer?.value.action ?? [];
    const action = chosen === say.WAIT.id ? null : chosen;
    const hasReason = answer && action !== null && scene.settings.reasons;
    return {
      stakeholder: name,
      action,
      why: hasReason ? within(answer.quote, "why") : null,
      source: answer?.source ?? null,
    };
  });
}

/** The form offers nothing beyond an indicator's reach, and no shock but those that the brief leaves to the referee. */
async function ruled(scene: Scene, sofar: Omit<Period, "values">): Promise<Omit<Period, "values">> {
  const { table, course, referee, settings } = scene;
  const { world } = course;
  const movable = world.indicators.filter(({ reach }) => reach > 0);
  const callable = openShocks(course).filter(({ chance }) => !chance);
  if (!referee || movable.length + callable.length === 0) return sofar;

  const [forms, when]: [Record<string, Form>, Record<string, Required<Condition>>] = [{}, {}];
  function add(field: string, prompt: string, options: typeof say.MOVES, idle: string): void {
    forms[field] = choice(options, { prompt });
    if (!settings.reasons) return;
    forms[`why-${field}`] = why();
    when[`why-${field}`] = { field, is: options.map(({ id }) => id).filter((id) => id !== idle) };
  }
  const fieldOf = (shock: Shock): string => `shock-${world.shocks.indexOf(shock) + 1}`;
  for (const shock of callable) add(fieldOf(shock), quote(show.described(shock)), say.CALLS, "no");
  for (const { name, label, reach } of movable) add(`move-${name}`, `${quote(label)} (±${reach})`, say.MOVES, "0");

  const indicators = valuesAfter(course, sofar);
  const parts: Part[] = [
    { kind: "text", text: say.RULING },
    ...show.optionShown(course),
    ...show.pastShown(course, settings.history - 1),
    ...show.deedsShown(world, say.TITLES.ruling, sofar),
    show.indicatorsShown(world, frameOf(course).last, indicators),
  ];
  const manner = mannerOf(scene, parts, { rehearsing: "referee", indicators, acts: sofar.acts });
  const answer = await table.ask("rule", referee, fields(forms, when), manner);
  if (!answer) return { ...sofar, ruledBy: null };
  const chosen = (field: string): string | undefined => (answer.value[field] as string[])[0];
  const reasonFor = (field: string): Words | null => (settings.reasons ? within(answer.quote, `why-${field}`) : null);
  const called = callable
    .filter((shock) => chosen(fieldOf(shock)) === "yes")
    .map((shock) => ({ name: shock.name, by: "referee" as const, why: reasonFor(fieldOf(shock)) }));
  const moves = movable.map(({ name, reach }) => ({
    indicator: name,
    by: reach * Number(chosen(`move-${name}`)),
    why: reasonFor(`move-${name}`),
  }));
  return {
    ...sofar,
    shocks: [...sofar.shocks, ...called],
    moves: moves.filter(({ by }) => by !== 0),
    ruledBy: answer.source,
  };
}

/** Shocks strike, stakeholders act, the referee rules, and the indicators move. */
export async function playPeriod(
  table: Table,
  course: Course<Period>,
  lots: readonly number[],
  cast: Cast,
): Promise<Period> {
  const scene = { ...cast, table, course, struck: struckBy(lots, course) };
  const shocks = scene.struck.map(({ name }) => ({ name, by: "chance" as const, why: null }));
  const deeds = await ruled(scene, { shocks, acts: await actsIn(scene), moves: [] });
  return { ...deeds, values: valuesAfter(course, deeds) };
}
