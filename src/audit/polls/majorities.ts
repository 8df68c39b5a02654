import { figure } from "../../choice/figures.ts";
import { cell, pairwise, type Table } from "../../choice/voting/pairwise.ts";
import { asRankings, isPickOne } from "./papers.ts";
import { isSealed, type Poll, type Sealed } from "./poll.ts";

/** A table of every pair of options is kept to so many of them. */
export const MOST_COMPARED = 200;

/** The head-to-head totals of a ballot. */
export interface Majorities {
  table: Table;
  /** Such as "12 to 9". */
  score(winner: number, loser: number): string;
}

const SEALED_UNIT = 1e6;

function majoritiesIn(table: Table, unit: number): Majorities {
  const voters = (i: number, j: number): string => figure(Number(cell(table, i, j)) / unit);
  return { table, score: (winner, loser) => `${voters(winner, loser)} to ${voters(loser, winner)}` };
}

/** They are known for a secret ballot too, if its count published them. Otherwise this says why there are none. */
export function majoritiesOf(poll: Poll | Sealed): Majorities | string {
  if (isSealed(poll)) {
    const table = poll.preferred?.map((row) => row.map((weight) => BigInt(Math.round(weight * SEALED_UNIT))));
    return table ? majoritiesIn(table, SEALED_UNIT) : poll.lack;
  }
  const { election, papers, options } = poll;
  if (election.ballots.kind === "approval" || (isPickOne(election) && options.length > 2))
    return "These ballots only mark options and do not put them in order, so the majorities between them are unknown.";
  if (options.length > MOST_COMPARED) return `There are more than ${MOST_COMPARED} options to compare in pairs.`;
  return majoritiesIn(pairwise(asRankings(election, papers)), election.ballots.weightUnit);
}
