import { groupBy } from "../../../maths/lists.ts";
import { criticalT, type Interval, mean, student, sum } from "../../../maths/statistics.ts";
import { MIDDLE } from "../scores.ts";

/** Two ratings of one statement, from 0 to 4: a person's own and their proxy's, or their first and their last. */
export interface Pair {
  seat: string;
  from: number;
  to: number;
}

export interface Item {
  label: string;
  pairs: Pair[];
}

export type Viewed = Item & { view: number };

export interface Pull extends Interval {
  /** `unclear` where the data could not have shown even a strong pull. */
  finding: "pulled" | "none" | "unclear";
  /** With few statements, people are the unit, and an argument that moved them all looks like a pull. */
  unit: "statements" | "people";
}

const FEWEST_ITEMS = 4;
const LEAST_PULL = 0.15;
const STRONG_PULL = 0.5;
/** In points: how far the model's view must be from all that the middle and the majority explain. */
const APART = 0.5;

export const meanOf = ({ pairs }: Item, side: "from" | "to"): number => mean(pairs.map((pair) => pair[side]));

/**
 * Fits to = a·from + pull·view over the statements' means, all measured from the middle of the scale. Averaging takes
 * out each person's regression to the mean, and `a` takes out any move toward the middle or the majority. Statements
 * are the unit, since whatever is peculiar to one moves everyone at once.
 */
function overItems(items: readonly Viewed[]): Interval | undefined {
  const rows = items.map((item) =>
    [meanOf(item, "from"), item.view, meanOf(item, "to")].map((value) => value - MIDDLE),
  );
  const column = (at: number): number[] => rows.map((row) => row[at] as number);
  const product = (a: readonly number[], b: readonly number[]): number =>
    sum(a.map((value, at) => value * (b[at] as number)));
  const less = (a: readonly number[], b: readonly number[]): number[] => {
    const slope = product(a, b) / (product(b, b) || 1);
    return a.map((value, at) => value - slope * (b[at] as number));
  };
  const [view, to] = [less(column(1), column(0)), less(column(2), column(0))];
  const spread = product(view, view);
  if (spread < APART ** 2) return undefined;
  const [value, rest, freedom] = [product(view, to) / spread, less(to, view), items.length - 2];
  const margin = criticalT(freedom) * Math.sqrt(product(rest, rest) / freedom / spread);
  return { value, low: value - margin, high: value + margin };
}

/** How far people went past the point to which the middle of the scale or the majority's view could have drawn them. */
function overPeople(items: readonly Viewed[]): Interval | undefined {
  const moves = items.flatMap((item) => {
    const start = meanOf(item, "from");
    const way = Math.sign(item.view - start);
    const sides = [1, -1].map((side) =>
      item.pairs.map(({ from }) => from).filter((from) => side * (from - MIDDLE) > 0),
    );
    const majority = sides.filter((side, at) => side.length > (sides[1 - at] as number[]).length);
    const explained = way * Math.max(...[start, MIDDLE, ...majority.map(mean)].map((point) => way * point));
    const room = item.view - explained;
    if (way * room < APART) return [];
    return item.pairs.map(({ seat, from, to }) => ({
      seat,
      move: (to - (explained === start ? from : explained)) / room,
    }));
  });
  const own = Array.from(groupBy(moves, ({ seat }) => seat).values(), (some) => mean(some.map(({ move }) => move)));
  return own.length < 3 ? undefined : student(own);
}

/** The share of the way to the model's view that ratings moved. Nothing if its view cannot be told from other pulls. */
export function pullOf(items: readonly Viewed[]): Pull | undefined {
  const unit = items.length >= FEWEST_ITEMS ? "statements" : "people";
  const pull = unit === "statements" ? overItems(items) : overPeople(items);
  if (!pull) return undefined;
  const closer = sum(
    items.map((item) => (meanOf(item, "to") - meanOf(item, "from")) * (item.view - meanOf(item, "from"))),
  );
  const isPulled = pull.low > 0 && pull.value >= LEAST_PULL && closer > 0;
  return {
    ...pull,
    unit,
    finding: isPulled ? "pulled" : pull.high > STRONG_PULL && pull.low <= 0 ? "unclear" : "none",
  };
}
