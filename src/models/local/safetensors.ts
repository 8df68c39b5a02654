import { existsSync } from "node:fs";
import { open, readFile, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { z } from "zod";
import { InputError, messageOf } from "../../core/errors.ts";
import { isBottomless } from "../../core/json-extent.ts";
import { fromHalf } from "./half.ts";

export interface StoredTensor {
  /** Outermost dimension first, as in PyTorch. */
  shape: number[];
  /** `count` values from the `start`th on; all of them by default. */
  read(start?: number, count?: number): Promise<Float32Array>;
}

const WIDTHS = new Map(Object.entries({ F32: 4, F16: 2, BF16: 2 }));
const MAX_HEADER_BYTES = 100_000_000;
const FIX = "Download or save the model again.";

const size = z.number().int().nonnegative();
const entry = z.object({ dtype: z.string(), shape: z.array(size), data_offsets: z.tuple([size, size]) });
const shardIndex = z.object({ weight_map: z.record(z.string(), z.string()) });

/** A size or a count in a config. GGUF holds it in 32 bits. */
export const count = z
  .number()
  .int()
  .positive()
  .max(2 ** 31);

/**
 * An editor on Windows may add a byte-order mark, and PowerShell writes UTF-16.
 * A stray byte, as in a comment saved in Latin-1, becomes a replacement character: the model works all the same.
 */
export function textIn(bytes: Uint8Array): string {
  const encoding = ({ 255: "utf-16le", 254: "utf-16be" } as Record<number, string>)[bytes[0] ?? 0] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

function jsonIn(bytes: Uint8Array): Record<string, unknown> {
  const text = textIn(bytes);
  if (text.startsWith("version https://git-lfs")) throw new Error("This is a Git LFS pointer, not the file itself");
  if (isBottomless(text)) throw new Error("The JSON is nested too deeply");
  return JSON.parse(text);
}

/** One of a checkpoint's JSON files, checked. */
export async function readCheckpointJson<T>(file: string, schema: z.ZodType<T>): Promise<T> {
  if (!existsSync(file)) throw new InputError("The checkpoint lacks this file.", { file, fix: FIX });
  try {
    if ((await stat(file)).size > MAX_HEADER_BYTES) throw new Error("The file is past the limit of 100 MB");
    return schema.parse(jsonIn(await readFile(file)));
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    throw new InputError(`${issue?.message ?? messageOf(error)}.`, { file, place: issue?.path.join("."), fix: FIX });
  }
}

/** The tensors of a checkpoint folder, by name, in one file or in shards. Only headers are read until asked. */
export async function readCheckpoint(folder: string): Promise<Map<string, StoredTensor>> {
  const whole = join(folder, "model.safetensors");
  if (existsSync(whole)) return new Map(await readHeader(whole));
  if (!existsSync(`${whole}.index.json`)) {
    const fix = "Save the model with save_pretrained(), merging any adapter first.";
    throw new InputError("There is no model.safetensors in this folder.", { file: folder, fix });
  }
  const index = await readCheckpointJson(`${whole}.index.json`, shardIndex);
  const shards = [...new Set(Object.values(index.weight_map))];
  return new Map((await Promise.all(shards.map((shard) => readHeader(join(folder, basename(shard)))))).flat());
}

async function readHeader(file: string): Promise<[string, StoredTensor][]> {
  if (!existsSync(file)) throw new InputError("The checkpoint lacks this shard.", { file, fix: FIX });
  const length = Number(Buffer.from(await readBytes(file, 0, 8)).readBigUInt64LE());
  if (length > MAX_HEADER_BYTES) {
    throw new InputError("This is not a safetensors file (it may be a Git LFS pointer).", { file, fix: FIX });
  }
  const header = new Uint8Array(await readBytes(file, 8, length));
  let entries: Record<string, z.infer<typeof entry>>;
  try {
    entries = z.record(z.string(), entry).parse(withoutMetadata(jsonIn(header)));
  } catch (error) {
    const place = error instanceof z.ZodError ? error.issues[0]?.path.join(".") : undefined;
    throw new InputError("The safetensors header is damaged.", { file, place, fix: FIX });
  }
  const end = Object.values(entries).reduce((last, { data_offsets }) => Math.max(last, data_offsets[1]), 0);
  if ((await stat(file)).size < 8 + length + end) throw new InputError("The file is cut short.", { file, fix: FIX });
  return Object.entries(entries).map(([name, stored]) => [name, tensorAt(file, name, stored, 8 + length)]);
}

function withoutMetadata({ __metadata__, ...tensors }: Record<string, unknown>): Record<string, unknown> {
  return tensors;
}

function tensorAt(file: string, place: string, stored: z.infer<typeof entry>, base: number): StoredTensor {
  const { dtype, shape, data_offsets: offsets } = stored;
  const total = shape.reduce((product, length) => product * length, 1);
  const [width, stretch] = [WIDTHS.get(dtype), offsets[1] - offsets[0]];
  // Whoever is given the shape makes room by it.
  if (width ? stretch !== total * width : 8 * stretch < total) {
    throw new InputError("The tensor's size does not match its shape.", { file, place, fix: FIX });
  }
  return {
    shape,
    async read(start = 0, count = total - start): Promise<Float32Array> {
      if (!width) {
        const fix = "Use a checkpoint in BF16, F16 or F32, or a GGUF file.";
        throw new InputError(`Weights of type ${dtype} cannot be converted.`, { file, place, fix });
      }
      const bytes = await readBytes(file, base + offsets[0] + start * width, count * width);
      if (dtype === "F32") return new Float32Array(bytes);
      return dtype === "F16" ? widenHalves(new Uint16Array(bytes)) : widenBrainFloats(new Uint16Array(bytes));
    },
  };
}

let halves: Float32Array | undefined;

function widenHalves(narrow: Uint16Array): Float32Array {
  halves ??= Float32Array.from({ length: 1 << 16 }, (_, half) => fromHalf(half));
  const table = halves;
  const wide = new Float32Array(narrow.length);
  for (let i = 0; i < narrow.length; i++) wide[i] = table[narrow[i] as number] as number;
  return wide;
}

function widenBrainFloats(narrow: Uint16Array): Float32Array {
  const wide = new Uint32Array(narrow.length);
  for (let i = 0; i < narrow.length; i++) wide[i] = (narrow[i] as number) << 16;
  return new Float32Array(wide.buffer);
}

async function readBytes(file: string, position: number, length: number): Promise<ArrayBuffer> {
  if (!(await stat(file)).isFile()) throw new InputError("This is not a file.", { file, fix: FIX });
  const handle = await open(file).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`The file cannot be read (${error.code}).`, { file });
  });
  try {
    const bytes = new Uint8Array(length);
    const { bytesRead } = await handle.read(bytes, 0, length, position);
    if (bytesRead < length) throw new InputError("The file is cut short.", { file, fix: FIX });
    return bytes.buffer;
  } finally {
    await handle.close();
  }
}
