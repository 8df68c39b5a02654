import { createHash } from "node:crypto";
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

/** One page, whose contents are the first of these objects. They are numbered from 4. */
function pdfFrom(others: string[], resources = "", trailer = ""): Buffer {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    "<< /Type /Pages /Count 1 /Kids [3 0 R] >>",
    `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R ${resources} >>`,
    ...others,
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join("");
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R ${trailer} >>\n%%EOF\n`, "latin1");
}

const streamOf = (about: string, stream: Buffer | string, lineEnd = "\n"): string =>
  `<< ${about} /Length ${stream.length} >>\nstream${lineEnd}${stream.toString("latin1")}\nendstream`;

/** One page, which draws this stream. */
export const pdfWith = (filters: string, stream: Buffer | string, { lineEnd = "\n", more = "" } = {}): Buffer =>
  pdfFrom([streamOf(`${more} /Filter [${filters}]`, stream, lineEnd)]);

/** OpenSSL no longer offers it. */
function rc4(key: Buffer, bytes: Buffer): Buffer {
  const state = Array.from({ length: 256 }, (_, at) => at);
  let [i, j] = [0, 0];
  const swap = (by: number): number => {
    j = (j + state[i] + by) & 255;
    [state[i], state[j]] = [state[j], state[i]];
    return state[(state[i] + state[j]) & 255];
  };
  for (; i < 256; i++) swap(key[i % key.length]);
  [i, j] = [0, 0];
  return Buffer.from(
    bytes.map((byte) => {
      i = (i + 1) & 255;
      return byte ^ swap(0);
    }),
  );
}

/** With the empty password, as a PDF has that only forbids printing. ISO 32000-1, section 7.6.3. */
export function encryptedPdf(stream: Buffer): Buffer {
  const padding = "28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a";
  const md5 = (hex: string): Buffer => createHash("md5").update(hex, "hex").digest();
  const owner = "11".repeat(32);
  const key = md5(`${padding}${owner}fcffffff00`).subarray(0, 5);
  const user = rc4(key, Buffer.from(padding, "hex")).toString("hex");
  const locked = rc4(md5(`${key.toString("hex")}0400000000`).subarray(0, 10), stream);
  const lock = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${owner}> /U <${user}> >>`;
  return pdfFrom([streamOf("/Filter /FlateDecode", locked)], "", lock);
}

/** Each of twenty forms draws the next ten times. */
export function endlessPdf(): Buffer {
  const uses = (object: number): string => `/Resources << /XObject << /X ${object} 0 R >> >>`;
  const forms = Array.from({ length: 20 }, (_, at) =>
    streamOf(`/Subtype /Form /BBox [0 0 9 9] ${uses(6 + at)}`, at < 19 ? "/X Do ".repeat(10) : "0 0 m"),
  );
  return pdfFrom([streamOf("", "/X Do"), ...forms], uses(5));
}

/** Each level holds the one before nine times. */
export function aliases(first: string, level: (uses: string) => string): string {
  const lines = Array.from(
    { length: 14 },
    (_, at) => `a${at + 1}: &a${at + 1} ${level(Array(9).fill(`*a${at}`).join())}`,
  );
  return `a0: &a0 ${first}\n${lines.join("\n")}\n`;
}
