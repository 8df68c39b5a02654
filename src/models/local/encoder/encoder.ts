import { readdir, realpath, rm, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Token } from "node-llama-cpp";
import { digestOf } from "../../../core/digest.ts";
import { InputError, ModelError } from "../../../core/errors.ts";
import type { Host } from "../../../core/model.ts";
import { cacheFolder, makeOnce } from "../cache.ts";
import { modelSource } from "../file.ts";
import { type GgufModel, writeGguf } from "../gguf.ts";
import { downloadHubFiles, listHubFiles } from "../hub.ts";
import { explainFailure, FREE_THREADS, sharedLlama } from "../runtime.ts";
import { convertEncoder } from "./convert.ts";
import { type Layout, readLayout, type Use } from "./layout.ts";
import { readVocabulary, type Vocabulary } from "./vocabulary.ts";

/** A BERT or RoBERTa model on disk. */
export interface Checkpoint {
  spec: string;
  folder: string;
  layout: Layout;
  vocabulary: Vocabulary;
}

/** One that is running in llama.cpp. */
export interface Encoder extends Checkpoint {
  /** The pooled output for at most `layout.maxTokens` tokens, the special ones among them. */
  run(tokens: number[], signal?: AbortSignal): Promise<readonly number[]>;
  close(): Promise<void>;
}

/** Raise this when the converter's output changes, so that cached files are made again. */
const CONVERTER_VERSION = 1;
const SETTINGS = /^((\d+_\w+\/)?config|tokenizer|modules|sentence_bert_config)\.json$/;
const WEIGHTS = /^model(-\d+-of-\d+)?\.safetensors(\.index\.json)?$/;

/** Downloads it if need be. Training also wants the tokenizer's settings, which only Python reads. */
export async function readEncoder(nameOrPath: string, use: Use, host: Host, forTraining = false): Promise<Checkpoint> {
  const source = modelSource(nameOrPath);
  const name = "repo" in source ? source.repo : source.path;
  if (source.quantisation || ("path" in source && !(await stat(name)).isDirectory())) {
    const fix = "Give only its hub name, or the folder that holds config.json and model.safetensors.";
    throw new InputError(`"${nameOrPath}" does not name an embedding model's checkpoint.`, { fix });
  }
  const folder = "repo" in source ? await download(name, use, host, forTraining) : name;
  const layout = await readLayout(folder, use);
  return { spec: `local:${name}`, folder, layout, vocabulary: await readVocabulary(folder, layout.config.vocab_size) };
}

export async function openEncoder(nameOrPath: string, use: Use, host: Host): Promise<Encoder> {
  const checkpoint = await readEncoder(nameOrPath, use, host);
  const { folder, layout, vocabulary } = checkpoint;
  const file = await convertOnce(folder, layout, host, () => convertEncoder(folder, layout, vocabulary));
  return { ...checkpoint, ...(await load(file, layout.maxTokens + 1, host)) };
}

/** Settings come first, so that a model of the wrong kind is refused before its weights are fetched. */
async function download(repo: string, use: Use, host: Host, forTraining: boolean): Promise<string> {
  const files = await listHubFiles(repo, host);
  const settings = files.filter(({ path }) => SETTINGS.test(path) || (forTraining && path === "tokenizer_config.json"));
  const weights = files.filter(({ path }) => WEIGHTS.test(path));
  if (weights.length === 0) throw new InputError(`${repo} has no model.safetensors.`, { fix: "Name another model." });
  await readLayout(await downloadHubFiles(repo, settings, host), use);
  return downloadHubFiles(repo, weights, host);
}

async function convertOnce(
  folder: string,
  layout: Layout,
  host: Host,
  convert: () => Promise<GgufModel>,
): Promise<string> {
  const digest = (of: unknown): string => digestOf(of).slice(0, 12);
  const names = (await readdir(folder)).filter((name) => WEIGHTS.test(name) || SETTINGS.test(name)).sort();
  const stats = await Promise.all(names.map((name) => stat(join(folder, name)).catch(() => undefined)));
  const state = digest([CONVERTER_VERSION, layout, stats.map((file) => [file?.size, file?.mtimeMs, file?.ctimeMs])]);
  const home = join(cacheFolder(host.env), "converted", digest([await realpath(folder), "encoder"]));
  return makeOnce(join(home, `${basename(folder)}-${state}.gguf`), host, async (partial) => {
    await writeGguf(partial, await convert(), `Converting ${basename(folder)}`, host);
    const stale = (await readdir(home)).filter((name) => name.endsWith(".gguf"));
    await Promise.allSettled(stale.map((name) => rm(join(home, name))));
  });
}

async function load(modelPath: string, contextSize: number, host: Host): Promise<Pick<Encoder, "run" | "close">> {
  const llama = await sharedLlama(host);
  const failed = (error: unknown): never => {
    host.signal?.throwIfAborted();
    const cause = `llama.cpp cannot run ${modelPath} (${explainFailure(error)}).`;
    throw new ModelError("unavailable", `${cause} If the file is damaged, delete it to have it made again.`);
  };
  const model = await llama.loadModel({ modelPath, loadSignal: host.signal }).catch(failed);
  // An encoder attends both ways, so an input must fit in one batch.
  const context = await model
    .createEmbeddingContext({ contextSize, batchSize: contextSize, threads: FREE_THREADS })
    .catch((error) => model.dispose().then(() => failed(error)));
  return {
    async run(tokens, signal) {
      signal?.throwIfAborted();
      return (await context.getEmbeddingFor(tokens as Token[]).catch(failed)).vector;
    },
    close: () => model.dispose(),
  };
}
