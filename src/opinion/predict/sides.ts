import { range } from "../../maths/lists.ts";
import { mean } from "../../maths/statistics.ts";
import type { Conversation } from "../votes/conversation.ts";
import type { Draws } from "./normal.ts";

/**
 * Numbers in a place. A person's is 1, their readiness to agree and their position; a statement's is its appeal, 1 and
 * its direction. So the product of the two holds both biases. The priors shrink the dimensions that are not needed.
 */
export const WIDTH = 14;
export const BIASES = 2;

/** Numbers known of each row, centred on 0, from which the prior learns where to expect it. */
interface Traits {
  columns: Float32Array[];
  /** The prior precision of each column's effect, beside that of the place. Redrawn where `isLearnt`. */
  precision: number;
  isLearnt: boolean;
}

/** The votes of each row. A level is the vote, doubled where it is a rating near the end of its scale. */
interface Rows {
  starts: Int32Array;
  others: Int32Array;
  levels: Int8Array;
}

/** The people or the statements, as the sampler moves them. */
export interface Side extends Rows {
  size: number;
  /** The coordinate that is always 1. */
  fixed: number;
  places: Float32Array;
  /** The prior's mean for each place, and its precision for each coordinate. */
  expected: Float32Array;
  precisions: Float64Array;
  traits: (Traits & { effects: Float64Array })[];
}

const STRONG = 0.7;

export function sidesOf(conversation: Conversation, ofWords: Float32Array[], draws: Draws): [Side, Side] {
  const { starts, statements, values, strengths } = conversation.votes;
  const levels = strengths
    ? values.map((value, at) => (Math.abs(strengths[at] as number) > STRONG ? 2 * value : value))
    : values;
  const byPerson = { starts, others: statements, levels };
  return [
    sideOf(byPerson, 0, [{ columns: ofWords, precision: 100, isLearnt: true }], draws),
    sideOf(transposed(byPerson, conversation.statements.length), 1, [], draws),
  ];
}

function sideOf(rows: Rows, fixed: number, more: Traits[], draws: Draws): Side {
  const size = rows.starts.length - 1;
  const traits = [
    { columns: [new Float32Array(size).fill(1)], precision: 2, isLearnt: false },
    { columns: habitsOf(rows), precision: 20, isLearnt: false },
    ...more,
  ];
  return {
    ...rows,
    size,
    fixed,
    places: new Float32Array(size * WIDTH).map((_, at) => (at % WIDTH === fixed ? 1 : 0.1 * draws.normal())),
    expected: new Float32Array(size * WIDTH),
    precisions: new Float64Array(WIDTH).map((_, k) => (k >= BIASES && fixed === 1 ? 1 + k : 2)),
    traits: traits.map((each) => ({ ...each, effects: new Float64Array(each.columns.length * WIDTH) })),
  };
}

function transposed({ starts, others, levels }: Rows, size: number): Rows {
  const next = new Int32Array(size + 1);
  for (const other of others) next[other + 1] = (next[other + 1] as number) + 1;
  for (let row = 0; row < size; row++) next[row + 1] = (next[row + 1] as number) + (next[row] as number);
  const turned = { starts: next.slice(), others: new Int32Array(others.length), levels: new Int8Array(others.length) };
  for (let row = 0; row + 1 < starts.length; row++) {
    for (let at = starts[row] as number; at < (starts[row + 1] as number); at++) {
      const to = next[others[at] as number] as number;
      next[others[at] as number] = to + 1;
      turned.others[to] = row;
      turned.levels[to] = levels[at] as number;
    }
  }
  return turned;
}

/** How many votes each row has, and how many are passes. Reading a pass as a middling view predicted worse. */
function habitsOf({ starts, levels }: Rows): Float32Array[] {
  const passesIn = (some: Int8Array): number => some.reduce((total, level) => total + Number(level === 0), 0);
  const usual = passesIn(levels) / Math.max(1, levels.length);
  const rows = range(starts.length - 1).map((row) => levels.subarray(starts[row], starts[row + 1]));
  const byRow = (measure: (own: Int8Array) => number): Float32Array =>
    standardised(rows.map((own) => (own.length > 0 ? measure(own) : null)));
  return [
    byRow((own) => Math.log(2 + own.length)),
    byRow((own) => Math.sqrt((passesIn(own) + 3 * usual) / (own.length + 3))),
  ];
}

/** A column that hardly varies stays near 0, and so does a row that has no value. */
function standardised(column: readonly (number | null)[]): Float32Array {
  const known = column.filter((value) => value !== null);
  const middle = mean(known);
  const deviation = Math.sqrt(mean(known.map((value) => (value - middle) ** 2)) + 0.01);
  return Float32Array.from(column, (value) => ((value ?? middle) - middle) / deviation);
}
