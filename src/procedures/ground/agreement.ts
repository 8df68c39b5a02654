import { type Option, type RatingForm, rating } from "../../core/forms.ts";
import type { Table } from "../../core/procedure.ts";
import { ERASED } from "../../core/record.ts";
import { type Quote, type Words, within } from "../../core/words.ts";
import { ranked, uniqueBy } from "../../maths/lists.ts";
import { shuffled } from "../../maths/random.ts";
import { type Shift, shiftOf } from "../../opinion/agreement.ts";
import type { Said } from "../mediate/from-opinions.ts";
import type { Group } from "../opinions/delegates.ts";
import { standalone } from "../opinions/voices.ts";
import { peopleAt } from "./opinions.ts";
import * as say from "./prompts.ts";
import type { Settings } from "./settings.ts";

/** A count of fewer people would give their answers away. */
export const FEWEST = 3;

/** Ratings are referred to, so that no outcome holds them and erasing takes them away. */
export interface Baseline {
  items: Words[];
  answers: { seat: string; quote: Quote }[];
}

export type Agreement = Shift & { items: Words[] };

export const typicalOf = (table: Table, groups: readonly Group[]): Words[] =>
  groups.flatMap(({ typical }) => typical.slice(0, 1).map(({ quote }) => standalone(table, quote)));

/** The items whose authors have not been erased. Each keeps its id, so its first ratings still count. */
export const itemsLeft = (table: Table, items: readonly Words[]): Option[] =>
  items.flatMap((label, index) => (table.spell(label).includes(ERASED) ? [] : { id: String(index + 1), label }));

export const itemsForm = (table: Table, items: readonly Words[]): RatingForm =>
  rating(itemsLeft(table, items), { prompt: say.POINTS });

/** People rate what each group typically said, then the points that are most contested. Null if too little to measure. */
export async function askBefore(
  table: Table,
  { points, wordsOf }: Said,
  groups: readonly Group[],
  { items: most }: Settings,
): Promise<Baseline | null> {
  const contested = ranked(
    points.filter(({ quality }) => quality > 0),
    (point) => Math.min(point.for.length, point.against.length),
  );
  const isRemoved = await table.removals("removed");
  const standing = [...typicalOf(table, groups), ...contested.map(wordsOf)].filter((item) => !isRemoved(item));
  const distinct = uniqueBy(standing, (item) => table.spell(item));
  const items = shuffled(distinct.slice(0, most), table.random("order"));
  const people = peopleAt(table);
  if (itemsLeft(table, items).length < 2 || people.length < FEWEST) return null;
  const { answers } = await table.askAll("before", people, itemsForm(table, items), {
    title: say.BEFORE,
    show: [{ kind: "text", text: say.ONLY_TOTALS }],
  });
  return answers.length < FEWEST
    ? null
    : { items, answers: answers.map(({ seat, quote }) => ({ seat: seat.id, quote })) };
}

/** Among those who answered both times, since a change in who answers is no change of mind. */
export function agreementSince(
  table: Table,
  { items, answers }: Baseline,
  after: Baseline["answers"],
): Agreement | null {
  const left = itemsLeft(table, items);
  const later = new Map(after.map(({ seat, quote }) => [seat, quote]));
  const pairs = answers.flatMap(({ seat, quote }) => {
    const both = [quote, later.get(seat)].filter((one) => one !== undefined && table.spell(one) !== ERASED) as Quote[];
    const read = (one: Quote): number[] => left.map(({ id }) => Number(table.spell(within(one, id))));
    return both.length === 2 ? [both.map(read) as [number[], number[]]] : [];
  });
  if (pairs.length < FEWEST) return null;
  const [first, second] = [pairs.map(([one]) => one), pairs.map(([, one]) => one)];
  return { items: left.map(({ label }) => label), ...shiftOf(first, second, table.random("agreement")) };
}
