import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { query } from "./postgres.ts";
import type { Folkmoot } from "./server.ts";

/** The bytes of every file in a folder, by path. */
export function filesIn(folder: string): Record<string, Buffer> {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  const files = entries.flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []));
  return Object.fromEntries(files.map((file) => [relative(folder, file), readFileSync(file)]));
}

/** The files of a deployment's studies, in whichever home. `within` is a study's id, or a path that starts with one. */
export async function heldBy({ cwd, env }: Folkmoot, within = ""): Promise<Record<string, string>> {
  const stored = `select study || '/' || path as path, string_agg(bytes, '' order by start) as bytes
    from folkmoot.pieces group by study, path
    union all select id || '/study.json', convert_to(filed, 'UTF8') from folkmoot.studies`;
  const all: [string, Buffer][] = env.DATABASE_URL
    ? (await query(env.DATABASE_URL, stored)).map(({ path, bytes }) => [path, bytes])
    : Object.entries(filesIn(join(cwd, "folkmoot-data/studies")));
  return Object.fromEntries(
    all.flatMap(([path, bytes]) => (path.startsWith(within) ? [[path.slice(within.length), String(bytes)]] : [])),
  );
}

export const textIn = (files: Record<string, unknown>): string => Object.values(files).join();
