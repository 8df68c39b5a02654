import type { Random } from "./random.ts";

/** A figure with its 95% interval. */
export interface Interval {
  value: number;
  low: number;
  high: number;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The mean of no values is 0. */
export function mean(values: readonly number[]): number {
  return values.length === 0 ? 0 : sum(values) / values.length;
}

export const meanOrNull = (values: readonly number[]): number | null => (values.length > 0 ? mean(values) : null);

export function rounded(value: number, places = 3): number {
  return Number(value.toFixed(places));
}

/** A percentile bootstrap over independent units, such as people. */
export function bootstrap<T>(units: readonly T[], measure: (units: readonly T[]) => number, random: Random): Interval {
  const draws = Array.from({ length: 2000 }, () =>
    measure(units.map(() => units[Math.floor(random() * units.length)] as T)),
  ).sort((a, b) => a - b);
  return { value: measure(units), low: draws[49] as number, high: draws[1950] as number };
}

/**
 * Shares `size` places among strata in proportion to their sizes, by Adams's divisor method, which gives every
 * stratum a place before any gets a second.
 */
export function apportion(sizes: readonly number[], size: number): number[] {
  const places = sizes.map(() => 0);
  for (let given = 0; given < Math.min(size, sum(sizes)); given++) {
    const claims = sizes.map((whole, index) => {
      const held = places[index] as number;
      return held >= whole ? -1 : whole / (held + 1e-9);
    });
    const next = claims.indexOf(Math.max(...claims));
    places[next] = (places[next] as number) + 1;
  }
  return places;
}

/** The widest 95% margin that a share can have in a stratified sample drawn without replacement (Cochran, 1977). */
export function marginOfError(strata: readonly { size: number; sampled: number }[]): number {
  const whole = sum(strata.map(({ size }) => size));
  const variance = sum(
    strata.map(({ size, sampled }) =>
      sampled >= size
        ? 0
        : ((size / whole) ** 2 * 0.25 * (size - sampled)) / Math.max(size - 1, 1) / Math.max(sampled, 1),
    ),
  );
  return 1.96 * Math.sqrt(variance);
}

/** Wilson's (1927) interval for a share, which stays within 0 and 1 however few the trials. It needs one or more. */
export function wilson(successes: number, trials: number): Interval {
  const z = 1.96;
  const centre = (successes + z ** 2 / 2) / (trials + z ** 2);
  const margin = (z * Math.sqrt((successes * (trials - successes)) / trials + z ** 2 / 4)) / (trials + z ** 2);
  const value = successes / trials;
  return { value, low: successes === 0 ? 0 : centre - margin, high: successes === trials ? 1 : centre + margin };
}

/** The chance that Student's t lies within ±√df·tan(angle), by its finite series for whole degrees of freedom. */
function tWithin(angle: number, df: number): number {
  const isOdd = df % 2 === 1;
  let term = isOdd ? Math.cos(angle) : 1;
  let series = 0;
  for (let power = df % 2; power <= df - 2; power += 2) {
    series += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  return isOdd ? (2 / Math.PI) * (angle + Math.sin(angle) * series) : Math.sin(angle) * series;
}

const criticals = new Map<number, number>();

/** How many standard errors a 95% interval reaches on each side. */
export function criticalT(df: number): number {
  if (!criticals.has(df)) {
    let angle = Math.PI / 4;
    for (let step = angle / 2; step > 1e-13; step /= 2) angle += tWithin(angle, df) < 0.95 ? step : -step;
    criticals.set(df, Math.sqrt(df) * Math.tan(angle));
  }
  return criticals.get(df) as number;
}

/** Student's interval for a mean. It needs two values or more. With few, a percentile bootstrap is far too narrow. */
export function student(values: readonly number[]): Interval {
  const [value, { length }] = [mean(values), values];
  const variance = sum(values.map((one) => (one - value) ** 2)) / (length - 1);
  const margin = criticalT(length - 1) * Math.sqrt(variance / length);
  return { value, low: value - margin, high: value + margin };
}

/**
 * For the difference of two shares in pairs, of which `gains` went from no to yes and `losses` the other way. One of
 * each is added (Bonett and Price's adjustment), so a few pairs that all agree do not look certain.
 */
export function pairedShares(gains: number, losses: number, pairs: number): Interval {
  const [up, down] = [(gains + 1) / (pairs + 2), (losses + 1) / (pairs + 2)];
  const margin = 1.96 * Math.sqrt((up + down - (up - down) ** 2) / (pairs + 2));
  return {
    value: (gains - losses) / pairs,
    low: Math.max(-1, up - down - margin),
    high: Math.min(1, up - down + margin),
  };
}

/** The middle value, or the upper of the two. The median of no values is 0. */
export function median(values: readonly number[]): number {
  return Float64Array.from(values).sort()[values.length >> 1] ?? 0;
}

/** 0 up to `from`, 1 from `to` on, and a straight line between. */
export const ramp = (value: number, from: number, to: number): number =>
  Math.min(1, Math.max(0, (value - from) / (to - from)));
