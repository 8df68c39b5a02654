import { ModelError } from "../../core/errors.ts";
import { checkImages, IMAGE_TOKENS, imagesIn } from "../../core/images.ts";
import type { Host, Message, Model, ModelInfo, ModelSettings, Usage, WriteRequest, Written } from "../../core/model.ts";
import { estimateTokens } from "../tokens.ts";
import { chancesIn, hasChances, TOP_LOGPROBS } from "./chances.ts";
import { addressOf, type Connection, connect, recipientOf } from "./connection.ts";
import { Features, type May } from "./features.ts";
import { blamingImages, withImagesFromUser } from "./images.ts";
import type { Call, Chat, Provider, Reply } from "./provider.ts";
import { jsonIn, withoutThoughts } from "./reply.ts";
import { Retrier } from "./retry.ts";
import { limitsInWords, withSchemaInPrompt } from "./schema.ts";

const THINKING_TOKENS = { none: 1024, minimal: 1024, low: 4096, medium: 16_384, high: 32_768 };
const TIMEOUT_SECONDS = { usual: 120, slow: 600 };
export const SMALL_PARAMETERS = 3e9;
/** Past these llama.cpp's server ignores the whole schema, and Ollama's runner crashes. */
const GRAMMAR_LIMITS = { length: 1999, items: 1999 };
const PROBE: WriteRequest = { messages: [{ role: "user", content: "Say OK." }], maxTokens: 16, seed: 0 };

export async function describeHostedModel(
  provider: Provider,
  name: string,
  settings: ModelSettings,
  host: Host,
  reported: Chat["reported"] = {},
): Promise<ModelInfo> {
  const url = addressOf(provider, settings.endpoint, host);
  const facts = await provider.facts(name, url);
  const relay = reported.relay ?? facts.relay;
  const contextTokens = settings.contextTokens ?? reported.contextTokens ?? facts.contextTokens;
  // A server that says it takes no images may drop them without a word, so no setting overrules it.
  const seesImages = reported.seesImages !== false && (settings.images ?? reported.seesImages ?? facts.seesImages);
  return {
    spec: `${provider.id}:${name}`,
    recipient: recipientOf(provider, url) + (relay ? `, which passes them to ${relay}` : ""),
    contextTokens: Math.min(contextTokens, reported.contextTokens ?? contextTokens),
    price: settings.price ?? facts.price,
    small: reported.parameters !== undefined && reported.parameters < SMALL_PARAMETERS,
    ...(seesImages !== undefined && { seesImages }),
  };
}

export async function openHostedModel(
  provider: Provider,
  name: string,
  settings: ModelSettings,
  host: Host,
): Promise<Model> {
  const connection = connect(provider, name, settings, host);
  const chat = await provider.chat(name, connection, settings);
  const info = await describeHostedModel(provider, name, settings, host, chat.reported);
  return hostedModel({ info, name, chat, connection, settings, host });
}

interface Parts {
  info: ModelInfo;
  name: string;
  chat: Chat;
  connection: Connection;
  settings: ModelSettings;
  host: Host;
}

interface Answered extends Reply {
  usage: Usage;
  /** The server was given the schema to enforce. */
  constrained: boolean;
}

/** A closure and not a class, so that printing a model can never show its key. */
function hostedModel({ info, name, chat, connection, settings, host }: Parts): Model {
  let thinks = chat.thinks;
  let ignoresSchemas = false;
  const warned = new Set<string>();
  const features = new Features(chat.lacks, (what) => host.say(`${info.spec} does not take ${what}.`));
  const timeoutSeconds = (): number => {
    const slow = thinks || chat.queues || (settings.reasoning ?? "none") !== "none";
    return settings.timeoutSeconds ?? (slow ? TIMEOUT_SECONDS.slow : TIMEOUT_SECONDS.usual);
  };
  const retrier = new Retrier(connection, host, timeoutSeconds, (signal) => send(PROBE, signal));

  function callFor({ messages, schema, maxTokens, seed }: WriteRequest, may: May): Call {
    const json = schema && formatFor(schema, may);
    const spelt =
      schema && (typeof json !== "object" || ignoresSchemas) ? withSchemaInPrompt(messages, schema) : messages;
    const reasoning = reasoningFor(settings, may);
    const reasons = (thinks || (reasoning ?? "none") !== "none") && may("thinking_room");
    // The prompt and the whole limit must fit the context together, or some servers reject the request.
    const room = reasons ? Math.max(0, info.contextTokens - tokensIn(spelt) - maxTokens) : 0;
    return {
      messages: withImagesFromUser(spelt),
      json,
      maxTokens,
      thinkingTokens: Math.min(room, THINKING_TOKENS[reasoning ?? "medium"]),
      limitField: may("max_tokens") ? "max_tokens" : "max_completion_tokens",
      logprobs: schema && hasChances(schema) && may("logprobs") ? TOP_LOGPROBS : undefined,
      // Google takes 31 bits, and to llama.cpp all 32 set mean "any".
      seed: may("seed") ? seed & 0x7fffffff : undefined,
      temperature: settings.temperature !== undefined && may("temperature") ? settings.temperature : undefined,
      reasoning,
    };
  }

  function send(request: WriteRequest, signal: AbortSignal): Promise<Answered> {
    return features.negotiate(async (may) => {
      const call = callFor(request, may);
      const reply = await chat.generate(call, signal).catch((error: unknown) => {
        throw imagesIn(call.messages).length > 0 ? blamingImages(error, name) : error;
      });
      const text = withoutThoughts(reply.text);
      thinks ||= reply.thought || text !== reply.text.trim();
      for (const warning of reply.warnings ?? []) {
        if (!warned.has(warning)) host.say(`${info.spec}: ${warning}`);
        warned.add(warning);
      }
      const input = reply.usage.input || tokensIn(call.messages);
      const output = reply.usage.output || estimateTokens(reply.text);
      return { ...reply, text, usage: { input, output }, constrained: typeof call.json === "object" };
    });
  }

  async function write(request: WriteRequest, signal?: AbortSignal): Promise<Written> {
    checkImages(info, request.messages);
    const hadRoom = thinks || (settings.reasoning ?? "none") !== "none";
    const ask = (): Promise<Answered> => retrier.call((each) => send(request, each), signal);
    let reply = await ask();
    let { usage } = reply;
    // A model not known to reason has just spent the reply's room on doing so, or a server has lost the reply.
    if (reply.end === "cut-off" ? thinks && !hadRoom : reply.end !== "refused" && !reply.text) {
      reply = await ask();
      usage = { input: usage.input + reply.usage.input, output: usage.output + reply.usage.output };
    }

    const text = connection.redact(reply.text);
    const version = connection.redact(reply.version || name);
    if (reply.end === "refused") {
      throw new ModelError(
        "refused",
        `${info.spec} declined to answer${text ? `: ${text.slice(0, 300)}` : "."}`,
        usage,
      );
    }
    if (reply.end === "cut-off") {
      throw new ModelError(
        "cut-off",
        `The reply of ${info.spec} was cut off after ${reply.usage.output} tokens.`,
        usage,
      );
    }
    if (!text) throw new ModelError("failed", `The reply of ${info.spec} was empty.`, usage);
    if (!request.schema) return { text, version, usage };

    const json = jsonIn(text, request.schema);
    // Some servers take `response_format` and do nothing with it.
    ignoresSchemas ||= reply.constrained && !json.fits;
    const chances = json.fits && reply.tokens && chancesIn(json.text, request.schema, reply.tokens);
    return { text: json.text, ...(chances && { chances }), version, usage };
  }

  function ceiling(request: WriteRequest): Usage {
    const { messages, schema, maxTokens } = request;
    const input = tokensIn(schema ? withSchemaInPrompt(messages, schema) : messages);
    const reasons = thinks || (settings.reasoning ?? "none") !== "none";
    return { input, output: maxTokens + (reasons ? THINKING_TOKENS[settings.reasoning ?? "medium"] : 0) };
  }

  return { info, countTokens: estimateTokens, ceiling, write, close: async () => retrier.close() };
}

function formatFor(schema: NonNullable<WriteRequest["schema"]>, may: May): Call["json"] {
  if (!may("json_schema")) return may("json_object") ? "object" : undefined;
  const limited = /"(maxLength|minItems|maxItems)":/.test(JSON.stringify(schema));
  return limited && !may("limits") ? limitsInWords(schema) : limitsInWords(schema, GRAMMAR_LIMITS);
}

function reasoningFor({ reasoning }: ModelSettings, may: May): Call["reasoning"] {
  if (!reasoning || !may("reasoning")) return undefined;
  return (reasoning === "none" || reasoning === "minimal") && !may("least_reasoning") ? "low" : reasoning;
}

function tokensIn(messages: Message[]): number {
  return messages.reduce(
    (sum, { content }) => sum + estimateTokens(content) + 8,
    imagesIn(messages).length * IMAGE_TOKENS,
  );
}
