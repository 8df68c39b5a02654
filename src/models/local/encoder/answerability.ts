import { InputError } from "../../../core/errors.ts";
import type { Host } from "../../../core/model.ts";
import { sum } from "../../../maths/statistics.ts";
import { readCheckpoint } from "../safetensors.ts";
import { openEncoder } from "./encoder.ts";
import { inPieces } from "./vocabulary.ts";

/** Trained on SQuAD 2.0, in which some questions are written to look answerable and are not. It reads English only. */
const MODEL = "deepset/tinyroberta-squad2";
const READS_TOKENS = 384;
const QUESTION_TOKENS = 64;

export interface Answerability {
  /** How strongly each passage fails to answer its question: the model's logit for "no answer". */
  doubts(pairs: readonly (readonly [question: string, passage: string])[], signal?: AbortSignal): Promise<number[]>;
  close(): Promise<void>;
}

/** Such a model says "no answer" by starting and ending its span on the first token, so that token's vector is enough. */
export async function openAnswerability(host: Host): Promise<Answerability> {
  const encoder = await openEncoder(MODEL, "read", host);
  const tensors = await readCheckpoint(encoder.folder);
  const [weights, biases] = await Promise.all(
    ["weight", "bias"].map((part) => tensors.get(`qa_outputs.${part}`)?.read()),
  );
  if (!weights || !biases) {
    await encoder.close();
    throw new InputError(`${MODEL} has no head for answering questions.`, { fix: "Download it again." });
  }
  const { start, end, tokenise } = encoder.vocabulary;
  async function doubt(question: string, passage: string, signal?: AbortSignal): Promise<number> {
    const asked = tokenise(question).slice(-QUESTION_TOKENS);
    let least = Number.POSITIVE_INFINITY;
    for (const piece of inPieces(tokenise(passage), READS_TOKENS - asked.length - 4)) {
      const vector = await encoder.run([start, ...asked, end, end, ...piece, end], signal);
      const logits = Array.from(weights ?? [], (weight, at) => weight * (vector[at % vector.length] as number));
      least = Math.min(least, sum([...logits, ...(biases ?? [])]));
    }
    return least;
  }
  return {
    async doubts(pairs, signal) {
      const found: number[] = [];
      for (const [question, passage] of pairs) found.push(await doubt(question, passage, signal));
      return found;
    },
    close: encoder.close,
  };
}
