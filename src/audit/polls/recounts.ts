import type { Election } from "../../choice/election.ts";
import type { Rule } from "../../choice/outcome.ts";
import { sum } from "../../maths/statistics.ts";
import { type Poll, positionsOf } from "./poll.ts";

// A search is limited by a number of recounts and never by the clock, so it finds the same everywhere.

/** About two seconds of counting, in ballot entries. */
const WORK = 6e6;
const MOST_RECOUNTS = 1500;
/** Even a huge election gets so many by a simple rule, which keeps the time linear in its ballots. */
const FEWEST_RECOUNTS = 60;
/** With fewer, a search that found nothing would show nothing. */
const FEWEST_OF_USE = 10;
/** How many times dearer than a sum of the marks a count is. */
const DEARNESS: Record<string, number> = {
  stv: 2,
  "equal-shares": 4,
  phragmen: 6,
  pav: 20,
  "equal-shares-add1": 30,
  slate: 60,
};
const BY_PAIRS = ["schulze", "ranked-pairs"];

export const TOO_DEAR = "A count of so many ballots or options by this rule takes too long to repeat in a search.";

function costOf({ name }: Rule, { options: { length: size }, papers }: Poll): number {
  const entries = sum(papers.map(({ options }) => 1 + options.length));
  return (entries + 10 * size) * (DEARNESS[name] ?? 1) + size ** 2 + (BY_PAIRS.includes(name) ? size ** 3 / 10 : 0);
}

/** Counts changed elections by a poll's own rule and draw, until its allowance is spent. */
export class Recounts {
  made = 0;
  readonly allowed: number;

  constructor(private readonly poll: Poll) {
    const fewest = FEWEST_RECOUNTS / (DEARNESS[poll.rule.name] ?? 1);
    const isSlow = BY_PAIRS.includes(poll.rule.name) && poll.options.length ** 3 > 10 * WORK;
    this.allowed = isSlow ? 0 : Math.floor(Math.min(Math.max(WORK / costOf(poll.rule, poll), fewest), MOST_RECOUNTS));
  }

  get isOfUse(): boolean {
    return this.allowed >= FEWEST_OF_USE;
  }

  get isSpent(): boolean {
    return this.made >= this.allowed;
  }

  /** Null if the allowance is spent, or the rule cannot finish. */
  async winnersOf(election: Election, draw = this.poll.draw): Promise<number[] | null> {
    if (this.isSpent || election.ballots.options.length === 0) return null;
    this.made++;
    try {
      const { winners } = await this.poll.rule.count(election, { seats: this.poll.seats, draw, winnersOnly: true });
      return positionsOf(election.options, winners);
    } catch (error) {
      if (error instanceof RangeError) return null;
      throw error;
    }
  }
}

/** Whether one count of the poll by another rule is worth waiting for. Only the exact search of `pav` can fail this. */
export const isAffordable = (rule: Rule, poll: Poll): boolean => rule.name !== "pav" || costOf(rule, poll) < WORK;
