import { I_CHOOSE } from "../../agents/prompts.ts";
import type { Reading } from "../../core/answers.ts";
import type { Prompt, SeatModel } from "../../core/participant.ts";
import { pure } from "../../games/game.ts";
import { type Attempt, attempt, type Turn } from "./attempts.ts";

// The solver in the model's place: the agent asks as it always does, and gets the right replies.

export interface Lesson {
  /** An option's label, or the whole of a text. */
  answer: string;
  /** Ways to reason to it, the fullest first. Each begins "I will". */
  workings: string[];
}

const TAUGHT = ["reasoning", "answer", "weigh"];
const FREE = { version: "solver", usage: { input: 0, output: 0 } };

/** The letter under which an option was last listed. */
function letterOf(answer: string, reading: Reading): string | undefined {
  const letters = reading.map((piece, at) => {
    const next = reading[at + 1];
    const isIt = typeof piece === "string" && typeof next === "object" && next.quoted === answer;
    return isIt ? /^([A-Z]+): $/.exec(piece)?.[1] : undefined;
  });
  return letters.findLast(Boolean);
}

const lastOf = (prompt: Prompt): Reading => prompt.at(-1)?.parts ?? [];

export function tutoring(model: SeatModel, { answer, workings }: Lesson): SeatModel {
  function labelFor(prompt: Prompt, question: Reading, opening = ""): string | undefined {
    const [about] = question;
    const named = opening.startsWith(I_CHOOSE) ? opening.slice(I_CHOOSE.length) : opening;
    if (opening === "" && typeof about === "object") return about.quoted === answer ? "Yes" : "No";
    const letter = opening === "" ? letterOf(answer, [...lastOf(prompt), ...question]) : undefined;
    return letter ?? answer.slice(named.trim().length).trim().split(" ")[0];
  }
  return {
    ...model,
    async write(stage, prompt, request) {
      if (!TAUGHT.includes(stage)) return model.write(stage, prompt, request);
      const fitting = workings.find((text) => model.countTokens(text) < request.maxTokens && text.length <= 300);
      const text = stage === "reasoning" ? (fitting ?? workings.at(-1) ?? answer) : answer;
      const asJson = JSON.stringify({ answer: letterOf(text, lastOf(prompt)) ?? text });
      return { ...FREE, text: request.schema ? asJson : text };
    },
    weigh:
      model.weigh &&
      (async (stage, prompt, request) => {
        const { questions, labels, opening } = request;
        if (!TAUGHT.includes(stage)) return (model.weigh as NonNullable<SeatModel["weigh"]>)(stage, prompt, request);
        const chances = questions.map((one) =>
          pure(labels.length, labels.indexOf(labelFor(prompt, one, opening) ?? "")),
        );
        return { ...FREE, chances };
      }),
  };
}

/** The model still writes the other stages of its mind. They stay in the prompts, and are not learnt. */
export async function taught(turn: Turn, lesson: Lesson): Promise<Attempt> {
  const { exchanges, ...made } = await attempt(turn, (model) => tutoring(model, lesson));
  return {
    ...made,
    exchanges: made.said === lesson.answer ? exchanges.filter(({ stage }) => TAUGHT.includes(stage)) : [],
  };
}
