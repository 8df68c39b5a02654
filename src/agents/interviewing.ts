import type { Ask } from "../core/view.ts";
import { confides, narrates } from "../opinion/cues.ts";
import { sentenceTexts } from "../opinion/sentences.ts";
import { FOLLOW_UPS } from "./prompts.ts";

/** A set question: for an example or, if the last reply told of the person's own life, for what matters most. */
export function followUp({ show }: Ask): string {
  const last = show.at(-1);
  const sentences = last?.kind === "text" ? sentenceTexts(last.text) : [];
  return sentences.some((sentence) => confides(sentence) || narrates(sentence))
    ? FOLLOW_UPS.bargain
    : FOLLOW_UPS.example;
}
