import type { RecordIndex } from "../../core/record.ts";
import type { Ask, View } from "../../core/view.ts";
import { type Concept, solutionsOf } from "../../games/concepts.ts";
import { type Game, type Profile, profileCount } from "../../games/game.ts";
import { meanOrNull } from "../../maths/statistics.ts";
import { knowledgeOf, type Observed, openGamesIn, type Posed } from "../../procedures/play/knowledge.ts";
import type { Mark } from "../course.ts";
import type { Setting } from "./cases.ts";
import { gamesIn, sampleOf } from "./preview.ts";

// What the signals that go by a game's solutions have in common.

const MOST_PROFILES = 4096;

/** The solver may use only what the seat knows, so a seat must know the whole game. */
export async function vetGames(setting: Setting, concept: Concept): Promise<void> {
  const { agenda, fault } = setting.brief;
  const steps = [...agenda.entries()].filter(([, { procedure }]) => procedure === "play");
  if (steps.length === 0) {
    throw fault(["agenda"], "The data set would be empty: this signal learns from games.", 'Add a "play" step.');
  }
  for (const [at, { settings }] of steps) {
    const hidden = ["payoffs", "types", ...(concept === "equilibrium" ? ["objectives"] : [])];
    const key = hidden.find((one) => ![undefined, "open"].includes(settings[one] as string));
    const cause = `With "${key}" a seat does not know all that the solver's answer turns on.`;
    if (key) throw fault(["agenda", at, "play", key], cause, 'Leave it out, or use the signal "rewards".');
  }
  const games = gamesIn(await sampleOf(setting));
  if (games.some((rules) => profileCount(rules) > MOST_PROFILES)) {
    throw fault(["agenda"], `A game has over ${MOST_PROFILES} outcomes.`, 'Seat fewer, or use the signal "rewards".');
  }
  const isDrawn = steps.some(([, { settings }]) => Object(settings.game).generate !== undefined);
  if (isDrawn || games.some((rules) => openGamesIn(rules)?.some((game) => solutionsOf(game, concept).length > 0)))
    return;
  throw fault(["agenda"], "The data set would be empty: the game has no equilibrium in pure actions.", "Take another.");
}

/** The game that a move or a message is asked in, as the seat was told it. */
export function gameAt({ purpose, data }: Ask, view: View): { game: Game; me: number } | undefined {
  const [{ stage, isPact }, known]: [Posed, ReturnType<typeof knowledgeOf>] = [Object(data), knowledgeOf(view)];
  const game = known && purpose && !isPact ? openGamesIn(known.rules)?.[stage ?? -1] : undefined;
  return game && known && known.me >= 0 ? { game, me: known.me } : undefined;
}

/** Each set of moves in a game that has a solution. A move that failed is null. */
export function movesIn(
  record: RecordIndex,
  concept: Concept,
): { seats: string[]; actions: (number | null)[]; solutions: Profile[] }[] {
  return gamesIn(record).flatMap(({ step, ...rules }) => {
    const byStage = openGamesIn(rules)?.map((game) => solutionsOf(game, concept));
    return record.all("told").flatMap((event) => {
      const { played }: Partial<Observed> = Object(event.content?.data);
      const solutions = (played && event.step === step && byStage?.[played.stage]) || [];
      return played && solutions.length > 0 ? [{ seats: rules.seats, actions: played.actions, solutions }] : [];
    });
  });
}

const shareOf = (hits: readonly boolean[]): number | null => meanOrNull(hits.map(Number));

/** The share of these seats' moves that are their part in some solution. */
export const ownPartIn = (moves: ReturnType<typeof movesIn>, learners: readonly string[]): number | null =>
  shareOf(
    moves.flatMap(({ seats, actions, solutions }) =>
      seats.flatMap((seat, at) => (learners.includes(seat) ? [solutions.some((one) => one[at] === actions[at])] : [])),
    ),
  );

export interface Played {
  together: number | null;
  own: number | null;
}

export function playedIn(record: RecordIndex, concept: Concept, learners: readonly string[]): Played {
  const moves = movesIn(record, concept);
  const hits = moves.map(({ actions, solutions }) => solutions.some((one) => String(one) === String(actions)));
  return { together: shareOf(hits), own: ownPartIn(moves, learners) };
}

const CALLED = { equilibrium: "an equilibrium", welfare: "the highest welfare", fairness: "the fairest outcome" };

export const marksOf = (all: readonly (Played | null)[], concept: Concept): Mark[] => [
  { name: `Rounds that end in ${CALLED[concept]}`, sample: all.map((one) => one?.together ?? null) },
  { name: `Moves that are part of ${CALLED[concept]}`, sample: all.map((one) => one?.own ?? null) },
];
