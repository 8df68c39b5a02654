import { existsSync } from "node:fs";
import { readdir, realpath, rm, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { sha256 } from "../../core/digest.ts";
import { InputError } from "../../core/errors.ts";
import type { Host } from "../../core/model.ts";
import { cacheFolder, makeOnce } from "./cache.ts";
import { convertCheckpoint, FILE_TYPES, type Quantisation, readConfig } from "./convert.ts";
import { writeGguf } from "./gguf.ts";
import { checkedGguf } from "./gguf-header.ts";
import { downloadHubFiles, type HubFile, isHubName, listHubFiles } from "./hub.ts";

/** Raise this when the converter's output changes, so that cached files are made again. */
const CONVERTER_VERSION = 1;
const CHECKPOINT_FILE =
  /^(config\.json|tokenizer(_config)?\.json|chat_template\.jinja|model(-\d+-of-\d+)?\.safetensors(\.index\.json)?)$/;
const PREFERRED = ["Q4_K_M", "Q4_0", "Q5_K_M", "Q8_0"];
const SHARD = /-\d{5}-of-\d{5}(?=\.gguf$)/i;

/** Either `path` on disk or `repo` on the hub, with what followed a colon. */
export type ModelSource = ({ path: string } | { repo: string }) & { quantisation?: string };

export function modelSource(nameOrPath: string): ModelSource {
  const onDisk = (name: string): string => resolve(name.replace(/^~(?=[\\/])/, homedir()));
  if (nameOrPath && existsSync(onDisk(nameOrPath))) return { path: onDisk(nameOrPath) };
  const [, name = nameOrPath, quantisation] = nameOrPath.match(/^(.+):([\w.-]+)$/) ?? [];
  if (name && existsSync(onDisk(name))) return { path: onDisk(name), quantisation };
  if (isHubName(name) && !name.endsWith(".gguf")) return { repo: name, quantisation };
  throw new InputError(`There is no model at "${nameOrPath}".`, {
    fix: "After local:, give a hub name (OWNER/NAME), a GGUF file or a checkpoint folder.",
  });
}

/** The GGUF file for a hub name, a GGUF file or a checkpoint folder, downloaded and converted at most once. */
export async function localModelFile(nameOrPath: string, host: Host): Promise<string> {
  const source = modelSource(nameOrPath);
  if ("repo" in source) return fromHub(source.repo, source.quantisation, host);
  if (!(await stat(source.path)).isDirectory()) return checkedGguf(source.path);
  const names = await readdir(source.path);
  const [gguf] = names.includes("config.json") ? [] : chooseGguf(names, source.quantisation, source.path);
  if (gguf) return checkedGguf(join(source.path, gguf));
  const inner = join(source.path, "model");
  if (!names.includes("config.json") && existsSync(join(inner, "config.json"))) {
    throw new InputError("The checkpoint is one folder further in.", { file: source.path, fix: `Give local:${inner}` });
  }
  return fromFolder(source.path, convertible(source.quantisation), host);
}

/** The folder of a model's safetensors checkpoint, which is what can be trained. It is downloaded at most once. */
export async function checkpointFolder(nameOrPath: string, host: Host): Promise<string> {
  const source = modelSource(nameOrPath);
  if ("path" in source) return source.path;
  const parts = (await listHubFiles(source.repo, host)).filter(({ path }) => CHECKPOINT_FILE.test(path));
  if (parts.some(({ path }) => path.endsWith(".safetensors"))) return downloadHubFiles(source.repo, parts, host);
  throw new InputError(`${source.repo} holds no model.safetensors.`, { fix: "Name the model that it was made from." });
}

async function fromHub(repo: string, wanted: string | undefined, host: Host): Promise<string> {
  const files = await listHubFiles(repo, host);
  const paths = files.map(({ path }) => path);
  const ggufs = chooseGguf(paths, wanted, repo);
  if (ggufs[0]) {
    const shards = files.filter(({ path }) => ggufs.includes(path));
    return join(await downloadHubFiles(repo, shards, host), ggufs[0]);
  }
  const parts = files.filter(({ path }) => CHECKPOINT_FILE.test(path));
  const isWeights = ({ path }: HubFile): boolean => path.endsWith(".safetensors");
  if (!parts.some(isWeights)) {
    throw new InputError(`${repo} holds neither GGUF files nor model.safetensors.`, { fix: "Name another model." });
  }
  const quantisation = convertible(wanted);
  const target = convertedPath(
    repo,
    repo,
    quantisation,
    parts.map(({ oid }) => oid),
    host,
  );
  return makeOnce(target, host, async (partial) => {
    await readConfig(
      await downloadHubFiles(
        repo,
        parts.filter((file) => !isWeights(file)),
        host,
      ),
    );
    const folder = await downloadHubFiles(repo, parts, host);
    await writeGguf(partial, await convertCheckpoint(folder, quantisation), `Converting ${basename(repo)}`, host);
  });
}

async function fromFolder(folder: string, quantisation: Quantisation, host: Host): Promise<string> {
  const names = (await readdir(folder)).filter((name) => CHECKPOINT_FILE.test(name)).sort();
  const stamps = names.map(async (name) => {
    const stats = await stat(join(folder, name)).catch(() => undefined);
    return [name, stats?.size, stats?.mtimeMs, stats?.ctimeMs].join();
  });
  const target = convertedPath(folder, await realpath(folder), quantisation, await Promise.all(stamps), host);
  return makeOnce(target, host, async (partial) => {
    await writeGguf(partial, await convertCheckpoint(folder, quantisation), `Converting ${basename(folder)}`, host);
    // Earlier states of a folder in training would otherwise fill the disk.
    for (const name of await readdir(dirname(target))) {
      if (name.endsWith(".gguf")) await rm(join(dirname(target), name), { force: true }).catch(() => {});
    }
  });
}

function convertedPath(name: string, origin: string, quantisation: string, state: string[], host: Host): string {
  const digest = (text: string): string => sha256(text).slice(0, 12);
  const file = `${basename(name)}-${quantisation}-${digest([CONVERTER_VERSION, ...state].join("\n"))}.gguf`;
  return join(cacheFolder(host.env), "converted", digest(`${origin}:${quantisation}`), file);
}

function convertible(wanted = "Q8_0"): Quantisation {
  const known = Object.keys(FILE_TYPES) as Quantisation[];
  const found = known.find((name) => name === wanted.toUpperCase());
  if (found) return found;
  throw new InputError(`A checkpoint cannot be converted to ${wanted}.`, { fix: `Choose from ${known.join(", ")}.` });
}

/** The wanted GGUF file among `paths`, or all its shards in order. Empty if there is no GGUF file. */
function chooseGguf(paths: string[], wanted: string | undefined, where: string): string[] {
  const ggufs = paths.filter((path) => /\.gguf$/i.test(path) && !/mmproj|imatrix/i.test(path)).sort();
  const models = [...new Set(ggufs.map((path) => path.replace(SHARD, "")))];
  if (models.length === 0) return [];
  const named = (ending: string): string | undefined =>
    models.find((model) => new RegExp(`(^|[-._/])${ending.replaceAll(".", "\\.")}(\\.gguf)?$`, "i").test(model));
  const model = wanted ? named(wanted) : models.length === 1 ? models[0] : PREFERRED.map(named).find(Boolean);
  if (!model) {
    throw new InputError(wanted ? `There is no ${wanted} file.` : "There are several GGUF files.", {
      file: where,
      fix: `After a colon, name one of ${models.map((path) => basename(path)).join(", ")}.`,
    });
  }
  return ggufs.includes(model) ? [model] : ggufs.filter((path) => path.replace(SHARD, "") === model);
}
