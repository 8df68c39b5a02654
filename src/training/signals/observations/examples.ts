import { asSent } from "../../../agents/parts.ts";
import type { ModelInfo, ReplySchema } from "../../../core/model.ts";
import type { Prompt, SeatModel } from "../../../core/participant.ts";
import type { Concept } from "../../../games/concepts.ts";
import { range } from "../../../maths/lists.ts";
import { estimateTokens } from "../../../models/tokens.ts";
import { type Coach, keep } from "../../coaching/attempts.ts";
import { tutoring } from "../../coaching/tutor.ts";
import { gameAt } from "../../episodes/games.ts";
import { lessonFor } from "../actions.ts";
import { SERVED } from "./serving.ts";

// An example is the request that the agent would send to the served model, with the solver's reply.

type Content = string | ({ type: "text"; text: string } | { type: "image_url"; image_url: { url: string } })[];

/** A row of the trainer's method `projector`. */
export interface Example {
  messages: { role: string; content: Content }[];
  letters: string[];
  /** The right one. */
  letter: string;
  /** The seat's actions as its payoffs list them, and the place of the right one. */
  names: readonly string[];
  move: number;
  /** By the seat's action and the other's: what the seat gets, and what the other gets. */
  payoffs: number[][][];
}

/** The most that the server offers. */
const CONTEXT_TOKENS = 8192;

const messagesOf = (prompt: Prompt): Example["messages"] =>
  prompt.map(({ role, parts, images = [] }) => {
    const text = asSent(parts);
    const urls = images.map(({ mediaType, base64 }) => `data:${mediaType};base64,${base64}`);
    const pictures = urls.map((url) => ({ type: "image_url" as const, image_url: { url } }));
    return { role, content: urls.length > 0 ? [...pictures, { type: "text", text }] : text };
  });

function lettersIn(schema: ReplySchema | undefined): string[] {
  const answer = schema?.type === "object" ? schema.properties.answer : undefined;
  return (answer?.type === "string" && answer.enum) || [];
}

/** What an agent knows of the served model: it cannot weigh, so it is asked in JSON. The solver writes for it. */
function asServed(small: boolean): SeatModel {
  const info: ModelInfo = { spec: SERVED, recipient: null, contextTokens: CONTEXT_TOKENS, price: null, small };
  const write = (stage: string): never => {
    throw new RangeError(`The solver cannot write the stage "${stage}".`);
  };
  return { info, countTokens: estimateTokens, write };
}

export function coachFor(concept: Concept, small: boolean): Coach {
  return async (turn) => {
    const { agent, ask, view, tools } = turn;
    const [lesson, at] = [lessonFor(turn, concept), gameAt(ask, view)];
    if (!lesson || !at) throw new Error("The game has no equilibrium in pure actions.");
    const { game, me } = at;
    const [names = [], theirs = []] = [game.actions[me], game.actions[1 - me]];
    const fromMySide = (pair: readonly number[]): number[] => (me === 0 ? [...pair] : pair.toReversed());
    const payoffs = range(names.length).map((own) =>
      range(theirs.length).map((other) => fromMySide(game.payoffs(fromMySide([own, other])))),
    );
    const tutor = tutoring(asServed(small), lesson);
    const write: SeatModel["write"] = async (stage, prompt, request) => {
      const written = await tutor.write(stage, prompt, request);
      const [messages, letters] = [messagesOf(prompt), lettersIn(request.schema)];
      const [letter, move] = [JSON.parse(written.text).answer, names.indexOf(lesson.answer)];
      await keep(turn, { messages, letters, letter, names, move, payoffs } satisfies Example);
      return written;
    };
    return agent.answer(ask, view, { ...tools, model: async () => ({ ...tutor, write }) });
  };
}

/** As TRL and hosted tuning services read it. */
export const chatOf = ({ messages, letter }: Example): Pick<Example, "messages"> => ({
  messages: [...messages, { role: "assistant", content: JSON.stringify({ answer: letter }) }],
});

/** It errs high, since the soft tokens take the place of some of the text. */
export const tokensIn = ({ messages }: Example): number =>
  estimateTokens(
    messages
      .flatMap(({ content }) =>
        typeof content === "string" ? content : content.map((part) => ("text" in part ? part.text : "")),
      )
      .join(""),
  );
