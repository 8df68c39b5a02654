import type { Form } from "../../core/forms.ts";
import type { SeatModel } from "../../core/participant.ts";
import type { Spelled } from "../../core/words.ts";
import { range } from "../../maths/lists.ts";
import { mean, rounded, sum } from "../../maths/statistics.ts";

/** A seat's model, and the form whose options are to take turns in each place and under each letter. */
export type Rotating = SeatModel & { rotatesIn?: Spelled<Form> };

/** Two replies that differ settle nothing, so few options go round twice. */
const [FEWEST_TURNS, MOST_TURNS] = [4, 6];

/** The calls that it takes to ask about so many options, for a model whose probabilities cannot be read. */
export const turnsFor = (options: number): number =>
  options < 2 ? 1 : options >= MOST_TURNS ? MOST_TURNS : options * Math.ceil(FEWEST_TURNS / options);

/** With more items than turns, the turns are spread evenly round them. */
export function rotated<T>(items: readonly T[], turn: number, turns = items.length): T[] {
  const by = items.length <= turns ? turn % items.length : Math.floor((turn * items.length) / turns);
  return [...items.slice(by), ...items.slice(0, by)];
}

export const rotationsOf = <T>(items: readonly T[]): T[][] => range(items.length).map((turn) => rotated(items, turn));

const LEAST_CHANCE = 1e-9;

/**
 * Joins the options' chances in each rotation by their geometric mean. A liking for a place multiplies every option's
 * odds once, and so cancels exactly.
 */
export function pooled(turns: readonly (readonly number[])[]): number[] {
  const odds = (turns[0] ?? []).map((_, at) =>
    Math.exp(mean(turns.map((chances) => Math.log(Math.max(chances[at] ?? 0, LEAST_CHANCE))))),
  );
  return odds.map((one) => rounded(one / sum(odds), 9));
}
