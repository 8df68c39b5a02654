import { entryOf, finderOf, quote, TaskFault } from "../../games/joint/written.ts";
import { range } from "../../maths/lists.ts";
import { type Formula, formulaOf, type Names, type Path, RESERVED, type Values } from "./formula.ts";
import * as say from "./prompts.ts";
import type { Settings, Written } from "./settings.ts";

// The settings with their formulas parsed and their names checked.

export type Effects = { indicator: string; by: Formula }[];

export interface Labelled {
  name: string;
  label: string;
  unit: string | null;
}

export interface Indicator extends Labelled {
  start: number;
  min: number;
  max: number;
  /** How far the referee may move it in a period. */
  reach: number;
}

export interface Assumption extends Labelled {
  low: number;
  high: number;
  likely: number | null;
}

/** A shock or an action. */
export interface Happening {
  name: string;
  description: string | null;
  when: Formula | null;
  once: boolean;
  effects: Effects;
}

export interface Shock extends Happening {
  /** Null if the referee decides. */
  chance: Formula | null;
}

export interface Option {
  name: string;
  description: string | null;
  levers: Values;
  effects: Effects;
  eachPeriod: Effects;
}

export interface Stakeholder {
  name: string;
  stakes: { indicator: Indicator; weight: number }[];
  actions: Happening[];
}

export interface World {
  periods: string[];
  indicators: Indicator[];
  start: Values;
  /** Each after those whose present values it reads. */
  order: { indicator: Indicator; formula: Formula }[];
  assumptions: Assumption[];
  options: Option[];
  baseline: number;
  shocks: Shock[];
  stakeholders: Stakeholder[];
  goal: Formula | null;
  badEnd: Formula | null;
}

const MOST_NAMES = 60;

function labelled(name: string, { label, unit }: { label?: string; unit?: string }): Labelled {
  const plain = name.replaceAll("_", " ").replace(/^./u, (first) => first.toUpperCase());
  return { name, label: label ?? plain, unit: unit ?? null };
}

/** Indicators, assumptions and levers share one stock of names. */
function namesIn({ indicators, assumptions, options }: Settings): Names {
  const kinds = new Map<string, string>();
  function add(kind: string, name: string, path: Path): void {
    const fault = (cause: string): TaskFault => new TaskFault([...path, name], cause);
    if (!/^\p{L}[\p{L}\p{M}\p{N}_]*$/u.test(name)) {
      throw fault(`Formulas cannot name ${quote(name)}. Begin with a letter, and use only letters, digits and _.`);
    }
    if (RESERVED.includes(name)) throw fault(`${quote(name)} has a meaning of its own in formulas. Rename it.`);
    const other = kinds.get(name) ?? kind;
    if (other !== kind) throw fault(`${quote(name)} is both ${other} and ${kind}. Rename one.`);
    if (kinds.set(name, kind).size > MOST_NAMES) {
      throw fault(`There may be ${MOST_NAMES} indicators, assumptions and levers in all.`);
    }
  }
  for (const name of Object.keys(indicators)) add("an indicator", name, ["indicators"]);
  if (kinds.size === 0) throw new TaskFault(["indicators"], "Give at least one indicator.");
  for (const name of Object.keys(assumptions)) add("an assumption", name, ["assumptions"]);
  for (const [at, { set }] of options.entries()) {
    for (const name of Object.keys(set)) add("a lever", name, ["options", at, "set"]);
  }
  const levers = [...kinds.keys()].filter((name) => kinds.get(name) === "a lever");
  return { indicators: Object.keys(indicators), assumptions: Object.keys(assumptions), levers };
}

function indicatorsIn({ indicators }: Settings): Indicator[] {
  return Object.entries(indicators).map(([name, given]) => {
    const { start, min, max, referee: reach } = given;
    if (min >= max) throw new TaskFault(["indicators", name, "max"], `"max" must be above "min", which is ${min}.`);
    if (start < min || start > max) {
      throw new TaskFault(["indicators", name, "start"], `"start" must be from ${min} to ${max}, not ${start}.`);
    }
    return { ...labelled(name, given), start, min, max, reach };
  });
}

function assumptionsIn({ assumptions }: Settings): Assumption[] {
  return Object.entries(assumptions).map(([name, given]) => {
    if (typeof given === "number") return { ...labelled(name, {}), low: given, high: given, likely: null };
    const { low, high, likely = null } = given;
    if (low > high) throw new TaskFault(["assumptions", name, "high"], `"high" is below "low", which is ${low}.`);
    if (likely !== null && (likely < low || likely > high)) {
      throw new TaskFault(["assumptions", name, "likely"], `"likely" must be from ${low} to ${high}, not ${likely}.`);
    }
    return { ...labelled(name, given), low, high, likely };
  });
}

function ordered(all: World["order"]): World["order"] {
  const [done, byName] = [new Set<World["order"][number]>(), new Map(all.map((one) => [one.indicator.name, one]))];
  function visit(name: string, trail: readonly string[]): void {
    const one = byName.get(name) as World["order"][number];
    if (done.has(one)) return;
    if (trail.includes(name)) {
      const circle = [...trail.slice(trail.indexOf(name)), name].join(" needs ");
      const fix = `Write last(${name}) here, for its value when the last period ended.`;
      throw new TaskFault(
        ["indicators", trail.at(-1) ?? name, "formula"],
        `The formulas go in a circle: ${circle}. ${fix}`,
      );
    }
    for (const needed of one.formula.needs) visit(needed, [...trail, name]);
    done.add(one);
  }
  for (const name of byName.keys()) visit(name, []);
  return [...done];
}

/** Throws a `TaskFault` with the place of the first thing that is wrong. */
export function worldOf(given: Settings): World {
  const names = namesIn(given);
  const indicators = indicatorsIn(given);
  const findIndicator = finderOf(indicators, "indicator", () => []);
  const optional = (written: Written | undefined, ...path: Path): Formula | null =>
    written === undefined ? null : formulaOf(written, names, path);
  const effectsOf = (written: Record<string, Written>, ...path: Path): Effects =>
    Object.entries(written).map(([indicator, by]) => {
      findIndicator(indicator, [...path, indicator]);
      return { indicator, by: formulaOf(by, names, [...path, indicator]) };
    });
  const happeningOf = (one: Settings["stakeholders"][number]["actions"][number], ...path: Path): Happening => ({
    name: one.name,
    description: one.description ?? null,
    when: optional(one.when, ...path, "when"),
    once: one.once,
    effects: effectsOf(one.effects, ...path, "effects"),
  });

  function shockOf(one: Settings["shocks"][number], at: number): Shock {
    const happening = happeningOf(one, "shocks", at);
    if (one.chance === "referee") return { ...happening, chance: null };
    const path = ["shocks", at, "chance"];
    if (typeof one.chance === "number" && (one.chance < 0 || one.chance > 1)) {
      throw new TaskFault(path, `A chance is from 0 to 1, not ${one.chance}. Write 20% as 0.2.`);
    }
    return { ...happening, chance: formulaOf(one.chance, names, path) };
  }

  function stakeholderOf({ name, stakes, actions }: Settings["stakeholders"][number], at: number): Stakeholder {
    const path = ["stakeholders", at];
    finderOf(actions, "action", (place) => [...path, "actions", place]);
    const idle = actions.findIndex((action) => [say.WAIT.id, say.WAIT.label].includes(action.name));
    if (idle >= 0) throw new TaskFault([...path, "actions", idle], "Every stakeholder may wait already. Remove this.");
    const weighed = Object.entries(stakes).map(([key, weight]) => ({
      indicator: indicators[findIndicator(key, [...path, "stakes", key])] as Indicator,
      weight,
    }));
    return {
      name,
      stakes: weighed.filter(({ weight }) => weight !== 0),
      actions: actions.map((action, place) => happeningOf(action, ...path, "actions", place)),
    };
  }

  const findOption = finderOf(given.options, "option", (at) => ["options", at]);
  finderOf(given.shocks, "shock", (at) => ["shocks", at]);
  finderOf(given.stakeholders, "stakeholder", (at) => ["stakeholders", at]);
  const stakeholders = given.stakeholders.map(stakeholderOf);
  if (given.goal === undefined && stakeholders.every(({ stakes }) => stakes.length === 0)) {
    throw new TaskFault(["stakeholders"], 'Nothing tells a good end from a bad one. Give some "stakes", or a "goal".');
  }
  const formulas = indicators.map((indicator) => {
    const { name } = indicator;
    const written = entryOf(given.indicators, name)?.formula ?? name;
    return { indicator, formula: formulaOf(written, { ...names, own: name }, ["indicators", name, "formula"]) };
  });
  return {
    periods: typeof given.periods === "number" ? range(given.periods).map((at) => say.period(at + 1)) : given.periods,
    indicators,
    start: Object.fromEntries(indicators.map(({ name, start }) => [name, start])),
    order: ordered(formulas),
    assumptions: assumptionsIn(given),
    options: given.options.map(({ name, description = null, set, effects, eachPeriod }, at) => ({
      name,
      description,
      levers: Object.fromEntries(names.levers.map((lever) => [lever, Number(entryOf(set, lever) ?? 0)])),
      effects: effectsOf(effects, "options", at, "effects"),
      eachPeriod: effectsOf(eachPeriod, "options", at, "eachPeriod"),
    })),
    baseline: given.baseline === undefined ? 0 : findOption(given.baseline, ["baseline"]),
    shocks: given.shocks.map(shockOf),
    stakeholders,
    goal: optional(given.goal, "goal"),
    badEnd: optional(given.badEnd, "badEnd"),
  };
}
