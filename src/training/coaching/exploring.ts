import type { SeatModel } from "../../core/participant.ts";
import { drawFrom, pure } from "../../games/game.ts";
import type { Random } from "../../maths/random.ts";

/**
 * A model that samples afresh under each `name`, on one and the same case. A call's seed comes from its stage, so the
 * name goes there. Where the agent would go by the odds of some labels, one is drawn.
 */
export function exploring(model: SeatModel, name: string, random: Random): SeatModel {
  const { weigh } = model;
  return {
    ...model,
    write: (stage, prompt, request) => model.write(`${stage}-${name}`, prompt, request),
    weigh:
      weigh &&
      (async (...call) => {
        const weighed = await weigh(...call);
        return { ...weighed, chances: weighed.chances.map((odds) => pure(odds.length, drawFrom(odds, random))) };
      }),
  };
}
