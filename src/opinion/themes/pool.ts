import { setImmediate } from "node:timers/promises";
import { groupBy, ranked } from "../../maths/lists.ts";
import { centroid, type Vector } from "../../maths/vectors.ts";
import { isFunctionWord, wordsIn } from "../cues.ts";
import { isGrammar, languageOf } from "../languages.ts";
import { isOnlyVerdict } from "../motion.ts";
import { sentencesOf } from "../sentences.ts";
import { overlaps, type Span } from "../spans.ts";
import { ANYTHING } from "./examples.ts";
import { answerKey, type Passage, type Written } from "./shape.ts";
import { centreOf, Space } from "./space.ts";

export type Embed = (texts: readonly string[]) => Promise<Vector[]>;

/** A sentence where it stands in one answer. */
export interface Use {
  answer: number;
  remark: number;
  span: Span;
}

/** A sentence, however many people wrote it. */
export interface Remark {
  text: string;
  uses: Use[];
}

const COURTESY = new RegExp(
  `^(?:${`thanks? you many kind best warm regards wishes yours sincerely faithfully dear sirs? madam hello hi cheers
    please listen listening reading consider considering consideration consulting consultation asking opportunity chance
    comments? respond response views? time hope helps? further else more nothing none nil na n see above below previous
    answers? questions? same ditto already said say add really moment sure idea opinion know good luck great bad fine agree
    disagree strongly fully totally completely support oppose object proposals? plans? yes ok okay applicable
    overall mostly generally whole broadly strong feelings? particular really absolutely definitely excellent brilliant
    fantastic wonderful terrible awful dreadful ridiculous love hate favou?r against happy unhappy keen ideas schemes?
    changes? proposed sounds? looks? seems? far well done mind sides both leave alone ahead
    danke merci gracias grazie obrigad[oa] bedankt ja nein oui non sí nee keine nichts rien nada`
    .split(/\s+/)
    .join("|")})$`,
);
const SAMPLED_FOR_LANGUAGE = 300;

/** Without the ending of a possessive, a plural or a tense. */
export const rootOf = (word: string): string =>
  word.replace(/['’]s$/, "").replace(/(?<=\p{L}{3})(?:ies|ing|e[ds]|[esy])$/u, "");

/** Cut short, so that most forms of a word are the same. */
export const stemOf = (word: string): string => rootOf(word).slice(0, 6);

/** Long sums give way to the progress line, and to a request to stop. */
export const breathe = (): Promise<void> => setImmediate();

/** Every sentence of every answer, each distinct one held once. */
export class Sentences {
  readonly remarks: Remark[] = [];
  /** By answer, in the order written. */
  readonly uses: Use[][];
  private readonly places: Map<string, number>;
  private read: { words: string[][]; language: string | null } | undefined;
  private stems: Map<string, number[]> | undefined;

  constructor(readonly answers: readonly Written[]) {
    const known = new Map<string, number>();
    this.places = new Map(answers.map((answer, at) => [answerKey(answer), at]));
    this.uses = answers.map(({ text: whole }, answer) =>
      sentencesOf(whole).map(({ text, from }) => {
        const remark = known.get(text) ?? this.remarks.push({ text, uses: [] }) - 1;
        known.set(text, remark);
        const use = { answer, remark, span: [from, from + text.length] as const };
        this.remarks[remark]?.uses.push(use);
        return use;
      }),
    );
  }

  /** The commonest, if any can be told. */
  get language(): string | null {
    return this.reading().language;
  }

  /** By remark: its distinct words, without those that only hold it together. */
  get words(): readonly (readonly string[])[] {
    return this.reading().words;
  }

  /** The remarks that have a word with this stem. */
  having(stem: string): readonly number[] {
    if (!this.stems) {
      this.stems = new Map();
      for (const [remark, words] of this.words.entries())
        for (const own of new Set(words.map(stemOf)))
          this.stems.get(own)?.push(remark) ?? this.stems.set(own, [remark]);
    }
    return this.stems.get(stem) ?? [];
  }

  textOf(remark: number): string {
    return (this.remarks[remark] as Remark).text;
  }

  usesOf(remark: number): Use[] {
    return (this.remarks[remark] as Remark).uses;
  }

  answerOf({ answer }: Pick<Use, "answer">): Written {
    return this.answers[answer] as Written;
  }

  placeOf(answer: Pick<Written, "response" | "question">): number | undefined {
    return this.places.get(answerKey(answer));
  }

  passageOf(use: Pick<Use, "answer" | "span">): Passage {
    const { response, question } = this.answerOf(use);
    return { response, question, span: use.span };
  }

  /** The sentences that a passage touches. */
  within(passage: Passage): Use[] {
    return (this.uses[this.placeOf(passage) ?? -1] ?? []).filter(({ span }) => overlaps(span, passage.span));
  }

  /** Whether it raises something, as a greeting, a thank-you or bare praise does not. */
  hasSubstance(remark: number): boolean {
    return (this.words[remark] ?? []).some((word) => !COURTESY.test(word)) && !isOnlyVerdict(this.textOf(remark));
  }

  contentOf(text: string, language = this.language): string[] {
    return [...new Set(wordsIn(text))].filter((word) => !isFunctionWord(word) && !isGrammar(word, language));
  }

  private reading(): NonNullable<Sentences["read"]> {
    if (this.read) return this.read;
    const step = Math.ceil(this.answers.length / SAMPLED_FOR_LANGUAGE);
    const told = this.answers.flatMap(({ text }, at) => (at % step === 0 && languageOf(text)) || []);
    const language = ranked(groupBy(told, String), ([, same]) => same.length)[0]?.[0] ?? null;
    const kept = new Map<string, string | null>();
    const words = this.remarks.map(({ text }) =>
      [...new Set(wordsIn(text))].flatMap((word) => {
        if (!kept.has(word)) kept.set(word, this.contentOf(word, language).length > 0 ? word : null);
        return kept.get(word) ?? [];
      }),
    );
    this.read = { words, language };
    return this.read;
  }
}

/** The sentences with their vectors. */
export interface Pool {
  sentences: Sentences;
  vectors: readonly Vector[];
  /** What any two texts have in common. */
  background: Vector;
  /** The vectors as seen from the background, and from what these sentences have in common. */
  plain: Space;
  apart: Space;
  embed: Embed;
}

export async function poolOf(sentences: Sentences, embed: Embed): Promise<Pool> {
  const vectors = await embed(sentences.remarks.map(({ text }) => text));
  const background = centroid(await embed(ANYTHING));
  const [plain, apart] = [new Space(vectors, background), new Space(vectors, centreOf(vectors, background))];
  return { sentences, vectors, background, plain, apart, embed };
}
