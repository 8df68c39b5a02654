import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../../core/errors.ts";
import { count, readCheckpointJson } from "../safetensors.ts";

/** How token vectors become one output: their mean, the first of them, or a classifier over the first. */
type Pooling = "mean" | "first" | "classifier";

/** To `read` is to give the first token's vector, for a head that is applied outside llama.cpp. */
export type Use = "embed" | "classify" | "read";

export interface Layout {
  config: z.infer<typeof encoderConfig>;
  pooling: Pooling;
  /** RoBERTa numbers its positions from after the padding token. */
  firstPosition: number;
  /** The longest input, with its special tokens, that the model was made for. */
  maxTokens: number;
}

const FAMILIES = ["bert", "roberta", "xlm-roberta", "camembert"];
const FIX = "Use a BERT or RoBERTa sentence model, such as sentence-transformers/all-MiniLM-L6-v2.";

const family = z.object({
  model_type: z.string(),
  hidden_act: z.string().default("gelu"),
  position_embedding_type: z.string().default("absolute"),
});
const encoderConfig = z.object({
  hidden_size: count,
  intermediate_size: count,
  num_hidden_layers: count.max(10_000),
  num_attention_heads: count,
  max_position_embeddings: count.min(16),
  vocab_size: count,
  type_vocab_size: count.default(2),
  layer_norm_eps: z.number().default(1e-12),
  pad_token_id: z.number().int().nonnegative().nullish(),
  id2label: z.record(z.string(), z.string()).default({}),
});
const modules = z.array(z.object({ type: z.string(), path: z.string() }));
const sentenceConfig = z.object({ max_seq_length: count.min(8).nullish() });

/** Reads a checkpoint's settings, and refuses any that llama.cpp would load but compute wrongly. */
export async function readLayout(folder: string, use: Use): Promise<Layout> {
  const file = join(folder, "config.json");
  const kind = await readCheckpointJson(file, family);
  if (!FAMILIES.includes(kind.model_type)) refuse(`Models of type "${kind.model_type}"`, file);
  if (!kind.hidden_act.startsWith("gelu")) refuse(`The activation "${kind.hidden_act}"`, file);
  if (kind.position_embedding_type !== "absolute") refuse("Relative positions", file);
  const config = await readCheckpointJson(file, encoderConfig);
  const firstPosition = kind.model_type === "bert" ? 0 : (config.pad_token_id ?? 1) + 1;
  if (firstPosition + 2 >= config.max_position_embeddings) refuse("A padding token past the last position", file);
  const sentenceFile = join(folder, "sentence_bert_config.json");
  const sentence = existsSync(sentenceFile) ? await readCheckpointJson(sentenceFile, sentenceConfig) : {};
  return {
    config,
    pooling: use === "classify" ? "classifier" : use === "read" ? "first" : await readPooling(folder),
    firstPosition,
    // llama.cpp takes only inputs shorter than the context.
    maxTokens: Math.min(sentence.max_seq_length ?? 512, config.max_position_embeddings - firstPosition - 1),
  };
}

async function readPooling(folder: string): Promise<Pooling> {
  const file = join(folder, "modules.json");
  const stages = existsSync(file) ? await readCheckpointJson(file, modules) : [];
  const other = stages.find(({ type }) => !/\.(Transformer|Pooling|Normalize)$/.test(type));
  if (other) refuse(`The module ${other.type}`, file);
  const stage = stages.find(({ type }) => type.endsWith(".Pooling"));
  if (!stage) return "mean";
  const poolingFile = join(folder, stage.path, "config.json");
  const settings = await readCheckpointJson(poolingFile, z.record(z.string(), z.unknown()));
  const flags = Object.keys(settings).filter((key) => key.startsWith("pooling_mode_") && settings[key]);
  const mode = String(settings.pooling_mode ?? flags.join(" with ")).replaceAll("pooling_mode_", "");
  if (mode === "mean" || mode === "mean_tokens") return "mean";
  if (mode === "cls" || mode === "cls_token") return "first";
  return refuse(`Pooling by "${mode}"`, poolingFile);
}

function refuse(what: string, file: string): never {
  throw new InputError(`${what} cannot be run as a local encoder.`, { file, fix: FIX });
}
