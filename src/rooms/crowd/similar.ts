import { setImmediate as nextTurn } from "node:timers/promises";
import { within } from "../../jobs/within.ts";
import { range, ranked } from "../../maths/lists.ts";
import { dot } from "../../maths/vectors.ts";
import { isBeyond, likenessOf, overlapOf, shinglesOf } from "../../opinion/duplicates.ts";

const SHOWN = 3;
const BATCH = 32;
/** A writer waits this long for the embedder, and then gets what the letters alone show. */
const PATIENCE_MS = 1500;
const MOST_WAITING = 32;
const RETRY_MS = 30_000;

/** Finds near-duplicates among one collection's statements. */
export class Likeness {
  private readonly shingles = new Map<string, Set<string>>();
  private readonly vectors = new Map<string, Float32Array>();
  private learning?: Promise<void>;
  private waiting = 0;
  private downUntil = 0;

  constructor(private readonly embed: (texts: readonly string[]) => Promise<Float32Array[]>) {}

  /** Embeds the statements that are new, a few at a time so that writers' texts can go between. */
  learn(texts: () => readonly string[]): Promise<void> {
    const learnAll = async (): Promise<void> => {
      const unknown = [...new Set(texts())].filter((text) => !this.vectors.has(text));
      for (let from = 0; from < unknown.length; from += BATCH) {
        const batch = unknown.slice(from, from + BATCH);
        const vectors = await this.embedded(batch);
        if (!vectors) return;
        for (const [at, vector] of vectors.entries()) this.vectors.set(batch[at] as string, vector);
      }
    };
    this.learning ??= learnAll().finally(() => {
      this.learning = undefined;
    });
    return this.learning;
  }

  /** The positions of the closest few. `embedder` names the model behind `embed`. */
  async nearest(text: string, texts: readonly string[], embedder?: string): Promise<number[]> {
    if (texts.length === 0) return [];
    let vector: Float32Array | undefined;
    if (!isBeyond(embedder, text)) {
      const own = this.embedded([text]).then((vectors) => {
        vector = vectors?.[0];
      });
      await within(PATIENCE_MS, Promise.all([own, this.learn(() => texts)]));
    }
    const shingles = shinglesOf(text);
    const pairs: { overlap: number; cosine?: number }[] = [];
    for (const other of texts) {
      if (pairs.length % 250 === 249) await nextTurn();
      const theirs = this.shingles.get(other) ?? shinglesOf(other);
      this.shingles.set(other, theirs);
      const known = this.vectors.get(other);
      const cosine = vector && known?.length === vector.length ? dot(vector, known) : undefined;
      pairs.push({ overlap: overlapOf(shingles, theirs), cosine });
    }
    const likeness = likenessOf(pairs);
    const alike = range(texts.length).filter((at) => (likeness[at] as number) >= 1);
    return ranked(alike, (at) => likeness[at] as number).slice(0, SHOWN);
  }

  /** Null if the embedder is down, or has fallen behind. */
  private async embedded(texts: readonly string[]): Promise<Float32Array[] | null> {
    if (this.waiting >= MOST_WAITING || Date.now() < this.downUntil) return null;
    this.waiting++;
    try {
      return await this.embed(texts);
    } catch {
      this.downUntil = Date.now() + RETRY_MS;
      return null;
    } finally {
      this.waiting--;
    }
  }
}
