import { stat } from "node:fs/promises";
import { Turns } from "../../jobs/turns.ts";
import { isConsultation } from "../../report/consult/recorded.ts";
import { Review } from "../../report/consult/review/review.ts";
import { loadRecord, recordIn } from "../../run/folder.ts";
import { Refusal } from "../refusal.ts";

/** A large one takes some hundreds of megabytes. */
const MOST_HELD = 2;

/** An erasure puts another file in the record's place. */
async function stampOf(folder: string): Promise<string> {
  const { ino, size, mtimeMs } = await stat(recordIn(folder));
  return `${ino} ${size} ${mtimeMs}`;
}

async function load(folder: string): Promise<Review> {
  const record = await loadRecord(folder);
  const review = Review.of(record);
  if (review) return review;
  if (!isConsultation(record)) throw new Refusal("missing", "That run is not a consultation.");
  throw new Refusal("closed", "Its responses are not all coded yet. Wait for that, or carry it on if it was stopped.");
}

/** The consultations that were read last, by folder. Each is kept for as long as its record is unchanged. */
export class Holdings {
  private readonly held = new Map<string, { stamp: string; review: Review }>();
  private readonly turns = new Turns();

  /** Work on one folder goes one at a time, so a read sees each earlier save whole, with its files. */
  inTurn<T>(folder: string, work: () => Promise<T>): Promise<T> {
    return this.turns.take(folder, work);
  }

  async read(folder: string): Promise<Review> {
    const stamp = await stampOf(folder);
    if (this.held.get(folder)?.stamp !== stamp) this.forget(folder);
    return this.hold(folder, stamp, this.held.get(folder)?.review ?? (await load(folder)));
  }

  /** Takes one that has just been written. */
  async keep(folder: string, review: Review): Promise<void> {
    this.hold(folder, await stampOf(folder), review);
  }

  forget(folder: string): void {
    this.held.delete(folder);
  }

  private hold(folder: string, stamp: string, review: Review): Review {
    this.forget(folder);
    this.held.set(folder, { stamp, review });
    for (const old of [...this.held.keys()].slice(0, -MOST_HELD)) this.forget(old);
    return review;
  }
}
