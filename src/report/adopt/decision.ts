import type { RecordIndex } from "../../core/record.ts";

/** `decision.md`, made from the record alone. Null until a step of `adopt` has finished. */
export function renderDecision(_record: RecordIndex): string | null {
  return null;
}
