import { existsSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../../../core/errors.ts";
import type { Host } from "../../../core/model.ts";
import { readJsonFile } from "../../../formats/json-file.ts";
import { nameIn } from "../../../models/local/choose.ts";
import { checkpointFolder } from "../../../models/local/file.ts";
import { environmentFor } from "../../trainer/environment.ts";
import { runTrainer } from "../../trainer/process.ts";

// llama.cpp's binding takes tokens and no embeddings, so the trainer serves a model that has a projector.

const NAME = "soft-tokens";
export const SERVED = `compatible:${NAME}`;

export const KINDS = ["numbers", "image"] as const;

/** `projector.json`, as far as the engine decides it. */
const design = z.object({
  base: z.string().startsWith("local:"),
  observe: z.enum(KINDS),
  blind: z.boolean(),
  tokens: z.int().min(1),
  width: z.int().min(1),
});

export type Design = z.infer<typeof design>;

export const weightsIn = (folder: string): string => join(folder, "projector.safetensors");

interface Serving {
  python: string;
  /** The folders of the frozen model, and of its projector if it is to have one. */
  base: string;
  projector: string | null;
  /** 0 for any that is free. */
  port: number;
}

/** Serves for as long as `work` takes, which is given the address and a promise that rejects if the server ends. */
export async function whileServing<T>(
  { python, ...serving }: Serving,
  host: Host,
  work: (endpoint: string, ended: Promise<void>) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "folkmoot-serving-"));
  const [job, log] = [join(folder, "job.json"), join(folder, "server.log")];
  await writeFile(job, JSON.stringify({ name: NAME, ...serving }));
  const done = new AbortController();
  const signal = AbortSignal.any([done.signal, ...(host.signal ? [host.signal] : [])]);
  let ended = Promise.resolve();
  const listening = new Promise<number>((tell, fail) => {
    ended = runTrainer(
      { python, method: "serving", job, log, hear: (told) => void (told.event === "listening" && tell(told.port)) },
      { ...host, signal },
    );
    ended.catch(fail);
  });
  try {
    return await work(`http://127.0.0.1:${await listening}/v1`, ended);
  } finally {
    done.abort();
    // The log of a server that failed is named in its error, and so stays.
    const cause = await ended.catch((error: unknown) => error);
    if (cause === signal.reason) await rm(folder, { recursive: true, force: true });
  }
}

/** `given` is a training's folder, or the `model` in it. */
async function projectorIn(given: string): Promise<Design & { folder: string }> {
  const folder = [given, join(given, "model")].find((one) => existsSync(join(one, "projector.json")));
  if (!folder || !existsSync(weightsIn(folder))) {
    const fix = 'Give the folder of a finished training on the signal "observations". Others run as local:FOLDER.';
    throw new InputError("There is no trained projector here.", { file: given, fix });
  }
  const expected = { what: "as the training wrote it", fix: "Copy it again, or train again." };
  const written = await readJsonFile(join(folder, "projector.json"), design, expected);
  return { ...design.parse(written), folder: resolve(folder) };
}

/** Serves a training's result until the host's signal aborts. */
export async function serveTrained(
  given: string,
  port: number,
  host: Host,
  ready: (served: { endpoint: string; model: string; observe: Design["observe"] }) => void,
): Promise<void> {
  const { folder, base: spec, observe } = await projectorIn(given);
  const python = await (await environmentFor(host)).python();
  const base = await checkpointFolder(nameIn(spec) ?? "", host);
  await whileServing({ python, base, projector: folder, port }, host, (endpoint, ended) => {
    ready({ endpoint, model: SERVED, observe });
    return ended;
  }).catch((error: unknown) => {
    if (!host.signal?.aborted) throw error;
  });
}
