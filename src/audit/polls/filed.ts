import type { Election } from "../../choice/election.ts";
import type { Subject } from "../subject.ts";
import { MOST_COMPARED } from "./majorities.ts";
import { isPickOne } from "./papers.ts";
import { type Billing, type Poll, pollOf, ruleCalled, type Sealed } from "./poll.ts";

/** A single choice can be read as a ranking of one, which would put the unmarked options level. It is a tick. */
function asTicks(election: Election): Election {
  const { ballots } = election;
  if (ballots.kind !== "ranking" || !isPickOne(election)) return election;
  return { ...election, ballots: { ...ballots, kind: "approval", marks: ballots.marks.map(() => 1), markUnit: 1 } };
}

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
  const rule = ruleCalled(named ?? usualRule(election, seats));
  const assumed = `No rule was named, so the count is by --rule ${rule.name}.`;
  const billing: Billing = { options: election.options, cautions: named ? [] : [assumed], isSimulated: false };
  try {
    return await pollOf(billing, rule.ballots.includes("approval") ? asTicks(election) : election, rule, {
      seats,
      seed,
    });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { ...billing, winners: [], lack: `The ballots cannot be counted. ${error.message}` };
  }
}
