import { hash } from "node:crypto";

/** Seeded chance: each call gives the next number in [0, 1). */
export type Random = () => number;

/** The same keys always give the same stream. The generator is Doty-Humphrey's sfc32, started from their hash. */
export function seeded(...keys: readonly (string | number)[]): Random {
  const digest = hash("sha256", JSON.stringify(keys), "buffer");
  let a = digest.readInt32LE(0);
  let b = digest.readInt32LE(4);
  let c = digest.readInt32LE(8);
  let counter = digest.readInt32LE(12);
  return () => {
    counter = (counter + 1) | 0;
    const result = (a + b + counter) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + result) | 0;
    return (result >>> 0) / 2 ** 32;
  };
}

/** A whole number, either end included. */
export const between = (least: number, most: number, random: Random): number =>
  least + Math.floor(random() * (most - least + 1));

/** There must be at least one. */
export const oneOf = <T>(items: readonly T[], random: Random): T => items[Math.floor(random() * items.length)] as T;

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  return items
    .map((item) => ({ item, lot: random() }))
    .sort((a, b) => a.lot - b.lot)
    .map(({ item }) => item);
}

/** At most `size` of the items, each as likely as any other, in their first order. */
export function sample<T>(items: readonly T[], size: number, random: Random): T[] {
  let wanted = size;
  return items.filter((_, index) => random() * (items.length - index) < wanted && wanted-- > 0);
}
