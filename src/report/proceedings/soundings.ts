import { countsAs, type Event, idOf, type Seat, type Source } from "../../core/events.ts";
import type { Form, TextForm } from "../../core/forms.ts";
import { formOf } from "../../core/kinds.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Quote, Spelled } from "../../core/words.ts";
import { isStanding, type Leaf, leavesOf } from "./leaves.ts";

/** A choice, rating, ranking or allocation that was put to some seats, whatever the procedure. */
export interface Sounding {
  asked: Event<"asked">;
  /** In a collection: the kind of entry, and the item that it responds to. */
  kind?: string;
  about?: string;
  field: Quote["path"];
  form: Spelled<Exclude<Leaf["form"], TextForm>>;
  /** A proxy's answer is its own seat's, which `speaksFor` the member. */
  answers: { event: Event<"answered">; seat: Seat; source: Source; value: unknown }[];
  /** The place of its ask in the record's `events`. */
  position: number;
}

/** In the order of asking. A crowd's votes are not among them. */
export function soundingsIn(record: RecordIndex): Sounding[] {
  const found = new Map<string, Sounding>();
  for (const event of record.all("answered")) {
    const [asked, seat] = [record.askOf(event), record.seats.get(event.seat ?? "")];
    const whole = asked?.content && formOf<Form>(asked.content.form, event.kind);
    if (!asked || !whole || !seat || !isStanding(record, event)) continue;
    const { kind, about } = event;
    for (const { field, form, value } of leavesOf(whole, event.content.value)) {
      if (!("options" in form)) continue;
      const key = JSON.stringify([idOf(asked), kind, about, field]);
      const sounding = found.get(key) ?? {
        asked,
        kind,
        about,
        field,
        form: record.spell(form),
        answers: [],
        position: record.positionOf(asked),
      };
      found.set(key, sounding);
      sounding.answers.push({ event, seat, source: countsAs({ seat, source: event.source ?? "model" }), value });
    }
  }
  return [...found.values()].sort((a, b) => a.position - b.position);
}
