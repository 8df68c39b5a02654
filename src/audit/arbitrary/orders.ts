import { beats, smithSet, type Table } from "../../choice/voting/pairwise.ts";
import { range, ranked } from "../../maths/lists.ts";

// Voting by amendment: the first option stands until one that is put against it gets more votes, and so on to the last.

/** The search for an order is exhaustive for up to seven options. */
const MOST_STEPS = 2000;

const survivorOf = (table: Table, order: readonly number[]): number =>
  order.reduce((standing, next) => (beats(table, next, standing) ? next : standing));

/** A chain of wins down from the target, such that every other option fails to unseat some link of it. */
function chainFrom(table: Table, target: number, among: readonly number[]): number[] | null {
  let steps = MOST_STEPS;
  const extended = (chain: number[], threats: readonly number[]): number[] | null => {
    if (threats.length === 0) return chain;
    if (steps-- <= 0) return null;
    const last = chain.at(-1) as number;
    const ways = among
      .filter((next) => beats(table, last, next) && !chain.includes(next))
      .map((next) => ({ next, left: threats.filter((threat) => beats(table, threat, next)) }));
    // Where no win removes a threat, the shortest way to one that does is tried first.
    const distances = distancesTo(table, threats, among);
    for (const { next, left } of ranked(
      ways,
      (way) => -way.left.length * table.length - (distances.get(way.next) ?? 0),
    )) {
      const found = distances.has(next) ? extended([...chain, next], left) : null;
      if (found || steps <= 0) return found;
    }
    return null;
  };
  return extended(
    [target],
    among.filter((other) => beats(table, other, target)),
  );
}

/** How many wins lead from each option to one that can see off a threat. */
function distancesTo(table: Table, threats: readonly number[], among: readonly number[]): Map<number, number> {
  const safe = among.filter((one) => threats.some((threat) => !beats(table, threat, one)));
  const distances = new Map(safe.map((one) => [one, 0]));
  for (const [one, distance] of distances)
    for (const other of among)
      if (!distances.has(other) && beats(table, other, one)) distances.set(other, distance + 1);
  return distances;
}

/** For each option that some order of votes would elect, such an order. Only the Smith set can be reached. */
export function ordersIn(table: Table, most: number): Map<number, number[]> {
  const [top, all] = [smithSet(table), range(table.length)];
  const orders = new Map<number, number[]>();
  for (const target of top) {
    if (orders.size === most) break;
    const chain = chainFrom(table, target, top)?.toReversed();
    if (!chain) continue;
    const rest = all.filter((option) => !chain.includes(option));
    const keeperOf = (option: number): number | undefined => chain.find((link) => !beats(table, option, link));
    const order = chain.flatMap((link) => [link, ...rest.filter((option) => keeperOf(option) === link)]);
    if (survivorOf(table, order) === target) orders.set(target, order);
  }
  return orders;
}
