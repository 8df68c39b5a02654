// Where a question can be answered yes or no, which side a sentence takes matters more than what it is about.

import { dot, type Vector } from "../maths/vectors.ts";
import { isFunctionWord, leadIn, rejectsOutright, signOf, wordsIn } from "./cues.ts";
import type { LeaningInstruments } from "./leaning.ts";

/** For the motion, against it, or neither. */
export type Side = -1 | 0 | 1;

const ASKS = /^(should|shall|must|is|are|do|does|can|may|will|would)\s+(.+?)(?:,? or not)?\??$/is;
/** "Do you have any comments?" and "Tram or bus?" are not answered by a yes. */
const OPEN =
  /\b(?:or(?! not)|what|which|how|why|anything|you (?:have|tell|describe|explain|suggest|give|share)|there any)\b/i;
const SURELY = "absolutely|definitely|certainly|of course";
const YES = `ye[sp]|yeah|y|ok(?:ay)?|sure|${SURELY}|(?:I )?(?:strongly )?agreed?`;
const NO = `no(?: way| thanks| thank you)?|nope|n|never|not at all|(?:${SURELY}) not|(?:I )?(?:strongly )?disagree`;
const NEITHER =
  "maybe|perhaps|not sure|unsure|(?:I )?do(?:n['’]?t| not) know|nothing|none|n/?a|no (?:comment|idea|opinion)";
/** "No cars, please" is no verdict, so all but a plain yes must be set off from what follows. */
const VERDICT = new RegExp(
  `^(?:(yes\\b(?! (?:and|or) no))|(?:(${YES})|${NO})(?:$|\\s*[,.!;:–—]|\\s*-\\s|(?= (?:I|we|it|they|because)\\b)))`,
  "i",
);
const ONLY_VERDICT = new RegExp(
  `^(?:(?:${YES}|${NO}|${NEITHER}|please|thanks|(?:I|we|it|they) (?:should|must|do|does|is|are)(?: not|n['’]t)?)(?:[\\s\\p{P}]+|$)){1,6}$`,
  "iu",
);
/** Raw cosines with the motion, at which a sentence is on its subject, and all but repeats it. */
const ON_SUBJECT = 0.3;
const RESTATES = 0.65;

/** Verbs that begin what a public body might be asked to do. The subject of a question ends at the first of them. */
const ACTS = new RegExp(
  `(?<!\\b(?:the|an?|our|its|their|to|of)) (?=(?:${`be have get go do make take give keep let put set use stay remain become close
    open ban allow permit require raise lower cut increase reduce build sell buy spend pay charge fund tax adopt accept
    reject join leave introduce abolish replace remove add stop start continue offer provide run move change extend limit
    restrict support merge switch invest hire publish wear work vote approve drop include install create hold host`
    .split(/\s+/)
    .join("|")})\\b)`,
  "i",
);
const PREDICTS = /\b(?:will|would|could|might|may)\b/i;

/** "Should we close it?" as "We should close it." Null for any other kind of question, and outside English. */
export function motionOf(question: string): string | null {
  const [, verb = "", rest = ""] = ASKS.exec(question.trim()) ?? [];
  if (!isYesOrNo(question) || /[?.] /.test(rest)) return null;
  const [opinion = ""] = /^you (?:think|believe|feel|agree(?! with))(?: that)? /i.exec(rest) ?? [];
  const clause = rest.slice(opinion.length).replace(/^you\b/i, "I");
  const subject = /^(?:I|we|there|it|they)\b/i.exec(clause)?.[0].length ?? ACTS.exec(clause)?.index;
  const isPlain = opinion !== "" || /^do/i.test(verb);
  if (!isPlain && subject === undefined) return null;
  const motion = isPlain ? clause : `${clause.slice(0, subject)} ${verb.toLowerCase()}${clause.slice(subject)}`;
  return `${motion.charAt(0).toUpperCase()}${motion.slice(1)}.`;
}

/** Whether the question can be answered yes or no, even if it cannot be turned into a motion. */
export const isYesOrNo = (question: string): boolean => ASKS.test(question.trim()) && !OPEN.test(question);

/** Such as "Yes please" or "No idea", which mean nothing away from the question. */
export const isOnlyVerdict = (sentence: string): boolean => ONLY_VERDICT.test(sentence);

/** Whether a sentence adds next to nothing to the question's words, so that its side is all that it says. */
export function isBareAnswer(sentence: string, question: string): boolean {
  const asked = new Set(wordsIn(question).map((word) => word.slice(0, 4)));
  return wordsIn(sentence).filter((word) => !isFunctionWord(word) && !asked.has(word.slice(0, 4))).length <= 2;
}

/** The yes or no with which a sentence opens. */
export function verdictIn(sentence: string): Side {
  const verdict = VERDICT.exec(sentence);
  return verdict ? (verdict[1] || verdict[2] ? 1 : -1) : 0;
}

/** The side of each sentence. The entailment model is surest with the motion as its premise. */
export async function sidesOn(
  question: string,
  sentences: readonly string[],
  { embed, compare }: LeaningInstruments,
): Promise<Side[]> {
  const motion = motionOf(question);
  const verdicts = sentences.map(
    (sentence): Side => (isYesOrNo(question) ? verdictIn(sentence) || (sentence === question ? 1 : 0) : 0),
  );
  if (motion === null) return verdicts;
  const [proposed, ...vectors] = await embed([motion, ...sentences]);
  const inferences = await compare(sentences.map((sentence) => [motion, sentence.slice(leadIn(sentence))]));
  return sentences.map((sentence, index): Side => {
    if (verdicts[index]) return verdicts[index];
    const closeness = dot(proposed as Vector, vectors[index] as Vector);
    const restates = closeness >= RESTATES && !PREDICTS.test(sentence);
    const inference = inferences?.[index];
    if (!inference) return restates ? ((signOf(sentence) * signOf(motion)) as Side) : 0;
    if (inference.contradicts >= 0.9) return closeness >= ON_SUBJECT || rejectsOutright(sentence) ? -1 : 0;
    const follows = inference.entails >= 0.6 && closeness >= ON_SUBJECT;
    return follows || (restates && inference.contradicts < 0.05) ? 1 : 0;
  });
}

/** People state their side early, and then qualify it. So only so many sentences are read for it, and the first decides. */
export const OPENING_SENTENCES = 3;
export const sideOf = (sides: readonly Side[]): Side => sides.find((side) => side !== 0) ?? 0;
