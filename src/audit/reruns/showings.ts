import type { Call } from "../../core/events.ts";
import { isJson, isObject } from "../../core/json.ts";
import { type ClosedForm, marksOf } from "../../core/marks.ts";
import type { ReplySchema } from "../../core/model.ts";
import type { RecordIndex } from "../../core/record.ts";
import { groupBy, ranked } from "../../maths/lists.ts";
import { sample, seeded } from "../../maths/random.ts";
import { mean, sum } from "../../maths/statistics.ts";
import { answeringCalls, questionsIn } from "./questions.ts";

// The order in which each agent was shown its options, read back from the prompts on the record.

/** One list of options as a model saw it, and how far its answer favoured each, in that order. */
interface Showing {
  model: string;
  marks: number[];
}

/** More would show nothing new, and prompts are long. */
const MOST_READ = 3000;

const QUOTED = /"(?:[^"\\\n]|\\.)*"/g;
const LISTING = /^A: ".*"\n(?:(?!A:)[A-Z]+: ".*"\n)+/gm;

function lastWordsOf(record: RecordIndex, { prompt, request }: Call): string {
  const [question = ""] = Array.isArray(request.questions) ? request.questions : [];
  return record.spell({ $join: [prompt.at(-1)?.content ?? "", question] });
}

/** The places in the form of the options as a prompt lists them, by letter or by name. */
function orderIn(text: string, { prompt, options }: ClosedForm, isWholeForm: boolean): number[] | undefined {
  const places = new Map(options.map(({ label }, at) => [JSON.stringify(label), at]));
  const read = (listing: string): number[][] => {
    const order = (listing.match(QUOTED) ?? []).map((label) => places.get(label) ?? -1);
    const isAll = order.length === options.length && new Set(order).size === order.length && !order.includes(-1);
    return isAll ? [order] : [];
  };
  const from = text.lastIndexOf(prompt);
  const after = from < 0 ? "" : text.slice(from + prompt.length);
  const [own] = read(/^ ".*"\n|^\nA: ".*"\n(?:(?!A:)[A-Z]+: ".*"\n)+/.exec(after)?.[0] ?? "");
  if (!isWholeForm) return own;
  // Fields with the same options share one listing.
  const listed = (text.match(LISTING) ?? []).flatMap(read);
  return listed.length === 1 ? listed[0] : own;
}

export function showingsIn(record: RecordIndex): Showing[] {
  const listed = questionsIn(record).filter(
    ({ calls, fields }) => calls.length > 0 && fields.some(({ sounding }) => sounding.form.options.length > 1),
  );
  return sample(listed, MOST_READ, seeded("showings")).flatMap(({ calls, fields }) => {
    const texts = new Map<Call, string>();
    const seen = fields.flatMap(({ sounding: { form }, value }) => {
      for (const call of calls) {
        if (!texts.has(call)) texts.set(call, lastWordsOf(record, call));
        const order = orderIn(texts.get(call) as string, form, "schema" in call.request);
        if (!order) continue;
        const marks = marksOf(form, value);
        const listing = JSON.stringify([calls.indexOf(call), order.map((at) => form.options[at]?.id)]);
        return [{ model: call.model, listing, marks: order.map((at) => marks[at] as number) }];
      }
      return [];
    });
    // Fields that share a listing are one draw of chance, not two.
    return Array.from(groupBy(seen, ({ listing }) => listing).values(), (same) => ({
      model: same[0]?.model as string,
      marks: (same[0]?.marks ?? []).map((_, at) => mean(same.map(({ marks }) => marks[at] as number))),
    }));
  });
}

/** For each field with a list of allowed values, whether the reply took the first of them. */
function firstsIn(schema: ReplySchema, reply: unknown): boolean[] {
  if (schema.type === "object")
    return Object.entries(schema.properties).flatMap(([key, one]) =>
      isObject(reply) ? firstsIn(one, reply[key]) : [],
    );
  if (schema.type === "array") return Array.isArray(reply) ? reply.flatMap((one) => firstsIn(schema.items, one)) : [];
  return schema.type === "string" && schema.enum && schema.enum.length > 1 ? [reply === schema.enum[0]] : [];
}

/** Fewer could be people's honest agreement. */
const [FEWEST_REPLIES, FEWEST_BOXES] = [2, 6];

/**
 * A model that put the first allowed value in every box. It gives each option the same mark, or its answer is refused,
 * so no place stands out, and only its replies show the fault.
 */
export function straightLiner(record: RecordIndex): { model: string; replies: number; boxes: number } | undefined {
  const replies = [...answeringCalls(record).values()].flatMap((calls) => {
    const boxes = calls.map(({ request, reply }) => {
      const text = isObject(reply) && typeof reply.text === "string" ? reply.text : "";
      return request.schema && isJson(text) ? firstsIn(request.schema as ReplySchema, JSON.parse(text)) : [];
    });
    const [{ model, request }] = calls as [Call];
    const hasSeveral = /"B"/.test(JSON.stringify(request.schema ?? null));
    return boxes[0]?.length
      ? [{ model, boxes: boxes[0].length, hasSeveral, isFirst: boxes.flat().every(Boolean) }]
      : [];
  });
  const found = Array.from(
    groupBy(replies, ({ model }) => model),
    ([model, own]) => ({
      model,
      replies: own.length,
      boxes: sum(own.map(({ boxes }) => boxes)),
      isStraight: own.every(({ isFirst }) => isFirst) && own.some(({ hasSeveral }) => hasSeveral),
    }),
  ).filter((one) => one.isStraight && one.replies >= FEWEST_REPLIES && one.boxes >= FEWEST_BOXES);
  return ranked(found, ({ boxes }) => boxes)[0];
}
