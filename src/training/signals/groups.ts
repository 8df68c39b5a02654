import { range } from "../../maths/lists.ts";
import type { Exchange } from "../coaching/attempts.ts";

/** What one seat did and earned in one rollout of a case. */
export interface Trail {
  exchanges: Exchange[];
  reward: number;
}

/** One call from each rollout. A rollout that had ended by then has none. */
export type Group = { exchange: Exchange | undefined; reward: number }[];

/**
 * A seat's first calls in each rollout make a group, its second calls another, and so on. Each call is credited with
 * its whole episode's reward. A group teaches nothing if its rewards, or its replies to one prompt, are all the same.
 */
export function groupsOf(trails: readonly Trail[]): Group[] {
  if (new Set(trails.map(({ reward }) => reward)).size < 2) return [];
  return range(Math.max(...trails.map(({ exchanges }) => exchanges.length)))
    .map((at) => trails.map(({ exchanges, reward }) => ({ exchange: exchanges[at], reward })))
    .filter((group) => new Set(group.map(({ exchange }) => JSON.stringify(exchange))).size > 1);
}
