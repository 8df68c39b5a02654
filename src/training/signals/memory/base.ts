import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "../../../core/errors.ts";
import { BY_WORDS, type Host } from "../../../core/model.ts";
import { sum } from "../../../maths/statistics.ts";
import { embedderNameIn } from "../../../models/local/embedder.ts";
import { type Checkpoint, readEncoder } from "../../../models/local/encoder/encoder.ts";
import { modelSource } from "../../../models/local/file.ts";
import { hubFolder } from "../../../models/local/hub.ts";
import { isLocal } from "../../../models/spec.ts";
import { modelSettings } from "../../../run/models.ts";
import type { Base, Request } from "../../course.ts";

// The embedder that a training starts from.

export interface EmbedderBase extends Base {
  checkpoint(host: Host): Promise<Checkpoint>;
}

/** For one that is not yet downloaded: the size of BERT-base, and of the default for other languages. */
const USUAL_BILLIONS = 0.12;

const faultIn =
  ({ training, embedder }: Request) =>
  (cause: string, fix?: string): InputError =>
    embedder
      ? new InputError(`--embedder: ${cause}`, { fix })
      : training.fault([training.model ? "model" : "brief"], cause, fix);

/** The flag's, else the file's `model`. Without either, it is left to the brief. */
export function embedderNamed(request: Request): string | undefined {
  const { training, embedder } = request;
  const given = embedder ?? training.model;
  if (typeof given === "object" && Object.keys(given).length > 1) {
    throw faultIn(request)("An embedder takes no settings.", 'Give its name alone, and a chat model in the "brief".');
  }
  return given && modelSettings(given, embedder ? "." : dirname(training.file), faultIn(request)).spec;
}

/** By the size of its weights, at four bytes each. */
async function billionsIn(folder: string): Promise<number> {
  const names = existsSync(folder) ? (await readdir(folder)).filter((name) => name.endsWith(".safetensors")) : [];
  const sizes = await Promise.all(names.map(async (name) => (await stat(join(folder, name))).size));
  return sum(sizes) / 4e9 || USUAL_BILLIONS;
}

export async function embedderBaseOf(spec: string, request: Request): Promise<EmbedderBase> {
  const name = embedderNameIn(spec);
  const checkpoint = (host: Host): Promise<Checkpoint> => readEncoder(name, "embed", host, true);
  const reading = { checkpoint, folder: async (host: Host) => (await checkpoint(host)).folder };
  if (!isLocal(spec) || spec === BY_WORDS) {
    if (request.dataOnly) return { ...reading, spec, billions: 0 };
    const fix = "Give local:OWNER/NAME or local:FOLDER, or --data-only to tune it elsewhere.";
    throw faultIn(request)(`Only a sentence model on this machine can be trained, and ${spec} is none.`, fix);
  }
  const source = modelSource(name);
  // A folder that cannot be run is refused at once. A hub model's settings are checked before its weights are fetched.
  const folder = "path" in source ? await reading.folder(request.host) : hubFolder(source.repo, request.host.env);
  return { ...reading, spec: `local:${name}`, billions: await billionsIn(folder) };
}
