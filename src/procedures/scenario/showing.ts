import type { Part } from "../../core/events.ts";
import type { Words } from "../../core/words.ts";
import { asExpected, type Course, frameOf } from "./course.ts";
import type { Values } from "./formula.ts";
import type { Period } from "./outcome.ts";
import * as say from "./prompts.ts";
import type { Happening, Labelled, Stakeholder, World } from "./world.ts";

export const NOTICE: Part = { kind: "text", text: say.NOTICE, notice: true };

/** To two decimal places, or two figures if it is smaller. */
export const tidied = (value: number): number =>
  Number(Math.abs(value) < 1 ? value.toPrecision(2) : value.toFixed(Math.abs(value) < 10 ? 2 : 1)) + 0;

const withSign = (value: number): string => `${value < 0 ? "−" : "+"}${tidied(Math.abs(value))}`;

export const withUnit = ({ label, unit }: Labelled): string => (unit ? `${label} (${unit})` : label);

export const described = ({ name, description }: Pick<Happening, "name" | "description">): string =>
  description ? `${name}: ${description}` : name;

const labelOf = ({ indicators }: World, name: string): string =>
  indicators.find((one) => one.name === name)?.label ?? name;

const titled = (title: string, lines: readonly string[], separator = "\n"): Part[] =>
  lines.length > 0 ? [{ kind: "text", title, text: lines.join(separator) }] : [];

export function stakesShown({ stakes }: Stakeholder): Part[] {
  const those = (sign: number): string[] =>
    stakes
      .filter(({ weight }) => Math.sign(weight) === sign)
      .sort((a, b) => sign * (b.weight - a.weight))
      .map(({ indicator }) => indicator.label);
  return [...titled(say.TITLES.gains, those(1), "; "), ...titled(say.TITLES.losses, those(-1), "; ")];
}

export function optionShown({ world, option, past }: Course): Part[] {
  const [name, number] = [world.periods[past.length] as string, past.length + 1];
  const when = say.periodOf(number, world.periods.length);
  return [
    ...titled(say.TITLES.option, [described(option)]),
    name === say.period(number) ? { kind: "text", text: when } : { kind: "text", title: when, text: name },
  ];
}

export function indicatorsShown({ indicators }: World, before: Values, now: Values): Part {
  return {
    kind: "table",
    title: say.TITLES.indicators,
    columns: say.COLUMNS.indicators,
    rows: indicators.map((one) => [withUnit(one), ...[before, now].map((all) => tidied(all[one.name] as number))]),
  };
}

export function deedsShown(world: World, title: string, { shocks, acts, moves }: Omit<Period, "values">): Part[] {
  const rows: [Words, Words, Words | null][] = [
    ...shocks.map(({ name, by, why }): [Words, Words, Words | null] => [
      by === "chance" ? say.CHANCE : say.REFEREE,
      name,
      why,
    ]),
    ...acts.map(({ stakeholder, action, why, source }): [Words, Words, Words | null] => [
      stakeholder,
      action ?? (source ? say.WAIT.label : say.NO_ANSWER),
      why,
    ]),
    ...moves.map(({ indicator, by, why }): [Words, Words, Words | null] => [
      say.REFEREE,
      `${labelOf(world, indicator)} ${withSign(by)}`,
      why,
    ]),
  ];
  const width = rows.some(([, , why]) => why) ? 3 : 2;
  const cells = rows.map((row) => row.slice(0, width).map((cell) => cell ?? ""));
  return rows.length > 0 ? [{ kind: "table", title, columns: say.COLUMNS.deeds.slice(0, width), rows: cells }] : [];
}

/** The deeds of the latest so many periods. */
export function pastShown({ world, past }: Course<Period>, history: number): Part[] {
  return past.flatMap((period, at) =>
    at >= past.length - history ? deedsShown(world, say.happened(at + 1), period) : [],
  );
}

export const shocksShown = (shocks: readonly Happening[]): Part[] => titled(say.TITLES.shocks, shocks.map(described));

/** An effect that rests on an assumption is shown at its expected size, and marked as rough. */
export function actionsShown(actions: readonly Happening[], course: Course): Part[] {
  const frame = frameOf(asExpected(course));
  const unsure = course.world.assumptions.filter(({ low, high }) => low < high);
  const lines = actions.map((action) => {
    const ways = action.effects.flatMap(({ indicator, by }) => {
      const size = by.at(frame);
      const rough = unsure.some(({ name }) => by.uses.has(name)) ? "≈ " : "";
      return size === 0 && !rough ? [] : `${labelOf(course.world, indicator)} ${rough}${withSign(size)}`;
    });
    return ways.length > 0 ? `${described(action)} (${ways.join(", ")})` : described(action);
  });
  return titled(say.TITLES.actions, lines);
}
