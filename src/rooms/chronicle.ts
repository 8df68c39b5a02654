import { type Act, USUAL_DEADLINE } from "../core/acts.ts";
import type { Audience, StoredEvent } from "../core/events.ts";
import type { RecordIndex } from "../core/record.ts";

const UNTOLD: readonly Act["act"][] = ["flagged", "demanded", "consented", "reminded", "stopped"];

/** The participants to whom an event may be news. Whether it is, is for `newsOf` to say. */
function concernedBy(record: RecordIndex, event: StoredEvent): Audience {
  if (event.type === "asked") return event.seats ?? "all";
  if (event.type === "closed")
    return event.seats && event.audience !== "all" ? event.seats.concat(event.audience) : "all";
  if (event.type === "told") return event.audience;
  const act = event.type === "acted" ? (event.content as Act | null) : null;
  const isUsual = act?.act === "deadline" && event.key.startsWith(USUAL_DEADLINE);
  return (isUsual && record.get(act.detail.ask)?.seats) || "all";
}

/** The events that may be news, by seat too, so that a page costs nothing for what others were asked and told. */
export class Chronicle {
  readonly all: StoredEvent[] = [];
  private readonly common: StoredEvent[] = [];
  private readonly bySeat = new Map<string, StoredEvent[]>();

  constructor(private readonly record: RecordIndex) {}

  add(event: StoredEvent): void {
    if (event.type === "finished" && event.step !== "") return;
    if (event.type === "acted" && UNTOLD.some((act) => act === event.content?.act)) return;
    this.all.push(event);
    const seats = concernedBy(this.record, event);
    if (seats === "all") this.common.push(event);
    for (const seat of seats === "all" ? [] : new Set(seats)) {
      const own = this.bySeat.get(seat) ?? [];
      this.bySeat.set(seat, own);
      own.push(event);
    }
  }

  /** For a participant, oldest first. */
  of(seat: string): StoredEvent[] {
    return this.common.concat(this.bySeat.get(seat) ?? []).sort((a, b) => a.position - b.position);
  }
}
