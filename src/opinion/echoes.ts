import { wordsIn } from "./cues.ts";
import { sentenceTexts } from "./sentences.ts";

/** A run of so many of the instructions' words is no coincidence. */
const RUN = 4;
/** Words that speak of the task, and not of its subject. */
const OF_THE_TASK = /^(?:objections?|objector|passages?|wording)$/;

const spaced = (text: string): string => ` ${wordsIn(text).join(" ")} `;

export interface Rewording {
  /** The text that the wording is for. */
  text: string;
  objection: string;
  /** What its writer was told to do. */
  instructions: readonly string[];
}

/** Why some wording that was to meet an objection is of no use, if that can be told from its words alone. */
export function echoIn(wording: string, { text, objection, instructions }: Rewording): string | undefined {
  const [words, own, standing] = [wordsIn(wording), spaced(wording), spaced(text)];
  const isLoop = words.length >= 8 && new Set(words).size < 0.4 * words.length;
  if (!/\p{L}.*\p{L}/su.test(wording) || isLoop || /(?::|\s["“])\s*$/.test(wording)) return "It is not a sentence.";
  if ([text, ...sentenceTexts(text)].some((one) => spaced(one) === own)) return "It changes nothing.";

  const isNew = (run: string): boolean => !standing.includes(run);
  const told = instructions.map(spaced);
  const runs = words.slice(RUN - 1).map((_, from) => ` ${words.slice(from, from + RUN).join(" ")} `);
  if (
    words.some((word) => OF_THE_TASK.test(word) && isNew(` ${word.replace(/s$/, "")}`)) ||
    runs.some((run) => isNew(run) && told.some((one) => one.includes(run)))
  ) {
    return "It repeats the instructions.";
  }
  // An objector may spell out the wording that they want, after a colon or in quotation marks.
  const complaint = objection.replace(/["“«][^"”»]*["”»]|:\s.*/gs, " ");
  const said = sentenceTexts(complaint).filter((one) => wordsIn(one).length >= 3);
  const isEcho = said.map(spaced).some((one) => isNew(one) && (own.includes(one) || one.includes(own)));
  return isEcho ? "It repeats the objection." : undefined;
}
