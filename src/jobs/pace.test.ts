import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { type EndpointOptions, startEndpoint } from "../../test/endpoint.ts";
import { lacksPostgres, newPostgres } from "../../test/postgres.ts";
import { openModel } from "../models/open.ts";
import { openDatabase } from "../store/sql/database.ts";
import { limitsIn, setLimit } from "./limits.ts";
import { pacedHost } from "./pace.ts";

const until = (check) => vi.waitFor(check, { timeout: 50_000, interval: 20 });

/** Each `caller` stands for a process, since hosts share nothing but the database. */
async function deployment(options: EndpointOptions = {}) {
  const [database, endpoint] = await Promise.all([newPostgres().then(openDatabase), startEndpoint(options)]);
  onTestFinished(async () => void (await Promise.all([database.close(), endpoint.close()])));
  const { sql } = database;
  async function caller({ urgent = false, spec = "compatible:mock" } = {}) {
    const host = { env: { FOLKMOOT_BASE_URL: endpoint.url }, say() {}, progress() {} };
    const model = await openModel({ spec }, pacedHost(host, database, { urgent }));
    return (content: string, signal?: AbortSignal) =>
      model.write({ messages: [{ role: "user", content }], maxTokens: 9, seed: 1 }, signal);
  }
  return {
    sql,
    caller,
    requests: endpoint.requests,
    sent: () => endpoint.requests.map(({ body }) => body.messages[0].content),
    limit: (name, given) => setLimit(sql, { name, perMinute: null, atOnce: null, ...given }),
    rows: (table) => sql.selectFrom(table).selectAll().execute(),
  };
}

describe.skipIf(lacksPostgres)("across processes", () => {
  it("a wait that one is told of holds the others back from that model", async () => {
    const busy = { status: 429, headers: { "retry-after": "200" }, body: { error: { message: "Slow down" } } };
    const { sql, caller, sent, rows } = await deployment({ reply: () => (sent().length === 1 ? busy : undefined) });
    const [told, other, elsewhere] = [await caller(), await caller(), await caller({ spec: "compatible:other" })];
    const stop = new AbortController();
    const first = told("told", stop.signal).catch(({ message }) => message);
    await until(async () => expect(await rows("holds")).toHaveLength(1));
    const held = other("held");
    await elsewhere("free");
    await sql.updateTable("holds").set({ urgent: 0 }).execute();
    await (await caller({ urgent: true }))("urgent");
    expect(sent()).toEqual(["told", "free", "urgent"]);
    await sql.updateTable("holds").set({ patient: 0 }).execute();
    await held;
    stop.abort(new Error("Stopped."));
    expect(await first).toBe("Stopped.");
  });

  it("calls at once keep to the limit, urgent ones go first, and the rest take turns", async () => {
    const opening = new AbortController();
    const opened = once(opening.signal, "abort");
    const flying = { now: 0, most: 0 };
    const { sql, caller, sent, limit, rows } = await deployment({
      async reply() {
        flying.most = Math.max(flying.most, ++flying.now);
        await Promise.all([opened, sleep(20)]);
        flying.now--;
        return undefined;
      },
    });
    await limit("compatible", { atOnce: 1 });
    const dead = { id: "dead", name: "compatible", flying: 1, waiting: 5, urgent: 1, since: 0, expires: 1 };
    await sql.insertInto("claims").values(dead).execute();
    const calls: Promise<unknown>[] = [];
    for (const name of ["a", "b", "room"]) {
      const call = await caller({ urgent: name === "room" });
      calls.push(call(name), call(name), call(name));
      await until(async () => {
        const claimed = (await rows("claims")).reduce((all, { waiting }) => all + waiting, 0);
        expect([sent(), claimed]).toEqual([["a"], calls.length - 1]);
      });
    }
    opening.abort();
    await Promise.all(calls);
    expect([sent().join(" "), flying.most]).toEqual(["a room room room a b a b b", 1]);
    await until(async () => expect(await rows("claims")).toEqual([]));
  });

  it("requests are spread over the minute, by a model's own limit if it has one", async () => {
    const { sql, caller, requests, limit } = await deployment();
    await limit("compatible", { perMinute: 1 });
    await limit("compatible: mock", { perMinute: 300 });
    const callers = [await caller(), await caller()];
    const started = performance.now();
    await Promise.all([...callers, ...callers, ...callers].map((call) => call("Hello")));
    for (const [index, { at }] of requests.entries()) expect(at - started).toBeGreaterThan(200 * index - 250);
    await limit("compatible", {});
    expect(await limitsIn(sql)).toEqual([{ name: "compatible:mock", perMinute: 300, atOnce: null }]);
    for (const name of ["local", "local:x", "opnai"]) await expect(limit(name, {})).rejects.toThrow("not a hosted");
  });
});
