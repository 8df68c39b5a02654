import { groupBy, ranked, uniqueBy } from "../../../maths/lists.ts";
import { rounded, sum, wilson } from "../../../maths/statistics.ts";
import type { Verdict } from "../../../report/audit/shape.ts";
import { count, list, percent } from "../../../report/phrases.ts";
import { clipped, exhibit, howOften, sentences } from "../../phrases.ts";
import { amongMany, betaBinomialTail, LEVEL } from "../chance.ts";

export const check = "said-and-voted";

/** `usual` is the most that honest changes of mind, and faults in the reading, are taken to explain. */
const KINDS = {
  own: { unit: "vote", what: "on the voter's own words", fault: "went against them", usual: 0.1 },
  twin: { unit: "vote", what: "on a near copy of the voter's words", fault: "went against them", usual: 0.15 },
  company: {
    unit: "statement",
    what: "on which voters divide",
    fault: "came from someone who votes like its opponents",
    usual: 0.15,
  },
};

/** Something that a voter said, beside how they voted. */
export interface Trial {
  seat: string;
  kind: keyof typeof KINDS;
  said: string;
  voted: string;
  isAtOdds: boolean;
}

export const voteInWords = (isFor: boolean, label: string): string => `${isFor ? "For" : "Against"}: ${label}`;

/** People differ in how steady they are, as much as if each had a record of so many earlier votes. */
const STEADINESS = 20;
const FEWEST = 2;
/** Toward the rate among everyone, nobody counts for more trials. */
const MOST_WEIGHT = 4;

const oddsIn = (trials: readonly Trial[]): number => sum(trials.map(({ isAtOdds }) => Number(isAtOdds)));

/** Those who go against their words in half their trials of a kind or more, and far more often than the others do. */
function standoutsIn(trials: readonly Trial[]): { seat: string; own: Trial[]; chance: number }[] {
  const tested = [...groupBy(trials, ({ kind }) => kind)].flatMap(([kind, all]) => {
    const odds = oddsIn(all);
    return [...groupBy(all, ({ seat }) => seat)]
      .filter(([, own]) => own.length >= FEWEST)
      .map(([seat, own]) => ({
        seat,
        own,
        rate: (odds - oddsIn(own) + 2 * KINDS[kind].usual) / (all.length - own.length + 4),
      }));
  });
  const found = tested.flatMap(({ seat, own, rate }) => {
    if (oddsIn(own) < Math.max(FEWEST, own.length / 2)) return [];
    const tail = betaBinomialTail(oddsIn(own), own.length, STEADINESS * rate, STEADINESS * (1 - rate));
    const chance = amongMany(tail, tested.length);
    return chance < LEVEL ? [{ seat, own, chance }] : [];
  });
  return uniqueBy(
    ranked(found, ({ chance }) => -chance),
    ({ seat }) => seat,
  );
}

/** Only those who stand out are named, since the others' votes are private. One who posted unnamed has no name. */
export function verdictOn(trials: readonly Trial[], nameOf: (seat: string) => string | undefined): Verdict {
  const standouts = standoutsIn(trials);
  const called = (seat: string): string => nameOf(seat) ?? "A participant";
  const kinds = Array.from(
    groupBy(trials, ({ kind }) => kind),
    ([kind, all]) => {
      const people = [...groupBy(all, ({ seat }) => seat).values()];
      const weights = people.map(({ length }) => Math.min(length, MOST_WEIGHT));
      const odds = people.map((own, at) => ((weights[at] as number) * oddsIn(own)) / own.length);
      const isRife = odds.filter(Boolean).length > FEWEST && wilson(sum(odds), sum(weights)).low > KINDS[kind].usual;
      return { kind, odds: oddsIn(all), votes: all.length, isRife };
    },
  );
  const told = standouts.map(({ seat, own }) => `${called(seat)} (${oddsIn(own)} of ${own.length})`);
  const rows = standouts.flatMap(({ seat, own }) =>
    own.filter(({ isAtOdds }) => isAtOdds).map(({ said, voted }) => [called(seat), clipped(said, 400), clipped(voted)]),
  );
  return {
    check,
    flagged: standouts.length > 0 || kinds.some(({ isRife }) => isRife),
    evidence: sentences(
      ...kinds.map(({ kind, odds, votes, isRife }) => {
        const { unit, what, fault } = KINDS[kind];
        const rate = `Of ${count(votes, unit)} ${what}, ${odds} ${fault} (${percent(odds / votes)})`;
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
        seat: nameOf(seat) === undefined ? null : seat,
        votes: own.length,
        atOdds: oddsIn(own),
        chance: rounded(chance, 5),
      })),
    },
  };
}
