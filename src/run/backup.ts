import { existsSync, readdirSync } from "node:fs";
import { cp, mkdir, rename, rm } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import { InputError } from "../core/errors.ts";
import { claimData } from "../store/data.ts";
import { type Copied, copyDatabase } from "../store/sql/copy.ts";
import { withDatabase } from "../store/sql/database.ts";
import { databaseUrlIn, existing, fileIn, isUrl, locationFor, shown } from "../store/sql/location.ts";
import { isPassing } from "../store/sql/mirror.ts";
import { checkSound } from "../store/sql/soundness.ts";
import { putStudies, studiesIn, writeStudies } from "../store/studies.ts";
import { freeFolder } from "./folder.ts";

// Backing a deployment up, restoring it, and moving it. A backup is itself a data folder, with SQLite and the studies.

type Env = Record<string, string | undefined>;

export interface Transfer {
  from: string;
  to: string;
  records: Copied[];
}

async function transfer(from: string, to: string, studies?: Parameters<typeof copyDatabase>[3]): Promise<Transfer> {
  const names = { from: shown(from), to: shown(to) };
  const records = await withDatabase(existing(from), (source) =>
    withDatabase(to, (target) => copyDatabase(source.sql, target.sql, names, studies)),
  );
  return { ...names, records };
}

async function copyStudies(from: string, to: string): Promise<void> {
  const filter = (file: string): boolean => !isPassing(relative(studiesIn(from), file).split(sep).slice(1).join("/"));
  if (existsSync(studiesIn(from))) await cp(studiesIn(from), studiesIn(to), { recursive: true, filter });
}

/** Safe while servers run. The folder gets its name only when it is whole. */
export async function backUp(data: string, out: string | undefined, env: Env): Promise<Transfer> {
  const [from, folder] = [existing(locationFor(data, env)), freeFolder(out, "backup", "folkmoot-backups")];
  const draft = `${resolve(folder)}.${process.pid}.partial`;
  await mkdir(draft, { recursive: true, mode: 0o700 });
  try {
    const made = await transfer(from, fileIn(draft), async (source) => {
      // On PostgreSQL the folder has only those that no server has yet taken in.
      await copyStudies(data, draft);
      if (isUrl(from)) await writeStudies(source, draft);
    });
    await rename(draft, folder);
    return { ...made, to: folder };
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

export async function restore(backup: string, data: string, env: Env): Promise<Transfer> {
  if (!existsSync(fileIn(backup))) {
    throw new InputError("This is not a backup.", { file: backup, fix: "Name a folder that `folkmoot backup` wrote." });
  }
  if (resolve(backup) === resolve(data)) {
    throw new InputError("The backup is the data folder itself.", { file: backup, fix: "Give another --data." });
  }
  checkSound(fileIn(backup));
  const [to, lease] = [locationFor(data, env), claimData(data)];
  try {
    if (existsSync(studiesIn(data)) && readdirSync(studiesIn(data)).length > 0) {
      throw new InputError("This already holds studies, and is never overwritten.", {
        file: data,
        fix: "Give an empty --data.",
      });
    }
    if (isUrl(to)) return await transfer(fileIn(backup), to, (_, target) => putStudies(target, backup));
    const made = await transfer(fileIn(backup), to);
    await copyStudies(backup, data);
    return made;
  } finally {
    lease.release();
  }
}

/** The SQLite file and the folder of studies are then renamed, so that no server goes on with them by mistake. */
export async function move(data: string, env: Env): Promise<Transfer & { left: string }> {
  const [from, to] = [existing(fileIn(data)), databaseUrlIn(env)];
  if (!to)
    throw new InputError("There is nowhere to move to.", { fix: "Set DATABASE_URL to an empty PostgreSQL database." });
  const lease = claimData(data);
  try {
    const [made, left] = [await transfer(from, to, (_, target) => putStudies(target, data)), join(data, "moved.db")];
    if (existsSync(studiesIn(data))) {
      await rm(join(data, "moved-studies"), { recursive: true, force: true });
      await rename(studiesIn(data), join(data, "moved-studies"));
    }
    for (const ending of ["-wal", "-shm", ""])
      if (existsSync(from + ending)) await rename(from + ending, left + ending);
    return { ...made, left };
  } finally {
    lease.release();
  }
}
