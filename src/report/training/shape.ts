import type { ConditionResult, Figure } from "../experiment/shape.ts";

// What a training came to, as result.json has it.

/** Who said which replies are right, or better. */
export type Labeller = "solver" | "engine" | "model" | "people";

export interface DataSet {
  examples: number;
  labelledBy: Labeller;
  /** Within the training's folder. */
  files: string[];
}

export interface Learning {
  /** As PyTorch names it: `cpu`, `cuda` or `mps`. */
  device: string;
  steps: number;
  /** One for each step so far. Only reinforcement has rewards. */
  losses: number[];
  rewards: number[];
}

export interface Change {
  before: Figure;
  after: Figure;
  /** After less before, case by case. */
  change: Figure;
}

export interface Measure extends Change {
  name: string;
  /** What a rule with no model gets, which is the same before and after. */
  isYardstick?: true;
}

/** The share of ordinary questions that were answered rightly. */
export interface General extends Change {
  collapsed: boolean;
  /** Those that the base had right and the tuned model has not. */
  lost: { question: string; before: string; after: string }[];
}

/** Of a brief, as it was written. */
export type Gist = Record<"question" | "agenda" | "mind", unknown>;

export interface TrainingResult {
  title: string;
  /** A model was trained and tested. */
  finished: boolean;
  /** The first of `measures`, for the base and for the tuned model, from 0 to 1. */
  before: number | null;
  after: number | null;
  signal: string;
  method: string;
  base: string;
  /** The result's folder, and how to use it. */
  model: string | null;
  usage: string | null;
  settings: Record<string, unknown>;
  cases: { train: number; test: number };
  /** `test` is empty where the test has the same. */
  briefs: Record<"train" | "test", Gist[]>;
  data: DataSet | null;
  learning: Learning | null;
  measures: Measure[];
  general: General | null;
  crossPlay: ConditionResult | null;
  notes: string[];
}
