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
  /** For a sentence that stands for others, all of them. */
  copies: ReadonlyMap<Use, Use[]>;
}

const sizeOf = ({ span: [from, to] }: Use): number => Math.max(to - from, SENTENCE);

/** The sentences that need be read only once: those of identical answers, and a campaign's own. */
function copiesIn({ sentences, voices }: Desk, question: string): Use[][] {
  const firsts = new Map<string, number>();
  const uses = sentences.answers.flatMap((answer, at) => (answer.question === question && sentences.uses[at]) || []);
  const keyOf = (use: Use): number | string => {
    if (voices.isVerbatim(use)) return voices.wordingOf(use);
    // "It is vital." means one thing in one answer, and another in the next.
    const { text } = sentences.answerOf(use);
    if (!firsts.has(text)) firsts.set(text, use.answer);
    return `${firsts.get(text)} ${use.span[0]}`;
  };
  return [...groupBy(uses, keyOf).values()];
}

/** Every sentence but for copies. An answer is parted only if it is too long for any batch. */
export function batchesOf(desk: Desk, length: number): Batch[] {
  return desk.returns.open.flatMap((question) => {
    const all = copiesIn(desk, question.id);
    const firsts = all.map(([first]) => first as Use);
    const copies = new Map(all.flatMap((same) => (same.length > 1 ? [[same[0] as Use, same] as const] : [])));
    const batches: Batch[] = [];
    let room = 0;
    for (const uses of groupBy(firsts, ({ answer }) => answer).values()) {
      const whole = sum(uses.map(sizeOf));
      let own: Use[] | undefined;
      for (const use of uses) {
        if (sizeOf(use) > room || (!own && whole > room && whole <= length)) {
          batches.push({ question, answers: [], copies });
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
