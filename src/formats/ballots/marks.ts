import type { BallotKind } from "../../choice/election.ts";
import { InputError } from "../../core/errors.ts";
import { likertStep } from "../likert.ts";
import { findScale, numberIn } from "../scale.ts";
import type { Cell } from "../votes/sheet.ts";
import { plain, share } from "../wording.ts";
import { kindAsked, placeIn } from "./headings.ts";
import { decimalIn } from "./numbers.ts";
import type { ElectionOptions } from "./reading.ts";
import { isGap } from "./roster.ts";
import { said } from "./said.ts";

export type Style = "number" | "place" | "tick" | "rating";

type Asking = ElectionOptions & { file: string };

/** What the marks in a table mean. */
export interface Marking {
  kind: BallotKind;
  /** The mark, undefined for none, or the reason why the cell spoils its ballot. */
  read(cell: Cell): number | undefined | string;
  /** The ends of the scale that `--scale` or the question states. */
  scale?: { low: number; high: number };
  /** For the note that says what was taken. */
  meaning: string;
}

function tickIn(cell: string): 0 | 1 | undefined {
  if (/^([x×✓✔☑☒✅*]\ufe0f?|on|checked|selected|approved?|for|wahr|vrai)$/iu.test(cell)) return 1;
  if (/^(☐|off|unchecked|not selected|disapproved?|reject|falsch|faux)$/i.test(cell)) return 0;
  const step = /^(dis)?agree|support|oppose|good|bad|poor|satisfied|well/i.test(cell) ? undefined : likertStep(cell);
  return step === 2 && cell.length < 5 ? 1 : step === -2 && cell.length < 8 ? 0 : undefined;
}

const starsIn = (cell: string): number | undefined =>
  /^[★⭐]+☆*$/u.test(cell) ? cell.replace(/☆/g, "").length : undefined;

function styleOf(cell: string): Style | undefined {
  if (cell.length > 60) return undefined;
  if (!Number.isNaN(decimalIn(cell))) return "number";
  if (tickIn(cell) !== undefined) return "tick";
  if (placeIn(cell) !== undefined) return "place";
  if (numberIn(cell) !== undefined) return likertStep(cell.replace(/\d/g, "")) === undefined ? "number" : "rating";
  return (likertStep(cell) ?? starsIn(cell)) === undefined ? undefined : "rating";
}

/** The style of most of the cells, if most are marks. */
export function usualStyle(cells: string[]): Style | undefined {
  const styles = cells.slice(0, 2_000).map(styleOf);
  const [best] = (["place", "rating", "tick", "number"] as const)
    .map((style) => ({ style, part: share(styles, (each) => each === style) }))
    .sort((a, b) => b.part - a.part);
  return share(styles, Boolean) >= 0.5 ? best?.style : undefined;
}

function valueIn(cell: Cell): number {
  const value = decimalIn(cell);
  return Number.isNaN(value) ? (numberIn(String(cell)) ?? starsIn(String(cell)) ?? value) : value;
}

/** `ballots` are the filled cells of some ballots, and `size` is the number of options. */
export function markingOf(ballots: string[][], question: string, size: number, options: Asking): Marking {
  const cells = ballots.flat();
  const style = usualStyle(cells) ?? "number";
  const values = ballots
    .map((ballot) => ballot.map(valueIn).filter(Number.isFinite))
    .filter(({ length }) => length > 0);
  const stated = { place: "ranking", tick: "approval", rating: "score", number: undefined } as const;
  const kind =
    options.kind ?? stated[style] ?? (options.scale ? "score" : kindOfNumbers(values, question, size, options));
  const marking =
    kind === "score"
      ? scoring(cells, values, options.scale ?? scaleStated(question))
      : { ...readers(size)[kind], kind };
  const known = new Map<Cell, ReturnType<Marking["read"]>>();
  const read: Marking["read"] = (cell) => {
    if (cell === "") return undefined;
    if (known.has(cell)) return known.get(cell);
    const text = String(cell);
    const mark = isGap(text)
      ? undefined
      : isSeveral(text)
        ? `${said(cell)} is more than one mark.`
        : marking.read(cell);
    if (known.size < 10_000) known.set(cell, mark);
    return mark;
  };
  return { ...marking, read };
}

/** A grid of tick boxes lets a voter mark "2nd;3rd", of which the first alone must not be taken. */
function isSeveral(cell: string): boolean {
  const parts = Number.isNaN(decimalIn(cell)) ? cell.slice(0, 200).split(/[,;&\n]| (?:or|and) /) : [];
  return parts.filter((part) => /\d/.test(part) || placeIn(part) !== undefined).length > 1;
}

/** Places from 1 up, where a tie may or may not leave a gap. */
function mayBeRanks(ballot: number[]): boolean {
  const rising = ballot.toSorted((a, b) => a - b);
  const follows = (rank: number, at: number): boolean =>
    [at + 1, rising[at - 1], (rising[at - 1] ?? 0) + 1].includes(rank);
  return rising.every(follows) && rising.at(-1) !== 1;
}

function kindOfNumbers(ballots: number[][], question: string, size: number, { want, file }: Asking): BallotKind {
  const asked = kindAsked(question);
  // Ranks run the other way from every other mark, so a question that says which it asks for is believed.
  if (asked === "ranking") return asked;
  const rising = want.filter((kind) => kind === "points" || kind === "score");
  const isOpen = want.includes("ranking") && rising.length > 0 && (!asked || asked === "approval");
  if (
    isOpen &&
    share(
      ballots.filter(({ length }) => length > 1),
      mayBeRanks,
    ) >= 0.5
  ) {
    throw new InputError("The numbers may be ranks, with 1 the best, or points, with the highest the best.", {
      file,
      fix: `Say which with --ballots ${["ranking", ...rising].join(" or --ballots ")}.`,
    });
  }
  const tests: Record<BallotKind, (value: number) => boolean> = {
    ranking: (value) => Number.isInteger(value) && value >= 1 && value <= size,
    approval: (value) => value === 0 || value === 1,
    score: () => true,
    points: (value) => value >= 0,
    votes: Number.isInteger,
  };
  const fitting = (kind: BallotKind): number => share(ballots, (ballot) => ballot.every(tests[kind]));
  const isTicked = fitting("approval") > 0.7 && ballots.some(({ length }) => length > 1);
  const isPossible = (kind: BallotKind): boolean => kind !== "ranking" || !(asked || isTicked);
  const possible = want.filter(isPossible);
  const chosen = possible.find((kind) => fitting(kind) >= 0.7) ?? possible.find((kind) => fitting(kind) >= 0.3);
  return chosen ?? (isTicked ? "approval" : (asked ?? (fitting("ranking") >= 0.7 ? "ranking" : "score")));
}

function readers(size: number): Record<Exclude<BallotKind, "score">, Omit<Marking, "kind">> {
  return {
    ranking: {
      meaning: "ranks, with 1 the best",
      read(cell) {
        const rank = Number.isNaN(decimalIn(cell)) ? (placeIn(String(cell)) ?? valueIn(cell)) : decimalIn(cell);
        if (!Number.isInteger(rank)) return `${said(cell)} is not a rank.`;
        return rank >= 1 && rank <= size ? rank : `The rank ${said(cell)} is not from 1 to ${size}.`;
      },
    },
    approval: {
      meaning: "ticks",
      read(cell) {
        const tick = tickIn(String(cell)) ?? decimalIn(cell);
        return tick === 1 ? 1 : tick === 0 ? undefined : `${said(cell)} is not a tick.`;
      },
    },
    points: {
      meaning: "points",
      read: (cell) => (valueIn(cell) >= 0 ? valueIn(cell) || undefined : `${said(cell)} is not a number of points.`),
    },
    votes: {
      meaning: "votes for or against",
      read: (cell) =>
        Number.isInteger(valueIn(cell)) ? valueIn(cell) || undefined : `${said(cell)} is not a whole number of votes.`,
    },
  };
}

function scoring(cells: string[], ballots: number[][], scale: Marking["scale"]): Marking {
  const kind = "score";
  const distinct = [...new Set(cells)];
  if (share(cells, (cell) => likertStep(cell) !== undefined) > 0.5) {
    const strengths = new Set(distinct.map((cell) => Math.abs(likertStep(cell) ?? 0)));
    const high = strengths.has(1) && strengths.has(2) ? 7 : 5;
    const read = (cell: Cell): number | string => {
      const step = likertStep(String(cell));
      if (step === undefined) return `${said(cell)} is not a score.`;
      return high === 7 ? step + 4 : 3 + Math.sign(step) * (Math.abs(step) === 3 ? 2 : 1);
    };
    return { kind, read, scale: { low: 1, high }, meaning: `scores in words, from 1 to ${high}` };
  }
  const { low, high } = scale ?? scaleUsed(ballots);
  const onScale = distinct.filter(
    (cell) => valueIn(cell) >= low && valueIn(cell) <= Math.min(high, 20) && numberIn(cell) !== undefined,
  );
  const isLabelled = onScale.some((cell) => styleOf(cell) === "rating") && new Set(onScale.map(valueIn)).size > 1;
  const labelled = isLabelled
    ? findScale(
        onScale.map((cell) => ({ cell, place: () => "" })),
        "",
      )
    : undefined;
  const turn = labelled?.notes.length ? (scale ?? labelled) : undefined;
  const read = (cell: Cell): number | string => {
    const score = valueIn(cell);
    if (Number.isNaN(score)) return `${said(cell)} is not a score.`;
    if (score >= low && score <= high) return turn ? turn.low + turn.high - score : score;
    if (scale) return `The score ${said(cell)} is off the scale from ${low} to ${high}.`;
    const guess = score < low ? `starts at ${low}` : `ends at ${high}`;
    return `The score ${said(cell)} is off the scale that the other ballots use, which ${guess}. If it is valid, give --scale LOW-HIGH.`;
  };
  const meaning = turn
    ? "scores, turned round because the labels make the lowest the best"
    : "scores, with the highest the best";
  return { kind, read, scale, meaning };
}

/** As in "(0-5)", "from 1 to 10" and "out of 5". */
function scaleStated(question: string): Marking["scale"] {
  const text = question.slice(0, 500).replace(/\(\D*\)/g, " ");
  const range = /(?<![\d.])(-\d{1,2}|[01]) *(?:[-–]|to|bis|à) *\+?(\d{1,3})(?![\d.]\d)/.exec(text);
  if (range && Number(range[2]) > Number(range[1])) return { low: Number(range[1]), high: Number(range[2]) };
  const top = /out of (\d{1,3})\b/.exec(plain(text))?.[1];
  return top ? { low: 0, high: Number(top) } : undefined;
}

/** The shortest of the usual scales that all but a stray ballot keep to, so that one "99" cannot decide a vote. */
function scaleUsed(ballots: number[][]): { low: number; high: number } {
  const values = new Set(ballots.flat());
  const isStray = (test: (value: number) => boolean): boolean =>
    ballots.length > 2 && ballots.filter((ballot) => ballot.some(test)).length <= Math.max(1, ballots.length / 100);
  const endsAtFive =
    values.has(5) && ballots.flat().length >= 12 && ![...values].some((value) => value > 5 && value <= 6);
  const high = (endsAtFive ? [5, 10, 100] : [10, 100]).find((top) => isStray((value) => value > top));
  return { low: isStray((value) => value < 0) ? 0 : -Infinity, high: high ?? Infinity };
}
