import { join } from "node:path";
import { talliesOf } from "../report/consult/review/history.ts";
import type { Consultation } from "../report/consult/shape.ts";
import { count, percent, typed } from "../report/phrases.ts";
import type { Amended } from "./amend.ts";

// What `folkmoot review` says.

const toDo = ({ outstanding }: Consultation, heading: string): string[] =>
  outstanding.length > 0 ? ["", heading, ...outstanding.map((line) => `  - ${line}`)] : [];

export function handOutLines(view: Consultation, folder: string, sheets: string): string[] {
  return [
    `The sheets are in ${sheets}. They hold every response, so do not publish them.`,
    '  themes.csv     Edit "name", "description" and "reply"; fill in "merge into", "split into" or "remove"; or add a row.',
    '  sample.csv     From the top, and before you open coding.csv, fill in "your themes", or "none". This measures the coding.',
    '  coding.csv     Least certain first. Correct "themes", or put yes under "confirm". A reason under "exclude" is published.',
    '  points.csv     One-off points. Write a "reply", put yes under "dismiss", or a name under "make theme".',
    '  flagged.csv    Passages that could identify someone. "decision" is publish, mask or withhold.',
    "  statement.csv  Edit the statement, or write one.",
    "",
    ...view.questions.map(({ id, text }) => `  ${id} is "${text}"`),
    ...toDo(view, "Still to do:"),
    "",
    `To return them: folkmoot review ${typed(folder)} ${typed(sheets)}`,
  ];
}

function accuracyLines({ coding: { accuracy } }: Consultation): string[] {
  if (!accuracy) return [];
  const shares = (["precision", "recall"] as const).flatMap((measure) => {
    const share = accuracy[measure];
    return share ? `, ${measure} ${percent(share.value)} (${percent(share.low)} to ${percent(share.high)})` : [];
  });
  return [
    `On ${count(accuracy.checked, "checked answer")}: ${percent(accuracy.exact.value)} wholly right${shares.join("")}.`,
  ];
}

const THEME_CHANGES = ["rename", "add", "merge", "split", "remove", "promote"];

export function amendedLines({ review: { view }, result, made, recoded }: Amended, folder: string): string[] {
  const toThemes = made.filter(({ kind }) => THEME_CHANGES.includes(kind)).length;
  return [
    ...(made.length === 0 ? ["The sheets hold no change that has not been made already."] : []),
    ...(toThemes > 0 ? [`Made ${count(toThemes, "change")} to the themes.`] : []),
    ...talliesOf(made),
    ...(made.some(({ kind }) => kind === "statement") ? ["Changed the statement."] : []),
    ...(recoded > 0 ? [`The model then recoded ${count(recoded, "other answer")}.`] : []),
    ...accuracyLines(view),
    ...toDo(view, view.signed ? "Left undone:" : "Still to do:"),
    "",
    `${view.signed ? `Signed off by ${view.signed.name}` : "Draft"}: ${join(folder, "report.html")}, and report.docx`,
    ...(view.signed
      ? [`The record's hash, which fixes this version: ${result.head}`]
      : [
          `For fresh sheets: folkmoot review ${typed(folder)}`,
          `To sign it off: folkmoot review ${typed(folder)} --sign "Your name"`,
        ]),
  ];
}
