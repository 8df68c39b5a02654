import { z } from "zod";
import { BIASES, SCAFFOLDS } from "../core/mind.ts";

const text = z.string().trim().min(1);

const stage = (does: string): z.ZodOptional<z.ZodBoolean> => z.boolean().optional().describe(does);

export const mind = z
  .union([
    z.boolean(),
    z.strictObject({
      context: stage("Its role, rules, objective, briefing and recalled memories."),
      memory: stage("Earlier rounds, and a search of them for what bears on the ask."),
      thinking: stage("Private thought before it answers."),
      communication: stage("Messages in a game's talk."),
      reasoning: stage("Its private reason for each action."),
      reflection: stage("A look back at what came of its last action."),
      recall: stage("A running summary."),
      tools: z.array(text).max(20).optional().describe("Built-in tools, and modules that export one."),
      scaffold: z
        .enum(SCAFFOLDS)
        .optional()
        .describe("How it takes a turn in a joint decision. The default is ledger."),
      debias: z
        .union([z.boolean(), z.array(z.enum(BIASES))])
        .optional()
        .describe("Average over orders of the options, and hide seats' names and groups' labels. True is all three."),
    }),
  ])
  .describe("The stages of an agent's mind. Those left out are on in games.");
