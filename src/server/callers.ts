import type { IncomingMessage } from "node:http";
import { parse, serialize } from "hono/utils/cookie";
import type { Grant, Tokens } from "../rooms/people/tokens.ts";
import { Refusal } from "../rooms/refusal.ts";
import type { Route } from "./routes.ts";

export const COOKIES = { seat: "folkmoot-seat", desk: "folkmoot-desk" } as const;
export const DESK_HOURS = 30 * 24;
/** The longest that browsers keep a cookie. */
const SEAT_HOURS = 400 * 24;

/** A seat's cookie goes only to its own room. With no token it is cleared. */
export function cookieFor(room: string | null, token: string | null, secure: boolean): string {
  return serialize(room === null ? COOKIES.desk : COOKIES.seat, token ?? "", {
    path: room === null ? "/api" : `/api/rooms/${room}`,
    maxAge: token === null ? 0 : (room === null ? DESK_HOURS : SEAT_HOURS) * 3600,
    httpOnly: true,
    sameSite: "Strict",
    secure,
  });
}

/** The caller's grant, if it is good for a role in the room that the path names. */
export async function grantFor(
  tokens: Tokens,
  { headers }: IncomingMessage,
  role: Route["role"],
  { room, asFacilitator }: { room?: string; asFacilitator: boolean },
): Promise<Grant> {
  const cookie = role === "facilitator" || asFacilitator ? COOKIES.desk : COOKIES.seat;
  const token =
    headers.authorization === undefined
      ? parse(headers.cookie ?? "", cookie)[cookie]
      : /^Bearer +(\S+)$/i.exec(headers.authorization)?.[1];
  const grant = token ? await tokens.find(token) : undefined;
  if (!grant) throw new Refusal("signed-out", "You are not signed in. Open your link again.");
  const isSeated = grant.kind === "personal" && grant.room === room && role !== "facilitator" && !asFacilitator;
  if (isSeated || (grant.kind === "facilitator" && role !== "participant")) return grant;
  throw new Refusal("forbidden", "That is not open to you.");
}
