import { setImmediate } from "node:timers/promises";
import { closing, putTo } from "./answering.ts";
import type { Offer } from "./entries.ts";
import { type Event, idOf, type Seat } from "./events.ts";
import type { RecordIndex } from "./record.ts";
import type { Sitting } from "./sitting.ts";

/** An answer that is owed. */
export interface Due {
  seat: Seat;
  offer?: Offer;
}

/** In a room, whether a seat's answers come from a person. */
export function isInPerson({ standing }: RecordIndex, seat: Seat): boolean {
  return seat.kind === "person" || standing.taken.has(seat.id);
}

export interface Attendance {
  /** What agents owe now. */
  due(): Due[];
  /** Whether it stays open for people once the agents are done. */
  waits(): boolean;
  /** What to record in the place of an agent's answer. */
  screened?(answer: Event<"answered">): Event<"answered">;
  onAnswer?(answer: Event<"answered">): void;
}

/**
 * Keeps an ask open in a room. Agents are asked as their answers fall due, and are called off by a pause, by the
 * facilitator taking their chair, or by the close.
 */
export async function attend(sitting: Sitting, asked: Event<"asked">, attendance: Attendance): Promise<void> {
  const { journal } = sitting;
  const { record } = journal;
  const underWay = new Map<string, AbortController>();
  let wake = (): void => {};
  const unwatch = sitting.watch(() => wake());

  async function dispatch(id: string, { seat, offer }: Due): Promise<void> {
    const control = new AbortController();
    underWay.set(id, control);
    const signal = AbortSignal.any([sitting.signal, control.signal]);
    const answer = await putTo(sitting, asked, seat, { offer, signal });
    if (answer) {
      await journal.submit(attendance.screened?.(answer) ?? answer);
      attendance.onAnswer?.(answer);
    }
    underWay.delete(id);
    wake();
  }

  try {
    while (record.openAsks.has(idOf(asked))) {
      sitting.goOn();
      const news = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const due = new Map(attendance.due().map((one) => [one.offer?.item ?? one.seat.id, one]));
      const { isPaused } = record.standing;
      for (const [id, control] of underWay) if (isPaused || !due.has(id)) control.abort();
      for (const [id, one] of due) if (!isPaused && !underWay.has(id)) sitting.track(dispatch(id, one));
      if (due.size === 0 && !attendance.waits()) await journal.submit(closing(asked));
      // Events come in bursts, and each look at what is due goes through every seat.
      else await news.then(() => setImmediate());
    }
  } finally {
    unwatch();
    for (const control of underWay.values()) control.abort();
  }
}
