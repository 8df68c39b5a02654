import { createHash } from "node:crypto";

/** A name that stands for some values, and does not give them away. */
export function digest(...values: readonly (string | number)[]): string {
  return createHash("sha256").update(JSON.stringify(values)).digest("hex").slice(0, 24);
}
