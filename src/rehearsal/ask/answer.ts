import type { Model, Usage } from "../../core/model.ts";
import { count } from "../../report/phrases.ts";
import { compose, type Written } from "./compose.ts";
import { type Readers, seek } from "./extract.ts";
import { citationOf, type Line } from "./lines.ts";
import type { Answer, AnswerSentence } from "./shape.ts";

export const NO_ANSWER = "The sources do not hold an answer to this.";
const NEAREST = { most: 2, closeness: 0.3 };

export type Found = Pick<Answer, "answered" | "answer" | "sentences" | "citations" | "nearest" | "cut" | "notes">;

/** A passage as a sentence of the answer. Nobody's words stand without their name. */
function passageOf(lines: readonly Line[]): string {
  const { material, lead } = lines[0] as Line;
  const text = lines.map(({ reading }) => reading).join(" ");
  if (material.speaker && material.kind === "said") return `${material.speaker}: “${text}”`;
  if (material.speaker) return `${material.speaker}, asked “${material.title}”: ${text}`;
  return material.kind !== "document" && lead ? `${lead}: ${text}` : text;
}

const sentenceInWords = ({ text, caveat, citations }: AnswerSentence): string =>
  `${text}${caveat ? ` (${caveat}.)` : ""} ${citations.map((at) => `[${at + 1}]`).join("")}`;

function numbered(written: readonly Written[]): Pick<Found, "answer" | "sentences" | "citations"> {
  const cited = [...new Set(written.flatMap(({ lines }) => lines))];
  const sentences = written.map(({ text, lines }) => ({
    text: text ?? passageOf(lines),
    isWritten: text !== undefined,
    caveat: [...new Set(lines.flatMap(({ material }) => material.caveat ?? []))].join(". ") || null,
    citations: lines.map((line) => cited.indexOf(line)),
  }));
  return {
    answer: sentences.map(sentenceInWords).join("\n") || NO_ANSWER,
    sentences,
    citations: cited.map(citationOf),
  };
}

/** With no model, or one whose reply is of no use, the answer is the best passages themselves. */
export async function answerFrom(
  lines: readonly Line[],
  asked: Parameters<typeof compose>[0],
  readers: Readers,
  writer?: { model: Model; spent(usage: Usage): void },
): Promise<Found> {
  const sought = await seek(asked.question, lines, readers);
  const composed =
    writer && lines.length > 0 ? await compose(asked, sought, writer.model, readers, writer.spent) : undefined;
  const { kept = [], cut = 0 } = composed ?? {};
  const isWritten = Boolean(composed) && (kept.length > 0 || cut === 0);
  const runs = isWritten ? [] : await sought.answer();
  const fresh = runs.filter(
    (run) => !runs.some((other) => other.length > run.length && other.includes(run[0] as Line)),
  );
  const written = isWritten ? kept : fresh.map((lines) => ({ lines }));
  const near = sought.hits
    .filter(({ line, closeness }) => closeness >= NEAREST.closeness && line.material.kind !== "told")
    .slice(0, NEAREST.most);
  return {
    answered: written.length > 0,
    ...numbered(written),
    nearest: written.length > 0 ? [] : near.map(({ line }) => citationOf(line)),
    cut,
    notes: [
      composed === null ? "The model gave no usable reply, so the passages were chosen without it." : [],
      written.length > 0 && !isWritten
        ? "These are passages from the sources. Check that they answer your question."
        : [],
      cut > 0
        ? `${count(cut, "sentence")} of the model's ${cut === 1 ? "was" : "were"} cut, as the sources cited did not bear ${cut === 1 ? "it" : "them"} out.`
        : [],
    ].flat(),
  };
}
