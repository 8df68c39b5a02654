import { digestOf } from "../core/digest.ts";

/** A name that stands for some values, and does not give them away. */
export function digest(...values: readonly (string | number)[]): string {
  return digestOf(values).slice(0, 24);
}
