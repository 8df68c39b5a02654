import { range, ranked } from "../../maths/lists.ts";
import type { Random } from "../../maths/random.ts";
import { sum } from "../../maths/statistics.ts";
import { cellOf, type Tally } from "../../opinion/map/counts.ts";
import { heightOf, type Rows } from "../../opinion/map/rows.ts";

// Accounts that have a few very close neighbours, found without comparing every pair. Each sorting by min-hashes puts
// like accounts side by side, and rare votes are likelier to be the hash.

const SORTINGS = 24;
const HASHES = 3;
const NEIGHBOURS = 4;
const INTRODUCTIONS = 2;
/** It keeps a handful of shared votes from looking like a match. */
const DOUBT = { nats: 6, votes: 2 };

type Likeness = [bySurprise: number, byCount: number];

const MEASURES = [0, 1] as const;

interface Neighbour {
  person: number;
  likeness: number;
}

interface Suspect {
  person: number;
  /** The closest first. */
  neighbours: number[];
}

function surprisesOf(tally: Tally): Float64Array {
  return Float64Array.from(tally, (votes, cell) => {
    const first = cell - (cell % 3);
    return -Math.log((votes + 0.5) / (sum([...tally.subarray(first, first + 3)]) + 1.5));
  });
}

/**
 * Two measures. The share of the surprise in their common statements on which they vote the same shows copies of an odd
 * voter. The share of all their votes that are the same shows copies of a typical one.
 */
function likenessOf(
  { starts, statements, values }: Rows,
  surprises: Float64Array,
  one: number,
  other: number,
): Likeness {
  let [a, b, sameSurprise, allSurprise, same] = [starts[one] as number, starts[other] as number, 0, DOUBT.nats, 0];
  const [endA, endB] = [starts[one + 1] as number, starts[other + 1] as number];
  const votes = (endA - a + endB - b) / 2;
  while (a < endA && b < endB) {
    const gap = (statements[a] as number) - (statements[b] as number);
    if (gap === 0) {
      const mine = surprises[cellOf(statements[a] as number, values[a] as number)] as number;
      allSurprise += (mine + (surprises[cellOf(statements[b] as number, values[b] as number)] as number)) / 2;
      if (values[a] === values[b]) {
        sameSurprise += mine;
        same++;
      }
    }
    if (gap <= 0) a++;
    if (gap >= 0) b++;
  }
  return [sameSurprise / allSurprise, same / (votes + DOUBT.votes)];
}

function minHashes({ starts, statements, values }: Rows, people: readonly number[], lots: Float64Array): Float64Array {
  return Float64Array.from(people, (person) => {
    let least = Number.POSITIVE_INFINITY;
    for (let at = starts[person] as number, end = starts[person + 1] as number; at < end; at++)
      least = Math.min(least, lots[cellOf(statements[at] as number, values[at] as number)] as number);
    return least;
  });
}

/** Keeps only the closest few, in order, and of equals the first met. */
function admit(closest: Neighbour[], person: number, likeness: number): void {
  let at = closest.length;
  while (at > 0 && (closest[at - 1] as Neighbour).likeness < likeness) at--;
  if (at === NEIGHBOURS || closest.some((one) => one.person === person)) return;
  closest.splice(at, 0, { person, likeness });
  if (closest.length > NEIGHBOURS) closest.pop();
}

/** Positions in order of the first key, then of the next. */
function sortedBy(keys: readonly Float64Array[]): number[] {
  return range(keys[0]?.length ?? 0).sort((a, b) => {
    for (const key of keys) if (key[a] !== key[b]) return (key[a] as number) < (key[b] as number) ? -1 : 1;
    return 0;
  });
}

/** The likeliest to be copies come first, by each measure in turn. */
export function suspectsAmong(rows: Rows, people: readonly number[], tally: Tally, random: Random): Suspect[] {
  const surprises = surprisesOf(tally);
  const closest = MEASURES.map(() => range(heightOf(rows)).map((): Neighbour[] => []));
  const closestTo = (person: number, measure: 0 | 1): Neighbour[] => closest[measure]?.[person] as Neighbour[];
  const meet = (one: number, other: number): void => {
    if (one === other) return;
    const likeness = likenessOf(rows, surprises, one, other);
    for (const measure of MEASURES) {
      admit(closestTo(one, measure), other, likeness[measure]);
      admit(closestTo(other, measure), one, likeness[measure]);
    }
  };

  for (let sorting = 0; sorting < SORTINGS; sorting++) {
    const lots = (): Float64Array => surprises.map((surprise) => -Math.log(1 - random()) / surprise);
    // The last key is by lot, or exact copies would always have the same two beside them.
    const keys = [...range(HASHES).map(() => minHashes(rows, people, lots())), Float64Array.from(people, random)];
    const order = sortedBy(keys);
    for (let at = 1; at < order.length; at++)
      meet(people[order[at - 1] as number] as number, people[order[at] as number] as number);
  }
  // A copy's close neighbours are likely to be close to each other.
  for (let round = 0; round < INTRODUCTIONS; round++) {
    for (const person of people) {
      const near = closestTo(person, 0).map((one) => one.person);
      for (const [at, one] of near.entries()) for (const other of near.slice(at + 1)) meet(one, other);
    }
  }
  const rankedBy = (measure: 0 | 1): Suspect[] => {
    const suspects = people.map((person) => {
      const near = closestTo(person, measure);
      return { person, neighbours: near.map((one) => one.person), closeness: sum(near.map((one) => one.likeness)) };
    });
    return ranked(suspects, ({ closeness }) => closeness);
  };
  const typical = rankedBy(1);
  return rankedBy(0).flatMap((suspect, at) => [suspect, typical[at] as Suspect]);
}
