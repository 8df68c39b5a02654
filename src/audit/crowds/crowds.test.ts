import { describe, expect, it } from "vitest";
import { accountsIn, alliesOf, copiesOf, timed, withAccounts, yeaSayersLike } from "../../../test/crowds.ts";
import { audited, byOrders, verdictsOn } from "../../../test/elections.ts";
import { conversationOf, planted } from "../../../test/planted-votes.ts";
import { publicData } from "../../../test/public-data.ts";
import { range } from "../../maths/lists.ts";
import { seeded, shuffled } from "../../maths/random.ts";
import { readSubject } from "../read.ts";
import { blocIn } from "./bloc.ts";
import { burstIn } from "./burst.ts";
import { CROWDS } from "./examiners.ts";

const { conversation: TOWN } = planted({ sizes: [90, 60], statements: 40, loyalty: 0.8, turnout: () => 0.8 });
const VOTERS = accountsIn(TOWN);
const plantedIn = ({ accounts }) => accounts.filter((id) => id.startsWith("planted")).length;

describe("bloc", () => {
  const check = (added) => blocIn(withAccounts(TOWN, VOTERS, added), 1);

  it.each([{}, { noise: 0.1 }, { overlap: 0.7 }])("names 30 copies of a voter: %j", (blur) => {
    const { flagged, figures } = check(copiesOf(VOTERS[3], 30, seeded(1), blur));
    expect(flagged).toBe(true);
    expect(figures.blocs).toHaveLength(1);
    expect(plantedIn(figures.blocs[0])).toBeGreaterThanOrEqual(27);
    expect(figures.blocs[0].accounts.length).toBeLessThanOrEqual(32);
  });

  it("names two blocs apart", () => {
    const { figures } = check([...copiesOf(VOTERS[3], 12, seeded(1)), ...copiesOf(VOTERS[120], 20, seeded(2))]);
    expect(figures.blocs.map(plantedIn)).toEqual([20, 12]);
  });

  it("passes over camps, allies and those who agree with everything", () => {
    expect(check([]).flagged).toBe(false);
    expect(check(alliesOf(VOTERS[3], VOTERS, 30, seeded(1))).flagged).toBe(false);
    expect(check(yeaSayersLike(VOTERS, 30, seeded(1))).flagged).toBe(false);
    expect(blocIn(planted({ sizes: [100, 60], statements: 40, loyalty: 0.97 }).conversation, 1).flagged).toBe(false);
  });

  it("says which majorities the bloc made", () => {
    const honest = VOTERS.slice(0, 40).map((account, at) => [
      ...account.filter(({ statement }) => statement > 0),
      { statement: 0, vote: at < 15 ? 1 : -1 },
    ]);
    const { evidence, figures, exhibits } = blocIn(withAccounts(TOWN, honest, copiesOf(honest[0], 20, seeded(1))), 1);
    expect(figures.turned).toContain("s0");
    expect(evidence).toContain("Without them the majority changes on");
    expect(exhibits[1].rows).toContainEqual(['"Statement 0"', "35 to 25 (58%)", "14 to 25 (36%)"]);
  });

  it("is not checked where votes are too few", () => {
    expect(
      blocIn(
        conversationOf(100, 5, () => 1),
        1,
      ).flagged,
    ).toBe(null);
    expect(
      blocIn(
        conversationOf(0, 0, () => 1),
        1,
      ).flagged,
    ).toBe(null);
  });
});

describe("burst", () => {
  const DAY = 86_400;
  const trickle = timed(VOTERS, 0, 2 * DAY, 5, seeded(1));
  const strangers = VOTERS.filter((_, at) => at % 5 === 0);
  const check = (added, over, pace) =>
    burstIn(withAccounts(TOWN, trickle, timed(added, 1000 * DAY, over, pace, seeded(2))));

  it.each([
    ["sudden", strangers, 30, 5],
    ["hurried", strangers, 600, 0.2],
    ["alike", copiesOf(VOTERS[3], 30, seeded(1), { noise: 0.05 }), 300, 5],
  ])("flags a burst that is %s", (sign, added, over, pace) => {
    const { figures } = check(added, over, pace);
    expect(figures.bursts).toMatchObject([{ signs: [sign] }]);
    expect(plantedIn(figures.bursts[0])).toBe(30);
  });

  it("passes over an audience, and a room that starts at once", () => {
    expect(check(strangers, 300, 5)).toMatchObject({
      flagged: false,
      evidence: expect.stringContaining("within 5 minutes"),
    });
    const room = [
      ...timed(VOTERS.slice(20), 0, 20, 5, seeded(1)),
      ...timed(VOTERS.slice(0, 20), 1e6, DAY, 5, seeded(2)),
    ];
    expect(burstIn(withAccounts(TOWN, room)).flagged).toBe(false);
  });

  it("is not checked without times, or with those of an import", () => {
    expect(burstIn(TOWN).flagged).toBe(null);
    expect(burstIn(withAccounts(TOWN, timed(VOTERS, 0, 1, 0.001, seeded(1)))).flagged).toBe(null);
  });
});

describe("bloc in a file of ballots", () => {
  const check = (orders) => audited("bloc", byOrders(7, orders), "plurality", undefined, CROWDS);
  const mixed = range(60).map((voter) => shuffled(range(7), seeded(voter)));
  const LIST = [6, 2, 4, 0, 1, 5, 3];
  const times = (count, order) => Array(count).fill(order);
  const swapped = range(6).map((at) => LIST.with(at, LIST[at + 1]).with(at + 1, LIST[at]));

  it("finds copies of a long ballot, and counts again without them", async () => {
    const { flagged, evidence, figures } = await check([...mixed, ...times(20, [1, 0]), ...times(30, LIST)]);
    expect(flagged).toBe(true);
    expect(figures).toMatchObject({ judged: 90, blocs: [{ ballots: 30 }], winners: ["B"] });
    expect(evidence).toContain('Without them, "B" would win.');
  });

  it("passes over a popular ballot with many near misses, and numbering down the page", async () => {
    const near = swapped.flatMap((order) => times(4, order));
    expect(await check([...mixed, ...times(30, LIST), ...near])).toMatchObject({ flagged: false });
    expect(await check([...mixed, ...times(30, range(7))])).toMatchObject({ flagged: false });
  });

  it("is not checked where ballots are short, or all are repeated", async () => {
    expect(await check(mixed.map((order) => order.slice(0, 3)))).toMatchObject({ flagged: null });
    expect(await check(mixed.slice(0, 3).flatMap((order) => times(20, order)))).toMatchObject({ flagged: null });
  });
});

const SEATTLE = publicData("polis", "15-per-hour-seattle");

it.skipIf(!SEATTLE)("a real conversation with a real audience is clear, until a voter is copied", async () => {
  const subject = await readSubject(SEATTLE);
  for (const check of ["bloc", "burst"])
    expect(await verdictsOn(subject, check, CROWDS)).toMatchObject([{ flagged: false }]);
  const [{ conversation }] = subject.conversations;
  const all = accountsIn(conversation);
  const copies = copiesOf(
    all.find(({ length }) => length >= 25),
    30,
    seeded(1),
  );
  expect(plantedIn(blocIn(withAccounts(conversation, all, copies), 1).figures.blocs[0])).toBe(30);
});
