import { countOf, type Points, sizesOf } from "../../maths/clusters.ts";
import { range, ranked } from "../../maths/lists.ts";
import { oneOf, type Random } from "../../maths/random.ts";
import { mean, sum } from "../../maths/statistics.ts";
import { below } from "../predict/normal.ts";
import { cellOf, count, type Tally, talliesOf, tallyOf } from "./counts.ts";
import { LEAST_MEMBERS } from "./division.ts";
import { heightOf, lengthOf, type Rows } from "./rows.ts";

// K-means gains little by serving a few people, so small groups are sought apart, as a latent class: people whose
// votes are predicted far better by each other than by their large group. Passes are not used, so a taste for passing
// makes no bloc.

/** Tells a bloc's members from everyone else. */
export interface Bloc {
  /** Against each large group, the log odds that each vote adds for the bloc, laid out as a tally. */
  weights: Float64Array[];
  /** What a member's votes must add up to. */
  bar: number;
  members: number[];
  stability: number;
}

interface Crowd {
  rows: Rows;
  /** Each large group's chances of agreeing and of disagreeing, laid out as a tally. */
  rates: Float64Array[];
  /** The large group that each row is measured against. */
  homes: Int32Array;
  /** The rows that may still join a bloc. */
  free: number[];
}

/** Of everyone: the most that counts as small, the least that counts as a group, and the size of a first guess. */
const SMALL = 0.1;
const LEAST_SHARE = 0.01;
const FIRST_SHARE = 0.02;
/** In nats, after paying for the choice of members. Noise reaches it with a chance of e to the minus this. */
const EVIDENCE = 8;
/** The share of members' votes that side with the bloc, and the mean squared gap from their large group. */
const ALIKE = 0.75;
const UNLIKE = 0.2;
const ODD_VOTERS_TRIED = 16;
const ROUNDS = { forced: 3, most: 10 };
const MOST_BLOCS = 4;
/** A bloc that shares this much with a group is that group. */
const SAME = 0.8;

function oddsOf({ starts, statements, values }: Rows, row: number, weights: Float64Array): number {
  let odds = 0;
  for (let at = starts[row] as number, end = starts[row + 1] as number; at < end; at++) {
    const cell = cellOf(statements[at] as number, values[at] as number);
    if (cell < weights.length) odds += weights[cell] as number;
  }
  return odds;
}

/** Whether someone who had no part in the search belongs: the bloc must explain them better than every large group. */
export const isInBloc = (rows: Rows, row: number, { weights, bar }: Bloc): boolean =>
  weights.every((against) => oddsOf(rows, row, against) > bar);

/** A value for each agreement and disagreement, given the cell of the opposite vote. Passes get 0. */
function perVote(width: number, value: (cell: number, opposite: number) => number): Float64Array {
  const table = new Float64Array(3 * width);
  for (let cell = 0; cell < table.length; cell += 3) {
    table[cell] = value(cell, cell + 2);
    table[cell + 2] = value(cell + 2, cell);
  }
  return table;
}

function ratesOf(tally: Tally, prior: (cell: number) => number): Float64Array {
  return perVote(tally.length / 3, (cell, opposite) => {
    const same = tally[cell] as number;
    return (same + 2 * prior(cell)) / (same + (tally[opposite] as number) + 2);
  });
}

/** The log of how much better the bloc predicts a vote. Its prior, worth one vote, is halfway from `rate` to a coin. */
const gainOf = (same: number, opposite: number, rate: number): number =>
  Math.log((same + 0.25 + rate / 2) / (same + opposite + 1) / rate);

/** With `own` at 1 the weights are for members, whose own vote is taken out of the tally. */
function weightsOf({ rows, rates }: Crowd, tally: Tally, own: 0 | 1): Float64Array[] {
  return rates.map((rate) =>
    perVote(rows.width, (cell, opposite) =>
      gainOf(Math.max((tally[cell] as number) - own, 0), tally[opposite] as number, rate[cell] as number),
    ),
  );
}

/** Each row's log odds of being one of these. */
function oddsFor(crowd: Crowd, members: readonly number[]): Float64Array {
  const { rows, homes, free } = crowd;
  const tally = tallyOf(rows, rows.width, members);
  const odds = new Float64Array(heightOf(rows));
  const weigh = (some: readonly number[], weights: Float64Array[]): void => {
    for (const row of some) odds[row] = oddsOf(rows, row, weights[homes[row] as number] as Float64Array);
  };
  weigh(free, weightsOf(crowd, tally, 0));
  weigh(members, weightsOf(crowd, tally, 1));
  return odds;
}

const barFor = ({ rows }: Crowd, size: number): number => Math.log(heightOf(rows) / size);

function foremost({ rows, free }: Crowd, score: (row: number) => number): number[] {
  const size = Math.max(LEAST_MEMBERS, Math.round(FIRST_SHARE * heightOf(rows)));
  const scores = Float64Array.from(free, score);
  const least = scores.toSorted().at(-size) ?? Number.NEGATIVE_INFINITY;
  const passing = range(free.length).filter((at) => (scores[at] as number) >= least);
  return ranked(passing, (at) => scores[at] as number)
    .slice(0, size)
    .map((at) => free[at] as number);
}

/** Classification EM from a first guess. It gives no members if they dwindle, or swell into a large group. */
function grown(crowd: Crowd, guess: number[]): number[] {
  const height = heightOf(crowd.rows);
  let members = guess;
  for (let round = 0; round < ROUNDS.most; round++) {
    const [odds, bar] = [oddsFor(crowd, members), barFor(crowd, members.length)];
    const isForced = round < ROUNDS.forced;
    const next = isForced
      ? foremost(crowd, (row) => odds[row] as number)
      : crowd.free.filter((row) => (odds[row] as number) > bar);
    if (next.length < LEAST_MEMBERS || next.length > SMALL * height) return [];
    if (!isForced && next.join() === members.join()) break;
    members = next;
  }
  return members.length >= LEAST_SHARE * height ? members : [];
}

/** The log Bayes factor: each member's votes are predicted from those before, less the cost of naming the members. */
function evidenceFor({ rows, rates, homes }: Crowd, members: readonly number[]): number {
  const tally = new Int32Array(3 * rows.width);
  let evidence = 0;
  for (const [before, row] of members.entries()) {
    const rate = rates[homes[row] as number] as Float64Array;
    for (let at = rows.starts[row] as number; at < (rows.starts[row + 1] as number); at++) {
      const vote = rows.values[at] as number;
      const cell = cellOf(rows.statements[at] as number, vote);
      if (vote !== 0) evidence += gainOf(tally[cell] as number, tally[cell - 2 * vote] as number, rate[cell] as number);
    }
    count(tally, rows, row);
    evidence -= Math.log((heightOf(rows) - before) / (before + 1));
  }
  return evidence;
}

/** Sums over a row's votes that say how far it goes from its large group towards the bloc. */
function leaningOf({ rows, rates, homes }: Crowd, row: number, tally: Tally, own: number) {
  const rate = rates[homes[row] as number] as Float64Array;
  const sums = { votes: 0, sided: 0, along: 0, length: 0, noise: 0 };
  for (let at = rows.starts[row] as number; at < (rows.starts[row + 1] as number); at++) {
    const vote = rows.values[at] as number;
    const cell = cellOf(rows.statements[at] as number, vote);
    const same = (tally[cell] as number) - own;
    const opposite = tally[cell - 2 * vote] as number;
    if (vote === 0 || same + opposite === 0) continue;
    const usual = 2 * (rate[cell] as number) - 1;
    const gap = (same - opposite + usual) / (same + opposite + 1) - usual;
    sums.votes++;
    sums.sided += gap + usual > 0 ? 1 : 0;
    sums.along += (1 - usual) * gap;
    sums.length += gap * gap;
    sums.noise += gap * gap * (1 - usual * usual);
  }
  return sums;
}

/**
 * Whether they vote alike, unlike the rest, and with a gap between. The far end of a spectrum passes the first two
 * tests, but has more people partway towards it than noise accounts for.
 */
function standsApart(crowd: Crowd, members: readonly number[]): boolean {
  const tally = tallyOf(crowd.rows, crowd.rows.width, members);
  const theirs = members.map((row) => leaningOf(crowd, row, tally, 1));
  const total = (key: "votes" | "sided" | "along" | "length"): number => sum(theirs.map((sums) => sums[key]));
  if (!(total("sided") > ALIKE * total("votes") && total("along") > UNLIKE * total("votes"))) return false;
  const partway = total("along") / total("length") / 3;
  const inside = new Set(members);
  const excess = crowd.free.map((row) => {
    const { along, length, noise } = leaningOf(crowd, row, tally, 0);
    if (inside.has(row) || noise === 0) return 0;
    return Number(along > partway * length) - below((-partway * length) / Math.sqrt(noise));
  });
  return sum(excess) < members.length / 2;
}

/** The bloc is learnt again from a resample of its members, and everyone is judged anew. */
function stabilityOf(crowd: Crowd, members: readonly number[], resamples: number, random: Random): number {
  const inside = new Set(members);
  return mean(
    range(resamples).map(() => {
      const drawn = new Set(members.map(() => oneOf(members, random)));
      const odds = oddsFor(crowd, [...drawn]);
      const bar = barFor(crowd, members.length);
      const found = crowd.free.filter((row) => (odds[row] as number) > bar);
      const both = found.filter((row) => inside.has(row)).length;
      return both / (members.length + found.length - both);
    }),
  );
}

/** Members of a group that is itself small are measured against the large group that suits them best. */
function crowdOf(rows: Rows, labels: Int32Array, groups: number, free: number[]): Crowd {
  const overall = ratesOf(tallyOf(rows, rows.width), () => 0.5);
  const sizes = sizesOf(labels, groups);
  const rates = talliesOf(rows, rows.width, labels, groups)
    .filter((_, group) => (sizes[group] as number) >= Math.min(SMALL * labels.length, Math.max(...sizes)))
    .map((tally) => ratesOf(tally, (cell) => overall[cell] as number));
  const logs = rates.map((rate) => perVote(rows.width, (cell) => Math.log(rate[cell] as number)));
  const large = range(rates.length);
  const homes = labels.map(
    (_, row) => ranked(large, (group) => oddsOf(rows, row, logs[group] as Float64Array))[0] as number,
  );
  return { rows, rates, homes, free };
}

/** First guesses: both ends of each axis, and each of the people whom their group explains worst. */
function guessesOf(crowd: Crowd, scores: Points): number[][] {
  const { rows, rates, homes, free } = crowd;
  const ends = range(scores.dimensions).flatMap((d) =>
    [1, -1].map((sign) =>
      foremost(
        crowd,
        (row) => (sign * (scores.values[row * scores.dimensions + d] as number)) / Math.sqrt(lengthOf(rows, row)),
      ),
    ),
  );
  const surprises = rates.map((rate) =>
    perVote(
      rows.width,
      (cell, opposite) => (rate[opposite] as number) * Math.log((rate[opposite] as number) / (rate[cell] as number)),
    ),
  );
  const oddity = (row: number): number =>
    oddsOf(rows, row, surprises[homes[row] as number] as Float64Array) / Math.sqrt(lengthOf(rows, row));
  return [
    ...ends,
    ...ranked(free, oddity)
      .slice(0, ODD_VOTERS_TRIED)
      .map((row) => [row]),
  ];
}

export interface BlocSearch {
  /** Each row's large group, of so many. */
  labels: Int32Array;
  groups: number;
  scores: Points;
  /** The rows that may be in a bloc. */
  free: number[];
  /** The rows of each small group on an earlier map. */
  earlier: number[][];
  resamples: number;
  random: Random;
}

function isFoundAlready(members: readonly number[], { labels, groups }: BlocSearch): boolean {
  const shared = sizesOf(
    members.map((row) => labels[row] as number),
    groups,
  );
  return sizesOf(labels, groups).some(
    (size, group) => (shared[group] as number) >= SAME * Math.max(size, members.length),
  );
}

/** Small groups that vote alike and unlike the rest, the best attested first. */
export function blocsOf(rows: Rows, search: BlocSearch): Bloc[] {
  if (SMALL * countOf(search.scores) < LEAST_MEMBERS) return [];
  const crowd = crowdOf(rows, search.labels, search.groups, search.free);
  const guesses = [...search.earlier, ...guessesOf(crowd, search.scores)].filter(({ length }) => length > 0);
  const candidates = guesses
    .map((guess) => grown(crowd, guess))
    .map((members) => ({ members, evidence: evidenceFor(crowd, members) }));
  const [blocs, judged, taken]: [Bloc[], Set<string>, Set<number>] = [[], new Set(), new Set()];
  for (const { members, evidence } of ranked(candidates, (each) => each.evidence)) {
    if (evidence < EVIDENCE || blocs.length === MOST_BLOCS) break;
    if (judged.has(members.join()) || members.some((row) => taken.has(row))) continue;
    judged.add(members.join());
    if (isFoundAlready(members, search) || !standsApart(crowd, members)) continue;
    const weights = weightsOf(crowd, tallyOf(rows, rows.width, members), 0);
    const stability = stabilityOf(crowd, members, search.resamples, search.random);
    blocs.push({ weights, bar: barFor(crowd, members.length), members, stability });
    for (const row of members) taken.add(row);
    crowd.free = crowd.free.filter((row) => !taken.has(row));
  }
  return blocs;
}
