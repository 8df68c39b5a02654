import type { Part } from "../../core/events.ts";
import type { Spelled } from "../../core/words.ts";
import { FEWEST } from "./agreement.ts";
import * as say from "./prompts.ts";
import type { Poll } from "./shape.ts";

/** What everyone is told of a count. The totals of one or two people would give their ballots away. */
export function totalsOf({
  alone,
  isEstimate,
  turnout,
}: Pick<Poll, "alone" | "isEstimate" | "turnout">): Spelled<Part>[] {
  const parts: Spelled<Part>[] = [];
  if (alone && alone.voted >= FEWEST) {
    const rows = [[alone.voted, alone.accept, alone.object]];
    parts.push({ kind: "table", title: say.HOW_RATED, columns: say.TOTALS, rows });
  }
  if (isEstimate)
    parts.push({ kind: "text", text: alone || turnout.respondents > 0 ? say.WITH_ESTIMATES : say.BY_AGENTS });
  return parts;
}
