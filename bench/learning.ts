import { modelAgent } from "../src/agents/agent.ts";
import { rating } from "../src/core/forms.ts";
import type { Instruments, Table } from "../src/core/procedure.ts";
import { readOpinions } from "../src/formats/opinions.ts";
import { readConversation } from "../src/formats/votes/read.ts";
import { range } from "../src/maths/lists.ts";
import { seeded, shuffled } from "../src/maths/random.ts";
import { bootstrap, mean, sum } from "../src/maths/statistics.ts";
import { publicData } from "../test/public-data.ts";
import { fakeModel, sit } from "../test/table.ts";
import type { Figure } from "./figure.ts";
import { withInstruments } from "./predict.ts";

const QUESTION = "What rules should govern how chatbots personalise their answers?";
/** Of the six statements, so many are taught and the rest guessed. Each person is tried with so many draws. */
const [TAUGHT, DRAWS] = [3, 4];

type Teacher = "nobody" | "own" | "other";
type Score = Record<Teacher, { error: number; right: number }> & { pairs: number };

/** A small model's proxy, without the chat model's weak sign of moderation, after its person gave these ratings. */
async function guessesOf(
  opinion: string,
  taught: Record<string, number>,
  hidden: readonly string[],
  instruments: Instruments,
): Promise<number[]> {
  const ask = async (table: Table): Promise<number[]> => {
    if (Object.keys(taught).length > 0) await table.askAll("teach", table.members, rating(Object.keys(taught)));
    const proxy = table.seat("proxy", { name: "Proxy", role: "proxy", speaksFor: "person" });
    const { value = {} } = (await table.ask("guess", proxy, rating(hidden))) ?? {};
    return hidden.map((text) => value[text] as number);
  };
  const { outcome } = await sit(ask, {
    question: QUESTION,
    seats: [{ id: "person", kind: "person", opinion }],
    answer: (put, view, tools) => (put.key === "teach" ? taught : modelAgent.answer(put, view, tools)),
    model: fakeModel({ info: { small: true } }),
    instruments,
  });
  return outcome;
}

/** Whether some of a person's ratings improve their proxy's guesses of the rest, on the survey of Fish and others (2023). */
export async function benchLearning(): Promise<Figure[]> {
  const [ratings, texts] = [publicData("chatbot-survey", "ratings.csv"), publicData("chatbot-survey", "opinions.csv")];
  if (!ratings || !texts) return [];
  const [{ conversation }, { opinions }] = [await readConversation(ratings), await readOpinions(texts)];
  const { people, statements, votes } = conversation;
  const rows = people.map((_, person) =>
    statements.map((_, at) => votes.strengths?.[person * statements.length + at] ?? 0),
  );
  const [low, high] = [Math.min(...rows.flat()), Math.max(...rows.flat())];
  const ratingOf = (person: number, at: number): number => (4 * ((rows[person]?.[at] as number) - low)) / (high - low);
  const textOf = (at: number): string => statements[at]?.text ?? "";

  const scores = await withInstruments([QUESTION], async (instruments) => {
    const all: Score[][] = [];
    for (const [person, id] of people.entries()) {
      const answers = opinions.find((opinion) => opinion.id === id)?.answers ?? [];
      const words = answers.flatMap(({ voice, text }) => (voice === "own" ? text : [])).join("\n");
      const draws: Score[] = [];
      for (const draw of range(DRAWS)) {
        const order = shuffled(range(statements.length), seeded("learning", id, draw));
        const [shown, hidden] = [order.slice(0, TAUGHT), order.slice(TAUGHT)];
        const actual = hidden.map((at) => ratingOf(person, at));
        const pairs = actual.flatMap((a, i) => actual.flatMap((b, j) => (a > b ? [[i, j] as const] : [])));
        const taughtBy = async (teacher?: number): Promise<Score["own"]> => {
          const taught = teacher === undefined ? [] : shown.map((at) => [textOf(at), ratingOf(teacher, at)]);
          const guesses = await guessesOf(
            words,
            Object.fromEntries(taught),
            hidden.map(textOf),
            instruments as Instruments,
          );
          return {
            error: mean(guesses.map((guess, at) => Math.abs(guess - (actual[at] as number)))),
            right: sum(pairs.map(([i, j]) => (1 + Math.sign((guesses[i] as number) - (guesses[j] as number))) / 2)),
          };
        };
        const other = (person + draw + 1) % people.length;
        draws.push({
          nobody: await taughtBy(),
          own: await taughtBy(person),
          other: await taughtBy(other),
          pairs: pairs.length,
        });
      }
      all.push(draws);
    }
    return all;
  });

  const error = (drawn: readonly Score[][], by: Teacher): number => mean(drawn.flat().map((score) => score[by].error));
  const order = (drawn: readonly Score[][], by: Teacher): number =>
    sum(drawn.flat().map((score) => score[by].right)) / sum(drawn.flat().map(({ pairs }) => pairs));
  const figure = (name: string, measure: typeof error, sign: number): Figure => {
    const gain = bootstrap(
      scores,
      (drawn) => sign * (measure(drawn, "own") - measure(drawn, "nobody")),
      seeded("people"),
    );
    const [nobody, own, other] = (["nobody", "own", "other"] as const).map((by) => measure(scores, by).toFixed(3));
    const interval = `${gain.low.toFixed(3)} to ${gain.high.toFixed(3)}`;
    const detail = `${interval}; untaught ${nobody}, own ratings ${own}, someone else's ${other}`;
    return { name, value: gain.value, target: "none", met: true, detail };
  };
  return [
    figure("Fall in a taught proxy's error", error, -1),
    figure("Rise in pairs that it orders rightly", order, 1),
  ];
}
