import { isUtf8 } from "node:buffer";
import { InputError } from "../core/errors.ts";

interface Decoded {
  text: string;
  /** Says so where the encoding was a guess. */
  notes: string[];
}

/** In bytes, for guessing the encoding. */
const SAMPLE = 65_536;
const PIECE = 65_536;

const byteOrderMarks = [
  ["fffe0000", "utf-32le"],
  ["0000feff", "utf-32be"],
  ["fffe", "utf-16le"],
  ["feff", "utf-16be"],
] as const;

const signatures = [
  ["255044462d", "a PDF"],
  ["504b0304", "a zip archive or an Office document"],
  ["d0cf11e0", "an Office document"],
  ["1f8b", "a gzip archive"],
  ["89504e47", "an image"],
  ["ffd8ff", "an image"],
] as const;

/** What so many bytes of text come to at least: a Windows line end in UTF-32 takes eight. */
export const fewestCharacters = (bytes: number): number => Math.floor(bytes / 8);

export async function decode(bytes: Buffer, file: string, encoding?: string): Promise<Decoded> {
  const start = bytes.toString("hex", 0, 8);
  const notText = (kind: string): InputError =>
    new InputError(`This is ${kind}, not text.`, { file, fix: "Unpack it, or save it as plain text or CSV." });
  const kind = signatures.find(([signature]) => start.startsWith(signature))?.[1];
  if (kind) throw notText(kind);

  const known = encoding ?? byteOrderMarks.find(([mark]) => start.startsWith(mark))?.[1] ?? unmarkedUtf16(bytes);
  let decoded: Decoded;
  if (known) decoded = { text: await decodeAs(bytes, known, file), notes: [] };
  else if (isUtf8(bytes)) decoded = { text: bytes.toString("utf8"), notes: [] };
  else decoded = await guess(bytes, file);

  // DOS programs end a file with Ctrl-Z, and files that were joined keep a byte-order mark at each seam.
  const text = withPlainEnds(decoded.text.replace(/^\uFEFF+/gm, ""));
  const sample = text.slice(0, 8192);
  const controls = sample.match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  if (controls > 2 + sample.length / 50) throw notText("a binary file");
  return { text: text.endsWith("\x1a") ? text.slice(0, -1) : text, notes: decoded.notes };
}

/** Piece by piece, since a replacement holds some fifty bytes for each match until it is done. */
function withPlainEnds(text: string): string {
  if (!text.includes("\r")) return text;
  const pieces: string[] = [];
  for (let from = 0, to = 0; from < text.length; from = to) {
    to = from + PIECE + Number(text.startsWith("\r\n", from + PIECE - 1));
    pieces.push(text.slice(from, to).split(/\r\n?/).join("\n"));
  }
  return pieces.join("");
}

async function decodeAs(bytes: Buffer, encoding: string, file: string): Promise<string> {
  const { default: iconv } = await import("iconv-lite");
  if (!iconv.encodingExists(encoding)) {
    const fix = "Give --encoding a name such as utf-8, utf-16le, windows-1252, macintosh, shift_jis or gbk.";
    throw new InputError(`"${encoding}" is not a known encoding.`, { file, fix });
  }
  const text = iconv.decode(bytes, encoding);
  const fault = text.indexOf("\uFFFD");
  if (fault >= 0 && !iconv.encode(text, encoding).equals(bytes.subarray(-iconv.encode(text, encoding).length))) {
    const place = `line ${text.slice(0, fault).split("\n").length}`;
    const fix = "Save the file as UTF-8, or name its real encoding with --encoding.";
    throw new InputError(`The text is not valid ${encoding}.`, { file, place, fix });
  }
  return text;
}

/** In UTF-16 every separator and line end has a zero byte, always on the same side. */
function unmarkedUtf16(bytes: Buffer): string | undefined {
  if (bytes.length % 2 === 1) return undefined;
  let little = 0;
  let big = 0;
  const length = Math.min(bytes.length, 8192);
  for (let at = 0; at < length; at += 2) {
    if (bytes[at + 1] === 0 && bytes[at] !== 0) little++;
    if (bytes[at] === 0 && bytes[at + 1] !== 0) big++;
  }
  const [most, least] = [Math.max(little, big), Math.min(little, big)];
  if (most < 2 || most < 2 * least || most < length / 400) return undefined;
  return little > big ? "utf-16le" : "utf-16be";
}

/** Where each begins and ends. A list of all the lines could take fifty times the file's size. */
function* linesBeyondAscii(bytes: Buffer): Generator<[from: number, to: number]> {
  for (let at = 0, from = 0, isBeyond = false; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    isBeyond ||= byte > 0x7f;
    if (byte !== 10 && byte !== 13 && at < bytes.length - 1) continue;
    if (isBeyond) yield [from, at + 1];
    from = at + 1;
    isBeyond = false;
  }
}

async function guess(bytes: Buffer, file: string): Promise<Decoded> {
  const [{ default: iconv }, { analyse }] = await Promise.all([import("iconv-lite"), import("chardet")]);
  const first: Buffer[] = [];
  let [beyondAscii, legacy, sampled] = [0, 0, 0];
  for (const [from, to] of linesBeyondAscii(bytes)) {
    const line = bytes.subarray(from, to);
    beyondAscii++;
    if (isUtf8(line)) continue;
    legacy++;
    if (sampled < SAMPLE) first.push(line);
    sampled += line.length;
  }
  const sample = Buffer.concat(first, Math.min(sampled, SAMPLE));

  // The detector knows no Mac Roman and is unsure of short texts, so its candidates are also tried out.
  const detected = analyse(sample).filter(({ name }) => !/^(utf|ascii)/i.test(name) && iconv.encodingExists(name));
  const western = detected.find(({ name }) => /^(windows-1252|iso-8859-1)$/i.test(name))?.confidence ?? 0;
  const likelier = detected.filter(({ confidence }) => confidence > western + 10).map(({ name }) => name);
  const candidates = [
    ...likelier,
    "windows-1252",
    "macintosh",
    ...detected.map(({ name }) => name),
    "windows-1250",
    "cp850",
  ];
  const [best] = candidates
    .map((name) => ({ name, odd: iconv.decode(sample, name).match(oddities)?.length ?? 0 }))
    .sort((a, b) => a.odd - b.odd);
  const encoding = best?.name.replace(/^iso-8859-1$/i, "windows-1252") ?? "windows-1252";

  const advice = "If letters look wrong, name the encoding with --encoding.";
  if (legacy > beyondAscii / 2) {
    const notes = [`The file is not UTF-8 and was read as ${encoding}. ${advice}`];
    return { text: iconv.decode(bytes, encoding), notes };
  }
  let [text, done] = ["", 0];
  for (const [from, to] of linesBeyondAscii(bytes)) {
    const line = bytes.subarray(from, to);
    if (isUtf8(line)) continue;
    text += bytes.toString("utf8", done, from) + iconv.decode(line, encoding);
    done = to;
  }
  return {
    text: text + bytes.toString("utf8", done),
    notes: [`Part of ${file.split(/[\\/]/).at(-1)} is not UTF-8 and was read as ${encoding}.`],
  };
}

/** What text decoded in the wrong encoding is full of, and real writing hardly ever has. */
const oddities = new RegExp(
  [
    /[\uFFFD\x80-\x9f\uE000-\uF8FF\uFF61-\uFF9F¤¦¨¬¯¸¶ˆ˜ƒ‡‰˘˙˚˛˝ˇ∂∏∑∫√◊\u2500-\u259f]/u,
    /(?<=\p{Ll})(?![A-Z])\p{Lu}/u,
    /(?<=\p{L})(?![ -~’‘´–—…·\xa0\xad\u3000-\u303f\uff00-\uff60“”・])[\p{S}\p{P}\p{No}](?=\p{L})/u,
    /(?<=[À-ɏ]{2})[À-ɏ]/u,
    /(?<=[a-zA-Z])[\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Hebrew}\p{sc=Arabic}]/u,
    /[\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Hebrew}\p{sc=Arabic}](?=[a-zA-Z])/u,
    /(?<![\u3000-\uffef])[\u3400-\ud7af](?![\u3000-\uffef])/u,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gu",
);
