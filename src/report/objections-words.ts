import type { Part } from "../core/events.ts";
import type { Spelled } from "../core/words.ts";
import { SCALE } from "../procedures/debate/prompts.ts";
import type { Objected } from "../procedures/objections/objections.ts";
import { count } from "./phrases.ts";

export const SIMULATED_OBJECTIONS =
  "A simulation: models gave these answers. They are no real person's views, and no substitute for asking.";

export const stanceInWords = (stance: number): string => SCALE[Math.round(stance)] as string;

export function objectedInWords({ asked, answers, objections }: Spelled<Objected>): string {
  if (asked === 0) return "Nobody was asked about the draft: no earlier debate or mediation had groups with delegates.";
  const simulated = objections?.filter(({ source }) => source !== "person").length ?? 0;
  return [
    `${count(answers, "seat")} answered on the draft.`,
    asked > answers ? `${count(asked - answers, "seat")} gave no answer, which is not consent.` : [],
    objections ? [] : "The answers are confidential.",
    simulated === 0
      ? []
      : simulated === answers
        ? SIMULATED_OBJECTIONS
        : "Those marked as simulated are no person's views.",
  ]
    .flat()
    .join(" ");
}

export function objectionLines(outcome: Spelled<Objected>, nameOf = (seat: string): string => seat): string[] {
  const lines = outcome.objections?.map(
    ({ seat, delegate, source, stance, objection, remedy }) =>
      `${delegate ?? nameOf(seat)}${source === "person" ? "" : " (simulated)"}: ${stanceInWords(stance).toLowerCase()}. ${objection} ${remedy}`,
  );
  return [objectedInWords(outcome), ...(lines ?? [])];
}

export const objectionsInBrief = (outcome: Spelled<Objected>, nameOf?: (seat: string) => string): Spelled<Part>[] =>
  objectionLines(outcome, nameOf).map((text) => ({ kind: "text", text }));
