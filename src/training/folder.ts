import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../core/errors.ts";
import type { TrainingResult } from "../report/training/shape.ts";
import { makeFolder, replace, writeResult } from "../run/folder.ts";
import { type Lease, takeLease } from "../store/lease.ts";

// A training's folder, which one training keeps for itself.

const markIn = (folder: string): string => join(folder, "work", "identity");

/** Digests of what decides the examples, and of how they are learnt. */
export type Identity = Record<"data" | "tuning", string>;

const identityIn = (folder: string): string[] => readFileSync(markIn(folder), "utf8").split(" ");

/** Throws unless it is new, empty, or holds this very training. Until there is a model, the tuning may change. */
export function vetFolder(folder: string, identity: Identity, ifChanged?: string): void {
  const isKnown = existsSync(markIn(folder));
  const [data, tuning] = isKnown ? identityIn(folder) : [];
  if (data === identity.data && (tuning === identity.tuning || !existsSync(join(folder, "model")))) return;
  const isOther = (name: string): boolean =>
    name !== "work" || readdirSync(join(folder, name)).some((one) => !one.startsWith("identity"));
  if (!isKnown && (!existsSync(folder) || (statSync(folder).isDirectory() && !readdirSync(folder).some(isOther))))
    return;
  const holds = isKnown ? "a training with other data or settings" : "something other than a training";
  const fix = isKnown && ifChanged ? `${ifChanged} Otherwise give another --out.` : "Give another --out.";
  throw new InputError(`This holds ${holds}, and is never overwritten.`, { file: folder, fix });
}

export async function takeFolder(folder: string, identity: Identity): Promise<Lease> {
  await makeFolder(join(folder, "work"));
  const lease = takeLease(markIn(folder));
  try {
    vetFolder(folder, identity);
    const isRetuned = existsSync(markIn(folder)) && identityIn(folder)[1] !== identity.tuning;
    if (isRetuned) await rm(join(folder, "work", "checkpoints"), { recursive: true, force: true });
    await replace(markIn(folder), `${identity.data} ${identity.tuning}`);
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
