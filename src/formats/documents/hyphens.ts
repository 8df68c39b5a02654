import type { Run } from "./lines.ts";

// PDF.js leaves soft hyphens out of a page's text, though they were drawn, so words that end a line come apart.

/** How many letters before and after a hyphen tell where it stood. */
const CONTEXT = 8;

/** Whether a stream is a font's map from its glyphs to Unicode, and has one. */
export const mapsSoftHyphen = (stream: Buffer): boolean =>
  stream.includes("beginbf") && /<00ad>/i.test(stream.toString("latin1", 0, 1_000_000));

const lettersOf = (text: string): string => text.normalize("NFKC").replace(/\P{L}/gu, "");
const around = (letters: string, at: number): string =>
  `${letters.slice(Math.max(0, at - CONTEXT), at)}-${letters.slice(at, at + CONTEXT)}`;

/** `drawn` is every glyph of the page, in order. A hyphen within a line was the writer's. */
export function withHyphensBack(runs: readonly Run[], drawn: string): Run[] {
  const pieces = drawn.split("\u00AD").map(lettersOf);
  const [all, places] = [pieces.join(""), new Set<string>()];
  let at = 0;
  for (const piece of pieces.slice(0, -1)) {
    at += piece.length;
    places.add(around(all, at));
  }
  const letters = lettersOf(runs.map(({ text }) => text).join(""));
  at = 0;
  return runs.map((run) => {
    const text = run.text.replace(/(\S+)( |$)/gu, (whole, word: string, space: string) => {
      at += lettersOf(word).length;
      return /\p{L}$/u.test(word) && places.has(around(letters, at)) ? `${word}${space ? "-" : "\u00AD"}` : whole;
    });
    return { ...run, text };
  });
}
