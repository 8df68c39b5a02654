import { groupBy, ranked } from "../../maths/lists.ts";
import { mean } from "../../maths/statistics.ts";
import type { Vector } from "../../maths/vectors.ts";
import { isFunctionWord } from "../cues.ts";
import { isGrammar, languageOf } from "../languages.ts";
import type { Cluster } from "./finding.ts";
import type { Wanted } from "./matching.ts";
import type { Pool, Sentences, Use } from "./pool.ts";

/** Whether a sentence's words may go into a name: `never` if they could identify someone, `if-shared` if it is not to be published. */
export type Leave = (use: Use) => "freely" | "if-shared" | "never";

/** Phrases come from so many of a cluster's most typical remarks, and so many of them are embedded. */
const READ = 250;
export const SHORTLIST = 20;
const LISTED = 5;
const AND: Record<string, string> = {
  en: " and ",
  de: " und ",
  fr: " et ",
  es: " y ",
  pt: " e ",
  it: " e ",
  nl: " en ",
  zh: "、",
  ja: "、",
};

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));
const EMPTY =
  setOf(`needs need needed better best good great bad lot lots really even well less every ways able instead enough
  rather within over off while through around before after between own same become keep go going want wants see allow allowed
  myself themselves itself yourself currently still already often sometimes usually actually especially however therefore whether either
  each both few several certain feel believe know say said says seems seem mean means makes made making gets got getting gives given
  giving uses using based example important please must ever never else everyone everything anyone nothing somebody anybody cannot
  yes thanks thank quite pretty since until unless again down back onto upon per via among against during having doing done came come
  comes went put let try trying tried kind sort`);
const BEFORE_NOUN = setOf(
  "the a an of their our your my its his her for about with on in no any more some from without and",
);
const BEFORE_OTHER =
  setOf(`to should would could will can must may might not be is are was were been very too so i we they you it
  he she who never always also don't doesn't shouldn't can't won't really`);
const AFTER_VERB = setOf("the a an their our your my its them it me us you");

interface Phrase {
  key: string;
  spelling: string;
  opensSentence: boolean;
  /** From -1 to 1: whether the words around it are those that stand around a noun. */
  nounness: number;
  remark: number;
}

const breaks = new Intl.Segmenter("und", { granularity: "word" });
const singular = (word: string): string => word.replace(/(?<=\p{L}{2})ies$/u, "y").replace(/(?<=\p{L}{2}[^su])s$/u, "");

/** Runs of up to three words that carry meaning, which may have "of" in the middle. */
function phrasesIn(sentences: Sentences, remark: number): Phrase[] {
  const text = sentences.textOf(remark);
  const language = languageOf(text) ?? sentences.language;
  const tokens = Array.from(breaks.segment(text)).flatMap(({ segment, index, isWordLike }) => {
    const word = segment.toLowerCase().replace("’", "'");
    if (/^[\s-]$/.test(word)) return [];
    const isEmpty = isFunctionWord(word) || EMPTY.has(word) || isGrammar(word, language) || /[\d@./]/.test(word);
    return [{ word, from: index, to: index + segment.length, carries: isWordLike === true && !isEmpty }];
  });
  const phrases = tokens.flatMap((first, at) =>
    [1, 2, 3].flatMap((length): Phrase[] => {
      const run = tokens.slice(at, at + length);
      const last = run[length - 1];
      if (!first.carries || !last?.carries || !run.every(({ word, carries }) => carries || word === "of")) return [];
      const [before, after] = [tokens[at - 1], tokens[at + length]];
      const spelling = text.slice(first.from, last.to);
      if (spelling.length < 2 || text[first.from - 1] === "-" || text[last.to] === "-") return [];
      const isOther =
        BEFORE_OTHER.has(before?.word ?? "") ||
        AFTER_VERB.has(after?.word ?? "") ||
        /(?:[^ip]ly|[^e]ed)$/.test(last.word);
      const english = isOther
        ? -1
        : after?.carries
          ? -0.3
          : !before || before.carries || BEFORE_NOUN.has(before.word)
            ? 1
            : 0;
      // German marks its nouns with a capital.
      const german = /^\p{Lu}/u.test(text.slice(last.from)) ? 1 : -1;
      const nounness = language === "de" ? german : language === "en" || language === null ? english : 0;
      return [
        { key: run.map(({ word }) => singular(word)).join(" "), spelling, opensSentence: !before, nounness, remark },
      ];
    }),
  );
  return [...new Map(phrases.map((phrase) => [phrase.key, phrase])).values()];
}

/** As people wrote it within a sentence, which keeps the capitals of names. */
function spellingOf(phrases: readonly Phrase[]): string {
  const within = phrases.filter(({ opensSentence }) => !opensSentence).map(({ spelling }) => spelling);
  const all =
    within.length > 0
      ? within
      : phrases.map(({ spelling }) => spelling.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase()));
  return ranked(
    groupBy(all, String),
    ([spelling, same]) => same.length + (spelling === spelling.toLowerCase() ? 0.5 : 0),
  )[0]?.[0] as string;
}

const overlap = (a: string, b: string): boolean =>
  a.split(" ").some((one) => one !== "of" && b.split(" ").some((other) => other.slice(0, 5) === one.slice(0, 5)));

export const capitalised = (name: string): string => name.replace(/^\p{Ll}(?!\p{Lu})/u, (first) => first.toUpperCase());

/**
 * Names for the clusters of one question, from phrases that at least two people used, one of whom may be published.
 * The name is empty where there is no such phrase.
 */
export async function namesFor(
  { sentences, embed }: Pool,
  clusters: readonly Pick<Cluster, "members" | "nearness">[],
  leave: Leave,
): Promise<Wanted[]> {
  const counts = new Map<string, number>();
  for (const words of sentences.words)
    for (const word of words) counts.set(singular(word), (counts.get(singular(word)) ?? 0) + 1);
  const writers = (phrases: readonly Phrase[]): number =>
    new Set(
      phrases
        .flatMap(({ remark }) =>
          sentences
            .usesOf(remark)
            .filter((use) => leave(use) !== "never")
            .slice(0, READ),
        )
        .map((use) => sentences.answerOf(use).response),
    ).size;
  const isFree = ({ remark }: Phrase): boolean => sentences.usesOf(remark).some((use) => leave(use) === "freely");
  const taken = new Set<string>();
  const names: Wanted[] = [];
  for (const { members, nearness } of clusters) {
    const read = members.slice(0, READ);
    const all = groupBy(
      read.flatMap((remark) => phrasesIn(sentences, remark)),
      ({ key }) => key,
    );
    const shared = [...all].flatMap(([key, phrases]) => {
      if (!phrases.some(isFree) || writers(phrases) < 2) return [];
      const parts = key.split(" ").filter((word) => word !== "of");
      const share = phrases.length / read.length;
      const usual = Math.min(...parts.map((word) => counts.get(word) ?? 1)) / (sentences.remarks.length + 20);
      const nounness = mean(phrases.map((phrase) => phrase.nounness));
      const telling = share * Math.log(1 + share / usual) * (parts.length > 1 ? 2 : 1) * (1.5 + nounness);
      return [
        { key, spelling: spellingOf(phrases.filter(isFree)), share, nounness, telling, isLong: parts.length > 1 },
      ];
    });
    const shortlist = ranked(shared, ({ telling }) => telling).slice(0, SHORTLIST);
    const vectors = await embed(shortlist.map(({ spelling }) => spelling));
    const scored = shortlist.map((one, at) => ({
      ...one,
      fit: nearness(vectors[at] as Vector) + 0.08 * Math.log(one.share) + 0.15 * one.nounness + (one.isLong ? 0.08 : 0),
    }));
    const chosen: typeof scored = [];
    for (const one of ranked(scored, ({ fit }) => fit))
      if (!chosen.some(({ key }) => overlap(key, one.key))) chosen.push(one);
    const [first, second] = chosen;
    const isClose =
      first && second && ((second.fit > first.fit - 0.15 && second.nounness >= 0) || taken.has(first.key));
    const parts = chosen.slice(0, isClose ? 2 : 1);
    if (first) taken.add(first.key);
    const name = capitalised(parts.map(({ spelling }) => spelling).join(AND[sentences.language ?? "en"] ?? ", "));
    const listed = chosen.slice(0, LISTED).map(({ spelling }) => spelling);
    names.push({ name, description: listed.length > parts.length ? `Typical words: ${listed.join(", ")}.` : "" });
  }
  return names;
}
