import { z } from "zod";
import { digestOf } from "../../core/digest.ts";
import type { Tools } from "../../core/participant.ts";
import type { Ask, View } from "../../core/view.ts";
import { type Random, seeded } from "../../maths/random.ts";
import type { Position } from "../../procedures/play/knowledge.ts";

/** A script for a procedure other than a game. It gives `undefined` for an ask that is not its business. */
export type Script<Terms = object> = (ask: Ask, view: View, tools: Tools, terms: Terms) => unknown;

/** A scripted way to take part. */
export interface Strategy<Terms = object> {
  /** The numbers that a brief may change. */
  terms: z.ZodObject & z.ZodType<Terms>;
  /** In a game: an action's index, or its name. `random` is drawn on only when it is called. */
  move?(position: Position, terms: Terms, random: Random): number | string;
  /** Elsewhere. */
  scripts?: readonly Script<Terms>[];
  /** It does not weigh a pact, and signs with this chance. */
  signs?: number;
}

export const strategy = <Terms extends object>(one: Strategy<Terms>): Strategy => one as Strategy;
export const NO_TERMS = z.strictObject({});
export const chance = (usual: number): z.ZodDefault<z.ZodNumber> => z.number().min(0).max(1).default(usual);
export const anyOf = <T>(items: readonly T[], random: Random): T =>
  items[items.length === 1 ? 0 : Math.floor(random() * items.length)] as T;

/** A suite's tasks share a seed, so a seat's own chance would make the same draws in each. */
export const lotsFor = (task: object, { random }: Pick<Tools, "random">): Random => seeded(random(), digestOf(task));
