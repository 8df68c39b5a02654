import { range, ranked } from "../maths/lists.ts";
import { sum } from "../maths/statistics.ts";
import { bestOf, type Game, type Profile, profilesOf } from "./game.ts";

// The outcomes that a solution concept calls best, among pure actions.

export const CONCEPTS = ["equilibrium", "welfare", "fairness"] as const;

export type Concept = (typeof CONCEPTS)[number];

/** What each of a player's actions pays them, with the others' as in the profile. */
export const payoffsAgainst = (game: Game, player: number, profile: Profile): number[] =>
  range(game.actions[player]?.length ?? 0).map((action) => game.payoffs(profile.with(player, action))[player] ?? 0);

export const isEquilibrium = (game: Game, profile: Profile): boolean =>
  profile.every((action, player) => bestOf(payoffsAgainst(game, player, profile)).includes(action));

/** Fairness is Rawls's: the most for whoever gets least. */
export const WORTH = { welfare: sum, fairness: (points: readonly number[]): number => Math.min(...points) };

/** Highest welfare first, so that players who know the same game and take the first all take the same. */
export function solutionsOf(game: Game, concept: Concept): Profile[] {
  const profiles = [...profilesOf(game)];
  const found =
    concept === "equilibrium"
      ? profiles.filter((profile) => isEquilibrium(game, profile))
      : bestOf(profiles.map((profile) => WORTH[concept](game.payoffs(profile)))).map((at) => profiles[at] as Profile);
  return ranked(found, (profile) => sum(game.payoffs(profile)));
}
