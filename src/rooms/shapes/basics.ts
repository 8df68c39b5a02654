import { z } from "zod";
import type { Part } from "../../core/events.ts";
import type { Form } from "../../core/forms.ts";
import type { Spelled } from "../../core/words.ts";

// The pieces that requests and replies share.

export const id = z.string().min(1).max(600);
export const line = (most: number): z.ZodString => z.string().trim().min(1).max(most);
/** In a query. */
export const whole = (most: number): z.ZodString =>
  z
    .string()
    .regex(/^\d+$/, "Give a whole number")
    .refine((digits) => Number(digits) <= most, `Give at most ${most}`);
export const token = z.string().min(1).max(200);
export const time = z.iso.datetime({ offset: true });
export const language = z
  .string()
  .regex(/^[a-z]{2,3}(?:-[A-Za-z\d]{2,8}){0,2}$/)
  .describe("A BCP 47 tag.");
export const request = z
  .string()
  .regex(/^[\w-]{16,64}$/)
  .describe("Random, and the same each time one request is sent again, so that it counts once.");
export const source = z.enum(["person", "model", "script"]);
export const done = z.object({});
export const counts = z.object({ agree: z.int(), disagree: z.int(), pass: z.int() });
export const upload = z.strictObject({ name: z.string().min(1).max(200), base64: z.base64() });
export const problem = z.object({
  error: z.string().describe("What went wrong, and what to do about it."),
  code: z.enum([
    "invalid",
    "unfit",
    "signed-out",
    "forbidden",
    "missing",
    "closed",
    "changed",
    "too-large",
    "too-fast",
    "failed",
    "unavailable",
  ]),
});

const options = z.array(z.object({ id: z.string(), label: z.string() }));
const prompt = z.string();
const bounds = { least: z.int(), most: z.int() };

export const form: z.ZodType<Spelled<Form>> = z
  .lazy(() =>
    z.discriminatedUnion("kind", [
      z.object({
        kind: z.literal("text"),
        prompt,
        maxLength: z.int(),
        initial: z.string().optional(),
        optional: z.boolean().optional(),
      }),
      z.object({ kind: z.literal("choice"), prompt, options, ...bounds }),
      z.object({ kind: z.literal("rating"), prompt, options, scale: z.array(z.string()) }),
      z.object({ kind: z.literal("ranking"), prompt, options, ties: z.boolean(), omissions: z.boolean() }),
      z.object({
        kind: z.literal("allocation"),
        prompt,
        options,
        budget: z.number(),
        signed: z.boolean(),
        cost: z.enum(["linear", "quadratic"]),
      }),
      z.object({
        kind: z.literal("fields"),
        fields: z.record(z.string(), form),
        when: z.record(z.string(), z.object({ field: z.string(), is: z.array(z.string()) })).optional(),
      }),
      z.object({ kind: z.literal("list"), prompt, item: form, ...bounds }),
    ]),
  )
  .meta({ id: "Form" });

const title = z.string().optional();

export type Shown = Spelled<Part> & { path?: string };

export const part: z.ZodType<Shown> = z
  .discriminatedUnion("kind", [
    z.object({ kind: z.literal("text"), title, text: z.string() }),
    z.object({
      kind: z.literal("table"),
      title,
      columns: z.array(z.string()),
      rows: z.array(z.array(z.union([z.string(), z.number()]))),
    }),
    z.object({ kind: z.literal("difference"), title, before: z.string(), after: z.string() }),
    z.object({
      kind: z.literal("image"),
      title,
      mediaType: z.string(),
      base64: z.string(),
      path: z.string().optional().describe("Where a large image is fetched from. Then `base64` is empty."),
    }),
  ])
  .meta({ id: "Part" });

const FILES = ["report.html", "record.jsonl", "result.json", "polis.zip", "decision.md"] as const;
export const fileName = z.enum(FILES);
export type FileName = z.infer<typeof fileName>;
export type Problem = z.infer<typeof problem>;
export type Upload = z.infer<typeof upload>;
