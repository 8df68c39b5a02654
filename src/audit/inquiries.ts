import { join } from "node:path";
import { InputError, ModelError, messageOf, RunStopped } from "../core/errors.ts";
import { rounded, sum } from "../maths/statistics.ts";
import type { Verdict } from "../report/audit/shape.ts";
import { count, money } from "../report/phrases.ts";
import type { Spending } from "../report/result.ts";
import type { Estimate } from "../run/estimate.ts";
import type { Attendant } from "../run/sitting.ts";
import { type Inquiry, notChecked } from "./examiner.ts";

// The checks that call a model: what they would cost, and their carrying out under one limit.

export function totalOf(spent: readonly Spending[]): Spending {
  const of = (key: keyof Spending): number => sum(spent.map((one) => one[key] ?? 0));
  const cost = spent.some((one) => one.cost === null) ? null : rounded(of("cost"), 6);
  return { calls: of("calls"), input: of("input"), output: of("output"), cost };
}

export function estimateFor(inquiries: readonly Inquiry[]): Estimate {
  const estimates = inquiries.map(({ estimate }) => estimate);
  return {
    ...totalOf(estimates),
    seconds: sum(estimates.map(({ seconds }) => seconds)),
    work: [],
    unplanned: [...new Set(estimates.flatMap(({ unplanned }) => unplanned))],
  };
}

function costInWords({ calls, cost }: Estimate): string {
  if (calls === 0) return "It needs the sentence models";
  return `It takes up to ${count(calls, "model call")}, at ${cost === null ? "a cost that is not known" : cost === 0 ? "no cost" : money(cost)}`;
}

/** For an inquiry that was not asked for. */
export function unmade({ checks, estimate }: Inquiry): Verdict[] {
  const shared = checks.length > 1 ? `, with ${count(checks.length - 1, "other check")}` : "";
  return checks.map((check) => notChecked(check, `${costInWords(estimate)}${shared}. Audit with models to make it.`));
}

/** One that fails or does not fit the limit is not checked, and the others go on. */
export async function carryOutAll(
  inquiries: readonly Inquiry[],
  { folder, maxCalls }: { folder: string; maxCalls?: number },
  attendant: Attendant,
): Promise<{ verdicts: Verdict[]; usage: Spending; failures: string[] }> {
  const [verdicts, spent, failures]: [Verdict[], Spending[], string[]] = [[], [], []];
  let left = maxCalls;
  for (const inquiry of inquiries.toSorted((a, b) => a.estimate.calls - b.estimate.calls)) {
    try {
      const done = await inquiry.carryOut({ folder: join(folder, inquiry.checks[0] as string), maxCalls: left });
      verdicts.push(...done.verdicts);
      spent.push(done.usage);
      if (done.failure) failures.push(done.failure);
      if (left !== undefined) left = Math.max(left - done.usage.calls, 0);
    } catch (error) {
      attendant.signal?.throwIfAborted();
      if (![InputError, ModelError, RunStopped].some((kind) => error instanceof kind)) throw error;
      // What it spent is not known, so all that it might have is taken as spent.
      if (left !== undefined) left = Math.max(left - inquiry.estimate.calls, 0);
      failures.push(messageOf(error));
      verdicts.push(...inquiry.checks.map((check) => notChecked(check, messageOf(error))));
    }
  }
  return { verdicts, usage: totalOf(spent), failures };
}
