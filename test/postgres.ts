import { randomBytes } from "node:crypto";
import pg from "pg";
import { onTestFinished } from "vitest";

const SERVER = process.env.TEST_DATABASE_URL;

/** For `skipIf`. It is never true in CI. */
export const lacksPostgres = !SERVER && !process.env.CI;
if (lacksPostgres) {
  console.warn(
    "SKIPPED: the tests on PostgreSQL. For them: export TEST_DATABASE_URL=$(scripts/postgres.sh $(mktemp -d) start)",
  );
}

export async function query(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** The URL of an empty database, and a way to drop it. `options` are as for `create database`. */
export async function makePostgres(options = "") {
  if (!SERVER) throw new Error("TEST_DATABASE_URL is not set.");
  const name = `test_${randomBytes(6).toString("hex")}`;
  await query(SERVER, `create database ${name} template template0 ${options}`);
  const url = Object.assign(new URL(SERVER), { pathname: name }).href;
  return { url, drop: () => query(SERVER, `drop database ${name} with (force)`) };
}

/** One that goes when the test ends. */
export async function newPostgres(options = ""): Promise<string> {
  const { url, drop } = await makePostgres(options);
  onTestFinished(async () => void (await drop()));
  return url;
}

/** Every row of every table. */
export async function dumpOf(url: string): Promise<string> {
  return JSON.stringify(await query(url, "select schema_to_xml('folkmoot', true, true, '')"));
}
