import { existsSync, readdirSync } from "node:fs";
import { chmod, cp, mkdir, readdir, rename, rm } from "node:fs/promises";
import { join, relative, resolve, sep } from "node:path";
import { InputError } from "../core/errors.ts";
import { claimData } from "../store/data.ts";
import { type Copied, copyDatabase } from "../store/sql/copy.ts";
import { withDatabase } from "../store/sql/database.ts";
import { databaseUrlIn, existing, fileIn, isUrl, locationFor, movedIn, shown } from "../store/sql/location.ts";
import { isPassing } from "../store/sql/mirror.ts";
import { makeOneFile, withSpareOf } from "../store/sql/spare.ts";
import { putStudies, studiesIn, writeStudies } from "../store/studies.ts";
import { freeFolder } from "./folder.ts";

// Backing a deployment up, restoring it, and moving it. A backup is itself a data folder, with SQLite and the studies.

type Env = Record<string, string | undefined>;

export interface Transfer {
  from: string;
  to: string;
  records: Copied[];
}

type Besides = Parameters<typeof copyDatabase>[3];

async function transfer(from: string, to: string, studies: Besides, called = from): Promise<Transfer> {
  const names = { from: shown(called), to: shown(to) };
  const records = await withDatabase(existing(from), (source) =>
    withDatabase(to, (target) => copyDatabase(source.sql, target.sql, names, studies)),
  );
  return { ...names, records };
}

/** The copies are for their owner to change, even if the originals are read-only. */
async function copyStudies(from: string, to: string): Promise<void> {
  const filter = (file: string): boolean => !isPassing(relative(studiesIn(from), file).split(sep).slice(1).join("/"));
  if (!existsSync(studiesIn(from))) return;
  await cp(studiesIn(from), studiesIn(to), { recursive: true, filter });
  await chmod(studiesIn(to), 0o700);
  for (const entry of await readdir(studiesIn(to), { recursive: true, withFileTypes: true }))
    if (!entry.isSymbolicLink()) await chmod(join(entry.parentPath, entry.name), entry.isDirectory() ? 0o700 : 0o600);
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
    await makeOneFile(fileIn(draft));
    await rename(draft, folder);
    return { ...made, to: folder };
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

/** The backup is only read. */
export async function restore(backup: string, data: string, env: Env): Promise<Transfer> {
  if (!existsSync(fileIn(backup))) {
    throw new InputError("This is not a backup.", { file: backup, fix: "Name a folder that `folkmoot backup` wrote." });
  }
  const scratch = resolve(data, "restore.partial");
  if ([resolve(data), scratch].includes(resolve(backup))) {
    throw new InputError("The backup is the data folder itself.", { file: backup, fix: "Give another --data." });
  }
  const [to, lease] = [locationFor(data, env), claimData(data)];
  try {
    if (existsSync(studiesIn(data)) && readdirSync(studiesIn(data)).length > 0) {
      throw new InputError("This already holds studies, and is never overwritten.", {
        file: data,
        fix: "Give an empty --data.",
      });
    }
    const studies: Besides = (_, target) => (isUrl(to) ? putStudies(target, backup) : copyStudies(backup, data));
    try {
      return await withSpareOf(fileIn(backup), scratch, (spare) => transfer(spare, to, studies, fileIn(backup)));
    } catch (error) {
      await rm(studiesIn(data), { recursive: true, force: true });
      throw error;
    }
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
    const [made, left] = [await transfer(from, to, (_, target) => putStudies(target, data)), movedIn(data)];
    // If another program has it open, its log goes along.
    await makeOneFile(from).catch(() => {});
    if (existsSync(studiesIn(data))) {
      await rm(join(data, "moved-studies"), { recursive: true, force: true });
      await rename(studiesIn(data), join(data, "moved-studies"));
    }
    for (const ending of ["-wal", "-shm", ""]) {
      // The log of an earlier move would be taken for this file's.
      await rm(left + ending, { force: true });
      if (existsSync(from + ending)) await rename(from + ending, left + ending);
    }
    return { ...made, left };
  } finally {
    lease.release();
  }
}
