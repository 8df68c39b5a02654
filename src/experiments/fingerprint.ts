import { createHash } from "node:crypto";
import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { digestOf, sha256 } from "../core/digest.ts";
import { isObject } from "../core/json.ts";
import type { ModelSettings } from "../core/model.ts";
import { isModule } from "../report/setup.ts";
import { knownSettings } from "../run/agenda.ts";
import type { Outlook } from "../run/estimate.ts";
import type { Outset } from "../run/outset.ts";

// All that decides what a run does, as one hash. Where its files lie, and how fast or dear its models are, do not.

/** Weights are too large to read on each start, so beyond this a file is known by its size and time. */
const MOST_READ = 50_000_000;
const IMPORT = /(?:\bfrom|\bimport|\brequire|\bnew URL)\s*\(?\s*["'](\.{1,2}\/[^"']+)["']/g;
const ENDINGS = ["", ".ts", ".js", ".mjs", ".cjs", ".json", "/index.ts", "/index.js"];

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** A file's contents, and for a module those of the files that it imports by a relative path. */
function contentsOf(file: string, isTimed = true, seen = new Set<string>()): string {
  const stat = statOf(file);
  if (!stat?.isFile() || seen.has(file)) return "";
  seen.add(file);
  if (stat.size > MOST_READ) return isTimed ? `${stat.size} ${stat.mtimeMs}` : String(stat.size);
  const bytes = readFileSync(file);
  const imported = Array.from(isModule(file) ? bytes.toString().matchAll(IMPORT) : [], ([, name = ""]) => {
    const path = resolve(dirname(file), name);
    const found = [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, "ts")].find((one) =>
      statOf(one)?.isFile(),
    );
    return found ? contentsOf(found, isTimed, seen) : "";
  });
  return createHash("sha256").update(bytes).update(imported.join()).digest("hex");
}

/** With keys in order, and with what each file or checkpoint holds in the place of its name. */
export function settled(value: unknown, folder: string): unknown {
  if (Array.isArray(value)) return value.map((item) => settled(item, folder));
  if (isObject(value)) {
    const keys = Object.keys(value).filter((key) => value[key] !== undefined);
    return { fields: keys.sort().map((key) => [key, settled(value[key], folder)]) };
  }
  if (typeof value !== "string") return value;
  const path = resolve(folder, value.replace(/^local:/, ""));
  const stat = statOf(path);
  if (stat?.isFile() && /[./\\]/.test(value)) return { file: contentsOf(path) };
  if (!stat || !value.startsWith("local:")) return value;
  return { checkpoint: checkpointAt(path) };
}

function checkpointAt(folder: string, isTimed = true): string[] {
  return readdirSync(folder)
    .sort()
    .map((name) => contentsOf(join(folder, name), isTimed));
}

/** A module, after all that it imports by a relative path. */
export function filesOf(module: string): string[] {
  const seen = new Set<string>();
  contentsOf(module, false, seen);
  return [...seen].reverse();
}

/** What a module or a model holds, alike for its copy on another machine. Null if there is none. */
export function markOf(path: string): string | null {
  const stat = statOf(path);
  return stat ? digestOf(stat.isDirectory() ? checkpointAt(path, false) : contentsOf(path, false)) : null;
}

const answering = ({ price: _, timeoutSeconds: __, ...rest }: ModelSettings): ModelSettings => rest;

/** The seed is left out. `folder` is what the brief's paths are relative to. */
export function fingerprintOf({ record, setup }: Outset, { procedures }: Outlook, folder: string): string {
  const { agenda, model, players, concurrency: _, maxCalls: __, recipients: ___, notes: ____, ...rest } = setup;
  const steps = agenda.map((item, index) => {
    const procedure = procedures[index];
    if (!procedure || !("run" in procedure)) return item;
    // To spell out a default changes nothing.
    return {
      ...item,
      version: procedure.version,
      settings: { ...knownSettings(procedure, item.settings), ...item.settings },
    };
  });
  const seats = Object.entries(players).map(([id, player]) => [
    id,
    { ...player, model: player.model && answering(player.model) },
  ]);
  // The events that seat and brief everyone hold all that was read from the brief's tables and documents.
  const briefed = record.events.slice(1).map(digestOf).join();
  return digestOf([
    record.opening.question,
    sha256(briefed),
    settled({ ...rest, steps, seats, model: answering(model) }, folder),
  ]);
}
