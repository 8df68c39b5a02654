import { count } from "../../phrases.ts";
import { clipped } from "../../quoting.ts";
import { inline } from "../direction.ts";
import {
  accuracyInWords,
  campaignsInWords,
  concernsInWords,
  countInWords,
  figure,
  named,
  pointsOf,
  SELF_SELECTED,
  themeNames,
} from "../phrases.ts";
import type { ClosedCount, Consultation, Count, PublishedQuestion } from "../shape.ts";
import { type Block, bullets, type Chapter, heading, note, panel, paragraph } from "./blocks.ts";
import { POINTS, pointBlocks } from "./points.ts";
import { STATEMENT } from "./statement.ts";

const MOST_QUESTIONS = 4;
const MOST_POINTS = 3;
/** The commonest answer on a scale can mislead, so a question with this few options is given whole. */
const WHOLE_SCALE = 7;

type Counted = { label: string; count: Count };

const listed = (items: readonly Counted[]): string =>
  items.map(({ label, count }) => `${inline(clipped(label, 80))} (${countInWords(count)})`).join("; ");

/** The first three, and up to three more that are level with the third. */
function leading(items: readonly Counted[]): string {
  const sorted = items.filter(({ count }) => count.all > 0).sort((a, b) => b.count.all - a.count.all);
  const level = sorted.filter(({ count }) => count.all >= (sorted[2]?.count.all ?? 0));
  return listed(level.slice(0, 6)) + (level.length > 6 ? `; and ${figure(level.length - 6)} more as often` : "");
}

function closedLine({ text, options }: ClosedCount): string {
  const answers = options.length <= WHOLE_SCALE ? listed(options) : `Most chosen: ${leading(options)}`;
  return `${named(text, 160)} ${answers}.`;
}

function openLine({ text, findings, isReported }: PublishedQuestion, nameOf: (id: string) => string): string {
  const themes = leading(findings.map(({ theme, count }) => ({ label: nameOf(theme), count })));
  return `${named(text, 160)} ${isReported ? "Arguments that people reported, and do not hold: " : ""}${themes || "No theme was found"}.`;
}

function questionBlocks<Question>(title: string, all: readonly Question[], line: (one: Question) => string): Block[] {
  if (all.length === 0) return [];
  return [
    heading(title),
    ...bullets(all.slice(0, MOST_QUESTIONS).map(line)),
    ...note(
      all.length > MOST_QUESTIONS &&
        `The report has ${count(all.length - MOST_QUESTIONS, "more question")} of this kind.`,
    ),
  ];
}

function concernBlocks(view: Consultation): Block[] {
  const pressing = pointsOf(view).filter(({ concern }) => concern !== null);
  if (pressing.length === 0) return [];
  return [
    heading("Points that may need action"),
    ...paragraph(
      concernsInWords(pressing),
      pressing.length > MOST_POINTS && `These are the first ${MOST_POINTS}, and all are under “${POINTS}”.`,
    ),
    ...pressing.slice(0, MOST_POINTS).flatMap((point) => pointBlocks(point, { isBrief: true })),
  ];
}

export function summaryChapter(view: Consultation): Chapter {
  const nameOf = themeNames(view);
  const themes = view.themes.filter(({ count }) => count.all > 0).length;
  const points = pointsOf(view).length;
  const own = view.questions.toSorted((a, b) => Number(a.isReported) - Number(b.isReported));
  return {
    id: "summary",
    title: "Summary",
    blocks: [
      ...paragraph(
        `This report covers ${count(view.respondents.all, "response")}, with ${count(themes, "theme")}${points > 0 ? ` and ${count(points, "one-off point")}` : ""}.`,
        campaignsInWords(view),
        view.statement?.text && `A statement drawn up in the light of them is under “${STATEMENT}”.`,
      ),
      panel("caution", "Not a poll or a vote", SELF_SELECTED),
      ...questionBlocks(
        "Answers to closed questions",
        view.closed.filter(({ answered }) => answered.all > 0),
        closedLine,
      ),
      ...questionBlocks(`Themes raised most (${view.coding.label})`, own, (one) => openLine(one, nameOf)),
      ...note(accuracyInWords(view.coding)),
      ...concernBlocks(view),
    ],
  };
}
