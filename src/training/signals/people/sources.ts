import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { InputError } from "../../../core/errors.ts";
import type { StoredEvent } from "../../../core/events.ts";
import type { Store } from "../../../core/store.ts";
import type { TrainingFile } from "../../../formats/training.ts";
import { recordIn } from "../../../run/folder.ts";
import { fileSource } from "../../../store/file.ts";
import { fileIn, isUrl } from "../../../store/sql/location.ts";

// The records that a training file names.

const fix = "Give a server's --data folder, or a folder that `folkmoot export` wrote.";

async function eventsIn(source: Pick<Store, "read">): Promise<StoredEvent[]> {
  const events: StoredEvent[] = [];
  for await (const event of source.read({ crowd: false })) events.push(event);
  return events;
}

async function* roomsInDatabase(file: string): AsyncGenerator<StoredEvent[]> {
  const { records, close } = await (await import("../../../store/sql/database.ts")).openDatabase(file);
  try {
    for (const { id } of await records.list()) yield await eventsIn(records.open(id));
  } finally {
    await close();
  }
}

async function* roomsAt(path: string): AsyncGenerator<StoredEvent[]> {
  const database = path.endsWith(".db") ? path : fileIn(path);
  if (existsSync(database)) return yield* roomsInDatabase(database);
  const file = existsSync(recordIn(path)) ? recordIn(path) : path;
  const events = statSync(file, { throwIfNoEntry: false })?.isFile() ? await eventsIn(fileSource(file)) : [];
  if (events.some((event) => event.type === "erased" && event.content?.withheld)) {
    throw new InputError("This is a downloaded copy, which does not say who agreed.", { file, fix });
  }
  if (events[0]?.type !== "opened") throw new InputError("There is no room here.", { file, fix });
  yield events;
}

/** What `keep` takes from each room. Of two copies of one room the later counts, since it may hold a withdrawal. */
export async function readRooms<Kept>(
  from: readonly string[],
  training: TrainingFile,
  keep: (events: readonly StoredEvent[], id: string) => Promise<Kept>,
): Promise<Kept[]> {
  const rooms = new Map<string, { end: number; kept: Kept }>();
  for (const [at, path] of from.entries()) {
    const place = ["signal", "people", "from", at];
    // It may hold a password, and the settings go on the model card.
    if (isUrl(path))
      throw training.fault(
        place,
        "A database's URL cannot be given here.",
        "Give a folder that `folkmoot backup` has just written.",
      );
    try {
      for await (const events of roomsAt(resolve(dirname(training.file), path))) {
        const [id, end] = [events[0]?.hash ?? "", events.at(-1)?.position ?? 0];
        if (end > (rooms.get(id)?.end ?? -1)) rooms.set(id, { end, kept: await keep(events, id) });
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw training.fault(place, error.message);
    }
  }
  return [...rooms.values()].map(({ kept }) => kept);
}
