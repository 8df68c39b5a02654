import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startFolkmoot } from "../../test/server.ts";
import { fill, hallIn } from "../rooms/hall.ts";
import { type Postgres, query } from "./postgres.ts";

export const STATEMENTS = 200;
export const VOTES_EACH = 20;

/** An open Listen room, and the token of each person in it. */
export interface Seeded {
  id: string;
  task: string;
  items: string[];
  tokens: string[];
}

async function seed(url: string, sizes: readonly number[]): Promise<Seeded[]> {
  const server = await startFolkmoot({ env: { DATABASE_URL: url } });
  const rooms: Seeded[] = [];
  try {
    for (const _ of sizes) {
      const { room, task, items, people } = await hallIn(server, 1, STATEMENTS);
      rooms.push({ id: room.id, task, items, tokens: people.map(({ token }) => token) });
    }
  } finally {
    await server.close();
  }
  for (const [at, room] of rooms.entries()) {
    room.tokens = await fill(url, room, sizes[at] as number, VOTES_EACH);
    // As PostgreSQL does by itself, when a room fills over days.
    await query(url, "vacuum analyze");
  }
  return rooms;
}

/** A database with a room of each size. With a folder to keep it in, it is made once and copied for each use. */
export async function seeded(
  postgres: Postgres,
  sizes: readonly number[],
  kept?: string,
): Promise<{ url: string; rooms: Seeded[] }> {
  if (!kept) {
    const url = await postgres.database();
    return { url, rooms: await seed(url, sizes) };
  }
  const name = `rooms_${sizes.join("_")}`;
  const file = join(kept, `${name}.json`);
  if (!existsSync(file)) {
    for (const order of ["drop database if exists", "create database"])
      await query(postgres.urlOf("postgres"), `${order} ${name}`);
    writeFileSync(file, JSON.stringify(await seed(postgres.urlOf(name), sizes)));
  }
  return { url: await postgres.database(name), rooms: JSON.parse(readFileSync(file, "utf8")) };
}
