import type { Election } from "../election.ts";
import { type Picture, type Sentence, say } from "../outcome.ts";
import { cell, cycleAmong, pairwise, smithSet, type Table } from "./pairwise.ts";
import { namesIn } from "./words.ts";

/** The table grows with the square of the options, which a rule that does not need it should not pay for. */
const MOST_OPTIONS_FOR_A_NOTE = 300;

export const inVoters = ({ ballots }: Election, weight: bigint): number => Number(weight) / ballots.weightUnit;

/** Such as "12 to 9". */
export const contest = (election: Election, table: Table, i: number, j: number): string =>
  say`${inVoters(election, cell(table, i, j))} to ${inVoters(election, cell(table, j, i))}`.join("");

export function pairwisePicture(election: Election, table: Table): Picture {
  const preferred = table.map((row) => row.map((weight) => inVoters(election, weight)));
  return { kind: "pairwise", options: election.options.map(({ id }) => id), preferred };
}

/** Whether some option beats every other, and if none does, why not. */
export function headToHead(election: Election, table: Table, winner: number): Sentence {
  const { one, all } = namesIn(election);
  const top = smithSet(table);
  const best = top[0] as number;
  if (table.length === 1) return say`${one(winner)} was the only option.`;
  if (top.length === 1 && best === winner) return say`${one(winner)} beats every other option head to head.`;
  if (top.length === 1) {
    const score = contest(election, table, best, winner);
    return say`${one(best)} lost under this rule, yet beats every other option head to head (a Condorcet winner), and beats ${one(winner)} by ${score}.`;
  }
  const cycle = cycleAmong(table, top);
  const isLevel = top.every((a) => top.every((b) => table[a]?.[b] === table[b]?.[a]));
  if (!cycle && !isLevel)
    return say`No option beats every other head to head: some of ${all(top)} tie with each other.`;
  if (!cycle) return say`No option beats every other head to head: there is a dead heat among ${all(top)}.`;
  const links = cycle.flatMap((option, at) => {
    const last = at === cycle.length - 1;
    return say`${last ? "and " : ""}${one(option)} beats ${one(cycle[last ? 0 : at + 1] as number)}${last ? "." : ", "}`;
  });
  return ["No option beats every other head to head. The majorities form a cycle: ", ...links];
}

/** For rules that choose one winner from rankings without comparing pairs. */
export function headToHeadNote(election: Election, winners: readonly number[]): Sentence[] {
  const { options, ballots } = election;
  const applies = ballots.kind === "ranking" && winners.length === 1 && options.length > 2;
  if (!applies || options.length > MOST_OPTIONS_FOR_A_NOTE) return [];
  return [headToHead(election, pairwise(election), winners[0] as number)];
}
