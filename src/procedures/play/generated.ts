import { z } from "zod";
import { isObject } from "../../core/json.ts";
import { type Described, described } from "../../games/described.ts";
import { dials, generateGame } from "../../games/generating.ts";
import { shapedAs } from "../../games/negotiation/game.ts";
import { type Random, seeded } from "../../maths/random.ts";
import { NEUTRAL_NAMES } from "./prompts.ts";
import { type Settings, settings } from "./settings.ts";

// `play` may draw its game from the seed.

const generated = z.strictObject({ generate: dials.prefault({}) });

const isGenerated = (game: unknown): game is z.infer<typeof generated> => isObject(game) && "generate" in game;

export const withGenerated = settings
  .extend({
    game: shapedAs<Described | z.infer<typeof generated>>(
      (given) => (isGenerated(given) ? generated : described),
      [described, generated],
    ).describe("A classic's name, a Gambit .nfg file, a table of actions and payoffs, or { generate: { actions } }."),
  })
  .superRefine((given, context) => {
    for (const key of ["transfers", "banned", "pact", "types"] as const) {
      if (!isGenerated(given.game) || Object.keys(given[key]).length === 0) continue;
      context.addIssue({ code: "custom", path: [key], message: "A generated game has other actions for each seed" });
    }
  });

/** Without `random` the game is any one of its kind, which will do for planning. */
export function settled({ game, ...rest }: z.infer<typeof withGenerated>, random: Random = seeded()): Settings {
  return { ...rest, game: isGenerated(game) ? generateGame(game.generate, NEUTRAL_NAMES, random) : game };
}
