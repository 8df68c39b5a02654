import { groupBy, ranked } from "../../maths/lists.ts";
import { type Random, sample } from "../../maths/random.ts";
import { sum } from "../../maths/statistics.ts";
import { dot, unit, type Vector } from "../../maths/vectors.ts";
import { breathe, type Pool, type Use } from "./pool.ts";
import { addScaled, centreOf, Space } from "./space.ts";
import type { Subject } from "./subject.ts";
import type { Voices } from "./voices.ts";

/** Heaps whose remarks are this alike on average are joined, and down to `LOOSEST` while there are too many. */
const JOIN = 0.14;
const LOOSEST = 0.08;
/** The cosine with a cluster at which a remark is as likely in it as not. */
const MEMBER = 0.3;
/** Log odds for each unit of that cosine, and of another cluster's lead. */
const SLOPE = 14;
const RIVAL = 10;
const TIGHT = 0.65;
const SETTLING_PASSES = 2;

/** Remarks are first gathered into so many heaps, so that no step compares every pair. */
const HEAPS = 200;
const HEAPING_PASSES = 5;
const MOST_THEMES = 25;
/** The cosine between the means of two questions' answers, from which they are on one subject. */
const KINDRED = 0.75;

/** Remarks that are about the same thing. */
export interface Cluster {
  /** The most typical first. */
  members: number[];
  /** By remark: the log odds that it belongs. */
  odds: Float32Array;
  /** Whether a text's vector is near it, as a cosine. */
  nearness(vector: Vector): number;
}

interface Heap {
  members: number[];
  weight: number;
  total: Vector;
}

/** A theme is raised by at least so many. */
export const fewestFor = (voices: number): number => (voices < 30 ? 2 : Math.max(3, Math.round(Math.sqrt(voices) / 4)));

export const mostFor = (voices: number): number => Math.min(MOST_THEMES, Math.ceil(3 + 1.3 * Math.sqrt(voices)));

/** Parts the questions into those whose answers are on the same subject, and so can share their themes. */
export function kindred({ plain: space }: Pool, voices: Voices, questions: readonly string[]): string[][] {
  const subjects = new Map(questions.map((id) => [id, unit(space.total(voices.said(id).keys()))]));
  const isKin = (a: string, b: string): boolean => dot(subjects.get(a) as Vector, subjects.get(b) as Vector) >= KINDRED;
  const groups: string[][] = [];
  for (const id of questions)
    groups.find((group) => group.every((other) => isKin(id, other)))?.push(id) ?? groups.push([id]);
  return groups;
}

/** Gives each remark to the nearest direction, if that is near enough. */
async function gathered(
  space: Space,
  remarks: readonly number[],
  directions: readonly Vector[],
  least: number,
): Promise<number[][]> {
  const cosines = directions.map((direction) => space.toward(direction));
  const groups = directions.map((): number[] => []);
  for (const [count, remark] of remarks.entries()) {
    let [best, nearest] = [-1, least];
    for (let at = 0; at < cosines.length; at++) {
      const cosine = (cosines[at] as (at: number) => number)(remark);
      if (cosine > nearest) [best, nearest] = [at, cosine];
    }
    groups[best]?.push(remark);
    if (count % 2000 === 1999) await breathe();
  }
  return groups.filter((group) => group.length > 0);
}

/** Average linkage: joins the two heaps whose remarks are most alike, for as long as `goesOn`. */
function joined(
  start: readonly Heap[],
  isLarge: (heap: Heap) => boolean,
  goesOn: (likeness: number, heaps: readonly Heap[]) => boolean,
): Heap[] {
  const heaps = [...start];
  const averageOf = (a: Heap, b: Heap): number => dot(a.total, b.total) / (a.weight * b.weight);
  const likenessOf = (a: Heap, b: Heap): number => {
    const between = averageOf(a, b);
    if (between < LOOSEST || !isLarge(a) || !isLarge(b)) return between;
    // Two tight heaps that have little but a turn of phrase in common are joined last.
    const within = Math.min(averageOf(a, a), averageOf(b, b));
    return within >= TIGHT && between < within / 2 ? LOOSEST : between;
  };
  const table = heaps.map((heap, row) => heaps.slice(0, row).map((other) => likenessOf(heap, other)));
  while (heaps.length > 1) {
    let [a, b, best] = [0, 0, Number.NEGATIVE_INFINITY];
    table.forEach((cells, row) => {
      for (let column = 0; column < row; column++)
        if ((cells[column] as number) > best) [a, b, best] = [row, column, cells[column] as number];
    });
    if (!goesOn(best, heaps)) break;
    const [one, other] = [heaps[a] as Heap, heaps[b] as Heap];
    const total = one.total.slice();
    addScaled(total, other.total, 1);
    const both = { members: [...one.members, ...other.members], weight: one.weight + other.weight, total };
    for (const gone of [a, b]) for (const list of [heaps, table, ...table] as unknown[][]) list.splice(gone, 1);
    table.push(heaps.map((heap) => likenessOf(both, heap)));
    heaps.push(both);
  }
  return heaps;
}

/**
 * The subjects that several people raise in what was `said`, the most raised first. Every remark that `isOpen`
 * takes part. A campaign counts as one voice, but its text is never left without a theme.
 */
export async function clustersIn(
  pool: Pool,
  voices: Voices,
  said: ReadonlyMap<number, Use[]>,
  { isOpen, subject, random }: { isOpen(remark: number): boolean; subject: Subject; random: Random },
): Promise<Cluster[]> {
  const { sentences, background } = pool;
  const vectors = pool.vectors.map((vector, remark) => (said.has(remark) ? subject.without(vector) : vector));
  const all = [...said.keys()].filter((remark) => sentences.hasSubstance(remark));
  const remarks = all.filter(isOpen);
  const space = new Space(
    vectors,
    centreOf(
      all.map((remark) => vectors[remark] as Vector),
      background,
    ),
    all,
  );
  const usesOf = (members: readonly number[]): Use[] => members.flatMap((remark) => said.get(remark) ?? []);
  const weights = new Map(all.map((remark) => [remark, Math.sqrt(voices.count(usesOf([remark])))]));
  const weightOf = (remark: number): number => weights.get(remark) ?? 0;
  const heapOf = (members: number[]): Heap => ({
    members,
    weight: sum(members.map(weightOf)),
    total: space.total(members, weightOf),
  });
  const people = voices.count(usesOf(all));
  const [fewest, most] = [fewestFor(people), mostFor(Math.max(people, remarks.length / 1.5))];
  const sizes = new WeakMap<Heap, number>();
  const sizeOf = (heap: Heap): number => {
    if (!sizes.has(heap)) sizes.set(heap, voices.count(usesOf(heap.members)));
    return sizes.get(heap) as number;
  };
  const isLarge = (heap: Heap): boolean => sizeOf(heap) >= fewest;
  const large = (heaps: readonly Heap[]): Heap[] => heaps.filter(isLarge);
  const settled = async (heaps: readonly Heap[], least: number): Promise<Heap[]> =>
    (
      await gathered(
        space,
        remarks,
        heaps.map(({ total }) => unit(total)),
        least,
      )
    ).map(heapOf);

  const isFew = remarks.length <= 2 * HEAPS;
  let heaps = (isFew ? remarks : sample(remarks, HEAPS, random)).map((remark) => heapOf([remark]));
  for (let pass = 0; !isFew && pass < HEAPING_PASSES; pass++) heaps = await settled(heaps, -1);
  // Among a few remarks, a faint likeness is chance.
  const bar = JOIN + 1 / (4 + remarks.length / 4);
  heaps = joined(
    heaps,
    isLarge,
    (likeness, now) => likeness >= bar || (likeness >= LOOSEST && large(now).length > most),
  );
  heaps = ranked(large(heaps), sizeOf).slice(0, most);
  for (let pass = 0; pass < SETTLING_PASSES; pass++)
    heaps = large(await settled(heaps, MEMBER + 1 / (4 + remarks.length / 4)));
  heaps = ranked(heaps, sizeOf);

  const placed = new Set(heaps.flatMap(({ members }) => members));
  const theirs = usesOf(all).filter((use) => voices.isCampaigns(use));
  const unheard = [...groupBy(theirs, (use) => voices.of(use)).values()].flatMap((uses) => {
    const own = [...new Set(uses.map((use) => voices.remarkFor(use)))];
    const left = own.filter((remark) => isOpen(remark) && !placed.has(remark));
    return left.length > own.length / 2 ? [heapOf(left)] : [];
  });

  const cosines = heaps.map((heap) => cosinesWith(space, heap, all, weightOf));
  return [...heaps, ...unheard.slice(0, MOST_THEMES)].map((heap, at): Cluster => {
    const [own, rivals] = [cosines[at], cosines.filter((_, other) => other !== at)];
    const [members, odds] = [new Set(heap.members), new Float32Array(vectors.length).fill(-9)];
    for (const remark of all) {
      const cosine = own?.[remark] ?? -1;
      const behind = rivals.reduce((gap, rival) => Math.max(gap, (rival[remark] as number) - cosine), 0);
      const value = !own && members.has(remark) ? 2 : SLOPE * (cosine - MEMBER) - RIVAL * behind;
      for (const use of said.get(remark) ?? []) odds[use.remark] = value;
    }
    const direction = unit(heap.total);
    return {
      members: ranked(members, (remark) => odds[remark] as number),
      odds,
      nearness: (vector) => dot(space.directionOf(subject.without(vector)), direction),
    };
  });
}

/** Each remark's cosine with a heap. A member's is with the rest of it, or any two remarks would make a theme. */
function cosinesWith(
  space: Space,
  heap: Heap,
  remarks: readonly number[],
  weightOf: (remark: number) => number,
): Float32Array {
  const cosines = new Float32Array(space.vectors.length);
  const [along, square, members] = [space.toward(heap.total), dot(heap.total, heap.total), new Set(heap.members)];
  for (const remark of remarks) {
    // What several people wrote word for word bears itself out.
    const [product, own] = [along(remark), members.has(remark) && weightOf(remark) === 1 ? 1 : 0];
    cosines[remark] = (product - own) / Math.sqrt(Math.max(square - 2 * own * product + own, 1e-6));
  }
  return cosines;
}
