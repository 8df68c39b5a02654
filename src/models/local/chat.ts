import { basename } from "node:path";
import type { LlamaContext, Token } from "node-llama-cpp";
import { ModelError } from "../../core/errors.ts";
import { checkImages } from "../../core/images.ts";
import type { Host, Model, ModelInfo, ModelSettings } from "../../core/model.ts";
import { chooseModel, foreseeModel, nameIn } from "./choose.ts";
import { localModelFile } from "./file.ts";
import { createContext, DEFAULT_CONTEXT_TOKENS, loadModel } from "./load.ts";
import { type ChatEncoder, chatEncoder, plainTokens } from "./prompt.ts";
import { CallQueue } from "./queue.ts";
import { explainFailure } from "./runtime.ts";
import { estimateSpeed, readHardware, usableModels } from "./shortlist.ts";
import { Speedometer } from "./speed.ts";
import { generate, type Turn } from "./turn.ts";
import { spellLabels, weighLabels } from "./weigh.ts";
import { openingStem, writeReply } from "./write.ts";

const DEFAULT_TEMPERATURE = 0.7;
const SMALL_BELOW_BILLIONS = 3;

/** For dry runs: nothing is downloaded and no model is loaded, so the speed is an estimate. */
export async function describeLocalModel(settings: ModelSettings, host: Host): Promise<ModelInfo> {
  const hardware = await readHardware(host);
  const foreseen = await foreseeModel(settings.spec, hardware);
  const contextTokens = settings.contextTokens ?? DEFAULT_CONTEXT_TOKENS;
  return {
    ...infoOf(settings, foreseen.name, foreseen.billions),
    contextTokens,
    speed: estimateSpeed(foreseen, hardware),
  };
}

export async function openLocalModel(settings: ModelSettings, host: Host): Promise<Model> {
  const unused = (["endpoint", "options", "reasoning", "images"] as const).filter(
    (key) => (settings[key] || "none") !== "none",
  );
  if (unused.length > 0) host.say(`A local model ignores these settings: ${unused.join(", ")}.`);
  const named = nameIn(settings.spec);
  // Asked first, so that nothing is downloaded where llama.cpp cannot run.
  const hardware = await readHardware(host);
  const { name, file } = named
    ? { name: named, file: await localModelFile(named, host) }
    : await chooseModel(usableModels(hardware), hardware, host);
  const model = await loadModel(file, host);
  try {
    const encode = chatEncoder(model, name);
    const wanted = settings.contextTokens ?? DEFAULT_CONTEXT_TOKENS;
    const context = await createContext(model, wanted, name, settings.cachedPrompts);
    const contextTokens = Math.min(wanted, context.contextSize);
    if (settings.contextTokens && contextTokens < wanted)
      host.say(`${name} can hold only ${contextTokens} tokens here.`);
    const info = { ...infoOf(settings, name, model.fileInsights.totalParameters / 1e9), contextTokens };
    return await serve({ context, encode, info, version: basename(file, ".gguf") }, settings, host);
  } catch (error) {
    await model.dispose();
    throw error;
  }
}

function infoOf(settings: ModelSettings, name: string, billions: number): Omit<ModelInfo, "contextTokens"> {
  return {
    spec: `local:${name}`,
    recipient: null,
    price: settings.price ?? { input: 0, output: 0 },
    small: billions < SMALL_BELOW_BILLIONS,
    seesImages: false,
    temperature: settings.temperature ?? DEFAULT_TEMPERATURE,
  };
}

interface Loaded {
  context: LlamaContext;
  encode: ChatEncoder;
  info: ModelInfo;
  version: string;
}

async function serve({ context, encode, info, version }: Loaded, settings: ModelSettings, host: Host): Promise<Model> {
  const { model } = context;
  const queue = new CallQueue(Array.from({ length: context.totalSequences }, () => context.getSequence()));
  const speedometer = new Speedometer();
  // Weighing involves no chance, and the seats of one ask often put the very same questions.
  let lastWeighed: { key: string; chances: number[][] } | undefined;

  function call<T>(prompt: Token[], signal: AbortSignal | undefined, work: (turn: Turn) => Promise<T>): Promise<T> {
    return queue.add(prompt, signal, async (sequence, stopped) => {
      const limit = settings.timeoutSeconds
        ? AbortSignal.timeout(Math.ceil(settings.timeoutSeconds * 1000))
        : undefined;
      try {
        return await work({ sequence, speedometer, signal: limit ? AbortSignal.any([stopped, limit]) : stopped });
      } catch (error) {
        if (error instanceof ModelError || stopped.aborted) throw error;
        if (limit?.aborted) throw new ModelError("failed", `No reply came within ${settings.timeoutSeconds} seconds.`);
        await sequence.clearHistory();
        throw new ModelError("failed", `llama.cpp failed (${explainFailure(error)}).`);
      } finally {
        info.speed = speedometer.speed;
      }
    });
  }

  /** Past its end, node-llama-cpp would silently drop the start of the prompt. */
  function checkRoom(prompt: Token[], reply: number): void {
    if (prompt.length + reply <= info.contextTokens) return;
    const need = `${prompt.length} tokens of prompt and ${reply} of reply`;
    throw new ModelError("too-long", `${need} exceed the model's context of ${info.contextTokens}.`);
  }

  await queue.add([], host.signal, (sequence, signal) => warmUp({ sequence, speedometer, signal }));
  info.speed = speedometer.speed;

  return {
    info,
    countTokens: (text) => plainTokens(model, text).length,

    async write(request, signal) {
      queue.checkOpen();
      checkImages(info, request.messages);
      const prompt = encode(request.messages, request.schema ? "" : openingStem(request.opening));
      checkRoom(prompt, request.maxTokens);
      const temperature = settings.temperature ?? DEFAULT_TEMPERATURE;
      return { ...(await call(prompt, signal, (turn) => writeReply(turn, prompt, request, temperature))), version };
    },

    async weigh({ messages, questions, labels, opening }, signal) {
      queue.checkOpen();
      checkImages(info, messages);
      const spelt = spellLabels(model, labels, opening);
      const beginning = messages.at(-1)?.content ?? "";
      const prompts = questions.map((question) =>
        encode([...messages.slice(0, -1), { role: "user", content: beginning + question }], spelt.opening),
      );
      for (const prompt of prompts) checkRoom(prompt, 1);
      const key = JSON.stringify([prompts, spelt.spellings]);
      return call(prompts[0] ?? [], signal, async (turn) => {
        if (lastWeighed?.key === key) return { chances: lastWeighed.chances, version, usage: { input: 0, output: 0 } };
        lastWeighed = { key, chances: await weighLabels(turn, prompts, spelt.spellings) };
        const input = prompts.reduce((sum, prompt) => sum + prompt.length, 0);
        return { chances: lastWeighed.chances, version, usage: { input, output: questions.length } };
      });
    },

    async close() {
      await queue.close();
      await model.dispose();
    },
  };
}

/** Pages the weights in, untimed, then takes a first measure of the speed. */
async function warmUp(turn: Turn): Promise<void> {
  const prompt = turn.sequence.model.tokenize("The moot met at noon. ".repeat(10)).slice(0, 48);
  const cold = generate({ ...turn, speedometer: new Speedometer() }, prompt.slice(0, 2), {});
  await cold.next();
  await cold.return(undefined);
  let written = 0;
  for await (const _ of generate(turn, prompt, {})) if (++written > 4) break;
  await turn.sequence.clearHistory();
}
