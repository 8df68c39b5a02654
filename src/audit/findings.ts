import { type Check, type Finding, QUESTIONS, type Verdict } from "../report/audit/shape.ts";
import { notChecked } from "./examiner.ts";

const statusOf = ({ flagged }: Verdict): Finding["status"] =>
  flagged === null ? "not checked" : flagged ? "flagged" : "clear";

const RANKS: Finding["status"][] = ["flagged", "clear", "not checked"];

/**
 * Each check's findings, flags first. What one way of checking lacked is left out once another has looked at the same
 * thing, and a check with no verdict at all is never taken for a pass.
 */
export function findingsOf(checks: readonly Check[], verdicts: readonly Verdict[]): Finding[] {
  const ordered = QUESTIONS.flatMap((question) => checks.filter((check) => check.question === question));
  return ordered.flatMap(({ name, question, title }) => {
    const own = verdicts.filter(({ check }) => check === name);
    const made = own.filter(({ flagged }) => flagged !== null);
    const lacking = own.filter(
      ({ flagged, about }) => flagged === null && !made.some((one) => about === undefined || one.about === about),
    );
    const distinct = new Map(lacking.map((one) => [JSON.stringify([one.about, one.evidence]), one]));
    const kept = own.length > 0 ? [...made, ...distinct.values()] : [notChecked(name, "There is nothing here for it.")];
    return kept
      .map(
        ({ check, ...verdict }): Finding => ({
          check,
          question,
          title,
          status: statusOf({ check, ...verdict }),
          ...verdict,
        }),
      )
      .toSorted((a, b) => RANKS.indexOf(a.status) - RANKS.indexOf(b.status));
  });
}
