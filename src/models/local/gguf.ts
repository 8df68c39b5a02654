// Writes GGUF version 3: https://github.com/ggml-org/ggml/blob/master/docs/gguf.md

import { open } from "node:fs/promises";
import type { Host } from "../../core/model.ts";
import { ENCODINGS, type Encoding } from "./quantise.ts";
import type { StoredTensor } from "./safetensors.ts";

/** A bare number is an unsigned 32-bit integer. */
type GgufValue = string | boolean | number | { float: number } | string[] | Int32Array | Float32Array;

export interface GgufTensor extends StoredTensor {
  name: string;
  /** F16 is used instead where rows do not divide into this encoding's blocks. */
  encoding: Encoding;
}

export interface GgufModel {
  /** Keys whose value is undefined are left out. */
  metadata: Record<string, GgufValue | undefined>;
  tensors: GgufTensor[];
}

const ALIGNMENT = 32;
const CHUNK_VALUES = 1 << 20;
const TYPE = { u32: 4, i32: 5, f32: 6, bool: 7, string: 8, array: 9 };

/** Streams the model to `path`, reading whole rows of about a million values at a time. Progress shows as `task`. */
export async function writeGguf(path: string, model: GgufModel, task: string, host: Host): Promise<void> {
  const tensors = model.tensors.map(layOut);
  const metadata = Object.entries(model.metadata).flatMap(([key, value]) =>
    value === undefined ? [] : [Buffer.concat([text(key), typed(value)])],
  );
  const head = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(metadata.length), ...metadata];
  let total = 0;
  for (const { name, shape, encoding, bytes } of tensors) {
    head.push(text(name), u32(shape.length), ...shape.toReversed().map(u64), u32(ENCODINGS[encoding].id), u64(total));
    total += bytes + padding(bytes).length;
  }
  const header = Buffer.concat(head);
  const handle = await open(path, "w");
  try {
    await handle.appendFile(Buffer.concat([header, padding(header.length)]));
    let done = 0;
    for (const { read, encoding, row, count, bytes } of tensors) {
      const step = row * Math.ceil(CHUNK_VALUES / row);
      for (let start = 0; start < count; start += step) {
        host.signal?.throwIfAborted();
        await handle.appendFile(ENCODINGS[encoding].encode(await read(start, Math.min(step, count - start))));
      }
      await handle.appendFile(padding(bytes));
      done += bytes + padding(bytes).length;
      host.progress(task, done, total);
    }
    await handle.sync();
  } finally {
    await handle.close();
  }
}

function layOut(tensor: GgufTensor): GgufTensor & { row: number; count: number; bytes: number } {
  const row = tensor.shape.at(-1) ?? 1;
  const count = tensor.shape.reduce((product, length) => product * length, 1);
  const encoding = row % ENCODINGS[tensor.encoding].block === 0 ? tensor.encoding : "F16";
  return { ...tensor, encoding, row, count, bytes: (count / ENCODINGS[encoding].block) * ENCODINGS[encoding].bytes };
}

function typed(value: GgufValue): Buffer {
  if (typeof value === "string") return Buffer.concat([u32(TYPE.string), text(value)]);
  if (typeof value === "boolean") return Buffer.concat([u32(TYPE.bool), Uint8Array.of(Number(value))]);
  if (typeof value === "number") return Buffer.concat([u32(TYPE.u32), u32(value)]);
  if ("float" in value) return Buffer.concat([u32(TYPE.f32), ENCODINGS.F32.encode(Float32Array.of(value.float))]);
  const [type, items] = Array.isArray(value)
    ? [TYPE.string, Buffer.concat(value.map(text))]
    : [value instanceof Int32Array ? TYPE.i32 : TYPE.f32, Buffer.from(value.slice().buffer)];
  return Buffer.concat([u32(TYPE.array), u32(type), u64(value.length), items]);
}

function text(value: string): Buffer {
  return Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
}

function u32(value: number): Buffer {
  const bytes = Buffer.allocUnsafe(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

function u64(value: number): Buffer {
  const bytes = Buffer.allocUnsafe(8);
  bytes.writeBigUInt64LE(BigInt(value));
  return bytes;
}

function padding(length: number): Buffer {
  return Buffer.alloc((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);
}
