import { digestOf } from "../core/digest.ts";

/** A name that stands for some values, and does not give them away. */
export function digest(...values: readonly (string | number)[]): string {
  return digestOf(values).slice(0, 24);
}

/** The id of what a request makes, so that its repeat makes no other. */
export const idFor = (kind: "room" | "fork" | "study", ...request: string[]): string =>
  digest(kind, ...request).slice(0, 16);
