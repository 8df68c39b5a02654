import {
  assign,
  bestOverlaps,
  type Clusters,
  clustersOf,
  countOf,
  meansOf,
  type Points,
  pickPoints,
  pointAt,
  settle,
  silhouettesOf,
  sizesOf,
} from "../../maths/clusters.ts";
import { inner } from "../../maths/eigen.ts";
import { range, ranked } from "../../maths/lists.ts";
import { type Random, sample } from "../../maths/random.ts";
import { mean, median, wilson } from "../../maths/statistics.ts";
import { axesOf, evenAxesOf, placesOf, scoresOf } from "./axes.ts";
import { dimensionsBeyondChance, shuffledRows } from "./chance.ts";
import { classesFrom } from "./classes.ts";
import type { GroupRange } from "./classic.ts";
import { countsOf, talliesOf, type Voted } from "./counts.ts";
import { type Factors, factorsOf, outlooksOf } from "./outlooks.ts";
import { heightOf, lengthOf, pickRows, type Rows } from "./rows.ts";
import type { OpinionMap } from "./shape.ts";

export interface Search {
  groups: GroupRange | undefined;
  resamples: number;
  shuffles: number;
  /** Each row's group on an earlier map, or -1. */
  earlier: Int32Array;
  voted: Voted;
  /** The rows' places on the map. */
  places: Points;
  random: Random;
}

/** How people divide into large groups. Each belongs to the nearest centre. */
export interface Split extends Clusters {
  /** The centres are outlooks by these factors or, if null, places on the map. */
  factors: Factors | null;
  stabilities: number[];
  /** How thinly the most crowded border is peopled, from 0 (as thickly as the groups' middles) to 1 (empty). */
  separation: number;
  /** Whether people cast enough votes to tell which group each is in. Only asked of groups that are separate. */
  isCertain: boolean;
}

export interface Division {
  /** The rows on the first few axes, real or not. */
  scores: Points;
  isBeyondChance: boolean;
  tried: OpinionMap["structure"]["tried"];
  split: Split | null;
}

export const LEAST_MEMBERS = 3;
/** A border is a fact about the people if it is at most half as crowded as the groups' middles. */
const SEPARATE = 0.5;
/** Hennig's rule of thumb: a cluster under 0.6 is not to be trusted. */
const TRUSTED = 0.6;
/** His rule for a highly stable one. */
export const STABLE = 0.85;
/** In nats: Kass and Raftery's (1995) strong evidence. */
const EVIDENCE = 3;
/** Unless a range is given, more than five groups are tried only while each one more fits better. */
const USUAL = { least: 2, most: 5, utmost: 8 };
/** Three standard deviations, in median deviations. */
const OUTLYING = 4.5;
/** The least gap between two intervals of agreement that counts as a difference of opinion. */
const LEAST_GAP = 0.1;
const MOST_JUDGED = 1000;
const STARTS = 10;
/** The silhouette that one more group must add. Without it, near ties cut a plain continuum into many pieces. */
const PRICE_OF_A_GROUP = 0.02;
/** By how much another division must be better before it replaces that of an earlier map. */
const INERTIA = 0.03;

/** A third axis is needed to tell four groups apart, a fourth for five, and so on. Any more would add only noise. */
const flattened = (points: Points, k: number): Points =>
  pickPoints(points, range(countOf(points)), Math.min(points.dimensions, Math.max(2, k - 1)));

function outlooksAnew(rows: Rows, judged: readonly number[], dimensions: number, random: Random): Points {
  const factors = factorsOf(rows, evenAxesOf(rows, Array(dimensions).fill(0.01), random), dimensions);
  return outlooksOf(pickRows(rows, judged), factors);
}

function placesAnew(rows: Rows, judged: readonly number[], { voted, random }: Search): Points {
  const some = pickRows(rows, judged);
  return placesOf(scoresOf(some, axesOf(rows, [0.01, 0.01], random)), (row) => lengthOf(some, row), voted);
}

/** The better of fresh starts and a start from known labels, which wins unless they beat it by the margin. */
function clustersFrom(points: Points, known: Int32Array, fresh: Clusters, margin: number): Clusters {
  const resumed = settle(points, meansOf(points, known, countOf(fresh.centres)));
  return resumed.spread <= fresh.spread * (1 + margin) ? resumed : fresh;
}

/** Hennig's (2007) mean Jaccard overlap, for each group of each division. Axes and groups are both found anew. */
function stabilitiesOf(
  rows: Rows,
  divisions: readonly Clusters[],
  locate: (rows: Rows, judged: readonly number[]) => Points,
  { resamples, random }: Search,
): number[][] {
  const height = heightOf(rows);
  const overlaps = range(resamples).map(() => {
    const drawn = range(height).map(() => Math.floor(random() * height));
    const judged = drawn.slice(0, MOST_JUDGED);
    const located = locate(pickRows(rows, drawn), range(judged.length));
    return divisions.map(({ centres, labels }) => {
      const k = countOf(centres);
      const [points, before] = [flattened(located, k), Int32Array.from(judged, (row) => labels[row] as number)];
      const after = clustersFrom(points, before, clustersOf(points, k, 2, random), 0).labels;
      const sizes = sizesOf(before, k);
      return bestOverlaps(before, after, k).map((overlap, group) => (sizes[group] ? [overlap] : []));
    });
  });
  return divisions.map(({ centres }, division) =>
    range(countOf(centres)).map((group) => mean(overlaps.flatMap((resample) => resample[division]?.[group] ?? []))),
  );
}

/** Along the line between two centres, compares the number of people halfway with the numbers at the centres. */
function separationOf(outlooks: Points, { centres, labels }: Clusters): number {
  const k = countOf(centres);
  const pairs = range(k).flatMap((a) => range(a).map((b) => [a, b] as const));
  const dips = pairs.map(([a, b]) => {
    const from = pointAt(centres, a);
    const line = pointAt(centres, b).map((value, d) => value - (from[d] as number));
    const [origin, length] = [inner(line, from), inner(line, line)];
    const along = range(labels.length)
      .filter((row) => labels[row] === a || labels[row] === b)
      .map((row) => (inner(line, pointAt(outlooks, row)) - origin) / length);
    const near = (point: number): number => along.filter((at) => Math.abs(at - point) < 1 / 6).length;
    return 1 - (near(0.5) + 1) / Math.max(Math.sqrt(near(0) * near(1)), 1);
  });
  return Math.max(0, Math.min(...dips));
}

const countOfGroups = (labels: Int32Array): number => labels.reduce((most, label) => Math.max(most, label + 1), 0);

const areLargeEnough = ({ labels, centres }: Clusters): boolean =>
  Math.min(...sizesOf(labels, countOf(centres))) >= LEAST_MEMBERS;

function divide(points: Points, k: number, judged: readonly number[], { earlier, random }: Search): Clusters {
  const fresh = settle(points, clustersOf(pickPoints(points, judged), k, STARTS, random).centres);
  return k === countOfGroups(earlier) ? clustersFrom(points, earlier, fresh, INERTIA) : fresh;
}

interface Trial extends Clusters {
  k: number;
  silhouette: number;
}

function trialsOf(outlooks: Points, judged: readonly number[], search: Search): Trial[] {
  const { least, most } = search.groups ?? USUAL;
  const limit = Math.min(search.groups?.most ?? USUAL.utmost, countOf(outlooks) / LEAST_MEMBERS);
  const some = pickPoints(outlooks, judged);
  const silhouette = silhouettesOf(some);
  const trials: Trial[] = [];
  for (let k = Math.max(least, 2); k <= limit; k++) {
    if (k > most && (trials.at(-1) as Trial).silhouette < (trials.at(-2) as Trial).silhouette + PRICE_OF_A_GROUP) break;
    const clusters = divide(flattened(outlooks, k), k, judged, search);
    trials.push({ ...clusters, k, silhouette: silhouette(assign(some, clusters.centres).labels, k) });
  }
  return trials;
}

/** Asks a latent class model about the trials. Each is fitted when first needed. */
function judgeOf(rows: Rows, trials: readonly Trial[]): Record<"isJustified" | "isCertain", (k: number) => boolean> {
  const fits = new Map<number, ReturnType<typeof classesFrom>>();
  const fitOf = (k: number): ReturnType<typeof classesFrom> => {
    if (!fits.has(k)) fits.set(k, classesFrom(rows, trials.find((trial) => trial.k === k) as Trial));
    return fits.get(k) as ReturnType<typeof classesFrom>;
  };
  return {
    /** So many groups must explain the votes better than any fewer do, and the votes must tell them apart. */
    isJustified(k) {
      const fewer = trials.filter((trial) => trial.k < k);
      if (fewer.length === 0) return true;
      const { evidence, certainty, withOneFewer } = fitOf(k);
      const beats = (rival: number): boolean => evidence >= rival + EVIDENCE;
      return certainty >= TRUSTED && fewer.every((trial) => beats(fitOf(trial.k).evidence)) && beats(withOneFewer());
    },
    isCertain: (k) => fitOf(k).certainty >= STABLE,
  };
}

/** Where people show no border, one is as good as another. Pol.is's is taken, since it can be seen on the map. */
function redrawn(rows: Rows, split: Split, judged: readonly number[], search: Search): Split {
  const k = countOf(split.centres);
  if (split.separation >= SEPARATE || k > 3) return split;
  const clusters = divide(search.places, k, judged, search);
  if (!areLargeEnough(clusters)) return split;
  const [stabilities] = stabilitiesOf(rows, [clusters], (drawn, some) => placesAnew(drawn, some, search), search);
  return { ...split, ...clusters, factors: null, stabilities: stabilities as number[] };
}

/** A few odd voters can lift the first axis beyond chance, and k-means would then cut the noise among the rest. */
function restsOnAFew(rows: Rows, scores: Points, { shuffles, random }: Search): boolean {
  const everyone = range(heightOf(rows));
  const along = everyone.map(
    (row) => (scores.values[row * scores.dimensions] as number) / Math.sqrt(lengthOf(rows, row)),
  );
  const middle = median(along);
  const gaps = along.map((score) => Math.abs(score - middle));
  const bar = OUTLYING * median(gaps);
  const usual = everyone.filter((row) => (gaps[row] as number) <= bar);
  if (usual.length === everyone.length || usual.length < 0.9 * everyone.length) return false;
  const rest = pickRows(rows, usual);
  return dimensionsBeyondChance(rest, evenAxesOf(rest, [0.003, 0.003], random), shuffles, random) === 0;
}

/** Whether any statement parts the groups, among those who took a side. People who only pass more often are no group. */
function areAtOdds(rows: Rows, { labels, centres }: Clusters): boolean {
  const tallies = talliesOf(rows, rows.width, labels, countOf(centres));
  return range(rows.width).some((statement) => {
    const sided = tallies
      .map((tally) => countsOf(tally, statement))
      .filter(({ agree, disagree }) => agree + disagree > 0);
    const shares = sided.map(({ agree, disagree }) => wilson(agree, agree + disagree));
    return shares.some((a) => shares.some((b) => a.low - b.high >= LEAST_GAP));
  });
}

/** Looks for large groups among rows that all have votes. It finds none unless the votes are beyond chance. */
export function divisionOf(rows: Rows, search: Search): Division {
  const { random } = search;
  const axes = evenAxesOf(rows, Array(USUAL.utmost - 1).fill(0.003), random);
  const scores = scoresOf(rows, axes);
  const dimensions = dimensionsBeyondChance(rows, axes, search.shuffles, random);
  const undivided = { scores, isBeyondChance: dimensions > 0, tried: [], split: null };
  if (dimensions === 0) return undivided;

  const factors = factorsOf(rows, axes, dimensions);
  const outlooks = outlooksOf(rows, factors);
  const judged = sample(range(heightOf(rows)), MOST_JUDGED, random);
  const trials = trialsOf(outlooks, judged, search);
  const used = trials.at(-1)?.centres.dimensions;
  if (!used) return undivided;

  const stabilities = stabilitiesOf(rows, trials, (drawn, some) => outlooksAnew(drawn, some, used, random), search);
  const candidates = trials
    .map((trial, at) => ({ ...trial, stabilities: stabilities[at] as number[] }))
    .filter(areLargeEnough);
  const trusted = candidates.filter((each) => Math.min(...each.stabilities) >= TRUSTED);
  const earlier = countOfGroups(search.earlier);
  const judge = judgeOf(rows, candidates);
  const best = [
    ...ranked(trusted, ({ silhouette, k }) => silhouette - PRICE_OF_A_GROUP * k + (k === earlier ? INERTIA : 0)),
    ...ranked(candidates, (each) => Math.min(...each.stabilities)).filter((each) => !trusted.includes(each)),
  ].find(({ k }) => judge.isJustified(k));
  const separation = best ? separationOf(outlooks, best) : 0;
  const isCertain = best !== undefined && separation >= SEPARATE && judge.isCertain(best.k);
  const isClear = isCertain && trusted.includes(best);
  const isSpurious = !isClear && ((best && !areAtOdds(rows, best)) || restsOnAFew(rows, scores, search));
  if (isSpurious) return { ...undivided, isBeyondChance: false };
  const split = best ? redrawn(rows, { ...best, factors, separation, isCertain }, judged, search) : null;

  const noise = outlooksAnew(shuffledRows(rows, random), judged, dimensions, random);
  const silhouetteOfNoise = silhouettesOf(noise);
  const tried = trials.map(({ k, silhouette }, at) => ({
    groups: k,
    silhouette,
    silhouetteByChance: silhouetteOfNoise(clustersOf(flattened(noise, k), k, 2, random).labels, k),
    stability: Math.min(...(split && k === best?.k ? split.stabilities : (stabilities[at] as number[]))),
  }));
  return { scores, isBeyondChance: true, tried, split };
}
