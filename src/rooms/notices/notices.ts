import { setTimeout } from "node:timers/promises";
import { messageOf } from "../../core/errors.ts";
import { mailerAt, webhookAt } from "./channels.ts";
import { courierFor, type Delivering } from "./delivering.ts";
import { sendDue } from "./outbox.ts";
import { type Planner, plannerFor } from "./planning.ts";

export interface NoticeOptions extends Delivering {
  smtp?: string;
  from?: string;
  webhook?: string;
  webhookSecret?: string;
  say(message: string): void;
  /** In milliseconds: between looks at the outbox, and before a letter or a second try. */
  pace?: { tick: number; pause: number };
}

export interface Notices extends Omit<Planner, "readOn"> {
  sends: { mail: boolean; webhook: boolean };
  /** Says that a room has changed, or has been loaded. */
  follow(room: string): void;
  forget(room: string, seat: string): Promise<void>;
  close(): Promise<void>;
}

/** Tells people of openings, changes and what they owe. What is to be sent waits in the database, and survives a kill. */
export function openNotices(options: NoticeOptions): Notices {
  const { database, roomOf, say, pace: { tick, pause } = { tick: 1000, pause: 30_000 } } = options;
  const { sql } = database;
  const mailer = options.smtp ? mailerAt(options.smtp, options.from) : undefined;
  const hook = options.webhook ? webhookAt(options.webhook, options.webhookSecret) : undefined;
  const sends = { mail: mailer !== undefined, webhook: hook !== undefined };
  const { readOn, invite, remind } = plannerFor(sql, sends, pause);
  const { sendLetter, callHook } = courierFor(options, mailer, hook);
  const changed = new Set<string>();
  const stop = new AbortController();
  const { signal } = stop;

  async function repeat(work: () => Promise<void>): Promise<void> {
    while (await setTimeout(tick, true, { signal }).catch(() => false)) {
      await work().catch((error: unknown) => say(`Notices could not be sent: ${messageOf(error)}`));
    }
  }

  const loops = [
    repeat(async () => {
      for (const id of [...changed]) if (changed.delete(id)) await readOn(await roomOf(id));
    }),
    mailer && repeat(() => sendDue(sql, { channel: "mail", deliver: sendLetter, pause, say, signal })),
    hook && repeat(() => sendDue(sql, { channel: "webhook", deliver: callHook, pause, say, signal })),
  ];

  return {
    sends,
    follow(room) {
      if (mailer || hook) changed.add(room);
    },
    invite,
    remind,
    async forget(room, seat) {
      await sql.deleteFrom("outbox").where("room", "=", room).where("seat", "=", seat).execute();
    },
    async close() {
      stop.abort();
      mailer?.close();
      await Promise.all(loops);
    },
  };
}
