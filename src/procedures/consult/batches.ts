import { groupBy } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import type { Use } from "../../opinion/themes/pool.ts";
import type { Desk } from "./desk.ts";
import type { OpenQuestion } from "./shape.ts";

/** The characters in a usual sentence. It bounds the sentences in a batch, and so the length of the reply. */
export const SENTENCE = 125;

/** Answers to one question that a model reads together. */
export interface Batch {
  question: OpenQuestion;
  /** The sentences of each. */
  answers: Use[][];
}

const sizeOf = ({ span: [from, to] }: Use): number => Math.max(to - from, SENTENCE);

/**
 * Every sentence once. One that an earlier answer had, such as a campaign's, is left out. An answer is parted only if
 * it is too long for any batch.
 */
export function batchesOf({ returns, voices }: Desk, length: number): Batch[] {
  return returns.open.flatMap((question) => {
    const firsts = Array.from(voices.said(question.id).values(), ([first]) => first as Use);
    const batches: Batch[] = [];
    let room = 0;
    for (const uses of groupBy(firsts, ({ answer }) => answer).values()) {
      const whole = sum(uses.map(sizeOf));
      let own: Use[] | undefined;
      for (const use of uses) {
        if (sizeOf(use) > room || (!own && whole > room && whole <= length)) {
          batches.push({ question, answers: [] });
          [room, own] = [length, undefined];
        }
        if (!own) {
          own = [];
          batches.at(-1)?.answers.push(own);
        }
        own.push(use);
        room -= sizeOf(use);
      }
    }
    return batches;
  });
}
