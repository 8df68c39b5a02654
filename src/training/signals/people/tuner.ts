import { stringsIn } from "../../../core/erasure/erasing.ts";
import type { Choice } from "../../../run/instruments.ts";
import type { ChatBase } from "../../chat.ts";
import type { Course } from "../../course.ts";
import type { Cleared } from "./clearing.ts";
import type { Case, Split } from "./split.ts";

/** Roughly, for the texts in a value. */
export const tokensAmong = (value: unknown): number => stringsIn(value).join(" ").length / 4;

export interface Setting {
  base: ChatBase;
  encoders: Choice;
  isSmall: boolean;
}

/** What differs between tuning the mediator and tuning the proxies. */
export interface Tuner<One extends Case> {
  /** What a case is, for one and for several. */
  nouns: [string, string];
  /** What an example takes, for when there is none. */
  needs: string;
  casesIn(cleared: Cleared, room: string): One[];
  /** All of a case that reaches a prompt or a reply, as JSON. */
  contentOf(one: One): unknown;
  /** For the estimate: about how many tokens it takes to test on a case, and to learn it. */
  tokensOf(one: One): { tested: number; learnt: number };
  /** And how many calls it takes to test a model on it. */
  callsOf(one: One, isSmall: boolean): number;
  courseOf(cases: Split<One>, setting: Setting): Pick<Course, "method" | "notes" | "gather" | "fit" | "examine">;
}
