import { diffArrays, diffWordsWithSpace } from "diff";
import { sentencesOf } from "./sentences.ts";
import type { Span } from "./spans.ts";

/** A stretch of one text, and the stretch of another that takes its place. Either may be empty. */
export interface Change {
  before: Span;
  after: Span;
}

/** The time to compare grows with the square of this. Beyond it, the whole is taken to be rewritten. */
const MOST_EDITS = 1500;

/** A text cut after each sentence, so that each passage begins with the space or the list mark before it. */
export function passagesOf(text: string): Span[] {
  const ends = sentencesOf(text).map((sentence) => sentence.from + sentence.text.length);
  if (text.length > (ends.at(-1) ?? 0)) ends.push(text.length);
  return ends.map((end, index) => [ends[index - 1] ?? 0, end]);
}

/** Adds a change, as part of the last if `gap` holds of what lies between them. */
function extend(changes: Change[], next: Change, isBridged: (gap: Span) => boolean): void {
  const last = changes.at(-1);
  if (!last || !isBridged([last.before[1], next.before[0]])) changes.push(next);
  else Object.assign(last, { before: [last.before[0], next.before[1]], after: [last.after[0], next.after[1]] });
}

const whole = (before: string, after: string): Change[] => [{ before: [0, before.length], after: [0, after.length] }];

/** The runs of words that differ. */
export function changedWords(before: string, after: string): Change[] {
  const runs = diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS });
  if (!runs) return whole(before, after);
  const changes: Change[] = [];
  let [from, to] = [0, 0];
  for (const { value, added, removed } of runs) {
    const [end, stop] = [from + (added ? 0 : value.length), to + (removed ? 0 : value.length)];
    if (added || removed) {
      extend(changes, { before: [from, end], after: [to, stop] }, (gap) => /^ *$/.test(before.slice(...gap)));
    }
    [from, to] = [end, stop];
  }
  return changes;
}

/** The runs of whole sentences that differ. */
export function changedPassages(before: string, after: string): Change[] {
  const [old, fresh] = [before, after].map((text) => passagesOf(text).map((span) => text.slice(...span))) as [
    string[],
    string[],
  ];
  const bare = (passages: readonly string[]): string[] => passages.map((passage) => passage.trimStart());
  const runs = diffArrays(bare(old), bare(fresh), { maxEditLength: MOST_EDITS });
  if (!runs) return whole(before, after);
  const changes: Change[] = [];
  let [from, to, i, j] = [0, 0, 0, 0];
  for (const { value, added, removed } of runs) {
    for (const { length } of value) {
      const [was, is] = [added ? "" : (old[i++] as string), removed ? "" : (fresh[j++] as string)];
      // A sentence that stays may still have gained or lost the space before it.
      const kept = added || removed ? 0 : length;
      if (was !== is) {
        const next: Change = { before: [from, from + was.length - kept], after: [to, to + is.length - kept] };
        extend(changes, next, ([end, start]) => end === start);
      }
      [from, to] = [from + was.length, to + is.length];
    }
  }
  return changes;
}

export interface Run {
  text: string;
  is: "kept" | "struck" | "added";
}

/** Both texts as one, to be read with what was struck out and what was added. */
export function redline(before: string, after: string): Run[] {
  const runs: Run[] = [];
  let at = 0;
  for (const passage of changedPassages(before, after)) {
    const [start, fresh] = [passage.before[0], after.slice(...passage.after)];
    for (const change of changedWords(before.slice(...passage.before), fresh)) {
      const [from, to] = [start + change.before[0], start + change.before[1]];
      runs.push({ text: before.slice(at, from), is: "kept" }, { text: before.slice(from, to), is: "struck" });
      runs.push({ text: fresh.slice(...change.after), is: "added" });
      at = to;
    }
  }
  return [...runs, { text: before.slice(at), is: "kept" } as const].filter(({ text }) => text !== "");
}
