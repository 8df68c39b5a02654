import { offersTo, takesPart } from "../core/entries.ts";
import type { Event, Seat } from "../core/events.ts";
import type { Form } from "../core/forms.ts";
import type { RecordIndex } from "../core/record.ts";
import type { Words } from "../core/words.ts";
import { forPages } from "../report/withheld.ts";

/** The seats that have a part in an ask, found without going through the others. */
export function seatsIn(record: RecordIndex, { seats, content }: Event<"asked">): Seat[] {
  const named = Object.values(content?.kinds ?? {}).flatMap(({ by, hosts = [] }) => [
    ...(Array.isArray(by) ? by : []),
    ...hosts,
  ]);
  const asked = seats ?? content?.among;
  const listed = [...new Set([...(asked ?? []), ...named])].flatMap((id) => record.seats.get(id) ?? []);
  if (asked) return listed.filter(({ erased }) => !erased);
  const isMember = ({ role, kind, erased }: Seat): boolean => role === "member" && kind !== "respondent" && !erased;
  return record.members.filter(isMember).concat(listed.filter((seat) => !seat.erased && !isMember(seat)));
}

/** Whether a seat has yet to answer an open ask. A crowd's entries are not in the index, and never count as owed. */
export function owes(record: RecordIndex, asked: Event<"asked">, seat: Seat): boolean {
  const kinds = asked.content?.kinds;
  if (!takesPart(asked, seat)) return false;
  if (!kinds) return !record.find("answered", asked.step, asked.key, seat.id);
  return Object.entries(kinds).some(
    ([kind, { crowd, optional }]) =>
      !crowd && !optional && offersTo(record, asked, seat, kind).some(({ owed }) => owed),
  );
}

function promptOf(form: Form): Words {
  const [first] = form.kind === "fields" ? Object.values(form.fields) : [];
  return first ? promptOf(first) : form.kind === "fields" ? "" : form.prompt;
}

/** What to call an ask. Without a title this is its prompt, which may quote what only those asked were to hear. */
export function titleOf(record: RecordIndex, { content, key }: Event<"asked">): string {
  return (content && forPages(record).spell(content.title ?? promptOf(content.form))) || key;
}

/** `draft-2` as "Draft 2". */
const inWords = (key: string): string => key.replace(/[-_]/g, " ").replace(/^./, (first) => first.toUpperCase());

/** What to call an ask before someone who was not asked. Its prompt, and any quotation, may not be for them. */
export function nameOf({ content, key, seats = [] }: Event<"asked">, untitled = inWords(key)): string {
  if (typeof content?.title === "string") return content.title;
  return seats.some((id) => key.includes(id)) ? "A question" : untitled;
}
