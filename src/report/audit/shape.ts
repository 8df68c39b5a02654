import type { Spending } from "../result.ts";

/** What an audit asks, in the order of its page. */
export const QUESTIONS = ["arbitrary", "gamed", "biased", "leaned-on", "deliberated"] as const;
export type Question = (typeof QUESTIONS)[number];

export interface Check {
  /** As scripts and `--check` know it. */
  name: string;
  question: Question;
  /** A question in plain words, to which "yes" is the fault. */
  title: string;
}

/** Evidence that is too long for a sentence. Its cells are text, and never markup. */
export interface Exhibit {
  caption: string;
  head: string[];
  rows: string[][];
}

/** What a check found in one part of its subject. */
export interface Verdict {
  check: string;
  /** Null if it could not be checked, which is never a pass. */
  flagged: boolean | null;
  /** In plain words, with the figures. For a check that was not made: what it lacked. */
  evidence: string;
  /** The ballot, step or conversation, where the subject has several. */
  about?: string;
  /** Where it is more than a count: a model read the words, or the run was played again by models. */
  basis?: "model-labelled" | "simulated";
  exhibits?: Exhibit[];
  /** The same evidence, for scripts. */
  figures?: Record<string, unknown>;
}

export interface Finding extends Verdict, Omit<Check, "name"> {
  status: "flagged" | "clear" | "not checked";
}

export interface Audit {
  title: string;
  /** The brief's, such as that its people are invented. */
  notice: string | null;
  subject: "record" | "ballots" | "conversation";
  /** The hash of the last event that was audited, for a record. */
  head: string | null;
  seed: number;
  findings: Finding[];
  counts: { flagged: number; clear: number; notChecked: number };
  /** What the checks that call a model spent. */
  usage: Spending;
  /** Why some of those stopped short. */
  failures: string[];
  notes: string[];
}
