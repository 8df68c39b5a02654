import { isObject } from "../core/json.ts";
import { didYouMean } from "../formats/validate.ts";
import type { Result } from "../report/result.ts";

// Finding a value in an episode's result, or why there is none.

export type Value = number | boolean;

export const isValue = (value: unknown): value is Value => typeof value === "number" || typeof value === "boolean";

const namesOf = (item: unknown): unknown[] => (isObject(item) ? [item.seat, item.id, item.name] : []);
const isPosition = (key: string): boolean => /^-?\d+$/.test(key);

/** In a list, a key is a position (from the end if negative), `length`, or the seat, id or name of an item. */
export function inside(value: unknown, key: string): unknown {
  if (isObject(value)) return Object.hasOwn(value, key) ? value[key] : undefined;
  if (!Array.isArray(value)) return undefined;
  const named = value.find((item) => namesOf(item).includes(key));
  return named ?? (key === "length" ? value.length : isPosition(key) ? value.at(Number(key)) : undefined);
}

/** A path begins in the last step's outcome, or with the name of a step, or with `usage`. */
function rootsOf(result: Result): unknown[] {
  const steps = Object.fromEntries(result.steps.map(({ step, outcome }) => [step, outcome]));
  const last = result.steps.at(-1)?.outcome;
  return [last, inside(last, "scores"), steps, { outcome: last, usage: result.usage }];
}

export function valueAt(result: Result, keys: readonly string[]): unknown {
  const found = rootsOf(result)
    .map((root) => keys.reduce(inside, root))
    .filter((value) => value !== undefined);
  // A score may share its name with a list in the outcome.
  return [...found.filter((value) => value === null || typeof value !== "object"), ...found][0];
}

function keysOf(value: unknown): string[] {
  if (!Array.isArray(value)) return isObject(value) ? Object.keys(value) : [];
  const names = value.flatMap((item) => namesOf(item).find((name) => typeof name === "string") ?? []);
  return [...new Set(names), "length"];
}

/** Whether another episode may have something under this key: what holds it is null, or is a list that may be longer. */
function mayVary(holder: unknown, key: string, seats: ReadonlySet<string>): boolean {
  return holder === null || (Array.isArray(holder) && (holder.length === 0 || isPosition(key) || seats.has(key)));
}

/**
 * What to do about a path at which no episode of this kind can have a value. Nothing if one can. With `takesAny`, the
 * value need not be a number.
 */
export function fixFor(
  result: Result,
  keys: readonly string[],
  { takesAny, seats }: { takesAny: boolean; seats: ReadonlySet<string> },
): string | undefined {
  const [path, value] = [keys.join("."), valueAt(result, keys)];
  if (value === null || isValue(value) || (takesAny && value !== undefined)) return undefined;
  if (typeof value === "string") return `It is text. Count one of its values, with { path: ${path}, equals: VALUE }.`;
  if (value !== undefined) {
    const within = keysOf(value).map((key) => `${path}.${key}`);
    return within.length > 0 ? `It has parts. ${didYouMean(path, within)}` : undefined;
  }
  const known = keys.findLastIndex((_, at) => at === 0 || valueAt(result, keys.slice(0, at)) !== undefined);
  const [last, scores, ...others] = rootsOf(result);
  const holders = known === 0 ? [scores, last, ...others] : [valueAt(result, keys.slice(0, known))];
  if (holders.some((holder) => mayVary(holder, keys[known] as string, seats))) return undefined;
  const choices = [...new Set(holders.flatMap(keysOf))]
    .filter((key) => key !== "length" || known === keys.length - 1 || !Array.isArray(holders[0]))
    .map((key) => keys.with(known, key).join("."));
  return didYouMean(path, choices.length > 0 ? choices : [keys.slice(0, known).join(".")]);
}
