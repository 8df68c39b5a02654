import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/errors.ts";
import type { TrainingResult } from "../report/training/shape.ts";
import { makeFolder, replace, writeResult } from "../run/folder.ts";
import { type Lease, takeLease } from "../store/lease.ts";

// A training's folder, which one training keeps for itself.

const markIn = (folder: string): string => join(folder, "work", "identity");

/** Throws unless it is new, empty, or holds this very training. */
export function vetFolder(folder: string, identity: string, ifChanged?: string): void {
  const isKnown = existsSync(markIn(folder));
  if (isKnown && readFileSync(markIn(folder), "utf8") === identity) return;
  const isOther = (name: string): boolean =>
    name !== "work" || readdirSync(join(folder, name)).some((one) => !one.startsWith("identity"));
  if (!isKnown && (!existsSync(folder) || (statSync(folder).isDirectory() && !readdirSync(folder).some(isOther))))
    return;
  const holds = isKnown ? "a training with other data or settings" : "something other than a training";
  const fix = isKnown && ifChanged ? `${ifChanged} Otherwise give another --out.` : "Give another --out.";
  throw new InputError(`This holds ${holds}, and is never overwritten.`, { file: folder, fix });
}

export async function takeFolder(folder: string, identity: string): Promise<Lease> {
  await makeFolder(join(folder, "work"));
  const lease = takeLease(markIn(folder));
  try {
    vetFolder(folder, identity);
    await replace(markIn(folder), identity);
    return lease;
  } catch (error) {
    lease.release();
    throw error;
  }
}

/** The report follows the training as it goes. The result and the card wait for its end. */
export async function publish(folder: string, result: TrainingResult): Promise<void> {
  const [{ renderTraining }, { cardOf }] = await Promise.all([
    import("../report/training/page.tsx"),
    import("../report/training/card.ts"),
  ]);
  await replace(join(folder, "report.html"), renderTraining(result));
  if (!result.finished) return;
  await writeResult(folder, result);
  await replace(join(folder, "model-card.md"), cardOf(result));
}
