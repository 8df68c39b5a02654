import { InputError } from "../core/errors.ts";
import { allows, LEVEL_MEANINGS, LEVEL_NAMES, type Level, type Use } from "../core/level.ts";
import type { RecordIndex } from "../core/record.ts";
import { setupOf } from "./setup.ts";

export const levelInWords = (level: Level): string => `The level is “${LEVEL_NAMES[level]}”. ${LEVEL_MEANINGS[level]}`;

/** Why no model may be put to this use on a record, if none may. */
export function barOn(record: RecordIndex, use: Use): string | undefined {
  const { level } = setupOf(record);
  return level && !allows(level, use) ? levelInWords(level) : undefined;
}

/** Call it before any model reads a record. */
export function refuseAboveLevel(record: RecordIndex, use: Use = "assist"): void {
  const bar = barOn(record, use);
  if (bar) throw new InputError(bar);
}
