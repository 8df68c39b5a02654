import { range } from "../../maths/lists.ts";
import { mean, median, sum } from "../../maths/statistics.ts";
import { cellOf, countsOf, type Tally, tallyOf, totalOf } from "../../opinion/map/counts.ts";
import { heightOf, lengthOf, type Rows } from "../../opinion/map/rows.ts";

// How well one group's votes are told as noisy copies of a list, against the people most like it.

export const FEWEST_VOTES = 8;
/** The share of a copy's votes that may differ from the list. */
export const NOISE = { least: 0.02, beyondDoubt: 0.06, most: 0.15, camp: 0.25 };
/** Each statement is judged by so many of the nearest outsiders who voted on it. */
export const PEERS = 24;
/** Of the statements on the list or voted on by a copy, the share that are both: outright, and of the members' median. */
const OVERLAP = { least: 0.25, ofUsual: 0.7 };
const BANDS = 500;
const ROUNDS = 5;
const NONE = 2;

interface Fit {
  person: number;
  shared: number;
  same: number;
}

/** Calls back with the cell of each of a person's votes on the list. */
function eachVote(rows: Rows, person: number, list: Int8Array, visit: (cell: number) => void): void {
  for (let at = rows.starts[person] as number, end = rows.starts[person + 1] as number; at < end; at++) {
    const statement = rows.statements[at] as number;
    if (list[statement] !== NONE) visit(cellOf(statement, rows.values[at] as number));
  }
}

function listOf(rows: Rows, members: readonly number[]): Int8Array {
  const tally = tallyOf(rows, rows.width, members);
  const fewest = Math.max(2, members.length / 5);
  return new Int8Array(rows.width).map((_, statement) => {
    const counts = [...tally.subarray(3 * statement, 3 * statement + 3)];
    return sum(counts) < fewest ? NONE : counts.lastIndexOf(Math.max(...counts)) - 1;
  });
}

/** Everyone who voted on some of the list, the nearest first. Sorting into bands keeps the time linear. */
function fitsTo({ starts, statements, values }: Rows, people: readonly number[], list: Int8Array): Fit[] {
  const bands = range(BANDS).map((): Fit[] => []);
  for (const person of people) {
    let shared = 0;
    let same = 0;
    for (let at = starts[person] as number, end = starts[person + 1] as number; at < end; at++) {
      const listed = list[statements[at] as number];
      shared += Number(listed !== NONE);
      same += Number(listed === values[at]);
    }
    if (shared > 0) bands[Math.floor(BANDS * (1 - (same + 2) / (shared + 5)))]?.push({ person, shared, same });
  }
  return ([] as Fit[]).concat(...bands);
}

export const likenessOf = (fits: readonly Fit[]): number =>
  sum(fits.map(({ same }) => same)) / (sum(fits.map(({ shared }) => shared)) || 1);

function peersTally(rows: Rows, outsiders: readonly Fit[], list: Int8Array): Tally {
  const [tally, heard] = [new Int32Array(3 * rows.width), new Int32Array(rows.width)];
  let wanted = PEERS * list.filter((vote) => vote !== NONE).length;
  for (const { person } of outsiders) {
    if (wanted === 0) break;
    eachVote(rows, person, list, (cell) => {
      if ((heard[Math.floor(cell / 3)] as number)++ >= PEERS) return;
      (tally[cell] as number)++;
      wanted--;
    });
  }
  return tally;
}

/** Scales each answer's chance by the taste for it, and each statement's chances to sum to 1. */
function tilt(chances: Float64Array, tastes: readonly number[]): void {
  for (let first = 0; first < chances.length; first += 3) {
    let total = 0;
    for (let answer = 0; answer < 3; answer++)
      total += (chances[first + answer] as number) * (tastes[answer] as number);
    for (let answer = 0; answer < 3; answer++)
      (chances[first + answer] as number) *= (tastes[answer] as number) / total;
  }
}

/** The log chance of each vote for an honest person: the peers' shares, tilted by the members' taste for each answer. */
function honestModel(peers: Tally, own: Tally): Float64Array {
  const chances = new Float64Array(peers).map((votes) => votes + 1);
  const tasteFor = (answer: number): number => {
    let [seen, expected] = [1, 1];
    for (let first = 0; first < own.length; first += 3) {
      const votes = (own[first] as number) + (own[first + 1] as number) + (own[first + 2] as number);
      seen += own[first + answer] as number;
      expected += votes * (chances[first + answer] as number);
    }
    return seen / expected;
  };
  tilt(chances, [1, 1, 1]);
  for (let round = 0; round < ROUNDS; round++) tilt(chances, range(3).map(tasteFor));
  return chances.map(Math.log);
}

/** What a group's votes say when it is taken for copies of its list. */
interface Trial {
  list: Int8Array;
  listed: number[];
  own: Tally;
  peers: Tally;
  likeness: number;
  outsiders: Fit[];
  /** Those whom the list explains better than their peers do, with the log of how much. */
  joining: { person: number; gain: number }[];
  /** In nats: for naming one member among all who voted on much the same statements, and for the list. */
  prices: { member: number; list: number };
}

/** For each cell on the list, the log of how much likelier that vote is from a copy than from an honest person. */
function worthOf(list: Int8Array, noise: number, honest: Float64Array): Float64Array {
  return honest.map((chance, cell) => {
    const statement = Math.floor(cell / 3);
    const listed = list[statement] as number;
    return listed === NONE ? 0 : Math.log(cell === cellOf(statement, listed) ? 1 - noise : noise / 2) - chance;
  });
}

function gainOf({ starts, statements, values }: Rows, person: number, worth: Float64Array): number {
  let gain = 0;
  for (let at = starts[person] as number, end = starts[person + 1] as number; at < end; at++)
    gain += worth[cellOf(statements[at] as number, values[at] as number)] as number;
  return gain;
}

/** The log of the number of ways to pick so many from the pool, for each of them. */
function priceOfNaming(size: number, pool: number): number {
  return pool <= size ? 0 : mean(range(size).map((before) => Math.log((pool - before) / (before + 1))));
}

export function trialOf(rows: Rows, people: readonly number[], members: readonly number[], isFirst: boolean): Trial {
  const list = listOf(rows, members);
  const listed = range(rows.width).filter((statement) => list[statement] !== NONE);
  const fits = fitsTo(rows, people, list);
  const inside = new Uint8Array(heightOf(rows));
  for (const person of members) inside[person] = 1;
  const theirs = fits.filter(({ person }) => inside[person]);
  const likeness = likenessOf(theirs);
  const noise = Math.min(Math.max(1 - likeness, NOISE.least), NOISE.camp);
  const overlapOf = ({ person, shared }: Fit): number => shared / (listed.length + lengthOf(rows, person) - shared);
  const leastOverlap = Math.max(OVERLAP.least, OVERLAP.ofUsual * median(theirs.map(overlapOf)));
  const pool = fits.filter((fit) => fit.shared >= FEWEST_VOTES && overlapOf(fit) >= leastOverlap);
  const isNear = ({ shared, same }: Fit, spreads: number): boolean =>
    shared - same <= shared * noise + spreads * Math.sqrt(shared * noise);
  // At first the other copies are still outside, and would be taken for honest peers.
  if (isFirst) for (const fit of pool) if (isNear(fit, 1.5)) inside[fit.person] = 1;
  const outsiders = fits.filter(({ person }) => !inside[person]);
  const [peers, own] = [peersTally(rows, outsiders, list), tallyOf(rows, rows.width, members)];
  const honest = honestModel(peers, own);
  // In the order of the rows, which a large crowd's are far quicker to read in.
  const near = new Int32Array(pool.filter((fit) => isNear(fit, 3)).map(({ person }) => person)).sort();
  const worth = worthOf(list, noise, honest);
  const gains = Array.from(near, (person) => ({ person, gain: gainOf(rows, person, worth) }));
  const prices = {
    member: priceOfNaming(
      inside.reduce((size, one) => size + one, 0),
      pool.length,
    ),
    list: -sum(listed.map((statement) => honest[cellOf(statement, list[statement] as number)] as number)),
  };
  const joining = gains.filter(({ gain }) => gain > prices.member / 3);
  return { list, listed, own, peers, likeness, outsiders, joining, prices };
}

export const votesOn = (tally: Tally, statement: number): number => totalOf(countsOf(tally, statement));

/** Pearson's chi-squared for each statement. Noise falls on all alike and gives 1. Honest dissent gathers on a few. */
export function unevennessOf({ list, listed, own, likeness }: Trial): number {
  const squares = listed.map((at) => {
    const votes = votesOn(own, at);
    return (
      ((own[cellOf(at, list[at] as number)] as number) - votes * likeness) ** 2 / (votes * likeness * (1 - likeness))
    );
  });
  return likeness === 1 ? 0 : mean(squares);
}
