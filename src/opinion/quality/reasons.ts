import type { Random } from "../../maths/random.ts";
import { stemsIn } from "../cues.ts";
import { languageOf } from "../languages.ts";
import { type Beside, beside, mix } from "./shuffles.ts";

// Whether a text gives a reason, going by the words that join a claim to its grounds, purpose or consequence.

/** By the names that `languageOf` gives. */
const LINKS: Record<string, string> = {
  en: String.raw`because, since(?! (?:\d|then|last)), therefore, thus, hence, otherwise, so that, so as to, in order to,
    due to, owing to, given that, as a result, (?:which|that|this) means, (?:that|this|which)(?: is|['’]s) why,
    (?:the|my|one|main|this|that) reasons?, for (?:example|instance), (?<=[,;] )so, as (?:it|they|this|there|we),
    (?:would|will|could|can|might|may) (?:cause|mean|help|hurt|harm|save|cost|prevent|reduce|allow|ensure),
    leads? to, results? in, to (?:avoid|prevent|ensure|protect)`,
  de: "weil, denn, deshalb, daher, darum, deswegen, sodass, wegen, aufgrund, sonst, (?<=, )(?:da|damit|um), führt zu",
  fr: "parce qu['’e]?, puisque, (?<=, )car, donc, afin (?:de|que), pour que, à cause d[eu], en raison d[eu], sinon",
  es: "porque, ya que, puesto que, dado que, por (?:eso|lo tanto|ejemplo), para que, debido al?, así que, de lo contrario",
  pt: "porque, pois, já que, portanto, por isso, para que, devido ao?",
  it: "perché, poiché, quindi, perciò, affinché, dato che, a causa d\\p{L}+",
  nl: "omdat, doordat, daarom, zodat, dus, vanwege",
  Arabic: "[وف]?(?:لأن|لان)(?:ه|ها|هم|نا|ني|ك)?, [وف]?(?:بسبب|لذلك|لهذا|لكي|نظرا|نظراً|حتى لا|من أجل|بالتالي)",
};
const UNSPACED = { zh: "因為|因为|所以|因此|由於|由于|為了|为了|以免|否則|否则|導致|导致" };

const spaced = Object.values(LINKS).flatMap((links) => links.split(/(?<![[=]),\s+/));
const LINK = new RegExp(
  `(?<![\\p{L}'’])(?:${spaced.join("|")})(?:(?<=['’])|(?![\\p{L}'’]))|${Object.values(UNSPACED).join("|")}`,
  "giu",
);

/** So many words of substance must follow, which "because I say so" lacks. */
const GROUNDS = 2;
const REACH = 200;

/** `known` are stems that add nothing, such as the question's. A text that `isPrompted` follows a request for a reason. */
export function givesReason(text: string, known: ReadonlySet<string>, isPrompted = false): boolean {
  const newIn = (part: string): number => new Set(stemsIn(part).filter((stem) => !known.has(stem))).size;
  if (isPrompted && newIn(text) >= 2 * GROUNDS) return true;
  for (const { index, 0: link } of text.matchAll(LINK)) {
    const [rest = ""] = text.slice(index + link.length, index + REACH).split(/[.!?。؟](?:\s|$)/, 1);
    if (newIn(rest) >= GROUNDS) return true;
  }
  return false;
}

/** Whether reasons can be told in its language. A text too short to have one counts. */
export function isReadable(text: string): boolean {
  const language = languageOf(text);
  return language === null || language in LINKS || language in UNSPACED;
}

export interface Reasons extends Beside {
  reasoned: number;
  areFew: boolean;
}

/** Many reasons are given with no linking word, so only their near absence says anything. */
const FEW = 0.1;

/** The share of speakers who gave a reason, beside that with the same turns dealt among them by lot. */
export function reasonsIn(turns: readonly { speaker: string; isReasoned: boolean }[], random: Random): Reasons {
  const speakers = new Set(turns.map(({ speaker }) => speaker)).size;
  const marks = turns.map(({ isReasoned }) => Number(isReasoned));
  const shareOf = (given: readonly number[]): number =>
    new Set(turns.filter((_, at) => given[at]).map(({ speaker }) => speaker)).size / speakers;
  const reasoned = marks.filter(Boolean).length;
  return {
    ...beside(shareOf(marks), () => shareOf(mix(marks, random)), "low", 10 * turns.length),
    reasoned,
    areFew: reasoned < FEW * turns.length,
  };
}
