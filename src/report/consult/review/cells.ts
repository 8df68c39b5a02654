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

export const isTelling = (count: number, size: number, least: number): boolean =>
  least > 1 && (count < least || count === size);

interface Place {
  count: number;
  /** The two totals that it is part of. */
  row: string;
  column: string;
  isHidden: boolean;
}

interface Move {
  from: string;
  to: string;
  place: Place;
}

/** A cell can gain one, on the way from its row to its column. Unless it is empty, it can lose one on the way back. */
const movesOf = (place: Place): Move[] => [
  { from: place.row, to: place.column, place },
  ...(place.count > 0 ? [{ from: place.column, to: place.row, place }] : []),
];

interface Way {
  cost: number;
  shown: Place[];
}

/** The way to make up for a move that passes through the least of what is shown. */
function wayRound({ from: end, to: start, place: own }: Move, moves: ReadonlyMap<string, Move[]>): Way | undefined {
  const ways = new Map<string, Way>([[start, { cost: 0, shown: [] }]]);
  const waiting = new Set([start]);
  for (const node of waiting) {
    if (ways.get(end)?.cost === 0) break;
    waiting.delete(node);
    const here = ways.get(node) as Way;
    for (const { to, place } of moves.get(node) ?? []) {
      const cost = here.cost + (place.isHidden ? 0 : place.count);
      if (place === own || cost >= (ways.get(to)?.cost ?? Number.POSITIVE_INFINITY)) continue;
      ways.set(to, { cost, shown: place.isHidden ? here.shown : [...here.shown, place] });
      waiting.add(to);
    }
  }
  return ways.get(end);
}

/**
 * Hides each count that is under `least` or takes in a whole group. A hidden count still follows from the totals unless
 * it lies on a cycle of hidden cells that could gain and lose one in turn, so the cheapest such cycle is hidden too.
 * Every row's total is published. With `isPartition`, each column adds up to its group's size as well.
 */
export function shown(
  rows: readonly (readonly number[])[],
  sizes: readonly number[],
  {
    least,
    isPartition = false,
    isBarred,
  }: { least: number; isPartition?: boolean; isBarred?(row: number, column: number): boolean | undefined },
): Cell[][] {
  const table = rows.map((counts, row) =>
    counts.map(
      (count, column): Place => ({
        count,
        row: `row ${row}`,
        column: isPartition ? `column ${column}` : `rest of row ${row}`,
        isHidden: isTelling(count, sizes[column] ?? 0, least) || isBarred?.(row, column) === true,
      }),
    ),
  );
  const moves = groupBy(table.flat().flatMap(movesOf), ({ from }) => from);
  for (const place of table.flat().filter(({ isHidden }) => isHidden)) {
    const ways = movesOf(place).flatMap((move) => wayRound(move, moves) ?? []);
    for (const cover of ranked(ways, ({ cost }) => -cost)[0]?.shown ?? []) cover.isHidden = true;
  }
  return table.map((row) => row.map(({ count, isHidden }) => (isHidden ? null : count)));
}
