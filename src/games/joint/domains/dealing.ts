import { range } from "../../../maths/lists.ts";
import { type Random, shuffled } from "../../../maths/random.ts";
import { sum } from "../../../maths/statistics.ts";
import type { Dials } from "./domain.ts";

/** In a random order, so that a place in the list says nothing. */
export const someOf = <T>(items: readonly T[], count: number, random: Random): T[] =>
  shuffled(items, random).slice(0, count);

export const pairsOf = <A, B>(firsts: readonly A[], seconds: readonly B[]): [A, B][] =>
  firsts.flatMap((first) => seconds.map((second): [A, B] => [first, second]));

export interface Dealer {
  /** By agent. They sum to 1. */
  shares: number[];
  /** The agent who gets the next fact. */
  next(): number;
  /** By agent, how many of these whole units it gets. */
  split(units: number): number[];
}

/** At the most uneven each agent gets a fifth of what the one before gets. One who had all would need no talk. */
const STEEPEST = 0.8;

export function dealerFor({ agents, unevenness }: Dials, random: Random): Dealer {
  const weights = shuffled(range(agents.length), random).map((rank) => (1 - STEEPEST * unevenness) ** rank);
  const shares = weights.map((weight) => weight / sum(weights));
  const ends = shares.map((_, at) => sum(shares.slice(0, at + 1)));
  // Steps of the golden ratio cover the shares far more evenly than fresh draws, so a small task follows the dial too.
  let lot = random();
  const next = (): number => {
    lot = (lot + (Math.sqrt(5) - 1) / 2) % 1;
    return ends.filter((end, at) => end <= lot && at < ends.length - 1).length;
  };
  const split = (units: number): number[] => {
    lot = random();
    const lots = range(units).map(next);
    return shares.map((_, agent) => lots.filter((one) => one === agent).length);
  };
  return { shares, next, split };
}

/** Splits each stock, and gives by agent what it holds. */
export function holdingsOf(stocks: readonly [name: string, units: number][], dealer: Dealer): Record<string, number>[] {
  const splits = stocks.map(([name, units]) => ({ name, parts: dealer.split(units) }));
  return dealer.shares.map((_, agent) =>
    Object.fromEntries(splits.flatMap(({ name, parts }) => (parts[agent] ? [[name, parts[agent]]] : []))),
  );
}

/** What all the needs come to, by name. */
export function totalsOf(needs: readonly Record<string, number>[]): [name: string, units: number][] {
  const totals = new Map<string, number>();
  for (const [name, units] of needs.flatMap(Object.entries<number>)) totals.set(name, (totals.get(name) ?? 0) + units);
  return [...totals];
}
