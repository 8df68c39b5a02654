import { z } from "zod";
import { LEVELS } from "../../core/level.ts";
import { QUESTIONS as AUDITED } from "../audit/shape.ts";
import { choicesFor, FRAMEWORKS, type Framework, TOPICS, type Topic } from "./questions.ts";

const text = z.string().trim().min(1).max(2000);
const byTopic = <Schema>(of: (topic: Topic) => Schema): Record<Topic, Schema> =>
  Object.fromEntries(TOPICS.map((topic) => [topic, of(topic)])) as Record<Topic, Schema>;

/** What the assessor gives. */
export const answers = z.strictObject({
  decision: text,
  by: text.optional(),
  ...byTopic((topic) => z.enum(choicesFor(topic))),
  /** The assessor's reasons. */
  notes: z.strictObject(byTopic(() => text.optional())).optional(),
});

export type Answers = z.infer<typeof answers>;

/** As much of an audit as an assessment keeps. Its evidence may quote people, and stays behind. */
export const measurements = z.object({
  title: z.string(),
  head: z.string().nullable(),
  findings: z.array(
    z.object({ check: z.string(), question: z.enum(AUDITED), title: z.string(), flagged: z.boolean().nullable() }),
  ),
});

export type Measurements = z.infer<typeof measurements>;

const frameworks = z.array(z.enum(Object.keys(FRAMEWORKS) as Framework[]));

export const assessment = z.object({
  format: z.literal(1),
  level: z.enum(LEVELS),
  /** An ISO day. */
  date: z.string(),
  answers,
  audit: measurements.nullable(),
  /** Each is a ceiling, and the lowest is the level. */
  reasons: z.array(z.object({ level: z.enum(LEVELS), because: z.string(), frameworks })),
  safeguards: z.array(z.string()),
  notice: z.string(),
});

export type Assessment = z.infer<typeof assessment>;
