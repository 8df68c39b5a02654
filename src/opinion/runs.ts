// Runs of three words, and who else wrote them. Case, accents and punctuation do not count.

const SYLLABLE = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const UNSPACED = String.raw`\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}`;
const LETTER = String.raw`(?:(?![${SYLLABLE}${UNSPACED}])[\p{L}\p{M}\p{N}])`;
const TOKEN = new RegExp(
  String.raw`[${SYLLABLE}${UNSPACED}]\p{M}{0,9}|(?:[a-zA-Z]|['’](?=\p{L})(?<=\p{L}.)|${LETTER}){1,60}`,
  "gu",
);
const [syllable, unspaced] = [SYLLABLE, UNSPACED].map((script) => new RegExp(`^[${script}]`, "u")) as [RegExp, RegExp];

/** Words, or characters in a script that puts no spaces between them. */
export const tokensIn = (text: string): RegExpExecArray[] => [...text.matchAll(TOKEN)];

const RUN = 3;

/** One writer's texts, end to end. */
export interface Runs {
  /** Among those that were added. */
  position: number;
  /** For each token, how much of a word it is. */
  weights: Float32Array;
  /** For each text, its first token. */
  starts: number[];
  /** For each token that begins a run: the run's number, and the token after its last. */
  runs: Int32Array;
  ends: Int32Array;
  distinct: Int32Array;
  /** For each of the distinct runs, this writer's place among those who have it. */
  places: Int32Array;
}

export class RunIndex {
  private readonly words = new Map<string, { hash: number; weight: number }>();
  /** From a run's hash to its number, which finds its writers. Most have one, who is kept without a list. */
  private readonly numbers = new Map<number, number>();
  private readonly writers: (number | number[])[] = [];
  private added = 0;

  add(texts: readonly string[]): Runs {
    const position = this.added++;
    const each = texts.map((text) => (text.match(TOKEN) ?? []).map((token) => this.wordOf(token)));
    const words = each.flat();
    let start = 0;
    const starts = each.map(({ length }) => {
      start += length;
      return start - length;
    });
    const [runs, ends, distinct, places]: [number[], number[], number[], number[]] = [[], [], [], []];
    for (let from = 0; from < words.length; from++) {
      let [to, weight, hash] = [from, 0, 0];
      for (; weight < RUN && to < words.length; to++) {
        const word = words[to] as (typeof words)[number];
        weight += word.weight;
        hash = Math.imul(hash ^ (hash >>> 15) ^ word.hash, 0x2c1b3c6d);
      }
      if (weight < RUN) break;
      const run = this.numbers.get(hash >> 1) ?? this.writers.length;
      const before = this.writers[run];
      runs.push(run);
      ends.push(to);
      if ((Array.isArray(before) ? before.at(-1) : before) === position) continue;
      distinct.push(run);
      places.push(before === undefined ? 0 : Array.isArray(before) ? before.length : 1);
      if (before === undefined) this.numbers.set(hash >> 1, run);
      if (Array.isArray(before)) before.push(position);
      else this.writers[run] = before === undefined ? position : [before, position];
    }
    return {
      position,
      weights: new Float32Array(words.map(({ weight }) => weight)),
      starts,
      runs: new Int32Array(runs),
      ends: new Int32Array(ends),
      distinct: new Int32Array(distinct),
      places: new Int32Array(places),
    };
  }

  private wordOf(token: string): { hash: number; weight: number } {
    let word = this.words.get(token);
    if (word) return word;
    const bare = token
      .normalize("NFKD")
      .toLowerCase()
      .replace(/['’]|[\u0300-\u036f]/g, "");
    let hash = 0x811c9dc5;
    for (let at = 0; at < bare.length; at++) hash = Math.imul(hash ^ bare.charCodeAt(at), 0x01000193);
    word = { hash, weight: syllable.test(token) ? 0.5 : unspaced.test(token) ? 0.25 : 1 };
    this.words.set(token, word);
    return word;
  }

  private writersOf(run: number): readonly number[] {
    const writers = this.writers[run] ?? [];
    return Array.isArray(writers) ? writers : [writers];
  }

  /** The mean logarithm of how many have each of a writer's runs. */
  commonness({ distinct }: Runs): number {
    return distinct.reduce((total, run) => total + Math.log(this.writersOf(run).length), 0) / (distinct.length || 1);
  }

  /** By position, how many of these runs each writer has. */
  holdersOf(runs: Iterable<number>): Map<number, number> {
    const counts = new Map<number, number>();
    for (const run of runs) for (const at of this.writersOf(run)) counts.set(at, (counts.get(at) ?? 0) + 1);
    return counts;
  }

  /** The same for a writer's own runs, counting only the next `window` others to have each. */
  near({ distinct, places }: Runs, window: number): Map<number, number> {
    const counts = new Map<number, number>();
    for (const [index, run] of distinct.entries()) {
      const writers = this.writersOf(run);
      for (let step = 1; step <= window && step < writers.length; step++) {
        const at = writers[((places[index] as number) + step) % writers.length] as number;
        counts.set(at, (counts.get(at) ?? 0) + 1);
      }
    }
    return counts;
  }
}
