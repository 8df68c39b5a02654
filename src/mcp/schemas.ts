import { z } from "zod";
import type { Answer, Objections } from "../rehearsal/ask/shape.ts";

// What the tools give back. Each keeps the names that its command's JSON has, and leaves long lists in result.json.

const ids = z.array(z.string());
const dollars = z.number().nullable().describe("In US dollars. Null if the price is not known.");
const usage = z.object({ calls: z.number(), input: z.number(), output: z.number(), cost: dollars });
const folder = z.string().describe("Holds the whole result, and report.html.");

export const told = z.object({
  summary: z.string().describe("The result in words, with its caveats."),
  notes: ids.describe("What was guessed, skipped or cut down."),
});

const costed = z.object({
  estimate: usage.extend({
    seconds: z.number(),
    models: ids,
    recipients: ids.describe("The services that receive people's words."),
  }),
  callsLeft: z.number().describe("The model calls that this server may still make."),
});
export type Costed = z.infer<typeof costed>;

/** A dry run gives the estimate alone. */
const orEstimate = <Shape extends z.ZodRawShape>(result: z.ZodObject<Shape>) => result.partial().extend(costed.shape);

const citation = z.object({
  quote: z.string().describe("Word for word."),
  place: z.string(),
  voice: z.enum(["document", "person", "simulated", "proxy", "record"]),
  speaker: z.string().nullable(),
  event: z.string(),
});
const replied = z.object({ scope: z.string().describe("What was read."), usage, head: z.string() });

export const answer = orEstimate(
  replied.extend({
    answered: z.boolean().describe("False where the sources hold no answer."),
    answer: z.string(),
    sentences: z.array(
      z.object({
        text: z.string(),
        isWritten: z.boolean().describe("A model's wording, and not the passage itself."),
        caveat: z.string().nullable().describe("Pass this on with the sentence."),
        citations: z.array(z.number()).describe("Places in the list of citations, from 0."),
      }),
    ),
    citations: z.array(citation),
    nearest: z
      .array(citation)
      .describe("Where there is no answer: the passages that came nearest. They do not answer it."),
  }) satisfies z.ZodType<Partial<Answer>>,
);

export const objections = orEstimate(
  replied.extend({
    simulated: z.literal(true),
    caveat: z.string().describe("Pass this on with the objections."),
    objections: z.array(
      z.object({
        seat: z.string(),
        name: z.string(),
        role: z.string(),
        stance: z.string(),
        support: z.number().describe("From 0, strongly against, to 4."),
        objection: z.string().nullable(),
        remedy: z.string().nullable(),
      }),
    ),
    failed: z.array(z.object({ seat: z.string(), name: z.string(), reason: z.string() })),
  }) satisfies z.ZodType<Partial<Objections>>,
);

const cited = z.object({ text: z.string(), sources: ids });

export const mediation = orEstimate(
  z.object({
    participants: z.number(),
    statement: cited.nullable().describe("Null if no common ground was found."),
    dissent: z.array(cited),
    support: z.object({
      share: z.number().nullable(),
      source: z.string().describe("If this is model, the share is an estimate and nobody's vote."),
      measured: z.boolean().describe("Whether the estimate was tested against these people's own ratings."),
    }),
    usage,
    folder,
  }),
);

const statements = z.array(
  z.object({ id: z.string(), text: z.string(), agree: z.number(), disagree: z.number(), pass: z.number() }),
);

export const opinionMap = z.object({
  participants: z.number(),
  statements: z.number(),
  votes: z.number(),
  groups: z.array(z.object({ name: z.string(), size: z.number(), stability: z.number() })),
  bridging: statements.describe("The strongest of those that most of every group agree with."),
  divisive: statements,
  folder,
});

export const decision = z.object({
  rule: z.string(),
  winners: ids,
  options: z.array(z.object({ id: z.string(), name: z.string() })),
  ties: z.array(z.looseObject({})),
  turnout: z.object({ counted: z.number(), blank: z.number(), spoiled: z.number() }),
  matched: z.record(z.string(), z.number()).optional(),
});
