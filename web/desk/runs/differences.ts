import { diffArrays } from "diff";

/** The items of two lists, paired by name and in order. One that only one list has stands alone. */
export function paired<Item>(
  left: readonly Item[],
  right: readonly Item[],
  nameOf: (item: Item) => string,
): [Item | undefined, Item | undefined][] {
  const [lefts, rights] = [[...left], [...right]];
  return diffArrays(left.map(nameOf), right.map(nameOf)).flatMap(({ value, added, removed }) =>
    value.map((): [Item | undefined, Item | undefined] => [
      added ? undefined : lefts.shift(),
      removed ? undefined : rights.shift(),
    ]),
  );
}
