import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parseJson } from "../../src/formats/json.ts";
import { folderOf } from "../vote-files.ts";
import { type DECODER, gguf } from "./models.ts";
import { READERS, type Reader } from "./readers.ts";

const SAVINGS = [
  (text: string) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le"),
];

it.each(["draw", "audit", "decoder", "encoder"] as const)(
  "%s: JSON that Windows saved reads the same",
  async (kind) => {
    const { read, samples }: Reader = READERS[kind];
    const folder = await folderOf(samples as Record<string, string>);
    const file = join(folder, Object.keys(samples)[0] as string);
    const before = await read(file);
    for (const save of SAVINGS) {
      for (const [name, text] of Object.entries(samples))
        if (typeof text === "string" && name.endsWith(".json")) writeFileSync(join(folder, name), save(text));
      expect(await read(file)).toEqual(before);
    }
  },
);

it.each([
  ["draw", "result.json", '"v2": 0.5', '"v2": "half"', "result.json, chances.v2: This is not the result of a draw"],
  ["draw", "result.json", '"v1",', '"v1"', "result.json, line 4: This is not the result of a draw"],
  ["audit", "result.json", "false", '"no"', "result.json, findings.0.flagged: This is not an audit"],
  ["decoder", "tokenizer.json", '"a": 0', '"a": -1', 'tokenizer.json, token "a": Its id'],
  ["encoder", "tokenizer.json", '"café": 3', '"café": -3', 'the model lacks "café"'],
  ["decoder", "config.json", '"head_dim": 2', '"head_dim": 3', "config.json, head_dim: A head cannot have 3"],
  ["decoder", "config.json", '"hidden_size": 4', '"hidden_size": 8', "embed_tokens.weight: This tensor's shape"],
] as const)("%s: a fault in %s is named by its place", async (kind, name, from, to, said) => {
  const samples = READERS[kind].samples as typeof DECODER & { "result.json": string };
  const folder = await folderOf({ ...samples, [name]: samples[name].replace(from, to) });
  await expect(READERS[kind].read(join(folder, name))).rejects.toThrow(said);
});

it("a model in shards names the one that is missing", async () => {
  const folder = await folderOf({ "a-00001-of-00002.gguf": gguf() });
  await expect(READERS.gguf.read(folder)).rejects.toThrow("a-00002-of-00002.gguf: The model lacks this file.");
});

it("a backup that is empty, or has one bad byte, is refused", async () => {
  const damaged = Buffer.from(READERS.backup.samples["folkmoot.db"]);
  damaged[damaged.lastIndexOf('"content"')] = 0xff;
  for (const [bytes, said] of [
    ["", "it is empty"],
    [damaged, "a text in events.line is damaged"],
  ] as const) {
    const file = join(await folderOf({ "folkmoot.db": bytes }), "folkmoot.db");
    await expect(READERS.backup.read(file)).rejects.toThrow(
      `folkmoot.db: This is not a sound database of Folkmoot's (${said}`,
    );
  }
});

it("a list that is read may lie beside one with more items than a table has rows", () => {
  const text = `{"comments": [{"txt": "Yes"}], "votes": [${"1,".repeat(2_000_001)}1]}`;
  expect(parseJson(text, "bundle.json", "comments").rows).toEqual([{ number: 1, cells: ["Yes"] }]);
});
