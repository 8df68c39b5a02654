import type { Kysely } from "kysely";
import { InputError } from "../../core/errors.ts";
import { quoted } from "../../formats/wording.ts";
import { rounded } from "../../maths/statistics.ts";
import type { Tables } from "../../store/sql/schema.ts";
import { NOW } from "../../store/sql/turns.ts";
import { less, type Sums } from "../account.ts";
import { SharedBook } from "./book.ts";
import { Errands } from "./errands.ts";

// What commands with `--workers` have in the database, for its operator.

/** A command that runs is heard from once a second. */
const SILENCE_MS = 30_000;

export interface Held {
  id: string;
  /** Where its command ran, and when that was last heard from. An earlier Folkmoot did not say. */
  folder: string | null;
  host: string | null;
  seen: string | null;
  running: boolean;
  /** Those that its folder has not collected. */
  episodes: { finished: number; unfinished: number };
  /** By its workers in all, whether or not the folder has counted it. */
  spent: Sums;
}

export async function batchesIn(sql: Kysely<Tables>): Promise<Held[]> {
  const all: Held[] = [];
  for (const { id, now } of await sql
    .selectFrom("batches")
    .select(["id", NOW.as("now")])
    .orderBy("id")
    .execute()) {
    const found = await new SharedBook(sql, id).read();
    if (!found) continue;
    const { folder = null, host = null, seen, before } = found.terms;
    const episodes = (await new Errands(sql).of(id)).filter(({ episode }) => episode !== null);
    const finished = episodes.filter(({ outcome }) => outcome && !outcome.fault).length;
    const spent = less(found.account, before);
    all.push({
      ...{ id, folder, host, seen: seen === undefined ? null : new Date(seen).toISOString() },
      running: now - (seen ?? 0) < SILENCE_MS,
      episodes: { finished, unfinished: episodes.length - finished },
      spent: { ...spent, cost: rounded(spent.cost, 6) },
    });
  }
  return all;
}

/** Gives what it held. Workers let go of its episodes. If this is cut short it is still listed, and can be repeated. */
export async function dropBatch(sql: Kysely<Tables>, id: string): Promise<Held> {
  const batch = (await batchesIn(sql)).find((one) => one.id === id);
  if (!batch) throw new InputError(`There is no batch ${quoted(id)}.`, { fix: "To list them: folkmoot batches" });
  if (batch.running) {
    const fix = "Stop it with Ctrl+C, which leaves nothing here. If it was just killed, wait half a minute.";
    throw new InputError(`Its command is running on ${batch.host}.`, { place: `batch ${id}`, fix });
  }
  const errands = new Errands(sql);
  for (const errand of await errands.of(id)) await errands.remove(errand);
  await sql.deleteFrom("batches").where("id", "=", id).execute();
  return batch;
}
