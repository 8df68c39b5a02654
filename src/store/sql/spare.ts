import { chmod, copyFile, mkdir, rm, stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { InputError, isDiskFull, messageOf } from "../../core/errors.ts";
import { withDatabase } from "./database.ts";
import { checkSound } from "./soundness.ts";
import { scrub } from "./sqlite.ts";

// SQLite's files as things to keep and to copy.

const PARTS = ["", "-wal"];

const stampsOf = (file: string): Promise<(string | undefined)[]> =>
  Promise.all(
    PARTS.map((part) =>
      stat(file + part).then(
        ({ size, mtimeMs }) => `${size} ${mtimeMs}`,
        () => undefined,
      ),
    ),
  );

/** Moves the log into the file and removes it, so that the file alone is the database. Nobody else may be writing. */
export async function makeOneFile(file: string): Promise<void> {
  await withDatabase(file, ({ sql }) => scrub(sql));
  // libsql lets go of a closed database only when its statements are collected, so SQLite has not removed these.
  for (const part of ["-wal", "-shm"]) await rm(file + part, { force: true });
}

async function copyWithLog(file: string, spare: string): Promise<void> {
  const before = await stampsOf(file);
  try {
    for (const part of PARTS.filter((_, index) => before[index])) {
      await copyFile(file + part, spare + part);
      await chmod(spare + part, 0o600);
    }
  } catch (error) {
    const fix = isDiskFull(error) ? "Make room in --data." : "Check that this user may read it.";
    throw new InputError(`This cannot be copied (${messageOf(error)}).`, { file, fix });
  }
  if (String(await stampsOf(file)) === String(before)) return;
  throw new InputError("This changed while it was read.", {
    file,
    fix: "If a server is using it, restore what `folkmoot backup` makes of it.",
  });
}

/**
 * To open a database is to write to it: its log is folded in, and an earlier version is migrated. So `work` gets a
 * checked copy, in a `folder` that is removed afterwards. Faults name the original.
 */
export async function withSpareOf<T>(file: string, folder: string, work: (spare: string) => Promise<T>): Promise<T> {
  const spare = resolve(folder, basename(file));
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true });
  await remove();
  await mkdir(folder, { mode: 0o700 });
  try {
    await copyWithLog(file, spare);
    checkSound(spare);
    return await work(spare);
  } catch (error) {
    if (error instanceof InputError) error.message = error.message.replace(spare, () => file);
    throw error;
  } finally {
    await remove();
  }
}
