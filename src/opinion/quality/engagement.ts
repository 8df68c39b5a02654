import type { Random } from "../../maths/random.ts";
import { sum } from "../../maths/statistics.ts";
import { type Beside, beside, mix, RARE } from "./shuffles.ts";

/** Talk among speakers of more than one side, who go by their places in `sides`. */
export interface Exchange {
  sides: readonly number[];
  /** Those made when somebody else had been heard. */
  turns: readonly { speaker: number; takesUp: readonly number[] }[];
}

export interface Engagement extends Beside {
  turns: number;
  across: number;
  isLacking: boolean;
}

const FEW = 0.1;

/** The share of turns that take up someone of another side, beside that with the sides dealt by lot. */
export function engagementIn(exchanges: readonly Exchange[], random: Random): Engagement {
  const acrossWith = (deal: (sides: readonly number[]) => readonly number[]): number =>
    sum(
      exchanges.map((exchange) => {
        const sides = deal(exchange.sides);
        return exchange.turns.filter(({ speaker, takesUp }) => takesUp.some((one) => sides[one] !== sides[speaker]))
          .length;
      }),
    );
  const [turns, across] = [sum(exchanges.map((one) => one.turns.length)), acrossWith((sides) => sides)];
  const found = beside(across / turns, () => acrossWith((sides) => mix([...sides], random)) / turns, "low", 10 * turns);
  const isInward = found.value < (2 / 3) * found.shuffled && found.chance <= RARE;
  return { ...found, turns, across, isLacking: found.value < FEW || isInward };
}
