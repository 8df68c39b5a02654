import { InputError } from "../../core/errors.ts";
import { counted } from "../wording.ts";

export interface Document {
  format: "text" | "pdf" | "word";
  /** A text file as it is. Of PDF and Word, Markdown with a paragraph on each line, and marks for their places. */
  text: string;
  /** Of a PDF. */
  pages: number | null;
  /** What could not be read, or was guessed. */
  notes: string[];
}

/** docs/drafting.md states the same figures. */
export const documentLimits = { characters: 2_000_000, pages: 2_000, wordMegabytes: 40 } as const;

export const SAVE_AGAIN = "Open it in a word processor, and save it as .docx or PDF.";
export const PRINT_AGAIN = "If you trust it, print the pages that matter to a new PDF.";

/** Whether a note on a document says that some of it is missing. */
export const tellsOfLoss = (note: string): boolean => /\b(?:could not be|were not) read\b/.test(note);

export function checkLength(characters: number, file: string): void {
  if (characters <= documentLimits.characters) return;
  throw new InputError(`It has over ${counted(documentLimits.characters, "character")}.`, { file, fix: "Shorten it." });
}

/** On one line, without ligatures, Arabic's drawn forms, soft hyphens and what does not print. */
export const tidied = (text: string): string =>
  text
    .replace(/[\uFB00-\uFDFF\uFE70-\uFEFC]/g, (ligature) => ligature.normalize("NFKC"))
    .replace(/[\u00AD\u200B\uFEFF]/g, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .normalize("NFC")
    .trim();

export const rowOf = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;

/** A paragraph that reads like a mark or a heading must not be taken for one. */
export const unmarked = (text: string): string => text.replace(/^(?=\[Page \d+\]$|#+ )/, "\\");
