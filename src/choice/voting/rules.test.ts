import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { publicData } from "../../../test/public-data.ts";
import { count, electionOf, marked, pictureOf, ranked, told } from "../../../test/voting.ts";
import { readElection } from "../../formats/ballots/read.ts";
import { range } from "../../maths/lists.ts";
import type { Election } from "../election.ts";

const totals = (rule: string, election: Election) => pictureOf(count(rule, election), "totals").totals;

/** Wikipedia's running example: Memphis, Nashville, Chattanooga or Knoxville as the capital of Tennessee. */
const TENNESSEE = ranked("MNCK", { MNCK: 42, NCKM: 26, CKNM: 15, KCNM: 17 });
/** The method's standard example, where it differs from ranked pairs. */
const SCHULZE = ranked("ABCDE", { ACBED: 5, ADECB: 5, BEDAC: 8, CABED: 3, CAEBD: 7, CBADE: 2, DCEBA: 7, EBADC: 8 });
const CYCLE = ranked("ABCD", { ABCD: 1, BCAD: 1, CABD: 1 });

describe("published cases", () => {
  it("plurality elects Memphis, and says that Nashville beats every other", () => {
    const outcome = count("plurality", TENNESSEE);
    expect(totals("plurality", TENNESSEE)).toEqual({ M: 42, N: 26, K: 17, C: 15 });
    expect(told(...outcome.why)).toBe(
      "M won with 42 votes, 16 votes ahead of N. N lost under this rule, yet beats every other option head to head (a Condorcet winner), and beats M by 58 to 42.",
    );
    expect(told(outcome.whyNot.K)).toBe("K had 17 votes, 25 votes behind M.");
  });

  it("Borda elects Nashville", () => {
    expect(totals("borda", TENNESSEE)).toEqual({ N: 194, C: 173, M: 126, K: 107 });
  });

  it("instant runoff elects Knoxville", () => {
    const outcome = count("irv", TENNESSEE);
    expect(pictureOf(outcome, "rounds").rounds).toMatchObject([
      { totals: { M: 42, N: 26, C: 15, K: 17 }, eliminated: ["C"] },
      { totals: { M: 42, N: 26, K: 32 }, eliminated: ["N"] },
      { totals: { M: 42, K: 58 }, elected: ["K"] },
    ]);
    expect(told(outcome.whyNot.N)).toBe("N was eliminated in round 2, with 26 votes.");
  });

  it("STV serves chocolate, oranges and strawberries at Wikipedia's party", () => {
    const outcome = count("stv", ranked("OPCSB", { O: 4, PO: 2, CS: 8, CB: 4, S: 1, B: 1 }), 3);
    const { quota, rounds } = pictureOf(outcome, "rounds");
    expect([outcome.winners, quota, outcome.ties]).toEqual([[..."COS"], 6, []]);
    expect(rounds[1]?.totals).toEqual({ O: 4, P: 2, C: 6, S: 5, B: 3 });
    expect(rounds.flatMap(({ eliminated }) => eliminated)).toEqual([..."PB"]);
  });

  it("Schulze and ranked pairs settle the same cycle differently", () => {
    const outcome = count("schulze", SCHULZE);
    expect([outcome.winners, count("ranked-pairs", SCHULZE).winners]).toEqual([["E"], ["A"]]);
    expect(pictureOf(outcome, "pairwise").preferred[0]).toEqual([0, 20, 26, 30, 22]);
    expect(told(outcome.whyNot.A)).toBe(
      "A chain of wins from E to A has at least 25 voters behind each, and the best chain back has 24.",
    );
  });

  it("Copeland elects the best record where nobody beats all", () => {
    const election = ranked("ABCDE", { AECDB: 31, BAE: 30, CDB: 29, DAE: 10 });
    expect(totals("copeland", election)).toEqual({ A: 3, B: 2, C: 2, E: 2, D: 1 });
  });

  it("approval of two cities each elects Nashville", () => {
    const ballots = [
      { M: 1, N: 1 },
      { N: 1, C: 1 },
      { C: 1, K: 1 },
    ];
    expect(totals("approval", marked("approval", "MNCK", ballots, [42, 26, 32]))).toEqual({
      N: 68,
      C: 58,
      M: 42,
      K: 32,
    });
  });

  it("score elects Nashville", () => {
    const ballots = [
      { M: 10, N: 4, C: 2 },
      { N: 10, C: 4, K: 2 },
      { N: 6, C: 10, K: 6 },
      { N: 5, C: 7, K: 10 },
    ];
    const election = marked("score", "MNCK", ballots, [42, 26, 15, 17]);
    expect(totals("score", election)).toEqual({ N: 603, C: 457, M: 420, K: 312 });
  });

  it("100 credits buy ten votes on one option, or five on each of four, and no more", () => {
    const withCredits = (...ballots: Record<string, number>[]) => ({
      ...marked("votes", "ABCD", ballots),
      credits: 100,
    });
    const spent = withCredits({ A: 10 }, { A: -5, B: 5, C: -5, D: 5 }, { B: 1 });
    expect(totals("quadratic-voting", spent)).toEqual({ B: 6, A: 5, D: 5, C: -5 });
    expect(() => count("quadratic-voting", withCredits({ A: 1 }, { A: -10, B: 0.5 }))).toThrow(
      "Ballot 2 spends 100.25 credits, and a voter has 100.",
    );
  });

  const ballina = publicData("preflib", "ballina-2015.soi");
  it.skipIf(!ballina)("Ballina 2015 goes to 3 by plurality and to 5 by instant runoff", async () => {
    const { election } = await readElection(ballina, { want: ["ranking"] });
    expect(["plurality", "irv", "stv"].flatMap((rule) => count(rule, election).winners)).toEqual(["3", "5", "5"]);
  });

  const committees = publicData("committees", "instances.jsonl");
  it.skipIf(!committees)("approval lists exactly abcvoting's committees", () => {
    const lines = readFileSync(committees, "utf8").trim().split("\n");
    expect(lines).toHaveLength(120);
    for (const { candidates, seats, ballots, winners } of lines.map((line) => JSON.parse(line))) {
      const papers = ballots.map((approved: number[]) => ({ marks: approved.map((option) => [option, 1]), weight: 1 }));
      const { alternatives } = count("approval", electionOf("approval", range(candidates).map(String), papers), seats);
      const expected = winners.approval.map((committee: number[]) => committee.toSorted((a, b) => a - b).join());
      expect(alternatives?.map(String).sort()).toEqual(expected.sort());
    }
  });
});

describe("tied, partial and weighted ballots", () => {
  it("splits a shared first place, and a ballot that marks several", () => {
    expect(totals("plurality", ranked("ABC", { "(AB)C": 3, C: 1 }))).toEqual({ A: 1.5, B: 1.5, C: 1 });
    const ballots = [{ A: 1 }, { B: 1 }, { B: 1, C: 1 }];
    expect(totals("plurality", marked("approval", "ABC", ballots))).toEqual({ B: 1.5, A: 1, C: 0.5 });
  });

  it("shares Borda points among tied options, and among those left out", () => {
    expect(totals("borda", ranked("ABCDE", { "A(BC)": 1, "": 1 }))).toEqual({ A: 4, B: 2.5, C: 2.5, D: 0.5, E: 0.5 });
  });

  it("gives an unscored option the lowest score on the scale", () => {
    const election = marked("score", "AB", [{ A: 4.5, B: 5 }, { A: 2 }]);
    expect(totals("score", { ...election, scale: { low: 1, high: 5 } })).toEqual({ A: 6.5, B: 6 });
    expect(totals("score", marked("score", "AB", [{ A: -2, B: 1 }, { A: 0 }]))).toEqual({ A: -2, B: -1 });
  });

  it("counts a dead heat as half a Copeland point", () => {
    expect(totals("copeland", ranked("ABC", { "(AB)": 1 }))).toEqual({ A: 1.5, B: 1.5, C: 0 });
  });

  it("calls it a dead heat only where no option in it beats another", () => {
    const why = (ballots) => told(...count("schulze", ranked("ABC", ballots)).why);
    expect(why({ AB: 1, C: 1 })).toContain("some of A, B and C tie with each other");
    expect(why({ ABC: 1, CBA: 1 })).toContain("a dead heat among A, B and C");
  });

  it("says when a winner had more votes against than for", () => {
    const { why } = count("quadratic-voting", marked("votes", "AB", [{ A: -1, B: -2 }]));
    expect(told(...why)).toContain("A won with a total below zero");
  });
});

describe("rounding never decides", () => {
  const RULES = ["plurality", "borda", "irv", "schulze", "ranked-pairs", "copeland"];

  it.each(RULES)("%s finds that 0.1 and 0.2 tie with 0.3", (rule) => {
    expect(count(rule, ranked("AB", { AB: 0.1, A: 0.2, B: 0.3 })).ties).toMatchObject([{ among: ["A", "B"] }]);
  });

  it.each(RULES)("%s finds a lead of one among more voters than a float can count", (rule) => {
    const outcome = count(rule, ranked("AB", { A: 2 ** 52, AB: 2 ** 52, "A(B)": 2 ** 52, B: 3 * 2 ** 52, BA: 1 }));
    expect([outcome.winners, outcome.ties]).toEqual([["B"], []]);
  });

  it("score finds a lead of a millionth under a heavy weight", () => {
    const election = marked("score", "AB", [{ A: 99.999999, B: 99.999999 }, { B: 0.000001 }], [9e9, 1]);
    expect(count("score", election)).toMatchObject({ winners: ["B"], ties: [] });
  });
});

describe("ties", () => {
  it.each(["plurality", "borda", "schulze", "ranked-pairs", "copeland"])("%s shows a cycle and its draw", (rule) => {
    const outcome = count(rule, CYCLE, 1, [3, 1, 0, 2]);
    expect(outcome.ties).toEqual([{ among: [..."ABC"], at: "for first place", favoured: ["B"], by: "draw" }]);
    expect(outcome.alternatives).toEqual([["A"], ["B"], ["C"]]);
    expect(told(...outcome.why)).toContain("cycle: A beats B, B beats C, and C beats A.");
  });

  it("lists only a tie that crosses the last seat", () => {
    const election = ranked("ABCDE", { A: 3, B: 3, C: 1, D: 1 });
    expect(count("plurality", election, 2).ties).toEqual([]);
    expect(count("plurality", election, 3, [4, 3, 2, 1, 0])).toMatchObject({
      winners: [..."BAD"],
      ties: [{ among: [..."CD"], at: "for the last seat", favoured: ["D"], by: "draw" }],
      alternatives: [[..."ABC"], [..."ABD"]],
    });
  });

  it("leaves out the alternatives when there are too many, but not the tie", () => {
    const everyone = { marks: range(60).map((option): [number, number] => [option, 1]), weight: 1 };
    const election = electionOf("approval", range(60).map(String), [everyone]);
    const outcome = count("approval", election, 30);
    expect([outcome.alternatives, outcome.ties[0]?.among.length]).toEqual([undefined, 60]);
    expect(count("approval", election, 59).alternatives).toHaveLength(60);
  });

  it("passes over equal margins that cannot change who wins ranked pairs", () => {
    const outcome = count("ranked-pairs", ranked("ABC", { ABC: 3, BCA: 2, CAB: 2 }));
    expect(outcome).toMatchObject({ winners: ["A"], ties: [], alternatives: [["A"]] });
    expect(told(...outcome.why)).toContain("A loses head to head to C, but locking that in would have closed a cycle");
  });
});
