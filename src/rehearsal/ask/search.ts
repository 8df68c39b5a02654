import type { Instruments } from "../../core/procedure.ts";
import { ranked } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import { dot, type Vector } from "../../maths/vectors.ts";
import { contentOf, figuresIn } from "../../opinion/cues.ts";
import { glossOf, type Line } from "./lines.ts";

/** So many lines are embedded for one question. In a longer record, shared words choose them. */
export const EMBEDDED = 240;
/** The usual constants of Okapi BM25. */
const [K1, B] = [1.2, 0.6];

const stemOf = (word: string): string =>
  word
    .replace(/(?<=.{3})(?:ings?|ies|ied|ed|es|e|y|(?<!s)s)$/, "")
    .replace(/(\p{L})\1$/u, "$1")
    .slice(0, 6);

export const termsOf = (text: string): string[] => [
  ...contentOf(text.replace(/['’]s\b/g, "")).map(stemOf),
  ...figuresIn(text),
];

export interface Hit {
  line: Line;
  /** The cosine between it and the question. */
  closeness: number;
  /** The share of the question's words that it or the line before it has, with rare words counting more. */
  coverage: number;
}

/** The lines that bear most on a query, best first. `words` are those of the query that a line should have. */
export async function search(
  lines: readonly Line[],
  query: string,
  words: string,
  embed: Instruments["embed"],
): Promise<Hit[]> {
  const wanted = [...new Set(termsOf(words))];
  const counts = new Map(
    lines.map((line) => {
      const terms = termsOf(glossOf(line));
      return [line, { length: terms.length, has: wanted.map((term) => terms.filter((one) => one === term).length) }];
    }),
  );
  const all = [...counts.values()];
  const rarity = wanted.map((_, at) => {
    const holders = all.filter(({ has }) => has[at]).length;
    return Math.log(1 + (lines.length - holders + 0.5) / (holders + 0.5));
  });
  const usual = sum(all.map(({ length }) => length)) / lines.length || 1;
  const weigh = (share: (term: number) => number): number =>
    sum(rarity.map((one, at) => one * share(at))) / (sum(rarity) || 1);
  const countIn = (line: Line | undefined, term: number): number => (line && counts.get(line)?.has[term]) ?? 0;
  const match = (line: Line): number =>
    weigh((term) => {
      const times = countIn(line, term) + countIn(line.before, term) / 3;
      return times / (times + K1 * (1 - B + (B * (counts.get(line)?.length ?? 0)) / usual));
    });
  const pool = ranked(lines, match).slice(0, EMBEDDED);
  if (pool.length === 0) return [];
  const [asked, ...vectors] = await embed([query, ...pool.map((line) => glossOf(line))]);
  const hits = pool.map((line, at) => ({
    line,
    closeness: dot(asked as Vector, vectors[at] as Vector),
    coverage: weigh((term) => Number(countIn(line, term) + countIn(line.before, term) > 0)),
  }));
  return ranked(hits, ({ line, closeness }) => closeness + match(line));
}
