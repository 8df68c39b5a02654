import { groupBy, ranked } from "../../../maths/lists.ts";
import type { Random } from "../../../maths/random.ts";
import { mean, student } from "../../../maths/statistics.ts";
import { countsOf, talliesOf, tallyOf, without } from "../../../opinion/map/counts.ts";
import type { Counts } from "../../../opinion/map/shape.ts";
import { type Conversation, isInPlay } from "../../../opinion/votes/conversation.ts";
import type { Camp } from "../../../report/proceedings/camps.ts";
import { amongMany, chanceOfMean, LEVEL } from "../chance.ts";

/** The group on which something fell hardest. */
export interface Burden {
  camp: Camp;
  /** Those of its people who count, their mean share, and that of the others. */
  size: number;
  own: number;
  others: number;
  chance: number;
  isUneven: boolean;
}

const FEWEST = 2;
const LEAST_GAP = 0.15;

/**
 * `shares` says how much of each person's part was lost. People are the unit, so one person's fifty removed posts
 * are one case. Nothing if fewer than two groups have people who count.
 */
export function burdenOf(
  shares: ReadonlyMap<string, number>,
  camps: readonly Camp[],
  random: Random,
): Burden | undefined {
  const values = camps.map(({ members }) => members.flatMap((id) => shares.get(id) ?? []));
  const all = values.flat();
  const tested = camps.flatMap((camp, at) => {
    const [mine, rest] = [values[at] as number[], values.toSpliced(at, 1).flat()];
    if (mine.length < FEWEST || rest.length < FEWEST) return [];
    const [own, others] = [mean(mine), mean(rest)];
    return [
      { camp, size: mine.length, own, others, chance: own > others ? chanceOfMean(all, mine.length, own, random) : 1 },
    ];
  });
  const [worst] = ranked(tested, ({ chance }) => -chance);
  if (!worst) return undefined;
  const chance = amongMany(worst.chance, tested.length);
  return { ...worst, chance, isUneven: chance < LEVEL && worst.own - worst.others >= LEAST_GAP };
}

/** The share of each author's statements that a moderator removed. */
export function removalsIn({ statements }: Conversation, but: ReadonlySet<number>): Map<string, number> {
  const written = statements.filter(({ author }, at) => author !== null && !but.has(at));
  return new Map(
    Array.from(
      groupBy(written, ({ author }) => author as string),
      ([author, own]) => [author, mean(own.map(({ moderated }) => Number(moderated === -1)))],
    ),
  );
}

const FEWEST_SEEDS = 6;
const FEWEST_VOTES = 3;
const LEAST_TILT = 0.3;

/** The group that agrees with the host's statements most beyond the others, and the two rates of agreement. */
export function tiltOf(
  conversation: Conversation,
  seeds: ReadonlySet<number>,
  camps: readonly Camp[],
): (Pick<Burden, "camp" | "own" | "others" | "isUneven"> & { seeds: number }) | undefined {
  const { people, statements, votes } = conversation;
  const campOf = new Map(camps.flatMap(({ members }, at) => members.map((id) => [id, at])));
  const tallies = talliesOf(
    votes,
    statements.length,
    people.map((id) => campOf.get(id) ?? -1),
    camps.length,
  );
  const everyone = tallyOf(votes, statements.length);
  const rateOf = ({ agree, disagree }: Counts): number =>
    agree + disagree < FEWEST_VOTES ? Number.NaN : agree / (agree + disagree);
  const inPlay = [...seeds].filter((at) => statements[at] && isInPlay(statements[at]));
  const tilts = camps.flatMap((camp, group) => {
    const rates = inPlay
      .map((at) => {
        const own = countsOf(tallies[group] as Int32Array, at);
        return [rateOf(own), rateOf(without(countsOf(everyone, at), own))] as const;
      })
      .filter(([own, others]) => !Number.isNaN(own + others));
    // Against a small group that rejects everything, any statements would seem to favour the rest.
    const rest = 1 - camp.members.length / campOf.size;
    if (rates.length < FEWEST_SEEDS || Math.min(rest, 1 - rest) < 0.15) return [];
    const gap = student(rates.map(([own, others]) => own - others));
    const [own, others] = [mean(rates.map(([one]) => one)), mean(rates.map(([, one]) => one))];
    return [{ camp, own, others, seeds: rates.length, isUneven: gap.value >= LEAST_TILT && gap.low > LEAST_TILT / 2 }];
  });
  return ranked(tilts, ({ own, others, isUneven }) => Number(isUneven) + own - others)[0];
}
