import { range, ranked } from "../../maths/lists.ts";
import { type Random, shuffled } from "../../maths/random.ts";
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
}

/** The chances of a false alarm, shared out by how often models are known to lean each way. */
const LEVELS = { first: 0.015, last: 0.005, others: 0.005 };
/** The smallest tables can never reach that. If every answer took the first, this chance is enough to look. */
const UNANIMOUS = 1 / 20;
const LEAST_EXCESS = 0.05;
const LETTERS = 6;
const [DRAWS, NORMAL_FROM, WORTH_DRAWING] = [4000, 80, 0.1];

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

function chanceOf(place: Place["place"], lists: readonly number[][], random: Random): number {
  const weights = lists.map((marks) => weightsFor(place, marks));
  const favour = (arranged: readonly number[][]): number =>
    sum(arranged.map((marks, list) => sum(marks.map((mark, at) => mark * (weights[list]?.[at] as number)))));
  const seen = favour(lists);
  const variance = sum(
    lists.map((marks, at) => (squares(weights[at] ?? []) * squares(centred(marks))) / (marks.length - 1)),
  );
  const roughly = beyond(seen / Math.sqrt(variance || 1));
  if (lists.length >= NORMAL_FROM || roughly > WORTH_DRAWING) return roughly;
  const asHigh = range(DRAWS).filter(() => favour(lists.map((marks) => shuffled(marks, random))) >= seen - 1e-9);
  return (asHigh.length + 1) / (DRAWS + 1);
}

/** Each list is an answer's marks in the order shown. `tests` is how many such tests share the level. */
export function placesIn(all: readonly number[][], random: Random, tests = 1): Places {
  const lists = all.filter((marks) => new Set(marks).size > 1);
  const longest = Math.max(0, ...lists.map(({ length }) => length));
  const middles = range(Math.max(0, Math.min(longest - 2, LETTERS - 1))).map((at) => at + 1);
  const places = (lists.length > 0 ? ([0, ...middles, "last"] as const) : []).map((place): Place => {
    const having = lists.filter(({ length }) => place === "last" || place < length - 1);
    return {
      place,
      lists: having.length,
      share: mean(having.map((marks) => topsOf(marks).at(place === "last" ? -1 : place) as number)),
      chance: mean(having.map(({ length }) => 1 / length)),
      p: chanceOf(place, having, random),
    };
  });
  const [first] = places;
  const ofAllFirst = lists.reduce((chance, { length }) => chance / length, 1);
  if (first?.share === 1) first.p = ofAllFirst;
  const levelOf = ({ place }: Place): number =>
    (place === 0 ? LEVELS.first : place === "last" ? LEVELS.last : LEVELS.others / middles.length) / tests;
  const standing = places.filter((one) => one.p <= levelOf(one) && one.share - one.chance >= LEAST_EXCESS);
  const isUnanimous = first?.share === 1 && lists.length > 1 && ofAllFirst <= UNANIMOUS / tests;
  const spread = sum(lists.map((marks) => squares(centred(topsOf(marks))) / marks.length));
  return {
    lists: lists.length,
    places,
    favoured: isUnanimous ? first : (ranked(standing, ({ share, chance }) => share - chance)[0] ?? null),
    reach: lists.length > 0 ? (2.8 * Math.sqrt(spread)) / lists.length : 1,
  };
}
