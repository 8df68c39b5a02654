import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Kysely } from "kysely";
import { InputError } from "../core/errors.ts";
import { isJson } from "../core/json.ts";
import { Mirror } from "./sql/mirror.ts";
import type { Tables } from "./sql/schema.ts";

// A study is a folder beside SQLite, and rows in PostgreSQL. This turns either into the other, byte for byte.

export const isStudy = (id: string): boolean => /^[\da-f]{16}$/.test(id);

export const studiesIn = (data: string): string => join(data, "studies");

/** The text of each folder's `study.json`, or null where it has none. */
export async function foldersIn(data: string): Promise<Map<string, string | null>> {
  const all = new Map<string, string | null>();
  for (const id of (await readdir(studiesIn(data)).catch(() => [])).filter(isStudy)) {
    const file = join(studiesIn(data), id, "study.json");
    const text = await readFile(file, "utf8").catch((error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT") return null;
      throw error;
    });
    if (text !== null && !isJson(text))
      throw new InputError("It is damaged.", { file, fix: "Restore it, or delete its folder." });
    all.set(id, text);
  }
  return all;
}

/** Puts a folder into the database, unless that has its study. Call it in a transaction. */
export async function putStudy(within: Kysely<Tables>, folder: string, row: Tables["studies"]): Promise<void> {
  const adding = within.insertInto("studies").values(row);
  const added = await adding
    .onConflict((clash) => clash.doNothing())
    .returning("id")
    .executeTakeFirst();
  if (!added) return;
  const mirror = new Mirror(folder, row.id);
  await mirror.save(within, "", await mirror.changed(""));
}

/** Gives the ids of the folders that were found, whole or not. */
export async function putStudies(within: Kysely<Tables>, data: string): Promise<string[]> {
  const found = await foldersIn(data);
  for (const [id, filed] of found)
    if (filed !== null) await putStudy(within, join(studiesIn(data), id), { id, filed, errand: null });
  return [...found.keys()];
}

/** `within` must see one moment. */
export async function writeStudies(within: Kysely<Tables>, data: string): Promise<void> {
  for (const { id, filed } of await within.selectFrom("studies").select(["id", "filed"]).execute()) {
    const folder = join(studiesIn(data), id);
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await new Mirror(folder, id).fetch(within, "");
    await writeFile(join(folder, "study.json"), filed, { mode: 0o600 });
  }
}
