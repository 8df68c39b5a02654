import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { networkInterfaces } from "node:os";
import { resolve } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { InputError } from "../core/errors.ts";
import { Monitor } from "../monitor/monitor.ts";
import { type HubOptions, openHub } from "../rooms/hub.ts";
import { mintSignIn } from "../rooms/people/sign-in.ts";
import { modelSettings } from "../run/models.ts";
import { claimData } from "../store/data.ts";
import { databaseUrlFor, fileIn, movedIn, USUAL_DATA } from "../store/sql/location.ts";
import { appOf } from "./app.ts";
import { Accounts } from "./facilitators/accounts.ts";
import { Owners } from "./facilitators/owners.ts";
import { Provider, type ProviderOptions, providerSettings } from "./facilitators/provider.ts";
import { Guard } from "./guard.ts";
import { Limiter } from "./limits.ts";
import { Live } from "./live.ts";
import { problem } from "./replies.ts";
import { type StopOptions, windDown } from "./stopping.ts";
import { keepSweeping } from "./sweeping.ts";

export interface ServeOptions
  extends ProviderOptions,
    StopOptions,
    Pick<HubOptions, "embedder" | "work" | "smtp" | "mailFrom" | "webhook" | "webhookSecret"> {
  port?: number;
  host?: string;
  /** The folder of the database and the studies, unless the database has a URL. */
  data?: string;
  databaseUrl?: string;
  runs?: string;
  origin?: string;
  models?: readonly string[];
  trustProxy?: boolean;
  /** Multiplies every limit on rates. */
  rateLimit?: number;
  /** Takes the place of `say`. */
  monitor?: Monitor;
  say?(message: string): void;
}

export interface Serving {
  /** Where it listens, which behind a proxy is not its origin. */
  url: string;
  signIn: string;
  close(): Promise<void>;
}

function originIn(typed: string): string {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new InputError("--origin must be a scheme and a host, with no path.", {
    fix: "Give one such as https://moot.example.org.",
  });
}

/** An address for links. One that stands for every interface is of no use in them. */
function nameFor(host: string): string {
  if (!["0.0.0.0", "::"].includes(host)) return isIPv6(host) ? `[${host}]` : host;
  const addresses = Object.values(networkInterfaces()).flat();
  return addresses.find((one) => one?.family === "IPv4" && !one.internal)?.address ?? "127.0.0.1";
}

async function listen(port: number, host: string): Promise<Server> {
  // A proxy must be the one to close an idle connection, or it may send a request into one that is closing.
  const server = createServer({ keepAliveTimeout: 125_000, requestTimeout: 300_000, headersTimeout: 30_000 });
  await once(server.listen({ port, host, backlog: 4096 }), "listening").catch((error: NodeJS.ErrnoException) => {
    const another = { fix: "Choose another with --port, or 0 for any." };
    if (error.code === "EADDRINUSE") throw new InputError(`Port ${port} is taken.`, another);
    if (error.code === "EACCES") throw new InputError(`You may not listen on port ${port}.`, another);
    throw new InputError(`This machine cannot listen on ${host} (${error.code}).`, { fix: "Check --host." });
  });
  return server;
}

/** Starts a server, and resumes the rooms in its data folder. No model is loaded until a room needs one. */
export async function serve(options: ServeOptions = {}): Promise<Serving> {
  const { port = 8420, host = "127.0.0.1", data = USUAL_DATA, trustProxy = false } = options;
  const monitor = options.monitor ?? new Monitor({ text: options.say });
  const { say } = monitor;
  const given = options.origin === undefined ? undefined : originIn(options.origin);
  if (options.work === false) databaseUrlFor("--no-work", { DATABASE_URL: options.databaseUrl });
  const fault = (cause: string, fix?: string): InputError => new InputError(cause, { fix });
  const models = options.models?.map((spec) => modelSettings(spec, ".", fault));
  const embedder = options.embedder && modelSettings(options.embedder, ".", fault).spec;
  const signingIn = providerSettings(options);
  // On PostgreSQL nothing is kept in the folder.
  const undo: (() => unknown)[] = options.databaseUrl ? [] : [claimData(data).release];
  const close = async (): Promise<void> => {
    for (const step of undo.splice(0).reverse()) await step();
  };
  try {
    const server = await listen(port, host);
    undo.push(() => server.close().closeAllConnections());
    let answer: Parameters<typeof getRequestListener>[0] = () =>
      problem("unavailable", "The server is starting.", { "retry-after": "2" });
    const errorHandler = (): Response => problem("invalid", "The request cannot be read.");
    server.on(
      "request",
      getRequestListener((request, env) => answer(request, env), { errorHandler }),
    );
    const url = `http://${nameFor(host)}:${(server.address() as AddressInfo).port}`;
    const origin = given ?? url;
    if (!origin.startsWith("https:") && !/^(?:127\.|::1$|localhost$)/.test(host)) {
      say("Other machines can reach this server without TLS, so links and answers can be read on the way.");
    }

    const [database, runs] = [options.databaseUrl ?? fileIn(data), resolve(options.runs ?? "folkmoot-runs")];
    if (options.databaseUrl && existsSync(fileIn(data))) {
      say(
        `DATABASE_URL is set, so the rooms in ${fileIn(data)} are not served, nor the studies beside it. To bring them over: folkmoot move`,
      );
    }
    if (!options.databaseUrl && existsSync(movedIn(data)) && !existsSync(fileIn(data)))
      say("This data folder was moved to PostgreSQL, and DATABASE_URL is not set, so the server starts with no rooms.");
    const hub = await openHub({ ...options, database, data: resolve(data), runs, origin, models, embedder, say });
    undo.push(() => hub.close());
    undo.push(await keepSweeping(hub));
    const live = new Live(hub.tokens);
    hub.listen((room, ping, audience) => live.ping(room, ping, audience));
    undo.push(async () => {
      monitor.stopping();
      if (!(await windDown(server, live, options))) say("Some requests were cut off. --grace gives them longer.");
    });

    const token = await mintSignIn(hub);
    const guard = new Guard({ origin, host, trustProxy });
    const provider = signingIn && new Provider(signingIn, origin, say);
    // It says so itself if it fails.
    provider?.discover().catch(() => {});
    if (signingIn?.rules.length === 0) say("Nobody may sign in through the provider. Say who may with --allow.");
    const [accounts, owners] = [new Accounts(hub.database.sql, hub.tokens, provider), new Owners(hub.database.sql)];
    answer = appOf({ hub, guard, live, accounts, owners, monitor, limiter: new Limiter(options.rateLimit ?? 1) }).fetch;
    monitor.metrics?.gauge("streams", "Streams of events that are open.", () => live.count);
    monitor.metrics?.gauge("rooms_open", "Rooms in this server's memory.", () => hub.rooms.count);
    monitor.started(hub.database);
    return { url, signIn: `${origin}/desk#t=${token}`, close };
  } catch (error) {
    await close();
    throw error;
  }
}
