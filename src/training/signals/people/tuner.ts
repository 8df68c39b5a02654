import type { Choice } from "../../../run/instruments.ts";
import type { ChatBase } from "../../chat.ts";
import type { Course } from "../../course.ts";
import type { Cleared } from "./clearing.ts";
import type { Case, Split } from "./split.ts";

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
  courseOf(cases: Split<One>, setting: Setting): Pick<Course, "method" | "notes" | "gather" | "fit" | "examine">;
}
