import { describe, expect, it } from "vitest";
import { without } from "../../../test/erasing.ts";
import { planted } from "../../../test/planted-votes.ts";
import { held, meeting, nameOf, numberOf, seatsOf, sheetsOf, surveyed } from "../../../test/talking.ts";
import { BallotBox } from "../../choice/election.ts";
import { RecordIndex } from "../../core/record.ts";
import { range } from "../../maths/lists.ts";
import { seeded } from "../../maths/random.ts";
import { subjectOf } from "../subject.ts";
import { DELIBERATED } from "./examiners.ts";

async function verdictsOn(given) {
  const subject = given.subject ? await given.subject() : { title: "", notes: [], conversations: [], ...given };
  const verdicts = await DELIBERATED[0].count(subject, { seed: 1, wants: () => true });
  return Object.fromEntries(verdicts.map((one) => [one.check, one]));
}
const flagsOf = (verdicts) => Object.fromEntries(Object.values(verdicts).map((one) => [one.check, one.flagged]));

const CAMPS = range(8).map((speaker) => (speaker < 4 ? [4, 0] : [0, 4]));
const own = (turn) =>
  range(3)
    .map((at) => `${(46656 + turn * 7 + at).toString(36)}q`)
    .join(" ");
/** By default everyone speaks thrice, gives a reason and names someone of the other camp. */
const talk = ({ speaker = (turn) => turn % 8, to = (one) => nameOf((one + 4) % 8), link = "because", ...rest } = {}) =>
  meeting({
    ratings: [CAMPS, CAMPS],
    turns: range(24).map((turn) => [speaker(turn), `${to(speaker(turn))} no, ${link} ${own(turn)}.`]),
    ...rest,
  }).then(verdictsOn);

describe("talk", () => {
  it("that is even, reasoned and answered raises no flag, and what it lacks is not passed", async () => {
    const verdicts = await talk();
    expect(flagsOf(verdicts)).toEqual({
      voice: false,
      reasons: false,
      engagement: false,
      agreement: false,
      "worst-off": null,
      "reason-index": null,
    });
    expect(verdicts.voice.figures).toMatchObject({ value: 0, count: 4, of: 8, shuffled: expect.closeTo(0.33, 1) });
  });

  it("that one person holds is unequal, and those who never spoke count", async () => {
    const { voice } = await meeting({
      ratings: [CAMPS],
      turns: range(20).map((turn) => [turn % 4 === 0 ? turn / 4 : 0, own(turn)]),
    }).then(verdictsOn);
    expect(voice).toMatchObject({ flagged: true, figures: { count: 1 } });
    expect(voice.exhibits[0].rows[0]).toEqual([nameOf(0), "16", "80%"]);
  });

  it("of bare claims has no reasons, but talk in a language that is not known is not judged", async () => {
    expect((await talk({ link: "just" })).reasons).toMatchObject({ flagged: true, figures: { count: 0, of: 24 } });
    expect((await talk({ link: "потому что машины мешают нам жить" })).reasons.flagged).toBeNull();
  });

  it.each([
    ["only answers its own side", (one) => nameOf(one ^ 1)],
    ["answers nobody", () => ""],
  ])("that %s lacks engagement", async (_, to) => {
    expect((await talk({ to })).engagement).toMatchObject({ flagged: true, figures: { count: 0, of: 23 } });
  });

  it("among scripts is marked as simulated", async () => {
    const made = Object.values(await talk({ kind: "script" })).filter(({ flagged }) => flagged !== null);
    expect(made.map(({ basis }) => basis)).toEqual(Array(4).fill("simulated"));
  });

  it("leaves out whoever was erased", async () => {
    const { source } = await meeting({ ratings: [CAMPS], turns: range(24).map((turn) => [turn % 8, own(turn)]) });
    const erased = await without(source, "s0");
    const { voice } = await verdictsOn(await subjectOf(await RecordIndex.of(erased.read()), erased));
    expect(voice.figures).toMatchObject({ of: 7, turns: 21 });
    expect(JSON.stringify(voice)).not.toContain(nameOf(0));
  });
});

describe("agreement", () => {
  const alike = CAMPS.map(() => [4, 4]);
  const apart = range(12).map((one) => [2 * (one % 3), 2 * (Math.floor(one / 3) % 3)]);
  const agreement = async (...ratings) => (await verdictsOn(await meeting({ ratings }))).agreement;

  it("that falls is flagged, and that rises is not", async () => {
    const before = apart.map(() => [4, 4]);
    expect(await agreement(before, apart)).toMatchObject({ flagged: true, figures: { before: 1, after: 0.295 } });
    expect(await agreement(apart, before)).toMatchObject({ flagged: false, figures: { before: 0.295, after: 1 } });
  });

  it("that falls among too few to tell is not passed", async () => {
    expect((await agreement(alike.slice(2, 6), CAMPS.slice(2, 6))).flagged).toBeNull();
  });
});

describe("the worst-off group", () => {
  const options = ["Close", "Keep", "Trial"];
  const voted = (rankingOf, more = {}) =>
    held(
      [
        ["debate", { rounds: 1 }],
        ["vote", { options, ...more }],
      ],
      seatsOf(10),
      ({ key }, seat) => {
        const isMany = numberOf(seat) < 6;
        return key === "stance" ? { motion: isMany ? 4 : 0 } : key === "ballot" ? rankingOf(isMany) : undefined;
      },
    ).then(verdictsOn);

  it("of a vote is the camp that ranks its winner last", async () => {
    const lost = await voted((isMany) => (isMany ? options : options.toReversed()));
    expect(lost["worst-off"]).toMatchObject({ flagged: true, figures: { value: 0, count: 4, of: 4 } });
    expect((await voted(() => ["Trial", "Close", "Keep"]))["worst-off"]).toMatchObject({ flagged: false });
  });

  it("of a ballot for one option objects only where there is one other, and is otherwise not passed", async () => {
    const flagged = async (pickOf, more) => (await voted(pickOf, { rule: "plurality", ...more }))["worst-off"].flagged;
    const apart = (isMany) => (isMany ? "Close" : "Keep");
    expect(await flagged(apart, { options: ["Close", "Keep"] })).toBe(true);
    expect(await flagged(apart)).toBeNull();
    expect(await flagged(() => "Trial")).toBe(false);
  });

  it.each([
    [0, true],
    [5, false],
  ])("of a conversation in which the camps share %i statements is left out: %s", async (shared, flagged) => {
    const line = (group, at) => (at < shared || at % 2 === group ? 1 : -1);
    const { conversation } = planted({ sizes: [60, 25], statements: 20, line });
    expect((await verdictsOn({ conversations: [{ step: null, conversation }] }))["worst-off"].flagged).toBe(flagged);
  });

  it.each([
    ["approval", true],
    ["pav", false],
  ])("of a committee elected by %s is owed a seat: %s", async (rule, flagged) => {
    const box = new BallotBox("approval");
    for (const voter of range(10)) box.add(voter < 6 ? [0, 1, 2] : [3]);
    const election = { title: "", options: [..."abcd"].map((id) => ({ id, name: id })), ballots: box.finish() };
    const verdicts = await verdictsOn({ ballots: { election, spoiled: [], rule, seats: 3 } });
    expect(verdicts["worst-off"]).toMatchObject({ flagged, figures: { unserved: flagged ? 0.4 : 0 } });
    expect(verdicts.voice.flagged).toBeNull();
  });
});

describe("in a conversation", () => {
  const crowd = (writerOf, turnout) => {
    const { conversation } = planted({
      sizes: [40, 40],
      statements: 30,
      line: (group, at) => (at % 2 === group ? 1 : -1),
      turnout,
    });
    const statements = conversation.statements.map((one, at) => ({ ...one, author: `p${writerOf(at)}` }));
    return verdictsOn({ conversations: [{ step: "listen", conversation: { ...conversation, statements } }] });
  };
  const byEach = (at) => (at % 2) * 40 + at;

  it("a camp that writes nothing has no voice", async () => {
    expect(flagsOf(await crowd(byEach))).toMatchObject({ voice: false, engagement: false, reasons: null });
    expect((await crowd((at) => at)).voice.flagged).toBe(true);
  });

  it("camps that vote mostly on their own statements do not engage", async () => {
    expect((await crowd(byEach, (_, at, group) => (at % 2 === group ? 1 : 0.3))).engagement.flagged).toBe(true);
  });
});

describe("the Deliberative Reason Index", () => {
  const [reasoned, unreasoned] = [true, false].map((isReasoned) => sheetsOf(16, [12, 5], isReasoned, seeded("index")));
  const index = async (...waves) => (await verdictsOn(await surveyed(waves)))["reason-index"];

  it("is flagged where preferences end unrelated to reasons", async () => {
    expect(await index(reasoned, unreasoned)).toMatchObject({ flagged: true, about: "survey to survey-2" });
    expect((await index(unreasoned, reasoned)).flagged).toBe(false);
  });

  it("is the same in the audit as in the survey's outcome", async () => {
    const run = await surveyed([reasoned]);
    const { people } = run.record.find("finished", "", "survey").content.outcome;
    expect((await verdictsOn(run))["reason-index"].figures.value).toBe(people.index.value);
  });

  it("of too few is shown, and not judged", async () => {
    expect(await index(unreasoned.slice(0, 4))).toMatchObject({
      flagged: null,
      evidence: expect.stringMatching(/Index is /),
    });
  });
});
