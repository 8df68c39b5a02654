import { groupBy, ranked } from "../../../maths/lists.ts";
import type { Cell } from "../shape.ts";

// Which counts of a breakdown may be shown.

export interface Group<Member> {
  label: string;
  members: Member[];
  isPooled: boolean;
}

/** Groups under `least` go unnamed into one. If that is still too small, the next smallest joins them. */
export function pooled<Member>(groups: ReadonlyMap<string, Member[]>, least: number): Group<Member>[] {
  const all = Array.from(groups, ([label, members]) => ({ label, members, isPooled: false }));
  const pool = new Set<Group<Member>>();
  let size = 0;
  for (const group of ranked(all, ({ members }) => -members.length)) {
    if (group.members.length >= least && (size === 0 || size >= least)) break;
    pool.add(group);
    size += group.members.length;
  }
  const others = { label: "Other groups", members: [...pool].flatMap(({ members }) => members), isPooled: true };
  return [...all.filter((group) => !pool.has(group)), ...(size > 0 ? [others] : [])];
}

interface Place {
  count: number;
  /** The two totals that it is part of. */
  ends: readonly [string, string];
  isHidden: boolean;
}

const byEnd = (places: readonly Place[]): Map<string, { place: Place }[]> =>
  groupBy(
    places.flatMap((place) => place.ends.map((end) => ({ end, place }))),
    ({ end }) => end,
  );

/**
 * The hidden counts that the totals give away. With each total as a node and each hidden cell as an edge between its
 * two, those are the bridges. Cells whose hidden total is nothing are plainly zeros, and cover for no other.
 */
function givenAway(hidden: readonly Place[]): Place[] {
  const all = byEnd(hidden);
  const bare = new Set([...all].flatMap(([end, own]) => (own.every(({ place }) => place.count === 0) ? end : [])));
  const edges = byEnd(hidden.filter(({ ends }) => !ends.some((end) => bare.has(end))));
  const depths = new Map<string, number>();
  const bridges: Place[] = [];
  const highestFrom = (node: string, depth: number, cameBy?: Place): number => {
    depths.set(node, depth);
    let highest = depth;
    for (const { place } of edges.get(node) ?? []) {
      if (place === cameBy) continue;
      const next = place.ends[place.ends[0] === node ? 1 : 0];
      const seen = depths.get(next);
      const reach = seen ?? highestFrom(next, depth + 1, place);
      if (seen === undefined && reach > depth) bridges.push(place);
      highest = Math.min(highest, reach);
    }
    return highest;
  };
  for (const node of edges.keys()) if (!depths.has(node)) highestFrom(node, 0);
  return bridges.filter(({ count }) => count > 0);
}

/**
 * Hides each count that is under `least` or takes in a whole group, and then others until none can be worked out from
 * the totals. Every row's total is published. With `isPartition`, each column adds up to its group's size too.
 */
export function shown(
  rows: readonly (readonly number[])[],
  sizes: readonly number[],
  { least, isPartition = false }: { least: number; isPartition?: boolean },
): Cell[][] {
  const table = rows.map((counts, row) =>
    counts.map(
      (count, column): Place => ({
        count,
        ends: [`row ${row}`, isPartition ? `column ${column}` : `rest of row ${row}`],
        isHidden: least > 1 && (count < least || count === sizes[column]),
      }),
    ),
  );
  const places = table.flat();
  const neighbours = byEnd(places);
  for (let isSafe = false; !isSafe; ) {
    const hidden = places.filter(({ isHidden }) => isHidden);
    const covers = givenAway(hidden).flatMap(({ ends }) => {
      const lines = ends.map((end) => (neighbours.get(end) ?? []).map(({ place }) => place));
      // The line with the fewest hidden is the one that gives it away.
      const open = ranked(lines, (line) => -line.filter(({ isHidden, count }) => isHidden && count > 0).length);
      return open
        .flatMap((line) => ranked(line, ({ count }) => -count).find(({ isHidden }) => !isHidden) ?? [])
        .slice(0, 1);
    });
    const [cover] = covers;
    if (cover) cover.isHidden = true;
    else isSafe = true;
  }
  return table.map((row) => row.map(({ count, isHidden }) => (isHidden ? null : count)));
}
