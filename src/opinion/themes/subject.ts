import { groupBy, ranked } from "../../maths/lists.ts";
import { dot, minus, unit, type Vector } from "../../maths/vectors.ts";
import { type Pool, type Sentences, stemOf, type Use } from "./pool.ts";
import { addScaled } from "./space.ts";
import type { Voices } from "./voices.ts";

/** A question's word is its subject if it stands in this share of the remarks. */
const COMMON = 0.1;
/** So is any word that this share of at least so many people use, in so many sentences each on average. */
const PERVASIVE = { share: 0.8, people: 20, times: 3, most: 4 };
/** A question that lists several matters has no one subject, and each may be a theme. */
const LISTS = /\p{L}, \p{L}+(?: \p{L}+)?(?:,| and| or) |\s(?:and|or|und|oder|et|ou|y)\s(?!not\b|why\b)/u;

/** What a question is about, which is no theme. */
export interface Subject {
  /** Whether a phrase with these stems only repeats the question, even with a word written as two. */
  isAll(stems: readonly string[]): boolean;
  /** A vector with no part along the subject, so that naming it makes no two remarks alike. */
  without(vector: Vector): Vector;
}

function pervasiveIn(sentences: Sentences, voices: Voices, said: ReadonlyMap<number, Use[]>): string[] {
  const people = voices.count([...said.values()].flat());
  if (people < PERVASIVE.people) return [];
  const remarksWith = (word: string): number[] => sentences.having(stemOf(word)).filter((one) => said.has(one));
  const counts = new Map<string, number>();
  for (const remark of said.keys())
    for (const word of sentences.words[remark] ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  const commonest = ranked(counts.keys(), (word) => counts.get(word) as number).slice(0, 5 * PERVASIVE.most);
  return Array.from(groupBy(commonest, stemOf).values(), ([word]) => word as string)
    .filter((word) => remarksWith(word).length >= PERVASIVE.times * people)
    .filter((word) => voices.count(remarksWith(word).flatMap((one) => said.get(one) ?? [])) >= PERVASIVE.share * people)
    .slice(0, PERVASIVE.most);
}

/** The subject of what was `said` in answer to the questions `asked`. */
export async function subjectOf(
  { sentences, background, embed }: Pool,
  voices: Voices,
  said: ReadonlyMap<number, Use[]>,
  asked: readonly string[],
): Promise<Subject> {
  const words = [...new Set(asked.flatMap((text) => (LISTS.test(text) ? [] : sentences.contentOf(text))))];
  const least = Math.max(5, COMMON * said.size);
  const common = words.filter((word) => sentences.having(stemOf(word)).filter((one) => said.has(one)).length >= least);
  const pervasive = pervasiveIn(sentences, voices, said);
  const known = [...(common.length > 0 ? words : []), ...pervasive];
  const isKnown = (stem: string): boolean => known.some((word) => stemOf(word) === stem);
  const axes: Vector[] = [];
  const without = (vector: Vector): Vector => {
    if (axes.length === 0) return vector;
    const rest = vector.slice();
    for (const axis of axes) addScaled(rest, axis, -dot(rest, axis));
    return unit(rest);
  };
  for (const vector of await embed([...new Set([common.join(" "), ...pervasive])].filter(Boolean)))
    axes.push(without(unit(minus(vector, background))));
  return { isAll: (stems) => stems.every(isKnown) || known.includes(stems.join("")), without };
}
