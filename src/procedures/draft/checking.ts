import { ranked } from "../../maths/lists.ts";
import { mean } from "../../maths/statistics.ts";
import { wordsIn } from "../../opinion/cues.ts";
import type { Finding } from "./groups.ts";
import { GRAMMAR, IDLE, singularOf, TITLES } from "./lexicon.ts";
import { mentionsIn } from "./mentions.ts";
import type { Outline, Point } from "./outline.ts";
import { capitalised, type Paper, type Sentence } from "./paper.ts";

// What a model says of the paper is kept only as far as the paper's own text bears it out.

export interface Offer {
  text: string;
  quote: string;
}

const FEWEST_WORDS = 3;
/** The share of a name's words that one sentence must have, to name that group. */
const NAMED = 0.6;

const stemsOf = (text: string): string[] =>
  wordsIn(text.replace(/['’]s\b/g, "")).flatMap((word) =>
    GRAMMAR.has(word) || IDLE.has(word) ? [] : [singularOf(word).slice(0, 6)],
  );
const figuresOf = (text: string): string[] => text.replace(/(?<=\d),(?=\d{3})/g, "").match(/\d+(?:\.\d+)?/g) ?? [];
export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** In a paragraph about several groups, a sentence that opens with one and leaves this one out is not about it. */
function isOfOthers(sentence: string, name: string): boolean {
  const own = new Set(stemsOf(sentence));
  const isAnothers = mentionsIn(sentence).some(
    ({ isSubject, isSure, speaks, kind }) => isSubject && (isSure || speaks) && kind !== "short",
  );
  return (
    isAnothers &&
    !/\b(?:they|them|their|its?)\b/i.test(sentence.slice(0, 30)) &&
    !stemsOf(name).some((stem) => own.has(stem))
  );
}

/** Checks a model's offers against one paper, and keeps a list of those that failed. */
export class Checker {
  readonly dropped: Outline["dropped"] = [];
  private readonly stems: Set<string>[];
  private readonly figures: Set<string>;

  constructor(private readonly paper: Paper) {
    this.stems = paper.sentences.map(({ text }) => new Set(stemsOf(text)));
    this.figures = new Set(figuresOf(paper.text));
  }

  /** The sentence that names a group most fully, and of those the nearest to an offset. */
  naming(name: string, near = 0, least = NAMED): Sentence | undefined {
    const wanted = stemsOf(name);
    const found = this.paper.sentences.flatMap((sentence, at) => {
      const share = mean(wanted.map((stem) => Number(this.stems[at]?.has(stem))));
      return wanted.length > 0 && share >= least ? [{ sentence, share }] : [];
    });
    return ranked(found, ({ sentence, share }) => share - Math.abs(sentence.from - near) / 1e9)[0]?.sentence;
  }

  hasOwnFigures(text: string): boolean {
    return figuresOf(text).some((figure) => !this.figures.has(figure));
  }

  /** A summary that brings a figure of its own, or shares no word with its passage, gives way to the passage. */
  point(what: Outline["dropped"][number]["what"], offer: Offer, after: number): Point | null {
    const text = capitalised(oneLine(offer.text));
    const passage = this.passageOf(offer.quote, after);
    if (!passage) return this.drop(what, text, "The words that it quoted are not in the paper.");
    const context = this.contextOf(passage.from);
    const [figures, stems] = [new Set(figuresOf(context)), new Set(stemsOf(context))];
    const isSound = figuresOf(text).every((one) => figures.has(one)) && stemsOf(text).some((one) => stems.has(one));
    if (!isSound && text)
      this.drop(what, text, "Its figures or words are not those of its passage, which is given instead.");
    const isOwn = isSound && !passage.quote.toLowerCase().includes(text.toLowerCase().replace(/\.$/, ""));
    return { text: isSound ? text : passage.quote, wording: isOwn ? "model" : "paper", passage, chosenBy: "model" };
  }

  finding(group: string, offer: Offer, standing: string, after: number): Finding | null {
    const offered = capitalised(oneLine(group));
    const quoted = this.passageOf(offer.quote, after);
    const named = this.naming(offered, quoted?.from ?? after);
    if (!named) return this.drop("stakeholder", offered, "The paper does not name them.");
    const name = this.withoutOwnWords(offered);
    const [first = "", second] = name.split(/\.? /);
    if (TITLES.has(first.toLowerCase()) && /^\p{Lu}/u.test(second ?? ""))
      return this.drop("stakeholder", name, "A named person is not simulated.");
    const context = new Set(stemsOf(quoted ? this.contextOf(quoted.from) : ""));
    const isAbout = stemsOf(name).some((stem) => context.has(stem)) && !isOfOthers(quoted?.quote ?? "", name);
    const said = oneLine(offer.text);
    if (said && quoted && !isAbout)
      this.drop("interest", `${name}: ${said}`, "The passage that it quoted is not about them.");
    const interest = said && (isAbout || !quoted) ? this.point("interest", offer, after) : null;
    const kind = !interest ? "aside" : standing === "stake" ? "stake" : "voice";
    return {
      name,
      passage: this.paper.tie(named),
      kind,
      interest,
      decides: standing === "decides" && isAbout,
      chosenBy: "model",
    };
  }

  /** "Foreign fish merchants" are only fish merchants, in a paper that never says "foreign". */
  private withoutOwnWords(name: string): string {
    const isThePapers = (word: string): boolean =>
      stemsOf(word).every((stem) => this.stems.some((own) => own.has(stem)));
    const words = name.split(" ");
    if (words.every(isThePapers)) return name;
    const kept = words.filter(isThePapers);
    const isFull = (word: string): boolean => stemsOf(word).length > 0;
    return capitalised(kept.slice(kept.findIndex(isFull), kept.findLastIndex(isFull) + 1).join(" ")) || name;
  }

  private passageOf(quote: string, after: number): Point["passage"] | null {
    const sentences = wordsIn(quote).length > 0 ? this.paper.around(quote, after) : [];
    const [first, last] = [sentences[0], sentences.at(-1)];
    // A word or two can be found anywhere, unless they are all of a heading or an item.
    if (!first || !last || wordsIn(quote).length < Math.min(FEWEST_WORDS, wordsIn(first.text).length)) return null;
    const text = this.paper.text.slice(first.from, last.from + last.text.length).replace(/^\[Page \d+\]$/gm, "");
    return this.paper.tie({ text, from: first.from });
  }

  /** The passage at an offset, with its headings and the passage before, in which "they" may have been named. */
  private contextOf(offset: number): string {
    const { passages } = this.paper;
    const at = passages.findLastIndex(({ from }) => from <= offset);
    const own = passages[at];
    const leansBack =
      own?.kind === "item" ||
      /^(?:they|their|it|its|th[ei]se?|the \w+ (?:also|has|says|said))\b/i.test(own?.text ?? "");
    const before = leansBack
      ? passages.slice(0, at).findLast(({ kind }, index) => index === at - 1 && kind !== "row")
      : undefined;
    const lead = own?.kind === "item" ? passages.slice(0, at).findLast(({ kind }) => kind !== "item") : undefined;
    return [...(own?.under ?? []), lead?.text, before?.text, own?.text].join(" ");
  }

  private drop(what: Outline["dropped"][number]["what"], text: string, why: string): null {
    if (text && !this.dropped.some((one) => one.text === text)) this.dropped.push({ what, text, why });
    return null;
  }
}
