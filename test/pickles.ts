// Writes pickles as Python's protocol 4 does, without its memo.

/** Opcodes, written as they are. */
export class Raw {
  readonly bytes: Buffer;

  constructor(...parts: (string | Buffer)[]) {
    this.bytes = Buffer.concat(parts.map((part) => (typeof part === "string" ? Buffer.from(part, "latin1") : part)));
  }
}

function sized(code: string, data: Buffer) {
  const size = Buffer.alloc(4);
  size.writeUInt32LE(data.length);
  return new Raw(code, size, data).bytes;
}

function opcodes(value: unknown): Buffer {
  if (value instanceof Raw) return value.bytes;
  if (value === null || typeof value === "boolean")
    return new Raw(value === null ? "N" : value ? "\x88" : "\x89").bytes;
  if (typeof value === "string") return sized("X", Buffer.from(value));
  if (Buffer.isBuffer(value)) return sized("B", value);
  if (typeof value === "number") return new Raw("G", Buffer.from(Float64Array.of(value).buffer).reverse()).bytes;
  if (Array.isArray(value)) return new Raw("](", ...value.map(opcodes), "e").bytes;
  return new Raw("}(", ...Object.entries(value as object).flatMap((pair) => pair.map(opcodes)), "u").bytes;
}

export const pickled = (value: unknown) => new Raw("\x80\x04", opcodes(value), ".").bytes;

export function call(module: string, name: string, args: unknown[], state?: unknown) {
  const built = state === undefined ? [] : [opcodes(state), "b"];
  return new Raw(opcodes(module), opcodes(name), "\x93(", ...args.map(opcodes), "tR", ...built);
}

export const dtype = (code: string, order = "<") => call("numpy", "dtype", [code, false, true], [3, order, null]);

export const scalar = (number: number) =>
  call("numpy.core.multiarray", "scalar", [dtype("f8"), Buffer.from(Float64Array.of(number).buffer)]);

export const array = (shape: number[], numbers: number[], isByColumn = false) =>
  call(
    "numpy.core.multiarray",
    "_reconstruct",
    [],
    [1, shape, dtype("f4"), isByColumn, Buffer.from(Float32Array.from(numbers).buffer)],
  );
