import { z } from "zod";
import { settings as playing } from "../play/settings.ts";

/** The vocabulary. A `link` says whom a player may talk to. */
const KINDS = ["tax", "subsidy", "ban", "pact", "binding", "talk", "link"] as const;
export const MEASURES = ["welfare", "cooperation", "fairness", "target"] as const;

export type Measure = (typeof MEASURES)[number];

const size = z.number().gt(0).max(1e9);

export const settings = playing.extend({
  goal: z.string().trim().min(1).max(1000).optional().describe("welfare, cooperation, fairness, or your own words."),
  measure: z.enum(MEASURES).optional().describe("What a goal in your own words is scored by."),
  target: z
    .record(z.string(), z.coerce.string())
    .optional()
    .describe("The action wanted of each player. With no other goal, it is the goal."),
  budget: z.number().min(0).max(1e9).default(10).describe("The most that all taxes and subsidies may come to in size."),
  amounts: z
    .array(size)
    .min(1)
    .max(26)
    .optional()
    .describe("The sizes of tax and subsidy that the designer is offered."),
  revisions: z.int().min(1).max(50).default(3),
  changes: z.int().min(1).max(20).default(2).describe("The most changes in one revision."),
  allow: z
    .array(z.enum(KINDS))
    .min(1)
    .default([...KINDS]),
  designer: z.enum(["seat", "program"]).default("seat").describe("With `program`, the linear program designs."),
  margin: size.default(1).describe("By how many points the linear program makes the target dominant."),
  playProgram: z.boolean().default(true).describe("Whether the linear program's transfer is played too, at the end."),
});

export type Settings = z.infer<typeof settings>;

/** Nothing if the goal is in free words, and they have not been given a measure. */
export function measureIn({ goal, measure, target }: Settings): Measure | undefined {
  const named = MEASURES.find((one) => one === goal);
  return measure ?? named ?? (target ? "target" : goal === undefined ? "welfare" : undefined);
}
