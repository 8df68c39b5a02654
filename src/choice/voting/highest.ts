import { compare, type Fraction, minus, toNumber } from "../../maths/fraction.ts";
import type { Election } from "../election.ts";
import { counted } from "../figures.ts";
import { type Outcome, type Sentence, say, type Terms, type Tie } from "../outcome.ts";
import { headToHead, headToHeadNote } from "./head-to-head.ts";
import type { Table } from "./pairwise.ts";
import { ascending, forLosers, namesIn } from "./words.ts";

export interface Totals {
  /** For each option, in voters and marks as the input wrote them. */
  totals: Fraction[];
  /** What is being counted, such as "vote". */
  noun: string;
  /** What a reader needs in order to follow the totals. */
  notes: Sentence[];
  /** Where the rule has already made it. */
  table?: Table;
}

const MOST_ALTERNATIVES = 1000;

function subsets(items: readonly number[], size: number): number[][] {
  if (size === 0) return [[]];
  return items
    .slice(0, items.length - size + 1)
    .flatMap((item, at) => subsets(items.slice(at + 1), size - 1).map((rest) => [item, ...rest]));
}

function tooManySubsets(items: number, size: number): boolean {
  let ways = 1;
  for (let taken = 1; taken <= size && ways <= MOST_ALTERNATIVES; taken++)
    ways = (ways * (items - size + taken)) / taken;
  return ways > MOST_ALTERNATIVES;
}

/** The options with the highest totals win. Only a tie across the last seat can change who they are. */
export function highest(election: Election, { seats, draw }: Terms, { totals, noun, notes, table }: Totals): Outcome {
  const { id, ids, one, all } = namesIn(election);
  const total = (option: number): Fraction => totals[option] as Fraction;
  const shown = (option: number): string => counted(toNumber(total(option)), noun);
  const order = draw.toSorted((a, b) => compare(total(b), total(a)));
  const winners = order.slice(0, seats);
  const [last, next] = [order[seats - 1] as number, order[seats]];
  const level = ascending(order.filter((option) => compare(total(option), total(last)) === 0));
  const safe = winners.filter((option) => !level.includes(option));
  const drawn = winners.slice(safe.length);
  const place = seats === 1 ? "first place" : drawn.length === 1 ? "the last seat" : `the last ${drawn.length} seats`;

  const behind = (option: number): string => {
    const gap = toNumber(minus(total(last), total(option)));
    return gap < 0.01 ? `less than a hundredth of a ${noun}` : counted(gap, noun);
  };
  const ties: Tie[] = [];
  const why: Sentence[] = [];
  if (level.length > drawn.length) {
    ties.push({ among: ids(level), at: `for ${place}`, favoured: ids(drawn), by: "draw" });
    if (safe.length > 0) why.push(say`${all(safe)} had the most ${noun}s.`);
    why.push(say`${all(level)} had ${shown(last)} each.`);
  } else if (next === undefined) why.push(say`There was a seat for every option.`);
  else if (seats === 1) why.push(say`${one(last)} won with ${shown(last)}, ${behind(next)} ahead of ${one(next)}.`);
  else {
    const close = say`${one(last)} took the last seat with ${shown(last)}, ${behind(next)} ahead of ${one(next)}.`;
    why.push(say`${all(winners)} had the most ${noun}s.`, close);
  }
  const against = winners.filter((option) => total(option).top < 0n);
  if (against.length > 0) why.push(say`${all(against)} won with a total below zero, since no other option did better.`);
  why.push(...notes, ...(table ? [headToHead(election, table, last)] : headToHeadNote(election, winners)));

  const whyNot = (loser: number): Sentence =>
    level.includes(loser)
      ? say`${one(loser)} tied for ${place} with ${shown(loser)}, and lost the draw.`
      : say`${one(loser)} had ${shown(loser)}, ${behind(loser)} behind ${one(last)}${seats > 1 ? ", which took the last seat" : ""}.`;
  const figures = Object.fromEntries(order.map((option) => [id(option), toNumber(total(option))]));
  return {
    winners: ids(winners),
    ties,
    why,
    whyNot: forLosers(election, winners, whyNot),
    pictures: [{ kind: "totals", unit: `${noun}s`, totals: figures }],
    ...(!tooManySubsets(level.length, drawn.length) && {
      alternatives: subsets(level, drawn.length).map((some) => ids(ascending([...safe, ...some]))),
    }),
  };
}
