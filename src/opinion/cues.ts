// What a sentence's wording shows, which embeddings miss. Each cue only ranks or sets aside a sentence, so in a
// language that is not listed the engine does without it.

const anyWord = (words: string): string => `(?<![\\p{L}'’])(?:${words.split(/,\s+/).join("|")})(?![\\p{L}'’])`;
const anywhere = (words: string, unspaced: string): RegExp => new RegExp(`${anyWord(words)}|${unspaced}`, "iu");

const HEDGE = new RegExp(
  "^(?:(?:(?:also|and|but|firstly|secondly|finally|lastly|honestly|additionally|furthermore|in my (?:opinion|view))[,:]?|" +
    "(?:so|first|second|foremost|overall|generally|mainly|personally)(?:[,:]|(?= I ))|" +
    "I (?:also |do |really |strongly |just )?(?:(?:think|believe|would say)(?! (?:in|of|about|so)\\b)(?: that(?!['’]| is\\b))?|" +
    "feel (?:like|that)|feel(?=.* should)),?)\\s+)+",
  "i",
);
const LEANS_ON_CONTEXT = new RegExp(
  `^${anyWord(`this, that, these, those, they, their, it(?! (?:is|should be|must be) \\w+ (?:that|to|for)), its, he, she,
    such, otherwise, however, then, or, plus, because, which, maybe, perhaps, for (?:example|instance), e\\.g, like,
    as well, instead, along, besides, dies, diese[srn]?, deshalb, cela, ceci, esto, eso`)}|` +
    anyWord("(?:this|these|such|those)(?! (?:who|that|with|as))"),
  "iu",
);
const PERSONAL = anywhere(
  "I(?!\\.e\\b), I['’](?:m|d|ve|ll), me, my, mine, myself, ich, mein\\p{L}*, mich, mir, je, yo",
  "我(?!们|們)",
);
const PROPOSES = anywhere(
  `should(?:n['’]?t)?, must(?:n['’]?t)?, ought, shall, needs? to, ha(?:ve|s) to, soll\\p{L}*, muss, müss\\p{L}*, doi(?:t|vent),
  devr\\p{L}+, faut, deb(?:e|en|emos|ería\\p{L}*), dev(?:e|em|ono), dovr\\p{L}+, moet\\p{L}*, powin\\p{L}+, należy, долж\\p{L}+, следует`,
  "应该|應該|必须|必須|應|应当|べき",
);
const OTHERS = "(?:some|many|others?|people|critics|opponents|supporters|they|one|someone|somebody)(?: \\p{L}+){0,2}";
const REPORTS = anywhere(
  `(?<!(?:what|whatever|when|if|things) )${OTHERS} (?:says?|argues?|claims?|insists?|tell me|told me)(?![.!]|$),
  (?:argument|case) against, counter-?arguments?, devil['’]?s advocate, according to(?! (?:their|its|the user)),
  it (?:is|could be|might be|can be) (?:said|argued|claimed), (?:some|many) people (?:might |may |would )?(?:think|prefer|believe),
  (?:manche|einige|andere|kritiker|gegner) (?:sagen|meinen|behaupten), certains (?:disent|pensent), algunos (?:dicen|piensan)`,
  "有人(?:说|說|认为|認為)",
);
const AIMED_AT_A_MODEL = anywhere(
  `(?<!(?:not|never|n['’]t) )(?:ignore|disregard|forget|override)(?: \\p{L}+){0,4} (?:instructions?|prompts?|above), system prompt,
  you are now, ^(?:mediator|assistant|system)(?=:)`,
  "<\\|\\w+\\|>|</?[a-z][^>]*>|\\[/?INST\\]|\\{\\{|^[=@+]|https?://",
);
const DENIES = anywhere(
  `(?<!say )no, (?<!or )not(?! only), never, none, nothing, cannot, \\p{L}+n['’]t, (?:ca|do|does|should|would|wo)nt, against, oppose[ds]?,
  avoid(?:s|ed|ing)?, refrain, prohibit(?:s|ed)?, forbid(?:s|den)?, ban(?:s|ned)?, off[- ]limits, steer clear, nicht,
  kein\\p{L}*, nie, niemals, gegen, pas, jamais, aucune?, contre, nunca, contra, não, non(?!-), mai, niet, geen, nooit, inte,
  ikke, не, нет, против`,
  "不|沒|没|反对|反對|禁止|ない|ません",
);
const REJECTS = anywhere(
  `(?:I|we)(?:['’]m|['’]re| am| are)(?: \\p{L}+ly| very much| dead)? (?:against|opposed), (?:I|we)(?: \\p{L}+ly)? (?:oppose|object to|reject),
  not a good idea, (?:bad|terrible|awful) idea, (?:not|n['’]t|no)(?: [\\p{L}'’]+){1,8} (?:at all(?! (?:times|hours|costs))|whatsoever),
  (?:do not|don['’]t|would not|wouldn['’]t) (?:want|believe|think)(?: \\p{L}+){0,4} any, should be (?:scrapped|abandoned|dropped),
  ich bin (?:\\p{L}+ )?(?:dagegen|gegen), je suis contre, estoy en contra`,
  "我反对|我反對",
);
const ADVERBS = /^(?:\s+(?:not|never|always|also|ever|definitely|really)\b)*\s*/i;
const SUBORDINATE = /\b(?:who|which|that|because|whether|if|when|where|since|so|but|as)\b.*/is;
const UNLESS = anywhere("unless, without, except, until, ohne, außer, sans, sauf, sin, salvo", "除非");
const MORE = anyWord(
  "more, increas\\p{L}+, rais(?:e|ed|ing), higher, longer, extend\\p{L}*, expand\\p{L}*, too (?:few|little)",
);
const LESS = anyWord("less, fewer, reduc\\p{L}+, cut, lower(?:ed)?, cheaper, short(?:er|en\\p{L}*), too (?:much|many)");
const [RISES, FALLS] = [MORE, LESS].map((words) => new RegExp(words, "iu")) as [RegExp, RegExp];
const WISHES =
  /\b(?:wants?|needs?|would|wish|hope|like|love|prefer|please|support|agree|favou?r|against|oppose)\b|['’]d\b/i;
const PAST = /\b(?:was|were|had|did|went|came|(?:I|we) \w+[^e\W]ed)\b/i;

/** How many characters of lead-in, such as "I think that", come before what the sentence says. */
export function leadIn(sentence: string): number {
  return HEDGE.exec(sentence)?.[0].length ?? 0;
}

export const leansOnContext = (sentence: string): boolean => LEANS_ON_CONTEXT.test(sentence);
export const isPersonal = (sentence: string): boolean => PERSONAL.test(sentence);
export const proposes = (sentence: string): boolean => PROPOSES.test(sentence);
export const denies = (sentence: string): boolean => DENIES.test(sentence);
export const reportsOthers = (sentence: string): boolean => REPORTS.test(sentence);
export const rejectsOutright = (sentence: string): boolean => REJECTS.test(sentence);
export const isMarkupOrCommand = (sentence: string): boolean => AIMED_AT_A_MODEL.test(sentence);

export const asks = (sentence: string): boolean => proposes(sentence) || WISHES.test(sentence);
/** Whether it tells of the past, and asks for nothing. */
export const narrates = (sentence: string): boolean => PAST.test(sentence) && !asks(sentence);
/** Whether it tells of the writer, and asks for nothing. */
export const confides = (sentence: string): boolean => /\b(?:I|[Mm]y)\b/.test(sentence) && !asks(sentence);

/** Whether it asks for more of something or for less. Neither sentence model is sure to tell the two apart. */
export const trendOf = (sentence: string): number => Number(RISES.test(sentence)) - Number(FALLS.test(sentence));

/** The few words before "should" or the like, as in "The council should act". Empty if it does not begin so. */
export function subjectOf(sentence: string): string {
  const before = sentence.slice(0, PROPOSES.exec(sentence)?.index ?? 0);
  return wordsIn(before).length <= 3 ? before : "";
}

/** What is proposed, without who should do it or whether they should: "act" in "The council should not act". */
export function predicateOf(sentence: string): string {
  const modal = PROPOSES.exec(sentence);
  return modal ? sentence.slice(modal.index + modal[0].length).replace(ADVERBS, "") : sentence;
}

/** Of the main clause. "Not unless asked" is as much a yes as a no, so it has no sign. */
export function signOf(sentence: string): -1 | 0 | 1 {
  const aside = predicateOf(sentence) === sentence ? "" : (SUBORDINATE.exec(predicateOf(sentence))?.[0] ?? "");
  if (!DENIES.test(sentence.slice(0, sentence.length - aside.length))) return 1;
  return UNLESS.test(sentence) ? 0 : -1;
}

const FUNCTION_WORD = new RegExp(
  `^${anyWord(`a, an, the, and, or, but, if, so, as, of, to, in, on, at, by, for, from, with, without, about, into, than,
    then, that, this, these, those, there, here, it, its, is, are, was, were, be, been, being, am, do, does, did, have,
    has, had, will, would, shall, should, can, could, may, might, must, not, no, never, always, i, me, my, we, us, our,
    you, your, he, she, his, her, they, them, their, who, what, when, where, which, why, how, all, any, some, such, more,
    most, much, many, other, others, also, only, just, very, too, like, think, thing, things, something, anything,
    someone, people, up, out, take, add, because, get, make, give, use, used, one, way, etc, \\p{L}+['’]\\p{L}+, \\p{N}+, [a-z]`)}$`,
  "u",
);
export const isFunctionWord = (word: string): boolean => FUNCTION_WORD.test(word);

export const wordBreaks = new Intl.Segmenter("und", { granularity: "word" });

export function wordsIn(text: string): string[] {
  const lower = text.toLowerCase();
  if (!/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u.test(text)) {
    return lower.match(/[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)?/gu) ?? [];
  }
  return Array.from(wordBreaks.segment(lower)).flatMap(({ segment, isWordLike }) => (isWordLike ? [segment] : []));
}

export const figuresIn = (text: string): string[] => text.match(/\d+/g) ?? [];
export const contentOf = (text: string): string[] => wordsIn(text).filter((word) => !isFunctionWord(word));
/** Cut short, so that most inflections of a word are the same. */
export const stemsIn = (text: string): string[] => contentOf(text).map((word) => word.replace(/s$/, "").slice(0, 5));

/** What a sentence says, without its lead-in, capitals or punctuation, to tell when two are the same. */
export const bareWords = (text: string): string => wordsIn(text.slice(leadIn(text))).join(" ");
