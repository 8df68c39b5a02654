import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { Kysely, sql } from "kysely";
import { describe, expect, it, onTestFinished } from "vitest";
import { lacksPostgres, newPostgres } from "../../../test/postgres.ts";
import { Unavailable } from "../../core/errors.ts";
import { postgresAt } from "./postgres.ts";
import { Watchdog } from "./watchdog.ts";

/** A database behind a line whose open connections can be made to drop all that they carry, without closing. */
async function behindLine() {
  const url = new URL(await newPostgres());
  const [port, sockets] = [Number(url.port), [] as Socket[]];
  const line = createServer((near) => {
    const far = connect(port, url.hostname);
    for (const socket of [near, far]) sockets.push(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  await once(line, "listening");
  const through = Object.assign(new URL(url), { host: `127.0.0.1:${(line.address() as AddressInfo).port}` }).href;
  const database = new Kysely({ dialect: postgresAt(through, new Watchdog(through, 150)) });
  onTestFinished(async () => {
    await database.destroy();
    line.close();
    for (const socket of sockets) socket.destroy();
  });
  const silence = () => {
    for (const socket of sockets) socket.unpipe();
  };
  await sql`select`.execute(database);
  return { database, line, silence };
}

describe.skipIf(lacksPostgres)("a query", () => {
  it("may take as long as PostgreSQL is at work on it", async () => {
    const { database } = await behindLine();
    expect((await sql`select 1 as one from pg_sleep(1)`.execute(database)).rows).toEqual([{ one: 1 }]);
  });

  it("fails as an outage when its connection has gone silent, and the next has a new one", async () => {
    const { database, silence } = await behindLine();
    silence();
    await expect(database.transaction().execute(async () => {})).rejects.toBeInstanceOf(Unavailable);
    expect((await sql`select 1 as one`.execute(database)).rows).toEqual([{ one: 1 }]);
  });

  it("fails as an outage when PostgreSQL cannot be reached at all", async () => {
    const { database, line, silence } = await behindLine();
    silence();
    line.close();
    await expect(sql`select`.execute(database)).rejects.toThrow("PostgreSQL has stopped answering.");
  });
});
