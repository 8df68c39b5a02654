import { count } from "../phrases.ts";
import { clipped, quoting } from "../quoting.ts";
import { inline } from "./direction.ts";
import { linesOf } from "./outline/blocks.ts";
import { AUTHORS } from "./outline/statement.ts";
import {
  accuracyInWords,
  campaignsInWords,
  concernsInWords,
  figure,
  HELD_BACK,
  pointsOf,
  REPORTED,
  SELF_SELECTED,
  signatureOf,
  themeNames,
} from "./phrases.ts";
import type { Consultation, Count } from "./shape.ts";

const MOST_QUESTIONS = 6;
const MOST_LINES = 8;
const MOST_CONCERNS = 5;

const more = (all: readonly unknown[], most: number, what: string, indent = "  "): string[] =>
  all.length > most ? [`${indent}and ${count(all.length - most, `more ${what}`)} in the report`] : [];

function countLines(rows: readonly { label: string; count: Count }[], what: string): string[] {
  const shown = rows.slice(0, MOST_LINES);
  const width = Math.max(0, ...shown.map(({ count }) => figure(count.all).length));
  const lines = shown.map(({ label, count: { all, withoutCampaigns } }) => {
    const without = all === withoutCampaigns ? "" : ` (${figure(withoutCampaigns)} without campaigns)`;
    return `  ${figure(all).padStart(width)}  ${inline(clipped(label, 80))}${without}`;
  });
  return [...lines, ...more(rows, MOST_LINES, what)];
}

function questionLines(view: Consultation): string[][] {
  const nameOf = themeNames(view);
  const closed = view.closed.map(({ text, answered, options }) => [
    `${clipped(text, 160)} (${count(answered.all, "answer")})`,
    ...countLines(options, "option"),
  ]);
  const open = view.questions.map(({ text, answered, findings, isReported }) => {
    const raised = findings.flatMap(({ theme, count }) => (count.all > 0 ? { label: nameOf(theme), count } : []));
    return [
      `${clipped(text, 160)} (${count(answered.all, "answer")}, ${view.coding.label})`,
      ...(isReported ? [`  ${REPORTED}`] : []),
      ...(raised.length > 0 ? countLines(raised, "theme") : ["  No theme was found."]),
    ];
  });
  return [
    ...closed.slice(0, MOST_QUESTIONS),
    more(closed, MOST_QUESTIONS, "closed question", ""),
    ...open.slice(0, MOST_QUESTIONS),
    more(open, MOST_QUESTIONS, "open question", ""),
  ];
}

function pointLines(view: Consultation): string[] {
  const points = pointsOf(view);
  const pressing = points.filter(({ concern }) => concern !== null);
  if (points.length === 0) return [];
  return [
    `${count(points.length, "one-off point is", "one-off points are")} listed apart. ${concernsInWords(points) || ""}`.trim(),
    ...pressing
      .slice(0, MOST_CONCERNS)
      .map(
        ({ id, concern, text, heldBack }) =>
          `  ${id} (${concern}): ${text === null ? `not quoted, because ${HELD_BACK[heldBack ?? "flagged"]}` : quoting(text)}`,
      ),
    ...more(pressing, MOST_CONCERNS, "point"),
  ];
}

function statementLines({ statement }: Consultation): string[] {
  if (!statement) return [];
  const { text, author, notes } = statement;
  if (text === null) return ["There is no statement to publish.", ...notes];
  return [`Statement. ${AUTHORS[author]}:`, ...linesOf(text).map((line) => `  ${line}`), ...notes];
}

/** The report in brief, for the terminal. */
export function consultationLines(view: Consultation): string[] {
  const { signed, rows, outstanding } = view;
  const { used, empty, duplicate, excluded } = rows;
  const fates = Object.entries({ used, empty, duplicate, excluded }).map(([fate, rows]) => `${figure(rows)} ${fate}`);
  const parts = [
    [
      `${signed ? "" : "Draft: "}${clipped(view.title, 160)}`,
      ...(signed ? [`Signed off by ${signatureOf(signed)}`] : []),
      `${count(used + empty + duplicate + excluded, "row")}: ${fates.join(", ")}.`,
      ...[campaignsInWords(view) || []].flat(),
      SELF_SELECTED,
    ],
    ...questionLines(view),
    pointLines(view),
    statementLines(view),
    [accuracyInWords(view.coding)],
    signed || outstanding.length === 0 ? [] : ["Still to do before signing", ...outstanding.map((one) => `  - ${one}`)],
  ];
  return parts.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
}
