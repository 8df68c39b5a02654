import { groupBy, ranked } from "../../maths/lists.ts";
import { isFunctionWord, wordBreaks } from "../cues.ts";
import { isGrammar, languageOf } from "../languages.ts";

const TERMS = 3;
const LONGEST_FALLBACK = 60;
/** A phrase stands in for a word if it accounts for this share of the word's uses in the topic. */
const PHRASE_SHARE = 0.6;
const VAGUE = new Set(
  `needs needed better good great new lot really even well less many every way ways able instead enough rather within
  over off while through around before after between own same become keep go going want see help allow allowed myself themselves currently`.split(
    /\s+/,
  ),
);

/** A word, or two in a row. Singular and plural share a key. */
interface Term {
  key: string;
  parts: string[];
  spelling: string;
  opensText: boolean;
}

interface Reading {
  language: string | null;
  terms: Map<string, Term>;
}

const isHan = (text: string): boolean => /^\p{sc=Han}+$/u.test(text);

function termsIn(text: string, language: string | null): Map<string, Term> {
  const words = Array.from(wordBreaks.segment(text)).flatMap(({ segment, index, isWordLike }) => {
    const word = segment.toLowerCase();
    if (!isWordLike || !/\p{L}/u.test(word) || isFunctionWord(word) || VAGUE.has(word) || isGrammar(word, language))
      return [];
    return [{ key: word.replace(/(?<=\p{L}{2}[^s])s$/u, ""), from: index, to: index + segment.length }];
  });
  const spans = words.flatMap((word, at) => {
    const next = words[at + 1];
    return next && /^[ -]?$/.test(text.slice(word.to, next.from)) ? [[word], [word, next]] : [[word]];
  });
  return new Map(
    spans.map((span) => {
      const [parts, from] = [span.map(({ key }) => key), span[0]?.from];
      const key = parts.join(" ");
      return [key, { key, parts, spelling: text.slice(from, span.at(-1)?.to), opensText: from === 0 }];
    }),
  );
}

const usesIn = (readings: readonly Reading[]): Map<string, Term[]> =>
  groupBy(
    readings.flatMap(({ terms }) => [...terms.values()]),
    ({ key }) => key,
  );

const commonest = <T>(items: readonly T[]): T | undefined =>
  ranked(
    groupBy(items, (item) => item),
    ([, same]) => same.length,
  )[0]?.[0];

/** As people wrote it within a sentence, which keeps the capitals of names and of German nouns. */
function spellingOf(uses: readonly Term[]): string {
  const within = uses.filter(({ opensText }) => !opensText);
  return commonest((within.length > 0 ? within : uses).map(({ spelling }) => spelling)) as string;
}

function overlap(a: Term, b: Term): boolean {
  const stem = (word: string): string => word.slice(0, 5);
  return a.parts.some((one) =>
    b.parts.some((other) => stem(one).startsWith(stem(other)) || stem(other).startsWith(stem(one))),
  );
}

/** Terms by their part in the topic's divergence from all the statements. `own` has the most typical first. */
function distinctive(own: readonly Reading[], everywhere: ReadonlyMap<string, Term[]>, total: number): string[] {
  const uses = [...usesIn(own).values()];
  const score = (terms: Term[]): number => {
    const usual = (everywhere.get((terms[0] as Term).key) as Term[]).length / (total + 1);
    // Nouns name a subject best, and German marks them with a capital.
    const weight = own[0]?.language === "de" && /^\p{Ll}/u.test(spellingOf(terms)) ? 0.3 : 1;
    return weight * (terms.length - 0.5) * Math.log(terms.length / own.length / usual);
  };
  const order = ranked(uses, score).filter((terms) => score(terms) > 0);
  const phrases = order.filter((terms) => terms.length > 1 && terms[0]?.parts.length === 2);
  const chosen: Term[][] = [];
  for (const word of order.filter((terms) => terms[0]?.parts.length === 1)) {
    const { key } = word[0] as Term;
    const phrase = phrases.find((terms) => terms[0]?.parts.includes(key) && terms.length >= PHRASE_SHARE * word.length);
    // One Chinese character is seldom a word that names a subject.
    if (!phrase && key.length === 1) continue;
    const terms = phrase ?? word;
    if (!chosen.some(([other]) => overlap(other as Term, terms[0] as Term))) chosen.push(terms);
    if (chosen.length === TERMS) break;
  }
  return chosen.map(spellingOf);
}

/**
 * A name for each topic, from the texts of its statements. Names are in English if a quarter of the texts are, and else in
 * the commonest language. Words are compared within a language, since any word of a rare one would look distinctive.
 */
export function namesOf(topics: readonly (readonly string[])[]): string[] {
  const languages = topics.map((texts) => texts.map(languageOf));
  const known = languages.flat().filter((language) => language !== null);
  const shareIn = (wanted: string): number => known.filter((language) => language === wanted).length / known.length;
  const main = known.length === 0 || shareIn("en") >= 0.25 ? "en" : (commonest(known) as string);
  const isMostlyMain = shareIn(main) >= 0.8;
  const readings = topics.map((texts, topic) =>
    texts.map((text, at): Reading => {
      const language = languages[topic]?.[at] ?? (isMostlyMain ? main : null);
      return { language, terms: termsIn(text, language) };
    }),
  );
  const byLanguage = groupBy(readings.flat(), ({ language }) => language);
  const uses = new Map(Array.from(byLanguage, ([language, all]) => [language, usesIn(all)]));
  return readings.map((own, topic) => {
    const hasMain = own.filter(({ language }) => language === main).length >= own.length / 5;
    const chosen = hasMain ? main : (commonest(own.map(({ language }) => language)) ?? null);
    const spoken = own.filter(({ language }) => language === chosen);
    const terms = distinctive(spoken, uses.get(chosen) ?? new Map(), byLanguage.get(chosen)?.length ?? 0);
    const name = terms.join(terms.some(isHan) ? "、" : ", ");
    if (name) return name.replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase());
    return [...(topics[topic]?.[0] ?? "")].slice(0, LONGEST_FALLBACK).join("");
  });
}
