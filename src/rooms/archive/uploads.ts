import { lstat, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { InputError, messageOf } from "../../core/errors.ts";
import { quoted } from "../../formats/wording.ts";
import { FAULTS, faultOf } from "../backstage/line.ts";
import type { Upload } from "../shapes/basics.ts";

const PREFIX = "folkmoot-upload-";
const LONGEST_NAME_BYTES = 240;

/** A name that is one plain file on every system: no folder, drive, stream or device. */
const isPlain = (name: string): boolean =>
  !/[\\/:\p{Cc}]|^[. ]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/iu.test(name) &&
  Buffer.byteLength(name) <= LONGEST_NAME_BYTES;

function checkNames(uploads: readonly Upload[]): void {
  const taken = new Set<string>();
  for (const { name } of uploads) {
    if (!isPlain(name)) {
      const fix = "Rename it, with no slash or colon, and no dot at either end.";
      throw new InputError(`A file cannot be called ${quoted(name)}.`, { fix });
    }
    const folded = name.normalize("NFC").toLowerCase();
    if (taken.has(folded)) throw new InputError(`Two files are called ${quoted(name)}.`, { fix: "Rename one." });
    taken.add(folded);
  }
}

/** Writes them into a folder that exists. */
export async function layOut(uploads: readonly Upload[], folder: string): Promise<void> {
  checkNames(uploads);
  for (const { name, base64 } of uploads)
    await writeFile(join(folder, name), base64, { encoding: "base64", flag: "wx" });
}

/**
 * Lays the files out in a folder that holds nothing else, since some readers look beside the file that they are
 * given, and removes it afterwards. No error says where it was.
 */
export async function withUploads<T>(uploads: readonly Upload[], work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), PREFIX));
  try {
    await layOut(uploads, folder);
    return await work(folder);
  } catch (error) {
    const message = withoutFolder(messageOf(error), folder);
    throw new FAULTS[faultOf(error)](message);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Removes this user's folders of uploads from before a time, which a kill has left. */
export async function removeAbandonedUploads(since: Date): Promise<void> {
  for (const name of (await readdir(tmpdir())).filter((name) => name.startsWith(PREFIX))) {
    const folder = join(tmpdir(), name);
    const found = await lstat(folder).catch(() => null);
    if (found?.isDirectory() && found.mtime < since && found.uid === (process.getuid?.() ?? found.uid))
      await rm(folder, { recursive: true, force: true });
  }
}

export const withoutFolder = (text: string, folder: string): string =>
  text.replaceAll(`${folder}${sep}`, "").replaceAll(folder, "The upload");
