import type { Form } from "./forms.ts";
import { isObject } from "./json.ts";
import type { Quote, Spelled, Words } from "./words.ts";

/** A text that an answer's author wrote, as against what they chose. */
export interface Written {
  text: string;
  /** Where it is in the value. */
  path: Quote["path"];
  /** What they were given to edit, if anything. The text may then be mostly someone else's. */
  initial?: Words;
}

/** A value with a change made to each text that its author wrote. */
export function withTexts(
  form: Form | Spelled<Form>,
  value: unknown,
  change: (written: Written) => unknown,
  path: Quote["path"] = [],
): unknown {
  if (form.kind === "text" && typeof value === "string") {
    return change({ text: value, path, initial: form.initial });
  }
  if (form.kind === "list" && Array.isArray(value)) {
    return value.map((item, at) => withTexts(form.item, item, change, [...path, at]));
  }
  if (form.kind !== "fields" || !isObject(value)) return value;
  return Object.fromEntries(
    Object.entries<Form>(form.fields).map(([name, field]) => [
      name,
      withTexts(field, value[name], change, [...path, name]),
    ]),
  );
}

export function textsIn(form: Form | Spelled<Form>, value: unknown): Written[] {
  const found: Written[] = [];
  withTexts(form, value, (written) => {
    found.push(written);
    return written.text;
  });
  return found;
}
