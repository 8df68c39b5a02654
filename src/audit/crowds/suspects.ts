import { range, ranked } from "../../maths/lists.ts";
import type { Random } from "../../maths/random.ts";
import { sum } from "../../maths/statistics.ts";
import { cellOf, type Tally } from "../../opinion/map/counts.ts";
import type { Rows } from "../../opinion/map/rows.ts";

// Accounts that have a few very close neighbours, found without comparing every pair. Each sorting by min-hashes puts
// like accounts side by side, and rare votes are likelier to be the hash.

const SORTINGS = 24;
const HASHES = 3;
const NEIGHBOURS = 4;
const INTRODUCTIONS = 2;
/** It keeps a handful of shared votes from looking like a match. */
const DOUBT = { nats: 6, votes: 2 };

type Likeness = [bySurprise: number, byCount: number];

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

/** The likeliest to be copies come first, by each measure in turn. */
export function suspectsAmong(rows: Rows, people: readonly number[], tally: Tally, random: Random): Suspect[] {
  const surprises = surprisesOf(tally);
  const met = new Map(people.map((person) => [person, new Map<number, Likeness>()]));
  const meet = (one: number, other: number): void => {
    if (one === other || met.get(one)?.has(other)) return;
    const likeness = likenessOf(rows, surprises, one, other);
    met.get(one)?.set(other, likeness);
    met.get(other)?.set(one, likeness);
  };
  const closestTo = (person: number, measure: 0 | 1): [number, Likeness][] =>
    ranked(met.get(person) ?? [], ([, likeness]) => likeness[measure]).slice(0, NEIGHBOURS);

  for (let sorting = 0; sorting < SORTINGS; sorting++) {
    const lots = (): Float64Array => surprises.map((surprise) => -Math.log(1 - random()) / surprise);
    // The last key is by lot, or exact copies would always have the same two beside them.
    const keys = [...range(HASHES).map(() => minHashes(rows, people, lots())), Float64Array.from(people, random)];
    const order = range(people.length).sort((a, b) =>
      keys.reduce((gap, key) => gap || (key[a] as number) - (key[b] as number), 0),
    );
    for (let at = 1; at < order.length; at++)
      meet(people[order[at - 1] as number] as number, people[order[at] as number] as number);
  }
  // A copy's close neighbours are likely to be close to each other.
  for (let round = 0; round < INTRODUCTIONS; round++) {
    for (const person of people) {
      const near = closestTo(person, 0).map(([other]) => other);
      for (const one of near) for (const other of near) meet(one, other);
    }
  }
  const rankedBy = (measure: 0 | 1): Suspect[] => {
    const suspects = people.map((person) => {
      const closest = closestTo(person, measure);
      const closeness = sum(closest.map(([, likeness]) => likeness[measure]));
      return { person, neighbours: closest.map(([other]) => other), closeness };
    });
    return ranked(suspects, ({ closeness }) => closeness);
  };
  const typical = rankedBy(1);
  return rankedBy(0).flatMap((suspect, at) => [suspect, typical[at] as Suspect]);
}
