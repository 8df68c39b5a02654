import type { Problem } from "../../src/rooms/shapes/basics.ts";
import type { BodyOf, ParamsOf, QueryOf, ReplyOf, RouteName } from "../../src/server/routes.ts";

/** A request that failed, in the API's own shape. `offline` means that no reply came from the server. */
export class Failure extends Error {
  readonly error: string;
  readonly code: Problem["code"] | "offline";

  constructor({ error, code }: { error: string; code: Failure["code"] }) {
    super(error);
    this.error = error;
    this.code = code;
  }

  /** Whether the same request might get through later. */
  get isPassing(): boolean {
    return ["offline", "too-fast", "failed", "unavailable"].includes(this.code);
  }
}

export function failureOf(error: unknown): Failure {
  if (error instanceof Failure) return error;
  return new Failure({ error: error instanceof Error ? error.message : String(error), code: "failed" });
}

type Needs<Key extends string, Value> = [Value] extends [undefined] ? { [K in Key]?: never } : { [K in Key]: Value };
type Place<Name extends RouteName> = Needs<
  "params",
  [keyof ParamsOf<Name>] extends [never] ? undefined : ParamsOf<Name>
> &
  Needs<"query", QueryOf<Name>>;
type Sending<Name extends RouteName> = Place<Name> & Needs<"body", BodyOf<Name>> & { patience?: number };
type IfNeeded<Options> = Record<string, never> extends Options ? [options?: Options] : [options: Options];
type Loose = { params?: Record<string, string>; query?: Record<string, string>; body?: unknown; patience?: number };

let isFacilitator = false;

/** One browser may hold both a seat's cookie and the facilitator's. From now on, the facilitator's is meant. */
export function actAsFacilitator(): void {
  isFacilitator = true;
}

function located(name: RouteName, { params = {}, query = {} }: Loose): string {
  const pattern = name.slice(name.indexOf(" ") + 1);
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== undefined));
  if (isFacilitator && "room" in params) search.set("as", "facilitator");
  const path = pattern.replace(/\{(\w+)\}/g, (_, key: string) => encodeURIComponent(params[key] ?? ""));
  return String(search) === "" ? path : `${path}?${search}`;
}

/** For links to files, and for streams of events. */
export function pathOf<Name extends RouteName>(name: Name, ...[place]: IfNeeded<Place<Name>>): string {
  return located(name, (place ?? {}) as Loose);
}

/** Rejects with a `Failure`. `patience` is in seconds. */
export async function call<Name extends RouteName>(
  name: Name,
  ...[sending]: IfNeeded<Sending<Name>>
): Promise<ReplyOf<Name>> {
  const { body, patience = 300, ...place } = (sending ?? {}) as Loose;
  const method = name.slice(0, name.indexOf(" "));
  let response: Response;
  let reply: unknown;
  try {
    response = await fetch(located(name, place), {
      method,
      headers: method === "GET" ? {} : { "content-type": "application/json" },
      body: body === undefined ? undefined : JSON.stringify(body),
      signal: AbortSignal.timeout(patience * 1000),
    });
    // A proxy in front of a server that is down replies with a page of its own, which does not parse.
    reply = response.status === 413 ? await response.json().catch(() => TOO_LARGE) : await response.json();
  } catch {
    throw new Failure({ error: "The server cannot be reached. Check your connection.", code: "offline" });
  }
  if (response.ok) return reply as ReplyOf<Name>;
  throw new Failure({ error: "Something went wrong. Try again.", code: "failed", ...(reply as Partial<Problem>) });
}

const TOO_LARGE: Problem = { error: "That is too large to send.", code: "too-large" };

/** Browsers offer `crypto.randomUUID` only under TLS, and a hall's own network may have none. */
export function newRequest(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The token of the link that led here. It leaves the address bar, so that it is not shared or bookmarked by mistake. */
export function takeToken(): string | null {
  const token = new URLSearchParams(location.hash.slice(1)).get("t");
  if (token !== null) history.replaceState(null, "", location.pathname + location.search);
  return token;
}
