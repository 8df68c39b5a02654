import { describe, expect, it, onTestFinished, vi } from "vitest";
import { lacksPostgres, newPostgres, query } from "../../../test/postgres.ts";
import { Unavailable } from "../../core/errors.ts";
import { openDatabase } from "./database.ts";
import { Peers } from "./peers.ts";

const note = (key) => ({ heading: { type: "derived", step: "", key, audience: [] }, content: "1" });

async function twoServers() {
  const url = await newPostgres();
  const database = await openDatabase(url);
  const [one, other] = [await Peers.open(url, "server"), await Peers.open(url, "server")];
  onTestFinished(async () => void (await Promise.all([one.close(), other.close(), database.close()])));
  await database.records.create("room", []);
  const here = "select pid from pg_stat_activity where datname = current_database()";
  return {
    ...{ ...database, one: one.relay, other: other.relay },
    store: database.records.open("room", () => one.relay.turnOf("room")),
    length: async () => (await database.records.lengths()).get("room"),
    cutTurn: () =>
      query(
        url,
        `select pg_terminate_backend(pid, 5000) from (${here} and query like '%set_config%' and state = 'idle in transaction' offset 0) as turn`,
      ),
    waitsFor: (lock) =>
      vi.waitFor(async () => expect(await query(url, `${here} and wait_event = '${lock}'`)).toHaveLength(1), 20_000),
  };
}

describe.skipIf(lacksPostgres)("a turn that is lost with its connection", () => {
  it("can write no more, and the next can", async () => {
    const { one, store, cutTurn, length } = await twoServers();
    const lost = one.inTurn("room", async () => {
      await store.append([note("a")]);
      await cutTurn();
      await store.append([note("b")]);
    });
    await expect(lost).rejects.toThrow(Unavailable);
    expect(await length()).toBe(1);
    expect(await one.inTurn("room", () => store.append([note("b")]))).toMatchObject([{ position: 1 }]);
  });

  it("has a write that was under way seen by the next", async () => {
    const { one, other, sql, store, cutTurn, waitsFor, length } = await twoServers();
    const [writing, seen] = await sql.transaction().execute(async (within) => {
      await within.updateTable("records").set({ lease: 0 }).execute();
      const writing = one.inTurn("room", () => store.append([note("a")]));
      await waitsFor("transactionid");
      await cutTurn();
      const seen = other.inTurn("room", length);
      await waitsFor("advisory");
      return [writing, seen];
    });
    expect([await writing, await seen]).toMatchObject([[{ position: 0 }], 1]);
  });
});
