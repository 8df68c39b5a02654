import { isFunctionWord } from "./cues.ts";
import { languageOf } from "./languages.ts";

// Whether two short statements say much the same, by their letters and by their embeddings.

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;

/** The runs of three characters in a text's content words, or of two where a character is a syllable or a word. */
export function shinglesOf(text: string): Set<string> {
  const words =
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+(?:['’]\p{L}+)?/gu) ?? [];
  const content = words.filter((word) => !isFunctionWord(word));
  const shingles = new Set<string>();
  for (const word of content.length > 0 ? content : words) {
    const [size, letters] = UNSPACED.test(word) ? [2, [...word]] : [3, [...` ${word} `]];
    for (let at = 0; at === 0 || at + size <= letters.length; at++) shingles.add(letters.slice(at, at + size).join(""));
  }
  return shingles.size > 0 ? shingles : new Set([text.trim()]);
}

/** Dice's coefficient. */
export function overlapOf(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const shingle of a) if (b.has(shingle)) shared++;
  return (2 * shared) / (a.size + b.size);
}

/** The default embedder knows English alone. Its nearest neighbours in Chinese seldom say the same. */
export const isBeyond = (embedder: string | undefined, text: string): boolean =>
  /^local$|\/all-MiniLM-/.test(embedder ?? "") && (languageOf(text) ?? "en") !== "en";

// Just above each, over half of a sample of pairs made the same point. See docs/listen.md.
const LEAST_OVERLAP = 0.5;
const LEAST_LEAD = 0.6;
/** Stands for the cosines of statements that are not there yet. */
const USUAL = [0.3, 0.3, 0.3];

/**
 * How alike a text is to each statement, where 1 or more is a near-duplicate. All statements on one question sound
 * alike, and more so to some embedders, so a cosine counts by how far it gets from the median toward 1.
 */
export function likenessOf(pairs: readonly { overlap: number; cosine?: number }[]): number[] {
  const cosines = Float32Array.from([...USUAL, ...pairs.flatMap(({ cosine }) => cosine ?? [])]).sort();
  const usual = Math.min(cosines[(cosines.length - 1) >> 1] as number, 0.99);
  return pairs.map(({ overlap, cosine = usual }) =>
    Math.max(overlap / LEAST_OVERLAP, (cosine - usual) / (1 - usual) / LEAST_LEAD),
  );
}
