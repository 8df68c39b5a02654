import { createRequire } from "node:module";
import { isAbsolute } from "node:path";
import { InputError } from "../../core/errors.ts";
import { isModule, type Setup } from "../../report/setup.ts";
import { modelsOf } from "../../run/models.ts";
import { modulesOf } from "../../run/trust.ts";
import { filesOf, markOf } from "../fingerprint.ts";

// An episode is cached under what the command read. So a worker must have the same code and weights, or refuse.

export const { version: VERSION } = createRequire(import.meta.url)("../../../package.json") as { version: string };

/** By path, what each file that a worker has to load should hold. */
export type Marks = Record<string, string | null>;

/** Node never reads a module twice, so these are what this process runs, whatever their files now hold. */
const loaded = new Map<string, string>();

/** Marks each path once, since weights are slow to read. */
export class Marker {
  private readonly known = new Map<string, string | null>();

  marksOf(setup: Setup): Marks {
    const specs = [...modelsOf(setup).map(({ spec }) => spec), setup.embedder];
    const weights = specs.map((spec) => spec.replace(/^local:/, "")).filter((name) => isAbsolute(name));
    return Object.fromEntries(
      [...modulesOf(setup).flatMap(filesOf), ...weights].map((path) => [path, this.markOf(path)]),
    );
  }

  /** Throws unless this machine has the same. */
  check(marks: Marks): void {
    for (const [file, wanted] of Object.entries(marks)) {
      const mark = this.markOf(file);
      const fix = "Put the same at this path on every worker's machine, or run without --workers.";
      if (mark === null) throw new InputError("It is not there.", { file, fix });
      if (mark !== wanted) throw new InputError("It differs from the one that the command read.", { file, fix });
      if ((loaded.get(file) ?? mark) !== mark) {
        throw new InputError("It has changed since the worker loaded it.", { file, fix: "Restart the workers." });
      }
      if (isModule(file) || file.endsWith(".json")) loaded.set(file, mark);
    }
  }

  private markOf(path: string): string | null {
    if (!this.known.has(path)) this.known.set(path, markOf(path));
    return this.known.get(path) ?? null;
  }
}
