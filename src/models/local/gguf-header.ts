import { closeSync, existsSync, fstatSync, openSync, readSync } from "node:fs";
import { InputError, messageOf } from "../../core/errors.ts";

// node-llama-cpp believes every count in a header, and reads zeros past the end of the file for ever.

/** The largest vocabularies take about 15 MB. */
const MOST = { bytes: 100 * 1024 * 1024, values: 10_000_000, layers: 10_000, dimensions: 4, nesting: 32 };
const WINDOW = 1 << 20;
const [U32, STRING, ARRAY] = [4, 8, 9];
/** The bytes of a value, by its type. */
const WIDTHS = [1, 1, 2, 2, 4, 4, 4, 1, 0, 0, 8, 8, 8];
const FIX = "Delete it, and fetch it again.";

class Header {
  private window = Buffer.alloc(0);
  private from = 0;
  private at = 0;
  private values = 0;
  private readonly size: number;

  constructor(
    private readonly descriptor: number,
    private readonly file: string,
  ) {
    this.size = fstatSync(descriptor).size;
  }

  private fault(cause: string): InputError {
    return new InputError(cause, { file: this.file, place: `byte ${this.at}`, fix: FIX });
  }

  private skip(length: number): void {
    if (this.at + length > this.size) throw this.fault("The GGUF file is cut short, or its header is damaged.");
    if (this.at + length > MOST.bytes) throw this.fault("The GGUF header is past the limit of 100 MB.");
    this.at += length;
  }

  /** Gives where they begin in the window. */
  private take(length: number): number {
    const start = this.at;
    this.skip(length);
    if (this.at > this.from + this.window.length) {
      const window = Buffer.allocUnsafe(Math.max(length, Math.min(WINDOW, this.size - start)));
      readSync(this.descriptor, window, 0, window.length, start);
      [this.window, this.from] = [window, start];
    }
    return start - this.from;
  }

  private u32(): number {
    const at = this.take(4);
    return this.window.readUInt32LE(at);
  }

  private u64(): number {
    return this.u32() + 2 ** 32 * this.u32();
  }

  private text(length: number): string {
    const at = this.take(length);
    return this.window.toString("latin1", at, at + length);
  }

  private within(count: number, most: number, what: string): number {
    if (count <= most) return count;
    throw this.fault(`The GGUF header is damaged: it states over ${most.toLocaleString("en")} ${what}.`);
  }

  private count(): number {
    const count = this.u64();
    this.values = this.within(this.values + count, MOST.values, "values");
    return count;
  }

  private pass(type: number, count = 1, depth = 0): void {
    const width = WIDTHS[type];
    if (width === undefined) throw this.fault(`The GGUF header is damaged: no value has the type ${type}.`);
    this.within(depth, MOST.nesting, "levels of lists");
    this.skip(width * count);
    for (let left = count; type === STRING && left > 0; left--) this.skip(this.u64());
    for (let left = count; type === ARRAY && left > 0; left--) this.pass(this.u32(), this.count(), depth + 1);
  }

  check(): void {
    if (this.size < 4 || this.text(4) !== "GGUF") {
      const fix = this.file.endsWith(".safetensors")
        ? "Name the folder that holds it."
        : "Name a GGUF file or a checkpoint folder.";
      throw new InputError("This is not a GGUF file.", { file: this.file, fix });
    }
    const version = this.u32();
    if (version !== 2 && version !== 3) throw this.fault(`GGUF version ${version} cannot be read, only 2 and 3.`);
    const [tensors, keys] = [this.count(), this.count()];
    for (let left = keys; left > 0; left--) {
      const [key, type] = [this.text(this.u64()), this.u32()];
      if (type === U32 && key.endsWith(".block_count")) this.within(this.u32(), MOST.layers, "layers");
      else this.pass(type);
    }
    for (let left = tensors; left > 0; left--) {
      this.pass(STRING);
      this.skip(8 * this.within(this.u32(), MOST.dimensions, "dimensions") + 4);
      if (this.u64() > this.size) throw this.fault("The GGUF file is cut short: a tensor lies past its end.");
    }
  }
}

function shardsOf(file: string): string[] {
  const [, stem, count, ending] = /^(.*)-\d{5}-of-(\d{5})(\.gguf)$/.exec(file) ?? [];
  const shard = (_: unknown, at: number): string => `${stem}-${String(at + 1).padStart(5, "0")}-of-${count}${ending}`;
  return Number(count) > 1 ? Array.from({ length: Number(count) }, shard) : [file];
}

/** Gives the file back if its header, and those of its other shards, can be followed to the end. */
export function checkedGguf(file: string): string {
  for (const shard of shardsOf(file)) {
    if (!existsSync(shard)) throw new InputError("The model lacks this file.", { file: shard, fix: "Fetch it too." });
    let descriptor: number | undefined;
    try {
      descriptor = openSync(shard, "r");
      new Header(descriptor, shard).check();
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(`The file cannot be read (${messageOf(error)}).`, { file: shard });
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
  return file;
}
