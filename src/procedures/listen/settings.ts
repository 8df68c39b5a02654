import { z } from "zod";
import { MOST_MINUTES } from "../../core/acts.ts";

const LONGEST = 1000;

export const settings = z.strictObject({
  statements: z
    .array(z.string().trim().min(1).max(LONGEST))
    .max(1000)
    .default([])
    .meta({ title: "Statements to start with" })
    .describe("One idea each, from all sides. About ten give the first people something to vote on."),
  statementsEach: z
    .int()
    .min(0)
    .max(200)
    .default(5)
    .meta({ title: "Statements from each person" })
    .describe("The most that one person may add. With 0, people only vote."),
  length: z.int().min(20).max(LONGEST).default(200).meta({ title: "Longest statement" }).describe("In characters."),
  vetted: z
    .boolean()
    .default(false)
    .meta({ title: "Check statements before they are shown" })
    .describe("Each statement, an agent's too, waits until the facilitator accepts it."),
  minutes: z
    .int()
    .min(1)
    .max(MOST_MINUTES)
    .optional()
    .meta({ title: "Minutes to stay open" })
    .describe("Without this it stays open until the facilitator closes it."),
});
