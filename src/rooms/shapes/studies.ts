import { z } from "zod";
import { LEVELS } from "../../core/level.ts";
import { answers } from "../../report/fitness/shape.ts";
import { id, line, request, time, upload } from "./basics.ts";
import { tableReading } from "./consultations.ts";

// Long work that is no room. `run`, `file`, `files`, `audit` and `model` mean the same in every kind of order.

const run = id.describe("A room, a run of the command line, or one of a rehearsal's runs.");
const model = line(200)
  .optional()
  .describe("One of the server's. By default the run's or the brief's own, or else its first.");
const files = z.array(upload).max(50).default([]);
const seeds = z.int().min(2).max(200).optional();
const reading = z
  .strictObject({
    rule: line(40),
    seats: z.int().min(1).max(1000),
    ballots: z.enum(["ranking", "approval", "score", "points", "votes"]),
    column: z.array(line(500)).max(1000),
    id: line(500),
    weight: line(500),
    sheet: line(500),
    headerRow: z.int().min(0),
    budget: z.number().positive(),
    credits: z.int().min(1),
    agree: z.literal([1, -1]),
    scale: z
      .strictObject({ low: z.int(), high: z.int() })
      .refine(({ low, high }) => low < high, "The lowest score must be below the highest."),
    encoding: line(40),
    projects: line(500).describe("The name of one of `files`."),
  })
  .partial();

const columns = z.array(line(5000)).max(1000);
const terms = z
  .strictObject({
    ...tableReading,
    question: line(2000),
    by: columns,
    closed: columns,
    text: columns,
    notOwn: columns,
    id: line(5000),
    doNotPublish: line(5000),
    exclude: columns,
    themes: z
      .array(z.strictObject({ name: line(200), description: z.string().trim().max(2000).default("") }))
      .min(1)
      .max(500),
    discover: z.boolean(),
    minCell: z.int().min(2).max(1000),
    method: z.enum(["read", "sift"]),
    judge: z.int().min(0).max(100_000),
    mediate: z.boolean(),
  })
  .partial();

export const order = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("audit"),
    run,
    model,
    secondModel: model,
    seeds: seeds.describe("In each condition of a rerun."),
    wording: line(2000).optional().describe("The run's question in other words."),
    whole: z.boolean().optional().describe("Play the run again from its beginning for every check that can."),
  }),
  z.strictObject({
    kind: z.literal("file-audit"),
    files: z.array(upload).min(1).max(10).describe("A file of ballots, or a Pol.is export as a zip or as its tables."),
    reading: reading.optional().describe("As the flags of `folkmoot audit` that have these names."),
  }),
  z.strictObject({ kind: z.literal("stakeholders"), run }),
  z.strictObject({ kind: z.literal("question"), run, question: line(1000), model }),
  z.strictObject({ kind: z.literal("objections"), run, draft: line(20_000), model }),
  z.strictObject({ kind: z.literal("draft"), file: upload.describe("The policy paper."), model }),
  z.strictObject({
    kind: z.literal("rehearsal"),
    file: upload.describe("The brief."),
    files: files.describe("Those that it names."),
    seeds,
    scripted: z.boolean().optional().describe("Scripts take the models' seats."),
    model,
  }),
  z.strictObject({
    kind: z.literal("assessment"),
    answers,
    audit: id.optional().describe("A study that holds an audit."),
  }),
  z.strictObject({
    kind: z.literal("consultation"),
    file: upload.describe("The table of responses."),
    files: z.array(upload).max(1).default([]).describe("A list of themes, in place of `terms.themes`."),
    terms: terms.default({}).describe("As the flags of `folkmoot consult` that have these names."),
    model,
  }),
  z.strictObject({
    kind: z.literal("mediation"),
    consultation: id.describe("A study or a run of the command line. The mediation goes on its record."),
    model,
  }),
]);

export const newStudy = z.strictObject({ request, order });

const cost = z.object({
  calls: z.number(),
  tokens: z.number(),
  seconds: z.number(),
  dollars: z.number().nullable().describe("Null where a price is not known."),
  isPartial: z.boolean().describe("Some steps give no plan, and these figures leave them out."),
  models: z.array(z.string()),
  recipients: z.array(z.string()).describe("The services that would receive the words. Empty if none would."),
});

export const studySummary = z.object({
  id,
  kind: z.enum(order.options.map(({ shape }) => shape.kind.value)),
  title: z.string(),
  run: id.nullable().describe("The room or run whose words it holds."),
  consultation: id.nullable().describe("The one that a mediation belongs to."),
  created: time,
  state: z
    .enum(["planned", "queued", "running", "stopped", "failed", "finished"])
    .describe("One that is planned, stopped or failed waits to be started."),
  hasReport: z.boolean().describe("An audit has one before its checks that need a model are made."),
  level: z.enum(LEVELS).nullable().describe("That in which an assessment ended."),
});

export const study = studySummary.extend({
  cost: cost.nullable().describe("Estimated, for the part that needs a model. Null if none does."),
  progress: z
    .object({ doing: z.string(), share: z.number().nullable(), secondsLeft: z.number().nullable() })
    .nullable(),
  notes: z.array(z.string()),
  trouble: z.string().nullable().describe("Why it failed, or that it waits for a worker."),
  files: z.array(z.string()),
});

export const studyAct = z.strictObject({ request, act: z.enum(["start", "stop"]) });

export const draftedBrief = z.object({
  text: z.string(),
  files: z.array(upload).describe("Those that it names."),
});

export const editedBrief = z.strictObject({ text: z.string().max(1_000_000) });

export const briefCheck = z.object({
  fault: z.string().nullable().describe("What is wrong with it. The text is kept all the same."),
});

export type Order = z.infer<typeof order>;
export type NewStudy = z.infer<typeof newStudy>;
export type Cost = z.infer<typeof cost>;
export type StudySummary = z.infer<typeof studySummary>;
export type Study = z.infer<typeof study>;
export type StudyAct = z.infer<typeof studyAct>;
export type DraftedBrief = z.infer<typeof draftedBrief>;
