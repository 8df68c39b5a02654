import { existsSync } from "node:fs";
import { InputError } from "../core/errors.ts";
import { eventOf } from "../core/events.ts";
import { Journal } from "../core/journal.ts";
import type { Json } from "../core/json.ts";
import type { Host } from "../core/model.ts";
import type { RecordIndex } from "../core/record.ts";
import { withoutContacts } from "../formats/contacts.ts";
import { complain } from "../formats/validate.ts";
import { type Change, change as changeSchema, REVIEWED, type Reviewed } from "../procedures/consult/changes.ts";
import type { Ledger } from "../report/consult/review/ledger.ts";
import { objectionTo } from "../report/consult/review/objections.ts";
import { Review } from "../report/consult/review/review.ts";
import type { Result } from "../report/result.ts";
import { isFinished, setupOf } from "../report/setup.ts";
import { loadRecord, publishRecord, recordIn } from "../run/folder.ts";
import { Workbench } from "../run/instruments.ts";
import { vectorsFor } from "../run/vectors.ts";
import { openFileStore } from "../store/file.ts";
import { notAConsultation } from "./consult.ts";
import { learn } from "./learning.ts";

export interface Sitting extends Pick<Reviewed, "by" | "via"> {
  /** That which the officer saw. A signature is refused if it has moved since. */
  revision?: number;
  /** Names one sending. A repeat changes nothing. */
  request?: string;
}

export interface Amended {
  result: Result;
  review: Review;
  /** The changes that went on the record. */
  made: Change[];
  /** The other answers whose themes the model then changed. */
  recoded: number;
}

function reviewIn(record: RecordIndex, folder: string): Review {
  const review = Review.of(record);
  if (!review) throw notAConsultation(folder, record);
  return review;
}

export const openReview = async (folder: string): Promise<Review> => reviewIn(await loadRecord(folder), folder);

/** A ledger that has taken the changes, or the reason why it cannot take one of them. */
function tried(changes: readonly Change[], review: Review, seen = review.revision): Ledger {
  const { ledger } = review.at(review.revision);
  for (const [at, change] of changes.entries()) {
    if (change.kind === "sign") {
      if (at < changes.length - 1) throw new InputError("A signature must come after all the changes that it covers.");
      if (!isFinished(review.record))
        throw new InputError("The mediation has not finished.", { fix: "Carry it on first." });
      if (seen !== review.revision)
        throw new InputError("The report has changed since you saw it.", { fix: "Read it again before you sign." });
    }
    const objection = objectionTo(change, ledger);
    if (objection) throw new InputError(objection, { fix: "Nothing was changed." });
    ledger.apply(change);
  }
  return ledger;
}

function parsed(change: unknown): Change {
  complain(changeSchema, change, { fault: (_, cause, fix) => new InputError(cause, { fix }) });
  const made = changeSchema.parse(change);
  // A reason reads like a private note, but is published.
  return made.kind === "exclude" && made.reason ? { ...made, reason: withoutContacts(made.reason) } : made;
}

async function learnt(ledger: Ledger, record: RecordIndex, folder: string, host: Host): ReturnType<typeof learn> {
  if (ledger.unlearnt.themes.size === 0) return { recoded: [], changed: 0 };
  const workbench = new Workbench(setupOf(record), host);
  try {
    const progress = { done: 0, total: 0 };
    const onDone = (count: number): void => {
      progress.done += count;
      host.progress("Learning from the corrections", Math.min(progress.done, progress.total), progress.total);
    };
    const { embed } = workbench.instruments(onDone, await vectorsFor(folder, record));
    return await learn(ledger, async (texts) => {
      Object.assign(progress, { done: 0, total: new Set(texts).size });
      return embed(texts).finally(() => onDone(progress.total));
    });
  } finally {
    await workbench.close();
  }
}

/**
 * Puts an officer's changes on a consultation's record, all or none, with what the model learns from them. Then it
 * writes the report again. A function that gives the changes is called while nobody else can make any.
 */
export async function amend(
  folder: string,
  given: readonly Change[] | ((review: Review) => Promise<readonly Change[]>),
  { by, via, revision, request }: Sitting,
  host: Host,
): Promise<Amended> {
  // Opening a store would make a record where there is none.
  if (!existsSync(recordIn(folder))) await loadRecord(folder);
  const store = await openFileStore(recordIn(folder));
  try {
    const journal = await Journal.open(store);
    const { record } = journal;
    const review = reviewIn(record, folder);
    const isRepeat = request !== undefined && record.all("acted").some((event) => event.request === request);
    const made = isRepeat ? [] : (typeof given === "function" ? await given(review) : given).map(parsed);
    const { recoded, changed } = await learnt(tried(made, review, revision), record, folder, host);
    if (made.length > 0) {
      const detail = { by, via, changes: made, recoded } satisfies Reviewed as unknown as Json;
      const key = `review-${review.revision + 1}`;
      const heading = { type: "acted", step: "", key, audience: [], source: "person", request } as const;
      await journal.submit(eventOf(heading, { act: REVIEWED, detail }));
    }
    return { result: await publishRecord(folder, record), review: reviewIn(record, folder), made, recoded: changed };
  } finally {
    await store.close();
  }
}
