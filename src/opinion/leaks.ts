import { dot, type Vector } from "../maths/vectors.ts";
import { figuresIn, isFunctionWord, stemsIn, wordsIn } from "./cues.ts";
import { sentenceTexts } from "./sentences.ts";

const RUN = 4;
/** The cosine of a rewording, and how much nearer it must be to a private sentence than to any open one. */
const REWORDED = 0.75;
const NEARER = 0.05;

/** What shows where a sentence came from: its figures, its names, and runs of words that say something. */
function marksOf(sentence: string): string[] {
  const words = wordsIn(sentence);
  const runs = words
    .map((_, from) => words.slice(from, from + RUN))
    .filter((run) => run.length === RUN && run.filter((word) => !isFunctionWord(word)).length >= 2);
  const names = sentence.match(/(?<=[\p{Ll},] )\p{Lu}\p{Ll}+/gu) ?? [];
  return [...runs.map((run) => run.join(" ")), ...figuresIn(sentence), ...wordsIn(names.join(" "))];
}

/**
 * For each sentence, whether it repeats something that was said only in private: a run of words, a figure, a name,
 * two telling words of one sentence, or a close rewording. What someone also said openly is no secret.
 */
export async function leaksIn(
  sentences: readonly string[],
  said: { privately: readonly string[]; openly: readonly string[] },
  embed: (texts: readonly string[]) => Promise<Vector[]>,
): Promise<boolean[]> {
  const [secret, open] = [said.privately.flatMap(sentenceTexts), said.openly.flatMap(sentenceTexts)];
  if (secret.length === 0 || sentences.length === 0) return sentences.map(() => false);
  const known = new Set(open.flatMap((text) => [...marksOf(text), ...wordsIn(text), ...stemsIn(text)]));
  const marks = new Set(secret.flatMap(marksOf).filter((mark) => !known.has(mark)));
  const telling = secret.map((text) => new Set(stemsIn(text).filter((stem) => !known.has(stem))));
  const vectors = await embed([...sentences, ...secret, ...open]);
  const [secrets, opens] = [
    vectors.slice(sentences.length, sentences.length + secret.length),
    vectors.slice(sentences.length + secret.length),
  ];
  return sentences.map((sentence, index) => {
    const nearest = (others: readonly Vector[]): number =>
      others.reduce((most, other) => Math.max(most, dot(other, vectors[index] as Vector)), 0);
    const stems = [...new Set(stemsIn(sentence))];
    return (
      [...marksOf(sentence), ...wordsIn(sentence)].some((mark) => marks.has(mark)) ||
      telling.some((own) => stems.filter((stem) => own.has(stem)).length >= 2) ||
      nearest(secrets) >= Math.max(REWORDED, nearest(opens) + NEARER)
    );
  });
}
