import { spendingInWords } from "../../report/phrases.ts";
import type { Answer, Citation, Objections, Reply } from "./shape.ts";

const oneLine = (text: string): string => text.replace(/\s+/g, " ");
const whence = ({ speaker, place }: Citation): string => oneLine([speaker ?? [], place].flat().join(", "));

function answerLines({ answer, sentences, citations, nearest }: Answer): string[] {
  // A passage that is the answer need not be printed twice.
  const isNew = (at: number): boolean => sentences.some((one) => one.isWritten && one.citations.includes(at));
  return [
    answer,
    ...(citations.length > 0 ? ["", "Sources"] : []),
    ...citations.map((one, at) => `  [${at + 1}] ${whence(one)}${isNew(at) ? `\n      “${oneLine(one.quote)}”` : ""}`),
    ...(nearest.length > 0 ? ["", "Nearest passages"] : []),
    ...nearest.map((one) => `  “${oneLine(one.quote)}”\n      ${whence(one)}`),
  ];
}

function objectionLines({ caveat, objections, failed }: Objections): string[] {
  return [
    caveat,
    ...objections.flatMap(({ name, stance, objection, remedy }) => [
      `\n${oneLine(name)} (simulated): ${stance.toLowerCase()}`,
      ...(objection ? [`  Objection: ${oneLine(objection)}`] : []),
      ...(remedy ? [`  What would meet it: ${oneLine(remedy)}`] : []),
    ]),
    ...failed.map(({ name, reason }) => `\n${oneLine(name)} (simulated) gave no answer: ${oneLine(reason)}`),
  ];
}

/** For a terminal, or an assistant. */
export function replyInWords(reply: Reply): string {
  const body = reply.kind === "answer" ? answerLines(reply) : objectionLines(reply);
  return [...body, "", ...reply.notes, `Drawn from ${reply.scope}. ${spendingInWords(reply.usage)}`].join("\n");
}
