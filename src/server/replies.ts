import { Readable } from "node:stream";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Download } from "../rooms/ports.ts";
import type { Problem } from "../rooms/shapes/basics.ts";

export const STATUS = {
  invalid: 400,
  "signed-out": 401,
  forbidden: 403,
  missing: 404,
  closed: 409,
  changed: 412,
  "too-large": 413,
  unfit: 422,
  "too-fast": 429,
  failed: 500,
  unavailable: 503,
} as const satisfies Record<Problem["code"], number>;

export type Headers = Record<string, string>;

/** On every reply. */
export const SAFE: Headers = {
  "cache-control": "no-store",
  "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
};

/** A sandbox gives a report an origin of its own, so its script has no cookies and can reach nothing. */
const SANDBOX =
  "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; " +
  "form-action 'none'; base-uri 'none'; frame-ancestors 'none'";

/** The desk must read a framed report's height, so that one keeps the desk's origin, and runs no script. */
const FRAMED =
  "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; " +
  "form-action 'none'; base-uri 'none'; frame-ancestors 'self'";

const WORTH_PACKING = 4096;
const pack = promisify(gzip);

export function json(value: unknown, status = 200, more?: Headers): Response {
  return new Response(JSON.stringify(value), {
    status,
    headers: { ...SAFE, "content-type": "application/json", ...more },
  });
}

export const takes = (accepted: string | undefined, coding: string): boolean =>
  (accepted ?? "").split(",").some((one) => new RegExp(`^\\s*${coding}\\s*(?:;\\s*q=(?:1|0\\.0*[1-9]).*)?$`).test(one));

/** For what is read, which holds no token for a compressed length to give away. Packing is done off this thread. */
export async function packedJson(value: unknown, accepted: string | undefined): Promise<Response> {
  const text = JSON.stringify(value);
  const headers = { ...SAFE, "content-type": "application/json" };
  if (text.length < WORTH_PACKING || !takes(accepted, "gzip")) return new Response(text, { headers });
  return new Response(await pack(text, { level: 3 }), { headers: { ...headers, "content-encoding": "gzip" } });
}

export function problem(code: Problem["code"], error: string, more?: Headers): Response {
  return json({ error, code } satisfies Problem, STATUS[code], more);
}

export function file({ name, mediaType, body, isFramed }: Download): Response {
  const isPage = mediaType.startsWith("text/html");
  const headers = {
    ...SAFE,
    "content-type": mediaType,
    "content-disposition": `${isPage ? "inline" : "attachment"}; filename="${name.replace(/[^\w.-]/g, "_")}"`,
    "content-security-policy": isFramed ? FRAMED : SANDBOX,
    "cross-origin-opener-policy": "same-origin",
  };
  if (typeof body === "string" || body instanceof Uint8Array) return new Response(body, { headers });
  return new Response(Readable.toWeb(Readable.from(body, { objectMode: false })), { headers });
}
