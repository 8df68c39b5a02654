// The smallest files of a model that Folkmoot converts or opens.

const u32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value: string): Buffer => Buffer.concat([u64(value.length), Buffer.from(value)]);

/** `stated` gives what the header claims in place of the truth. */
export function gguf(stated: { keys?: number; layers?: number; tokens?: number; dimensions?: number } = {}): Buffer {
  const { keys = 3, layers = 1, tokens = 2, dimensions = 1 } = stated;
  const header = Buffer.concat([
    ...[Buffer.from("GGUF"), u32(3), u64(1), u64(keys)],
    ...[text("general.architecture"), u32(8), text("llama"), text("llama.block_count"), u32(4), u32(layers)],
    ...[text("tokenizer.ggml.tokens"), u32(9), u32(8), u64(tokens), text("a"), text("b")],
    ...[text("output_norm.weight"), u32(dimensions), u64(8), u32(0), u64(0)],
  ]);
  return Buffer.concat([header], 32 * Math.ceil(header.length / 32) + 32);
}

export function safetensors(shapes: Record<string, number[]>): Buffer {
  let end = 0;
  const entries = Object.entries(shapes).map(([name, shape]) => {
    const start = end;
    end += shape.reduce((product, length) => product * length, 4);
    return [name, { dtype: "F32", shape, data_offsets: [start, end] }];
  });
  const header = Buffer.from(JSON.stringify({ __metadata__: {}, ...Object.fromEntries(entries) }));
  return Buffer.concat([u64(header.length), header, Buffer.alloc(end, 1)]);
}

const json = (value: unknown): string => JSON.stringify(value, null, 2);
const SIZES = { hidden_size: 4, intermediate_size: 4, num_hidden_layers: 1, num_attention_heads: 2 };

export const DECODER = {
  "config.json": json({
    ...{ model_type: "llama", ...SIZES, head_dim: 2, max_position_embeddings: 64, rms_norm_eps: 1e-5 },
    ...{ tie_word_embeddings: true, rope_scaling: { rope_type: "llama3", factor: 8 } },
  }),
  "tokenizer.json": json({
    added_tokens: [{ id: 3, content: "<s>", special: true }],
    ...{ normalizer: null, post_processor: null, pre_tokenizer: { type: "ByteLevel" } },
    model: { type: "BPE", vocab: { a: 0, é: 1, aé: 2 }, merges: [["a", "é"]] },
  }),
  "tokenizer_config.json": json({ bos_token: "<s>", eos_token: { content: "<s>" } }),
  "chat_template.jinja": "{% for message in messages %}<s>{{ message.content }}{% endfor %}",
  "model.safetensors.index.json": json({ weight_map: { "model.norm.weight": "model-1-of-1.safetensors" } }),
  "model-1-of-1.safetensors": safetensors({
    "model.embed_tokens.weight": [4, 4],
    "model.norm.weight": [4],
    "model.layers.0.self_attn.q_proj.weight": [4, 4],
  }),
};

const affine = (name: string, shape: number[]) => [
  [`${name}.weight`, shape],
  [`${name}.bias`, [4]],
];
const LAYER = ["self.query", "self.key", "self.value", "output.dense"].map((name) => `attention.${name}`);

export const ENCODER = {
  "config.json": json({ model_type: "roberta", ...SIZES, max_position_embeddings: 16, vocab_size: 4, pad_token_id: 1 }),
  "sentence_bert_config.json": json({ max_seq_length: 8 }),
  "tokenizer.json": json({
    ...{ added_tokens: [], normalizer: null, decoder: null, pre_tokenizer: { type: "BertPreTokenizer" } },
    post_processor: { type: "BertProcessing", cls: ["[CLS]", 0], sep: ["[SEP]", 1] },
    model: { type: "WordPiece", unk_token: "[UNK]", vocab: { "[CLS]": 0, "[SEP]": 1, "[UNK]": 2, café: 3 } },
  }),
  "modules.json": json([{ type: "sentence_transformers.models.Transformer", path: "" }]),
  "model.safetensors": safetensors(
    Object.fromEntries([
      ...Object.entries({ word: 4, token_type: 2, position: 16 }).map(([name, rows]) => [
        `embeddings.${name}_embeddings.weight`,
        [rows, 4],
      ]),
      ...affine("embeddings.LayerNorm", [4]),
      ...[...LAYER, "intermediate.dense", "output.dense"].flatMap((name) => affine(`encoder.layer.0.${name}`, [4, 4])),
      ...["attention.output", "output"].flatMap((name) => affine(`encoder.layer.0.${name}.LayerNorm`, [4])),
    ]),
  ),
};
