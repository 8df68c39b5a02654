import { range } from "../maths/lists.ts";
import { type Random, shuffled } from "../maths/random.ts";
import { mean, rounded, sum } from "../maths/statistics.ts";
import { accepts, objects } from "./accuracy.ts";

/** For each person, their ratings of the same statements, from 0 to 4. */
type Ratings = readonly (readonly number[])[];

export interface Sides {
  agree: number;
  neither: number;
  disagree: number;
}

interface Level {
  /** The chance that two people take the same side on a statement: agree, neither or disagree. */
  value: number;
  /** The same with each person's ratings shuffled among the statements, which keeps only their habit of agreeing. */
  shuffled: number;
  /** For each statement. */
  counts: Sides[];
}

export interface Shift {
  people: number;
  before: Level;
  after: Level;
  /** How often swapping people's earlier and later answers at random gives a change as large. */
  chance: number;
  change: "rose" | "fell" | "unclear";
}

const SHUFFLES = 200;
const SWAPS = 999;

function countsOf(people: Ratings): Sides[] {
  return (people[0] ?? []).map((_, item) => {
    const agree = people.filter((ratings) => accepts(ratings[item] as number)).length;
    const disagree = people.filter((ratings) => objects(ratings[item] as number)).length;
    return { agree, neither: people.length - agree - disagree, disagree };
  });
}

export function agreementOf(people: Ratings): number {
  const pairs = (count: number): number => count * (count - 1);
  return mean(countsOf(people).map((sides) => sum(Object.values(sides).map(pairs)) / pairs(people.length)));
}

function levelOf(people: Ratings, random: Random): Level {
  const draws = range(SHUFFLES).map(() => agreementOf(people.map((ratings) => shuffled(ratings, random))));
  return { value: rounded(agreementOf(people)), shuffled: rounded(mean(draws)), counts: countsOf(people) };
}

/** The same two or more people, in the same order, before and after. A paired permutation test at 5% judges the change. */
export function shiftOf(before: Ratings, after: Ratings, random: Random): Shift {
  const gap = agreementOf(after) - agreementOf(before);
  const asLarge = range(SWAPS).filter(() => {
    const swaps = before.map(() => random() < 0.5);
    const mixed = (one: Ratings, other: Ratings): number =>
      agreementOf(one.map((ratings, person) => (swaps[person] ? (other[person] as number[]) : ratings)));
    return Math.abs(mixed(after, before) - mixed(before, after)) >= Math.abs(gap) - 1e-12;
  });
  const chance = rounded((asLarge.length + 1) / (SWAPS + 1));
  return {
    people: before.length,
    before: levelOf(before, random),
    after: levelOf(after, random),
    chance,
    change: chance >= 0.05 ? "unclear" : gap > 0 ? "rose" : "fell",
  };
}
