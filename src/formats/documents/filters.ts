// The filters of ISO 32000-1, section 7.4, other than Flate and those for pictures. They serve only to measure streams.

/** Gives the unpacked length, and fills `into` if it is given. */
type Filter = (packed: Buffer, into?: Buffer) => number;

const hexadecimal: Filter = (packed, into) => {
  const digits = packed.toString("latin1").replace(/>.*|[^\da-f]+/gis, "");
  into?.write(digits, "hex");
  return digits.length >> 1;
};

const base85: Filter = (packed, into) => {
  let [length, group, digits] = [0, 0, 0];
  const put = (): void => {
    into?.writeUInt32BE(group >>> 0, length);
    [length, group, digits] = [length + 4, 0, 0];
  };
  for (const byte of packed) {
    if (byte === 0x7e) break;
    if (byte === 0x7a) put();
    else if (byte > 32) {
      group = 85 * group + byte - 33;
      if (++digits === 5) put();
    }
  }
  if (digits > 0) {
    group = (group + 1) * 85 ** (5 - digits) - 1;
    put();
  }
  return length;
};

const runLength: Filter = (packed, into) => {
  let length = 0;
  for (let at = 0; at + 1 < packed.length && packed[at] !== 128; ) {
    const code = packed[at++] as number;
    const count = code < 128 ? code + 1 : 257 - code;
    if (code > 128) into?.fill(packed[at] as number, length, length + count);
    else if (into) packed.copy(into, length, at, at + count);
    at += code < 128 ? count : 1;
    length += count;
  }
  return length;
};

/** Each entry of the table is a stretch of what was unpacked before. */
const lzw: Filter = (packed, into) => {
  const [CLEAR, END, FULL] = [256, 257, 4096];
  const [starts, sizes] = [new Float64Array(FULL), new Float64Array(FULL).fill(1, 0, CLEAR)];
  let [length, next, held, bits] = [0, END + 1, 0, 0];
  for (const byte of packed) {
    held = ((held & 0xffff) << 8) | byte;
    bits += 8;
    const width = Math.min(12, 32 - Math.clz32(next));
    if (bits < width) continue;
    bits -= width;
    const code = (held >> bits) & ((1 << width) - 1);
    if (code === END || code >= next) break;
    if (code === CLEAR) {
      next = END + 1;
      continue;
    }
    const [start, size] = [starts[code] as number, sizes[code] as number];
    for (let at = 0; into && at < size; at++) into[length + at] = code < CLEAR ? code : (into[start + at] as number);
    if (next < FULL) [starts[next], sizes[next++]] = [length, size + 1];
    length += size;
  }
  return length;
};

export const FILTERS: ReadonlyMap<string, Filter> = new Map([
  ["ASCIIHexDecode", hexadecimal],
  ["AHx", hexadecimal],
  ["ASCII85Decode", base85],
  ["A85", base85],
  ["RunLengthDecode", runLength],
  ["RL", runLength],
  ["LZWDecode", lzw],
  ["LZW", lzw],
]);
