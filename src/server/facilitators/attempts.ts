import type { IncomingMessage } from "node:http";
import { parse, serialize } from "hono/utils/cookie";

// The cookie that holds a sign-in while the browser is with the provider.

const MINUTES = 15;

/** The prefix keeps another host of the same domain from planting its own attempt. Browsers take it only under TLS. */
const nameOf = (secure: boolean): string => `${secure ? "__Host-" : ""}folkmoot-attempt`;

export function attemptIn({ headers }: IncomingMessage, secure: boolean): string | undefined {
  return parse(headers.cookie ?? "", nameOf(secure))[nameOf(secure)];
}

export function attemptCookie(attempt: string | null, secure: boolean): string {
  const maxAge = attempt === null ? 0 : MINUTES * 60;
  return serialize(nameOf(secure), attempt ?? "", { path: "/", maxAge, httpOnly: true, sameSite: "Strict", secure });
}
