import { BY_WORDS, type Embedder, type Host, type Model, type ModelInfo, type ModelSettings } from "../core/model.ts";
import { openHostedEmbedder } from "./hosted/embedder.ts";
import { describeHostedModel, openHostedModel } from "./hosted/model.ts";
import { isLocal, parseSpec } from "./spec.ts";
import { wordsEmbedder } from "./words.ts";

/** Opening a hosted model may ask its server about it, but generates nothing. */
export async function openModel(settings: ModelSettings, host: Host): Promise<Model> {
  if (isLocal(settings.spec)) return (await import("./local/chat.ts")).openLocalModel(settings, host);
  const { provider, name } = parseSpec(settings.spec);
  return openHostedModel(provider, name, settings, host);
}

/** What is known of a model without a key, a network call or a download. */
export async function describeModel(settings: ModelSettings, host: Host): Promise<ModelInfo> {
  if (isLocal(settings.spec)) return (await import("./local/chat.ts")).describeLocalModel(settings, host);
  const { provider, name } = parseSpec(settings.spec);
  return describeHostedModel(provider, name, settings, host);
}

export async function openEmbedder(spec: string, host: Host): Promise<Embedder> {
  if (spec === BY_WORDS) return wordsEmbedder;
  if (isLocal(spec)) return (await import("./local/embedder.ts")).openLocalEmbedder(spec, host);
  const { provider, name } = parseSpec(spec);
  return openHostedEmbedder(provider, name, host);
}
