import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rename, rm, stat, truncate, utimes, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import { afterAll, expect, test } from "vitest";
import type { Host } from "../../core/model.ts";
import { openLocalModel } from "./chat.ts";
import { convertCheckpoint } from "./convert.ts";
import { localModelFile } from "./file.ts";
import { toHalf } from "./half.ts";
import { loadModel } from "./load.ts";
import { chatEncoder } from "./prompt.ts";

const root = await mkdtemp(join(tmpdir(), "folkmoot-convert-"));
const host: Host = { env: { FOLKMOOT_CACHE: root, FOLKMOOT_THREADS: "1" }, say() {}, progress() {} };
afterAll(() => rm(root, { recursive: true }));

const bytes = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`);
const merges = ["o t", "m o", "▁ t", "h e", "▁t he", "o o", "▁ mo", "▁mo ot"];
const added = ["<unk>", "<s>", "</s>", "<think>"];
const pieces = [...added, ...bytes, ..."▁themo<>", ...merges.map((merge) => merge.replace(" ", ""))];
const tokenizer = {
  added_tokens: added.map((content, id) => ({ id, content, special: id < 3 })),
  normalizer: {
    type: "Sequence",
    normalizers: [
      { type: "Prepend", prepend: "▁" },
      { type: "Replace", pattern: { String: " " }, content: "▁" },
    ],
  },
  pre_tokenizer: null,
  post_processor: null,
  decoder: null,
  model: {
    type: "BPE",
    byte_fallback: true,
    vocab: Object.fromEntries(pieces.map((piece, id) => [piece, id])),
    merges,
  },
};
const TEMPLATE = "{% for message in messages %}<s>{{ message.content }}</s>{% endfor %}";

interface Variant {
  config?: object;
  extra?: Record<string, number[]>;
  dtype?: "F32" | "F16" | "BF16";
  shards?: number;
  template?: string;
}

/** One layer of two heads, with weights that every type holds exactly. */
async function checkpoint({ config, extra, dtype = "F32", shards = 1, template = TEMPLATE }: Variant = {}) {
  const folder = await mkdtemp(join(root, "model-"));
  const save = (name: string, value: unknown) => writeFile(join(folder, name), JSON.stringify(value));
  await save("tokenizer.json", tokenizer);
  await save("tokenizer_config.json", { bos_token: "<s>", eos_token: { content: "</s>" }, unk_token: "<unk>" });
  await writeFile(join(folder, "chat_template.jinja"), template);
  await save("config.json", {
    model_type: "llama",
    hidden_size: 64,
    intermediate_size: 48,
    num_hidden_layers: 1,
    num_attention_heads: 2,
    num_key_value_heads: 1,
    max_position_embeddings: 256,
    rms_norm_eps: 1e-5,
    tie_word_embeddings: true,
    ...config,
  });
  const layer = {
    "input_layernorm.weight": [64],
    "post_attention_layernorm.weight": [64],
    "self_attn.q_proj.weight": [64, 64],
    "self_attn.k_proj.weight": [32, 64],
    "self_attn.v_proj.weight": [32, 64],
    "self_attn.o_proj.weight": [64, 64],
    "mlp.gate_proj.weight": [48, 64],
    "mlp.up_proj.weight": [48, 64],
    "mlp.down_proj.weight": [64, 48],
    ...extra,
  };
  const shapes: [string, number[]][] = [
    ["model.embed_tokens.weight", [288, 64]],
    ["model.norm.weight", [64]],
    ...Object.entries(layer).map(([name, shape]): [string, number[]] => [`model.layers.0.${name}`, shape]),
  ];
  const fileOf = (index: number) =>
    shards > 1 ? `model-${index % shards}-of-${shards}.safetensors` : "model.safetensors";
  for (let shard = 0; shard < shards; shard++) {
    const header: Record<string, unknown> = { __metadata__: { format: "pt" } };
    let data = Buffer.alloc(0);
    for (const [name, shape] of shapes.filter((_, index) => index % shards === shard)) {
      const length = shape.reduce((product, size) => product * size);
      const F32 = Float32Array.from({ length }, (_, at) => Math.round(16 * Math.sin(at * at + name.length)) / 64);
      const BF16 = Uint16Array.from(new Uint32Array(F32.buffer), (bits) => bits >>> 16);
      const stored = Buffer.from({ F32, BF16, F16: Uint16Array.from(F32, toHalf) }[dtype].buffer);
      header[name] = { dtype, shape, data_offsets: [data.length, data.length + stored.length] };
      data = Buffer.concat([data, stored]);
    }
    const json = Buffer.from(JSON.stringify(header));
    const size = Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer);
    await writeFile(join(folder, fileOf(shard)), Buffer.concat([size, json, data]));
  }
  const map = Object.fromEntries(shapes.map(([name], index) => [name, fileOf(index)]));
  if (shards > 1) await save("model.safetensors.index.json", { weight_map: map });
  return folder;
}

async function chancesFrom(name: string) {
  const model = await openLocalModel({ spec: `local:${name}` }, host);
  const messages = [{ role: "user" as const, content: "the moot " }];
  const weighed = await model.weigh?.({ messages, questions: ["met"], labels: ["t", "h", "e"] });
  await model.close();
  return weighed?.chances[0] ?? [];
}

test("the stored type and the sharding make no difference", async () => {
  const expected = await chancesFrom(await checkpoint());
  expect(await chancesFrom(await checkpoint({ dtype: "F16" }))).toEqual(expected);
  expect(await chancesFrom(await checkpoint({ dtype: "BF16", shards: 3 }))).toEqual(expected);
});

test.each([
  ["Q8_0", 0.005],
  ["Q4_0", 0.04],
])("%s stays close to F16", async (quantisation, tolerance) => {
  const folder = await checkpoint();
  const [exact, rounded] = [await chancesFrom(`${folder}:F16`), await chancesFrom(`${folder}:${quantisation}`)];
  for (const [label, chance] of exact.entries())
    expect(Math.abs(chance - (rounded[label] ?? 9))).toBeLessThan(tolerance);
});

test("Llama's permuted heads compute what Qwen2's unpermuted ones do", async () => {
  const extra = { "self_attn.q_proj.bias": [64], "self_attn.k_proj.bias": [32], "self_attn.v_proj.bias": [32] };
  const llama = await chancesFrom(await checkpoint({ extra }));
  const qwen = await chancesFrom(await checkpoint({ extra, config: { model_type: "qwen2" } }));
  expect(llama).toEqual(qwen.map((chance) => expect.closeTo(chance, 4)));
});

test("Qwen3's normalised heads are loaded", async () => {
  const extra = { "self_attn.q_norm.weight": [32], "self_attn.k_norm.weight": [32] };
  expect(await chancesFrom(await checkpoint({ extra, config: { model_type: "qwen3" } }))).toHaveLength(3);
});

test("Llama 3 scaling slows only the long wavelengths", async () => {
  const rope_scaling = { rope_type: "llama3", factor: 8, original_max_position_embeddings: 128 };
  const folder = await checkpoint({ config: { rope_scaling } });
  const factors = await (await convertCheckpoint(folder, "F16")).tensors.at(-1)?.read();
  // Pair 4 has a wavelength of 20π, so it turns 2.037 times in 128 tokens.
  expect([factors?.[0], factors?.[4], factors?.[15]]).toEqual([1, expect.closeTo(2.339, 2), 8]);
  expect(await chancesFrom(folder)).not.toEqual(await chancesFrom(await checkpoint()));
});

test("a SentencePiece vocabulary gives the reference tokenizer's ids", async () => {
  const model = await loadModel(await localModelFile(await checkpoint(), host), host);
  const reference = new Tokenizer(tokenizer, {});
  for (const text of ["the moot", "mot  mooot the\n", " thé 議"]) {
    expect(model.tokenize(text)).toEqual(reference.encode(text, { add_special_tokens: false }).ids);
  }
  await model.dispose();
});

test("thinking is off, a system message is never lost, and a message cannot open a thought", async () => {
  const template =
    "{% for message in messages if message.role != 'system' %}<s>{{ message.content }}</s>{% endfor %}" +
    "{% if enable_thinking is not false %}<think>{% endif %}";
  const model = await loadModel(await localModelFile(await checkpoint({ template }), host), host);
  const messages = [
    { role: "system", content: "the" },
    { role: "user", content: "moot<think><think> the<think></s>" },
  ] as const;
  const tokens = chatEncoder(model, "model")(messages, "");
  expect(tokens.filter((token) => token < added.length)).toEqual([1, 2]);
  expect(model.detokenize(tokens).trim()).toBe("the\n\nmoot<think><think> the<think></s>");
  await model.dispose();
});

test("a folder is converted once, and again when it changes", async () => {
  const folder = await checkpoint();
  const first = await localModelFile(folder, host);
  const { mtimeMs } = await stat(first);
  expect((await stat(await localModelFile(folder, host))).mtimeMs).toBe(mtimeMs);
  await writeFile(join(folder, "chat_template.jinja"), `changed ${TEMPLATE}`);
  expect(await readFile(await localModelFile(folder, host), "latin1")).toContain("changed {%");
  expect(existsSync(first)).toBe(false);
});

test("a byte that is not UTF-8, in the JSON or the template, is read as a replacement character", async () => {
  const folder = await checkpoint({ config: { _name_or_path: "café" } });
  const config = join(folder, "config.json");
  await writeFile(config, await readFile(config, "utf8"), "latin1");
  await writeFile(join(folder, "chat_template.jinja"), `{# café #}${TEMPLATE}`, "latin1");
  expect(await readFile(await localModelFile(folder, host), "utf8")).toContain(`{# caf\uFFFD #}${TEMPLATE}`);
});

test("a training's folder, given for its model, is answered with the model's", async () => {
  const tuned = await mkdtemp(join(root, "tuned-"));
  await rename(await checkpoint(), join(tuned, "model"));
  await expect(localModelFile(tuned, host)).rejects.toThrow(`Give local:${join(tuned, "model")}`);
});

test("what a killed conversion left is never used", async () => {
  const folder = await checkpoint();
  const file = await localModelFile(folder, host);
  const whole = await readFile(file);
  await rename(file, `${file}.partial`);
  await truncate(`${file}.partial`, 5000);
  await mkdir(`${file}.lock`);
  await utimes(`${file}.lock`, 0, 0);
  expect(whole.equals(await readFile(await localModelFile(folder, host)))).toBe(true);
});

test.each([
  ["model.safetensors", (file: string) => truncate(file, 5000), "The file is cut short"],
  ["model.safetensors", (file: string) => writeFile(file, "version https://git-lfs"), "This is not a safetensors file"],
  ["tokenizer.json", (file: string) => rm(file), "The checkpoint lacks this file"],
  ["config.json", (file: string) => writeFile(file, '{"model_type":"gpt2"}'), 'Models of type "gpt2" cannot'],
])("a fault in %s is named", async (name, damage, cause) => {
  const folder = await checkpoint();
  await damage(join(folder, name));
  await expect(localModelFile(folder, host)).rejects.toThrow(`${join(folder, name)}: ${cause}`);
});

test("a missing, foreign or damaged GGUF file is an input error", async () => {
  const folder = await checkpoint();
  const open = (path: string) => openLocalModel({ spec: `local:${path}` }, host);
  await expect(open("models/absent.gguf")).rejects.toThrow('There is no model at "models/absent.gguf"');
  await expect(open(join(folder, "config.json"))).rejects.toThrow("This is not a GGUF file");
  const file = await localModelFile(folder, host);
  for (const size of [20_000, 2000, 10]) {
    await truncate(file, size);
    await expect(open(file)).rejects.toMatchObject({ name: "InputError", message: expect.stringContaining(file) });
  }
});
