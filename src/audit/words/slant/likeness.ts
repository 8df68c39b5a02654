import { ranked } from "../../../maths/lists.ts";
import { signOf, stemsIn, trendOf } from "../../../opinion/cues.ts";

export interface Owned {
  text: string;
  /** Each owner's closest text alone counts, so that writing much earns nothing. */
  owner: string;
}

/** A text that shares less with every source is in new words. */
const LEAST = 0.25;
/** Sources count if they come this near to the closest. */
const NEAR = 0.7;
/** "Close it" and "do not close it" have the same words. */
const OPPOSED = 0.5;

const isOpposed = (a: Cues, b: Cues): boolean => a.sign * b.sign < 0 !== a.trend * b.trend < 0;

interface Cues {
  sign: number;
  trend: number;
}

const cuesOf = (text: string): Cues => ({ sign: signOf(text), trend: trendOf(text) });

/** Finds the sources that a sentence is most like by their rarer words (the cosine of TF-IDF). Weights sum to 1. */
export function sourceFinder<T extends Owned>(
  sources: readonly T[],
): (text: string) => { source: T; weight: number }[] {
  const holders = new Map<string, number[]>();
  const stems = sources.map(({ text }) => [...new Set(stemsIn(text))]);
  for (const [at, own] of stems.entries()) {
    for (const stem of own) holders.get(stem)?.push(at) ?? holders.set(stem, [at]);
  }
  const rarityOf = (stem: string): number => Math.log(1 + sources.length / (holders.get(stem)?.length ?? 1)) ** 2;
  const lengthOf = (some: readonly string[]): number => Math.sqrt(some.reduce((all, stem) => all + rarityOf(stem), 0));
  const lengths = stems.map(lengthOf);
  const cues: Cues[] = [];
  const find = (text: string): { source: T; weight: number }[] => {
    const own = [...new Set(stemsIn(text))];
    const [shared, length, mine] = [new Map<number, number>(), lengthOf(own), cuesOf(text)];
    for (const stem of own) {
      const rarity = rarityOf(stem);
      for (const at of holders.get(stem) ?? []) shared.set(at, (shared.get(at) ?? 0) + rarity);
    }
    const closest = new Map<string, { source: T; weight: number }>();
    for (const [at, product] of shared) {
      const [source, cosine] = [sources[at] as T, product / length / (lengths[at] as number)];
      if (cosine < LEAST * NEAR) continue;
      cues[at] ??= cuesOf(source.text);
      const weight = cosine * (isOpposed(mine, cues[at]) ? OPPOSED : 1);
      if (weight > (closest.get(source.owner)?.weight ?? 0)) closest.set(source.owner, { source, weight });
    }
    const best = ranked(closest.values(), ({ weight }) => weight)[0]?.weight ?? 0;
    const near = [...closest.values()].filter(({ weight }) => best >= LEAST && weight >= NEAR * best);
    const total = near.reduce((all, { weight }) => all + weight ** 4, 0);
    return near.map(({ source, weight }) => ({ source, weight: weight ** 4 / total }));
  };
  const known = new Map<string, ReturnType<typeof find>>();
  return (text) => known.get(text) ?? (known.set(text, find(text)).get(text) as ReturnType<typeof find>);
}
