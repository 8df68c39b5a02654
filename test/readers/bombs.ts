import { constants, deflateRawSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { megabyte } from "../../src/formats/limits.ts";

// Small files that stand for huge ones.

const spaces = deflateRawSync(Buffer.alloc(megabyte, " "), { finishFlush: constants.Z_FULL_FLUSH });

/** So many megabytes of spaces, at about a kilobyte each. */
export const deflated = (megabytes: number): Buffer =>
  Buffer.concat([...Array(megabytes).fill(spaces), Buffer.from([3, 0])]);

/** An archive in which the part `name` unpacks to `megabytes`, and says that it has `stated` bytes. */
export function zipBomb(
  parts: Record<string, string>,
  name: string,
  megabytes: number,
  stated = megabytes * megabyte,
): Buffer {
  const others = Object.entries(parts).flatMap(([key, text]) => (key === name ? [] : [[key, strToU8(text)]]));
  const bytes = Buffer.from(zipSync({ ...Object.fromEntries(others), [name]: deflated(megabytes) }, { level: 0 }));
  const entry = bytes.lastIndexOf("PK\x01\x02");
  bytes.writeUInt16LE(8, entry + 10);
  bytes.writeUInt32LE(stated, entry + 24);
  return bytes;
}

/** The archive with its last entry listed many times over. */
export function overlapping(archive: Buffer, times: number): Buffer {
  const [last, end] = [archive.lastIndexOf("PK\x01\x02"), archive.lastIndexOf("PK\x05\x06")];
  const tail = Buffer.from(archive.subarray(end));
  for (const at of [8, 10]) tail.writeUInt16LE(tail.readUInt16LE(at) + times, at);
  tail.writeUInt32LE(tail.readUInt32LE(12) + times * (end - last), 12);
  return Buffer.concat([archive.subarray(0, end), ...Array(times).fill(archive.subarray(last, end)), tail]);
}

/** With no checksum, which PDF readers do without. */
export const flate = (megabytes: number): Buffer => Buffer.concat([Buffer.from([0x78, 0x9c]), deflated(megabytes)]);

export function base85(bytes: Buffer): string {
  const padded = Buffer.concat([bytes], 4 * Math.ceil(bytes.length / 4));
  let text = "";
  for (let at = 0; at < padded.length; at += 4) {
    const group = padded.readUInt32BE(at);
    text += String.fromCharCode(...[4, 3, 2, 1, 0].map((power) => 33 + (Math.floor(group / 85 ** power) % 85)));
  }
  return `${text}~>`;
}

/** LZW's codes for ever longer runs of spaces, then the longest again and again. */
export function lzw(megabytes: number): Buffer {
  const growing = Array.from({ length: 4096 - 258 }, (_, at) => 258 + at);
  const codes = [32, ...growing, ...Array(Math.ceil((megabytes * megabyte) / 3839)).fill(4095)];
  const bits = codes.map((code, at) => code.toString(2).padStart(Math.min(12, 32 - Math.clz32(258 + at)), "0"));
  return Buffer.from((bits.join("").match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
}

/** One page, which draws this stream. */
export function pdfWith(filters: string, stream: Buffer | string, { lineEnd = "\n", more = "" } = {}): Buffer {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Count 1 /Kids [3 0 R] >>",
    "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R >>",
    `<< ${more} /Filter [${filters}] /Length ${stream.length} >>\nstream${lineEnd}${stream.toString("latin1")}\nendstream`,
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join("");
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF\n`, "latin1");
}

/** Each level holds the one before nine times. */
export function aliases(first: string, level: (uses: string) => string): string {
  const lines = Array.from(
    { length: 14 },
    (_, at) => `a${at + 1}: &a${at + 1} ${level(Array(9).fill(`*a${at}`).join())}`,
  );
  return `a0: &a0 ${first}\n${lines.join("\n")}\n`;
}
