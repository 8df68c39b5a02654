import { mkdir, open, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { studiesIn } from "../../store/studies.ts";

/**
 * `given` has the uploads, the copy of a record or the result of an audit. `free` has what was made with no model, and
 * `paid` what was made with one.
 */
export type Place = "given" | "free" | "paid" | "study.json" | "edited.yaml";

/** A file or a folder of a study, or with an empty `path` all of it. */
export interface Part {
  id: string;
  path: "" | Place | `${Place}/${string}`;
}

const REHEARSED = /^([\da-f]{16})-([\da-f]+)$/;

/** Where one of a rehearsal's runs would lie. Its id is the study's, a dash, and the name of its folder. */
export function partOfRun(run: string): Part | undefined {
  const [, id, name] = REHEARSED.exec(run) ?? [];
  return id === undefined ? undefined : { id, path: `paid/episodes/${name}` };
}

/** The study, if this is the id of one of a rehearsal's runs. */
export const rehearsalOf = (run: string): string | undefined => partOfRun(run)?.id;

/** Studies on this machine's disk, each in a folder of its own. On PostgreSQL they are only working copies. */
export class Cabinet {
  constructor(readonly data: string) {}

  pathOf(id: string, path: Part["path"], ...within: string[]): string {
    return join(studiesIn(this.data), id, path, ...within);
  }

  folderOfRun(run: string): string | undefined {
    const part = partOfRun(run);
    return part && this.pathOf(part.id, part.path);
  }

  /** Gives the place for what it is given. */
  async make(id: string): Promise<string> {
    await mkdir(this.pathOf(id, "given"), { recursive: true, mode: 0o700 });
    return this.pathOf(id, "given");
  }

  /** The file is whole, and on disk, or it is as it was. */
  async write(id: string, place: Place, text: string): Promise<void> {
    const file = this.pathOf(id, place);
    const handle = await open(`${file}.new`, "w", 0o600);
    await handle
      .writeFile(text)
      .then(() => handle.datasync())
      .finally(() => handle.close());
    await rename(`${file}.new`, file);
  }

  remove(id: string, path: Part["path"] = ""): Promise<void> {
    return rm(this.pathOf(id, path), { recursive: true, force: true, maxRetries: 3 });
  }
}
