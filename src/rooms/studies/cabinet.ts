import { mkdir, open, readdir, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { isJson } from "../../core/json.ts";
import type { Database } from "../../store/sql/database.ts";
import { NOT_CROWD } from "../../store/sql/schema.ts";
import type { Upload } from "../shapes/basics.ts";
import type { Order, Study } from "../shapes/studies.ts";

type Named<Value> = Value extends Upload ? string : Value extends Upload[] ? string[] : Value;
type Lodging<One> = { [Key in keyof One]: Named<One[Key]> };
/** An order whose uploads are on disk, and stand in it by name. */
export type Lodged<Kind extends Order["kind"] = Order["kind"]> = Lodging<Extract<Order, { kind: Kind }>>;

/** What `study.json` holds. */
export interface Filed extends Omit<Study, "progress" | "hasReport" | "consultation"> {
  order: Lodged;
  /** How often `run` had been erased from when its words were copied. */
  erasures: number;
  /** The place that holds `files`. */
  shown: "free" | "paid";
  /** The requests to start or stop it that have been met. */
  requests: string[];
}

/**
 * `given` has the uploads, the copy of a record or the result of an audit. `free` has what was made with no model, and
 * `paid` what was made with one.
 */
export type Place = "given" | "free" | "paid" | "study.json" | "edited.yaml" | "progress.json";

const REHEARSED = /^([\da-f]{16})-([\da-f]+)$/;

/** The study, if this is the id of one of a rehearsal's runs. */
export const rehearsalOf = (run: string): string | undefined => REHEARSED.exec(run)?.[1];

/** The studies of one data folder, each in a folder of its own. */
export class Cabinet {
  private readonly root: string;

  constructor(data: string) {
    this.root = join(data, "studies");
  }

  pathOf(id: string, place: Place, ...within: string[]): string {
    return join(this.root, id, place, ...within);
  }

  /** Where one of a rehearsal's runs would lie. Its id is the study's, a dash, and the name of its folder. */
  folderOfRun(run: string): string | undefined {
    const [, study, id] = REHEARSED.exec(run) ?? [];
    return study && id ? this.pathOf(study, "paid", "episodes", id) : undefined;
  }

  /** Gives the place for what it is given, empty. */
  async make(id: string): Promise<string> {
    await this.remove(id);
    await mkdir(this.pathOf(id, "given"), { recursive: true, mode: 0o700 });
    return this.pathOf(id, "given");
  }

  /** With null for one whose planning has not ended, or for `only` if it is not there. */
  async list(only?: string): Promise<Map<string, Filed | null>> {
    const all = new Map<string, Filed | null>();
    for (const id of only === undefined ? await readdir(this.root).catch(() => []) : [only]) {
      if (!/^[\da-f]{16}$/.test(id)) continue;
      const file = this.pathOf(id, "study.json");
      const text = await readFile(file, "utf8").catch((error: NodeJS.ErrnoException) => {
        if (error.code === "ENOENT") return "null";
        throw error;
      });
      if (!isJson(text)) throw new InputError("It is damaged.", { file, fix: "Restore it, or delete its folder." });
      all.set(id, JSON.parse(text) as Filed | null);
    }
    return all;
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

  remove(id: string): Promise<void> {
    return rm(join(this.root, id), { recursive: true, force: true, maxRetries: 3 });
  }
}

/** How often a room has been erased from, by whichever process and by way of whichever related fork. */
export async function erasuresIn({ sql }: Database, room: string): Promise<number | undefined> {
  const record = await sql.selectFrom("records").select("number").where("id", "=", room).executeTakeFirst();
  if (!record) return undefined;
  const events = sql.selectFrom("events").select("position").where("record", "=", record.number);
  return (await events.where("type", "=", "erased").where("step", "=", "").where(NOT_CROWD).execute()).length;
}

/** For an erasure at the command line, when no server may be running. Gives how many studies went. */
export async function removeOutdated(data: string, database: Database): Promise<number> {
  const cabinet = new Cabinet(data);
  let count = 0;
  for (const [id, filed] of await cabinet.list()) {
    // One that is still being planned does not yet say what it copied.
    if (filed && !(filed.run && ((await erasuresIn(database, filed.run)) ?? 0) > filed.erasures)) continue;
    await cabinet.remove(id);
    if (filed) count++;
  }
  return count;
}
