import { closest, distance } from "fastest-levenshtein";
import { InputError } from "../core/errors.ts";
import type { Provider } from "./hosted/provider.ts";
import { anthropic } from "./hosted/providers/anthropic.ts";
import { compatible } from "./hosted/providers/compatible.ts";
import { google } from "./hosted/providers/google.ts";
import { ollama } from "./hosted/providers/ollama.ts";
import { openai } from "./hosted/providers/openai.ts";

const PROVIDERS: readonly Provider[] = [openai, anthropic, google, ollama, compatible];

export const HOSTED: readonly string[] = PROVIDERS.map(({ id }) => id);

const IDS = ["local", ...HOSTED];

export function isLocal(spec: string): boolean {
  return spec === "local" || spec.startsWith("local:");
}

/** Reads `PROVIDER:NAME`. The name may hold colons of its own, as Ollama's tags do. */
export function parseSpec(spec: string): { provider: Provider; name: string } {
  const [id = "", ...rest] = spec.split(":");
  const name = rest.join(":").trim();
  const provider = PROVIDERS.find((each) => each.id === id);
  // An address may hold a key, so it is not repeated.
  if (spec.includes("://")) {
    throw new InputError("A model is named by PROVIDER:NAME, not by an address.", {
      fix: "Put the address in FOLKMOOT_BASE_URL and use compatible:NAME.",
    });
  }
  if (!provider) throw new InputError(`"${spec}" names no model provider.`, { fix: suggest(spec, id, name) });
  if (!name)
    throw new InputError(`"${spec}" names no model.`, { fix: `Add its name, as in ${id}:${provider.example}.` });
  return { provider, name };
}

function suggest(spec: string, id: string, name: string): string {
  const forms = `A model is local, local:NAME-OR-PATH, ${PROVIDERS.map((each) => `${each.id}:NAME`).join(", ")}.`;
  const near = closest(id.toLowerCase(), IDS);
  if (distance(id.toLowerCase(), near) <= 2) return `Did you mean ${near}${name && `:${name}`}? ${forms}`;
  const [, before, after] = /^(\w+)\/(.+)/.exec(spec) ?? [];
  if (before && IDS.includes(before)) return `Did you mean ${before}:${after}? ${forms}`;
  const maker = PROVIDERS.find(({ families }) => families?.test(spec))?.id ?? (spec.endsWith(".gguf") && "local");
  return maker ? `Did you mean ${maker}:${name || spec}? ${forms}` : forms;
}
