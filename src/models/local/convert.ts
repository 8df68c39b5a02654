// Names and layouts are those that llama.cpp loads for the architectures llama, qwen2 and qwen3.

import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import type { GgufModel, GgufTensor } from "./gguf.ts";
import { count, readCheckpoint, readCheckpointJson, type StoredTensor } from "./safetensors.ts";
import { readVocabulary } from "./vocabulary.ts";

/** The encodings that a checkpoint can be converted to, with llama.cpp's file type for each. */
export const FILE_TYPES = { Q8_0: 7, Q4_0: 2, F16: 1 };
export type Quantisation = keyof typeof FILE_TYPES;

const USE_GGUF = "Use a GGUF file of this model.";
const SAVE_AGAIN = "Download or save the model again.";
const MOST_HEAD_SIZE = 65_536;
const ARCHITECTURES: Record<string, string> = { llama: "llama", mistral: "llama", qwen2: "qwen2", qwen3: "qwen3" };

const OUTER: Record<string, string> = { embed_tokens: "token_embd", norm: "output_norm", lm_head: "output" };
const IN_LAYER: Record<string, string> = {
  input_layernorm: "attn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "self_attn.q_norm": "attn_q_norm",
  "self_attn.k_norm": "attn_k_norm",
  post_attention_layernorm: "ffn_norm",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};

const rope = z.object({
  rope_type: z.string().optional(),
  type: z.string().optional(),
  rope_theta: z.number().optional(),
  factor: z.number().default(1),
  low_freq_factor: z.number().default(1),
  high_freq_factor: z.number().default(4),
  original_max_position_embeddings: count.optional(),
});
const configFile = z
  .object({
    model_type: z.string(),
    hidden_size: count,
    intermediate_size: count,
    num_hidden_layers: count.max(10_000),
    num_attention_heads: count,
    num_key_value_heads: count.nullish(),
    head_dim: count.nullish(),
    max_position_embeddings: count,
    rms_norm_eps: z.number(),
    tie_word_embeddings: z.boolean().default(false),
    rope_theta: z.number().default(10_000),
    rope_scaling: rope.nullish(),
    // Transformers 5 writes this in place of the two above.
    rope_parameters: rope.nullish(),
  })
  .transform((config) => {
    const scaling = config.rope_parameters ?? config.rope_scaling ?? rope.parse({});
    return {
      ...config,
      architecture: ARCHITECTURES[config.model_type] ?? config.model_type,
      headSize: config.head_dim ?? config.hidden_size / config.num_attention_heads,
      theta: scaling.rope_theta ?? config.rope_theta,
      scaling: { ...scaling, type: scaling.rope_type ?? scaling.type ?? "default" },
    };
  });
type Config = z.infer<typeof configFile>;

/** Needs only config.json, so an unsupported model is refused before its weights are downloaded. */
export async function readConfig(folder: string): Promise<Config> {
  const file = join(folder, "config.json");
  const { model_type: type } = await readCheckpointJson(file, z.object({ model_type: z.string() }));
  if (!Object.hasOwn(ARCHITECTURES, type)) {
    const known = Object.keys(ARCHITECTURES).join(", ");
    throw new InputError(`Models of type "${type}" cannot be converted, only ${known}.`, { file, fix: USE_GGUF });
  }
  const config = await readCheckpointJson(file, configFile);
  if (!Number.isInteger(config.headSize / 2) || config.headSize > MOST_HEAD_SIZE) {
    const cause = `A head cannot have ${config.headSize} dimensions.`;
    throw new InputError(cause, { file, place: config.head_dim ? "head_dim" : "num_attention_heads", fix: SAVE_AGAIN });
  }
  if (!["default", "linear", "yarn", "llama3"].includes(config.scaling.type)) {
    throw new InputError(`Rope scaling of type "${config.scaling.type}" cannot be converted.`, { file, fix: USE_GGUF });
  }
  return config;
}

/** A Llama-family checkpoint as a GGUF model, whose weights are read as it is written. */
export async function convertCheckpoint(folder: string, quantisation: Quantisation): Promise<GgufModel> {
  const config = await readConfig(folder);
  const stored = await readCheckpoint(folder);
  const tensors = [...stored].flatMap(([source, tensor]): GgufTensor[] => {
    if (source.endsWith("rotary_emb.inv_freq")) return [];
    const name = ggufName(source);
    if (!name) throw new InputError(`The tensor ${source} cannot be converted.`, { file: folder, fix: USE_GGUF });
    if (!fits(name, tensor.shape, config)) {
      const fault = { file: folder, place: source, fix: SAVE_AGAIN };
      throw new InputError("This tensor's shape does not match config.json.", fault);
    }
    // Four bits cost most in the table that gives the logits.
    const matrix = quantisation === "Q4_0" && !name.startsWith("blk.") ? "Q8_0" : quantisation;
    const rotated = config.architecture === "llama" && /\.attn_[qk]\./.test(name);
    return [
      {
        ...(rotated ? interleaved(tensor, config.headSize) : tensor),
        name,
        encoding: tensor.shape.length > 1 ? matrix : "F32",
      },
    ];
  });
  const needed = ["token_embd.weight", ...(config.tie_word_embeddings ? [] : ["output.weight"])];
  const [vocabularySize] = needed.map((name) => {
    const rows = tensors.find((tensor) => tensor.name === name)?.shape[0];
    if (rows) return rows;
    throw new InputError(`The checkpoint has no tensor for ${name}.`, { file: folder, fix: "Save the whole model." });
  });
  return {
    metadata: {
      "general.architecture": config.architecture,
      "general.file_type": FILE_TYPES[quantisation],
      "general.quantization_version": 2,
      ...Object.fromEntries(
        Object.entries(dimensions(config)).map(([key, value]) => [`${config.architecture}.${key}`, value]),
      ),
      ...(await readVocabulary(folder, vocabularySize ?? 0)),
    },
    tensors: config.scaling.type === "llama3" ? [...tensors, ropeFactors(config)] : tensors,
  };
}

/** As far as the conversion relies on it. llama.cpp checks the rest. */
function fits(name: string, shape: number[], { hidden_size, headSize }: Config): boolean {
  if (/^(?:token_embd|output)\.weight$/.test(name)) return shape.length === 2 && shape[1] === hidden_size;
  return !/\.attn_[qk]\./.test(name) || (shape[0] ?? 1) % headSize === 0;
}

function ggufName(source: string): string | undefined {
  const [, layer, part = "", kind] = source.match(/^(?:model\.)?(?:layers\.(\d+)\.)?(.+)\.(weight|bias)$/) ?? [];
  const names = layer ? IN_LAYER : OUTER;
  return Object.hasOwn(names, part) ? `${layer ? `blk.${layer}.` : ""}${names[part]}.${kind}` : undefined;
}

function dimensions(config: Config): GgufModel["metadata"] {
  const { type, factor, original_max_position_embeddings: original } = config.scaling;
  return {
    context_length: config.max_position_embeddings,
    embedding_length: config.hidden_size,
    feed_forward_length: config.intermediate_size,
    block_count: config.num_hidden_layers,
    "attention.head_count": config.num_attention_heads,
    "attention.head_count_kv": config.num_key_value_heads ?? config.num_attention_heads,
    "attention.key_length": config.headSize,
    "attention.value_length": config.headSize,
    "attention.layer_norm_rms_epsilon": { float: config.rms_norm_eps },
    "rope.dimension_count": config.headSize,
    "rope.freq_base": { float: config.theta },
    ...((type === "linear" || type === "yarn") && {
      "rope.scaling.type": type,
      "rope.scaling.factor": { float: factor },
      "rope.scaling.original_context_length": original,
    }),
  };
}

/** Transformers rotates row i of a head with row i + half; llama.cpp's llama rotates neighbours. */
function interleaved(tensor: StoredTensor, headSize: number): StoredTensor {
  const [rows = 0, width = 1] = tensor.shape;
  const head = headSize * width;
  return {
    shape: tensor.shape,
    async read(start = 0, length = rows * width - start): Promise<Float32Array> {
      const from = start - (start % head);
      const heads = await tensor.read(from, Math.ceil((start + length - from) / head) * head);
      const result = new Float32Array(heads.length);
      for (let row = 0; row * width < heads.length; row++) {
        const within = row % headSize;
        const source = row - within + (within >> 1) + (within % 2) * (headSize / 2);
        result.set(heads.subarray(source * width, (source + 1) * width), row * width);
      }
      return result.subarray(start - from, start - from + length);
    },
  };
}

/** Llama 3.1 slows long wavelengths by `factor`, leaves short ones, and blends those between. */
function ropeFactors({ scaling, headSize, theta }: Config): GgufTensor {
  const { factor, low_freq_factor: low, high_freq_factor: high, original_max_position_embeddings = 8192 } = scaling;
  const factors = Float32Array.from({ length: headSize / 2 }, (_, pair) => {
    const turns = original_max_position_embeddings / (2 * Math.PI * theta ** ((2 * pair) / headSize));
    const kept = Math.min(1, Math.max(0, (turns - low) / (high - low)));
    return 1 / ((1 - kept) / factor + kept);
  });
  return { name: "rope_freqs.weight", shape: [factors.length], encoding: "F32", read: async () => factors };
}
