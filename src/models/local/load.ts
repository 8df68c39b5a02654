import type { LlamaContext, LlamaModel } from "node-llama-cpp";
import { InputError } from "../../core/errors.ts";
import type { Host } from "../../core/model.ts";
import { explainFailure, FREE_THREADS, sharedLlama } from "./runtime.ts";
import { mainMemory } from "./shortlist.ts";

export const DEFAULT_CONTEXT_TOKENS = 8192;
const MOST_SEQUENCES = 4;

export async function loadModel(file: string, host: Host): Promise<LlamaModel> {
  const llama = await sharedLlama(host);
  try {
    return await llama.loadModel({
      modelPath: file,
      loadSignal: host.signal,
      gpuLayers: { fitContext: { contextSize: DEFAULT_CONTEXT_TOKENS / 2 } },
    });
  } catch (error) {
    host.signal?.throwIfAborted();
    throw new InputError(`The model cannot be loaded (${explainFailure(error)}).`, {
      file,
      fix: "If the file is damaged, delete it and fetch it again; otherwise choose another model.",
    });
  }
}

/** A context of up to `tokens`, with spare sequences to cache prompts in where memory is plentiful. */
export async function createContext(
  model: LlamaModel,
  tokens: number,
  file: string,
  most = MOST_SEQUENCES,
): Promise<LlamaContext> {
  const { llama } = model;
  const size = Math.min(tokens, model.trainContextSize);
  // A batch cannot be interrupted, and a CPU reads small ones as fast as large ones.
  const batchSize = llama.gpu ? 512 : 128;
  try {
    const { cpuRam, gpuVram } = await model.fileInsights.estimateContextResourceRequirementsV2({
      contextSize: size,
      modelGpuLayers: model.gpuLayers,
      batchSize,
    });
    const room = llama.gpu ? (await llama.getVramState()).free / 3 : mainMemory() / 12;
    return await model.createContext({
      contextSize: { min: Math.min(size, 2048), max: size },
      sequences: Math.max(1, Math.min(most, Math.floor(room / (cpuRam + gpuVram)))),
      batchSize,
      threads: FREE_THREADS,
    });
  } catch (error) {
    throw new InputError(`The model cannot be started (${explainFailure(error)}).`, {
      file,
      fix: "Free some memory, or choose a smaller model or context.",
    });
  }
}
