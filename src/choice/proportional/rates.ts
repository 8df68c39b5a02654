import { type Fraction, fraction, over } from "../../maths/fraction.ts";
import type { Contest, Entrant } from "./contest.ts";
import { amended, type Ledger, lowest, payersOf } from "./ledger.ts";

// At a rate, each backer pays the rate times their value for the entrant, or all that they have if that is less.
// An entrant's rate is the least that meets its cost, and its effective votes are its cost over its rate.

/** Null when its backers have less than its cost, which is above zero. */
function exactRate(contest: Contest, purses: Ledger, entrant: Entrant): Fraction | null {
  let payers = payersOf(contest, purses, entrant);
  let owed = BigInt(entrant.cost) * purses.bottom;
  let support = entrant.support;
  while (support > 0n) {
    const [owedBefore, supportBefore] = [owed, support];
    payers = payers.filter(({ top, value, weight }) => {
      if (top * supportBefore >= value * owedBefore) return true;
      owed -= top * weight;
      support -= value * weight;
      return false;
    });
    if (support === supportBefore) return fraction(owed, support * purses.bottom);
  }
  return null;
}

/** Those with the most effective votes, among any that their backers can afford. */
export function bestBuys(contest: Contest, purses: Ledger, entrants: readonly Entrant[]): Entrant[] {
  return lowest(entrants, (entrant) => {
    const rate = exactRate(contest, purses, entrant);
    return rate && over(rate, fraction(entrant.cost));
  });
}

export function afterBuying(contest: Contest, purses: Ledger, entrant: Entrant): Ledger {
  const rate = exactRate(contest, purses, entrant) as Fraction;
  return amended(purses, entrant, rate, (top, value, rate) => (top > value * rate ? top - value * rate : 0n));
}

/** More than the relative error of a float sum of products with a term for each backer, and a few steps more. */
export const errorFor = ({ blocs }: Entrant): number => (blocs.length + 16) * Number.EPSILON;

/**
 * The rate that raises `target`, or Infinity, by Newton's method from a rate that is too low. What the backers would
 * pay at the result is within `errorFor` of the target, so a target off by twice that gives a sure bound on the rate.
 */
export function rateFor(
  weights: Float64Array,
  money: Float64Array,
  entrant: Entrant,
  target: number,
  from: number,
): number {
  const { blocs, values } = entrant;
  for (let rate = from; ; ) {
    let emptied = 0;
    let support = 0;
    for (let at = 0; at < blocs.length; at++) {
      const bloc = blocs[at] as number;
      const value = values[at] as number;
      if ((money[bloc] as number) < value * rate) emptied += (weights[bloc] as number) * (money[bloc] as number);
      else support += (weights[bloc] as number) * value;
    }
    if (emptied >= target) return rate;
    const next = (target - emptied) / support;
    if (next <= rate) return rate;
    if (support === 0) return Infinity;
    rate = next;
  }
}
