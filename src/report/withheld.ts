import type { Event } from "../core/events.ts";
import { RecordIndex } from "../core/record.ts";
import { isQuote, type Words } from "../core/words.ts";
import { customsOf } from "../procedures/customs.ts";

const SECRET = "[secret]";
const REMOVED = "[removed]";

/** An index in which quotations of some answers are spelled as a mark. */
class Withholding extends RecordIndex {
  protected override textOf(words: Words): string {
    const event = isQuote(words) ? this.get(words.$quote) : undefined;
    if (event?.type !== "answered") return super.textOf(words);
    if (event.secret) return SECRET;
    const isRemoved = this.standing.rulingOn(event)?.state === "removed";
    return isRemoved && !this.isEnacted(event, words) ? REMOVED : super.textOf(words);
  }

  /** An excerpt of an amendment is part of a text that was voted on, which no later ruling can change. */
  private isEnacted({ step }: Event, words: Words): boolean {
    const [top = ""] = step.split("/");
    return (
      isQuote(words) &&
      words.span !== undefined &&
      customsOf(this.startOf(top)?.content?.procedure?.name).enacts === true
    );
  }
}

/**
 * The record as it may be published: without its secret answers, and with no quotation of a post that the moderator
 * has removed. It still knows that they were given.
 */
export function forReaders(record: RecordIndex): RecordIndex {
  const isSecret = ({ type, secret }: Event): boolean => type === "answered" && secret === true;
  const isRuledOut = (event: Event): boolean =>
    event.type === "answered" && record.standing.rulingOn(event)?.state === "removed";
  if (record instanceof Withholding || !record.events.some((event) => isSecret(event) || isRuledOut(event)))
    return record;
  const shown = new Withholding();
  for (const event of record.events) shown.add(isSecret(event) ? ({ ...event, content: null } as Event) : event);
  shown.head = record.head;
  return shown;
}
