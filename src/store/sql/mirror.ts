import { createHash, type Hash, randomUUID } from "node:crypto";
import type { Stats } from "node:fs";
import { appendFile, type FileHandle, mkdir, open, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Kysely, sql } from "kysely";
import { pagesOf } from "./rows.ts";
import type { Tables } from "./schema.ts";

const PIECE_BYTES = 2 ** 20;
const PAGE_BYTES = 8 * PIECE_BYTES;

type Stored = Pick<Tables["files"], "edition" | "size">;

/** A file that was the same in the folder as in the database, when it had this `stamp`. */
interface Known extends Stored {
  stamp: string;
  hash: Hash;
}

/** What a mirror meant to change is no longer as it last saw it. */
export class Overtaken extends Error {
  constructor() {
    super("Another process has changed the study meanwhile.");
  }
}

/** Leases and half-written files belong to one process. An upload may have any name. */
export const isPassing = (path: string): boolean => !/^given[\\/]/.test(path) && /\.(?:lock|new)$/.test(path);

const stampOf = ({ ino, size, mtimeMs, ctimeMs }: Stats): string => `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
const isSame = (a?: Stored, b?: Stored): boolean => a?.edition === b?.edition && a?.size === b?.size;
const isWithin = (path: string, part: string): boolean => part === "" || `${path}/`.startsWith(`${part}/`);

function ifGone(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

/** For a query of `files`. */
export const pathsWithin = (part: string) =>
  part === "" ? sql<boolean>`true` : sql<boolean>`(path = ${part} or starts_with(path, ${`${part}/`}))`;

async function* piecesOf(handle: FileHandle, from: number, to: number): AsyncGenerator<Buffer> {
  for (let at = from; at < to; ) {
    const buffer = Buffer.allocUnsafe(Math.min(PIECE_BYTES, to - at));
    const { bytesRead } = await handle.read(buffer, 0, buffer.length, at);
    if (bytesRead === 0) return;
    at += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}

async function beginsAs(handle: FileHandle, { size, hash }: Known): Promise<boolean> {
  const found = createHash("sha256");
  for await (const piece of piecesOf(handle, 0, size)) found.update(piece);
  return found.digest().equals(hash.copy().digest());
}

/**
 * A folder that follows a study's files in PostgreSQL, or leads them. Of a file that has only grown, as a record does,
 * only the new end travels. A `part` is a file or a folder within the study, or "" for all of it. One call at a time.
 */
export class Mirror {
  private readonly known = new Map<string, Known>();

  constructor(
    readonly folder: string,
    private readonly study: string,
  ) {}

  /** Makes a part as the database has it. `within` must see one moment. */
  async fetch(within: Kysely<Tables>, part: string): Promise<void> {
    const [stored, local] = [await this.stored(within, part), await this.local(part)];
    for (const path of new Set([...local.keys(), ...this.knownIn(part)])) if (!stored.has(path)) await this.drop(path);
    for (const [path, wanted] of stored) {
      const known = this.known.get(path);
      const kept = known?.edition === wanted.edition && known.stamp === local.get(path) ? known : undefined;
      if (!isSame(kept, wanted)) await this.bring(within, path, wanted, kept);
    }
  }

  /** The files here that the database has since replaced or deleted. */
  async outdated(database: Kysely<Tables>): Promise<string[]> {
    const paths = new Set(this.known.keys());
    for (const page of pagesOf([...paths])) {
      const files = database.selectFrom("files").select(["path", "edition"]).where("study", "=", this.study);
      for (const { path, edition } of await files.where("path", "in", page).execute())
        if (this.known.get(path)?.edition === edition) paths.delete(path);
    }
    return [...paths];
  }

  async drop(path: string): Promise<void> {
    this.known.delete(path);
    await rm(join(this.folder, path), { force: true });
  }

  /** The files that have been made, changed or deleted here. */
  async changed(part: string): Promise<string[]> {
    const local = await this.local(part);
    const paths = new Set([...local.keys(), ...this.knownIn(part)]);
    return [...paths].filter((path) => local.get(path) !== this.known.get(path)?.stamp);
  }

  /** `within` must hold the study's row. Call what this gives once it has committed. */
  async save(within: Kysely<Tables>, part: string, paths: readonly string[]): Promise<() => void> {
    const stored = await this.stored(within, part);
    for (const path of new Set([...stored.keys(), ...this.knownIn(part)]))
      if (!isSame(stored.get(path), this.known.get(path))) throw new Overtaken();
    const sent = new Map<string, Known | undefined>();
    for (const path of paths) sent.set(path, await this.send(within, path));
    return () => {
      for (const [path, known] of sent) known ? this.known.set(path, known) : this.known.delete(path);
    };
  }

  private knownIn(part: string): string[] {
    return [...this.known.keys()].filter((path) => isWithin(path, part));
  }

  private async stored(within: Kysely<Tables>, part: string): Promise<Map<string, Stored>> {
    const files = within.selectFrom("files").select(["path", "edition", "size"]).where("study", "=", this.study);
    return new Map((await files.where(pathsWithin(part)).execute()).map(({ path, ...file }) => [path, file]));
  }

  /** The stamps of the files here, which another process may be writing. */
  private async local(path: string, stamps = new Map<string, string>()): Promise<Map<string, string>> {
    const found = await stat(join(this.folder, path)).catch(ifGone);
    if (found?.isFile() && !isPassing(path) && path !== "study.json") stamps.set(path, stampOf(found));
    const names = found?.isDirectory() ? await readdir(join(this.folder, path)).catch(ifGone) : [];
    await Promise.all(names?.map((name) => this.local(path === "" ? name : `${path}/${name}`, stamps)) ?? []);
    return stamps;
  }

  private async bring(within: Kysely<Tables>, path: string, wanted: Stored, kept?: Known): Promise<void> {
    const file = join(this.folder, path);
    const [target, hash] = kept
      ? [file, kept.hash.copy()]
      : [`${file}.${randomUUID().slice(0, 8)}.new`, createHash("sha256")];
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    try {
      if (!kept) await writeFile(target, "", { mode: 0o600 });
      const pieces = within
        .selectFrom("pieces")
        .select("bytes")
        .where("study", "=", this.study)
        .where("path", "=", path);
      for (let from = kept?.size ?? 0; from < wanted.size; from += PAGE_BYTES) {
        const page = pieces.where("start", ">=", from).where("start", "<", from + PAGE_BYTES);
        const bytes = Buffer.concat((await page.orderBy("start").execute()).map((piece) => piece.bytes));
        hash.update(bytes);
        await appendFile(target, bytes);
      }
      if (!kept) await rename(target, file);
    } catch (error) {
      await rm(target, { force: true });
      throw error;
    }
    this.known.set(path, { ...wanted, hash, stamp: stampOf(await stat(file)) });
  }

  private async send(within: Kysely<Tables>, path: string): Promise<Known | undefined> {
    const { study } = this;
    const remove = within.deleteFrom("files").where("study", "=", study).where("path", "=", path);
    const handle = await open(join(this.folder, path)).catch(ifGone);
    if (!handle) return void (await remove.execute());
    try {
      const [found, known] = [await handle.stat(), this.known.get(path)];
      const kept = known && known.size <= found.size && (await beginsAs(handle, known)) ? known : undefined;
      const [edition, hash] = kept ? [kept.edition, kept.hash.copy()] : [randomUUID(), createHash("sha256")];
      if (known && !kept) await remove.execute();
      if (!kept) await within.insertInto("files").values({ study, path, edition, size: found.size }).execute();
      let size = kept?.size ?? 0;
      for await (const bytes of piecesOf(handle, size, found.size)) {
        await within.insertInto("pieces").values({ study, path, start: size, bytes }).execute();
        hash.update(bytes);
        size += bytes.length;
      }
      if (size !== (kept ?? found).size)
        await within.updateTable("files").set({ size }).where("study", "=", study).where("path", "=", path).execute();
      return { edition, size, hash, stamp: stampOf(found) };
    } finally {
      await handle.close();
    }
  }
}
