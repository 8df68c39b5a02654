import fc from "fast-check";

// FUZZ_RUNS=2000 npx vitest run test/readers makes a long run, and FUZZ_SEED another one.

const numRuns = Number(process.env.FUZZ_RUNS ?? 6);
const seed = Number(process.env.FUZZ_SEED ?? 1);

export const FUZZ_TIMEOUT = 60_000 + 100 * numRuns;

export function holds<Value>(values: fc.Arbitrary<Value>, check: (value: Value) => unknown): Promise<void> {
  const property = fc.asyncProperty(values, async (value) => void (await check(value)));
  return fc.assert(property, { numRuns, seed, includeErrorInReport: true });
}

/** In Latin-1, which stands for bytes here. */
const TOKENS = [
  ..."\"'\\,;\t|:#{}[]()<>&*!?%=-+./ \n\r\0",
  ...["", '""', "\n\n", "\r\n", "- ", "```", "{}", "[]", "\xff", "\xff\xff\xff\xff", "\xef\xbb\xbf", "\xc3\xa9"],
  ...["\xf0\x9f\x98\x80", "\xc2\xa0", "\\ud800", "&a ", "*a", "<<: ", "!!binary ", "!!set ", "? "],
  ...["0", "-1", "-0", "0.5", "1e999", "1e-999", "1/0", "4294967296", "9".repeat(30), "NaN", ".inf", "2024-13-45"],
  ...["null", "true", "n/a", "total", "__proto__", "constructor", "toString", "length", "a@example.org"],
];

const WORD = /[\w.]+/g;
const LINE = /[^\n]*\n?/g;
const VALUE = /"[^"\n]*"|\[[^[\]]*\]|\{[^{}]*\}|(?<=: )[^\n]+|(?<=[,;\n]|^)[^,;\n]*/g;

const edits = fc.record({
  unit: fc.constantFrom(/[\s\S]/g, WORD, LINE, VALUE),
  how: fc.constantFrom("replace", "replace", "insert", "remove", "repeat", "borrow", "everywhere", "cut", "flood"),
  at: fc.noBias(fc.nat()),
  other: fc.noBias(fc.nat()),
  token: fc.noBias(
    fc.oneof(
      { weight: 5, arbitrary: fc.constantFrom(...TOKENS) },
      { weight: 1, arbitrary: fc.nat(255).map((code) => String.fromCharCode(code)) },
    ),
  ),
});
type Edit = typeof edits extends fc.Arbitrary<infer Value> ? Value : never;

function edited(text: string, { unit, how, at, other, token }: Edit): string {
  const pieces = [...text.matchAll(unit)];
  const { 0: piece = "", index = 0 } = pieces[at % pieces.length] ?? {};
  const put = (middle: string): string => text.slice(0, index) + middle + text.slice(index + piece.length);
  if (how === "cut") return text.slice(0, index);
  if (how === "everywhere" && piece && text.length < 10_000) return text.split(piece).join(token);
  if (how === "repeat") return put(piece.repeat(piece.length > 1000 ? 2 : 2 + (other % 40)));
  if (how === "flood") return put(token.repeat(other % 3000) + piece);
  if (how === "borrow") return put(pieces[other % pieces.length]?.[0] ?? "");
  return put(how === "remove" ? "" : how === "insert" ? token + piece : token);
}

/** The sample with a few of its bytes, words, values or lines changed. */
export function mutations(sample: string | Uint8Array): fc.Arbitrary<Buffer> {
  const text = Buffer.from(sample).toString("latin1");
  return fc.array(edits, { minLength: 1, maxLength: 4 }).map((all) => Buffer.from(all.reduce(edited, text), "latin1"));
}
