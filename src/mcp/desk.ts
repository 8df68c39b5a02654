import pLimit from "p-limit";
import { InputError } from "../core/errors.ts";
import type { Clearance } from "../rehearsal/ask/shape.ts";
import { count, money } from "../report/phrases.ts";
import type { Spending } from "../report/result.ts";
import { CONCURRENCY } from "../run/outset.ts";
import type { Prospect, RunOptions } from "../run/run.ts";
import type { Attendant } from "../run/sitting.ts";
import type { Folders } from "./folders.ts";
import type { Costed } from "./schemas.ts";

/** What the person who starts the server settles. No argument of a tool can change any of it. */
export interface Grant extends Clearance, Pick<RunOptions, "model" | "embedder" | "concurrency"> {
  folders: Folders;
  trust?: boolean;
  /** Model calls in all, for as long as the server runs. */
  maxCalls: number;
}

type Plan<Result> = (options: RunOptions, attendant: Attendant) => Promise<Prospect<Result>>;

/** Where an assistant's jobs wait their turn, and are paid for. */
export class Desk {
  /** One at a time, so that two cannot spend the same calls or take the same new folder. */
  readonly inTurn = pLimit(1);
  private left: number;

  constructor(readonly grant: Grant) {
    this.left = grant.maxCalls;
  }

  /** Estimates a job and, unless that is all that is wanted, does it within the calls that are left. */
  async spend<Result extends { usage: Spending }>(
    plan: Plan<Result>,
    attendant: Attendant,
    dryRun: boolean | undefined,
  ): Promise<{ costed: Costed; words: string; done?: { folder: string; result: Result } }> {
    const { model, embedder, concurrency = CONCURRENCY } = this.grant;
    let recorded: (() => number) | undefined;
    const began: Attendant["began"] = (folder, status) => {
      recorded = () => status().calls;
      attendant.began?.(folder, status);
    };
    const prospect = await plan({ model, embedder, concurrency, maxCalls: this.left }, { ...attendant, began });
    const {
      estimate: { calls, input, output, seconds, cost },
      models,
      recipients,
    } = prospect;
    const estimate = { calls, input, output, seconds, cost, models, recipients };
    const words = `Estimate: up to ${count(calls, "model call")}, at ${cost === null ? "a price that is not known" : money(cost)}. This server may make ${this.left} more.`;
    if (dryRun) return { costed: { estimate, callsLeft: this.left }, words };
    if (calls > this.left) {
      throw new InputError(words, { fix: "Ask for less, or have the user start it with a higher --max-calls." });
    }
    attendant.progress(words, 0, 0);
    const done = await prospect.carryOut().catch((error: unknown) => {
      // Calls that were in flight may have been paid for, and are on no record.
      this.left = Math.max(0, this.left - (recorded?.() ?? 0) - Math.min(calls, concurrency));
      throw error;
    });
    this.left = Math.max(0, this.left - done.result.usage.calls);
    return { costed: { estimate, callsLeft: this.left }, words, done };
  }
}
