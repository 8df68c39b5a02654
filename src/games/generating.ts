import { z } from "zod";
import { range } from "../maths/lists.ts";
import { type Random, shuffled } from "../maths/random.ts";
import { solutionsOf } from "./concepts.ts";
import { type GameTable, gameOf, type Payoffs } from "./described.ts";
import type { Profile } from "./game.ts";

const MOST_PROFILES = 1024;

export const dials = z
  .strictObject({
    players: z.int().min(2).max(6).default(2),
    actions: z.int().min(2).max(12).default(2).describe("For each player."),
    top: z.int().min(1).max(1000).default(9).describe("Payoffs are whole numbers from 0 to this."),
    equilibria: z.enum(["one", "several", "any"]).default("one").describe("How many pure equilibria it has."),
  })
  .refine(({ players, actions }) => actions ** players <= MOST_PROFILES, {
    path: ["actions"],
    error: `The players' actions may make at most ${MOST_PROFILES} outcomes`,
  })
  .refine(({ top, actions }) => top >= actions - 1, {
    path: ["top"],
    error: "A player's actions never pay the same, so this must be at least their number less one",
  });

/**
 * Random payoffs, with no player ever torn between two actions. An eighth of such games or more have one pure
 * equilibrium, and as many have several, so few are drawn in vain.
 */
export function generateGame(given: z.infer<typeof dials>, names: readonly string[], random: Random): GameTable {
  const own = shuffled(names, random).slice(0, given.actions);
  const actions = range(given.players).map(() => own);
  for (;;) {
    const drawn = new Map<string, number[]>();
    function payoffOf(profile: Profile, player: number): number {
      const key = profile.with(player, -1).join();
      const line = drawn.get(key) ?? shuffled(range(given.top + 1), random);
      drawn.set(key, line);
      return line[profile[player] as number] as number;
    }
    const below = (profile: Profile): Payoffs =>
      profile.length < given.players
        ? own.map((_, action) => below([...profile, action]))
        : profile.map((_, player) => payoffOf(profile, player));
    const table = { actions, payoffs: below([]) };
    const { length } = solutionsOf(gameOf(table), "equilibrium");
    if ({ one: length === 1, several: length > 1, any: true }[given.equilibria]) return table;
  }
}
