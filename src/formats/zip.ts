import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { pipeline, Readable } from "node:stream";
import { crc32, createInflateRaw } from "node:zlib";
import { InputError } from "../core/errors.ts";
import { tidy } from "./cell.ts";
import { megabyte } from "./limits.ts";
import { unreadable } from "./text.ts";

// The offsets are those of PKWARE's APPNOTE, section 4.3. fflate needs a whole archive and a whole entry in memory,
// and believes the sizes that an archive states.

/** An archive on disk, or one whose bytes are at hand. */
type Archive = { file: string; size: number; bytes?: Buffer };

export interface Member {
  /** Within the archive. */
  name: string;
  /** Below the archive's own path, for messages. */
  file: string;
  size: number;
  /** Never more than `size` bytes. */
  chunks(): AsyncIterable<Buffer>;
}

/** A member that packs better than any real file. */
export class ZipBomb extends InputError {}

interface Entry {
  name: string;
  isLocked: boolean;
  method: number;
  checksum: number;
  size: number;
  packed: number;
  offset: number;
}

const [STORED, DEFLATED, SEE_ZIP64] = [0, 8, 0xffffffff];

export const isZip = (head: Buffer): boolean => /^504b(0304|0506)/.test(head.toString("hex", 0, 4));

const damaged = (file: string): InputError =>
  new InputError("The zip archive is damaged or cut off.", { file, fix: "Download it again." });

/** The files of an archive, each unpacked only as it is read and never to disk. */
export async function partsInZip(archive: Archive): Promise<Member[]> {
  const { file } = archive;
  const entries = await readDirectory(archive).catch((error) => {
    throw error instanceof RangeError ? damaged(file) : error;
  });
  return entries
    .filter(({ name }) => !name.endsWith("/"))
    .map((entry) => {
      const inside = join(file, join("/", entry.name));
      return { name: entry.name, file: inside, size: entry.size, chunks: () => unpack(archive, entry, inside) };
    });
}

/** A new archive of these members, not packed, for a library that would unpack whatever it was given. */
export async function repacked(members: readonly Member[]): Promise<Buffer> {
  const files = new Map<string, Uint8Array>();
  for (const { name, size, chunks } of members) {
    const pieces: Buffer[] = [];
    for await (const chunk of chunks()) pieces.push(chunk);
    files.set(name, Buffer.concat(pieces, size));
  }
  const { zipSync } = await import("fflate");
  return Buffer.from(zipSync(Object.fromEntries(files), { level: 0 }).buffer);
}

async function bytesAt({ file, bytes }: Archive, position: number, length: number): Promise<Buffer> {
  if (bytes) return bytes.subarray(position, position + length);
  const handle = await open(file).catch(unreadable(file));
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, position);
    return buffer.subarray(0, bytesRead);
  } finally {
    await handle.close();
  }
}

async function readDirectory(archive: Archive): Promise<Entry[]> {
  const { file, size } = archive;
  const tail = await bytesAt(archive, Math.max(0, size - 66_000), 66_000);
  const [end, end64] = [tail.lastIndexOf("PK\x05\x06"), tail.lastIndexOf("PK\x06\x06")];
  if (end < 0) throw damaged(file);
  const isLarge = end64 >= 0 && end >= 20 && tail.readUInt32LE(end - 20) === 0x07064b50;
  const length = isLarge ? Number(tail.readBigUInt64LE(end64 + 40)) : tail.readUInt32LE(end + 12);
  const start = isLarge ? Number(tail.readBigUInt64LE(end64 + 48)) : tail.readUInt32LE(end + 16);
  if (start + length > size) throw damaged(file);
  if (length > 4 * megabyte) {
    throw new InputError("The zip archive holds too many files.", { file, fix: "Unpack the export, and name that." });
  }
  const directory = await bytesAt(archive, start, length);
  const entries: Entry[] = [];
  for (let at = 0; at < directory.length; ) {
    if (directory.readUInt32LE(at) !== 0x02014b50) throw damaged(file);
    const nameEnd = at + 46 + directory.readUInt16LE(at + 28);
    const extraEnd = nameEnd + directory.readUInt16LE(at + 30);
    const large = largeNumbers(directory.subarray(nameEnd, extraEnd));
    const [unpacked = 0, packed = 0, offset = 0] = [24, 20, 42]
      .map((field) => directory.readUInt32LE(at + field))
      .map((value) => (value === SEE_ZIP64 ? (large.shift() ?? value) : value));
    entries.push({
      name: tidy(directory.toString("utf8", at + 46, nameEnd)).replaceAll("\\", "/"),
      isLocked: (directory.readUInt16LE(at + 8) & 1) === 1,
      method: directory.readUInt16LE(at + 10),
      checksum: directory.readUInt32LE(at + 16),
      size: unpacked,
      packed,
      offset,
    });
    at = extraEnd + directory.readUInt16LE(at + 32);
  }
  // Entries that share their bytes would have the same ones read over and over.
  if (entries.reduce((sum, { packed }) => sum + packed, 0) > size) throw damaged(file);
  return entries;
}

function largeNumbers(extra: Buffer): number[] {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== 1) continue;
    const length = Math.min(3, extra.readUInt16LE(at + 2) >> 3);
    return Array.from({ length }, (_, index) => Number(extra.readBigUInt64LE(at + 4 + 8 * index)));
  }
  return [];
}

async function* unpack(archive: Archive, entry: Entry, file: string): AsyncGenerator<Buffer> {
  const fault = { file, fix: "If you trust the archive, unpack it and name the folder." };
  const refuse = (cause: string): InputError => new InputError(cause, fault);
  if (entry.isLocked) throw refuse("The file is locked with a password.");
  if (![STORED, DEFLATED].includes(entry.method)) throw refuse("The file is packed by a method that is not supported.");
  // Only the same few bytes over and over pack so well.
  if (entry.size > 10 * megabyte && entry.size > 400 * entry.packed) {
    const cause = `The file would unpack to ${Math.ceil(entry.size / megabyte)} MB, over 400 times its packed size.`;
    throw new ZipBomb(cause, fault);
  }
  if (entry.size === 0) return;
  let [size, checksum] = [0, 0];
  try {
    const header = await bytesAt(archive, entry.offset, 30);
    const start = entry.offset + 30 + header.readUInt16LE(26) + header.readUInt16LE(28);
    const packed = archive.bytes
      ? Readable.from(archive.bytes.subarray(start, start + entry.packed))
      : createReadStream(archive.file, { start, end: start + entry.packed - 1 });
    const stream =
      entry.method === STORED ? packed : pipeline(packed, createInflateRaw({ chunkSize: megabyte / 4 }), () => {});
    for await (const chunk of stream) {
      size += chunk.length;
      if (size > entry.size) break;
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  } catch {
    throw damaged(file);
  }
  if (size !== entry.size || checksum !== entry.checksum) throw damaged(file);
}
