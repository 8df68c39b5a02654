import { type Reading, Unfit } from "../core/answers.ts";
import type { Form, Option } from "../core/forms.ts";
import { isObject } from "../core/json.ts";
import type { ReplySchema, Written } from "../core/model.ts";
import type { Spelled } from "../core/words.ts";
import { groupBy, range } from "../maths/lists.ts";
import { type Random, shuffled } from "../maths/random.ts";
import { rounded, sum } from "../maths/statistics.ts";
import * as say from "./prompts.ts";

/** A form as a model is asked it in one call. */
export interface Questionnaire {
  wording: Reading;
  schema: ReplySchema;
  /** Room for the longest fitting reply. */
  tokens: number;
  /** From the model's JSON, found at `pointer` in its reply, to the form's answer. */
  read(reply: unknown, pointer: string, chances: Written["chances"]): unknown;
}

export type Lettered = Spelled<Option> & { letter: string };

export function letterFor(index: number): string {
  return (index >= 26 ? letterFor(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}

/** Puts options in the order in which they are shown. */
export type Arrangement = (options: readonly Spelled<Option>[]) => Spelled<Option>[];

export const withLetters = (options: readonly Spelled<Option>[]): Lettered[] =>
  options.map((option, index) => ({ ...option, letter: letterFor(index) }));

/** Models favour some places and letters, so each call gets its own order. */
export function lettered(options: readonly Spelled<Option>[], random: Random): Lettered[] {
  return withLetters(shuffled(options, random));
}

export function listing(options: readonly Lettered[]): Reading {
  return options.flatMap(({ letter, label }): Reading => [`${letter}: `, { quoted: label }, "\n"]);
}

export function object(properties: Record<string, ReplySchema>): ReplySchema {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

const numerals = (from: number, to: number): ReplySchema => ({
  type: "string",
  enum: range(to - from + 1).map((index) => String(from + index)),
});

export function fieldOf(reply: unknown, name: string): unknown {
  if (isObject(reply) && Object.hasOwn(reply, name)) return reply[name];
  throw new Unfit(`It lacks "${name}".`);
}

function numberAt(reply: unknown, name: string, from: number, to: number): number {
  const field = fieldOf(reply, name);
  const number =
    typeof field === "number" || (typeof field === "string" && field.trim() !== "") ? Number(field) : Number.NaN;
  if (number >= from && number <= to) return number;
  throw new Unfit(`"${name}" must be a number from ${from} to ${to}.`);
}

const pointerTo = (outer: string, name: string): string =>
  `${outer}/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;

export function itemsOf(reply: unknown): unknown[] {
  if (Array.isArray(reply)) return reply;
  throw new Unfit("A list was expected.");
}

/** One number for each option. */
function sheet(options: readonly Lettered[], cell: ReplySchema): Pick<Questionnaire, "schema" | "tokens"> {
  return {
    schema: object(Object.fromEntries(options.map(({ letter }) => [letter, cell]))),
    tokens: 12 * options.length,
  };
}

function askOptions(
  form: Spelled<Extract<Form, { options: unknown }>>,
  options: readonly Lettered[],
): Omit<Questionnaire, "wording"> & { rule: string } {
  switch (form.kind) {
    case "choice": {
      const one: ReplySchema = { type: "string", enum: options.map(({ letter }) => letter) };
      // The model knows the options by letter alone, so a fault is told in letters.
      const idOf = (letter: unknown, index: number, all: readonly unknown[]): string => {
        const option = options.find((option) => option.letter === letter);
        if (!option) throw new Unfit(`${JSON.stringify(letter)} is not one of the letters.`);
        if (all.indexOf(letter) < index) throw new Unfit(`"${letter}" is named twice.`);
        return option.id;
      };
      const single = form.least === 1 && form.most === 1;
      return {
        rule: single ? say.ONE_LETTER : say.choose(form.least, form.most),
        schema: single ? one : { type: "array", items: one, minItems: form.least, maxItems: form.most },
        tokens: 6 * Math.min(form.most, options.length),
        read: (reply) => [reply].flat().map(idOf),
      };
    }
    case "rating":
      return {
        rule: say.rate(form.scale),
        ...sheet(options, numerals(1, form.scale.length)),
        read: (reply, pointer, chances) =>
          Object.fromEntries(
            options.map(({ id, letter }) => {
              const given = numberAt(reply, letter, 1, form.scale.length);
              const odds = Object.entries(chances?.[`${pointer}/${letter}`] ?? { [given]: 1 });
              const expected = sum(odds.map(([point, p]) => Number(point) * p)) / sum(odds.map(([, p]) => p));
              return [id, rounded(expected - 1)];
            }),
          ),
      };
    case "ranking":
      return {
        rule: say.place(form.ties, form.omissions),
        ...sheet(options, numerals(form.omissions ? 0 : 1, options.length)),
        read: (reply) =>
          [...groupBy(options, ({ letter }) => numberAt(reply, letter, form.omissions ? 0 : 1, options.length))]
            .filter(([place]) => place > 0)
            .sort(([a], [b]) => a - b)
            .map(([, tier]) => tier.map(({ id }) => id)),
      };
    case "allocation":
      return {
        rule: say.spend(form.budget, form.cost === "quadratic", form.signed),
        ...sheet(options, { type: "integer" }),
        read: (reply) =>
          Object.fromEntries(options.map(({ id, letter }) => [id, numberAt(reply, letter, -form.budget, form.budget)])),
      };
  }
}

/** `listings` holds the options already listed in this prompt, which keep their letters and are not listed again. */
function questionnaire(form: Spelled<Form>, arrange: Arrangement, listings: Map<string, Lettered[]>): Questionnaire {
  if (form.kind === "text") {
    return {
      wording: [form.prompt, " ", say.atMostWords(Math.ceil(form.maxLength / 8)), "\n"],
      schema: { type: "string", maxLength: form.maxLength },
      tokens: Math.ceil(form.maxLength / 2),
      read: (reply) => (typeof reply === "string" ? reply.trim() : reply),
    };
  }
  if (form.kind === "list") {
    const item = questionnaire(form.item, arrange, listings);
    return {
      wording: [form.prompt, " ", say.listOf(form.least, form.most), " ", ...item.wording],
      schema: { type: "array", items: item.schema, minItems: form.least, maxItems: form.most },
      tokens: (item.tokens + 4) * form.most,
      read: (reply, pointer, chances) => itemsOf(reply).map((one, i) => item.read(one, `${pointer}/${i}`, chances)),
    };
  }
  if (form.kind === "fields") {
    const parts = Object.entries(form.fields).map(([name, field]) => ({
      name,
      ...questionnaire(field, arrange, listings),
    }));
    return {
      wording: parts.flatMap(({ name, wording }) => [`\nUnder "${name}": `, ...wording]),
      schema: object(Object.fromEntries(parts.map(({ name, schema }) => [name, schema]))),
      tokens: sum(parts.map(({ name, tokens }) => tokens + name.length + 8)),
      read: (reply, pointer, chances) =>
        Object.fromEntries(
          parts.map(({ name, read }) => [name, read(fieldOf(reply, name), pointerTo(pointer, name), chances)]),
        ),
    };
  }
  const key = JSON.stringify(form.options);
  const listed = listings.get(key);
  const options = listed ?? withLetters(arrange(form.options));
  listings.set(key, options);
  const { rule, ...rest } = askOptions(form, options);
  return { wording: [form.prompt, "\n", ...(listed ? [] : listing(options)), rule, "\n"], ...rest };
}

/** Providers want an object at the top, so any other form becomes its one field. */
export function questionnaireIn(form: Spelled<Form>, arrange: Arrangement): Questionnaire {
  if (form.kind === "fields") return questionnaire(form, arrange, new Map());
  const outer = questionnaire({ kind: "fields", fields: { answer: form } }, arrange, new Map());
  return { ...outer, read: (...reply) => fieldOf(outer.read(...reply), "answer") };
}

export const questionnaireFor = (form: Spelled<Form>, random: Random): Questionnaire =>
  questionnaireIn(form, (options) => shuffled(options, random));
