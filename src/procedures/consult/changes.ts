import { z } from "zod";
import { type Code, STANCES } from "../../opinion/themes/shape.ts";

// What an officer can do to a consultation, whether in the browser or through a sheet.

const id = z.string().min(1).max(1000);
const name = z.string().trim().min(1).max(200);
const description = z.string().trim().max(2000);
const prose = z.string().trim().max(20_000);
const answer = { response: id, question: id };
const among = z
  .array(id)
  .max(1000)
  .optional()
  .describe("The themes that the officer chose from, if not all there now are.");
const kind = <Name extends string>(value: Name): z.ZodLiteral<Name> => z.literal(value);

export const DECISIONS = ["publish", "mask", "withhold"] as const;
export type Decision = (typeof DECISIONS)[number];

export const change = z.discriminatedUnion("kind", [
  z.strictObject({ kind: kind("rename"), theme: id, name, description: description.optional() }),
  z.strictObject({
    kind: kind("add"),
    name,
    description: description.default(""),
    questions: z.array(id).min(1).max(5000).optional().describe("By default, every open question."),
  }),
  z.strictObject({ kind: kind("merge"), theme: id, into: id.describe("The theme that stays.") }),
  z.strictObject({
    kind: kind("split"),
    theme: id,
    into: z
      .array(z.strictObject({ name, description: description.default("") }))
      .min(2)
      .max(20)
      .describe("The model shares the theme's answers among these."),
  }),
  z.strictObject({ kind: kind("remove"), theme: id }),
  z.strictObject({
    kind: kind("code"),
    ...answer,
    themes: z.array(id).max(1000).describe("All that the answer raises. Giving those that it has confirms them."),
    stances: z.record(id, z.enum(STANCES)).optional().describe("By theme, where the model's is wrong."),
    among,
  }),
  z.strictObject({
    kind: kind("check"),
    ...answer,
    themes: z.array(id).max(1000).describe("All that an answer in the random sample raises."),
    among,
  }),
  z.strictObject({ kind: kind("reply"), to: id.describe("A theme or a one-off point."), text: prose }),
  z.strictObject({ kind: kind("dismiss"), point: id, isDismissed: z.boolean() }),
  z.strictObject({
    kind: kind("promote"),
    point: id.describe("It becomes a theme, with its reply."),
    name,
    description: description.default(""),
  }),
  z.strictObject({ kind: kind("statement"), text: prose.nullable().describe("Null restores the mediator's.") }),
  z.strictObject({ kind: kind("flag"), flag: id, decision: z.enum(DECISIONS).nullable() }),
  z.strictObject({ kind: kind("withhold"), response: id, isWithheld: z.boolean().describe("It is never quoted.") }),
  z.strictObject({ kind: kind("exclude"), response: id, reason: name.nullable().describe("Null counts it again.") }),
  z.strictObject({ kind: kind("sign"), name, role: z.string().trim().max(200).default("") }),
]);

export type Change = z.infer<typeof change>;

export const REVIEWED = "reviewed";

/** The detail of a `reviewed` act: one sitting's changes, and what the model then made of the remaining coding. */
export interface Reviewed {
  /** Who made them, in their own words, or "". */
  by: string;
  via: "browser" | "sheet" | "command";
  changes: Change[];
  /** The model's codes that differ from those before. A `chance` and a `first` of 0 take one away. */
  recoded: Code[];
}
