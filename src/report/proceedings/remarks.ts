import { countsAs, type Event, idOf, type Seat, type Source } from "../../core/events.ts";
import type { Form } from "../../core/forms.ts";
import { formOf } from "../../core/kinds.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Quote } from "../../core/words.ts";
import { isStanding, leavesOf } from "./leaves.ts";

/** A text that a seat gave, whatever the procedure. */
export interface Remark {
  /** Its heading has the step, the key, the audience, and an entry's `kind`, `item` and `about`. */
  event: Event<"answered" | "told">;
  seat: Seat;
  source: Source;
  /** Where it stands in the answer: the names of fields and places in lists. */
  field: Quote["path"];
  /** What it answers. */
  prompt: string;
  text: string;
  quote: Quote;
  /** Its place in the record's `events`. */
  position: number;
}

type Found = Pick<Remark, "field" | "prompt" | "quote">;

function brought(record: RecordIndex, event: Event<"told">): Found[] {
  const { topic, parts = [] } = event.content ?? {};
  if (topic !== "opinion" && topic !== "statements") return [];
  return parts.flatMap((part, at) => {
    if (part.kind !== "text" || part.reported) return [];
    const quote = { $quote: idOf(event), path: ["parts", at, "text"] };
    return [{ field: [], prompt: record.spell(part.title ?? ""), quote }];
  });
}

function written(record: RecordIndex, event: Event<"answered">): Found[] {
  const asked = record.askOf(event)?.content;
  const form = asked && formOf<Form>(asked.form, event.kind);
  if (!form || !isStanding(record, event)) return [];
  return leavesOf(form, event.content.value).flatMap(({ field, form: leaf }) =>
    leaf.kind === "text"
      ? [{ field, prompt: record.spell(leaf.prompt), quote: { $quote: idOf(event), path: ["value", ...field] } }]
      : [],
  );
}

/**
 * All that seats wrote or brought as their own, in the record's order, whoever was to hear it. It leaves out what was
 * erased, withheld, replaced or removed.
 */
export function remarksIn(record: RecordIndex): Remark[] {
  return record.events.flatMap((event, position): Remark[] => {
    if (event.type !== "answered" && (event.type !== "told" || event.step !== "")) return [];
    const seat = record.seats.get(event.seat ?? "");
    if (!seat) return [];
    const source = countsAs({ seat, source: event.source ?? "person" });
    return (event.type === "told" ? brought(record, event) : written(record, event)).flatMap((found) => {
      const text = record.spell(found.quote);
      return text.trim() === "" ? [] : [{ event, seat, source, text, position, ...found }];
    });
  });
}
