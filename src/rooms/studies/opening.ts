import { existsSync } from "node:fs";
import type { Kysely } from "kysely";
import type { Host } from "../../core/model.ts";
import type { Handler } from "../../jobs/kind.ts";
import { fileIn } from "../../store/sql/location.ts";
import type { Tables } from "../../store/sql/schema.ts";
import { inTurn, isPostgres } from "../../store/sql/turns.ts";
import { putStudies } from "../../store/studies.ts";
import { Bench } from "./bench.ts";
import { Cabinet } from "./cabinet.ts";
import type { Home } from "./home.ts";
import { DatabaseHome } from "./homes/database.ts";
import { openFolderHome } from "./homes/folder.ts";

/** Takes in the studies that a deployment on PostgreSQL once kept in its data folder. Those beside SQLite are not its own. */
async function adopt(database: Kysely<Tables>, data: string): Promise<void> {
  if (existsSync(fileIn(data))) return;
  const cabinet = new Cabinet(data);
  for (const id of await inTurn(database, "adopting", (within) => putStudies(within, data))) await cabinet.remove(id);
}

export async function serversHome(
  database: Kysely<Tables>,
  data: string,
  release: (id: string) => Promise<void>,
): Promise<Home> {
  if (!isPostgres(database)) return openFolderHome(data);
  await adopt(database, data);
  return DatabaseHome.open(database, release);
}

export async function workersBench(
  url: string,
  database: Kysely<Tables>,
  { env }: Host,
): Promise<Handler<{ study: string }>> {
  const home = await DatabaseHome.open(database);
  const bench = new Bench(home, { database: url }, env);
  return { run: (data, signal) => bench.run(data, signal), close: () => bench.close().then(() => home.close()) };
}
