import type { Json } from "./json.ts";

/** How a user sets a model up. All of it goes on the record, so it never holds a key. */
export interface ModelSettings {
  /** `local`, `local:NAME-OR-PATH` or `PROVIDER:NAME`. */
  spec: string;
  temperature?: number;
  reasoning?: "none" | "minimal" | "low" | "medium" | "high";
  endpoint?: string;
  /** Passed to the provider as they are. */
  options?: Record<string, Json>;
  contextTokens?: number;
  /** The most prompts that a local model keeps in memory, to read a shared beginning once. Each costs a whole context. */
  cachedPrompts?: number;
  timeoutSeconds?: number;
  price?: Price;
  /** Whether it takes images, where its server does not say. */
  images?: boolean;
}

/** US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
}

export interface ModelInfo {
  /** A spec that opens this very model again: `local` becomes `local:NAME`. */
  spec: string;
  /** Who receives the prompts, such as `OpenAI (api.openai.com)`, or null if they never leave this process. */
  recipient: string | null;
  contextTokens: number;
  /** Null where it is not known. */
  price: Price | null;
  /** Too small to follow long instructions, so agents ask less of it. */
  small: boolean;
  /** Whether it takes images. Where that is not known, a prompt that holds one is refused too. */
  seesImages?: boolean;
  /** The temperature at which it writes, for a model that can `weigh`. Moves are drawn at the same. */
  temperature?: number;
  /** Tokens a second, for a model that answers one call at a time on this machine. */
  speed?: { read: number; write: number };
}

export interface Image {
  mediaType: string;
  base64: string;
}

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
  /** Shown before the text. Few providers take them from anyone but the user, so others' go with the user's next. */
  images?: Image[];
}

export interface Usage {
  input: number;
  output: number;
}

/** In US dollars. Null if the price is not known. */
export function costAt(price: Price | null, { input, output }: Usage): number | null {
  return price && (input * price.input + output * price.output) / 1e6;
}

/** The part of JSON Schema that every provider accepts. Objects require all their properties and allow no others. */
export type ReplySchema =
  | { type: "string"; enum?: string[]; maxLength?: number; description?: string }
  | { type: "integer"; description?: string }
  | { type: "array"; items: ReplySchema; minItems?: number; maxItems?: number; description?: string }
  | {
      type: "object";
      properties: Record<string, ReplySchema>;
      required: string[];
      additionalProperties: false;
      description?: string;
    };

export interface WriteRequest {
  messages: Message[];
  /** An object schema. With it the reply is JSON, without it prose. */
  schema?: ReplySchema;
  /** Room for the visible reply. A reasoning model is given more for its thinking. */
  maxTokens: number;
  seed: number;
  /** For prose from a model that can `weigh`: the words its reply must begin with. They are part of `text`. */
  opening?: string;
  /** For prose from a model that can `weigh`: end at the first line break, or after this many sentences. */
  maxSentences?: number;
}

export interface Written {
  text: string;
  /** For enum fields of a JSON reply, by JSON Pointer: each value's probability, where the provider gives them. */
  chances?: Record<string, Record<string, number>>;
  /** The exact version that answered. */
  version: string;
  usage: Usage;
}

/** Several questions that share a beginning, each answered by the odds of the reply's next token. */
export interface WeighRequest {
  /** The last message is the user's, and each question in turn completes it. */
  messages: Message[];
  questions: string[];
  /** Words that the reply is taken to begin with, before the label. */
  opening?: string;
  /** Their first tokens must differ. */
  labels: string[];
}

export interface Weighed {
  /** For each question, each label's probability, summing to 1. */
  chances: number[][];
  version: string;
  usage: Usage;
}

/** A chat model. Calls reject with a `ModelError`, or with the signal's reason once it aborts. */
export interface Model {
  readonly info: ModelInfo;
  /** Exact where the tokenizer is at hand, otherwise an estimate that errs high. */
  countTokens(text: string): number;
  /** The most tokens that a call may be charged for, where that is more than its text and its reply. */
  ceiling?(request: WriteRequest): Usage;
  write(request: WriteRequest, signal?: AbortSignal): Promise<Written>;
  /** Present where the engine can read the model's token probabilities directly. */
  weigh?(request: WeighRequest, signal?: AbortSignal): Promise<Weighed>;
  close(): Promise<void>;
}

/** The spec of the embedder that needs no model, file or network. */
export const BY_WORDS = "local:words";

export interface Embedder {
  /** `spec` and `recipient` are as for a model. */
  readonly info: { spec: string; recipient: string | null };
  /** One unit vector for each text, however long. A text's vector does not depend on the others in the call. */
  embed(texts: readonly string[], signal?: AbortSignal): Promise<Float32Array[]>;
  close(): Promise<void>;
}

/** Holds requests to hosted models to limits that several processes share. */
export interface Pace {
  /**
   * Resolves when a request may be sent, with what to call once it is over. That is given the wait that the server
   * asked for, if it did.
   */
  admit(service: { spec: string; recipient: string }, signal: AbortSignal): Promise<(holdMs?: number) => void>;
}

/** What opening a model may use and report. */
export interface Host {
  env: Record<string, string | undefined>;
  /** A line for the user: which model was taken and why, a wait, a warning. */
  say(message: string): void;
  /** Progress of long work such as a download, in any unit. */
  progress(task: string, done: number, total: number): void;
  signal?: AbortSignal;
  pace?: Pace;
}
