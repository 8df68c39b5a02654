import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { NO_TOOL } from "../agents/mind/prompts.ts";
import type { Tool } from "../agents/tools/tool.ts";
import { InputError, messageOf } from "../core/errors.ts";
import { isObject } from "../core/json.ts";
import type { Participant } from "../core/participant.ts";
import type { Procedure } from "../core/procedure.ts";
import type { Domain } from "../games/joint/domains/domain.ts";
import { decide } from "../procedures/decide/decide.ts";
import { isDomain } from "../procedures/decide/source.ts";
import { PROCEDURES } from "../procedures/list.ts";
import { isModule } from "../report/setup.ts";

export type AnyProcedure = Procedure<object, unknown>;

/**
 * Built-in steps look for earlier ones by these names, so no module may have one. The list never grows: a built-in
 * that is added later may meet a user's procedure of its name, and `builtInAt` tells them apart.
 */
const RESERVED = ["debate", "mediate", "measure", "map", "slate", "draw", "vote", "listen", "common-ground", "adopt"];

/** JavaScript or TypeScript. It can import `folkmoot` and `zod` wherever it lies, without installing them. */
async function load<T>(file: string, what: string, fits: (value: Record<string, unknown>) => boolean): Promise<T> {
  if (!existsSync(file))
    throw new InputError("There is no such file.", { file, fix: "Check the name and the folder." });
  const { createJiti } = await import("jiti");
  const alias = {
    folkmoot: fileURLToPath(new URL(`../index${extname(import.meta.url)}`, import.meta.url)),
    zod: createRequire(import.meta.url).resolve("zod"),
  };
  const module = await createJiti(import.meta.url, { alias, interopDefault: false, fsCache: false })
    .import<Record<string, unknown>>(file)
    .catch((error: unknown) => {
      throw new InputError(`It could not be loaded: ${messageOf(error).replace(/\s+/g, " ")}`, { file });
    });
  const found = [...new Set([module.default, ...Object.values(module), module])].filter(
    (value) => isObject(value) && fits(value),
  );
  if (found[0] && (found.length === 1 || found[0] === module.default)) return found[0] as T;
  const fix = `Write "export default define${what}({ ... })".`;
  throw new InputError(`It exports ${found.length === 0 ? "no" : "more than one"} ${what.toLowerCase()}.`, {
    file,
    fix,
  });
}

export async function procedureNamed(name: string): Promise<AnyProcedure> {
  if (!isModule(name)) {
    const builtIn = PROCEDURES.find((procedure) => procedure.name === name);
    if (builtIn) return builtIn;
    throw new InputError(`This version has no procedure called "${name}".`, { fix: "Use a newer Folkmoot." });
  }
  const procedure = await load<AnyProcedure>(name, "Procedure", ({ run }) => typeof run === "function");
  const isWhole =
    typeof procedure.name === "string" && Number.isInteger(procedure.version) && procedure.settings?.safeParse;
  if (!isWhole || !/^[\p{L}\p{N}_-]+$/u.test(procedure.name)) {
    const cause =
      "A procedure needs a name of letters, digits and hyphens, a whole-number version and a Zod schema of settings.";
    throw new InputError(cause, { file: name });
  }
  if (RESERVED.includes(procedure.name)) {
    throw new InputError(`"${procedure.name}" is a built-in procedure's name.`, { file: name, fix: "Choose another." });
  }
  return procedure;
}

async function domainIn(file: string): Promise<Domain> {
  const domain = await load<Domain>(file, "Domain", isDomain);
  const { name, size } = domain;
  if (typeof name !== "string" || !/^[\p{L}\p{N}_-]{1,100}$/u.test(name)) {
    throw new InputError("A domain needs a name of letters, digits and hyphens.", { file });
  }
  return { name, size, generate: domain.generate.bind(domain) };
}

export type Step = { procedure: string; settings: Record<string, unknown> };

/** The module that a built-in step's settings name. One that came from an earlier outcome is never loaded. */
export function domainFileOf({ procedure, settings: { domain } }: Step): string | undefined {
  return procedure === decide.name && typeof domain === "string" && isModule(domain) ? domain : undefined;
}

/** A step's settings as its procedure gets them. The record keeps the module's path. */
export async function loadedSettings(step: Step): Promise<Step["settings"]> {
  const file = domainFileOf(step);
  return file ? { ...step.settings, domain: await domainIn(file) } : step.settings;
}

export async function participantIn(file: string): Promise<Participant> {
  const participant = await load<Participant>(file, "Participant", ({ answer }) => typeof answer === "function");
  return { source: participant.source ?? "script", answer: participant.answer.bind(participant) };
}

export async function toolIn(file: string): Promise<Tool> {
  const tool = await load<Tool>(file, "Tool", ({ run }) => typeof run === "function");
  const { name, description, input } = tool;
  if (typeof name !== "string" || !/^[\p{L}\p{N}_-]{1,40}$/u.test(name) || name === NO_TOOL || !description?.trim?.()) {
    const cause = `A tool needs a description, and a name of letters, digits and hyphens that is not "${NO_TOOL}".`;
    throw new InputError(cause, { file });
  }
  if (input !== undefined && !(isObject(input) && typeof input.kind === "string")) {
    throw new InputError("A tool's input must be a form.", { file, fix: "Make it with text, choice or fields." });
  }
  return tool;
}
