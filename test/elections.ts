import { ARBITRARY } from "../src/audit/arbitrary/examiners.ts";
import type { Examiner } from "../src/audit/examiner.ts";
import type { Subject } from "../src/audit/subject.ts";
import { decide, RULES } from "../src/choice/decision.ts";
import type { Election } from "../src/choice/election.ts";
import { range } from "../src/maths/lists.ts";
import type { Verdict } from "../src/report/audit/shape.ts";
import { electionOf } from "./voting.ts";

// Elections to audit, and slow answers to compare the audit's with.

export const LETTERS = "ABCDEFGHIJ";

export const byOrders = (size: number, orders: readonly (readonly number[])[]): Election =>
  electionOf(
    "ranking",
    LETTERS.slice(0, size),
    orders.map((order) => ({ marks: order.map((option, place) => [option, place]), weight: 1 })),
  );

export async function verdictsOn(
  subject: Subject,
  check: string,
  among: readonly Examiner[] = ARBITRARY,
): Promise<Verdict[]> {
  const examiner = among.find(({ checks }) => checks[0].name === check);
  return examiner.count(subject, { seed: 1, wants: () => true });
}

export async function audited(
  check: string,
  election: Election,
  rule?: string,
  seats?: number,
  among: readonly Examiner[] = ARBITRARY,
): Promise<Verdict> {
  const subject = { title: "", notes: [], conversations: [], ballots: { election, spoiled: [], rule, seats } };
  return (await verdictsOn(subject, check, among))[0];
}

export const winnersBy = async (rule: string, election: Election, seats?: number): Promise<string[]> =>
  (
    await decide(
      election,
      RULES.find(({ name }) => name === rule),
      { seats },
    )
  ).winners;

export const permutations = (items: readonly number[]): number[][] =>
  items.length < 2
    ? [[...items]]
    : items.flatMap((first) => permutations(items.filter((item) => item !== first)).map((rest) => [first, ...rest]));

/** The fewest voters, up to `most`, who can elect someone they prefer with any full rankings. It tries them all. */
export async function fewestByBruteForce(rule: string, orders: number[][], most: number): Promise<number | null> {
  const size = orders[0].length;
  const known = new Map<string, number>();
  async function winnerOf(cast: number[][]): Promise<number> {
    const key = cast.map(String).sort().join(" ");
    if (!known.has(key)) known.set(key, LETTERS.indexOf((await winnersBy(rule, byOrders(size, cast)))[0]));
    return known.get(key);
  }
  const [winner, ballots] = [await winnerOf(orders), permutations(range(size))];
  async function canElect(hope: number, cast: number[][], from: number, left: number): Promise<boolean> {
    if (left === 0) return (await winnerOf(cast)) === hope;
    for (let voter = from; voter < orders.length; voter++) {
      if (orders[voter].indexOf(hope) >= orders[voter].indexOf(winner)) continue;
      for (const ballot of ballots)
        if (await canElect(hope, cast.with(voter, ballot), voter + 1, left - 1)) return true;
    }
    return false;
  }
  for (let count = 1; count <= most; count++)
    for (const hope of range(size)) if (hope !== winner && (await canElect(hope, orders, 0, count))) return count;
  return null;
}

/** The election with the changes that a finding lists, made apart from the audit's own code. */
export function withChanges(election: Election, { figures }: Verdict): Election {
  const { options, ballots } = election;
  const keyOf = (marks: Record<string, number>) => JSON.stringify(Object.entries(marks).sort());
  const cast = range(ballots.weights.length).map((ballot) => {
    const entries = range(ballots.starts[ballot + 1] - ballots.starts[ballot]).map((at) => at + ballots.starts[ballot]);
    const marks = Object.fromEntries(
      entries.map((at) => [options[ballots.options[at]].id, ballots.marks[at] / ballots.markUnit]),
    );
    return { marks, key: keyOf(marks), weight: ballots.weights[ballot] / ballots.weightUnit };
  });
  const changes = figures.changes as {
    ballots: number;
    weight: number;
    from: Record<string, number>;
    to: Record<string, number>;
  }[];
  for (const change of changes) {
    const key = keyOf(change.from);
    let left = change.ballots * change.weight;
    for (const one of cast.filter((each) => each.key === key)) {
      const taken = Math.min(left, one.weight);
      [one.weight, left] = [one.weight - taken, left - taken];
    }
    if (left > 0) throw new Error(`Too few such ballots were cast: ${key}`);
    cast.push({ marks: change.to, key: "", weight: change.ballots * change.weight });
  }
  const ids = options.map(({ id }) => id);
  const papers = cast
    .filter(({ weight }) => weight > 0)
    .map(({ marks, weight }) => ({
      marks: Object.entries(marks).map(([id, mark]): [number, number] => [ids.indexOf(id), mark]),
      weight,
    }));
  return { ...election, ballots: electionOf(ballots.kind, ids, papers).ballots };
}
