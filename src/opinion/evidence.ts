import { ranked, uniqueBy } from "../maths/lists.ts";
import { mainClauseOf } from "./clauses.ts";
import { type Corpus, likeness, type Meaning, type Passage } from "./corpus.ts";
import { denies, figuresIn, leadIn, predicateOf, proposes, signOf, stemsIn, trendOf } from "./cues.ts";
import { isBareAnswer } from "./motion.ts";

interface Inference {
  entails: number;
  contradicts: number;
}

/** Null where no entailment model can be had. */
export type Compare = (pairs: readonly (readonly [string, string])[]) => Promise<readonly Inference[] | null>;

/** Sentences by different people, closest first. */
export interface Evidence {
  for: Passage[];
  against: Passage[];
  /** Whether some who come close to the claim went unchecked, so that there may be more on either side. */
  isPartial: boolean;
}

/** Likeness at which two sentences touch on one subject, make much the same point, and say nothing different. */
export const RELATED = 0.28;
export const CLOSE = 0.38;
export const REPEAT = 0.62;
/** So alike that wording alone can tell for from against. */
const COPY = 0.8;

/** A sentence that takes a position, rather than asking or heading a list. */
export function takesPosition({ text, citable }: Passage): boolean {
  return citable && !/[?:？]$/.test(text);
}

type Bearing = "for" | "against" | null;

/** A sentence beside a claim. */
interface Pair {
  said: string;
  closeness: number;
  /** Negative if just one of them denies. */
  signs: number;
  /** Whether a difference in sign or trend can be taken at its word. */
  isPlain: boolean;
  /** Whether the claim gives a figure that the sentence does not. */
  lacksFigure: boolean;
  /** Negative if one asks for more and the other for less. */
  trends: number;
  /** Whether they propose the same act, as "should stay open" and "should not stay open" do. */
  isSameAct: boolean;
  /** Negative if they take opposite sides on a question of yes or no, positive if the same. */
  sides: number;
}

/** What a sentence proposes to do, whether it is for or against. */
export const actOf = (sentence: string): string => stemsIn(predicateOf(sentence)).slice(0, 2).join();

/** They name the same thing, and neither has a denial in passing, as in "The user decides; it is not up to the firm". */
function isPlainContrast(a: Meaning, b: Meaning): boolean {
  const inPassing = ({ text }: Meaning): boolean => denies(text) && signOf(mainClauseOf(text)) > 0;
  return a.stems.some((stem) => b.stems.includes(stem)) && !inPassing(a) && !inPassing(b);
}

/** Without an entailment model, only a negation tells the sides apart, so the bar is higher. */
function byWording({ closeness, signs, sides }: Pair): Bearing {
  if (sides < 0) return "against";
  if (closeness < CLOSE + 0.12) return null;
  return signs < 0 ? "against" : "for";
}

/** The likeness at which a sentence is a source with no entailment, and how much of it a sure one makes up for. */
const BEARS_OUT = 0.4;
const ENTAILED = 0.3;

/**
 * Small entailment models see contradiction in any change of subject, and miss loose paraphrase. So a contradiction
 * must be sure both ways unless the wording shows it too, and closeness may stand in for entailment where it does not.
 */
function byInference(pair: Pair, forward: Inference, backward: Inference = { entails: 0, contradicts: 0 }): Bearing {
  const { closeness, signs, trends, sides, isPlain, isSameAct, lacksFigure } = pair;
  if (sides < 0) return "against";
  if (signs < 0 && isSameAct && closeness >= CLOSE && forward.entails < 0.5) return "against";
  const isOpposed = signs < 0 || trends < 0;
  const sure = [forward, backward].filter(({ contradicts }) => contradicts >= 0.9).length;
  if (isOpposed && closeness >= CLOSE && sure >= (isPlain ? 1 : 2)) return "against";
  if (closeness >= CLOSE + 0.15 && sure === 2) return "against";
  if (forward.contradicts >= 0.5 || (lacksFigure && forward.entails < 0.7)) return null;
  if (isOpposed) {
    const follows = forward.entails >= 0.5 || backward.entails >= 0.9;
    return follows && closeness >= CLOSE && backward.contradicts < 0.5 ? "for" : null;
  }
  if (forward.entails >= 0.7 || closeness >= CLOSE + 0.12) return "for";
  const entails = Math.max(forward.entails, closeness >= RELATED + 0.05 ? backward.entails : 0);
  return closeness + ENTAILED * entails >= BEARS_OUT && backward.contradicts < 0.7 ? "for" : null;
}

/** Whether each sentence is for the claim, against it or neither. */
export async function bearingsOf(sentences: readonly Meaning[], claim: Meaning, compare: Compare): Promise<Bearing[]> {
  const pairs = sentences.map(
    (sentence): Pair => ({
      said: sentence.text.slice(leadIn(sentence.text)),
      closeness: likeness(sentence, claim),
      // On one side, "ban them" and "close it" differ in sign and not in substance.
      signs: sentence.side * claim.side > 0 ? 1 : sentence.sign * claim.sign,
      isPlain: isPlainContrast(sentence, claim),
      lacksFigure: figuresIn(claim.text).some((figure) => !figuresIn(sentence.text).includes(figure)),
      trends: sentence.sign * claim.sign * trendOf(sentence.text) * trendOf(claim.text),
      sides: sentence.side * claim.side,
      isSameAct: actOf(sentence.text) === actOf(claim.text),
    }),
  );
  const forward = await compare(pairs.map(({ said }) => [said, claim.text]));
  if (!forward) return pairs.map(byWording);
  // The second comparison is made only where it could change the answer.
  const unsettled = pairs.filter((pair, index) => {
    const bearingIf = (backward: Inference): Bearing => byInference(pair, forward[index] as Inference, backward);
    return bearingIf({ entails: 1, contradicts: 0 }) !== bearingIf({ entails: 0, contradicts: 1 });
  });
  const backward = await compare(unsettled.map(({ said }) => [claim.text, said]));
  return pairs.map((pair, index) =>
    byInference(pair, forward[index] as Inference, backward?.[unsettled.indexOf(pair)]),
  );
}

/** Each person's sentence that is closest to the claim, if it is related to it, closest first. */
function closestTo(claim: Meaning, people: Corpus["byVoice"]): Passage[] {
  const found = people.flatMap((passages) => {
    const scored = passages.map((passage) => ({ passage, closeness: likeness(passage, claim) }));
    const related = scored.filter(({ passage, closeness }) => closeness >= RELATED && takesPosition(passage));
    // What someone asks for says more than the story that they tell about it.
    return ranked(related, ({ passage, closeness }) => closeness + (proposes(passage.text) ? 0.05 : 0)).slice(0, 1);
  });
  return ranked(found, ({ closeness }) => closeness).map(({ passage }) => passage);
}

/** Whether a sentence contradicts any of the others. The bar is low, since a statement loses little by leaving one out. */
export async function clashesWith(sentence: Meaning, others: readonly Meaning[], compare: Compare): Promise<boolean[]> {
  const related = others.filter((other) => likeness(other, sentence) >= RELATED);
  const bearings = await bearingsOf(related, sentence, compare);
  const forward = await compare(related.map(({ text }) => [text, sentence.text]));
  const backward = await compare(related.map(({ text }) => [sentence.text, text]));
  return others.map((other) => {
    const at = related.indexOf(other);
    const both = [forward?.[at]?.contradicts ?? 0, backward?.[at]?.contradicts ?? 0];
    const isSure = Math.max(...both) >= 0.95 && Math.min(...both) >= 0.5;
    return other.side * sentence.side < 0 || bearings[at] === "against" || isSure;
  });
}

/**
 * Whose own words bear a claim out, and whose go against it, among the `limit` closest to it and any near copies. If it
 * takes a side, all on the other are against it; and if it says no more than that, all on its own are for it.
 */
export async function evidenceOn(
  claim: Meaning,
  { byVoice, question }: Pick<Corpus, "byVoice" | "question">,
  compare: Compare,
  limit: number,
): Promise<Evidence> {
  const closest = closestTo(claim, byVoice);
  const copies = closest.slice(limit).filter((passage) => likeness(passage, claim) >= COPY);
  const bearings = [
    ...(await bearingsOf(closest.slice(0, limit), claim, compare)),
    ...(await bearingsOf(copies, claim, async () => null)),
  ];
  const taking = (side: number): Passage[] =>
    side === 0 ? [] : byVoice.flatMap((passages) => passages.find((passage) => passage.side === side) ?? []);
  const gather = (bearing: Bearing, more: Passage[]): Passage[] =>
    uniqueBy([...closest.filter((_, index) => bearings[index] === bearing), ...more], ({ place }) => place.voice);
  const against = gather("against", taking(-claim.side));
  const opponents = new Set(against.map(({ place }) => place.voice));
  const supporters = gather("for", isBareAnswer(claim.text, question) ? taking(claim.side) : []);
  return {
    for: supporters.filter(({ place }) => !opponents.has(place.voice)),
    against,
    isPartial: bearings.length < closest.length,
  };
}
