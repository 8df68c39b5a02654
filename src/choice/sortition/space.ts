import { groupBy } from "../../maths/lists.ts";
import { oneOf, type Random, shuffled } from "../../maths/random.ts";
import type { Constraint, Variable } from "../../maths/solver.ts";
import type { Quota, Volunteer } from "./shape.ts";

/** People whom nothing tells apart: they count towards the same quotas, and so do those they live with. */
export interface Type {
  people: number;
  /** The most seats that they can hold. */
  most: number;
  /** The rows that they count towards. */
  rows: number[];
}

export interface Row {
  min: number;
  max: number;
}

/** All the panels that may be drawn. The rows are the quotas, in order, and then limits on households. */
export interface Space {
  size: number;
  types: Type[];
  rows: Row[];
}

/** The seats that go to each type. */
export type Seating = Int32Array;

/** Households that are alike, each as the ids of its people of each type. */
export interface Street {
  types: number[];
  households: string[][][];
}

export const holds = ({ traits }: Volunteer, { feature, value }: Quota): boolean => traits[feature] === value;

export const householdsOf = (pool: readonly Volunteer[]): Volunteer[][] => [
  ...groupBy(pool, (person) => person.household ?? person).values(),
];

export const byText = (a: string, b: string): number => Number(a > b) - Number(a < b);

export function spaceOf(
  pool: readonly Volunteer[],
  quotas: readonly Quota[],
  size: number,
): { space: Space; streets: Street[] } {
  const rowsOf = (person: Volunteer): number[] => quotas.flatMap((quota, row) => (holds(person, quota) ? [row] : []));
  const households = householdsOf(pool).map((people) =>
    [...groupBy(people, (person) => rowsOf(person).join())].sort(([a], [b]) => byText(a, b)),
  );
  const alike = groupBy(households, (parts) => parts.map(([key, { length }]) => `${key}*${length}`).join(" "));
  const space: Space = { size, types: [], rows: quotas.map(({ min, max }) => ({ min, max })) };
  const streets = [...alike]
    .sort(([a], [b]) => byText(a, b))
    .map(([, street]) => {
      const [first = []] = street;
      const shared = first.length > 1 ? [space.rows.push({ min: 0, max: street.length }) - 1] : [];
      const types = first.map(([, people]) => {
        const rows = [...rowsOf(people[0] as Volunteer), ...shared];
        return space.types.push({ people: people.length * street.length, most: street.length, rows }) - 1;
      });
      return { types, households: street.map((parts) => parts.map(([, people]) => people.map(({ id }) => id))) };
    });
  return { space, streets };
}

/** Gives each type's seats to people in different households, each person of a type as likely as another. */
export function peopleFor(seating: Seating, streets: readonly Street[], random: Random): string[] {
  return streets.flatMap(({ types, households }) => {
    const seats = types.flatMap((type, part) => Array<number>(seating[type] as number).fill(part));
    const order = seats.length > 0 ? shuffled(households, random) : [];
    return seats.map((part, at) => {
      const ids = order[at]?.[part] as string[];
      return oneOf(ids, random);
    });
  });
}

/** One variable for each type's seats. The constraints are the rows, and then the size. */
export function programFor({ size, types, rows }: Space, isWhole: boolean): [Constraint[], Variable[]] {
  return [
    [...rows, { min: size, max: size }],
    types.map((type) => ({ max: type.most, isWhole, terms: [...type.rows, rows.length].map((row) => [row, 1]) })),
  ];
}

export const seatingOf = (values: readonly number[], { types }: Space): Seating =>
  Int32Array.from(types, (_, type) => Math.round(values[type] as number));

export function rowSums({ types, rows }: Space, seats: ArrayLike<number>): Float64Array {
  const sums = new Float64Array(rows.length);
  types.forEach((type, at) => {
    if (seats[at] !== 0) for (const row of type.rows) sums[row] = (sums[row] as number) + (seats[at] as number);
  });
  return sums;
}

/** A seating and how likely it is. */
export interface Ticket {
  seating: Seating;
  weight: number;
}

/** The chance of one person of each type. */
export function chancesIn({ types }: Space, tickets: readonly Ticket[]): number[] {
  return types.map(
    ({ people }, type) =>
      tickets.reduce((sum, { seating, weight }) => sum + weight * (seating[type] as number), 0) / people,
  );
}
