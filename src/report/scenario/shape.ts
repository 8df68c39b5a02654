import type { Source } from "../../core/events.ts";
import type { Assumption, Indicator } from "../../procedures/scenario/world.ts";

// A rehearsal's result.json, from which alone its page and its summary are made.

/** Seeds that it takes to give an interval, and to look for a pattern among them. */
export const FEWEST = { intervals: 5, patterns: 12 } as const;

/** A mean over seeds with its 95% interval, which is null where there are too few. Forks count with their seed. */
export interface Mean {
  value: number;
  low: number | null;
  high: number | null;
}

/** The 10th, 50th and 90th percentiles of the runs. */
export interface Spread {
  low: number;
  middle: number;
  high: number;
}

/** `same` is no difference in any seed, and `unclear` an interval that holds 0 or too few seeds for one. */
export type Verdict = "better" | "worse" | "same" | "unclear";

/** Against the baseline, seed by seed. */
export interface Difference extends Mean {
  verdict: Verdict;
  /** The share of seeds in which it was above the baseline. */
  ahead: number;
}

export interface OptionSpread {
  name: string;
  description: string | null;
  goal: Mean & { spread: Spread };
  /** The share of runs in which it led. Options that tie share the lead. */
  leads: number;
  /** The share of runs that ended badly. Null if the brief does not say what that is. */
  bad: number | null;
  /** The share of its goal's variance that arises after the fork. Null without forks, or with too few seeds. */
  stillOpen: number | null;
  /** `course` begins with the start. `atBound` is the share of runs that ended at its least or its most. */
  indicators: { name: string; course: Spread[]; end: Mean; atBound: number }[];
  /** Null for the baseline. It leaves out stakeholders with no stakes. */
  gains: (Difference & { stakeholder: string })[] | null;
  /** The share of each stakeholder's turns in which it took each action. An action of null is waiting. */
  actions: { stakeholder: string; action: string | null; share: number }[];
}

export interface Warning {
  option: string;
  /** The period by whose end it can be seen, from 1. */
  period: number;
  sign:
    | { kind: "indicator"; indicator: string; side: "below" | "above"; level: number }
    | { kind: "shock"; shock: string; happened: boolean }
    | { kind: "action"; stakeholder: string; action: string; happened: boolean };
  /** The seeds with and without the sign and the share that ended badly, each judged by a level set without it. */
  shown: { seeds: number; bad: number };
  notShown: { seeds: number; bad: number };
  /** How often the best of all signs did as well on shuffled ends. */
  byChance: number;
}

export interface Sensitivity extends Assumption {
  /** By option: the mean change in the goal from its low to its high, with every recorded choice held as it was. */
  swings: number[] | null;
  /**
   * The options under which the seats' choices went with it beyond chance, and what those choices add to the goal from
   * its low to its high. Null where that could not be looked for.
   */
  reactions: { option: string; correlation: number; swing: number; byChance: number }[] | null;
  /** The most that it moves any option's goal between two of its values, reactions included. */
  weight: number;
  /** One option clearly leads at some of its values, and another at others: the leaders in turn, and from about where. */
  turns: { leaders: { option: string; from: number }[]; found: "reworking" | "seeds" } | null;
}

export const CAUSES = ["formulas", "shocks", "stakeholders", "referee"] as const;
export type Cause = (typeof CAUSES)[number];

export interface RehearsalRun {
  seed: number;
  /** 0 for the seed's own run. */
  fork: number;
  /** Within the rehearsal's. */
  folder: string;
  status: "finished" | "failed" | "unfinished";
  reason: string | null;
}

export interface Findings {
  /** By the mean of the goal. Its `rivals` are those that it does not clearly beat, seed by seed. */
  leader: { option: string; isClear: boolean; rivals: string[] } | null;
  options: OptionSpread[];
  /** `tried` is the number of signs that were tested, or null where there were too few seeds. */
  warnings: { tried: number | null; early: number; signs: Warning[] };
  /** Those that matter most first. Fixed ones are left out. */
  assumptions: Sensitivity[];
  /** For each indicator that moved, the shares of its movement. Null if a formula fails without some cause. */
  movement: { indicator: string; shares: Record<Cause, number> }[] | null;
  /** Where another option clearly leads once a cause is taken out of every run: that option. */
  leaderWithout: Partial<Record<Exclude<Cause, "formulas">, string>>;
}

export interface Rehearsal extends Findings {
  /** That it is a rehearsal and not a forecast, and that its stakeholders are simulated. */
  caveat: string;
  question: string;
  notice: string | null;
  finished: boolean;
  stopped: string | null;
  /** What the figures rest on. `forkedAt` is the first period that a fork plays again. */
  counts: { seeds: number; forks: number; runs: number; forkedAt: number | null };
  /** What there are too few seeds to tell. */
  tooFew: string[];
  periods: string[];
  indicators: Indicator[];
  baseline: string;
  /** The brief's formulas. */
  goal: string | null;
  badEnd: string | null;
  /** Answers in the runs that count, by who gave them. */
  answers: Record<Source | "failed", number>;
  models: { spec: string; small: boolean }[];
  spent: { calls: number; cost: number | null };
  notes: string[];
  runs: RehearsalRun[];
}
