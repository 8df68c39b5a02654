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

/** The letter under which each option was last listed, by its label. */
export function lettersIn(reading: Reading): Map<string, string> {
  return new Map(
    reading.flatMap((piece, at) => {
      const [letter, next] = [typeof piece === "string" && /^([A-Z]+): $/.exec(piece)?.[1], reading[at + 1]];
      return letter && typeof next === "object" ? [[next.quoted, letter] as const] : [];
    }),
  );
}

const lastOf = (prompt: Prompt): Reading => prompt.at(-1)?.parts ?? [];

export function tutoring(model: SeatModel, { answer, workings }: Lesson): SeatModel {
  function labelFor(prompt: Prompt, question: Reading, opening = ""): string | undefined {
    const [about] = question;
    const named = opening.startsWith(I_CHOOSE) ? opening.slice(I_CHOOSE.length) : opening;
    if (opening === "" && typeof about === "object") return about.quoted === answer ? "Yes" : "No";
    const letter = opening === "" ? lettersIn([...lastOf(prompt), ...question]).get(answer) : undefined;
    return letter ?? answer.slice(named.trim().length).trim().split(" ")[0];
  }
  return {
    ...model,
    async write(stage, prompt, request) {
      if (!TAUGHT.includes(stage)) return model.write(stage, prompt, request);
      const fitting = workings.find((text) => model.countTokens(text) < request.maxTokens && text.length <= 300);
      const text = stage === "reasoning" ? (fitting ?? workings.at(-1) ?? answer) : answer;
      const asJson = JSON.stringify({ answer: lettersIn(lastOf(prompt)).get(text) ?? text });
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
