import { storedContentOf } from "../../core/erasure/borrowing.ts";
import { around, type Event } from "../../core/events.ts";
import type { Json } from "../../core/json.ts";
import { RecordIndex } from "../../core/record.ts";
import type { Setup } from "../../report/setup.ts";
import type { Outset } from "../../run/outset.ts";
import type { Beginning } from "./swaps.ts";

/** Why a record cannot be played again from its beginning, if it cannot. */
export function barToRerun(record: RecordIndex): string | undefined {
  if (record.hasPeople || record.standing.taken.size > 0)
    return "The run cannot be played again whole, since people took part, and nobody is simulated in their own seat.";
  return record.lastErasure >= 0 ? "The run cannot be played again whole, since someone has been erased." : undefined;
}

/** The seats and briefings that the brief gave, with any facts that a fork added. */
export function beginningOf(record: RecordIndex, setup: Setup): Beginning {
  const isGiven = ({ type, step, seat = "" }: Event): boolean =>
    step === "" && (type === "told" || (type === "joined" && !record.startOf(around(seat))));
  const events = record.events.filter(isGiven).map((event) => {
    const { type, step, key, seat, audience, borrows } = event;
    return { type, step, key, seat, audience, borrows, content: storedContentOf(event) } as Event;
  });
  return { question: record.opening.question, events, setup };
}

export async function outsetAt({ question, events, setup }: Beginning): Promise<Outset> {
  const all = (ready: Setup): Event[] => [
    {
      type: "opened",
      step: "",
      key: "record",
      audience: "all",
      content: { question, seed: 1, setup: ready as unknown as Json },
    },
    ...events,
  ];
  return { record: await RecordIndex.of(all(setup)), setup, events: all };
}
