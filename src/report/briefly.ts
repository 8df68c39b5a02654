import type { Part } from "../core/events.ts";
import type { Spelled } from "../core/words.ts";
import { adoptionInBrief } from "./adopt/summary.ts";
import { decidedInBrief } from "./decide/words.ts";
import { designInBrief } from "./games/design-words.ts";
import { fictitiousInBrief } from "./games/fictitious-words.ts";
import { playInBrief } from "./games/play-words.ts";
import { groundInBrief } from "./ground/words.ts";
import { listeningInBrief } from "./listen-words.ts";
import { negotiationInBrief } from "./negotiation/words.ts";
import { objectionsInBrief } from "./objections-words.ts";
import * as words from "./outcome-words.ts";
import { ABANDONED_STEP } from "./phrases.ts";
import { type Step, shapeOf } from "./result.ts";
import { scenarioInBrief } from "./scenario/run-words.ts";
import { surveyInBrief } from "./survey-words.ts";

type Brief = (outcome: never, nameOf?: (seat: string) => string) => Spelled<Part>[];

const BRIEFS: Record<string, Brief> = {
  abandoned: () => [{ kind: "text", text: ABANDONED_STEP }],
  "common-ground 1": groundInBrief,
  "listen 1": listeningInBrief,
  "adopt 1": adoptionInBrief,
  "decide 1": decidedInBrief,
  "design 1": designInBrief,
  "fictitious-play 1": fictitiousInBrief,
  "negotiate 1": negotiationInBrief,
  "objections 1": objectionsInBrief,
  "scenario 1": scenarioInBrief,
  "survey 1": surveyInBrief,
  "mediate 1": words.mediationInBrief,
  "slate 1": words.slateInBrief,
  "vote 1": words.ballotInBrief,
  "draw 1": words.drawingInBrief,
  "debate 1": words.debateInBrief,
  "play 1": playInBrief,
  "map 1": words.mappingInBrief,
  "measure 1": words.measurementInBrief,
};

/** A step's outcome in a few parts, for a room's pages and for comparing runs. It holds nothing that the report hides. */
export function briefly(step: Step, nameOf?: (seat: string) => string): Spelled<Part>[] {
  const brief = BRIEFS[shapeOf(step)] ?? words.anyInBrief;
  return brief(step.outcome as never, nameOf);
}
