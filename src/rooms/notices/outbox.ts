import type { Insertable, Kysely, Selectable } from "kysely";
import { messageOf } from "../../core/errors.ts";
import { groupBy } from "../../maths/lists.ts";
import { pagesOf } from "../../store/sql/rows.ts";
import type { Tables } from "../../store/sql/schema.ts";
import { Undeliverable } from "./channels.ts";

export type Waiting = Selectable<Tables["outbox"]>;

const BATCH = 500;
/** With waits that double from half a minute, the last try is about 17 hours after the first. */
const MOST_ATTEMPTS = 12;

export const timeIn = (milliseconds: number): string => new Date(Date.now() + milliseconds).toISOString();

export async function enqueue(sql: Kysely<Tables>, rows: readonly Insertable<Tables["outbox"]>[]): Promise<void> {
  for (const page of pagesOf(rows)) {
    await sql
      .insertInto("outbox")
      .values(page)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export interface Round {
  channel: string;
  /** The rows are one person's, or one for the webhook. */
  deliver(rows: readonly Waiting[]): Promise<void>;
  /** Milliseconds before the second try. */
  pause: number;
  say(message: string): void;
  signal: AbortSignal;
}

/** Sends what is due on a channel. A row goes only after its delivery, so a crash may repeat one but loses none. */
export async function sendDue(sql: Kysely<Tables>, { channel, deliver, pause, say, signal }: Round): Promise<void> {
  const due = await sql
    .selectFrom("outbox")
    .selectAll()
    .where("due", "<=", timeIn(0))
    .where("channel", "=", channel)
    .orderBy("due")
    .orderBy("seat")
    .orderBy("id")
    .limit(BATCH)
    .execute();
  for (const rows of groupBy(due, ({ id, room, seat }) => (seat === null ? id : `${room} ${seat}`)).values()) {
    if (signal.aborted) return;
    const ids = rows.map(({ id }) => id);
    const attempts = Math.max(...rows.map((row) => row.attempts)) + 1;
    try {
      await deliver(rows);
    } catch (error) {
      const isLost = error instanceof Undeliverable || attempts >= MOST_ATTEMPTS;
      if (isLost || attempts === 1)
        say(`${messageOf(error)} The notice ${isLost ? "was dropped" : "will be sent later"}.`);
      if (!isLost) {
        const later = { attempts, due: timeIn(pause * 2 ** (attempts - 1)) };
        await sql.updateTable("outbox").set(later).where("id", "in", ids).execute();
        return;
      }
    }
    await sql.deleteFrom("outbox").where("id", "in", ids).execute();
  }
}
