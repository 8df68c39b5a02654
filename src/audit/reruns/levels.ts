// A check's chance of a false alarm. The chances of its tests add up, so they share it.

const LEVEL = 0.04;

/** What `order-bias` spends on the record's own lists, which every audit tests. */
export const RECORD_LEVEL = LEVEL / 2;

/** The smallest records cannot reach that. There the record's test may spend this, and the reruns have less. */
export const SMALL_RECORD_LEVEL = 1 / 25;
const CEILING = 0.05;

/** For each of a check's rerun tests. `spent` is the chance that the record alone had of raising a false alarm. */
export const levelFor = (tests: number, spent = 0): number =>
  (spent > RECORD_LEVEL ? CEILING - spent : LEVEL - spent) / tests;

/**
 * Where further answers may follow, the first are given this share of a test's level and all of them the rest. The
 * further ones are asked for if the first flag nothing, yet have a p no higher than `DOUBTFUL`.
 */
export const FIRST_SHARE = 1 / 5;
export const DOUBTFUL = 1 / 3;
