import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { checkpointFolder } from "../src/models/local/file.ts";
import { environmentFor } from "../src/training/trainer/environment.ts";

export const SMALLEST = "HuggingFaceTB/SmolLM2-135M-Instruct";
export const HOST = { env: process.env, say() {}, progress() {} };

/** For `skipIf`. It is never true in CI. The packages take gigabytes, so elsewhere no test fetches them. */
export const lacksTrainer = !process.env.CI && !(await environmentFor(HOST).catch(() => null))?.isReady;
if (lacksTrainer) console.warn("SKIPPED: the trainer's tests need Python. Set it up with: npm run trainer -- pytest");

/** A brief in which two agents play, with little thought. */
export const gameBrief = (play = {}, more = {}) => ({
  question: "Which action?",
  seats: [{ name: "Ann" }, { name: "Bob" }],
  mind: { thinking: false, memory: false },
  agenda: [{ play: { game: { generate: {} }, ...play } }],
  ...more,
});

export const trainingFile = (more = {}) =>
  stringify({ signal: "actions", brief: gameBrief(), cases: { train: 3, test: 2 }, ...more });

export const rowsOf = (text: string) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

/** The smallest real model with its first layer alone. It talks rubbish, and quickly. */
export async function stump(folder: string): Promise<string> {
  const whole = await checkpointFolder(SMALLEST, HOST);
  const bytes = readFileSync(join(whole, "model.safetensors"));
  const start = 8 + Number(bytes.readBigUInt64LE());
  const [header, parts] = [{}, []];
  let end = 0;
  for (const [name, tensor] of Object.entries(JSON.parse(bytes.toString("utf8", 8, start)))) {
    if (!/^model\.(?!layers\.[1-9])/.test(name)) continue;
    const [from, to] = tensor.data_offsets;
    header[name] = { ...tensor, data_offsets: [end, end + to - from] };
    parts.push(bytes.subarray(start + from, start + to));
    end += to - from;
  }
  const json = JSON.stringify(header);
  const [size, text] = [Buffer.alloc(8), json.padEnd(8 * Math.ceil(json.length / 8))];
  size.writeBigUInt64LE(BigInt(text.length));
  mkdirSync(folder);
  writeFileSync(join(folder, "model.safetensors"), Buffer.concat([size, Buffer.from(text), ...parts]));
  const config = JSON.parse(readFileSync(join(whole, "config.json"), "utf8"));
  writeFileSync(join(folder, "config.json"), JSON.stringify({ ...config, num_hidden_layers: 1 }));
  for (const name of ["tokenizer.json", "tokenizer_config.json"]) copyFileSync(join(whole, name), join(folder, name));
  return `local:${folder}`;
}
