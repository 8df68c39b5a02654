import { readdirSync, readFileSync } from "node:fs";
import { request as httpRequest } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { ROUTES } from "../src/server/routes.ts";
import { type Folkmoot, type LiveRoom, request, startFolkmoot, tokenIn } from "./server.ts";

let server: Folkmoot;
let room: LiveRoom;
beforeAll(async () => {
  server = await startFolkmoot();
  room = await server.open("listen");
  await room.begin();
});
afterAll(() => server?.close());

/** `fetch` would tidy the path, and set the host itself. */
function raw(
  path: string,
  { body, ...options }: { method?: string; headers?: object; body?: string | Buffer } = {},
  { url } = server,
) {
  return new Promise<{ status: number; headers: Record<string, string>; text: string }>((resolve, reject) => {
    const sending = httpRequest(url, { path, agent: false, ...options }, async (reply) =>
      resolve({ status: reply.statusCode, headers: reply.headers, text: await text(reply) }),
    ).on("error", reject);
    if (body) sending.write(body);
    sending.end();
  });
}

const JSON_TYPE = { "content-type": "application/json" };

describe("a browser", () => {
  it("gets one cookie for a room and one for the desk, and `as` picks between them", async () => {
    const [{ token }] = await room.seat({ name: "Ann" });
    const cookieFrom = async (name, token) =>
      (await server.client().send(name, { params: { room: room.id }, body: { token } })).headers.get("set-cookie");
    const seat = await cookieFrom("POST /api/rooms/{room}/door", token);
    const desk = await cookieFrom("POST /api/session", tokenIn(server.signIn));
    expect(seat).toContain(`Path=/api/rooms/${room.id};`);
    for (const cookie of [seat, desk]) expect(cookie).toMatch(/HttpOnly; SameSite=Strict$/);
    const headers = { cookie: [seat, desk].map((cookie) => cookie.split(";")[0]).join("; ") };
    const browser = server.client(undefined, { room: room.id });
    const { me, tasks } = await browser.call("GET /api/rooms/{room}/page", { headers });
    expect(me.name).toBe("Ann");
    const task = (tasks[0] ?? (await room.task())).id;
    expect((await browser.call("GET /api/rooms/{room}/map", { headers, query: { task } })).tallies).toBeUndefined();
    const query = { task, as: "facilitator" };
    expect((await browser.call("GET /api/rooms/{room}/map", { headers, query })).tallies).toEqual({});

    await browser.call("DELETE /api/rooms/{room}/me/session", { headers });
    await expect(browser.call("GET /api/rooms/{room}/page", { headers })).rejects.toMatchObject({ status: 401 });
    expect((await room.person(token).page()).me.name).toBe("Ann");
  });

  it.each([
    [{ origin: "http://other.example" }, 403],
    [{ origin: "null" }, 403],
    [{ origin: "http://127.0.0.1:1" }, 403],
    [{ "sec-fetch-site": "cross-site" }, 403],
    [{ "sec-fetch-site": "same-site" }, 403],
    [{ host: "rebound.example", origin: "http://rebound.example" }, 403],
    [{ "content-type": "text/plain" }, 400],
    [{ "content-type": "application/x-www-form-urlencoded" }, 400],
    [{ host: "localhost:1", origin: "http://localhost:1", "sec-fetch-site": "same-origin" }, 200],
  ])("that sends %j gets %i", async (headers, status) => {
    const reply = await raw(`/api/rooms/${room.id}/links`, {
      method: "POST",
      headers: { cookie: `folkmoot-desk=${room.token}`, ...JSON_TYPE, ...headers },
      body: JSON.stringify({ request: request() }),
    });
    expect(reply.status).toBe(status);
    expect(reply.headers["access-control-allow-origin"]).toBeUndefined();
  });

  it("gets pages that load only their own files, and assets that are compressed and kept", async () => {
    for (const path of ["/", "/desk", "/desk/rooms/x", `/r/${room.id}`]) {
      const { status, headers } = await raw(path, { headers: { "sec-fetch-site": "cross-site" } });
      expect([status, headers["referrer-policy"]]).toEqual([200, "no-referrer"]);
      expect(headers["content-security-policy"]).toMatch(/script-src 'self';.*frame-ancestors 'none'/);
    }
    const [script] = /\/assets\/[^"]+\.js/.exec((await raw("/r/x")).text) as string[];
    const { headers } = await raw(script, { headers: { "accept-encoding": "gzip, br;q=0" } });
    expect(headers).toMatchObject({
      "content-encoding": "gzip",
      "cache-control": expect.stringContaining("immutable"),
    });
    for (const path of [
      "/assets/../../index.js",
      "/assets/..%2f..%2findex.js",
      "/assets/..%5c..%5cindex.js",
      "/assets/%",
    ]) {
      expect((await raw(path)).status, path).toBe(404);
    }
  });

  it("gets a report in a sandbox, and other files as downloads", async () => {
    const headersOf = async (file) =>
      (await room.send("GET /api/runs/{run}/files/{file}", { params: { file } })).headers;
    expect((await headersOf("report.html")).get("content-security-policy")).toMatch(
      /^sandbox allow-scripts; default-src 'none'/,
    );
    expect((await headersOf("record.jsonl")).get("content-disposition")).toMatch(/^attachment/);
    for (const params of [{ file: "../folkmoot.db" }, { run: "../folkmoot-data", file: "record.jsonl" }]) {
      expect((await room.send("GET /api/runs/{run}/files/{file}", { params })).status).toBe(404);
    }
  });
});

describe("a request", () => {
  const valued = (value: string) => (task: string) =>
    `{"task":"${task}","kind":"statement","request":"${request()}","value":${value}}`;
  it.each([
    ["broken JSON", () => '{"task":', 400],
    ["no body", () => "", 400],
    ["a list", () => "[]", 400],
    ["bytes that are not UTF-8", (task) => Buffer.from(valued('"café"')(task), "latin1"), 400],
    ["a NUL", valued('"a\\u0000b"'), 400],
    ["half a surrogate pair", valued('"a\\ud83d"'), 400],
    ["a whole pair", valued('"a\\ud83d\\ude00"'), 200],
    ["a quotation of another event", valued('{"$quote":"opened:record","path":["setup"]}'), 422],
    ["deep nesting", valued(`${"[".repeat(100_000)}${"]".repeat(100_000)}`), 422],
    ["a text past its form's limit", valued(`"${"a".repeat(201)}"`), 422],
    ["a body past its route's limit, of no stated length", valued(`"${"a".repeat(600_000)}"`), 413],
  ])("with %s", async (_, body, status) => {
    const ann = await room.join();
    const headers = { ...JSON_TYPE, authorization: `Bearer ${ann.token}` };
    const reply = await raw(`/api/rooms/${room.id}/answers`, {
      method: "POST",
      headers,
      body: body((await ann.task()).id),
    });
    expect(reply.status, reply.text).toBe(status);
    expect(reply.text).not.toMatch(/\bat .*\.js|\/dist\//);
  });

  it.each([
    ["/api/rooms", 64],
    ["/api/studies", 64],
    ["/api/columns", 64],
    ["/api/consultations/any/sheets", 64],
    ["/api/rooms/{room}/people", 4],
  ])("to %s is refused unread past %i MB, and within that if it is all brackets", async (route, megabytes) => {
    const path = route.replace("{room}", room.id);
    const headers = { ...JSON_TYPE, authorization: `Bearer ${room.token}` };
    const past = await raw(path, {
      method: "POST",
      headers: { ...headers, "content-length": megabytes * 2 ** 20 + 1 },
    });
    expect([past.status, past.text]).toEqual([413, expect.stringContaining(`at most ${megabytes * 1024} KB`)]);
    const deep = await raw(path, { method: "POST", headers, body: "[".repeat(2_000_000) });
    expect([deep.status, deep.text]).toEqual([400, expect.stringContaining("nested too deeply")]);
  });

  it("is slowed for one seat alone, and a hall of a thousand behind one address gets in", async () => {
    const hall = await server.open("listen");
    const people = [];
    while (people.length < 1000) people.push(...(await Promise.all(Array.from({ length: 50 }, () => hall.join()))));
    expect(new Set((await hall.desk()).seats.map(({ name }) => name)).size).toBe(1003);
    const replies = await Promise.all(
      Array.from({ length: 25 }, () => people[0].send("POST /api/rooms/{room}/me/links")),
    );
    const slowed = replies.filter(({ status }) => status === 429);
    expect(slowed).toHaveLength(5);
    expect(Number(slowed[0].headers.get("retry-after"))).toBeGreaterThan(0);
    expect((await people[1].send("POST /api/rooms/{room}/me/links")).status).toBe(200);
  });
});

it("keeps no token as it was given", async () => {
  const tokens = [tokenIn(server.signIn), room.token, (await room.join()).token, tokenIn((await room.link()).url)];
  const data = join(server.cwd, "folkmoot-data");
  const stored = readdirSync(data).map((name) => readFileSync(join(data, name), "latin1"));
  for (const token of tokens) {
    expect(Buffer.from(token, "base64url")).toHaveLength(32);
    expect(stored.some((bytes) => bytes.includes(token))).toBe(false);
  }
});

it("describes every route in its OpenAPI document, with no loose references", async () => {
  const { text } = await raw("/openapi.json");
  const document = JSON.parse(text);
  for (const [name, { role }] of Object.entries(ROUTES)) {
    const [method, path] = name.split(" ");
    const { security, responses } = document.paths[path][method.toLowerCase()];
    expect([security.length > 0, "200" in responses, "429" in responses]).toEqual([role !== "anyone", true, true]);
  }
  const references = Array.from(text.matchAll(/"\$ref":"#([^"]*)"/g), ([, path]) => path || "/root");
  expect(references).toContain("/components/schemas/Form");
  const resolves = (path) =>
    path
      .split("/")
      .slice(1)
      .reduce((inner, key) => inner?.[key], document);
  expect(references.filter((path) => !resolves(path))).toEqual([]);
});

it("behind a proxy, links and cookies are for its origin, and each forwarded address has its own limit", async () => {
  const origin = "https://moot.example.org";
  const behind = await startFolkmoot({ flags: ["--origin", origin, "--trust-proxy", "--rate-limit", "0.001"] });
  onTestFinished(behind.close);
  expect(behind.signIn.startsWith(`${origin}/desk#t=`)).toBe(true);
  const signIn = (address) =>
    raw(
      "/api/session",
      {
        method: "POST",
        headers: { ...JSON_TYPE, host: "moot.example.org", origin, "x-forwarded-for": address },
        body: JSON.stringify({ token: tokenIn(behind.signIn) }),
      },
      behind,
    );
  const statuses = [];
  for (let count = 0; count < 5; count++) statuses.push((await signIn(`198.51.100.${count}, 192.0.2.1`)).status);
  expect(statuses).toEqual([200, 200, 200, 200, 429]);
  expect((await signIn("192.0.2.2")).headers["set-cookie"][0]).toContain("Secure");
});

it.each([
  ...(process.env.TEST_ON_POSTGRES
    ? []
    : [
        [() => ["--port", "0"], /Another server is using this data folder/],
        [() => ["--port", "0", "--data", "other", "--no-work"], /--no-work needs PostgreSQL/],
      ]),
  [() => ["--port", new URL(server.url).port, "--data", "other"], /Port \d+ is taken/],
  [() => ["--port", "0", "--data", "other", "--origin", "https://example.org/moot"], /no path/],
  [() => ["--port", "0", "--data", "other", "--model", "gpt"], /names no model provider/],
  [() => ["--port", "0", "--data", "other", "--webhook", "nowhere"], /webhook/],
  [() => ["--port", "70000"], /65535/],
])("says why it cannot start (%#)", async (flags, message) => {
  const { code, err } = await server.folkmoot(["serve", ...flags()]);
  expect([code, err]).toEqual([2, expect.stringMatching(message)]);
});
