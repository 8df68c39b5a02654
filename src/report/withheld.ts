import { type Event, idOf } from "../core/events.ts";
import { RecordIndex } from "../core/record.ts";

const MARKS = { secret: "[secret]", removed: "[removed]" };

/** An index in which some answers cannot be read, or quoted. It still knows that they were given. */
class Withholding extends RecordIndex {
  constructor(private readonly marks: ReadonlyMap<string, string>) {
    super();
  }

  protected override blankFor(id: string): string {
    return this.marks.get(id) ?? super.blankFor(id);
  }
}

/** The record without its secret answers and the posts that the moderator removed. All that is published reads this. */
export function forReaders(record: RecordIndex): RecordIndex {
  const marks = new Map<string, string>();
  for (const event of record.all("answered")) {
    if (!event.content) continue;
    if (event.secret) marks.set(idOf(event), MARKS.secret);
    else if (record.standing.rulingOn(event)?.state === "removed") marks.set(idOf(event), MARKS.removed);
  }
  if (marks.size === 0) return record;
  const shown = new Withholding(marks);
  for (const event of record.events) shown.add(marks.has(idOf(event)) ? ({ ...event, content: null } as Event) : event);
  shown.head = record.head;
  return shown;
}
