import { z } from "zod";
import { STANCES } from "../../opinion/themes/shape.ts";
import { type Change, change, DECISIONS } from "../../procedures/consult/changes.ts";
import { id, line, request, upload, whole } from "./basics.ts";

// A consultation in review. Only the facilitator is sent any of it.

const answerId = { response: z.string(), question: z.string() };
const count = z.object({ all: z.int(), withoutCampaigns: z.int() });
const interval = z.object({ value: z.number(), low: z.number(), high: z.number() });
const decision = z.enum(DECISIONS).nullable();

export const consultation = z.object({
  title: z.string(),
  study: id.nullable().describe("Null for one that was begun at the command line."),
  revision: z.int().describe("A signature must name the one that was read."),
  signed: z.object({ name: z.string(), role: z.string(), time: z.string() }).nullable().describe("Null for a draft."),
  rows: z.object({ used: z.int(), empty: z.int(), duplicate: z.int(), excluded: z.int() }),
  respondents: count,
  questions: z.array(z.object({ id, text: z.string(), answered: count, uncoded: z.int() })),
  themes: z.array(
    z.object({
      id,
      name: z.string(),
      description: z.string(),
      questions: z.array(id),
      origin: z.enum(["given", "found", "added"]),
      count,
      reply: z.string(),
    }),
  ),
  answers: z.object({ all: z.int(), reviewed: z.int() }),
  accuracy: z
    .object({
      checked: z.int(),
      skipped: z.int(),
      precision: interval.nullable(),
      recall: interval.nullable(),
      exact: interval,
      themes: z.array(z.object({ theme: id, agreed: z.int(), extra: z.int(), missed: z.int() })),
    })
    .nullable(),
  statement: z
    .object({
      text: z.string().nullable(),
      author: z.enum(["mediator", "edited", "officer"]),
      dissent: z.array(z.string()),
      notes: z.array(z.string()),
    })
    .nullable(),
  mediation: z.object({
    isDone: z.boolean(),
    study: id.nullable().describe("The latest study of the kind `mediation` that was ordered for it."),
  }),
  waiting: z
    .object({ themes: z.int(), points: z.int(), flags: z.int() })
    .describe("Themes and pressing points with no reply, and flagged passages that the report would quote."),
  outstanding: z.array(z.string()).describe("What is left to do. None of it bars a signature."),
  notes: z.array(z.string()),
  files: z.array(z.string()).describe("Those that may be published."),
});

export const paging = z.object({
  offset: whole(10_000_000).optional(),
  limit: whole(200).optional().describe("By default 20."),
});

export const finding = paging.extend({
  question: id.optional(),
  theme: id.optional().describe("Or `none`, for answers that carry no theme."),
  search: line(500).optional(),
});

const pageOf = <Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ total: z.ZodInt; offset: z.ZodInt; items: z.ZodArray<Item> }> =>
  z.object({ total: z.int(), offset: z.int(), items: z.array(item) });

const answer = z.object({
  ...answerId,
  text: z.string(),
  copies: z.int().describe("Answers with the same text, which are listed once and recoded together."),
  certainty: z.number(),
  isReviewed: z.boolean(),
  codes: z
    .array(
      z.object({
        theme: id,
        has: z.boolean(),
        chance: z.number(),
        stance: z.enum(STANCES),
        span: z.tuple([z.int(), z.int()]).readonly(),
      }),
    )
    .describe("The themes that it carries, and those that it nearly does."),
  campaign: id.nullable(),
  mayPublish: z.boolean(),
  isWithheld: z.boolean(),
  excluded: z.string().nullable(),
});

const drawn = z.object({
  ...answerId,
  text: z.string(),
  themes: z.array(id).nullable().describe("The officer's, once checked. The model's are never sent."),
});

const passage = {
  id,
  ...answerId,
  text: z.string(),
  answer: z.string().describe("All of the answer that it is from."),
};

const flag = z.object({
  ...passage,
  masked: z.string(),
  reasons: z.array(z.string()),
  decision,
  isWanted: z.boolean().describe("The report would quote it."),
});

const point = z.object({
  ...passage,
  concern: z.string().nullable(),
  heldBack: z.enum(["do-not-publish", "flagged"]).nullable(),
  reply: z.string(),
  isDismissed: z.boolean(),
  theme: z.string().nullable().describe("The theme that it became."),
});

const sitting = z.object({ time: z.string(), by: z.string(), via: z.string(), changes: z.array(z.string()) });

export const answers = pageOf(answer);
export const sample = pageOf(drawn);
export const flags = pageOf(flag);
export const points = pageOf(point);
export const history = pageOf(sitting);

const saving = { request, by: z.string().trim().max(200).default("").describe("Who made them, for the history.") };

const was = z
  .union([z.string(), z.record(z.string(), z.string())])
  .nullable()
  .optional()
  .describe("What the sender saw in its place. The change is refused if someone has saved something else since.");
export type Edit = Change & { was?: z.infer<typeof was> };
const [first, ...others] = change.options.map((one: z.ZodObject) => one.extend({ was }));
const edit = z.discriminatedUnion("kind", [first as z.ZodObject, ...others]) as z.ZodType as z.ZodType<Edit, Edit>;

export const changes = z
  .strictObject({
    ...saving,
    revision: z.int().min(0).optional().describe("The one that was read. A signature needs it."),
    changes: z.array(edit).min(1).max(1000).describe("All are made, in order, or none is."),
  })
  .refine(({ revision, changes }) => revision !== undefined || changes.every(({ kind }) => kind !== "sign"), {
    path: ["revision"],
    message: "A signature must name the revision that was read",
  });

export const sheets = z.strictObject({ ...saving, files: z.array(upload).min(1).max(20) });

/** An id is whatever the table held, such as `..`, so it cannot be part of a path. */
export const erasure = z.strictObject({ response: z.string().min(1).max(1000) });

export const saved = z.object({
  made: z.int().describe("How many changes were made. A repeated request makes none."),
  recoded: z.int().describe("Other answers whose themes the model then changed."),
  consultation,
});

export const tableReading = { sheet: line(500), encoding: line(40), headerRow: z.int().min(0) };
export const table = z.strictObject(tableReading).partial().extend({ file: upload });
export const columns = z.object({
  rows: z.int(),
  columns: z.array(
    z.object({
      name: z.string(),
      kind: z.string().describe("What it seems to hold."),
      isGrouping: z.boolean().describe("Whether it may sort people into groups."),
    }),
  ),
});

export interface Paged<Item> {
  total: number;
  offset: number;
  items: Item[];
}
export type Overview = z.infer<typeof consultation>;
export type Paging = z.infer<typeof paging>;
export type Finding = z.infer<typeof finding>;
export type Answer = z.infer<typeof answer>;
export type Drawn = z.infer<typeof drawn>;
export type Flagged = z.infer<typeof flag>;
export type Point = z.infer<typeof point>;
export type Sitting = z.infer<typeof sitting>;
export type Amendment = z.infer<typeof changes> | z.infer<typeof sheets>;
export type Saved = z.infer<typeof saved>;
export type TableUpload = z.infer<typeof table>;
export type Columns = z.infer<typeof columns>;

/** The private sheets for a round trip. They are made when asked for, and lie in no folder. */
export const SHEETS = "review-sheets.zip";
