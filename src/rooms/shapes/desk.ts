import { z } from "zod";
import { MOST_MINUTES } from "../../core/acts.ts";
import { LEVELS } from "../../core/level.ts";
import { fileName, id, language, line, part, request, time, upload, whole } from "./basics.ts";
import { news, post, roomState, task } from "./seat.ts";
import { studySummary } from "./studies.ts";

// What a facilitator sends and is shown.

const runSummary = z.object({
  id,
  question: z.string(),
  origin: z.enum(["room", "command", "rehearsal"]),
  phase: roomState.shape.phase,
  created: time,
  procedures: z.array(z.string()),
  parent: id.nullable().describe("The run that it was forked from, if that is here."),
});

export const home = z.object({
  runs: z.array(runSummary).describe("Newest first."),
  studies: z.array(studySummary).describe("Newest first."),
  templates: z.array(
    z.object({
      name: z.string(),
      title: z.string(),
      description: z.string(),
      needs: z.enum(["roster", "table"]).nullable(),
      settings: z.record(z.string(), z.unknown()).describe("A JSON Schema, with a title for each setting."),
    }),
  ),
  models: z.array(z.string()).describe("Those that the server was started with. The first is the default."),
  rules: z.array(z.string()).describe("Those by which ballots can be counted."),
  sends: z.object({ mail: z.boolean(), webhook: z.boolean() }),
  account: z
    .object({ name: z.string().nullable(), email: z.string().nullable() })
    .nullable()
    .describe("Who is signed in through the provider. Null for the operator, who sees everything."),
});

const agent = z.strictObject({ name: line(80), persona: line(2000) });

export const newRoom = z.strictObject({
  request,
  start: z.union([
    z.strictObject({
      template: line(40),
      question: line(2000),
      settings: z.record(z.string(), z.json()).default({}),
      table: upload.optional().describe("Opinions, or a Pol.is export as a zip. Each person in it becomes a seat."),
      background: z.array(upload).max(20).default([]),
    }),
    z.strictObject({ brief: upload, files: z.array(upload).max(50).default([]).describe("Those that it names.") }),
  ]),
  agents: z.array(agent).max(50).default([]),
  model: line(200).optional(),
  language: language.default("en"),
  minutes: z.int().min(1).max(MOST_MINUTES).optional().describe("How long each step stays open for people."),
  humanShare: z.number().min(0.01).max(1).default(0.25).describe("The share who can demand a human mediator."),
  asksName: z.boolean().optional(),
  trainer: line(200)
    .optional()
    .describe("Who would train models on people's answers. If given, each is asked whether they agree."),
  level: z.enum(LEVELS).optional().describe("How far models may take part. It cannot loosen a brief's."),
  assessment: id.optional().describe("A study that holds an assessment, whose level the room then carries."),
});

export const member = z.strictObject({
  name: line(80),
  email: z.email().max(254).optional(),
  organisation: line(200).optional(),
  standing: z.enum(["voter", "observer"]).default("voter"),
  alternateFor: line(80).optional().describe("The name of the voter in whose absence this person votes."),
});

export const newPeople = z.strictObject({
  request,
  people: z.array(member).max(5000).default([]),
  roster: upload.optional().describe("A table with the same columns."),
  invite: z.boolean().default(false).describe("Mail each their link."),
});

export const link = z.object({ id, url: z.string().describe("Shown only now: the server keeps its hash.") });
export const invitations = z.object({
  people: z.array(link.extend({ seat: id, name: z.string(), email: z.string().nullable() })),
});

export const act = z.discriminatedUnion("act", [
  z.strictObject({ act: z.literal("begin"), request }),
  z.strictObject({ act: z.literal("pause"), request, paused: z.boolean() }),
  z.strictObject({ act: z.literal("chair"), request, seat: id, taken: z.boolean() }),
  z.strictObject({ act: z.literal("deadline"), request, steps: z.array(id).min(1).max(1000), at: time.nullable() }),
  z.strictObject({ act: z.literal("close"), request, steps: z.array(id).min(1).max(1000) }),
  z.strictObject({
    act: z.literal("moderate"),
    request,
    post: id,
    state: z.enum(["shown", "removed"]),
    reason: z.string().trim().max(500).describe("Needed for a removal, and shown to participants."),
  }),
  z.strictObject({ act: z.literal("agent"), request, ...agent.shape }),
  z.strictObject({ act: z.literal("remind"), request }),
]);

const seat = z.object({
  id,
  name: z.string(),
  role: z.string(),
  kind: z.enum(["person", "model", "script"]),
  taken: z.boolean(),
  email: z.string().nullable(),
  traits: z.record(z.string(), z.string()),
  owes: z.boolean().nullable().describe("Null if nothing is asked of them now."),
});

const MOST_LISTED = 5000;

export const deskQuery = z.object({
  people: whole(MOST_LISTED)
    .optional()
    .describe("Lists only the first so many participants and their links. Without it a large room's desk is slow."),
});

export const peopleQuery = z.object({
  search: line(500).optional().describe("Words that must all be in the name, the address or the organisation."),
  owes: z.enum(["true", "false"]).optional(),
  addressed: z.literal("true").optional().describe("Only those who have a mail address."),
  offset: whole(10_000_000).optional(),
  limit: whole(MOST_LISTED).optional().describe("By default 50."),
});

export const people = z.object({
  total: z.int().describe("How many were found."),
  addressed: z.int().describe("How many of those have a mail address."),
  items: z
    .array(
      seat.extend({
        links: z.array(id),
        alternateFor: z.string().nullable().describe("The name of the voter in whose absence they vote."),
      }),
    )
    .describe("In the order of joining."),
});

export const desk = z.object({
  room: roomState,
  position: z.int(),
  agenda: z.array(z.object({ procedure: z.string(), state: z.enum(["done", "now", "later"]) })),
  work: z.object({
    doing: z.string().nullable().describe("What the agents are at."),
    trouble: z.string().nullable().describe("Why they cannot go on."),
    held: z.literal(true).optional().describe("The trouble keeps any new step from opening."),
  }),
  steps: z
    .array(
      z.object({
        id,
        title: z.string(),
        forPeople: z.boolean(),
        asked: z.int(),
        answered: z.int(),
        deadline: time.nullable(),
        overdue: z.boolean(),
        map: z.boolean().describe("Whether it has a live map."),
      }),
    )
    .describe("The asks that are open."),
  maps: z.array(id).describe("The steps that have a map, open or closed."),
  mapsStalled: z.literal(true).optional().describe("No worker draws maps, so they and the counts of votes are behind."),
  seats: z.array(seat),
  owing: z
    .object({ count: z.int(), names: z.array(z.string()).describe("Of the first few.") })
    .describe("The participants who have yet to answer."),
  respondents: z.int(),
  links: z.array(z.object({ id, seat: id.nullable().describe("Null for an open link."), created: time })),
  tasks: z.array(task).describe("What is asked of the facilitator, and of the chairs that they hold."),
  posts: z.array(post).describe("What others can hear, or wait to, for moderating. Newest first."),
  news: z.array(news),
  message: z.string().describe("What is open and until when, as text to paste."),
});

export const run = runSummary.extend({
  head: z.string(),
  level: roomState.shape.level,
  seed: z.number(),
  models: z.array(z.string()),
  facts: z.array(z.string()),
  seats: z.object({ people: z.int(), respondents: z.int(), agents: z.int() }),
  calls: z.int(),
  outcomes: z.array(z.object({ step: z.string(), procedure: z.string(), parts: z.array(part) })),
  steps: z.array(z.string()).describe("Where it can be forked."),
  files: z.array(fileName),
});

export const fork = z.strictObject({
  request,
  at: id.optional(),
  seed: z.int().min(0).optional(),
  model: line(200).optional(),
  facts: z.array(line(2000)).max(20).default([]),
});

export type RunSummary = z.infer<typeof runSummary>;
export type Home = z.infer<typeof home>;
export type NewRoom = z.infer<typeof newRoom>;
export type Member = z.infer<typeof member>;
export type DeskAct = z.infer<typeof act>;
export type Desk = z.infer<typeof desk>;
export type People = z.infer<typeof people>;
export type Run = z.infer<typeof run>;
export type Fork = z.infer<typeof fork>;
