import { z } from "zod";
import { seeded } from "../../maths/random.ts";
import { mean } from "../../maths/statistics.ts";
import { aside, attempt, keep, keptIn, orNothing, type Turn } from "../coaching/attempts.ts";
import { taught } from "../coaching/tutor.ts";
import { defineSignal, type Mark } from "../course.ts";
import { chatCasesOf, episodesOf, testing } from "../episodes/episodes.ts";
import { gameAt, marksOf, playedIn, vetGames } from "../episodes/games.ts";
import { lessonFor } from "./actions.ts";
import { type Question, questionOn, TOPICS, type Topic } from "./quiz.ts";
import { tutoredCourse } from "./tutored.ts";

interface Marked {
  topic: Topic;
  isRight: boolean;
}

const CALLED = { payoff: "payoffs", "best-response": "best responses", equilibrium: "equilibria" };

/** One on each topic ahead of a move, each as a turn of its own that the seat then forgets. */
function quizAt(turn: Turn, topics: readonly Topic[]): { question: Question; asked: Turn }[] {
  const at = turn.ask.refusal || turn.ask.purpose !== "move" ? undefined : gameAt(turn.ask, turn.view);
  if (!at) return [];
  const random = seeded(turn.tools.random());
  return topics.map((topic) => {
    const question = questionOn(topic, at.game, at.me, random);
    const form = { kind: "text", prompt: question.prompt, opening: question.opening, maxLength: 150 } as const;
    return { question, asked: aside({ ...turn, ask: { ...turn.ask, form } }) };
  });
}

/** A reply that cannot be used is a wrong one. */
async function markOf({ question, asked }: ReturnType<typeof quizAt>[number]): Promise<Marked> {
  const said = (await orNothing(attempt(asked)))?.said ?? "";
  return { topic: question.topic, isRight: question.isRight(said) };
}

/** The model learns to answer questions about the game in front of it. It is taught no move. */
export const correctness = defineSignal({
  name: "correctness",
  settings: z.strictObject({
    topics: z
      .array(z.enum(TOPICS))
      .min(1)
      .default([...TOPICS]),
  }),
  usual: { epochs: 1, batch: 4, rate: 0.002, rank: 16 },
  async plan({ topics }, request) {
    const { base, cases } = await chatCasesOf(request, { train: 100, test: 30 }, (one) => vetGames(one, "equilibrium"));
    const answer = ({ agent, ask, view, tools }: Turn): unknown => agent.answer(ask, view, tools);

    async function teach(turn: Turn): Promise<unknown> {
      const exchanges = [];
      for (const { question, asked } of quizAt(turn, topics))
        exchanges.push(...(await taught(asked, question)).exchanges);
      await keep(turn, { exchanges });
      const lesson = lessonFor(turn, "equilibrium");
      return lesson ? (await taught(turn, lesson)).value : answer(turn);
    }

    async function test(turn: Turn): Promise<unknown> {
      for (const one of quizAt(turn, topics)) await keep(turn, await markOf(one));
      return answer(turn);
    }

    return tutoredCourse({ base, cases }, request, {
      on: "the solver's answers to questions about each game",
      coaching: { name: ["correctness", topics], coach: teach },
      async examine(shop, tuned) {
        const coaching = { name: ["quiz", topics], coach: test };
        const episodes = await episodesOf(cases.test, { tuned, coaching }, shop.attendant);
        const all = await shop.play(testing(tuned), episodes, ({ record }, _, at) => ({
          marks: keptIn<Marked>(record),
          ...playedIn(record, "equilibrium", cases.test[at]?.setting.learners ?? []),
        }));
        const right = (name: string, among: readonly Topic[]): Mark => ({
          name,
          sample: all.map((one) => {
            const marks = one?.marks.filter(({ topic }) => among.includes(topic)) ?? [];
            return marks.length > 0 ? mean(marks.map(({ isRight }) => Number(isRight))) : null;
          }),
        });
        const byTopic = topics.length > 1 ? topics.map((one) => right(`Right answers on ${CALLED[one]}`, [one])) : [];
        return [right("Right answers", topics), ...byTopic, ...marksOf(all, "equilibrium").slice(0, 1)];
      },
    });
  },
});
