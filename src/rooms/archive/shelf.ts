import { InputError } from "../../core/errors.ts";
import { RecordIndex } from "../../core/record.ts";
import type { Store } from "../../core/store.ts";
import type { Setup } from "../../report/setup.ts";
import { recordIn, sourceIn } from "../../run/folder.ts";
import { BrokenRecord } from "../../store/file.ts";
import type { Listed, Records } from "../../store/sql/records.ts";
import type { Stock } from "../backstage/line.ts";
import type { RunSummary } from "../shapes/desk.ts";
import { Cabinet } from "../studies/cabinet.ts";
import { Folders, type Found, glance, linesIn } from "./folders.ts";

/** A room, a run of the command line, or one of the runs of a rehearsal. */
export interface Shelved {
  id: string;
  origin: RunSummary["origin"];
  record: RecordIndex;
  source: Pick<Store, "read">;
  /** Those of its `record.jsonl`, without their line breaks. */
  lines(): AsyncIterable<string>;
}

export const indexOf = (source: Pick<Store, "read">): Promise<RecordIndex> =>
  RecordIndex.of(source.read({ crowd: false }));

type Entry = Pick<Listed, "id" | "created" | "head" | "opening" | "finished" | "parent"> &
  Pick<RunSummary, "origin"> & { hasBegun: boolean };

function summaryOf({ id, origin, created, opening, finished, parent, hasBegun }: Entry, all: Entry[]): RunSummary {
  const { agenda } = opening.setup as unknown as Setup;
  const byHead = (): string | undefined => all.find(({ head }) => head === opening.parent?.head)?.id;
  return {
    id,
    question: opening.question,
    origin,
    phase: agenda.every(({ key }) => finished.includes(key)) ? "finished" : hasBegun ? "open" : "waiting",
    created,
    // A module is named without the folders above it.
    procedures: agenda.map(({ procedure }) => procedure.replace(/.*[\\/]/, "")),
    parent: all.find((other) => other.id === parent)?.id ?? byHead() ?? null,
  };
}

/** Every run that a server can show. */
export class Shelf {
  private readonly folders: Folders;
  private readonly cabinet: Cabinet;
  /** For each room, the first position not yet searched for its beginning, or null once that was found. */
  private readonly searched = new Map<string, number | null>();

  constructor(
    private readonly records: Records,
    { runs, data }: Stock,
  ) {
    this.folders = new Folders(runs);
    this.cabinet = new Cabinet(data);
  }

  /** Newest first. A rehearsal's runs are too many to list, and are reached from it. */
  async list(): Promise<RunSummary[]> {
    const all: Entry[] = [];
    for (const room of await this.records.list())
      all.push({ ...room, origin: "room", hasBegun: await this.hasBegun(room) });
    for (const run of await this.folders.list()) all.push({ ...run, parent: null, origin: "command", hasBegun: true });
    return all.map((entry) => summaryOf(entry, all)).sort((a, b) => b.created.localeCompare(a.created));
  }

  async summaryOf(id: string): Promise<RunSummary | undefined> {
    const rehearsed = await this.rehearsed(id);
    if (!rehearsed) return (await this.list()).find((listed) => listed.id === id);
    return summaryOf({ ...rehearsed, parent: null, origin: "rehearsal", hasBegun: true }, []);
  }

  async find(id: string): Promise<Shelved | null> {
    if (await this.records.has(id)) {
      const source = this.records.open(id);
      return { id, origin: "room", record: await indexOf(source), source, lines: () => this.records.lines(id) };
    }
    const rehearsed = await this.rehearsed(id);
    const folder = rehearsed?.folder ?? (await this.folders.find(id));
    if (folder === undefined) return null;
    const source = sourceIn(folder);
    const record = await indexOf(source).catch((error: unknown) => {
      if (!(error instanceof BrokenRecord)) throw error;
      const { position, reason } = error.bad;
      throw new InputError(`This run's record fails its check at line ${position + 1}. ${reason}`);
    });
    return { id, origin: rehearsed ? "rehearsal" : "command", record, source, lines: () => linesIn(recordIn(folder)) };
  }

  /** How often a run that lies in a folder has been erased from. */
  async erasuresIn(id: string): Promise<number | undefined> {
    return ((await this.rehearsed(id)) ?? (await this.folders.list()).find((run) => run.id === id))?.erasures;
  }

  private async rehearsed(id: string): Promise<(Found & { folder: string }) | null> {
    const folder = this.cabinet.folderOfRun(id);
    if (folder === undefined) return null;
    const found = await glance(id, recordIn(folder)).catch(() => null);
    return found && { ...found, folder };
  }

  private async hasBegun({ id, events }: Listed): Promise<boolean> {
    const from = this.searched.get(id);
    if (from === null || from === events) return from === null;
    for await (const event of this.records.open(id).read({ from, crowd: false })) {
      if (event.type !== "acted" || event.content?.act !== "began") continue;
      this.searched.set(id, null);
      return true;
    }
    this.searched.set(id, events);
    return false;
  }
}
