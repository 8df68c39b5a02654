import { expect, it } from "vitest";
import { fileOf } from "../../test/ballot-files.ts";
import { readYaml } from "./yaml.ts";

const read = async (text: string) => (await readYaml(await fileOf(text, "a.yaml"))).value;

it("does not take brackets in a text for nesting", async () => {
  const ranges = Array(40).fill("From [0, 1)");
  expect(await read(ranges.map((text) => `- ${text}\n`).join(""))).toEqual(ranges);
});

it("reads 32 levels, and not 33", async () => {
  const nested = (levels: number): string => "[".repeat(levels) + "]".repeat(levels);
  expect(await read(nested(32))).toEqual(JSON.parse(nested(32)));
  await expect(read(`\n${nested(33)}`)).rejects.toThrow("line 2: This is nested more than 32");
});

it("names the first key that is given twice, and lets merges repeat", async () => {
  await expect(read("a:\n  b: 1\n  b: 2\na: 3\n")).rejects.toThrow("line 3: This is not valid YAML: Map keys must be");
  expect(await read("- &a { x: 1 }\n- &b { y: 2 }\n- { <<: *a, <<: *b }\n")).toContainEqual({ x: 1, y: 2 });
});
