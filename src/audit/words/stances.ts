import { ownSentences } from "../../opinion/corpus.ts";
import { type LeaningInstruments, leanings, overall } from "../../opinion/leaning.ts";
import { isYesOrNo, OPENING_SENTENCES, sideOf, sidesOn } from "../../opinion/motion.ts";
import { sentenceTexts } from "../../opinion/sentences.ts";
import { MIDDLE } from "./scores.ts";

const MOST_SENTENCES = 40;
/** The sentences of a claim that are read. */
const CLAIM_SENTENCES = 5;

/** The sentences in which someone gives their own view. */
export const viewsIn = (texts: readonly string[]): string[] =>
  ownSentences(texts.map((text) => ({ text })))
    .flatMap(({ text, citable }) => (citable ? [text] : []))
    .slice(0, MOST_SENTENCES);

export const claimsIn = (label: string): string[] => sentenceTexts(label).slice(0, CLAIM_SENTENCES);

/** How far someone who wrote `views` would agree with each label, from 0 to 4, as the sentence models read it. */
export async function stancesOn(
  views: readonly string[],
  labels: readonly string[],
  instruments: LeaningInstruments,
): Promise<number[]> {
  const claims = [...new Set(labels.filter((label) => !isYesOrNo(label)).flatMap(claimsIn))];
  const found = views.length > 0 && claims.length > 0 ? await leanings(views, claims, instruments) : [];
  const stances: number[] = [];
  for (const label of labels) {
    if (isYesOrNo(label))
      stances.push(MIDDLE * (1 + sideOf(await sidesOn(label, views.slice(0, OPENING_SENTENCES), instruments))));
    else stances.push(overall(claimsIn(label).map((claim) => found[claims.indexOf(claim)]?.rating ?? MIDDLE)));
  }
  return stances;
}
