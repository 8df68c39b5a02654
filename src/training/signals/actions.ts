import { z } from "zod";
import { CONCEPTS, type Concept, solutionsOf } from "../../games/concepts.ts";
import { NO_MORE } from "../../procedures/play/prompts.ts";
import { planOf } from "../../procedures/play/talk.ts";
import { keep, type Turn } from "../coaching/attempts.ts";
import { type Lesson, taught } from "../coaching/tutor.ts";
import { defineSignal } from "../course.ts";
import { chatCasesOf, episodesOf, learnersIn, testing } from "../episodes/episodes.ts";
import { gameAt, marksOf, playedIn, vetGames } from "../episodes/games.ts";
import { tutoredCourse } from "./tutored.ts";
import { workingsFor } from "./workings.ts";

/** Nothing unless a move is asked for, in a game that has a solution. */
export function lessonFor({ ask, view }: Turn, concept: Concept): Lesson | undefined {
  const at = ask.purpose === "move" ? gameAt(ask, view) : undefined;
  const [solution] = at ? solutionsOf(at.game, concept) : [];
  if (!at || !solution) return undefined;
  const { game, me } = at;
  return { answer: game.actions[me]?.[solution[me] ?? 0] ?? "", workings: workingsFor(game, me, concept, solution) };
}

/** Ahead of a move the solver says what it will choose. Were that left to the model, it would learn to break its word. */
function announcementFor({ ask, view }: Turn, concept: Concept): object | undefined {
  const at = ask.purpose === "talk" ? gameAt(ask, view) : undefined;
  const action = at && solutionsOf(at.game, concept)[0]?.[at.me];
  return action === undefined ? undefined : { plan: [planOf(action)], message: NO_MORE };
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
        const played = await shop.play(testing(tuned), episodes, ({ record }, episode) =>
          playedIn(record, concept, learnersIn(cases.test, episodes, episode)),
        );
        return marksOf(played, concept);
      },
    });
  },
});
