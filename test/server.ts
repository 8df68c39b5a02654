import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { z } from "zod";
import type { Problem } from "../src/rooms/shapes/basics.ts";
import type { act, newRoom } from "../src/rooms/shapes/desk.ts";
import type { Task } from "../src/rooms/shapes/seat.ts";
import {
  type BodyOf,
  type ParamsOf,
  type QueryOf,
  type ReplyOf,
  ROUTES,
  type RouteName,
} from "../src/server/routes.ts";
import { launch, MOCK, ROOT } from "./command.ts";
import { type EndpointOptions, startEndpoint } from "./endpoint.ts";

export const request = (): string => randomUUID();
export const tokenIn = (url: string): string => url.split("#t=")[1] as string;
export const upload = (name: string, text: string | Uint8Array) => ({
  name,
  base64: Buffer.from(text).toString("base64"),
});

/** A PNG of one pixel, padded past what a page holds in itself. */
export const LARGE_IMAGE = Buffer.concat([
  Buffer.from(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
    "base64",
  ),
  Buffer.alloc(20_000),
]);

export class Refused extends Error {
  constructor(
    readonly status: number,
    readonly code: Problem["code"],
    message: string,
  ) {
    super(message);
  }
}

/** Its JSON. It throws `Refused`. */
export async function replyIn<Reply>(response: Response): Promise<Reply> {
  const reply = await response.json();
  if (!response.ok) throw new Refused(response.status, (reply as Problem).code, (reply as Problem).error);
  return reply as Reply;
}

export interface Sent<Name extends RouteName> {
  params?: Partial<ParamsOf<Name>>;
  query?: QueryOf<Name>;
  body?: BodyOf<Name>;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** Waits until the test gives something. */
export async function until<T>(
  test: () => Promise<T | undefined | false> | T | undefined | false,
  what = "it",
  ms = 40_000,
) {
  for (const end = Date.now() + ms; Date.now() < end; await sleep(40)) {
    const found = await test();
    if (found) return found as T;
  }
  throw new Error(`Waited in vain for ${what}.`);
}

/** The API with one token. `call` throws `Refused`, and checks each reply against its schema; `send` does neither. */
export function clientOf(url: () => string, token?: string, fixed: Record<string, string> = {}) {
  function send<Name extends RouteName>(name: Name, { params, query, body, headers, signal }: Sent<Name> = {}) {
    const [method, pattern] = name.split(" ") as [string, string];
    const known: Record<string, unknown> = { ...fixed, ...params };
    const path = pattern.replace(/\{(\w+)\}/g, (_, key) => encodeURIComponent(String(known[key])));
    return fetch(`${url()}${path}${query ? `?${new URLSearchParams(query as Record<string, string>)}` : ""}`, {
      method,
      signal,
      headers: {
        ...(token !== undefined && { authorization: `Bearer ${token}` }),
        ...(body !== undefined && { "content-type": "application/json" }),
        ...headers,
      },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
  }
  async function call<Name extends RouteName>(name: Name, sent: Sent<Name> = {}): Promise<ReplyOf<Name>> {
    const reply = await replyIn(await send(name, sent));
    (ROUTES[name].reply as z.ZodType).parse(reply);
    return reply as ReplyOf<Name>;
  }
  return { token, send, call };
}

type Entry = { kind?: string; about?: string; item?: string; request?: string };
type Act = z.input<typeof act> extends infer One ? (One extends unknown ? Omit<One, "request"> : never) : never;
type NewRoom = Omit<z.input<typeof newRoom>, "request">;

/** An open task, by the end of its path (such as `round-1/ballot`) or by a test. */
const taskIn = (tasks: Task[], wanted: string | ((task: Task) => unknown) = () => true) =>
  tasks.find(
    (task) =>
      task.open &&
      (typeof wanted === "string"
        ? task.id
            .replace(":", "/")
            .replace(/[@#].*/, "")
            .endsWith(`/${wanted}`)
        : wanted(task)),
  );

function personOf(url: () => string, room: string, token: string) {
  const client = clientOf(url, token, { room });
  const page = () => client.call("GET /api/rooms/{room}/page");
  return {
    ...client,
    token,
    page,
    task: (wanted?: Parameters<typeof taskIn>[1]) =>
      until(async () => taskIn((await page()).tasks, wanted), `the task ${wanted ?? ""}`),
    answer: (task: { id: string }, value: unknown, entry: Entry = {}) =>
      client.call("POST /api/rooms/{room}/answers", { body: { task: task.id, value, request: request(), ...entry } }),
  };
}
export type Person = ReturnType<typeof personOf>;

function roomOf(url: () => string, id: string, token: string) {
  const client = clientOf(url, token, { room: id, run: id });
  const desk = () => client.call("GET /api/rooms/{room}/desk");
  const link = (seat?: string) => client.call("POST /api/rooms/{room}/links", { body: { request: request(), seat } });
  const act = (one: Act, id = request()) =>
    client.call("POST /api/rooms/{room}/acts", { body: { ...one, request: id } });
  let open: ReturnType<typeof link> | undefined;
  return {
    ...client,
    id,
    desk,
    link,
    act,
    begin: () => act({ act: "begin" }),
    /** Closes every step that is open to people. */
    close: async () =>
      act({ act: "close", steps: (await desk()).steps.flatMap((step) => (step.forPeople ? step.id : [])) }),
    /** What is asked of the facilitator. */
    task: (wanted?: Parameters<typeof taskIn>[1]) =>
      until(async () => taskIn((await desk()).tasks, wanted), `the facilitator's task ${wanted ?? ""}`),
    answer: personOf(url, id, token).answer,
    finished: () => until(async () => (await desk()).room.phase === "finished", "the room to finish"),
    person: (token: string) => personOf(url, id, token),
    /** By an open link. */
    async join(name?: string, email?: string) {
      open ??= link();
      const body = { token: tokenIn((await open).url), request: request(), name, email };
      return personOf(
        url,
        id,
        (await clientOf(url).call("POST /api/rooms/{room}/join", { params: { room: id }, body })).token,
      );
    },
    /** By a roster. Each comes with their seat and personal link. */
    async seat(...people: NonNullable<BodyOf<"POST /api/rooms/{room}/people">["people"]>) {
      const made = await client.call("POST /api/rooms/{room}/people", { body: { request: request(), people } });
      return made.people.map(({ id: link, ...one }) => ({ ...personOf(url, id, tokenIn(one.url)), ...one, link }));
    },
  };
}
export type LiveRoom = ReturnType<typeof roomOf>;

export interface ServerOptions {
  flags?: readonly string[];
  env?: Record<string, string | undefined>;
  endpoint?: EndpointOptions;
  /** The flags that choose models, if not the mock's. */
  models?: readonly string[];
  /** Gives the facilitator's token, if that is not to be the operator. */
  signIn?(url: string): Promise<string>;
}

/** The built server in a new folder, with a loopback model, and its facilitator signed in. Call `close` when done. */
export async function startFolkmoot({ flags = [], env: more, models = MOCK, ...options }: ServerOptions = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "folkmoot-"));
  const endpoint = await startEndpoint(options.endpoint);
  // With TEST_ON_POSTGRES set, every test of the server runs on PostgreSQL.
  const postgres = process.env.TEST_ON_POSTGRES ? await (await import("./postgres.ts")).makePostgres() : undefined;
  const env: Record<string, string | undefined> = {
    DATABASE_URL: postgres?.url ?? "",
    FOLKMOOT_BASE_URL: endpoint.url,
    FOLKMOOT_API_KEY: "sk-test-0123456789",
    FOLKMOOT_THREADS: "1",
    ...more,
  };
  const folkmoot = (args: readonly string[]) =>
    launch(process.execPath, [join(ROOT, "dist/cli/main.js"), ...args], { cwd, env });
  let running!: ReturnType<typeof folkmoot>;
  let printed = { url: "", signIn: "", monitor: "" };
  const url = () => printed.url;

  /** After a stop it takes the same port, so links and clients still work. */
  async function start(): Promise<void> {
    running = folkmoot(["serve", "--json", "--port", url() ? new URL(url()).port : "0", ...models, ...flags]);
    printed = await new Promise((resolve, reject) => {
      let out = "";
      running.child.stdout?.on("data", (chunk) => {
        out += chunk;
        if (out.endsWith("}\n")) resolve(JSON.parse(out));
      });
      running.then(({ err }) => reject(new Error(`The server did not start: ${err}`)));
    });
  }
  function stop(signal: NodeJS.Signals = "SIGTERM") {
    running.child.kill(signal);
    return running;
  }

  await start().catch(async (error) => {
    await endpoint.close();
    throw error;
  });
  const token =
    (await options.signIn?.(url())) ??
    (await clientOf(url).call("POST /api/session", { body: { token: tokenIn(printed.signIn) } })).token;
  const facilitator = clientOf(url, token);
  const room = (id: string) => roomOf(url, id, token);
  const create = async (body: NewRoom) =>
    room((await facilitator.call("POST /api/rooms", { body: { request: request(), ...body } })).id);
  return {
    cwd,
    /** A change holds from the next start or command. */
    env,
    endpoint,
    facilitator,
    /** Another command, run in the server's folder. */
    folkmoot,
    start,
    /** Gives what it printed, and how it ended. */
    stop,
    get url() {
      return printed.url;
    },
    get signIn() {
      return printed.signIn;
    },
    get monitor() {
      return printed.monitor;
    },
    get pid() {
      return running.child.pid as number;
    },
    client: (token?: string, params?: Record<string, string>) => clientOf(url, token, params),
    room,
    create,
    /** A room from a template. */
    open: (
      template: string,
      settings = {},
      more: Partial<NewRoom> = {},
      question = "What should the town do about traffic?",
    ) => create({ start: { template, question, settings }, ...more }),
    /** A room from the text of a brief. */
    brief: (yaml: string, more: Partial<NewRoom> = {}) =>
      create({ start: { brief: upload("brief.yaml", yaml) }, ...more }),
    async close() {
      await stop();
      await endpoint.close();
      await postgres?.drop();
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}
export type Folkmoot = Awaited<ReturnType<typeof startFolkmoot>>;
