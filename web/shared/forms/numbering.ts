import { t } from "../language.ts";
import type { Form } from "./draft.ts";

const LONG = 60;
const GIST = 50;
const LEAD = 10;

/** A few words that tell a text from the others. Drafts often begin alike, so they start near where it parts from them. */
function gistOf(text: string, all: readonly string[]): string {
  const letters = [...text];
  const sharedWith = (other: string[]): number => {
    const at = letters.findIndex((letter, index) => letter !== other[index]);
    return at < 0 ? letters.length : at;
  };
  const shared = Math.max(0, ...all.filter((other) => other !== text).map((other) => sharedWith([...other])));
  const start = Math.min(shared - LEAD, letters.length - GIST);
  const from = start > LEAD ? start : 0;
  let gist = letters.slice(from, from + GIST).join("");
  if (from > 0) gist = `…${gist.replace(/^\S{0,12}\s+/, "")}`;
  return from + GIST < letters.length ? `${gist.replace(/\s+\S{0,12}$/, "")}…` : gist;
}

/**
 * A form that lists the same long options twice, as a ballot that rates and ranks drafts does, gives each a number and
 * prints it whole only the first time. A `summary` has only a few words of each, and then only its number.
 */
export function withNumbers(form: Form, summary = false): Form {
  if (form.kind !== "fields") return form;
  const lists = Object.entries(form.fields).flatMap(([name, field]) =>
    field.kind === "rating" || field.kind === "ranking" ? [{ name, field }] : [],
  );
  const options = lists[0]?.field.options ?? [];
  const twins = lists.filter(({ field }) => JSON.stringify(field.options) === JSON.stringify(options));
  if (twins.length < 2 || options.every(({ label }) => label.length <= LONG)) return form;
  // A draft's id is the number that the report gives it.
  const hasNumbers = options.every(({ id }) => /^\d+$/.test(id));
  const labels = options.map(({ label }) => label);
  const fields = twins.map(({ name, field }, turn) => {
    const cuts = Math.min(turn, 1) + Number(summary);
    const numbered = options.map(({ id, label }, index) => {
      const number = t("No. {n}", { n: hasNumbers ? Number(id) : index + 1 });
      return { id, label: cuts > 1 ? number : `${number}: ${cuts > 0 ? gistOf(label, labels) : label}` };
    });
    return [name, { ...field, options: numbered }];
  });
  return { ...form, fields: { ...form.fields, ...Object.fromEntries(fields) } };
}
