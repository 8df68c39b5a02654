import { unescape as decode } from "node:querystring";
import { InputError, ModelError } from "../../core/errors.ts";
import { isObject, type Json } from "../../core/json.ts";
import type { Host, ModelSettings } from "../../core/model.ts";
import { type Failure, failureOf } from "./failure.ts";
import { exchange } from "./http.ts";
import type { Provider } from "./provider.ts";

/** The way to one provider's endpoint, and the only holder of its secrets. */
export interface Connection {
  /** Without credentials, query or trailing slash. */
  baseUrl: string;
  key: string | undefined;
  spec: string;
  recipient: string;
  /** For the AI SDK. It adds the user's provider options to each request. */
  fetch: typeof fetch;
  /** The JSON at a full URL: a POST if there is a body. */
  json<Value>(url: string, body?: object, signal?: AbortSignal): Promise<Value>;
  /** Text from the server, without the secrets. */
  redact(text: string): string;
  /** A failure as the user is told of it, without the secrets. */
  explain(failure: Failure): string;
  /** The error that stops a run, with what to do about it. */
  unavailable(failure: Failure): ModelError;
}

type Wishes = Pick<ModelSettings, "endpoint" | "options">;

/** Azure's is the one query parameter known to be no secret. */
const OPEN_PARAMETER = "api-version";
/** A shorter key, such as "none" or "ollama", is a placeholder that an honest reply may well contain. */
const SHORTEST_REAL_KEY = 12;

export function connect(provider: Provider, name: string, { endpoint, options }: Wishes, host: Host): Connection {
  const url = addressOf(provider, endpoint, host);
  if (!url) {
    throw new InputError(`${provider.id}:${name} needs the address of its server.`, {
      fix: `Set ${provider.url.variable}, for example to http://127.0.0.1:8080/v1.`,
    });
  }
  const key = keyOf(provider, host);
  const login = [url.username, url.password].map((part) => decode(part));
  const basic = login.some(Boolean) ? Buffer.from(login.join(":")).toString("base64") : undefined;
  const secrets = [key ?? "", basic ?? "", ...credentialsIn(url)]
    .flatMap((secret) => [secret, encodeURIComponent(secret)])
    .sort((a, b) => b.length - a.length);
  const hide = (text: string, shortest: number): string =>
    secrets.reduce((rest, secret) => (secret.length < shortest ? rest : rest.replaceAll(secret, "[key]")), text);
  const recipient = recipientOf(provider, url);

  const send = (
    target: string,
    given: Record<string, string>,
    body?: string,
    signal?: AbortSignal,
  ): Promise<string> => {
    const headers = basic ? { ...given, authorization: `Basic ${basic}` } : given;
    return exchange(new URL(target + url.search), { headers, body, signal });
  };
  const explain = ({ message }: Failure): string => {
    // OpenAI repeats both ends of a wrong key, with stars between.
    const words = hide(message, 4)
      .slice(0, 400)
      .replace(/[\w-]*\*{4,}[\w-]*/g, "[key]");
    return `${recipient} gave no reply for ${name}: ${words.replace(/[\s\p{Cc}]+/gu, " ").replace(/[. ]+$/, "")}.`;
  };
  const where = endpoint ? "the model's endpoint" : provider.url.variable;

  return {
    baseUrl: url.origin + url.pathname.replace(/\/+$/, ""),
    key,
    spec: `${provider.id}:${name}`,
    recipient,
    async fetch(target, init) {
      const body = options ? JSON.stringify(merge(JSON.parse(String(init?.body)), options)) : String(init?.body);
      // The SDK gives its headers as a plain object with lower-case names.
      return new Response(
        await send(String(target), init?.headers as Record<string, string>, body, init?.signal ?? undefined),
      );
    },
    async json(target, body, signal) {
      const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
      const text = await send(target, headers, body && JSON.stringify(body), signal);
      try {
        return JSON.parse(text) ?? {};
      } catch {
        throw failureOf(200, text);
      }
    },
    redact: (text) => hide(text, SHORTEST_REAL_KEY),
    explain,
    unavailable: (failure) =>
      new ModelError("unavailable", `${explain(failure)} ${adviceOn(failure, provider, name, where)}`),
  };
}

/** The endpoint that the settings, the environment or the provider names, in that order. */
export function addressOf(provider: Provider, endpoint: string | undefined, { env }: Host): URL | undefined {
  const { variable, standard, complete } = provider.url;
  const address = endpoint?.trim() || env[variable]?.trim() || standard;
  if (!address) return undefined;
  const full = complete?.(address) ?? address;
  // The address may hold a key, so no error repeats it.
  if (!/^https?:\/\//i.test(full) || !URL.canParse(full)) {
    throw new InputError(`${endpoint ? "The model's endpoint" : variable} is not a web address.`, {
      fix: `Begin it with http:// or https://, as in ${standard ?? "http://127.0.0.1:8080/v1"}.`,
    });
  }
  const url = new URL(full);
  if (endpoint && credentialsIn(url).length > 0) {
    throw new InputError("The model's endpoint holds a login or a query, which would go on the record.", {
      fix: `Put the address in ${variable} instead, or the key in ${provider.key.variables[0]}.`,
    });
  }
  return url;
}

export function recipientOf(provider: Provider, url: URL | undefined): string {
  return `${provider.label} (${url?.host ?? `${provider.url.variable} is not set`})`;
}

function credentialsIn(url: URL): string[] {
  const query = [...url.searchParams].filter(([name]) => name !== OPEN_PARAMETER).map(([name, value]) => value || name);
  return [decode(url.username), decode(url.password), ...query].filter(Boolean);
}

function keyOf({ id, key: { variables, required } }: Provider, { env }: Host): string | undefined {
  const variable = variables.find((each) => env[each]?.trim());
  const key = variable && env[variable]?.trim();
  if (!key && required) {
    throw new InputError(`${id}: models need a key.`, { fix: `Set ${variables.join(" or ")}, or use a local model.` });
  }
  if (key && /[^ -~]/.test(key)) {
    throw new InputError(`${variable} holds a line break or a character that no key has.`, {
      fix: "Copy the key again.",
    });
  }
  return key;
}

function adviceOn({ kind }: Failure, { key, advice }: Provider, name: string, where: string): string {
  switch (kind) {
    case "denied":
      return `Check the key in ${key.variables.join(" or ")}, and that it may use this model.`;
    case "missing":
      return advice?.missing(name) ?? `Check the model's name, and ${where} if you set it (most end in /v1).`;
    case "spent":
      return "The account's quota or credit is used up. Add to it, or wait until it is renewed.";
    case "busy":
      return "Wait for the rate limit to lift, and lower --concurrency.";
    case "silent":
      return "Check the server, and lower --concurrency or raise the model's timeoutSeconds.";
    case "broken":
      return advice?.down ?? `Check that the server is up, your connection, and ${where} if you set it.`;
    default:
      return "It takes no request at all. Check the model's name, settings and options.";
  }
}

function merge(base: Json | undefined, extra: Json | undefined): Json | undefined {
  if (!isObject(base) || !isObject(extra)) return extra;
  return {
    ...base,
    ...Object.fromEntries(Object.entries(extra).map(([key, value]) => [key, merge(base[key], value)])),
  };
}
