import { type Event, idOf } from "../../core/events.ts";
import type { Form } from "../../core/forms.ts";
import { isObject } from "../../core/json.ts";
import type { RecordIndex } from "../../core/record.ts";
import type { Quote } from "../../core/words.ts";

export interface Leaf {
  field: Quote["path"];
  form: Exclude<Form, { kind: "fields" | "list" }>;
  value: unknown;
}

/** The plain forms within a form, each with its part of the answer. */
export function leavesOf(form: Form, value: unknown, field: Quote["path"] = []): Leaf[] {
  if (value === null || value === undefined) return [];
  if (form.kind === "list")
    return Array.isArray(value) ? value.flatMap((item, at) => leavesOf(form.item, item, [...field, at])) : [];
  if (form.kind !== "fields") return [{ field, form, value }];
  if (!isObject(value)) return [];
  return Object.entries(form.fields).flatMap(([name, inner]) => leavesOf(inner, value[name], [...field, name]));
}

/** Whether an answer has a value, is its seat's last, and has not been removed. */
export function isStanding(
  record: RecordIndex,
  event: Event<"answered">,
): event is Event<"answered"> & { content: { value: unknown } } {
  const isLast = record.get(idOf(event)) === event;
  return isLast && !!event.content && "value" in event.content && record.standing.rulingOn(event)?.state !== "removed";
}
