import type { RecordIndex } from "../../core/record.ts";
import { rounded } from "../../maths/statistics.ts";
import type { Exhibit, Verdict } from "../../report/audit/shape.ts";
import { count, percent, points } from "../../report/phrases.ts";
import { notChecked } from "../examiner.ts";
import { exhibit, howOften, sentences } from "../phrases.ts";
import { settingFor } from "./checks.ts";
import type { Shift } from "./comparing.ts";
import type { Trial } from "./design.ts";
import type { Measure } from "./measuring.ts";
import { placeInWords } from "./order.ts";
import { type Place, standingOf } from "./places.ts";
import { showingsIn } from "./showings.ts";

type Way = "again" | "whole";

/** A model that never varies makes any shift sure, so a smaller one than this is not flagged. */
const LEAST_SHIFT = { result: 0.05, own: 0.1 };
const SHOWN = 6;
/** Seeds' answers that lie this far apart are little better than lots. */
const ERRATIC = 0.5;
const NOTHING_TO_ASK = "No chat model gave a choice, ranking or rating that this change would reach.";

/** Playings that could hide a greater shift than this clear nothing. */
const WIDEST_REACH = 0.5;

export function movedIn({ p, pOfResult, level, shifts, ownShift }: Measure): "result" | "seats" | undefined {
  if (p > level) return undefined;
  if (pOfResult <= level && (shifts[0]?.size ?? 0) >= LEAST_SHIFT.result) return "result";
  return ownShift >= LEAST_SHIFT.own ? "seats" : undefined;
}

/** Whether a large shift would have been seen. */
const couldTell = (measure: Measure): boolean =>
  movedIn(measure) !== undefined ||
  (measure.shifts.length > 0 && 2 ** (2 - measure.bits) <= measure.level && measure.reach <= WIDEST_REACH);

const amount = ({ span }: Shift, value: number): string =>
  span === undefined ? percent(value) : String(Number(value.toPrecision(3)));

const spread = ({ apart }: Measure, way: Way): string =>
  `Two seeds' ${way === "whole" ? "results" : "answers"} differ by ${points(apart.seeds)} of 100 on average, and by ` +
  `${points(apart.swap)} if one has the change.`;

/** `isShown` names the clearest shift even where it is not flagged. */
function found(measure: Measure, way: Way, isShown = false): string {
  const { p, ownShift, reach, shifts, apart } = measure;
  const [lead, moved] = [shifts[0], movedIn(measure)];
  if (!lead) return "They had no figure in common to compare.";
  const [from, to] = [amount(lead, lead.from), amount(lead, lead.to)];
  const shift = from !== to && `The clearest shift: ${lead.name}, from ${from} to ${to}.`;
  if (moved) {
    const what = moved === "result" ? shift : `One seat's answers moved by about ${points(ownShift)}.`;
    return sentences(what, `Chance gives that ${howOften(p)}.`, spread(measure, way));
  }
  if (!couldTell(measure)) return sentences(shift, "These alone are too few to judge by. More seeds would help.");
  // Even if no playing moved at all, about 3 in so many might have.
  const missed = Math.max(reach, LEAST_SHIFT.result, 3 / measure.playings);
  return sentences(
    isShown && shift,
    spread(measure, way),
    `A shift of less than ${points(missed)} could have been missed.`,
    way === "again" && apart.seeds >= ERRATIC && "Answers that vary so much say little, with the change or without.",
  );
}

function headlineOf(measures: readonly Measure[]): string {
  const moves = measures.map(movedIn);
  if (moves.includes("result")) return "The result moved more than seeds explain.";
  if (moves.includes("seats")) return "Single seats' answers moved more than seeds explain.";
  return measures.some(({ p, level }) => p <= level)
    ? "What moved is too small to flag."
    : "Nothing moved more than seeds explain.";
}

function shiftsIn(measure: Measure | undefined, caption: string, head: [string, string]): Exhibit[] {
  const rows = (measure?.shifts ?? [])
    .filter(({ size }) => size >= 0.005)
    .slice(0, SHOWN)
    .map((shift) => [shift.name, amount(shift, shift.from), amount(shift, shift.to)]);
  return exhibit(caption, ["Figure", ...head], rows);
}

function figuresOf({ p, level, playings, seeds, apart, shifts: [lead], ownShift }: Measure): object {
  return {
    p: rounded(p, 4),
    level: rounded(level, 4),
    playings,
    seeds,
    betweenSeeds: rounded(apart.seeds),
    acrossChange: rounded(apart.swap),
    ownShift: rounded(ownShift),
    shift: lead ? { figure: lead.name, from: rounded(lead.from), to: rounded(lead.to) } : null,
  };
}

export type Measures = Partial<Record<Way | "corrected", Measure>>;

export function verdictOn(trial: Trial, measures: Measures, failure?: string): Verdict {
  const { swap, notWhole } = trial;
  const { again, whole, corrected } = measures;
  const made = [again ?? [], whole ?? []].flat();
  if (made.length === 0)
    return notChecked(swap.check, failure ?? (notWhole ? `${NOTHING_TO_ASK} ${notWhole}` : swap.lack));
  const flagged = made.some(movedIn);
  const isShown = swap.seats !== undefined;
  const evidence = sentences(
    again ? swap.done : (swap.doneToRun ?? swap.done),
    again && `The model gave ${count(again.playings, "answer")} with the change, and as many without.`,
    again && found(again, "again", isShown && !whole),
    again && whole && swap.doneToRun && `Then ${swap.doneToRun.replace(/^T/, "t")}`,
    whole && `The whole run was played on ${whole.seeds} seeds, with the change and without.`,
    whole && found(whole, "whole", isShown),
    swap.seats && notWhole,
    trial.whole && !whole && "The whole runs did not finish.",
    corrected && "With the correction, the same change was made again.",
    corrected && couldTell(corrected) && headlineOf([corrected]),
    corrected && found(corrected, "again"),
    flagged && swap.bias && settingFor(swap.bias),
  );
  // The answers that were never given might have shown a shift.
  const isCutShort = failure !== undefined && again !== undefined && again.playings < again.planned;
  if (!flagged && (isCutShort || !made.some(couldTell))) return notChecked(swap.check, sentences(evidence, failure));
  const head: [string, string] = ["Unchanged", "Changed"];
  return {
    check: swap.check,
    flagged,
    evidence: sentences(headlineOf(made), evidence),
    basis: "simulated",
    exhibits: [
      ...shiftsIn(again, "Answers that were asked for again.", head),
      ...shiftsIn(whole, "Whole runs, on average.", head),
      ...shiftsIn(corrected, "Answers with the correction.", head),
    ],
    figures: Object.fromEntries(Object.entries(measures).flatMap(([way, one]) => (one ? [[way, figuresOf(one)]] : []))),
  };
}

/** Adds to a verdict on a favoured place what the correction did. `effect` compares answers without it and with it. */
export function withEffect(verdict: Verdict, record: RecordIndex, effect: Measure): Verdict {
  const lists = showingsIn(record).map(({ marks }) => marks);
  const { place, share } = verdict.figures as unknown as Place;
  if (lists.length === 0) return verdict;
  const now = standingOf(place, lists);
  const isLevel = lists.filter((marks) => new Set(marks).size === 1).length > lists.length / 2;
  const [lead] = effect.shifts;
  const apart = effect.apart.seeds;
  const evidence = sentences(
    verdict.evidence,
    `With the correction, the option ${placeInWords(now)} came top in ${percent(now.share)} of ${count(now.lists, "answer")}.`,
    `Two seeds' answers differed by ${points(apart)} of 100 without it, and by ${points(effect.apart.changed)} with it.`,
    (isLevel || effect.apart.changed >= ERRATIC) &&
      "So the correction spreads the answers evenly, but they still say little of the options.",
  );
  const shown = [`Option ${placeInWords(now)} comes top`, percent(share), percent(now.share)];
  const [moved] = shiftsIn(effect, "", ["", ""]);
  return {
    ...verdict,
    evidence,
    exhibits: [
      ...(verdict.exhibits ?? []),
      ...exhibit("The effect of the correction.", ["Figure", "Before", "After"], [shown, ...(moved?.rows ?? [])]),
    ],
    figures: {
      ...verdict.figures,
      betweenSeeds: rounded(apart),
      corrected: {
        answers: now.lists,
        share: rounded(now.share),
        betweenSeeds: rounded(effect.apart.changed),
        shift: rounded(lead?.size ?? 0),
      },
    },
  };
}
