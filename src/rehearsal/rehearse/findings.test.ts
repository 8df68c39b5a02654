import { describe, expect, it } from "vitest";
import {
  gauge,
  played,
  withEdge,
  withKeyAssumption,
  withKnownSpread,
  withWarningSign,
} from "../../../test/rehearsals.ts";
import { findingsIn } from "./findings.ts";

const found = async (written: Record<string, unknown>, seeds: number) => findingsIn(...(await played(written, seeds)));
const TOWN = [{ name: "Town", stakes: { welfare: 1 } }];

describe("assumptions", () => {
  it.each(["line", "peak", "reaction"] as const)("the key one comes first, and an idle one last: %s", async (how) => {
    const { assumptions } = await found(withKeyAssumption(1, how), 24);
    expect(assumptions[0]?.name).toBe("key");
    expect(assumptions[0]?.reactions?.map(({ option }) => option)).toEqual(how === "reaction" ? ["Build"] : []);
    expect(assumptions.at(-1)).toMatchObject({ name: "idle", weight: 0, turns: null });
  });

  it("the lead changes where the arithmetic says, even if it changes back", async () => {
    const options = ["Wait", { name: "Build", effects: { welfare: "2 - abs(x - 5)" } }];
    const written = {
      options,
      assumptions: { x: { low: 0, high: 10 } },
      indicators: { welfare: gauge() },
      stakeholders: TOWN,
    };
    const [x] = (await found({ ...written, periods: 1, goal: "welfare" }, 5)).assumptions;
    expect(x).toMatchObject({ swings: [0, 0], weight: 5, reactions: null });
    expect(x?.turns?.leaders).toEqual([
      { option: "Wait", from: 0 },
      { option: "Build", from: expect.closeTo(3) },
      { option: "Wait", from: expect.closeTo(7) },
    ]);
  });
});

describe("warning signs", () => {
  it("a leading indicator is found, and is not looked for among too few seeds", async () => {
    const among = async (seeds: number) => (await found(withWarningSign(1, true), seeds)).warnings;
    expect((await among(100)).signs[0]?.sign).toMatchObject({ indicator: "canary" });
    expect(await among(11)).toMatchObject({ tried: null, signs: [] });
  });

  it("none is claimed from noise", async () => {
    const { warnings } = await found(withWarningSign(1, false), 60);
    expect(warnings.tried).toBeGreaterThan(10);
    expect(warnings.signs).toEqual([]);
  });

  it("where most runs tie, those below them are the bad ends", async () => {
    const shocks = [{ name: "Flood", chance: 0.2, when: "period = 1", effects: { welfare: -1 } }];
    const { warnings } = await found(
      { options: ["Wait"], periods: 2, indicators: { welfare: gauge() }, shocks, stakeholders: TOWN },
      30,
    );
    expect(warnings.signs).toMatchObject([
      { sign: { shock: "Flood", happened: true }, shown: { bad: 1 }, notShown: { bad: 0 } },
    ]);
  });
});

describe("spreads", () => {
  it("agree with the closed form", async () => {
    const { written, mean, below } = withKnownSpread(1);
    const { low, high, spread } = (await found(written, 100)).options[0]?.goal ?? expect.fail();
    expect([(low as number) < mean, mean < (high as number)]).toEqual([true, true]);
    expect([spread.low, spread.middle, spread.high].map(below)).toEqual(
      [0.1, 0.5, 0.9].map((share) => expect.closeTo(share, 0.7)),
    );
  });

  it("a gain shows through shocks that are larger, and none is claimed from none or from four seeds", async () => {
    const all = await Promise.all([found(withEdge(1, 5), 20), found(withEdge(1, 5), 4), found(withEdge(1, 0), 20)]);
    const verdicts = all.map(({ options, leader }) => [options[1]?.gains?.[0]?.verdict, leader?.isClear]);
    expect(verdicts).toEqual([
      ["better", true],
      ["unclear", false],
      ["unclear", false],
    ]);
  });

  it("movement is shared among its causes, and a lead that rests on one is named", async () => {
    const stakeholders = [{ ...TOWN[0], actions: [{ name: "Help", when: "built", effects: { welfare: 6 } }] }];
    const options = ["Wait", { name: "Build", set: { built: 1 }, effects: { welfare: -2 } }];
    const shocks = [{ name: "Rain", chance: 1, effects: { welfare: -1 } }];
    const { leader, leaderWithout, movement } = await found(
      { options, periods: 1, indicators: { welfare: gauge() }, shocks, stakeholders },
      5,
    );
    expect([leader?.option, leaderWithout]).toEqual(["Build", { stakeholders: "Wait" }]);
    const [fifth, most] = [expect.closeTo(0.2), expect.closeTo(0.6)];
    expect(movement?.[0]?.shares).toEqual({ formulas: fifth, shocks: fifth, stakeholders: most, referee: 0 });
  });
});
