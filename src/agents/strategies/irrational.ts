import { z } from "zod";
import { bestOf, bestReplies, expectedPayoffs, forComparing, pure, sharesOf } from "../../games/game.ts";
import { range } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import type { Position } from "../../procedures/play/knowledge.ts";
import { decidesAtRandom } from "./deciding.ts";
import { negotiatesAtRandom } from "./negotiating.ts";
import { rehearsesAtRandom } from "./rehearsing.ts";
import { anyOf, chance, NO_TERMS, strategy } from "./strategy.ts";

// Players who do not, or not always, look after their own payoff.

const actionsOf = ({ counts, me }: Position): number[] => range(counts[me]?.length ?? 0);

export const atRandom = strategy({
  terms: NO_TERMS,
  signs: 0.5,
  move: (position, _, random) => anyOf(actionsOf(position), random),
  scripts: [decidesAtRandom, negotiatesAtRandom, rehearsesAtRandom],
});

/** A best reply to the others' last actions, except when it errs and plays at random. */
export const noisy = strategy({
  terms: z.strictObject({ errs: chance(0.2) }),
  move(position, { errs }, random) {
    const { game, me, past, counts } = position;
    if (!past || random() < errs) return anyOf(actionsOf(position), random);
    const last = past.actions.map((action, player) => pure(counts[player]?.length ?? 0, action));
    return anyOf(bestReplies(game, me, last), random);
  },
});

/** The action that it is given, or else one drawn at the start. It goes by its commonest, so that noise does not turn it. */
export const stubborn = strategy({
  terms: z.strictObject({ action: z.coerce.string().optional() }),
  signs: 0,
  move: ({ counts, me }, { action }, random) => action ?? anyOf(bestOf(counts[me] as number[]), random),
});

/** Whatever leaves the others least, going by how they have played, at any cost to itself. */
export const spiteful = strategy({
  terms: NO_TERMS,
  signs: 0,
  move(position, _, random) {
    const { game, me, counts } = position;
    const harms = actionsOf(position).map((action, _, { length }) => {
      const payoffs = expectedPayoffs(game, forComparing(game, counts.map(sharesOf)).with(me, pure(length, action)));
      return (payoffs[me] as number) - sum(payoffs);
    });
    return anyOf(bestOf(harms), random);
  },
});
