import { constants, createInflateRaw, inflateRawSync } from "node:zlib";
import { InputError } from "../../core/errors.ts";
import { limits, megabyte } from "../limits.ts";
import { PRINT_AGAIN } from "./document.ts";
import { FILTERS } from "./filters.ts";

/** What is unpacked without being measured first. */
const AT_ONCE = 16 * megabyte;
/** Flate packs nothing better. */
const BEST_RATIO = 1032;

const isDeflated = (bytes: Buffer): boolean =>
  bytes.length > 2 && (bytes.readUInt8() & 15) === 8 && bytes.readUInt16BE() % 31 === 0;

/** As PDF.js does, this minds neither a wrong checksum nor a missing end. */
function inflated(packed: Buffer, maxOutputLength: number): Buffer | undefined {
  try {
    return inflateRawSync(packed.subarray(2), { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return undefined;
  }
}

/** Up to any damage, and no further than just past `most`. */
function inflatedLength(packed: Buffer, most: number): Promise<number> {
  let length = 0;
  const stream = createInflateRaw({ chunkSize: megabyte / 4 });
  stream.on("data", (chunk: Buffer) => {
    length += chunk.length;
    if (length > most) stream.destroy();
  });
  return new Promise((resolve) => {
    for (const event of ["end", "error", "close"]) stream.on(event, () => resolve(length));
    stream.end(packed.subarray(2));
  });
}

function filtersIn(dictionary: string): string[] {
  const plain = dictionary.replace(/#([\da-f]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  return /\/F(?:ilter)?\s*(\[[^\]]*|\/\w+)/.exec(plain)?.[1]?.match(/\w+/g) ?? [];
}

/** What may still be unpacked, in bytes. */
class Allowance {
  constructor(
    private left: number,
    private readonly file: string,
  ) {}

  private spend(length: number): number {
    this.left -= length;
    if (this.left >= 0) return length;
    const cause = `The PDF unpacks to more than the limit of ${limits.unzippedMegabytes} MB.`;
    throw new InputError(cause, { file: this.file, fix: PRINT_AGAIN });
  }

  /** Undefined once nothing is left to unpack. */
  async unpack(packed: Buffer, name = ""): Promise<Buffer | undefined> {
    const filter = FILTERS.get(name);
    if (filter) {
      const into = Buffer.alloc(this.spend(filter(packed)));
      filter(packed, into);
      return into;
    }
    if (!isDeflated(packed)) return undefined;
    const small = inflated(packed, AT_ONCE);
    const length = this.spend(small?.length ?? (await inflatedLength(packed, this.left)));
    return small ?? inflated(packed, length + 1);
  }

  /** For a picture, whose pixels are not wanted. */
  async measure(stream: Buffer, filters: readonly string[]): Promise<void> {
    let packed: Buffer | undefined = stream;
    for (const name of filters.slice(0, -1)) packed &&= await this.unpack(packed, name);
    if (!packed) return;
    const last = FILTERS.get(filters.at(-1) ?? "");
    if (last) this.spend(last(packed));
    else if (isDeflated(packed) && BEST_RATIO * packed.length > this.left)
      this.spend(await inflatedLength(packed, this.left));
  }
}

/** Four colours of 16 bits. */
function roomFor(picture: string): number {
  const side = (pattern: RegExp): number => Number(pattern.exec(picture)?.[1] ?? 0);
  return 8 * side(/\/Width\s+(\d+)/) * side(/\/Height\s+(\d+)/);
}

/**
 * PDF.js unpacks a stream whole and without limit, so they are first tried within one: each picture alone, and the
 * others together. `visit` sees each of the others as it is stored, and after each of its filters.
 */
export async function eachStream(bytes: Buffer, file: string, visit: (stream: Buffer) => void): Promise<void> {
  const most = limits.unzippedMegabytes * megabyte;
  const shared = new Allowance(most, file);
  for (let at = bytes.indexOf("stream"), last = 0; at >= 0; at = bytes.indexOf("stream", last)) {
    const before = bytes.toString("latin1", Math.max(last, at - 8192), at);
    const dictionary = before.slice(before.lastIndexOf("endobj") + 1);
    last = at + "stream".length;
    const line = /^[^\r\n]*(?:\r\n?|\n)/.exec(bytes.toString("latin1", last, last + 1024))?.[0] ?? "";
    // The word may also stand in a title or a comment.
    if (line.trim() !== "" && !dictionary.trimEnd().endsWith(">>")) continue;
    const start = last + line.length;
    const end = bytes.indexOf("endstream", start);
    last = end < 0 ? bytes.length : end + "endstream".length;
    const filters = filtersIn(dictionary);
    let stream: Buffer | undefined = bytes.subarray(start, last);
    if (/\/Subtype\s*\/Image/.test(dictionary)) {
      await new Allowance(Math.max(most, roomFor(dictionary)), file).measure(stream, filters);
      continue;
    }
    while (stream?.length) {
      visit(stream);
      stream = await shared.unpack(stream, filters.shift());
    }
  }
}
