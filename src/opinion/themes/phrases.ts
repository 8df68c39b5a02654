import { groupBy, ranked } from "../../maths/lists.ts";
import { isFunctionWord, wordBreaks } from "../cues.ts";
import { isGrammar, languageOf } from "../languages.ts";
import type { Sentences } from "./pool.ts";

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));
const EMPTY =
  setOf(`needs need needed better best good great bad lot lots really even well less every ways able instead enough
  rather within over off while through around before after between own same become keep go going want wants see allow allowed
  myself themselves itself yourself currently still already often sometimes usually actually especially however therefore whether either
  each both few several certain feel believe know say said says seems seem mean means makes made making gets got getting gives given
  giving uses using based example important please must ever never else everyone everything anyone nothing somebody anybody cannot
  yes thanks thank quite pretty since until unless again down back onto upon per via among against during having doing done came come
  comes went put let try trying tried kind sort fewer two three four five six seven eight nine ten half last next whole outside inside
  along near past across away ago today now yet rest bit reduce cause create provide prevent bring take helps show tell ensure require
  him longer necessary worst`);
/** These say nothing alone, but may be part of a name, as in "day centre" or "school places". */
const LIGHT = setOf(
  "first day week month year place point case part number amount type lack fact reason issue situation question answer lead",
);
const BEFORE_NOUN = setOf(
  "the a an of their our your my its his her for about with on in no any more some from without at by as",
);
const BEFORE_OTHER =
  setOf(`to should would could will can must may might not be is are was were been very too so i we they you it
  he she who never always also don't doesn't shouldn't can't won't really`);
const AFTER_VERB = setOf("the a an their our your my its them it me us you");
const NO_NOUN = /(?:[^ip]ly|[^e]ed|\p{L}{3}[ai]ble|ful|less|ous|\p{L}{3}i[sz]e)$/u;
const OF_PEOPLE = /^(?:\p{L}+ed|young|old|older|elderly|blind|deaf|homeless|poor|local)$/u;

export interface Phrase {
  key: string;
  spelling: string;
  opensSentence: boolean;
  /** From -1 to 1: whether the words around it are those that stand around a noun. */
  nounness: number;
  remark: number;
}

const singular = (word: string): string => word.replace(/(?<=\p{L}{2})ies$/u, "y").replace(/(?<=\p{L}{2}[^su])s$/u, "");

/** Runs of up to three words that carry meaning, which may have light words among them, or "of" in the middle. */
export function phrasesIn(sentences: Sentences, remark: number): Phrase[] {
  const text = sentences.textOf(remark);
  const language = languageOf(text) ?? sentences.language;
  const tokens = Array.from(wordBreaks.segment(text)).flatMap(({ segment, index, isWordLike }) => {
    const word = segment.toLowerCase().replace("’", "'");
    if (/^[\s-]$/.test(word)) return [];
    const isEmpty =
      isFunctionWord(word) ||
      EMPTY.has(word) ||
      EMPTY.has(singular(word)) ||
      isGrammar(word, language) ||
      /[\d@./]/.test(word);
    const isLight = LIGHT.has(singular(word));
    const carries = isWordLike === true && !isEmpty && !isLight;
    return [{ word, from: index, to: index + segment.length, carries, stands: carries || isLight }];
  });
  const phrases = tokens.flatMap((first, at) =>
    [1, 2, 3].flatMap((length): Phrase[] => {
      const run = tokens.slice(at, at + length);
      const last = run[length - 1];
      if (!first.stands || !last || !run.some(({ carries }) => carries)) return [];
      const isGroup = length === 2 && last.word === "people" && OF_PEOPLE.test(first.word);
      if (!isGroup && !(last.stands && run.every(({ word, stands }) => stands || word === "of"))) return [];
      const [before, after] = [tokens[at - 1], tokens[at + length]];
      const spelling = text.slice(first.from, last.to);
      if (spelling.length < 2 || text[first.from - 1] === "-" || text[last.to] === "-") return [];
      // A plural before another word is a subject with its verb, as in "shops depend".
      const isClause = run.some(({ word }, place) => singular(word) !== word && run[place + 1]?.stands);
      if (isClause && (language ?? "en") === "en") return [];
      const isOther =
        BEFORE_OTHER.has(before?.word ?? "") || AFTER_VERB.has(after?.word ?? "") || NO_NOUN.test(last.word);
      const english = isOther
        ? -1
        : after?.carries
          ? -0.3
          : BEFORE_NOUN.has(before?.word ?? "")
            ? 1
            : !before || before.carries
              ? 0.5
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
export function spellingOf(phrases: readonly Phrase[]): string {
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
