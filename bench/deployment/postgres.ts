import { randomBytes } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { launch, ROOT } from "../../test/command.ts";

export interface Postgres {
  /** Of a database in this cluster. */
  urlOf(name: string): string;
  /** A new database, which is dropped at the end. */
  database(template?: string): Promise<string>;
}

export async function query<Row>(url: string, text: string): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** The cluster in a folder that is kept, or else that of `TEST_DATABASE_URL`, or else a new one. */
export async function withPostgres<T>(work: (postgres: Postgres) => Promise<T>, kept?: string): Promise<T> {
  const named = kept ? undefined : process.env.TEST_DATABASE_URL;
  const folder = named ? undefined : kept || mkdtempSync(join(tmpdir(), "folkmoot-postgres-"));
  async function control(what: "start" | "stop"): Promise<string> {
    const { code, out, err } = await launch(join(ROOT, "scripts/postgres.sh"), [folder ?? "", what], { cwd: ROOT });
    if (code !== 0) throw new Error(`PostgreSQL did not ${what}: ${err}`);
    return out.trim();
  }
  if (kept) mkdirSync(kept, { recursive: true });
  const url = named || (await control("start"));
  const made: string[] = [];
  async function close(): Promise<void> {
    process.off("SIGINT", interrupt);
    for (const name of made) await query(url, `drop database ${name} with (force)`);
    if (folder) await control("stop");
    if (folder && !kept) rmSync(folder, { recursive: true, force: true });
  }
  // PostgreSQL has left the terminal, so Ctrl+C would leave it running.
  const interrupt = (): unknown => close().finally(() => process.exit(130));
  process.once("SIGINT", interrupt);
  const urlOf = (name: string): string => Object.assign(new URL(url), { pathname: name }).href;
  try {
    return await work({
      urlOf,
      async database(template = "template0") {
        const name = `bench_${randomBytes(6).toString("hex")}`;
        await query(url, `create database ${name} template ${template}${kept ? " strategy file_copy" : ""}`);
        made.push(name);
        return urlOf(name);
      },
    });
  } finally {
    await close();
  }
}

export async function megabytesIn(url: string): Promise<number> {
  const [row] = await query<{ size: string }>(url, "select pg_database_size(current_database()) as size");
  return Number(row?.size) / 1e6;
}
