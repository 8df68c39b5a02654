import { describe, expect, it } from "vitest";
import {
  audited,
  byOrders,
  fewestByBruteForce,
  permutations,
  winnersBy,
  withChanges,
} from "../../../test/elections.ts";
import { marked, ranked } from "../../../test/voting.ts";
import { misfitOf, RULES } from "../../choice/decision.ts";
import { pairwise } from "../../choice/voting/pairwise.ts";
import { range } from "../../maths/lists.ts";
import { seeded, shuffled } from "../../maths/random.ts";
import { ordersIn } from "./orders.ts";

const CHECKS = ["cycle", "rule-dependence", "agenda", "strategic-ballots"];
const CYCLE = ranked("ABC", { ABC: 40, BCA: 35, CAB: 25 });
const SQUEEZE = ranked("ABC", { ABC: 42, CBA: 36, BCA: 22 });
const LANDSLIDE = ranked("ABCD", { ABCD: 50, "A(BC)": 25, BAC: 15, CADB: 10 });
const drawn = (size, voters, seed) => range(voters).map((voter) => shuffled(range(size), seeded(seed, voter)));

it.each(["schulze", "irv", "plurality", "ranked-pairs"])(
  "a landslide is clear of every check under %s",
  async (rule) => {
    for (const check of CHECKS) expect(await audited(check, LANDSLIDE, rule)).toMatchObject({ check, flagged: false });
  },
);

it.each([undefined, "plurality", "schulze"])("single choices show no majorities, under the rule %s", async (rule) => {
  const single = ranked("ABC", { A: 40, B: 35, C: 25 });
  expect((await audited("strategic-ballots", single, rule)).evidence).toMatch(
    /who did not choose "A", .*"B" would win/,
  );
  expect(await audited("cycle", single, rule)).toMatchObject({ flagged: null });
  expect(await audited("rule-dependence", single, rule)).toMatchObject({
    flagged: null,
    evidence: expect.stringContaining('"A" has 40% of the votes'),
  });
});

it("a whole weight among fractional ones is one voter's", async () => {
  const weighted = ranked("ABC", { ABC: 7, BCA: 6.5, CAB: 6 });
  expect((await audited("strategic-ballots", weighted, "schulze")).figures).toMatchObject({ ballots: 1, of: 3 });
});

describe("cycle", () => {
  it("is told with its majorities, from the winner round", async () => {
    const { flagged, evidence } = await audited("cycle", CYCLE, "schulze");
    expect(flagged).toBe(true);
    expect(evidence).toContain('"A" beats "B" by 65 to 35, "B" beats "C" by 75 to 25, and "C" beats "A" by 60 to 40');
  });

  it("is no flag among losers, or among winners, and a dead heat is none", async () => {
    const below = ranked("ABCD", { DABC: 40, DBCA: 35, DCAB: 25 });
    expect(await audited("cycle", below)).toMatchObject({ flagged: false, figures: { cycle: ["A", "B", "C"] } });
    expect((await audited("cycle", ranked("ABCD", { ABCD: 4, BCAD: 4, CABD: 3 }), "borda", 3)).flagged).toBe(false);
    expect((await audited("cycle", ranked("ABC", { ABC: 5, CBA: 5 }))).flagged).toBe(false);
  });

  it("is read from scores, and cannot be from approvals", async () => {
    const scores = [
      { A: 5, B: 3 },
      { B: 5, C: 3 },
      { C: 5, A: 3 },
    ];
    expect((await audited("cycle", marked("score", "ABC", scores, [4, 3, 3]))).flagged).toBe(true);
    expect((await audited("cycle", marked("approval", "ABC", [{ A: 1, B: 1 }, { C: 1 }]))).flagged).toBe(null);
  });
});

describe("rule-dependence", () => {
  it("gives each rule's winner", async () => {
    const { flagged, figures } = await audited("rule-dependence", SQUEEZE, "irv");
    expect(flagged).toBe(true);
    expect(figures.winners).toMatchObject({ irv: ["C"], plurality: ["A"], schulze: ["B"], borda: ["B"] });
  });

  it("flags a result that the draw made, and not another rule's tie", async () => {
    expect((await audited("rule-dependence", ranked("AB", { AB: 3, BA: 3 }))).evidence).toMatch(/^A tie-break/);
    expect((await audited("rule-dependence", ranked("ABC", { ABC: 4, BAC: 4, CAB: 2 }))).flagged).toBe(false);
  });

  it("with one mark a ballot, is clear only for a majority", async () => {
    const picks = (weights) => marked("approval", "ABC", [{ A: 1 }, { B: 1 }, { C: 1 }], weights);
    expect((await audited("rule-dependence", picks([6, 3, 2]))).flagged).toBe(false);
    expect((await audited("rule-dependence", picks([4, 3, 2]))).flagged).toBe(null);
  });

  it("flags a majority that takes every seat", async () => {
    const parties = marked(
      "approval",
      "ABCD",
      [
        { A: 1, B: 1 },
        { C: 1, D: 1 },
      ],
      [55, 45],
    );
    expect(await audited("rule-dependence", parties, "approval", 2)).toMatchObject({
      flagged: true,
      figures: { change: 0.5 },
    });
  });
});

describe("agenda", () => {
  it("finds an order for just those options that some order elects, with ties too", () => {
    for (const seed of range(150)) {
      const size = 3 + (seed % 4);
      const table = pairwise(byOrders(size, drawn(size, 2 + (seed % 5), seed)));
      const play = (order) => order.reduce((held, next) => (table[next][held] > table[held][next] ? next : held));
      const orders = ordersIn(table, size);
      expect(new Set(orders.keys())).toEqual(new Set(permutations(range(size)).map(play)));
      for (const [winner, order] of orders) expect([play(order), order.toSorted()]).toEqual([winner, range(size)]);
    }
  });

  it("shows the order, the spoiler or the copy", async () => {
    expect((await audited("agenda", CYCLE)).figures.orders).toContainEqual({ winner: "C", order: ["A", "B", "C"] });
    expect(await audited("agenda", SQUEEZE, "irv")).toMatchObject({
      flagged: true,
      figures: { spoiler: { option: "A", winners: ["B"] } },
    });
    const close = ranked("AB", { AB: 52, BA: 48 });
    expect(await audited("agenda", close, "plurality")).toMatchObject({
      flagged: true,
      figures: { copy: { of: "A", share: 0.1 } },
    });
    expect((await audited("agenda", close, "borda")).figures.copy).toEqual({ of: "B", share: 0, winners: ["B"] });
    expect(await audited("agenda", close, "schulze")).toMatchObject({ flagged: false, figures: { copy: null } });
  });
});

describe("strategic-ballots", () => {
  it("finds the few who could compromise, and says that fewer may do", async () => {
    const found = await audited("strategic-ballots", ranked("ABC", { ABC: 440, BAC: 421, CBA: 139 }), "plurality");
    expect(found).toMatchObject({ flagged: true, figures: { winners: ["B"] } });
    expect([19, 20]).toContain(found.figures.ballots);
    expect(found.evidence).toContain("the fewest found");
  });

  it("finds nobody to gain between two options, however close", async () => {
    const found = await audited("strategic-ballots", ranked("AB", { AB: 51, BA: 50 }));
    expect(found).toMatchObject({ flagged: false, figures: { ballots: null } });
  });

  it.each(["schulze", "irv", "borda", "plurality"])("agrees with brute force under %s", async (rule) => {
    const pairs = [];
    for (const seed of range(12)) {
      const orders = drawn(3, 6, `${rule} ${seed}`);
      const { ballots } = (await audited("strategic-ballots", byOrders(3, orders), rule)).figures;
      pairs.push([ballots === 1 ? 1 : null, await fewestByBruteForce(rule, orders, 1)]);
    }
    expect(pairs.map(([found]) => found)).toEqual(pairs.map(([, fewest]) => fewest));
    expect(pairs).toContainEqual([1, 1]);
  });
});

const MARKS = {
  ranking: (random) => Math.floor(3 * random()),
  approval: () => 1,
  score: (random) => Math.floor(6 * random()),
  points: (random) => 1 + Math.floor(4 * random()),
  votes: (random) => Math.floor(7 * random()) - 3 || 1,
};

it.each(Object.keys(MARKS))(
  "every rule for %s ballots is audited, and a tally confirms each coalition",
  async (kind) => {
    let confirmed = 0;
    for (const rule of RULES.filter(({ ballots }) => ballots.includes(kind))) {
      for (const chooses of rule.chooses) {
        const random = seeded(kind, rule.name, chooses);
        const ballots = range(15).map(() =>
          Object.fromEntries(
            shuffled([..."ABCDE"], random)
              .slice(0, 1 + 3 * random())
              .map((id) => [id, MARKS[kind](random)]),
          ),
        );
        const plain = marked(kind, "ABCDE", ballots);
        const priced = {
          ...plain,
          budget: 60,
          options: plain.options.map((one, at) => ({ ...one, cost: 10 + 5 * at })),
        };
        const [election, seats] = chooses === "budget" ? [priced] : [plain, chooses === "seats" ? 2 : 1];
        expect(misfitOf(rule, election, seats)).toBe(null);
        for (const check of CHECKS) {
          const verdict = await audited(check, election, rule.name, seats);
          expect(verdict.evidence).not.toMatch(/undefined|NaN/);
          if (!verdict.figures?.changes) continue;
          expect(await winnersBy(rule.name, withChanges(election, verdict), seats)).toEqual(verdict.figures.winners);
          confirmed++;
        }
      }
    }
    expect(confirmed).toBeGreaterThan(0);
  },
);

it("blank ballots and a lone option are not checked", async () => {
  for (const check of CHECKS) {
    expect((await audited(check, marked("approval", "AB", [{}, {}]))).flagged).toBe(null);
    expect((await audited(check, ranked("A", { A: 3 }))).flagged).toBe(null);
  }
});
