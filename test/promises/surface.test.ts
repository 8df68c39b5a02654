import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { changesBetween, inWords, promised } from "./surface/changes.ts";
import { shapesOfSchema } from "./surface/schemas.ts";
import { Facts, type Way } from "./surface/shapes.ts";
import { surface } from "./surface/surface.ts";
import { describeExports } from "./surface/types.ts";

it("the public surface is as surface.txt says", { timeout: 180_000 }, () => {
  const changes = inWords(changesBetween(promised(), surface()));
  expect(changes === "", `${changes}\nTo add what is new: npx tsx scripts/keep-surface.ts\n`).toBe(true);
});

describe("a changed schema", () => {
  function linesOf(schema: z.ZodType, way: Way): string[] {
    const facts = new Facts();
    facts.describe("it", shapesOfSchema(schema, way), way);
    return facts.lines;
  }
  const [begin, pause] = [z.object({ act: z.literal("begin") }), z.object({ act: z.literal("pause") })];
  const before = z.object({ name: z.string(), side: z.enum(["a", "b"]), does: z.union([begin, pause]) });
  const close = z.object({ act: z.literal("close"), step: z.string().max(9) });

  it.each<[Way, string, z.ZodRawShape, string[]]>([
    ["given", "an optional field", { more: z.object({ id: z.string().max(9) }).optional() }, []],
    ["given", "another value", { side: z.enum(["a", "b", "c"]) }, []],
    ["given", "another kind of object", { does: z.union([close, begin, pause]) }, []],
    ["given", "a required field", { more: z.string() }, ["+ it: needs .more"]],
    ["given", "a limit", { name: z.string().max(9) }, ["+ it.name: needs maxLength 9"]],
    ["given", "fewer values", { side: z.enum(["a"]) }, ['- it.side: "b"']],
    ["got", "another field", { more: z.string().nullish() }, []],
    ["got", "a field that may be absent", { name: z.string().optional() }, ["+ it.name: may be absent"]],
    ["got", "a field that may be null", { name: z.string().nullable() }, ["+ it.name: may be null"]],
    ["got", "another type", { name: z.number() }, ["- it.name: string"]],
  ])("that is %s, with %s", (way, _, fields, expected) => {
    const { added, broken } = changesBetween(linesOf(before, way), linesOf(before.extend(fields), way));
    expect(broken).toEqual(expected);
    if (expected.length === 0) expect(added).not.toEqual([]);
  });
});

it("changed exports show a lost field, a renamed argument and a narrowed type, and no private change", () => {
  const root = mkdtempSync(join(tmpdir(), "folkmoot-"));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  mkdirSync(join(root, "src"));
  writeFileSync(join(root, "tsconfig.json"), '{ "compilerOptions": { "strict": true, "lib": ["es5"], "types": [] } }');
  function linesOf(source: string): string[] {
    const facts = new Facts();
    writeFileSync(join(root, "src/index.ts"), source);
    describeExports(root, facts);
    return facts.lines;
  }
  const before = linesOf(`
    interface Inner { votes: number; seats: number }
    export interface Options { seed?: number | string }
    export class Map { private kept = 1; size = 0 }
    export declare function count(file: string, options?: Options): { tallies: Inner[] };`);
  const now = linesOf(`
    interface Renamed { votes: number }
    export interface Options { seed?: number; rule: string }
    export class Map { private other = 1; size = 0 }
    export declare function count(path: string, options?: Options): { tallies: Renamed[] };`);
  expect(changesBetween(before, now).broken).toEqual([
    "- export count().tallies[].seats: number",
    "- export count(1 file): string",
    "- export count: needs (1 file)",
    "- type Options.seed: string",
    "+ export count: needs (1 path)",
    "+ type Options: needs .rule",
  ]);
});
