import { choice } from "../../core/forms.ts";
import type { Table } from "../../core/procedure.ts";
import { type Objection, type Position, stands } from "./outcome.ts";
import { objectionsPaper, optionsOf } from "./papers.ts";
import * as say from "./prompts.ts";
import { type Body, isPersons, seatsOf } from "./roster.ts";
import { minutesIn } from "./settings.ts";

/** An earlier objection ends only by its author's position on this version. No one else's touches it. */
export function afterReview(
  earlier: readonly Objection[],
  positions: readonly Position[],
  version: number,
): Objection[] {
  const carriedOver = earlier.map((objection): Objection => {
    const own = positions.find(({ seat }) => seat === objection.seat);
    if (!stands(objection) || !own || (own.stand === "object" && !own.counts)) return objection;
    return { ...objection, fate: own.stand === "object" ? "renewed" : "resolved", endedIn: version };
  });
  const raised = positions
    .filter(({ stand, counts }) => counts && stand === "object")
    .map(({ seat, reason }): Objection => ({ seat, version, reason: reason ?? "", fate: "unanswered", endedIn: null }));
  return [...carriedOver, ...raised];
}

/** Once the text is settled, asks each author what becomes of their objection. */
export async function hearObjectors(table: Table, body: Body, objections: readonly Objection[]): Promise<Objection[]> {
  const open = objections.filter(stands);
  const authors = seatsOf(table, body, "voter", "alternate").filter(({ id }) => open.some(({ seat }) => seat === id));
  const { answers } = await table.askAll("fate", authors, choice(optionsOf(say.DISPOSALS), { prompt: say.DISPOSE }), {
    title: say.YOUR_OBJECTION,
    minutes: minutesIn(body.rules.votingDays),
    show: objectionsPaper(open),
    heardBy: "all",
  });
  const fates = new Map(answers.filter(isPersons).map(({ seat, value }) => [seat.id, value[0] as Objection["fate"]]));
  return objections.map((one) => (stands(one) ? { ...one, fate: fates.get(one.seat) ?? one.fate } : one));
}
