import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { InputError, messageOf } from "../../core/errors.ts";
import type { GgufModel } from "./gguf.ts";
import { readCheckpointJson, textIn } from "./safetensors.ts";

const KIND = { normal: 1, unknown: 2, control: 3, added: 4, unused: 5, byte: 6 };
const USE_GGUF = "Use a GGUF file of this model.";

const tokenizerFile = z.object({
  added_tokens: z.array(z.object({ id: z.number(), content: z.string(), special: z.boolean() })).default([]),
  normalizer: z.unknown(),
  pre_tokenizer: z.unknown(),
  post_processor: z.unknown(),
  model: z.object({
    type: z.literal("BPE", "Only BPE tokenizers can be converted").optional(),
    // Zod's records drop the key "__proto__", which is a token in some vocabularies.
    vocab: z.custom<Record<string, number>>((vocab) => typeof vocab === "object" && vocab !== null),
    merges: z.array(z.union([z.string(), z.tuple([z.string(), z.string()]).transform((pair) => pair.join(" "))])),
    byte_fallback: z.boolean().nullish(),
  }),
});
type Tokenizer = z.infer<typeof tokenizerFile>;

const tokenName = z
  .union([z.string(), z.object({ content: z.string() }).transform(({ content }) => content)])
  .nullish();
const settingsFile = z.object({
  bos_token: tokenName,
  eos_token: tokenName,
  unk_token: tokenName,
  add_bos_token: z.boolean().nullish(),
  chat_template: z.union([z.string(), z.array(z.object({ name: z.string(), template: z.string() }))]).nullish(),
});

/** A checkpoint's tokenizer and chat template as GGUF metadata, padded to the `size` rows of its embedding. */
export async function readVocabulary(folder: string, size: number): Promise<GgufModel["metadata"]> {
  const file = join(folder, "tokenizer.json");
  const tokenizer = await readCheckpointJson(file, tokenizerFile);
  const settings = await readCheckpointJson(join(folder, "tokenizer_config.json"), settingsFile);
  const tokens = Array.from({ length: size }, (_, id) => `[PAD${id}]`);
  const kinds = new Int32Array(size).fill(KIND.unused);
  const put = (id: number, token: string, kind: number): void => {
    if (!Number.isInteger(id) || id < 0) {
      const fault = { file, place: `token ${JSON.stringify(token)}`, fix: "Download or save it again." };
      throw new InputError("Its id is not a whole number from 0.", fault);
    }
    if (id >= size) {
      const fix = "Save the model and its tokenizer together, after resize_token_embeddings().";
      throw new InputError(`Token ${id} lies beyond the model's ${size} embeddings.`, { file, fix });
    }
    tokens[id] = token;
    kinds[id] = token === settings.unk_token && tokenizer.model.byte_fallback ? KIND.unknown : kind;
  };
  for (const [token, id] of Object.entries(tokenizer.model.vocab)) {
    put(id, token, tokenizer.model.byte_fallback && /^<0x[0-9A-F]{2}>$/.test(token) ? KIND.byte : KIND.normal);
  }
  for (const { id, content, special } of tokenizer.added_tokens) put(id, content, special ? KIND.control : KIND.added);
  const idOf = (token?: string | null): number | undefined =>
    token && tokens.includes(token) ? tokens.indexOf(token) : undefined;
  const opensWithBos = JSON.stringify(tokenizer.post_processor ?? "").includes(
    `{"SpecialToken":{"id":${JSON.stringify(settings.bos_token)}`,
  );
  return {
    ...(tokenizer.model.byte_fallback ? sentencePiece(tokenizer, tokens) : byteLevel(tokenizer, file)),
    "tokenizer.ggml.tokens": tokens,
    "tokenizer.ggml.token_type": kinds,
    "tokenizer.ggml.bos_token_id": idOf(settings.bos_token),
    "tokenizer.ggml.eos_token_id": idOf(settings.eos_token),
    "tokenizer.ggml.unknown_token_id": idOf(settings.unk_token),
    "tokenizer.ggml.add_bos_token": settings.add_bos_token ?? opensWithBos,
    "tokenizer.ggml.add_eos_token": false,
    "tokenizer.chat_template": await chatTemplate(folder, settings.chat_template),
  };
}

/** llama.cpp joins the pair whose result scores highest, so an earlier merge gets a higher score. */
function sentencePiece(tokenizer: Tokenizer, tokens: string[]): GgufModel["metadata"] {
  const { merges } = tokenizer.model;
  const ranks = new Map(merges.map((merge, rank) => [merge.replace(" ", ""), rank] as const).reverse());
  const steps = JSON.stringify([tokenizer.normalizer, tokenizer.pre_tokenizer]);
  return {
    "tokenizer.ggml.model": "llama",
    "tokenizer.ggml.scores": Float32Array.from(tokens, (token) => -(ranks.get(token) ?? merges.length)),
    "tokenizer.ggml.add_space_prefix": /"Prepend"|"prepend_scheme":"(first|always)"|"add_prefix_space":true/.test(
      steps,
    ),
  };
}

const CONTRACTIONS = String.raw`(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+`;
const REST = String.raw` ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+`;

/** llama.cpp knows each way of splitting text into words by a name. A wrong one still loads, so none is guessed. */
const SPLITTERS: Record<string, string> = {
  words: "gpt-2",
  "digits words": "smollm",
  [String.raw`${CONTRACTIONS}|\p{N}{1,3}|${REST}`]: "llama-bpe",
  [String.raw`${CONTRACTIONS}|\p{N}|${REST}`]: "qwen2",
};

const splitStep = z.object({
  type: z.string(),
  use_regex: z.boolean().default(true),
  individual_digits: z.boolean().optional(),
  pattern: z.object({ Regex: z.string().optional() }).optional(),
});
const splitSteps = z.union([
  z.object({ pretokenizers: z.array(splitStep) }).transform(({ pretokenizers }) => pretokenizers),
  splitStep.transform((step) => [step]),
]);

function byteLevel(tokenizer: Tokenizer, file: string): GgufModel["metadata"] {
  const steps = (splitSteps.safeParse(tokenizer.pre_tokenizer).data ?? []).flatMap((step) => {
    if (step.type === "ByteLevel") return step.use_regex ? ["words"] : [];
    return [step.individual_digits ? "digits" : (step.pattern?.Regex ?? step.type)];
  });
  const splitter = SPLITTERS[steps.join(" ")];
  if (typeof splitter !== "string") {
    throw new InputError("This way of splitting text cannot be converted.", {
      file,
      place: "pre_tokenizer",
      fix: USE_GGUF,
    });
  }
  return {
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": splitter,
    "tokenizer.ggml.merges": tokenizer.model.merges,
  };
}

async function chatTemplate(
  folder: string,
  inline: z.infer<typeof settingsFile>["chat_template"],
): Promise<string | undefined> {
  const file = join(folder, "chat_template.jinja");
  if (existsSync(file)) {
    return readFile(file)
      .then(textIn)
      .catch((error: unknown) => {
        throw new InputError(`The template cannot be read (${messageOf(error)}).`, { file });
      });
  }
  return Array.isArray(inline) ? inline.find(({ name }) => name === "default")?.template : (inline ?? undefined);
}
