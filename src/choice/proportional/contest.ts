import { range } from "../../maths/lists.ts";
import type { Election } from "../election.ts";
import { named, type Terms, type Tie } from "../outcome.ts";
import { type Backers, type Electorate, electorateOf } from "./electorate.ts";

export interface Entrant extends Backers {
  position: number;
  id: string;
  /** A seat costs 1. */
  cost: number;
  /** Its place in the draw. */
  lot: number;
}

/** What every rule here counts. */
export interface Contest extends Omit<Electorate, "backers">, Pick<Terms, "winnersOnly"> {
  election: Election;
  /** By position. */
  entrants: Entrant[];
  /** The money to spend, or the number of seats. */
  budget: number;
}

function contestOf(election: Election, { draw, winnersOnly }: Terms, budget: number, costs: number[]): Contest {
  const { backers, ...electorate } = electorateOf(election);
  const lots = new Map(draw.map((position, lot) => [position, lot]));
  const entrants = election.options.map(({ id }, position) => ({
    ...(backers[position] as Backers),
    position,
    id,
    cost: costs[position] as number,
    lot: lots.get(position) as number,
  }));
  return { ...electorate, election, entrants, budget, winnersOnly };
}

export function forSeats(election: Election, terms: Terms): Contest {
  const costs = range(election.options.length).map(() => 1);
  return contestOf(election, terms, terms.seats, costs);
}

export function forBudget(election: Election, terms: Terms): Contest {
  const costs = election.options.flatMap(({ cost }) => cost ?? []);
  if (election.budget === undefined || costs.length < election.options.length)
    throw new RangeError("This rule needs a budget and a cost for every project, as a Pabulib file has.");
  return contestOf(election, terms, election.budget, costs);
}

/** Ties go to more support, then to the lower cost, then by the draw. */
export const byPrecedence = (a: Entrant, b: Entrant): number =>
  Number(b.support - a.support) || a.cost - b.cost || a.lot - b.lot;

/** One of some entrants is chosen. They are in order of precedence, so it is the first. */
export type Tied = [Entrant, ...Entrant[]];

export function tieAmong(tied: Tied, at: string): Tie[] {
  const [first, second] = tied;
  if (!second) return [];
  const by = first.support > second.support ? "more support" : first.cost < second.cost ? "the lower cost" : "draw";
  return [{ among: idsOf(tied), at, favoured: [first.id], by }];
}

export const idsOf = (entrants: readonly Entrant[]): string[] => entrants.map(({ id }) => id);
export const namesOf = (entrants: readonly Entrant[]): { option: string }[] => idsOf(entrants).map(named);
export const costOf = (entrants: readonly Entrant[]): number => entrants.reduce((sum, { cost }) => sum + cost, 0);

export function othersThan({ entrants }: Contest, chosen: readonly Entrant[]): Entrant[] {
  const taken = new Set(chosen);
  return entrants.filter((entrant) => !taken.has(entrant));
}
