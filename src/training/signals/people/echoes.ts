import { wordsIn } from "../../../opinion/cues.ts";

/** So many words in a row are taken for a quotation. A shorter text counts whole, unless it could be anyone's. */
const [RUN, SHORTEST] = [6, 4];

const runsOf = (words: readonly string[], size: number): string[] =>
  words.slice(size - 1).map((_, from) => words.slice(from, from + size).join(" "));

function allRunsIn(text: string): string[] {
  const words = wordsIn(text);
  return Array.from({ length: RUN - SHORTEST + 1 }, (_, more) => runsOf(words, SHORTEST + more)).flat();
}

/** Finds barred words that were typed again, which no quotation traces. Show it the texts in the order of the record. */
export class Echoes {
  private readonly allowed = new Set<string>();
  private readonly barred = new Set<string>();

  allow(text: string): void {
    for (const run of allRunsIn(text)) this.allowed.add(run);
  }

  /** What its writer took from an earlier, allowed text stays allowed. */
  bar(text: string): void {
    const words = wordsIn(text);
    const runs = runsOf(words, Math.max(SHORTEST, Math.min(RUN, words.length)));
    for (const run of runs) if (!this.allowed.has(run)) this.barred.add(run);
  }

  areIn(text: string): boolean {
    return this.barred.size > 0 && allRunsIn(text).some((run) => this.barred.has(run));
  }
}
