import { finderIn } from "../../core/passages.ts";
import type { Instruments } from "../../core/procedure.ts";
import { NUMBER_WORDS } from "../../maths/numerals.ts";
import { denies, isMarkupOrCommand, trendOf, wordsIn } from "../../opinion/cues.ts";
import { glossOf, type Line } from "./lines.ts";
import { termsOf } from "./search.ts";

// A model that invents a sentence would as readily invent its sources, so both are checked here.

/** The share of a sentence's words that its sources must have: beside the entailment model's word, and without it. */
const SHARED = { entailed: 0.4, alone: 0.75 };
const ENTAILED = 0.5;
/** Words with which an answer reports its sources, and which they therefore lack. */
const REPORTING =
  /^(?:yes|no)[,.:;] +|\b(?:according to|simulated|scripted|seats?|sa(?:id|ys?)|argue[sd]?|state[sd]|report(?:s|ed)?|note[sd]|found|finds|documents?|paper|study|record)\b/gi;

/** The lines that hold a quotation, word for word. It may run on from one line into the next. */
export function linesQuoted(quotation: string, lines: readonly Line[]): Line[] {
  const whole = lines.map(({ reading }) => reading).join(" ");
  const span = finderIn(whole)(quotation);
  if (!span) return lines.filter(({ text }) => finderIn(text)(quotation)).slice(0, 1);
  let end = -1;
  return lines.filter(({ reading }) => {
    end += reading.length + 1;
    return end > span.from && end - reading.length < span.to;
  });
}

function numbersIn(text: string): string[] {
  const written = wordsIn(text).flatMap((word) => (word === "one" ? [] : (NUMBER_WORDS.get(word) ?? [])));
  const scales =
    text.toLowerCase().match(/\b(?:half|third|quarter|tenth|doubl|tripl|hundred|thousand|million|billion)/g) ?? [];
  const figures = (text.match(/\d+(?:[,.]\d+)*/g) ?? []).map((figure) => figure.replace(/,(?=\d{3}\b)/g, ""));
  return [...figures, ...written.map(String), ...scales];
}

/** "The union says that X" claims that X is what it said, so X is what must follow from its words. */
const claimIn = (sentence: string): string =>
  sentence
    .replace(/^(?:yes|no)[,.:;] +/i, "")
    .replace(/^according to [^,]{1,60}, /i, "")
    .replace(
      /^[^,.;]{1,60}? (?:sa(?:id|ys?)|argue[sd]?|state[sd]|report(?:s|ed)|note[sd]|f(?:ound|inds)) (?:that )?/i,
      "",
    );

/**
 * Whether some lines bear a sentence out. `speakers` are the names of all who speak in the sources. With no entailment
 * model one new word may turn the sense, so a sentence that has any is at best `unsure`.
 */
export async function verdictOn(
  sentence: string,
  lines: readonly Line[],
  speakers: readonly string[],
  compare: Instruments["compare"],
): Promise<"sound" | "unsure" | "unsound"> {
  const said = lines.map((line) => glossOf(line));
  const known = [
    ...said,
    ...lines.map(({ material }) => material.place),
    ...lines.map(({ before }) => before?.reading ?? ""),
  ].join(" ");
  const [has, numbers] = [new Set(termsOf(known)), new Set(numbersIn(said.join(" ")))];
  if (lines.length === 0 || numbersIn(sentence).some((number) => !numbers.has(number))) return "unsound";
  if (isMarkupOrCommand(sentence) && !known.includes(sentence)) return "unsound";
  const names = [
    ...(sentence.match(/(?<=[\p{Ll},] )\p{Lu}\p{Ll}+/gu) ?? []),
    ...speakers.filter((name) => sentence.toLowerCase().includes(name.toLowerCase())),
  ];
  if (termsOf(names.join(" ")).some((term) => !has.has(term))) return "unsound";
  const terms = termsOf(sentence.replace(REPORTING, " "));
  const shared = terms.filter((term) => has.has(term)).length / (terms.length || 1);
  if (shared < SHARED.entailed) return "unsound";
  const bare = lines.map(({ reading }) => reading).join(" ");
  if (lines.some(({ reading }) => reading === sentence)) return "sound";
  const claim = claimIn(sentence);
  const inferences = await compare([
    [said.join(" "), sentence.replace(/^(?:yes|no)[,.:;] +/i, "")],
    [bare, claim],
  ]);
  const isLikely = inferences
    ? inferences.some(({ entails }) => entails >= ENTAILED) && inferences.every(({ contradicts }) => contradicts < 0.5)
    : shared >= SHARED.alone && denies(claim) === denies(bare) && trendOf(claim) * trendOf(bare) >= 0;
  if (!isLikely) return "unsound";
  const cited = new Set(termsOf(said.join(" ")));
  return inferences || terms.every((term) => cited.has(term)) ? "sound" : "unsure";
}
