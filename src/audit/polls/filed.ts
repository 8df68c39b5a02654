import type { Election } from "../../choice/election.ts";
import type { Subject } from "../subject.ts";
import { MOST_COMPARED } from "./majorities.ts";
import { isPickOne } from "./papers.ts";
import { type Billing, type Poll, pollOf, ruleCalled, type Sealed } from "./poll.ts";

/** A single choice can be read as a ranking of one, which would put the unmarked options level. It is a tick. */
const asTicks = ({ ballots, ...contest }: Election): Election => ({
  ...contest,
  ballots: { ...ballots, kind: "approval", marks: ballots.marks.map(() => 1), markUnit: 1 },
});

/** The commonest rule for such ballots. For one seat from rankings it is that of a `vote` step. */
export function usualRule(election: Election, seats?: number): string {
  const { options, ballots, budget } = election;
  const isPriced = budget !== undefined && options.every(({ cost }) => cost !== undefined);
  if (ballots.kind === "votes") return "quadratic-voting";
  if (isPriced && seats === undefined) return "greedy";
  if (isPickOne(election)) return "plurality";
  if (ballots.kind === "approval") return "approval";
  if (ballots.kind !== "ranking") return "score";
  if ((seats ?? election.seats ?? 1) > 1) return "stv";
  return options.length > MOST_COMPARED ? "borda" : "schulze";
}

export async function filedPoll(
  { election, rule: named, seats }: NonNullable<Subject["ballots"]>,
  seed: number,
): Promise<Poll | Sealed> {
  const asked = ruleCalled(named ?? usualRule(election, seats));
  const isTicked = isPickOne(election);
  const rule = isTicked && !asked.ballots.includes("approval") ? ruleCalled("plurality") : asked;
  const cautions = [
    named ? [] : `No rule was named, so the count is by the rule ${rule.name}.`,
    rule === asked ? [] : `Each ballot marks one option, so ${asked.name} comes to the same as plurality.`,
  ].flat();
  const billing: Billing = { options: election.options, cautions, isSimulated: false };
  try {
    return await pollOf(billing, isTicked ? asTicks(election) : election, rule, { seats, seed });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { ...billing, winners: [], lack: `The ballots cannot be counted. ${error.message}` };
  }
}
