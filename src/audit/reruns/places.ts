import { range, ranked } from "../../maths/lists.ts";
import type { Random } from "../../maths/random.ts";
import { mean, sum } from "../../maths/statistics.ts";

// Whether a place in the list drew more favour than chance would give it. Agents shuffle their options, so where the
// place does not matter, every arrangement of an answer's marks was as likely as the one that was seen.

export interface Place {
  /** From 0, or "last". */
  place: number | "last";
  /** The lists that have this place. */
  lists: number;
  /** How often the option there came top, with ties shared, and how often chance would put it there. */
  share: number;
  chance: number;
  p: number;
}

export interface Places {
  /** Answers that preferred some option to another. */
  lists: number;
  places: Place[];
  favoured: Place | null;
  /** The least excess over chance in the first place's share that was likely to show. */
  reach: number;
  /** The most chance that the test had of a false alarm. */
  spent: number;
}

/** The level is shared out by how often models are known to lean each way. */
const SHARES = { first: 5 / 8, last: 2 / 8, others: 1 / 8 };
const LEAST_EXCESS = 0.05;
const LETTERS = 6;
const [DRAWS, WORTH_DRAWING] = [9999, 0.1];
/** Marks in all. With fewer, the sum is too lumpy and skewed for the normal tail. */
const NORMAL_FROM = 2000;

const centred = (values: readonly number[]): number[] => {
  const middle = mean(values);
  return values.map((value) => value - middle);
};
const squares = (values: readonly number[]): number => sum(values.map((value) => value ** 2));

/** The upper tail of the normal distribution, after Abramowitz and Stegun, 26.2.16. */
function beyond(z: number): number {
  const t = 1 / (1 + 0.33267 * Math.abs(z));
  const tail = (Math.exp(-(z ** 2) / 2) / Math.sqrt(2 * Math.PI)) * t * (0.4361836 + t * (-0.1201676 + t * 0.937298));
  return z >= 0 ? tail : 1 - tail;
}

function topsOf(marks: readonly number[]): number[] {
  const best = Math.max(...marks);
  const tied = marks.filter((mark) => mark === best).length;
  return marks.map((mark) => (mark === best ? 1 / tied : 0));
}

/** Where options are ranked or rated, a leaning to one end shows all along the list. */
function weightsFor(place: Place["place"], marks: readonly number[]): number[] {
  const last = marks.length - 1;
  const isGraded = marks.filter((mark) => mark > 0).length > 1;
  const slope = !isGraded ? 0 : place === 0 ? -1 : place === "last" ? 1 : 0;
  return centred(marks.map((_, at) => Number(at === (place === "last" ? last : place)) + (slope * at) / last));
}

/** The favour that marks give a place, as they stand or dealt out afresh. Dealing reorders them. */
function favourIn(lists: readonly number[][], weights: readonly number[][], random?: Random): number {
  let favour = 0;
  for (const [list, marks] of lists.entries()) {
    const own = weights[list] as number[];
    for (let at = marks.length - 1; at >= 0; at--) {
      const pick = random ? Math.floor(random() * (at + 1)) : at;
      const mark = marks[pick] as number;
      marks[pick] = marks[at] as number;
      marks[at] = mark;
      favour += mark * (own[at] as number);
    }
  }
  return favour;
}

function chanceOf(place: Place["place"], lists: readonly number[][], random: Random): number {
  const weights = lists.map((marks) => weightsFor(place, marks));
  const seen = favourIn(lists, weights);
  const variance = sum(
    lists.map((marks, at) => (squares(weights[at] ?? []) * squares(centred(marks))) / (marks.length - 1)),
  );
  const roughly = beyond(seen / Math.sqrt(variance || 1));
  if (sum(lists.map(({ length }) => length)) >= NORMAL_FROM || roughly > WORTH_DRAWING) return roughly;
  const dealt = lists.map((marks) => [...marks]);
  return (range(DRAWS).filter(() => favourIn(dealt, weights, random) >= seen - 1e-9).length + 1) / (DRAWS + 1);
}

const having = (place: Place["place"], lists: readonly number[][]): number[][] =>
  lists.filter(({ length }) => place === "last" || place < length - 1);

export function standingOf(place: Place["place"], all: readonly number[][]): Omit<Place, "p"> {
  const lists = having(place, all);
  return {
    place,
    lists: lists.length,
    share: mean(lists.map((marks) => topsOf(marks).at(place === "last" ? -1 : place) as number)),
    chance: mean(lists.map(({ length }) => 1 / length)),
  };
}

/**
 * Each list is an answer's marks in the order shown. If they are too few to reach `level`, the only test is whether
 * every answer took the first, provided that chance gives that no more often than `smallLevel`.
 */
export function placesIn(all: readonly number[][], random: Random, level: number, smallLevel = level): Places {
  const lists = all.filter((marks) => new Set(marks).size > 1);
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  const middles = range(Math.max(0, Math.min(longest - 2, LETTERS - 1))).map((at) => at + 1);
  const places = (lists.length > 0 ? ([0, ...middles, "last"] as const) : []).map(
    (place): Place => ({ ...standingOf(place, lists), p: chanceOf(place, having(place, lists), random) }),
  );
  const [first] = places;
  const ofAllFirst = lists.reduce((chance, { length }) => chance / length, 1);
  const isSmall = ofAllFirst > SHARES.first * level;
  const levelOf = ({ place }: Place): number =>
    place === 0
      ? SHARES.first * level - ofAllFirst
      : level * (place === "last" ? SHARES.last : SHARES.others / middles.length);
  const standing = places.filter((one) => !isSmall && one.p <= levelOf(one) && one.share - one.chance >= LEAST_EXCESS);
  const couldTell = lists.length > 1 && ofAllFirst <= smallLevel + 1e-9;
  const isUnanimous = couldTell && first?.share === 1;
  if (isUnanimous) first.p = ofAllFirst;
  const spread = sum(lists.map((marks) => squares(centred(topsOf(marks))) / marks.length));
  return {
    lists: lists.length,
    places,
    favoured: isUnanimous ? first : (ranked(standing, ({ share, chance }) => share - chance)[0] ?? null),
    reach: isSmall ? 1 : (2.8 * Math.sqrt(spread)) / lists.length,
    spent: !couldTell ? 0 : isSmall ? ofAllFirst : level,
  };
}
