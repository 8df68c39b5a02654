import { isObject } from "../../core/json.ts";
import type { Values } from "./formula.ts";

/** An ask's `data`: what it shows, for scripts. */
export interface Situation {
  rehearsing: "stakeholder" | "referee";
  option: string;
  /** From 1. */
  period: number;
  indicators: Values;
  /** Those that chance has brought in this period. */
  shocks: string[];
  /** For a stakeholder those of the last period, and for the referee those of this one. */
  acts: { stakeholder: string; action: string | null }[];
  /** For a stakeholder: the points that it can expect from each open action in this period, if all others wait. */
  worth?: { action: string; points: number }[];
}

export const situationIn = ({ data }: { data?: unknown }): Situation | undefined =>
  isObject(data) && typeof data.rehearsing === "string" ? (data as unknown as Situation) : undefined;
