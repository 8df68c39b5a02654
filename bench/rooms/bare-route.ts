import { serve } from "@hono/node-server";
import { Hono } from "hono";
import Database from "libsql";

// The yardstick for votes: a route that does nothing but commit one row.

const database = new Database(process.argv[2] as string);
database.exec("pragma journal_mode = WAL; pragma synchronous = FULL; create table votes (body text)");
const insert = database.prepare("insert into votes values (?)");
const app = new Hono().post("/votes", async (context) => {
  insert.run(JSON.stringify(await context.req.json()));
  return context.json({ ok: true });
});
serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 }, ({ port }) => console.log(port));
