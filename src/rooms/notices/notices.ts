import { setTimeout } from "node:timers/promises";
import { messageOf, Unavailable } from "../../core/errors.ts";
import { withAny } from "../../core/signals.ts";
import type { Peers } from "../../store/sql/peers.ts";
import { mailerAt, webhookAt } from "./channels.ts";
import { courierFor, type Delivering } from "./delivering.ts";
import { type Round, sendDue } from "./outbox.ts";
import { type Planner, plannerFor } from "./planning.ts";

export interface NoticeOptions extends Delivering {
  peers?: Pick<Peers, "claim">;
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
  const { database, peers, roomOf, say, pace: { tick, pause } = { tick: 1000, pause: 30_000 } } = options;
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
      await work().catch((error: unknown) => {
        if (!(error instanceof Unavailable)) say(`Notices could not be sent: ${messageOf(error)}`);
      });
    }
  }

  /** One server at a time sends on a channel, so that each notice goes once, and in order. */
  async function send(channel: string, deliver: Round["deliver"]): Promise<void> {
    const claim = await peers?.claim(`notices ${channel}`);
    if (peers && !claim) return;
    await withAny([signal, claim?.signal], (any) => sendDue(sql, { channel, deliver, pause, say, signal: any }));
  }

  async function plan(id: string): Promise<void> {
    try {
      await readOn(await roomOf(id));
    } catch (error) {
      if (error instanceof Unavailable) changed.add(id);
      throw error;
    }
  }

  const loops = [
    repeat(async () => {
      for (const id of [...changed]) if (changed.delete(id)) await plan(id);
    }),
    mailer && repeat(() => send("mail", sendLetter)),
    hook && repeat(() => send("webhook", callHook)),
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
