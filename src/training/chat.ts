import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { InputError } from "../core/errors.ts";
import type { ModelSettings } from "../core/model.ts";
import { foreseeModel, nameIn } from "../models/local/choose.ts";
import { checkpointFolder, modelSource } from "../models/local/file.ts";
import { readHardware, SHORTLIST } from "../models/local/shortlist.ts";
import { isLocal } from "../models/spec.ts";
import { typed } from "../report/phrases.ts";
import { inModelFlag, modelSettings } from "../run/models.ts";
import type { Base, Course, Request } from "./course.ts";

// The chat model that a training starts from.

export interface ChatBase extends Base {
  settings: ModelSettings;
}

/** The only one on the short list that a CPU can train within the hour. */
const USUAL = `local:${SHORTLIST.at(-1)?.name}`;

function untrainable(spec: string): string | undefined {
  if (!isLocal(spec)) return "Only a model on this machine can be trained.";
  const source = modelSource(spec.slice("local:".length));
  const isCheckpoint = "path" in source ? existsSync(join(source.path, "config.json")) : !/GGUF$/i.test(source.repo);
  return isCheckpoint ? undefined : "Only a safetensors checkpoint can be trained, and this is none.";
}

/** The flag's model, else the file's, else `inBrief`. A flag keeps the settings that they give, such as a temperature. */
export async function chatBaseOf(
  { training, model, dataOnly, host }: Request,
  inBrief?: ModelSettings,
): Promise<ChatBase> {
  const fault = (cause: string, fix?: string): InputError =>
    model ? inModelFlag(cause, fix) : training.fault(["model"], cause, fix);
  const written = training.model ? modelSettings(training.model, dirname(training.file), fault) : inBrief;
  const { spec: named } = model ? modelSettings(model, ".", fault) : (written ?? { spec: "local" });
  if (named === "local") host.say(`Starting from ${USUAL}, since no model is named.`);
  const spec = named === "local" ? USUAL : named;
  const cause = dataOnly ? undefined : untrainable(spec);
  if (cause) throw fault(cause, "Give local:OWNER/NAME or local:FOLDER, or --data-only to tune it elsewhere.");
  const isAkin = written && isLocal(written.spec) === isLocal(spec);
  return {
    spec,
    settings: { ...(isAkin && written), spec },
    billions: isLocal(spec) ? (await foreseeModel(spec, await readHardware(host))).billions : 0,
    folder: (through) => checkpointFolder(nameIn(spec) ?? "", through),
  };
}

/** What every course that tunes a chat model says of its result. */
export const AS_CHAT: Pick<Course, "isChat" | "usage"> = {
  isChat: true,
  usage: (folder) => `--model ${typed(`local:${folder}`)}`,
};
