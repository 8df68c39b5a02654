import type { Seat } from "../core/events.ts";
import { allows, type Level, type Use } from "../core/level.ts";

// What each procedure has models do, and so what a level rules out. docs/fitness.md has it as a table.

/** What a model that answers for a member does there. Any other procedure, a user's too, is taken to decide. */
const USES = new Map<string | undefined, Use>([
  ...["debate", "scenario", "survey", "listen", "measure", "map", "draw", "play", "design", "fictitious-play"].map(
    (name) => [name, "assist"] as const,
  ),
  ["objections", "assist"],
  ["draft", "assist"],
  ["consult", "assist"],
  ["mediate", "draft"],
  ["slate", "draft"],
]);

/** These ask their members nothing. */
const UNASKING = ["map", "draw", "draft", "consult"];

/** Procedures whose proxies only guess what their people will answer, once `settingsAt` holds. */
const GUESSING = ["common-ground"];

export const partIn = (procedure: string | undefined): Use => USES.get(procedure) ?? "decide";

/** The chairs that a model may not hold. */
export const isChairBarred = (level: Level | undefined, role: string): boolean =>
  !allows(level, role === "mediator" ? "draft" : "assist");

/** Whether anyone but a person may answer in a seat, during a step of this built-in procedure. */
export function mayAnswer(level: Level | undefined, procedure: string | undefined, { role, speaksFor }: Seat): boolean {
  if (speaksFor !== undefined && GUESSING.includes(procedure ?? "")) return allows(level, "draft");
  const isVoice = role === "member" || role === "delegate" || speaksFor !== undefined;
  // In a user's procedure any role may be the one that decides.
  if (isVoice || (procedure === undefined && role !== "mediator")) return allows(level, partIn(procedure));
  return !isChairBarred(level, role);
}

/** The members of a step who would need a model or a script to answer for them, where none may. */
export const barredAmong = (
  level: Level | undefined,
  procedure: string | undefined,
  members: readonly Seat[],
): Seat[] =>
  allows(level, partIn(procedure)) || UNASKING.includes(procedure ?? "")
    ? []
    : members.filter(({ kind }) => kind !== "person");

/** The settings that a level fixes. */
export function settingsAt(level: Level | undefined, procedure: string | undefined): Record<string, boolean | number> {
  if (!level) return {};
  if (procedure === "map") return allows(level, "assist") ? {} : { prose: false, topics: false };
  if (procedure !== "common-ground") return {};
  return {
    standIns: false,
    ...(!allows(level, "draft") && { proxies: 0 }),
    ...(!allows(level, "assist") && { interview: false }),
  };
}
