import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { type Context, Hono } from "hono";
import { Unfit } from "../core/answers.ts";
import { InputError, isDiskFull, Unavailable } from "../core/errors.ts";
import { sparingly } from "../jobs/sparingly.ts";
import type { Monitor } from "../monitor/monitor.ts";
import type { Hub } from "../rooms/hub.ts";
import { linkOf } from "../rooms/people/tokens.ts";
import type { Download } from "../rooms/ports.ts";
import { Refusal } from "../rooms/refusal.ts";
import { bodyOf, checked } from "./body.ts";
import { cookieFor, grantFor } from "./callers.ts";
import type { Accounts } from "./facilitators/accounts.ts";
import { attemptCookie, attemptIn } from "./facilitators/attempts.ts";
import { idMadeBy, namedIn, namedInPath, type Owners, ownRequest } from "./facilitators/owners.ts";
import type { Guard } from "./guard.ts";
import { HANDLERS } from "./handlers.ts";
import { type Limiter, limitsOf, type Rate, TooFast } from "./limits.ts";
import type { Live } from "./live.ts";
import { openApi } from "./openapi.ts";
import { Pages } from "./pages.ts";
import { file, json, packedJson, problem } from "./replies.ts";
import { ROUTES, type Route, type RouteName } from "./routes.ts";

type Env = { Bindings: HttpBindings };

export interface Front {
  hub: Hub;
  guard: Guard;
  limiter: Limiter;
  live: Live;
  accounts: Accounts;
  owners: Owners;
  monitor: Monitor;
}

/** Every route goes the same way: where from, who, how often, how much, whose, and only then its handler. */
function answering(
  { hub, guard, limiter, live, accounts, owners, monitor }: Front,
  name: RouteName,
): (context: Context<Env>) => Promise<Response> {
  const route: Route = ROUTES[name];
  const { role, reply } = route;
  const { rate, bytes } = limitsOf(name);
  const handle = HANDLERS[name] as (call: object) => unknown;
  const manner = { isStream: reply === "events", isProbe: !name.includes("/api/") };
  return async ({ env: { incoming, outgoing }, req }) => {
    monitor.watch(name, outgoing, manner);
    guard.checkHost(incoming);
    guard.checkSite(incoming);
    const params: Record<string, string> = req.param();
    const asFacilitator = role === "room" && req.query("as") === "facilitator";
    const grant =
      role === "anyone" ? undefined : await grantFor(hub.tokens, incoming, role, { room: params.room, asFacilitator });
    const spend = (own: Rate): void => {
      if (!grant) limiter.spend("entering", guard.addressOf(incoming));
      else if (grant.seat === null) limiter.spend("facilitator", linkOf(grant));
      else limiter.spend(own, `${grant.room} ${grant.seat}`);
    };
    if (grant || route.body) spend(rate);
    const account = grant?.kind === "facilitator" ? await accounts.behind(grant) : null;
    if (account) await owners.check(account, namedInPath(params, name));
    const query = route.query && checked(route.query, req.query());
    const body = route.body && (await bodyOf(incoming, route.body, bytes));
    if (account) await owners.check(account, [...namedIn(route.query, query), ...namedIn(route.body, body)]);
    if (account && route.makes) {
      const order = body as { request: string };
      order.request = ownRequest(account, order.request);
      // The owner is known before the thing is there, so no kill can leave it without one.
      await owners.give(idMadeBy(name, order.request, params), account.id);
    }
    const room = grant && params.room !== undefined ? await hub.rooms.get(params.room) : undefined;
    const seat = grant?.seat ? room?.person(grant.seat) : undefined;
    // A body can be sent slowly, and the seat taken away meanwhile.
    if (grant && (!(await hub.tokens.holds(grant)) || (grant.seat !== null && !seat))) {
      throw new Refusal("signed-out", "You are no longer signed in.");
    }
    const cookies: string[] = [];
    const setCookie = (where: string | null, token: string | null): void => {
      cookies.push(cookieFor(where, token, guard.isSecure));
    };
    const attempt = {
      get: () => attemptIn(incoming, guard.isSecure),
      set: (value: string | null) => void cookies.push(attemptCookie(value, guard.isSecure)),
    };
    const result = await handle({
      ...{ hub, accounts, owners, monitor, params, query, body },
      ...{ grant, account, room, seat, setCookie, attempt, spend },
    });
    if (reply === "file") return file(result as Download);
    if (reply === "events" && grant && room && incoming.method === "GET") {
      live.open(room.id, grant, outgoing);
      return RESPONSE_ALREADY_SENT;
    }
    if (incoming.method === "GET") return packedJson(result, incoming.headers["accept-encoding"]);
    const response = json(result);
    for (const cookie of cookies) response.headers.append("set-cookie", cookie);
    return response;
  };
}

function problemFor(hub: Hub, error: Error, sayOnce: Hub["say"]): Response {
  if (error instanceof Refusal) return problem(error.code, error.message);
  if (error instanceof TooFast) return problem("too-fast", error.message, { "retry-after": String(error.seconds) });
  if (error instanceof Unfit) return problem("unfit", error.message.slice(0, 600));
  if (error instanceof InputError) return problem("invalid", hub.withoutPaths(error.message));
  if (isDiskFull(error)) {
    sayOnce("A request met a full disk. All that was acknowledged is kept, and work goes on once there is room.");
    return problem("unavailable", "The server's disk is full. Try again later.", { "retry-after": "2" });
  }
  if (error instanceof Unavailable) {
    return problem("unavailable", "The server cannot reach its records just now. Try again.", { "retry-after": "2" });
  }
  hub.say(`A request failed: ${error.stack ?? error.message}`);
  return problem("failed", "Something went wrong on the server. Try again.");
}

export function appOf(front: Front): Hono<Env> {
  const { hub, guard, monitor } = front;
  const app = new Hono<Env>();
  const sayOnce = sparingly(hub.say);
  for (const name of Object.keys(ROUTES) as RouteName[]) {
    const [method = "", path = ""] = name.split(" ");
    app.on(method, path.replace(/\{(\w+)\}/g, ":$1"), answering(front, name));
  }
  // A link in a mail is followed from another site, so pages are open to all. They hold nothing.
  const open = (paths: string[], reply: (context: Context<Env>) => Response | Promise<Response>): void => {
    app.on("GET", paths, async (context) => {
      monitor.watch(`GET ${paths[0]?.replace(/:(\w+)/, "{$1}")}`, context.env.outgoing);
      guard.checkHost(context.env.incoming);
      return reply(context);
    });
  };
  const pages = new Pages(guard.isSecure);
  let document: object | undefined;
  open(["/r/:room"], () => pages.page("room"));
  open(["/desk/*", "/"], () => pages.page("desk"));
  open(["/assets/:name"], ({ req }) => pages.asset(req.param("name") ?? "", req.header("accept-encoding")));
  open(["/openapi.json"], ({ req }) => {
    document ??= openApi(hub.origin);
    return packedJson(document, req.header("accept-encoding"));
  });
  return app
    .notFound(({ env }) => {
      monitor.watch("other", env.outgoing);
      return problem("missing", "There is nothing at this address.");
    })
    .onError((error) => problemFor(hub, error, sayOnce));
}
