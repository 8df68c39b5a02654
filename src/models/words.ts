import { BY_WORDS, type Embedder } from "../core/model.ts";
import { seeded } from "../maths/random.ts";
import { unit } from "../maths/vectors.ts";
import { shinglesOf } from "../opinion/duplicates.ts";

const SIZE = 1024;

/** Hashes a text's runs of letters into places and signs, so a cosine is their overlap. */
function vectorOf(text: string): Float32Array {
  const vector = new Float32Array(SIZE);
  for (const shingle of shinglesOf(text)) {
    const random = seeded(shingle);
    // Two places, so that one clash does not make two runs the same.
    for (const place of [random(), random()]) {
      const at = Math.floor(place * SIZE);
      vector[at] = (vector[at] as number) + (random() < 0.5 ? 1 : -1);
    }
  }
  return unit(vector);
}

/** It finds texts alike by the words that they share, and knows no synonyms. */
export const wordsEmbedder: Embedder = {
  info: { spec: BY_WORDS, recipient: null },
  embed: async (texts) => texts.map(vectorOf),
  close: async () => {},
};
