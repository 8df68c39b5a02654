import { stat } from "node:fs/promises";
import type { Host } from "../../core/model.ts";
import { localModelFile, modelSource } from "./file.ts";
import { checkedGguf } from "./gguf-header.ts";
import { HubError, isListed, listHubFiles } from "./hub.ts";
import { readCheckpoint } from "./safetensors.ts";
import { type Candidate, describeHardware, type Hardware, SHORTLIST, usableModels } from "./shortlist.ts";

/** A name that opens the same model from any folder, or undefined for bare `local`. */
export function nameIn(spec: string): string | undefined {
  if (spec === "local") return undefined;
  const source = modelSource(spec.replace(/^local:/, ""));
  return ["repo" in source ? source.repo : source.path, source.quantisation].filter(Boolean).join(":");
}

/** Takes the first of the candidates that the cache or the hub gives, and says which before any long download. */
export async function chooseModel(
  candidates: Candidate[],
  hardware: Hardware,
  host: Host,
): Promise<{ name: string; file: string }> {
  let failure: HubError | undefined;
  for (const { name } of candidates) {
    const repo = name.replace(/:.*/, "");
    if (failure?.reason === "unreachable" && !isListed(repo, host)) continue;
    if (failure) host.say(`${failure.summary} Trying a smaller model.`);
    try {
      await listHubFiles(repo, host);
      const best = failure ? "the best model at hand" : "the best model on the short list";
      host.say(`Using ${name}, ${best} that runs at a usable speed on ${describeHardware(hardware)}.`);
      return { name, file: await localModelFile(name, host) };
    } catch (error) {
      if (!(error instanceof HubError)) throw error;
      failure = error;
    }
  }
  throw failure;
}

/** What would be opened, and about how large it is, without the network. */
export async function foreseeModel(spec: string, hardware: Hardware): Promise<Candidate> {
  const name = nameIn(spec) ?? usableModels(hardware)[0]?.name ?? "";
  const listed = SHORTLIST.find((candidate) => candidate.name === name);
  if (listed) return listed;
  const source = modelSource(name);
  const billions = "path" in source ? await billionsOnDisk(source.path) : billionsInName(source.repo);
  const fourBits = /Q4/i.test(name) || (/GGUF$/i.test(name) && "repo" in source);
  return { name, billions, gigabytes: billions * (fourBits ? 0.6 : 1.06) };
}

async function billionsOnDisk(path: string): Promise<number> {
  const isFolder = (await stat(path)).isDirectory();
  const { readGgufFileInfo } = await import("node-llama-cpp");
  try {
    const shapes = isFolder
      ? [...(await readCheckpoint(path)).values()].map(({ shape }) => shape)
      : (
          (await readGgufFileInfo(checkedGguf(path), { sourceType: "filesystem", logWarnings: false }))
            .fullTensorInfo ?? []
        ).map(({ dimensions }) => dimensions.map(Number));
    return shapes.reduce((sum, shape) => sum + shape.reduce((product, length) => product * length, 1), 0) / 1e9;
  } catch {
    // Opening it will say what is wrong.
    return billionsInName(path);
  }
}

/** Hub names nearly always give the size, as in `Qwen3-4B`. Otherwise a middling one is assumed. */
function billionsInName(name: string): number {
  const [, number, unit = ""] = name.match(/(?<![a-z\d.])(\d+(?:\.\d+)?)([bm])(?![a-z])/i) ?? [];
  return number ? Number(number) / (unit.toLowerCase() === "m" ? 1000 : 1) : 4;
}
