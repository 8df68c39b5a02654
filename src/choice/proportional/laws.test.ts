import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compare, type Fraction, fraction, minus, ONE, over, plus, times, ZERO } from "../../maths/fraction.ts";
import { range } from "../../maths/lists.ts";
import { seeded, shuffled } from "../../maths/random.ts";
import { sum } from "../../maths/statistics.ts";
import { BallotBox } from "../election.ts";
import type { Outcome } from "../outcome.ts";
import { PROPORTIONAL_RULES } from "./rules.ts";

/** Each voter has a mark for every option, 0 for none. */
interface Case {
  voters: { marks: number[]; weight: number }[];
  costs: number[];
  budget?: number;
  seats: number;
  draw: number[];
}

function count(name: string, { voters, costs, budget, seats, draw }: Case): Outcome {
  const box = new BallotBox(voters.some(({ marks }) => marks.some((mark) => mark > 1)) ? "points" : "approval");
  for (const { marks, weight } of voters)
    box.add(
      range(marks.length).filter((at) => marks[at]),
      marks.filter(Boolean),
      weight,
    );
  const options = costs.map((cost, at) => ({ id: `${at}`, name: `${at}`, cost }));
  const rule = PROPORTIONAL_RULES.find((rule) => rule.name === name);
  return rule?.count({ title: "", options, ballots: box.finish(), budget }, { seats, draw }) as Outcome;
}

const winnersOf = (name: string, one: Case): number[] => count(name, one).winners.map(Number);

/** Small numbers, so that ties are common. Scaled up and nudged, they give gaps that floats cannot see. */
function cases(kind: "seats" | "budget", { topMark = 1, weightScale = 1, moneyScale = 1 } = {}): fc.Arbitrary<Case> {
  return fc
    .nat()
    .map((seed): Case => {
      const random = seeded(kind, seed);
      const upTo = (most: number): number => 1 + Math.floor(random() * most);
      const scaled = (most: number, scale: number): number => upTo(most) * scale + (scale > 1 ? upTo(2) - 1 : 0);
      const options = range(1 + upTo(6));
      const voters = range(upTo(8)).map(() => ({
        marks: options.map(() => (random() < 0.45 ? upTo(topMark) : 0)),
        weight: scaled(3, weightScale),
      }));
      const costs = options.map(() => (kind === "seats" ? 1 : random() < 0.05 ? 0 : scaled(5, moneyScale)));
      const budget = kind === "budget" ? scaled(14, moneyScale) : undefined;
      return { voters, costs, budget, seats: upTo(options.length), draw: shuffled(options, random) };
    })
    .filter(({ voters }) => voters.some(({ marks }) => marks.some(Boolean)));
}

const always = (arbitrary: fc.Arbitrary<Case>, check: (one: Case) => void, numRuns = 100): void =>
  fc.assert(fc.property(arbitrary, check), { seed: 1, numRuns });

const total = (fractions: Fraction[]): Fraction => fractions.reduce(plus, ZERO);
const costOf = ({ costs }: Case, options: number[]): number => sum(options.map((at) => costs[at] as number));
const weightOf = (voters: Case["voters"]): number => sum(voters.map(({ weight }) => weight));
const subsets = <T>(items: T[]): T[][] =>
  range(2 ** items.length).map((bits) => items.filter((_, at) => (bits >> at) & 1));
const supportOf = ({ voters }: Case, option: number): number =>
  sum(voters.map(({ marks, weight }) => weight * (marks[option] as number)));

/** The option with the lowest measure, by the stated tie-break. */
function first(one: Case, measures: [number, Fraction][]): [number, Fraction] | undefined {
  const order = (a: number, b: number): number =>
    supportOf(one, b) - supportOf(one, a) ||
    costOf(one, [a]) - costOf(one, [b]) ||
    one.draw.indexOf(a) - one.draw.indexOf(b);
  return measures.sort(([a, x], [b, y]) => compare(x, y) || order(a, b))[0];
}

function plainShares(one: Case, share: Fraction): { winners: number[]; spent: Fraction[] } {
  const purses = one.voters.map((voter) => ({ ...voter, money: share }));
  const winners: number[] = [];
  const priceOf = (option: number): [number, Fraction][] => {
    const cost = fraction(costOf(one, [option]));
    const value = ({ marks }: { marks: number[] }): Fraction => fraction(marks[option] as number);
    const backers = purses.filter(({ marks }) => marks[option]);
    backers.sort((a, b) => compare(over(a.money, value(a)), over(b.money, value(b))));
    for (const [at, poorest] of backers.entries()) {
      const given = total(backers.slice(0, at).map(({ money, weight }) => times(money, fraction(weight))));
      const rest = total(backers.slice(at).map((backer) => times(value(backer), fraction(backer.weight))));
      const rate = over(minus(cost, given), rest);
      if (compare(times(rate, value(poorest)), poorest.money) <= 0)
        return [[option, cost.top ? over(rate, cost) : ZERO]];
    }
    return [];
  };
  for (;;) {
    const open = one.draw.filter((at) => !winners.includes(at) && costOf(one, [at]) <= (one.budget ?? 1));
    const best = first(one, open.flatMap(priceOf));
    if (!best) return { winners, spent: purses.map(({ money }) => minus(share, money)) };
    winners.push(best[0]);
    for (const purse of purses) {
      const due = times(best[1], fraction(BigInt(costOf(one, [best[0]])) * BigInt(purse.marks[best[0]] as number)));
      purse.money = compare(due, purse.money) < 0 ? minus(purse.money, due) : ZERO;
    }
  }
}

function plainPhragmen(one: Case, { winners = [] as number[], spent = one.voters.map(() => ZERO) } = {}): number[] {
  const voters = one.voters.map((voter, at) => ({ ...voter, load: spent[at] as Fraction }));
  const loadWith = (option: number): [number, Fraction] => {
    const backers = voters.filter(({ marks }) => marks[option]);
    const carried = total([ONE, ...backers.map(({ load, weight }) => times(load, fraction(weight)))]);
    return [option, backers.length > 0 ? over(carried, fraction(weightOf(backers))) : fraction(99)];
  };
  while (winners.length < one.seats) {
    const [option, load] = first(one, one.draw.filter((at) => !winners.includes(at)).map(loadWith)) as [
      number,
      Fraction,
    ];
    winners.push(option);
    for (const voter of voters) if (voter.marks[option]) voter.load = load;
  }
  return winners;
}

const fundable = (one: Case): number[] =>
  one.draw.filter((at) => supportOf(one, at) > 0 && costOf(one, [at]) <= (one.budget as number));

function plainAddOne(one: Case): number[] {
  const budget = one.budget as number;
  const wanted = fundable(one).length;
  let winners: number[] = [];
  for (let share = fraction(budget, weightOf(one.voters)); winners.length < wanted; share = plus(share, ONE)) {
    const next = plainShares(one, share).winners;
    if (costOf(one, next) > budget) break;
    winners = next;
  }
  return winners;
}

describe.each([
  ["pav", cases("seats")],
  ["phragmen", cases("seats")],
  ["equal-shares", cases("seats", { topMark: 2 })],
  ["equal-shares", cases("budget", { topMark: 3 })],
  ["equal-shares-add1", cases("budget", { topMark: 2 })],
  ["greedy", cases("budget", { topMark: 3 })],
])("%s (%#)", (name, arbitrary) => {
  it("is blind to the order of the options and of the voters", () => {
    always(
      arbitrary,
      (one) => {
        const mirror = (at: number): number => one.costs.length - 1 - at;
        const voters = one.voters.map(({ marks, weight }) => ({ marks: marks.toReversed(), weight }));
        const mirrored = { ...one, voters, costs: one.costs.toReversed(), draw: one.draw.map(mirror) };
        const winners = winnersOf(name, one);
        expect(winnersOf(name, mirrored).map(mirror)).toEqual(winners);
        expect(winnersOf(name, { ...one, voters: one.voters.toReversed() })).toEqual(winners);
      },
      40,
    );
  });

  it("counts a weight as that many copies of the ballot", () => {
    always(
      arbitrary,
      (one) => {
        const voters = one.voters.flatMap(({ marks, weight }) => range(weight).map(() => ({ marks, weight: 1 })));
        expect(count(name, { ...one, voters })).toEqual(count(name, one));
      },
      40,
    );
  });

  it("fills the seats or keeps to the budget, and gives every loser a reason", () => {
    always(arbitrary, (one) => {
      const outcome = count(name, one);
      if (one.budget === undefined) expect(outcome.winners).toHaveLength(one.seats);
      else expect(costOf(one, outcome.winners.map(Number))).toBeLessThanOrEqual(one.budget);
      expect([...outcome.winners, ...Object.keys(outcome.whyNot)].sort()).toEqual(one.draw.map(String).sort());
      expect(JSON.stringify(outcome)).not.toMatch(/NaN|undefined|∞|Infinity/);
      expect(JSON.parse(JSON.stringify(outcome))).toEqual(outcome);
    });
  });

  it("shows a tie whenever the draw changes who wins", () => {
    always(
      arbitrary,
      (one) => {
        const [outcome, other] = [count(name, one), count(name, { ...one, draw: one.draw.toReversed() })];
        if (one.budget === undefined) expect(outcome.alternatives).toContainEqual(other.winners.toSorted());
        if (`${outcome.winners.toSorted()}` !== `${other.winners.toSorted()}`) expect(outcome.ties).not.toEqual([]);
      },
      150,
    );
  });
});

describe.each([
  ["small numbers", {}],
  ["huge weights", { weightScale: 1e14 }],
  ["huge sums", { moneyScale: 1e14 }],
])("with %s, the result is that of a plain count in fractions", (_, scales) => {
  it("for equal shares of a budget", () => {
    always(
      cases("budget", { topMark: 2, ...scales }),
      (one) => {
        const share = fraction(one.budget as number, weightOf(one.voters));
        expect(winnersOf("equal-shares", one)).toEqual(plainShares(one, share).winners);
      },
      250,
    );
  });

  it("for Phragmén, alone and after equal shares", () => {
    always(cases("seats", scales), (one) => {
      const bought = plainShares(one, fraction(one.seats, weightOf(one.voters)));
      expect(winnersOf("phragmen", one)).toEqual(plainPhragmen(one));
      expect(winnersOf("equal-shares", one)).toEqual(plainPhragmen(one, bought));
    });
  });

  it("for PAV, over every committee", () => {
    always(cases("seats", scales), (one) => {
      const harmonic = (length: number): Fraction => total(range(length).map((at) => fraction(1, at + 1)));
      const scored = subsets(range(one.costs.length))
        .filter(({ length }) => length === one.seats)
        .map((members) => {
          const scores = one.voters.map(({ marks, weight }) =>
            times(fraction(weight), harmonic(members.filter((at) => marks[at]).length)),
          );
          return {
            members,
            score: total(scores),
            lots: members
              .map((at) => one.draw.indexOf(at))
              .sort()
              .join(),
          };
        })
        .sort((a, b) => compare(b.score, a.score) || a.lots.localeCompare(b.lots));
      const best = scored.filter(({ score }) => compare(score, scored[0]?.score as Fraction) === 0);
      const { winners, alternatives } = count("pav", one);
      expect(winners.map(Number).sort()).toEqual(best[0]?.members);
      expect(alternatives?.map(String)).toEqual(best.map(({ members }) => `${members}`).sort());
    });
  });
});

it.each([1, 40])("add-one ends where trying every share in turn does, with costs in steps of %i", (moneyScale) => {
  always(cases("budget", { topMark: 2, moneyScale }), (one) => {
    const [winners, expected] = [winnersOf("equal-shares-add1", one), plainAddOne(one)];
    // When everything fits, the share is any that buys it all, so the order may differ.
    if (expected.length === fundable(one).length) expect(winners.toSorted()).toEqual(expected.toSorted());
    else expect(winners).toEqual(expected);
  });
});

/** Each group of voters, with the options they all approve and how much of `whole` is theirs. */
function groupsIn(one: Case, whole: number): { group: Case["voters"]; shared: number[]; due: number }[] {
  return subsets(one.voters)
    .slice(1)
    .map((group) => ({
      group,
      shared: one.draw.filter((at) => group.every(({ marks }) => marks[at])),
      due: Math.floor((whole * weightOf(group)) / weightOf(one.voters)),
    }));
}

it.each(["pav", "equal-shares"])("%s gives extended justified representation", (name) => {
  always(cases("seats"), (one) => {
    const winners = winnersOf(name, one);
    const wronged = groupsIn(one, one.seats).filter(({ group, shared, due }) =>
      group.every(({ marks }) => winners.filter((at) => marks[at]).length < Math.min(due, shared.length)),
    );
    expect(wronged).toEqual([]);
  });
});

it("Phragmén gives proportional justified representation", () => {
  always(cases("seats"), (one) => {
    const winners = winnersOf("phragmen", one);
    const wronged = groupsIn(one, one.seats).filter(
      ({ group, shared, due }) =>
        winners.filter((at) => group.some(({ marks }) => marks[at])).length < Math.min(due, shared.length),
    );
    expect(wronged).toEqual([]);
  });
});

it.each(["equal-shares", "equal-shares-add1"])("%s gives a group its share of a budget, up to one project", (name) => {
  always(cases("budget"), (one) => {
    const winners = winnersOf(name, one);
    const wronged = groupsIn(one, one.budget as number).filter(({ group, shared, due }) => {
      const most = Math.max(
        ...group.map(({ marks }) =>
          costOf(
            one,
            winners.filter((at) => marks[at]),
          ),
        ),
      );
      const isShort = (claim: number[]): boolean =>
        claim.some((at) => !winners.includes(at) && most + costOf(one, [at]) <= costOf(one, claim));
      return subsets(shared).some((claim) => costOf(one, claim) <= due && isShort(claim));
    });
    expect(wronged).toEqual([]);
  });
});
