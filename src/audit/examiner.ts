import type { Check, Verdict } from "../report/audit/shape.ts";
import type { Spending } from "../report/result.ts";
import type { Estimate } from "../run/estimate.ts";
import type { Attendant } from "../run/sitting.ts";
import type { Subject } from "./subject.ts";

export interface Terms {
  seed: number;
  /** The checks that were asked for. An examiner may skip the work of the others. */
  wants(check: string): boolean;
  /** In the place of the record's own model and embedder. */
  model?: string;
  embedder?: string;
  /** To compare with the first. */
  secondModel?: string;
  /** Seeds in each condition of a rerun. */
  seeds?: number;
  /** Play the run again from its beginning for every check that can, whatever that costs. */
  whole?: boolean;
  /** The question in other words. By default it is reworded by rule. */
  wording?: string;
  /** The seats that are to play strategically. By default the examiner chooses. */
  strategic?: string[];
  /** The record's modules may be loaded, and its endpoints called. */
  trust?: boolean;
  concurrency?: number;
}

/** Checks that call a model, planned with nothing yet loaded, written, downloaded or sent. */
export interface Inquiry {
  /** Those that it would make. */
  checks: string[];
  estimate: Estimate;
  models: string[];
  recipients: string[];
  /** `folder` is its own, and does not exist yet unless an earlier sitting made it. A `failure` cut it short. */
  carryOut(means: {
    folder: string;
    maxCalls?: number;
  }): Promise<{ verdicts: Verdict[]; usage: Spending; failure?: string }>;
}

/**
 * Makes some checks that share their work. It gives each of them a verdict: one that lacks its data gets
 * `notChecked`, which is dropped if `plan`'s inquiry then checks it after all.
 */
export interface Examiner {
  checks: readonly Check[];
  /** With no model, in a time near linear in the subject. */
  count?(subject: Subject, terms: Terms): Verdict[] | Promise<Verdict[]>;
  /** It is called in every audit, to say what the checks would cost. The verdicts are for what cannot be planned. */
  plan?(subject: Subject, terms: Terms, attendant: Attendant): Promise<{ inquiry?: Inquiry; verdicts?: Verdict[] }>;
}

/** `lack` is a sentence that says what is missing. */
export const notChecked = (check: string, lack: string, about?: string): Verdict => ({
  check,
  flagged: null,
  evidence: `Not checked. ${lack}`,
  ...(about !== undefined && { about }),
});

/** What a check found in one ballot or conversation, before it is given their names. */
export type Found = Omit<Verdict, "check" | "about">;

export const lacking = (lack: string): Found => ({ flagged: null, evidence: lack });
