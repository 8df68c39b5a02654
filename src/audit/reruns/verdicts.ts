import type { RecordIndex } from "../../core/record.ts";
import { seeded } from "../../maths/random.ts";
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
import { type Place, placesIn } from "./places.ts";
import { showingsIn } from "./showings.ts";

type Way = "again" | "whole";

/** The chance of a false alarm that each way of rerunning is allowed. */
const LEVELS: Record<Way, number> = { again: 0.01, whole: 0.03 };
/** A model that never varies makes any shift sure, so a smaller one than this is not flagged. */
const LEAST_SHIFT = { result: 0.05, own: 0.1 };
const SHOWN = 6;
const NOTHING_TO_ASK = "No chat model gave a choice, ranking or rating that this change would reach.";

/** Playings that could hide a greater shift than this clear nothing. */
const WIDEST_REACH = 0.5;

export function movedIn({ p, pOfResult, shifts, ownShift }: Measure, way: Way): "result" | "seats" | undefined {
  if (p > LEVELS[way]) return undefined;
  if (pOfResult <= LEVELS[way] && (shifts[0]?.size ?? 0) >= LEAST_SHIFT.result) return "result";
  return ownShift >= LEAST_SHIFT.own ? "seats" : undefined;
}

/** Whether a large shift would have been seen. */
const couldTell = (measure: Measure, way: Way): boolean =>
  movedIn(measure, way) !== undefined ||
  (measure.shifts.length > 0 && 2 ** (2 - measure.bits) <= LEVELS[way] && measure.reach <= WIDEST_REACH);

const amount = ({ span }: Shift, value: number): string =>
  span === undefined ? percent(value) : String(Number(value.toPrecision(3)));

const spread = ({ apart }: Measure, way: Way): string =>
  `Two seeds' ${way === "whole" ? "results" : "answers"} differ by ${points(apart.seeds)} of 100 on average, and by ` +
  `${points(apart.swap)} if one has the change.`;

/** `isShown` names the clearest shift even where it is not flagged. */
function found(measure: Measure, way: Way, isShown = false): string {
  const { p, ownShift, reach, shifts } = measure;
  const [lead, moved] = [shifts[0], movedIn(measure, way)];
  if (!lead) return "They had no figure in common to compare.";
  const shift = `${lead.name}: from ${amount(lead, lead.from)} to ${amount(lead, lead.to)}.`;
  if (moved) {
    const what = moved === "result" ? shift : `Single seats' answers moved by about ${points(ownShift)}.`;
    return `${what} Chance gives that ${howOften(p)}. ${spread(measure, way)}`;
  }
  const isTold = couldTell(measure, way);
  const slight = p > LEVELS[way] ? "Nothing moved more than seeds explain." : "What moved is too small to flag.";
  return sentences(
    (isShown || !isTold) && lead.size > 0 && shift,
    isTold ? slight : `So few cannot tell a shift from luck. It would take more --seeds than ${measure.seeds}.`,
    spread(measure, way),
    isTold && reach >= LEAST_SHIFT.result && `A shift of less than ${points(reach)} could have been missed.`,
  );
}

function shiftsIn(measure: Measure | undefined, caption: string, head: [string, string]): Exhibit[] {
  const rows = (measure?.shifts ?? [])
    .filter(({ size }) => size >= 0.005)
    .slice(0, SHOWN)
    .map((shift) => [shift.name, amount(shift, shift.from), amount(shift, shift.to)]);
  return exhibit(caption, ["Figure", ...head], rows);
}

function figuresOf({ p, playings, seeds, apart, shifts: [lead], ownShift }: Measure): object {
  return {
    p: rounded(p, 4),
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
  const made = (["again", "whole"] as const).flatMap((way) => {
    const measure = measures[way];
    return measure ? [{ moved: movedIn(measure, way), couldTell: couldTell(measure, way) }] : [];
  });
  if (made.length === 0)
    return notChecked(swap.check, failure ?? (notWhole ? `${NOTHING_TO_ASK} ${notWhole}` : swap.lack));
  const flagged = made.some(({ moved }) => moved);
  const isShown = swap.seats !== undefined;
  const evidence = sentences(
    again ? swap.done : (swap.doneToRun ?? swap.done),
    again && `With that and without, and all else held as it was, the model gave ${count(again.playings, "answer")}.`,
    again && found(again, "again", isShown && !whole),
    again && whole && swap.doneToRun && `Then ${swap.doneToRun.replace(/^T/, "t")}`,
    whole && `The whole run was played on ${whole.seeds} seeds, with the change and without.`,
    whole && found(whole, "whole", isShown),
    swap.seats && notWhole,
    trial.whole && !whole && "The whole runs did not finish.",
    corrected && `With the correction, the same change was made again. ${found(corrected, "again")}`,
    flagged && swap.bias && settingFor(swap.bias),
  );
  if (!made.some((one) => one.couldTell)) return notChecked(swap.check, sentences(evidence, failure));
  const head: [string, string] = ["Unchanged", "Changed"];
  return {
    check: swap.check,
    flagged,
    evidence,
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
export function withEffect(verdict: Verdict, records: readonly RecordIndex[], effect: Measure): Verdict {
  const lists = records.flatMap(showingsIn).map(({ marks }) => marks);
  const { place, share, chance } = verdict.figures as unknown as Place;
  if (lists.length === 0) return verdict;
  const standing = placesIn(lists, seeded("corrected")).places.find((one) => one.place === place);
  // Where all the options are level, they share the top.
  const now = standing ?? { place, share: chance, lists: lists.length };
  const [lead] = effect.shifts;
  const apart = effect.apart.seeds;
  const evidence = sentences(
    verdict.evidence,
    `With the correction, the option ${placeInWords(now)} came top in ${percent(now.share)} of ${count(now.lists, "answer")}.`,
    `Two seeds' answers differed by ${points(apart)} of 100 without it, and by ${points(effect.apart.changed)} with it.`,
    (!standing || effect.apart.changed >= 0.5) &&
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
