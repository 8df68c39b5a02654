// Right-to-left text in an English report.

const RIGHT_TO_LEFT = String.raw`\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}`;
const rightToLeft = new RegExp(`[${RIGHT_TO_LEFT}]`, "u");
const isolated = /\u2068[^\u2069]*\u2069/g;
/** Embeddings, overrides and isolates: left open, they would turn round the figures that follow. */
const controls = /[\u202a-\u202e\u2066-\u2069]/g;

/** A user's words, fit to stand inside one of our sentences. */
export function inline(text: string): string {
  const plain = text.replace(controls, "");
  return rightToLeft.test(plain) ? `\u2068${plain}\u2069` : plain;
}

/** By its first letter, as `dir="auto"` decides on a page. */
export const isRightToLeft = (text: string): boolean =>
  rightToLeft.test(/\p{L}/u.exec(text.replace(isolated, ""))?.[0] ?? "");

/**
 * Word must be told the direction of each stretch of a line, and draws an isolate as a box. What lies between letters
 * of the two directions goes the way of the line.
 */
export function stretchesOf(line: string, isLineRightToLeft: boolean): { text: string; isRightToLeft: boolean }[] {
  const stretches: { text: string; isRightToLeft: boolean }[] = [];
  const add = (text: string, isRightToLeft: boolean): void => {
    const last = stretches.at(-1);
    if (last?.isRightToLeft === isRightToLeft) last.text += text;
    else if (text) stretches.push({ text, isRightToLeft });
  };
  const marked = line.replace(isolated, "$&\u200e").replace(controls, "");
  let before = isLineRightToLeft;
  let end = 0;
  for (const { 0: letter, index } of marked.matchAll(/[\p{L}\u200e]\p{M}*/gu)) {
    const now = rightToLeft.test(letter);
    add(marked.slice(end, index), before === now ? now : isLineRightToLeft);
    add(letter, now);
    [before, end] = [now, index + letter.length];
  }
  add(marked.slice(end), isLineRightToLeft);
  return stretches;
}
