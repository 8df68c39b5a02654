import { isDeepStrictEqual } from "node:util";
import { closing } from "../answering.ts";
import {
  type Asked,
  type Contents,
  type Event,
  type Heading,
  idOf,
  isWithin,
  pathOf,
  topOf,
  withoutNotices,
} from "../events.ts";
import type { Journal } from "../journal.ts";
import type { RecordIndex } from "../record.ts";
import { quotedIn, storedContentOf } from "./borrowing.ts";
import { withDependants } from "./undoing.ts";

/**
 * Resumes a top step that was under way when someone was erased. Its procedure runs again without their words. Where it
 * does as before, the record stands, answers and all. Where it differs, the old events are undone.
 */
export class Mending {
  private readonly record: RecordIndex;
  /** The top steps in which an ask or an outcome has changed, so that what was worked out later is in doubt. */
  private readonly shaken = new Set<string>();
  private readonly reached = new Set<Event>();

  constructor(private readonly journal: Journal) {
    this.record = journal.record;
  }

  covers(step: string): boolean {
    const start = this.record.lastErasure >= 0 && this.record.startOf(topOf(step));
    return start ? this.isOld(start) : false;
  }

  /** Notes that the procedure has come to an event, old or new. */
  reach(event: Event): void {
    if (!this.covers(event.step)) return;
    this.reached.add(event);
    if (!this.isOld(event) && (event.type === "asked" || event.type === "finished")) this.shaken.add(topOf(event.step));
  }

  /** Whether a derived value or an inner step's outcome must be worked out again. */
  doubts(event: Event<"derived" | "finished">): boolean {
    if (!this.covers(event.step) || !this.isOld(event)) return false;
    return this.shaken.has(topOf(event.step)) || (event.type === "finished" && this.quotesErased(event));
  }

  /** Whether a step that ran again, and asked nothing new, keeps its outcome. A tally that counted them does. */
  upholds(finished: Event<"finished">, outcome: unknown): boolean {
    if (isDeepStrictEqual(finished.content?.outcome, outcome)) return true;
    const path = pathOf(finished.step, finished.key);
    const countedThem = ({ type, step, content }: Event): boolean =>
      type === "answered" && content === null && isWithin(step, path);
    return !this.quotesErased(finished) && this.record.events.some(countedThem);
  }

  /** Undoes events with all that depends on them. */
  undo(events: readonly Event[]): void {
    const standing = events.filter((event) => this.record.get(idOf(event)));
    if (standing.length > 0) this.mark(withDependants(this.record, standing));
  }

  /** Undoes an event alone, for another to take its place. */
  replace(event: Event): void {
    this.mark([idOf(event)]);
  }

  /**
   * Makes way for an ask that the record does not hold as it is. If only its seats or its place have changed, the
   * answers are kept, and it says whether it should close again at once.
   */
  makeWayFor(heading: Heading, content: Asked): { isClosed: boolean; since?: number } {
    const { record } = this;
    const seats = new Set(heading.seats);
    const rivals = record
      .movesIn(heading.step)
      .flatMap((id) => record.get(id) ?? [])
      .filter((event): event is Event<"asked"> => event.type === "asked" && event.key === heading.key)
      .filter((event) => !event.seats || !heading.seats || event.seats.some((seat) => seats.has(seat)));
    const [old] = rivals;
    const paperOf = (asked: Asked | null, { audience }: Heading): unknown => [
      asked?.form,
      withoutNotices(asked?.show),
      asked?.secret,
      audience === "all",
    ];
    if (old && rivals.length === 1 && isDeepStrictEqual(paperOf(old.content, old), paperOf(content, heading))) {
      const isClosed = !record.openAsks.has(idOf(old));
      const hasNewSeat = heading.seats?.some((seat) => !old.seats?.includes(seat));
      // An ask is known by its first seat, so the prompts that quote it may have to go.
      if (idOf(old) !== idOf(heading))
        this.undo(record.all("derived").filter((one) => quotedIn(one.content).has(idOf(old))));
      this.mark([idOf(old), idOf(closing(old))], { reissued: idOf(old) });
      if (!isClosed || hasNewSeat) this.reopen(heading.step);
      return { isClosed: isClosed && !hasNewSeat, since: old.since ?? old.take ?? 0 };
    }
    this.undo(rivals);
    this.reopen(heading.step);
    return { isClosed: false };
  }

  /** While something is asked anew, the open asks that the procedure has yet to come back to are put to nobody. */
  suspendBeyond(step: string): void {
    const { record } = this;
    const unreached = [...record.openAsks.values()].filter(
      (open) => topOf(open.step) === topOf(step) && this.isOld(open) && !this.reached.has(open),
    );
    if (unreached.length === 0) return;
    // Prompts are named by counting, so one that came back could meet another of its name.
    const all = withDependants(record, unreached);
    const isWork = (id: string): boolean => record.get(id)?.type === "derived";
    this.mark(all.filter(isWork), { suspended: all.filter((id) => !isWork(id)) });
  }

  /** Brings back a suspended ask with its answers. If people have had another in between, its time starts afresh. */
  resume({ step, key }: Heading): void {
    const { record } = this;
    const held = record.suspense.events;
    const asks = held.filter((one) => one.type === "asked" && one.step === step && one.key === key);
    const [first] = asks;
    if (!first) return;
    const resumed = withDependants(record, asks);
    const from = record.events.findLastIndex(
      (one) => one.type === "undone" && one.content?.suspended?.includes(idOf(first)),
    );
    const hasWaited = record.events.slice(from).some(({ type }) => type === "closed");
    const times = held.filter(
      (one) => one.type === "acted" && ["deadline", "overdue"].includes(one.content?.act ?? ""),
    );
    this.mark(hasWaited ? times.map(idOf).filter((id) => resumed.includes(id)) : [], { resumed });
  }

  /** A step in which something is asked has not finished, and nor have those around it. */
  private reopen(step: string): void {
    this.undo(this.record.all("finished").filter((end) => isWithin(step, pathOf(end.step, end.key))));
  }

  private isOld(event: Event): boolean {
    return this.record.positionOf(event) < this.record.lastErasure;
  }

  /** Names and traits do not count: a list that reads "[erased]" in one place is still true. */
  private quotesErased(event: Event): boolean {
    return [...quotedIn(storedContentOf(event))].some((id) => {
      const quoted = this.record.get(id);
      if (!quoted || quoted.type === "joined" || (quoted.type === "told" && quoted.key === "traits")) return false;
      return quoted.content === null || (["told", "answered"].includes(quoted.type) && this.quotesErased(quoted));
    });
  }

  private mark(ids: string[], rest: Omit<Contents["undone"], "ids"> = {}): void {
    const key = `undoing-${this.record.all("undone").length + 1}`;
    this.journal.write({ type: "undone", step: "", key, audience: "all" }, { ids, ...rest });
  }
}
