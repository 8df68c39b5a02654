import { type IParagraphOptions, type IRunOptions, Paragraph, TextRun } from "docx";
import { isRightToLeft, stretchesOf } from "../direction.ts";

/** One character that XML forbids, such as a control or half a surrogate pair, and Word refuses the whole file. */
export const legible = (text: string): string =>
  text.replace(/\s/g, (space) => (space < " " ? " " : space)).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "");

export const runsOf = (text: string, look: IRunOptions = {}, isLineRightToLeft = false): TextRun[] =>
  stretchesOf(legible(text), isLineRightToLeft).map(
    ({ text, isRightToLeft }) => new TextRun({ ...look, text, ...(isRightToLeft && { rightToLeft: true }) }),
  );

/** A paragraph that runs in the direction of its text. */
export function paragraphOf(text: string, options: IParagraphOptions): Paragraph {
  const bidirectional = isRightToLeft(text);
  return new Paragraph({
    widowControl: true,
    ...options,
    ...(bidirectional && { bidirectional }),
    children: runsOf(text, {}, bidirectional),
  });
}
