import { existsSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Erasure } from "../core/erasure/erasing.ts";
import { InputError } from "../core/errors.ts";
import type { Seat } from "../core/events.ts";
import { RecordIndex } from "../core/record.ts";
import { didYouMean } from "../formats/validate.ts";
import { listed, quoted } from "../formats/wording.ts";
import { TABLE_FILES, WORD_FILE } from "../report/consult/files.ts";
import { codingIn } from "../report/consult/recorded.ts";
import { isRealParticipant } from "../report/proceedings/stances.ts";
import { eraseFromFile, writeLines } from "../store/erase.ts";
import type { Database } from "../store/sql/database.ts";
import { existing, shown } from "../store/sql/location.ts";
import { freeFolder, loadRecord, makeFolder, publish, recordIn, replace, sourceIn, writeReport } from "./folder.ts";
import { polisOf } from "./papers.ts";
import { VECTORS_FILE } from "./vectors.ts";

export interface Erased extends Erasure {
  seat: string;
  /** Whether the seat's id is also its name. Headings keep ids. */
  isNamedById: boolean;
  /** The files that were written again. */
  rewritten: string[];
  /** A consultation's folders of sheets, which were deleted. */
  deleted?: string[];
  /** How many of a room's studies were deleted. */
  studies?: number;
}

/** By its id, or else by a name that only one person has. */
function personIn(record: RecordIndex, wanted: string): Seat {
  const all = [...record.seats.values()];
  const folded = (name: string): string => name.normalize("NFC").trim().toLowerCase();
  const byId = record.seats.get(wanted);
  const found = byId ? [byId] : all.filter(({ name, erased }) => !erased && folded(name) === folded(wanted));
  const [seat, other] = found.filter(isRealParticipant);
  if (seat && !other) return seat;
  if (seat) {
    const ids = listed(found.map(({ id }) => quoted(id)));
    throw new InputError(`Several people are called ${quoted(wanted)}.`, { fix: `Give one of their ids: ${ids}.` });
  }
  if (found.length > 0) throw new InputError(`${quoted(wanted)} is not a participant's seat, so it cannot be erased.`);
  const names = all.flatMap((one) => (isRealParticipant(one) && !one.erased ? one.name : []));
  throw new InputError(`Nobody is called ${quoted(wanted)}.`, {
    fix: names.length > 0 ? didYouMean(wanted, names) : "No person has a seat here.",
  });
}

const identityOf = ({ id, name }: Seat): Pick<Erased, "seat" | "isNamedById"> => ({
  seat: id,
  isNamedById: id === name,
});

/** These are only removed. `folkmoot stakeholders` makes them again. */
const MAPS = ["stakeholders.html", "stakeholders-private.html"];

/** Where `folkmoot review` puts a consultation's sheets. */
const SHEETS_FOLDER = /^review-\d+$/;

/** Erases a person from a run's record, and writes again whatever was made from it. */
export async function eraseFromFolder(folder: string, wanted: string): Promise<Erased> {
  const before = await loadRecord(folder);
  const seat = personIn(before, wanted);
  const polis = Object.keys((await polisOf(before, sourceIn(folder))) ?? {});
  const isCoded = codingIn(before) !== undefined;
  const tables = isCoded ? [...Object.values(TABLE_FILES), WORD_FILE] : [];
  const erasure = await eraseFromFile(recordIn(folder), seat.id);
  const made = ["result.json", "report.html", "report-private.html", "decision.md", ...polis, ...tables, ...MAPS];
  const present = await readdir(folder);
  const rewritten = made.filter((name) => present.includes(name));
  // They go first, so that none is left with the words if writing one fails.
  for (const name of [...rewritten, ...made.map((one) => `${one}.new`)]) await rm(join(folder, name), { force: true });
  const deleted = present.filter((name) => isCoded && SHEETS_FOLDER.test(name));
  for (const name of [VECTORS_FILE, ...deleted]) await rm(join(folder, name), { recursive: true, force: true });
  if (rewritten.includes("result.json") || isCoded) await publish(folder);
  const record = await loadRecord(folder);
  const isDue = (name: string): boolean => rewritten.includes(name) && !existsSync(join(folder, name));
  if (isDue("report.html")) await writeReport(folder, record);
  if (isDue("report-private.html")) await writeReport(folder, record, true);
  const files = polis.some(isDue) ? await polisOf(record, sourceIn(folder)) : null;
  for (const [name, pieces] of Object.entries(files ?? {})) await replace(join(folder, name), pieces);
  return {
    ...identityOf(seat),
    ...erasure,
    rewritten: rewritten.filter((name) => !isDue(name)),
    ...(deleted.length > 0 && { deleted }),
  };
}

/** Opens a server's data, whether or not the server is running. */
async function withRoom<T>(location: string, room: string, work: (database: Database) => Promise<T>): Promise<T> {
  return (await import("../store/sql/database.ts")).withDatabase(existing(location), async (database) => {
    if (await database.records.has(room)) return work(database);
    const ids = (await database.records.list()).map(({ id }) => id);
    const fix = ids.length > 0 ? didYouMean(room, ids) : "It holds none.";
    throw new InputError(`There is no room ${quoted(room)}.`, { file: shown(location), fix });
  });
}

/** `sweep` removes the studies that were made from the room, and gives their number. */
export function eraseFromRoom(
  location: string,
  room: string,
  wanted: string,
  sweep: (database: Database) => Promise<number>,
): Promise<Erased> {
  return withRoom(location, room, async (database) => {
    const { records } = database;
    const seat = personIn(await RecordIndex.of(records.open(room).read({ crowd: false })), wanted);
    const erasure = await records.erase(room, seat.id);
    return { ...identityOf(seat), ...erasure, rewritten: [], studies: await sweep(database) };
  });
}

/** Writes a whole room as a run's folder, with nothing withheld. */
export function exportRoom(location: string, room: string, out?: string): Promise<{ folder: string; head: string }> {
  return withRoom(location, room, async ({ records }) => {
    const folder = freeFolder(out, "room");
    await makeFolder(folder);
    await writeLines(recordIn(folder), records.lines(room));
    return { folder, head: (await publish(folder)).head };
  });
}
