import { sum } from "../../maths/statistics.ts";
import type { Vector } from "../../maths/vectors.ts";
import { chanceOf } from "./codes.ts";
import { breathe, type Pool, type Sentences, stemOf } from "./pool.ts";
import type { Theme } from "./shape.ts";
import { DOUBT } from "./space.ts";

export type Wanted = Pick<Theme, "name" | "description">;

/** Fitted on the labelled corpora that docs/consult-method.md names. */
const WEIGHTS = { base: -2.85, whole: 7.35, part: 3.4, words: 3.4, length: 0.4 };
/** Where fewer than this share of remarks plainly raise a theme, a faint likeness is likelier to be chance. */
const SCARCE = 0.02;
/** A description's words count for this much of a name's. */
const DESCRIBED = 0.6;
/** A theme loses this share of the lead that another has on a remark, up to `most`. */
const RIVAL = { share: 0.6, most: 2.5 };

const partsOf = (sentences: Sentences, text: string): string[] =>
  text
    .split(/[,;:./、，]|\s(?:and|or|&|und|oder|et|ou|y)\s/)
    .map((part) => part.trim())
    .filter((part) => sentences.contentOf(part).length > 0);

/** How much of a phrase each remark has, up to `most`. A rare word counts for more, and half a phrase for little. */
function sharesOf(sentences: Sentences, phrase: string, most: number): Float32Array {
  const shares = new Float32Array(sentences.remarks.length);
  const holders = [...new Set(sentences.contentOf(phrase).map(stemOf))].map((stem) => sentences.having(stem));
  const weights = holders.map(({ length }) => Math.log((shares.length + DOUBT) / (1 + length)));
  for (const [at, remarks] of holders.entries()) {
    const share = (weights[at] as number) / sum(weights);
    for (const remark of remarks) shares[remark] = (shares[remark] as number) + share;
  }
  return shares.map((share) => most * share ** 2);
}

const highestAt = (lists: readonly Float32Array[], at: number): number =>
  lists.reduce((most, list) => Math.max(most, list[at] as number), -1);

/** The log odds, at most 0, that a theme loses for being scarce. */
function scarcityOf(odds: Float32Array): number {
  const share = odds.reduce((total, one) => total + chanceOf(2 * one - 1.5), 0) / (odds.length || 1);
  return Math.log(Math.min(1, 0.05 + share / SCARCE)) / 2;
}

/**
 * For each theme, the log odds that each remark raises it, going by the theme's name and description alone. A
 * description is often a list, so a remark may match the whole of it or any part. Themes with `questions` are rivals there.
 */
export async function match(pool: Pool, themes: readonly (Wanted & Partial<Theme>)[]): Promise<Float32Array[]> {
  const { sentences, plain, apart, embed } = pool;
  const all: Float32Array[] = [];
  for (const { name, description } of themes) {
    const [named, described] = [[...new Set([name, ...partsOf(sentences, name)])], partsOf(sentences, description)];
    const phrases = [...named, ...described];
    const [whole, ...parts] = await embed([description ? `${name}: ${description}` : name, ...phrases]);
    const nearParts = parts.map((part) => apart.cosines(part));
    const shares = phrases.map((phrase, at) => sharesOf(sentences, phrase, at < named.length ? 1 : DESCRIBED));
    const near = plain.cosines(whole as Vector);
    const usual = near.reduce((total, cosine) => total + cosine, 0) / (near.length + DOUBT);
    const odds = near.map(
      (cosine, remark) =>
        WEIGHTS.base +
        WEIGHTS.whole * (cosine - usual) +
        WEIGHTS.part * highestAt(nearParts, remark) +
        WEIGHTS.words * highestAt(shares, remark) +
        WEIGHTS.length * Math.log1p(sentences.words[remark]?.length ?? 0),
    );
    const scarcity = scarcityOf(odds);
    all.push(odds.map((one) => one + scarcity));
    await breathe();
  }
  const bests = new Map<string, Float32Array>();
  return all.map((odds, at) => {
    const own = themes[at]?.questions;
    if (!own) return odds;
    const rivals = all.filter((_, other) => own.every((id) => themes[other]?.questions?.includes(id)));
    const best = bests.get(`${own}`) ?? odds.map((_, remark) => highestAt(rivals, remark));
    bests.set(`${own}`, best);
    const leadOver = (one: number, remark: number): number => Math.max(0, (best[remark] as number) - Math.max(one, 0));
    return odds.map((one, remark) => one - Math.min(RIVAL.most, RIVAL.share * leadOver(one, remark)));
  });
}
