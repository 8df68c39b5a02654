import { range } from "../../maths/lists.ts";
import { sum } from "../../maths/statistics.ts";
import { dot, unit, type Vector } from "../../maths/vectors.ts";
import { chanceOf } from "./codes.ts";
import { breathe, type Pool, vocabularyOf } from "./pool.ts";
import type { Theme } from "./shape.ts";
import { centreOf, Space } from "./space.ts";

export type Wanted = Pick<Theme, "name" | "description">;
type Signs = Record<string, Float32Array>;

const FIRST: Record<string, number> = { base: -4, plain: 4, apart: 6, named: 2, kin: 1 };
const SECOND: Record<string, number> = { base: -1, first: 0.6, fellows: 4, rival: -0.3 };

const stemOf = (word: string): string => word.replace(/s$/, "").slice(0, 5);

export function weighed(signs: Signs, weights: Record<string, number>, size: number): Float32Array {
  const odds = new Float32Array(size).fill(weights.base ?? 0);
  for (const [name, values] of Object.entries(signs)) {
    const weight = weights[name] ?? 0;
    for (let at = 0; at < size; at++) odds[at] = (odds[at] as number) + weight * (values[at] as number);
  }
  return odds;
}

export async function firstSigns(pool: Pool, themes: readonly Wanted[]): Promise<{ apart: Space; signs: Signs[] }> {
  const { sentences, vectors, background, embed } = pool;
  const [plain, apart] = [new Space(vectors, background), new Space(vectors, centreOf(vectors, background))];
  const vocabulary = await vocabularyOf(pool);
  const lexicon = new Space(vocabulary.vectors, centreOf(vocabulary.vectors, background));
  const each = (sign: (at: number) => number): Float32Array => Float32Array.from(range(vectors.length), sign);
  const signs: Signs[] = [];
  for (const { name, description } of themes) {
    const [vector] = (await embed([description ? `${name}: ${description}` : name])) as [Vector];
    const stems = sentences.contentOf(name).map(stemOf);
    const nearness = lexicon.toward(lexicon.directionOf(vector));
    const kin = new Map(vocabulary.words.map((word, at) => [word, nearness(at)]));
    signs.push({
      plain: each(plain.toward(plain.directionOf(vector))),
      apart: each(apart.toward(apart.directionOf(vector))),
      named: each(
        (at) =>
          sum(stems.map((stem) => Number(sentences.words[at]?.some((word) => stemOf(word) === stem)))) /
          (stems.length || 1),
      ),
      kin: each((at) => Math.max(0, ...(sentences.words[at] ?? []).map((word) => kin.get(word) ?? 0))),
    });
    await breathe();
  }
  return { apart, signs };
}

/** For each theme, the log odds that each remark raises it, going by the theme's name and description alone. */
export async function match(pool: Pool, themes: readonly Wanted[]): Promise<Float32Array[]> {
  const size = pool.vectors.length;
  const { apart, signs } = await firstSigns(pool, themes);
  const firsts = signs.map((one) => weighed(one, FIRST, size));
  return firsts.map((first) => {
    const total = apart.total(range(size), (at) => chanceOf(first[at] as number) ** 2);
    const fellows = Float32Array.from(range(size), apart.toward(dot(total, total) > 0 ? unit(total) : total));
    return weighed({ first, fellows }, SECOND, size);
  });
}
