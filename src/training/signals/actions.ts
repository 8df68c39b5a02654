import { z } from "zod";
import type { Purpose } from "../../core/events.ts";
import { CONCEPTS, type Concept, solutionsOf } from "../../games/concepts.ts";
import type { Game, Profile } from "../../games/game.ts";
import { NO_MORE } from "../../procedures/play/prompts.ts";
import { planOf } from "../../procedures/play/talk.ts";
import { keep, type Turn } from "../coaching/attempts.ts";
import { type Lesson, taught } from "../coaching/tutor.ts";
import { defineSignal } from "../course.ts";
import { chatCasesOf, episodesOf, testing } from "../episodes/episodes.ts";
import { gameAt, marksOf, playedIn, vetGames } from "../episodes/games.ts";
import { tutoredCourse } from "./tutored.ts";
import { workingsFor } from "./workings.ts";

interface Solved {
  game: Game;
  me: number;
  solution: Profile;
  action: number;
}

/** The seat's part in the first solution, if the ask has this purpose and the game has one. */
function solvedAt({ ask, view }: Turn, purpose: Purpose, concept: Concept): Solved | undefined {
  const at = ask.purpose === purpose ? gameAt(ask, view) : undefined;
  const [solution] = at ? solutionsOf(at.game, concept) : [];
  return at && solution && { ...at, solution, action: solution[at.me] ?? 0 };
}

/** Nothing unless a move is asked for, in a game that has a solution. */
export function lessonFor(turn: Turn, concept: Concept): Lesson | undefined {
  const solved = solvedAt(turn, "move", concept);
  if (!solved) return undefined;
  const { game, me, solution, action } = solved;
  return { answer: game.actions[me]?.[action] ?? "", workings: workingsFor(game, me, concept, solution) };
}

/** Ahead of a move the solver says what it will choose. Were that left to the model, it would learn to break its word. */
function announcementFor(turn: Turn, concept: Concept): object | undefined {
  const solved = solvedAt(turn, "talk", concept);
  return solved && { plan: [planOf(solved.action)], message: NO_MORE };
}

/** The model learns the moves that a solution concept calls for, and the reasoning that leads to them. */
export const actions = defineSignal({
  name: "actions",
  settings: z.strictObject({ concept: z.enum(CONCEPTS).default("equilibrium") }),
  usual: { epochs: 1, batch: 4, rate: 0.002, rank: 16 },
  async plan({ concept }, request) {
    const { base, cases } = await chatCasesOf(request, { train: 200, test: 60 }, (one) => vetGames(one, concept));
    async function coach(turn: Turn): Promise<unknown> {
      const lesson = lessonFor(turn, concept);
      if (!lesson) return announcementFor(turn, concept) ?? turn.agent.answer(turn.ask, turn.view, turn.tools);
      const made = await taught(turn, lesson);
      await keep(turn, made);
      return made.value;
    }
    return tutoredCourse({ base, cases }, request, {
      on: `the solver's reasoning and moves for ${concept}`,
      coaching: { name: ["actions", concept], coach },
      async examine(shop, tuned) {
        const episodes = await episodesOf(cases.test, { tuned }, shop.attendant);
        const played = await shop.play(testing(tuned), episodes, ({ record }, _, at) =>
          playedIn(record, concept, cases.test[at]?.setting.learners ?? []),
        );
        return marksOf(played, concept);
      },
    });
  },
});
