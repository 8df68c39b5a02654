import type { Part } from "../core/events.ts";
import type { Spelled } from "../core/words.ts";
import type { Adoption } from "../procedures/adopt/outcome.ts";
import type { Listening } from "../procedures/listen/listen.ts";
import { adoptionInBrief } from "./adopt/summary.ts";
import { type Ground, groundInBrief } from "./ground/words.ts";
import { listeningInBrief } from "./listen-words.ts";
import * as words from "./outcome-words.ts";
import type { Step } from "./result.ts";

/** A step's outcome in a few parts, for a room's pages and for comparing runs. It holds nothing that the report hides. */
export function briefly(step: Step, nameOf?: (seat: string) => string): Spelled<Part>[] {
  switch (`${step.procedure} ${step.version}`) {
    case "common-ground 1":
      return groundInBrief(step.outcome as Ground);
    case "listen 1":
      return listeningInBrief(step.outcome as Spelled<Listening>);
    case "adopt 1":
      return adoptionInBrief(step.outcome as Spelled<Adoption>);
    case "mediate 1":
      return words.mediationInBrief(step.outcome as never);
    case "slate 1":
      return words.slateInBrief(step.outcome as never);
    case "vote 1":
      return words.ballotInBrief(step.outcome as never);
    case "draw 1":
      return words.drawingInBrief(step.outcome as never, nameOf);
    case "debate 1":
      return words.debateInBrief(step.outcome as never);
    case "map 1":
      return words.mappingInBrief(step.outcome as never);
    case "measure 1":
      return words.measurementInBrief(step.outcome as never);
    default:
      return words.anyInBrief(step.outcome);
  }
}
