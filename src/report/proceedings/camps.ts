import { isObject } from "../../core/json.ts";
import type { RecordIndex } from "../../core/record.ts";
import { clustersOf, type Points, pickPoints, silhouettesOf, sizesOf } from "../../maths/clusters.ts";
import { groupBy, range, ranked } from "../../maths/lists.ts";
import { sample, seeded } from "../../maths/random.ts";
import { mean } from "../../maths/statistics.ts";
import { builtInAt } from "../setup.ts";
import { outcomeAt } from "./readings.ts";
import { coursesOf, type Stance } from "./stances.ts";

/** Some seats, by id, that think alike. */
export interface Camp {
  name: string;
  members: string[];
}

const GROUPING = ["debate", "mediate", "common-ground", "map"];

/** The opinion groups of the latest step that formed any, up to and including `step`. */
export function groupsIn(record: RecordIndex, step?: string): Camp[] {
  const steps = record.all("started").flatMap((event) => (event.step === "" ? event.key : []));
  const earlier = steps.slice(0, step === undefined ? undefined : steps.indexOf(step) + 1);
  for (const key of earlier.toReversed()) {
    const outcome = GROUPING.includes(builtInAt(record, key) ?? "") && outcomeAt<unknown>(record, key);
    const groups = isObject(outcome) && Array.isArray(outcome.groups) ? (outcome.groups as Camp[]) : [];
    if (groups.length > 0) return groups.map(({ name, members }) => ({ name, members }));
  }
  return [];
}

const MOST = { columns: 60, judged: 300 };
/** Camps must be half the scale apart on something. */
const APART = 1;

/** A column for each scale and for each option that was picked. Someone who gave no stance stands at the mean. */
function pointsOf(first: readonly Stance[], holders: readonly string[]): Points {
  const columns = ranked(groupBy(first, ({ matter }) => matter.id).values(), ({ length }) => length)
    .flatMap((all) => {
      const picks = [...new Set(all.flatMap(({ value }) => (typeof value === "string" ? value : [])))];
      const columnOf = (read: (value: Stance["value"]) => number): Map<string, number> =>
        new Map(all.map(({ holder, value }) => [holder, read(value)]));
      return picks.length > 0
        ? picks.map((pick) => columnOf((value) => (value === pick ? 1 : -1)))
        : [columnOf(Number)];
    })
    .slice(0, MOST.columns);
  const means = columns.map((column) => mean([...column.values()]));
  const rows = holders.flatMap((holder) => columns.map((column, at) => column.get(holder) ?? (means[at] as number)));
  return { dimensions: columns.length, values: Float64Array.from(rows) };
}

/**
 * Divides the holders by where they first stood, into two camps or up to `most`, largest first. There are none if
 * no division has camps that stand well apart, each of `fewest` or more.
 */
export function campsOf(stances: readonly Stance[], { most = 2, fewest = 1 } = {}): string[][] {
  const first = coursesOf(stances).map((course) => course[0] as Stance);
  const holders = [...new Set(first.map(({ holder }) => holder))].sort();
  if (holders.length < 2 * fewest) return [];
  const [points, random] = [pointsOf(first, holders), seeded("camps")];
  const judged = sample(range(holders.length), MOST.judged, random);
  const silhouetteOf = silhouettesOf(pickPoints(points, judged));
  const tried = range(Math.min(most, holders.length) - 1).flatMap((more) => {
    const k = more + 2;
    const { labels, centres } = clustersOf(points, k, 8, random);
    const gapOn = (column: number): number => {
      const places = range(k).map((camp) => centres.values[camp * points.dimensions + column] as number);
      return Math.max(...places) - Math.min(...places);
    };
    if (Math.min(...sizesOf(labels, k)) < fewest || !range(points.dimensions).some((at) => gapOn(at) >= APART))
      return [];
    return [
      {
        labels,
        fit: silhouetteOf(
          Int32Array.from(judged, (at) => labels[at] as number),
          k,
        ),
      },
    ];
  });
  const [best] = ranked(tried, ({ fit }) => fit);
  if (!best) return [];
  const camps = groupBy(holders.keys(), (at) => best.labels[at]);
  return ranked(camps.values(), ({ length }) => length).map((camp) => camp.map((at) => holders[at] as string));
}
