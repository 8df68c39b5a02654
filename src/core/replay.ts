import { closing } from "./answering.ts";
import { withoutCopies } from "./erasure/borrowing.ts";
import {
  type Asked,
  type Contents,
  type Event,
  type EventType,
  type Heading,
  idOf,
  isWithin,
  type Part,
  withoutNotices,
} from "./events.ts";
import { toJson } from "./json.ts";
import type { RecordIndex } from "./record.ts";
import { saysTheSame } from "./rewordings.ts";
import type { Sitting } from "./sitting.ts";

/** Keeps what a procedure does in one step in line with what the record holds of that step. */
export class Replay {
  private readonly record: RecordIndex;
  private readonly used = new Set<string>();
  /** What the record holds of this step that the procedure has yet to do again. */
  private readonly due: Set<string>;
  /** Changes to the tellings of a finished step that runs again, which are made only if its outcome goes too. */
  private readonly retellings: (() => void)[] = [];

  constructor(
    private readonly sitting: Sitting,
    private readonly path: string,
  ) {
    this.record = sitting.journal.record;
    this.due = new Set(this.record.movesIn(path));
  }

  write<T extends EventType>(heading: Heading & { type: T }, content: Contents[T]): Event<T> {
    const { journal, lent, mending } = this.sitting;
    const mayCopy = this.record.hasPeople || lent.size > 0;
    const stored = mayCopy ? (withoutCopies(this.record, content, lent) as Contents[T]) : content;
    const event = journal.write(stored === content ? heading : { ...heading, borrows: true }, stored);
    mending.reach(event);
    return event;
  }

  claim(id: string): void {
    this.sitting.goOn();
    if (this.used.has(id)) throw new Error(`The procedure repeats ${id}. Give each its own key, or its own step.`);
    this.used.add(id);
    this.due.delete(id);
  }

  private differs(id: string, how: string): never {
    return this.sitting.halt(
      new Error(
        `The procedure no longer matches the record at ${id}: ${how}. ` +
          "Resume with the procedure that began this step, or fork the run at this step.",
      ),
    );
  }

  /** A record holds a prefix of its run, so whatever is new must come after all that is recorded. */
  private goBeyondRecord(next: string): void {
    const [skipped] = this.due;
    if (skipped !== undefined) this.differs(skipped, `it now goes on to ${next} instead`);
  }

  /** Writes an event or, on resuming, checks it against the one written before. */
  once<T extends EventType>(heading: Heading & { type: T }, content: Contents[T]): Event<T> {
    const id = idOf(heading);
    this.claim(id);
    if (heading.type === "asked") this.sitting.mending.resume(heading);
    const before = this.record.get(id);
    const isMended = this.sitting.mending.covers(this.path);
    if (!before && isMended) return this.mend(heading, content);
    if (!before) {
      // A fork leaves out the work that was under way beside its step, so the steps around that have gaps.
      const { parent } = this.record.opening;
      if (heading.type !== "joined" && !(parent && isWithin(parent.step, this.path))) this.goBeyondRecord(id);
      return this.write(heading, content);
    }
    // The proxy of someone who was erased is not seated again.
    if (before.content === null) return before as Event<T>;
    const now: Record<string, unknown> = JSON.parse(toJson({ ...heading, ...content }, id));
    const then: Record<string, unknown> = { ...before, ...before.content };
    if (heading.type === "asked" && !isMended) {
      // A title or a notice may be added or reworded without stranding the records that are under way.
      for (const side of [now, then]) Object.assign(side, { title: null, show: withoutNotices(side.show as Part[]) });
    }
    const fields = Object.keys({ ...now, ...before.content });
    const changed = fields.find((field) => !saysTheSame(now[field], then[field]));
    if (changed === undefined) {
      this.sitting.mending.reach(before);
      return before as Event<T>;
    }
    if (isMended && changed !== "procedure") return this.mend(heading, content, before);
    const [was, is] = [then, now].map((side) => JSON.stringify(side[changed] ?? null).slice(0, 120));
    return this.differs(id, `"${changed}" was ${was} and is now ${is}`);
  }

  /** After an erasure, writes an event that the record lacks or holds otherwise. */
  private mend<T extends EventType>(heading: Heading & { type: T }, content: Contents[T], before?: Event): Event<T> {
    const { journal, mending } = this.sitting;
    const start = this.record.startOf(this.path);
    if (before?.type === "told" && start && this.record.find("finished", start.step, start.key)) {
      this.retellings.push(() => this.mend(heading, content, before));
      return before as Event<T>;
    }
    const way =
      heading.type === "asked" ? mending.makeWayFor(heading, JSON.parse(toJson(content, heading.key)) as Asked) : null;
    if (before?.type === "started") mending.replace(before);
    else if (before && !way) mending.undo([before]);
    if (way && !way.isClosed) mending.suspendBeyond(this.path);
    const event = this.write(way?.since === undefined ? heading : { ...heading, since: way.since }, content);
    if (way?.isClosed) journal.put(closing(event as Event<"asked">));
    return event;
  }

  /** Makes the changes to tellings that were put off. */
  retell(): void {
    for (const retell of this.retellings.splice(0)) retell();
  }

  end(): void {
    const { mending } = this.sitting;
    if (mending.covers(this.path)) mending.undo([...this.due].flatMap((id) => this.record.get(id) ?? []));
    else this.goBeyondRecord("the end of the step");
  }
}
