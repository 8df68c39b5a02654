import { readAnswer } from "../../../core/answers.ts";
import type { Part } from "../../../core/events.ts";
import type { Form } from "../../../core/forms.ts";
import type { Said, Told } from "../../../core/reader.ts";
import type { View } from "../../../core/view.ts";
import type { Spelled } from "../../../core/words.ts";
import type { Cleared } from "./clearing.ts";

// What a seat saw, less whatever may not be learnt.

type Test = Cleared["isClean"];

export interface Answered {
  form: Spelled<Form>;
  value: unknown;
}

/**
 * A rating or a ranking loses the options that fail. A choice or an allocation depends on all of its options, so it
 * goes whole. `keepsText` is false where only options are wanted.
 */
export function narrowed({ form, value }: Answered, keeps: Test, keepsText: boolean): Answered | undefined {
  if (value === null || value === undefined) return undefined;
  if (form.kind === "fields") {
    const kept = Object.entries(form.fields).flatMap(([name, field]) => {
      const one = narrowed({ form: field, value: Object(value)[name] }, keeps, keepsText);
      return one ? [{ name, ...one }] : [];
    });
    const by = <Key extends keyof Answered>(key: Key): Record<string, Answered[Key]> =>
      Object.fromEntries(kept.map((one) => [one.name, one[key]]));
    return kept.length > 0 ? { form: { kind: "fields", fields: by("form") }, value: by("value") } : undefined;
  }
  if (!("options" in form)) return keepsText && keeps(readAnswer(form, value)) ? { form, value } : undefined;
  if (!keeps(form.prompt)) return undefined;
  const options = form.options.filter(({ label }) => keeps(label));
  if (options.length === form.options.length) return { form, value };
  const isKept = (id: string): boolean => options.some((option) => option.id === id);
  if (form.kind === "rating" && options.length > 0) {
    const ratings = Object.entries(value as object).filter(([id]) => isKept(id));
    return { form: { ...form, options }, value: Object.fromEntries(ratings) };
  }
  if (form.kind !== "ranking" || options.length < 2) return undefined;
  const tiers = (value as string[][]).map((tier) => tier.filter(isKept)).filter(({ length }) => length > 0);
  return tiers.length > 0 ? { form: { ...form, options }, value: tiers } : undefined;
}

/** No chat model that can be trained here takes images. */
export const cleanParts = (parts: readonly Spelled<Part>[], isClean: Test): Spelled<Part>[] =>
  parts.filter((part) => part.kind !== "image" && isClean(part));

export function cleanTold(told: Told, isClean: Test): Told[] {
  const parts = cleanParts(told.parts, isClean);
  return parts.length > 0 ? [{ ...told, parts, data: undefined }] : [];
}

/** A person's goes without their name. */
export function cleanSaid(said: Said, isClean: Test): Said[] {
  const kept = narrowed(said, isClean, true);
  const speaker = isClean(said.speaker.name) ? said.speaker : { ...said.speaker, name: "" };
  return kept ? [{ ...said, ...kept, speaker, reading: readAnswer(kept.form, kept.value) }] : [];
}

/** A view that holds these things, and leads back to no record. */
export function viewOf(sight: Pick<View, "question" | "seat" | "briefing">, heard: readonly (Told | Said)[]): View {
  const { question, seat, briefing } = sight;
  return {
    question,
    seat,
    briefing,
    heard: (latest = heard.length) => heard.slice(Math.max(0, heard.length - latest)),
    fold: ({ start }) => start,
    reread: () => undefined,
  };
}
