import type { Source } from "../../core/events.ts";
import type { Words } from "../../core/words.ts";
import type { Ending, Passed } from "./course.ts";
import type { Values } from "./formula.ts";
import type { Assumption, Indicator } from "./world.ts";

export interface Act {
  stakeholder: string;
  /** Null if it waited, or gave no answer. */
  action: string | null;
  why: Words | null;
  /** Null if it gave no answer. */
  source: Source | null;
}

export interface Period extends Passed {
  /** Only one that the referee called has a reason. */
  shocks: { name: string; by: "chance" | "referee"; why: Words | null }[];
  /** Of those who had an action open to them. */
  acts: Act[];
  moves: { indicator: string; by: number; why: Words | null }[];
  /** Who answered as referee. Absent if there was nothing to rule on, and null if no answer came. */
  ruledBy?: Source | null;
  values: Values;
}

export interface Played extends Ending {
  name: string;
  description: string | null;
  periods: Period[];
}

/** One playing of every option, under one draw of the assumptions and of the lots that bring shocks. */
export interface Playing {
  /** That it is a rehearsal and not a forecast, and who played the stakeholders. */
  caveat: string;
  periods: string[];
  indicators: Indicator[];
  assumptions: (Assumption & { value: number })[];
  /** For each period, one for each shock. */
  lots: number[][];
  /** `seat` is null for one that has no actions. */
  stakeholders: { name: string; seat: string | null; stakes: Values }[];
  baseline: number;
  /** The brief's formulas. */
  goal: string | null;
  badEnd: string | null;
  options: Played[];
}
