import type { Embedder, Host } from "../../core/model.ts";
import { type Checkpoint, type Encoder, openEncoder } from "./encoder/encoder.ts";
import { inPieces } from "./encoder/vocabulary.ts";

const DEFAULT = "sentence-transformers/all-MiniLM-L6-v2";

export const embedderNameIn = (spec: string): string => (spec === "local" ? DEFAULT : spec.slice("local:".length));

/** `local`, or `local:` and the hub name or folder of a BERT or RoBERTa sentence model. */
export async function openLocalEmbedder(spec: string, host: Host): Promise<Embedder> {
  const encoder = await openEncoder(embedderNameIn(spec), "embed", host);
  return {
    info: { spec: encoder.spec, recipient: null },
    async embed(texts, signal) {
      const vectors: Float32Array[] = [];
      for (const text of texts) vectors.push(await embedWhole(encoder, text, signal));
      return vectors;
    },
    close: encoder.close,
  };
}

/** The inputs that a text makes: one, or if it is too long for the model, several of equal length. */
export function inputsOf({ vocabulary, layout }: Checkpoint, text: string): number[][] {
  const { start, end, tokenise } = vocabulary;
  return inPieces(tokenise(text), layout.maxTokens - 2).map((piece) => [start, ...piece, end]);
}

/** The mean direction of its inputs. */
async function embedWhole(encoder: Encoder, text: string, signal?: AbortSignal): Promise<Float32Array> {
  let sum: number[] = [];
  for (const input of inputsOf(encoder, text)) {
    const vector = toUnit(await encoder.run(input, signal));
    sum = vector.map((value, index) => value + (sum[index] ?? 0));
  }
  return Float32Array.from(toUnit(sum));
}

function toUnit(vector: readonly number[]): number[] {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}
