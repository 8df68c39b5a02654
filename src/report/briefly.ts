import type { Part } from "../core/events.ts";
import type { Spelled } from "../core/words.ts";
import type { Adoption } from "../procedures/adopt/outcome.ts";
import type { Listening } from "../procedures/listen/listen.ts";
import { adoptionInBrief } from "./adopt/summary.ts";
import { listeningInBrief } from "./listen-words.ts";
import type { Step } from "./result.ts";

/** A step's outcome in a few parts, for a room's pages and for comparing runs. It holds nothing that the report hides. */
export function briefly(step: Step): Spelled<Part>[] {
  switch (`${step.procedure} ${step.version}`) {
    case "listen 1":
      return listeningInBrief(step.outcome as Spelled<Listening>);
    case "adopt 1":
      return adoptionInBrief(step.outcome as Spelled<Adoption>);
    default:
      return [];
  }
}
