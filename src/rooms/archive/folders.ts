import { readdir, stat } from "node:fs/promises";
import { join, relative } from "node:path";
import { z } from "zod";
import { sha256 } from "../../core/digest.ts";
import type { StoredEvent } from "../../core/events.ts";
import { isJson } from "../../core/json.ts";
import { recordIn } from "../../run/folder.ts";
import { linesOf } from "../../store/file.ts";
import type { Listed } from "../../store/sql/records.ts";

export type Found = Pick<Listed, "id" | "created" | "head" | "opening" | "finished"> & { erasures: number };

interface Place {
  id: string;
  folder: string;
  stamp: string;
}

/** Runs are looked for this many folders down, so that a folder of studies can be named. */
const DEPTH = 3;

const opened = z.looseObject({
  type: z.literal("opened"),
  time: z.iso.datetime(),
  content: z.looseObject({
    question: z.string(),
    setup: z.looseObject({ agenda: z.array(z.looseObject({ key: z.string(), procedure: z.string() })) }),
  }),
});

/** A line that is still being written is left out. */
export async function* linesIn(file: string): AsyncGenerator<string> {
  for await (const { text, ended } of linesOf(file)) if (ended || isJson(text)) yield text;
}

/** Parses only the lines that a listing needs, and checks no hashes. */
export async function glance(id: string, file: string): Promise<Found> {
  const finished: string[] = [];
  let [first, last, erasures] = ["", "", 0];
  for await (const line of linesIn(file)) {
    first ||= line;
    last = line;
    if (line.slice(0, 120).includes('"type":"erased"')) erasures++;
    if (line.slice(0, 120).includes('"type":"finished","step":""'))
      finished.push((JSON.parse(line) as StoredEvent).key);
  }
  const { time, content } = opened.parse(JSON.parse(first));
  const { hash } = JSON.parse(last) as StoredEvent;
  return { id, created: time, head: hash, opening: content as unknown as Found["opening"], finished, erasures };
}

/** The runs of the command line in a folder. Their ids say nothing of where they lie, and no id is used as a path. */
export class Folders {
  private readonly known = new Map<string, { stamp: string; found: Promise<Found | null> }>();

  constructor(private readonly root: string | undefined) {}

  async list(): Promise<Found[]> {
    const all: Found[] = [];
    for (const run of await this.walk(this.root, DEPTH)) {
      const found = await this.foundAt(run);
      if (found) all.push(found);
    }
    return all;
  }

  async find(id: string): Promise<string | undefined> {
    const run = (await this.walk(this.root, DEPTH)).find((one) => one.id === id);
    return run && (await this.foundAt(run)) ? run.folder : undefined;
  }

  /** Null for a file that is no record. It is read again only when it has changed. */
  private foundAt({ id, folder, stamp }: Place): Promise<Found | null> {
    const known = this.known.get(id);
    if (known?.stamp === stamp) return known.found;
    const found = glance(id, recordIn(folder)).catch(() => null);
    this.known.set(id, { stamp, found });
    return found;
  }

  private async walk(folder: string | undefined, depth: number): Promise<Place[]> {
    if (folder === undefined) return [];
    const file = await stat(recordIn(folder)).catch(() => null);
    if (file?.isFile()) {
      const id = `run-${sha256(relative(this.root ?? "", folder)).slice(0, 16)}`;
      return [{ id, folder, stamp: `${file.size} ${file.mtimeMs}` }];
    }
    const entries = depth > 0 ? await readdir(folder, { withFileTypes: true }).catch(() => []) : [];
    const inner = entries.filter((entry) => entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name));
    return (await Promise.all(inner.map(({ name }) => this.walk(join(folder, name), depth - 1)))).flat();
  }
}
