import { t } from "../language.ts";
import type { Form } from "./draft.ts";

const LONG = 60;
const OPENING = 45;

function openingOf(label: string): string {
  const letters = [...label];
  return letters.length > LONG
    ? `${letters
        .slice(0, OPENING)
        .join("")
        .replace(/\s+\S{0,12}$/, "")}…`
    : label;
}

/**
 * A form that lists the same long options twice, as a ballot that rates and ranks drafts does, gives each a number and
 * prints it whole only the first time. A `summary` has only how each begins, and then only its number.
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
  const fields = twins.map(({ name, field }, turn) => {
    const cuts = Math.min(turn, 1) + Number(summary);
    const numbered = options.map(({ id, label }, index) => {
      const number = t("No. {n}", { n: hasNumbers ? Number(id) : index + 1 });
      return { id, label: cuts > 1 ? number : `${number}: ${cuts > 0 ? openingOf(label) : label}` };
    });
    return [name, { ...field, options: numbered }];
  });
  return { ...form, fields: { ...form.fields, ...Object.fromEntries(fields) } };
}
