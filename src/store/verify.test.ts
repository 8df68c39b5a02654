import { createHash } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import type { Entry } from "../core/store.ts";
import { seal } from "./chain.ts";
import { verifyRecord } from "./verify.ts";

const folder = mkdtempSync(join(tmpdir(), "folkmoot-verify-"));
afterAll(() => rmSync(folder, { recursive: true }));

function verify(record: readonly string[] | Buffer, ...hashes: string[]) {
  const file = join(folder, "record.jsonl");
  writeFileSync(file, Buffer.isBuffer(record) ? record : record.map((line) => `${line}\n`).join(""));
  return verifyRecord(
    file,
    hashes.map((hash) => ({ hash, from: "the receipt" })),
  );
}

function sealed(entries: readonly Entry[]): string[] {
  let head = "";
  return entries.map((entry, position) => {
    const { line, hash } = seal(entry, position, head);
    head = hash;
    return line;
  });
}

const entry = (type: string, key: string, content: unknown): Entry => ({
  heading: { type, step: "", key, audience: [] },
  content: JSON.stringify(content),
});
const ENTRIES = ["Plain.", 'With ,"hash":"0" in it.', "Ünïcode \ufffd 😀", "Last."].map((value, index) =>
  entry("derived", index === 1 ? value : `k${index}`, { value }),
);
const LINES = sealed(ENTRIES);
const hashOf = (line = "") => JSON.parse(line).hash as string;
const HEAD = hashOf(LINES.at(-1));
const blanked = (lines: readonly string[], ...positions: number[]) =>
  lines.map((line, at) => (positions.includes(at) ? line.replace(/,"salt":.*/, ',"salt":null,"content":null}') : line));

describe("verification passes", () => {
  it("an unchanged record, with any receipt that it gave", async () => {
    expect(await verify(LINES, ` ${hashOf(LINES[1]).toUpperCase()}\n`)).toEqual({
      ok: true,
      head: HEAD,
      events: 4,
      blank: 0,
      receiptIsBlank: false,
    });
  });

  it("a record of format 1, and one that was begun in it", async () => {
    const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");
    const front = (LINES[0] as string).split(',"hash"')[0]?.replace('"v":2', '"v":1') as string;
    const old = (LINES[0] as string).replace(/^.*?,"hash":"\w+"/, `${front},"hash":"${sha256(front)}"`);
    expect(await verify([old, seal(ENTRIES[1], 1, sha256(front)).line])).toMatchObject({ ok: true, events: 2 });
  });

  it("a record with Windows line ends", async () => {
    expect(await verify(LINES.map((line) => `${line}\r`))).toMatchObject({ ok: true, head: HEAD });
  });

  it("erased contents, with the head that it had before", async () => {
    const lines = sealed([...ENTRIES, entry("erased", "e", { positions: [0, 2] })]);
    expect(blanked(lines, 0, 2).join()).not.toMatch(/Plain|Ünïcode/);
    expect(await verify(blanked(lines, 0, 2), hashOf(lines[2]))).toEqual({
      ok: true,
      head: hashOf(lines.at(-1)),
      events: 5,
      blank: 2,
      receiptIsBlank: true,
    });
  });

  it("an event of a type that it does not know", async () => {
    expect((await verify(sealed([entry("toasted", "k", {})]))).ok).toBe(true);
  });
});

it("a line's digest and hash can be checked with SHA-256 alone", () => {
  const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");
  const line = LINES[3] as string;
  const { salt, digest, hash } = JSON.parse(line);
  expect(digest).toBe(sha256(`${salt}{"value":"Last."}`));
  expect(hash).toBe(sha256(hashOf(LINES[2]) + sha256(line.slice(0, line.indexOf(',"hash"')))));
});

describe("verification fails", () => {
  const bytes = Buffer.from(`${LINES.join("\n")}\n`);
  const lineAt = (index: number) => bytes.subarray(0, index).filter((byte) => byte === 10).length + 1;

  it("at the line of any one byte that was changed", async () => {
    for (const [index, byte] of bytes.entries()) {
      const changed = Buffer.from(bytes.with(index, byte ^ (1 << (index % 8))));
      expect((await verify(changed)).firstBad?.line, `byte ${index}`).toBe(lineAt(index));
    }
  });

  it("at any bytes put in or taken out", async () => {
    const added = fc.constantFrom("", " ", "\t", "\n", "0", "\\", ',"a":1', "\ufeff");
    await fc.assert(
      fc.asyncProperty(fc.nat(bytes.length - 5), fc.nat(3), added, async (at, lost, added) => {
        const changed = Buffer.concat([bytes.subarray(0, at), Buffer.from(added), bytes.subarray(at + lost)]);
        expect((await verify(changed)).ok).toBe(changed.equals(bytes));
      }),
      { seed: 8, numRuns: 200 },
    );
  });

  it("at a changed byte that decodes to the same text", async () => {
    const changed = Buffer.from(bytes.with(bytes.indexOf("\ufffd"), 0xf0));
    expect(changed.toString()).toBe(bytes.toString());
    expect((await verify(changed)).firstBad?.line).toBe(3);
  });

  it("at the first line that was lost, added or moved", async () => {
    const others = sealed(ENTRIES);
    const lines = fc.array(fc.constantFrom(...LINES, ...others.slice(1), ""), { maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(fc.nat(4), fc.nat(4), lines, async (at, lost, added) => {
        const changed = LINES.toSpliced(at, lost, ...added);
        const first = [...changed, undefined].findIndex((line, index) => line !== LINES[index]);
        expect((await verify(changed, HEAD)).firstBad?.position ?? -1).toBe(first);
      }),
      { seed: 9, numRuns: 200 },
    );
  });

  it("for a record cut short or wholly rewritten, given a receipt", async () => {
    for (const lines of [LINES.slice(0, -1), sealed(ENTRIES)]) {
      expect((await verify(lines)).ok).toBe(true);
      expect((await verify(lines, HEAD)).firstBad?.reason).toMatch(/hash from the receipt/);
    }
  });

  it("at a blank that no later erasure accounts for", async () => {
    const lines = sealed([...ENTRIES, entry("erased", "e", { positions: [0, 5] }), entry("derived", "later", {})]);
    for (const position of [1, 4, 5]) {
      expect((await verify(blanked(lines, position))).firstBad).toMatchObject({
        position,
        reason: expect.stringContaining("blanked"),
      });
    }
  });

  it("at a content blanked without its salt, or a salt without its content", async () => {
    const lines = sealed([...ENTRIES, entry("erased", "e", { positions: [0] })]);
    const first = lines[0] as string;
    for (const half of [first.replace('{"value":"Plain."}', "null"), first.replace(/"salt":"\w+"/, '"salt":null')]) {
      expect((await verify(lines.with(0, half))).firstBad?.line).toBe(1);
    }
  });

  it.each([
    [[], "The record is empty."],
    [["[1]"], "It is not a Folkmoot event."],
    [LINES.map((line) => line.replace('"v":2', '"v":3')), "It is in format 3, which needs a newer Folkmoot."],
  ])("with a reason, for what is no record of this version (%#)", async (lines, reason) => {
    expect((await verify(lines)).firstBad).toEqual({ position: 0, line: 1, reason });
  });
});
