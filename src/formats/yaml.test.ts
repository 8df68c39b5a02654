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

it("reads as many aliases as a program writes for shared values, each by the last anchor before it", async () => {
  const lines = Array.from({ length: 120 }, (_, at) => `- [&a ${at}${", *a".repeat(90)}]\n`);
  expect(await read(lines.join(""))).toEqual(lines.map((_, at) => Array(91).fill(at)));
  await expect(read(`[&a x${", *a".repeat(101)}]`)).rejects.toThrow("at most 100");
  await expect(read("&a [*a]")).rejects.toThrow("cannot be expanded");
});
