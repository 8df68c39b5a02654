import { groupBy, ranked } from "../../../maths/lists.ts";
import { mean, rounded, sum, wilson } from "../../../maths/statistics.ts";
import type { Verdict } from "../../../report/audit/shape.ts";
import { count, list, percent } from "../../../report/phrases.ts";
import { amongMany, betaBinomialTail, LEVEL } from "../chance.ts";
import { clipped, exhibit, howOften, sentences } from "../phrases.ts";

export const check = "said-and-voted";

/** `usual` is the most that honest changes of mind, and faults in the reading, are taken to explain. */
const KINDS = {
  own: { name: "the voter's own words", usual: 0.1 },
  twin: { name: "a near copy of the voter's own statement", usual: 0.35 },
  read: { name: "something that the voter's words support or oppose", usual: 0.4 },
};

/** A vote for or against something on which the voter had spoken. */
export interface Trial {
  seat: string;
  kind: keyof typeof KINDS;
  said: string;
  votedOn: string;
  isFor: boolean;
  isAtOdds: boolean;
}

/** People differ in how steady they are, as much as if each had a record of so many earlier votes. */
const STEADINESS = 20;
const FEWEST = 2;

const oddsIn = (trials: readonly Trial[]): number => sum(trials.map(({ isAtOdds }) => Number(isAtOdds)));

/** Those who go against their words in half their votes or more, and far more often than the others do. */
export function standoutsIn(trials: readonly Trial[]): { seat: string; own: Trial[]; chance: number }[] {
  const kinds = new Map(
    Array.from(
      groupBy(trials, ({ kind }) => kind),
      ([kind, all]) => [kind, [oddsIn(all), all.length]],
    ),
  );
  const seats = [...groupBy(trials, ({ seat }) => seat)].filter(([, own]) => own.length >= FEWEST);
  const found = seats.flatMap(([seat, own]) => {
    const odds = oddsIn(own);
    if (odds < Math.max(FEWEST, own.length / 2)) return [];
    const mine = groupBy(own, ({ kind }) => kind);
    const rate = mean(
      own.map(({ kind }) => {
        const [[hits = 0, all = 0] = [], same = []] = [kinds.get(kind), mine.get(kind)];
        return (hits - oddsIn(same) + KINDS[kind].usual) / (all - same.length + 4);
      }),
    );
    const chance = amongMany(
      betaBinomialTail(odds, own.length, STEADINESS * rate, STEADINESS * (1 - rate)),
      seats.length,
    );
    return chance < LEVEL ? [{ seat, own, chance }] : [];
  });
  return ranked(found, ({ chance }) => -chance);
}

/** Only those who stand out are named, since the others' votes are private. */
export function verdictOn(trials: readonly Trial[], nameOf: (seat: string) => string): Verdict {
  const standouts = standoutsIn(trials);
  const kinds = Array.from(
    groupBy(trials, ({ kind }) => kind),
    ([kind, all]) => {
      const voters = new Set(all.flatMap(({ seat, isAtOdds }) => (isAtOdds ? [seat] : []))).size;
      const isRife = voters > FEWEST && wilson(oddsIn(all), all.length).low > KINDS[kind].usual;
      return { kind, odds: oddsIn(all), votes: all.length, isRife };
    },
  );
  const told = standouts.map(({ seat, own }) => `${nameOf(seat)} (${oddsIn(own)} of ${count(own.length, "vote")})`);
  const rows = standouts.flatMap(({ seat, own }) =>
    own
      .filter(({ isAtOdds }) => isAtOdds)
      .map(({ said, votedOn, isFor }) => [
        nameOf(seat),
        clipped(said, 400),
        `${isFor ? "For" : "Against"}: ${clipped(votedOn)}`,
      ]),
  );
  return {
    check,
    flagged: standouts.length > 0 || kinds.some(({ isRife }) => isRife),
    evidence: sentences(
      ...kinds.map(({ kind, odds, votes, isRife }) => {
        const rate = `Of ${count(votes, "vote")} on ${KINDS[kind].name}, ${odds} went the other way (${percent(odds / votes)})`;
        return isRife ? `${rate}, which is more than changes of mind usually explain.` : `${rate}.`;
      }),
      standouts[0]
        ? `${list(told, 5)} did so far more often than the others. Chance gives ${standouts.length > 1 ? "the first" : "that"} ${howOften(standouts[0].chance)}. People may also change their minds.`
        : "Nobody did so clearly more often than the others.",
    ),
    exhibits: exhibit("The votes of those who stand out.", ["Who", "Said", "Voted"], rows),
    figures: {
      kinds: kinds.map(({ kind, odds, votes }) => ({ kind, votes, atOdds: odds })),
      standouts: standouts.map(({ seat, own, chance }) => ({
        seat,
        votes: own.length,
        atOdds: oddsIn(own),
        chance: rounded(chance, 5),
      })),
    },
  };
}
