import type { Message, ModelSettings, Price, ReplySchema, Usage } from "../../core/model.ts";
import type { Connection } from "./connection.ts";
import type { Feature } from "./features.ts";

/** What sets one hosted service apart. Retries, fall-backs and the reading of replies are shared. */
export interface Provider {
  /** The first part of a spec. */
  id: string;
  label: string;
  example: string;
  /** Names that give the provider away when a spec lacks it. */
  families?: RegExp;
  /** The first variable that is set counts. */
  key: { variables: string[]; required: boolean };
  url: { variable: string; standard?: string; complete?(address: string): string };
  /** What to do when the server is down, or has no such model. */
  advice?: { down: string; missing(name: string): string };
  /** What is known offline. */
  facts(name: string, url: URL | undefined): Promise<Facts>;
  chat(name: string, connection: Connection, settings: ModelSettings): Promise<Chat>;
  embeddings?(name: string, connection: Connection): Promise<Embeddings>;
}

interface Facts {
  contextTokens: number;
  price: Price | null;
  /** A further host to which the server passes prompts on. */
  relay?: string;
  seesImages?: boolean;
}

export interface Chat {
  /** What the server said of itself when the model was opened. */
  reported?: { contextTokens?: number; parameters?: number; relay?: string; seesImages?: boolean };
  /** It reasons unless told not to. */
  thinks: boolean;
  /** It works through a queue, so a call may wait long for its turn. */
  queues?: boolean;
  /** Never asked for. */
  lacks: Feature[];
  /** One request. It rejects with a `Failure`. */
  generate(call: Call, signal: AbortSignal): Promise<Reply>;
}

export interface Call {
  /** Only the user's hold images. */
  messages: Message[];
  /** A schema to enforce, or "object" for any JSON object. */
  json?: ReplySchema | "object";
  maxTokens: number;
  /** Room for reasoning, on top of `maxTokens`. */
  thinkingTokens: number;
  limitField: "max_tokens" | "max_completion_tokens";
  /** How many likely tokens to list at each position. */
  logprobs?: number;
  seed?: number;
  temperature?: number;
  reasoning?: ModelSettings["reasoning"];
}

export interface TokenOdds {
  token: string;
  logprob: number;
  top_logprobs?: { token: string; logprob: number }[] | null;
}

export interface Reply {
  text: string;
  end: "finished" | "cut-off" | "refused";
  /** Some of the output went on reasoning. */
  thought: boolean;
  /** Output includes reasoning. */
  usage: Partial<Usage>;
  version?: string;
  tokens?: TokenOdds[];
  /** Settings that were ignored. */
  warnings?: string[];
}

export interface Embeddings {
  /** The most estimated tokens to send as one input. */
  pieceTokens: number;
  /** One request. It rejects with a `Failure`. */
  embed(pieces: string[], signal: AbortSignal): Promise<number[][]>;
}
