import { type Concept, payoffsAgainst, WORTH } from "../../games/concepts.ts";
import { bestOf, type Game, type Profile, profilesOf } from "../../games/game.ts";
import { figure } from "../../procedures/play/prompts.ts";

// The solver's reasoning for a move, which a model learns to write before it chooses. A small model cannot leap from a
// table to a choice, but it can copy figures, keep the larger, and name its action. Each is one short sentence.

function compared(names: readonly string[], values: readonly number[]): string {
  const best = bestOf(values);
  const all = names.map((name, at) => `${name} ${figure(values[at] as number)}`).join(" vs ");
  return `${all}, best ${figure(values[best[0] ?? 0] as number)} ${best.map((at) => names[at]).join(" or ")}`;
}

/** Each way in which the others may act. */
const company = (game: Game, player: number): Profile[] => [...profilesOf(game)].filter((one) => one[player] === 0);

const alwaysBest = (game: Game, player: number, action: number | undefined): boolean =>
  company(game, player).every((profile) => bestOf(payoffsAgainst(game, player, profile)).includes(action as number));

function othersIn(game: Game, me: number, solution: Profile): string {
  return solution.flatMap((action, player) => (player === me ? [] : game.actions[player]?.[action])).join(" and ");
}

function toEquilibrium(game: Game, me: number, solution: Profile): string[] {
  const against = (player: number, profile: Profile): string =>
    compared(game.actions[player] ?? [], payoffsAgainst(game, player, profile));
  const own = company(game, me).map((profile) => against(me, profile));
  if (alwaysBest(game, me, solution[me])) return own;
  const other = 1 - me;
  // An action that is always best shows against any of mine.
  const isForeseen = solution.length === 2 && alwaysBest(game, other, solution[other]);
  return [...own, isForeseen ? `they have ${against(other, [0, 0])}` : `they play ${othersIn(game, me, solution)}`];
}

function toBestOutcome(game: Game, me: number, worth: (points: readonly number[]) => number): string[] {
  const [names, profiles] = [game.actions[me] ?? [], [...profilesOf(game)]];
  const byAction = names.map((_, action) =>
    profiles.filter((profile) => profile[me] === action).map((profile) => worth(game.payoffs(profile))),
  );
  const tops = byAction.map((values) => Math.max(...values));
  return [...names.map((name, at) => `${name} ${byAction[at]?.map(figure).join(" or ")}`), compared(names, tops)];
}

const WHAT = { equilibrium: "", welfare: " sums", fairness: " the lowest points" };

/** The fullest first. */
export function workingsFor(game: Game, me: number, concept: Concept, solution: Profile): string[] {
  const action = game.actions[me]?.[solution[me] as number];
  const steps = concept === "equilibrium" ? toEquilibrium(game, me, solution) : toBestOutcome(game, me, WORTH[concept]);
  return [
    `I will compare${WHAT[concept]}: ${steps.join("; ")}; so ${action}.`,
    `I will count on ${othersIn(game, me, solution)}, and so choose ${action}.`,
    `I will choose ${action}.`,
  ];
}
