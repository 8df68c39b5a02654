import { groupBy } from "../../maths/lists.ts";
import { count, spendingInWords } from "../phrases.ts";
import type { Audit, Finding, Question } from "./shape.ts";

export const HEADINGS: Record<Question, string> = {
  arbitrary: "Arbitrary?",
  gamed: "Gamed?",
  biased: "Biased?",
  "leaned-on": "Leaned on?",
  deliberated: "Deliberated?",
};

export const GLOSSES: Record<Question, string> = {
  arbitrary: "Would the same views have given another result under another rule or order?",
  gamed: "Did anyone gain weight by false accounts, or by playing the system?",
  biased: "Did a model tilt the result?",
  "leaned-on": "What did those who ran it change or steer?",
  deliberated: "Did people hear and answer each other?",
};

export const STATUSES: Record<Finding["status"], string> = {
  flagged: "Flagged",
  clear: "Nothing found",
  "not checked": "Not checked",
};

export const BASES: Record<NonNullable<Finding["basis"]>, string> = {
  "model-labelled": "Model-labelled",
  simulated: "Simulation",
};

export const CAVEAT =
  "A flag is a reason to look, and proves no wrongdoing. Where nothing was found, a fault may still be too small or " +
  "too well hidden for the check. What was not checked has not passed.";

export const countsInWords = ({ flagged, clear, notChecked }: Audit["counts"]): string =>
  `Of ${count(flagged + clear + notChecked, "check")}, ${flagged} raised a flag, ${clear} found nothing and ${notChecked} could not be made.`;

/** The page and the summary say "not checked" themselves. */
export const evidenceOf = ({ evidence }: Finding): string => evidence.replace(/^Not checked\. /, "");

export function auditLines({ title, notice, findings, counts, usage }: Audit): string[] {
  const lineOf = (finding: Finding): string => {
    const { status, check, about, basis } = finding;
    const aside = [about, basis].filter(Boolean).join("; ");
    const mark = status === "flagged" ? "FLAGGED" : STATUSES[status].toLowerCase();
    return `  ${check}${aside && ` (${aside})`}: ${mark}. ${evidenceOf(finding)}`;
  };
  const questions = Array.from(
    groupBy(findings, ({ question }) => question),
    ([question, own]) => {
      const lacks = groupBy(
        own.filter(({ flagged, about }) => flagged === null && !about),
        evidenceOf,
      );
      return [
        "",
        HEADINGS[question],
        ...own.filter(({ flagged, about }) => flagged !== null || about).map(lineOf),
        ...Array.from(lacks, ([lack, all]) => `  ${all.map(({ check }) => check).join(", ")}: not checked. ${lack}`),
      ];
    },
  );
  return [
    `Audit of: ${title}`,
    ...(notice ? [notice] : []),
    ...questions.flat(),
    "",
    countsInWords(counts),
    ...(usage.calls > 0 ? [spendingInWords(usage)] : []),
  ];
}
