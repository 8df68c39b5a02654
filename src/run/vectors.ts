import { hash } from "node:crypto";
import { appendFile, readFile, truncate } from "node:fs/promises";
import { join } from "node:path";
import type { RecordIndex } from "../core/record.ts";
import { unit } from "../maths/vectors.ts";
import { isConsultation } from "../report/consult/recorded.ts";

export const VECTORS_FILE = "vectors.cache";

const KEY = 16;
/** The key, and the vector's length. */
const HEAD = KEY + 4;

const keyOf = (embedder: string, text: string): string =>
  hash("sha256", `${embedder}\0${text}`, "hex").slice(0, 2 * KEY);

function entryOf(key: string, vector: Float32Array): Buffer {
  const entry = Buffer.alloc(HEAD + vector.length);
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  entry.write(key, "hex");
  entry.writeUInt32LE(vector.length, KEY);
  for (const [at, value] of vector.entries()) entry.writeInt8(Math.round((127 * value) / largest), HEAD + at);
  return entry;
}

/**
 * Vectors kept in a file, a byte to a number, so that no text is embedded twice. A fresh one is rounded as a kept one
 * is, so deleting the file costs time and changes nothing. Only the holder of the record's lease may use it.
 */
export class VectorCache {
  private readonly known = new Map<string, Int8Array>();

  private constructor(private readonly file?: string) {}

  /** Without a file it rounds alike, and keeps nothing for later. */
  static async open(file?: string): Promise<VectorCache> {
    const cache = new VectorCache(file);
    if (file === undefined) return cache;
    const bytes = await readFile(file).catch(() => Buffer.alloc(0));
    const whole = cache.take(bytes);
    // A kill may have cut the last one short.
    if (whole < bytes.length) await truncate(file, whole);
    return cache;
  }

  async through(
    embedder: string,
    texts: readonly string[],
    embed: (texts: string[]) => Promise<Float32Array[]>,
  ): Promise<Float32Array[]> {
    const keys = texts.map((text) => keyOf(embedder, text));
    const missing = keys.flatMap((key, at) => (this.known.has(key) ? [] : { key, text: texts[at] as string }));
    if (missing.length > 0) {
      const vectors = await embed(missing.map(({ text }) => text));
      const bytes = Buffer.concat(missing.map(({ key }, at) => entryOf(key, vectors[at] as Float32Array)));
      if (this.file !== undefined) await appendFile(this.file, bytes, { mode: 0o600 });
      this.take(bytes);
    }
    return keys.map((key) => unit(new Float32Array(this.known.get(key) as Int8Array)));
  }

  /** Gives how many of the bytes were whole entries. */
  private take(bytes: Buffer): number {
    let at = 0;
    while (at + HEAD <= bytes.length) {
      const length = bytes.readUInt32LE(at + KEY);
      if (length === 0 || at + HEAD + length > bytes.length) break;
      const vector = new Int8Array(bytes.buffer, bytes.byteOffset + at + HEAD, length);
      this.known.set(bytes.toString("hex", at, at + KEY), vector);
      at += HEAD + length;
    }
    return at;
  }
}

/** Only a consultation keeps its vectors: it spends most of its time on them, and needs them again in review. */
export async function vectorsFor(folder: string | undefined, record: RecordIndex): Promise<VectorCache | undefined> {
  return isConsultation(record)
    ? VectorCache.open(folder === undefined ? undefined : join(folder, VECTORS_FILE))
    : undefined;
}
