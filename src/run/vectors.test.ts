import { mkdtempSync, rmSync, statSync, truncateSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { seeded } from "../maths/random.ts";
import { dot, unit } from "../maths/vectors.ts";
import { VectorCache } from "./vectors.ts";

const vectorOf = (text: string) => {
  const random = seeded(text);
  return unit(Float32Array.from({ length: 384 }, () => random() - 0.5));
};

it("embeds each text once for each embedder, gives the same vectors again, and survives a torn file", async () => {
  const folder = mkdtempSync(join(tmpdir(), "folkmoot-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "vectors");
  const asked: string[] = [];
  const embed = async (embedder: string, texts: string[]) =>
    (await VectorCache.open(file)).through(embedder, texts, async (missing) => {
      asked.push(...missing);
      return missing.map(vectorOf);
    });
  const first = await embed("one", ["a", "b"]);
  expect(dot(first[0] as Float32Array, vectorOf("a"))).toBeCloseTo(1, 4);
  truncateSync(file, statSync(file).size - 5);
  expect(await embed("one", ["a", "b"])).toEqual(first);
  expect(await embed("one", ["b", "a"])).toEqual(first.toReversed());
  await embed("another", ["a"]);
  expect(asked).toEqual(["a", "b", "b", "a"]);
});
