import { describe, expect, it } from "vitest";
import { without } from "../../../test/erasing.ts";
import { held, meeting, nameOf, numberOf, seatsOf } from "../../../test/talking.ts";
import { RecordIndex } from "../../core/record.ts";
import { range } from "../../maths/lists.ts";
import { renderStakeholders } from "../../report/stakeholders/page.tsx";
import { findingsIn } from "../../report/stakeholders/words.ts";
import { stakeholdersOf } from "./stakeholders.ts";

const scripted = async (script) => stakeholdersOf(await meeting({ kind: "script", ...script }));
const pivotal = ({ pivots }) => pivots[0].parties.map(({ party }) => party);
const options = ["Close", "Keep", "Trial"];

describe("ties", () => {
  const line = [4, 0, 4, 4, 0, 0, 4, 0, 4, 4, 0, 4];
  const against = line.map((side) => 4 - side);

  it("join those who keep taking one side, and follow someone who changes it", async () => {
    const map = await scripted({
      ratings: [
        [line, line, line, against],
        [line, line, against, against],
      ],
    });
    expect(map.alliances).toEqual([
      ["s0", "s1"],
      ["s2", "s3"],
    ]);
    const { course } = map.ties.find(({ between }) => between.join() === "s0,s2");
    expect(course.map(({ bond }) => bond)).toEqual(["allied", "opposed"]);
    expect(findingsIn(map)).toContain(`Allied: ${nameOf(0)} and ${nameOf(1)}.`);
  });

  it("do not count a side that someone has since left for none", async () => {
    const { ties, alliances } = await scripted({
      ratings: [
        [[4], [4], [4]],
        [[4], [4], [2]],
      ],
    });
    expect(alliances).toEqual([["s0", "s1"]]);
    expect(ties.find(({ between }) => between.join() === "s0,s2")).toMatchObject({
      same: 0,
      opposite: 0,
      bond: "mixed",
      course: [{ bond: "allied" }],
    });
  });

  it("in a negotiation do not set apart those who want different issues changed", async () => {
    const game = { generate: { issues: 3, options: 3, passing: 0.3 } };
    const run = await held([["negotiate", { game, texts: 2 }]], seatsOf(3), ({ form }, seat) => {
      const wish = form.fields?.wish?.options.find(({ id }) => id.startsWith(`issue-${numberOf(seat) + 1}-`));
      return wish && { vote: "reject", wish: wish.id, ...(form.fields.message && { message: "No." }) };
    });
    const map = await stakeholdersOf(run, { private: true });
    expect(map.matters.filter(({ label }) => label.startsWith("The change most wanted: "))).toHaveLength(3);
    expect(map.ties.map(({ opposite }) => opposite)).toEqual([0, 0, 0]);
  });

  it("on one matter are not called an alliance", async () => {
    const said = findingsIn(await scripted({ ratings: [[[4], [4], [0]]] })).join(" ");
    expect(said).toMatch(/On the same side.*Chance alone could/);
    expect(said).not.toContain("Allied");
  });
});

describe("a move", () => {
  const ratings = [
    [[4], [4], [0]],
    [[4], [4], [4]],
  ];

  it("is put down only to those who were heard in between, with what they said", async () => {
    const { influences } = await scripted({ ratings, turns: [[1, "Think of the <b>children</b>."]] });
    expect(influences).toMatchObject([{ toward: "s1", moved: "s2", sole: 1, weight: 1 }]);
    expect(await scripted({ ratings })).toMatchObject({ influences: [], unexplained: 1 });
  });

  it("counts more for the speaker whom the mover answered, and claims no cause", async () => {
    const map = await scripted({
      ratings,
      turns: [
        [0, "Yes."],
        [1, "<b>Yes</b>."],
        [2, `True, ${nameOf(1)}.`],
      ],
    });
    expect(map.influences.map(({ toward, weight }) => [toward, weight])).toEqual([
      ["s1", 0.75],
      ["s0", 0.25],
    ]);
    const page = renderStakeholders(map);
    for (const words of [
      "Chance alone could give that",
      "cannot show why",
      "&lt;b&gt;Yes",
      "Every seat on this map was simulated",
    ])
      expect(page).toContain(words);
  });

  it("by many toward one seat is beyond chance", async () => {
    const before = range(9).map((seat) => [seat === 0 ? 4 : 0]);
    const { pulls } = await scripted({ ratings: [before, before.map(() => [4])], turns: [[0, "Yes."]] });
    expect(pulls).toEqual([{ party: "s0", toward: 8, away: 0, weight: 8, chance: 0.004 }]);
  });
});

it("nobody is pivotal where everyone is undecided", async () => {
  expect((await scripted({ ratings: [[[2], [2], [2]]] })).pivots).toEqual([]);
  expect(pivotal(await scripted({ ratings: [[[4], [4], [0]]] }))).toEqual(["s0", "s1"]);
});

describe("a vote", () => {
  const picks = ["Close", "Close", "Close", "Keep", "Keep", "Keep", "Trial"];
  const voted = (kind, more = []) =>
    held(
      [["vote", { options, rule: "plurality", weights: { s0: 5 } }]],
      [...seatsOf(7, kind), ...more],
      (_, seat) => picks[numberOf(seat)],
    );

  it("is counted again under its own rule and weights", async () => {
    expect(pivotal(await stakeholdersOf(await voted("script")))).toEqual(["s0"]);
  });

  it("by real people shows nobody's ballot, unless the private copy is asked for", async () => {
    const run = await voted("person");
    const shown = await stakeholdersOf(run);
    expect(JSON.stringify(shown)).not.toMatch(/Spk|"s\d"/);
    expect(shown.matters.flatMap(({ stands }) => stands).every(({ answers }) => answers >= 3)).toBe(true);
    expect(pivotal(await stakeholdersOf(run, { private: true }))).toEqual(["s0"]);
  });

  it("in a room is secret, and gives no positions or pivots", async () => {
    const map = await stakeholdersOf(
      await voted("person", [{ id: "f", name: "F", kind: "person", role: "facilitator" }]),
    );
    expect(map).toMatchObject({ parties: [], pivots: [{ parties: null, notes: [expect.stringContaining("secret")] }] });
  });
});

it("someone who was erased is nowhere on the map", async () => {
  const { source } = await held([["debate", { rounds: 1 }]], seatsOf(4), ({ form }, seat) =>
    form.kind === "text" ? `Words of ${seat.name}.` : undefined,
  );
  const erased = await without(source, "s0");
  const map = await stakeholdersOf({ record: await RecordIndex.of(erased.read()), source: erased }, { private: true });
  expect(map.parties.map(({ id }) => id)).toEqual(["s1", "s2", "s3"]);
  expect(renderStakeholders(map)).not.toContain(nameOf(0));
});

it("in a joint decision, to accept a plan is to stand with its proposer", async () => {
  const run = await held([["decide", { domain: "budget", size: 3, rounds: 2 }]], seatsOf(3), ({ form }) =>
    form.fields.stance.options.some(({ id }) => id === "accept") ? { stance: "accept", message: "" } : undefined,
  );
  const map = await stakeholdersOf(run);
  expect(map.alliances.map(({ length }) => length)).toEqual([3]);
  expect(pivotal(map)).toEqual(["s0", "s1", "s2"]);
});

it("a seat that holds back from a joint decision is pivotal, though it took no position", async () => {
  const run = await held([["decide", { domain: "budget", size: 3, rounds: 2 }]], seatsOf(3), ({ form }, { id }) => {
    if (id === "s2") return { stance: "wait", message: "" };
    return form.fields.stance.options.length > 2 ? { stance: "accept", message: "" } : undefined;
  });
  const map = await stakeholdersOf(run);
  expect(findingsIn(map).at(-1)).toBe(`The last plan on the table. Pivotal: ${nameOf(2)}.`);
});

it("in a scenario, those who gain together are allied, and parts that people play stay simulated", async () => {
  const indicator = { start: 50, min: 0, max: 100 };
  const scenario = {
    options: ["Keep", { name: "Close", effects: { air: 10, trade: -10 } }],
    periods: 2,
    indicators: { air: indicator, trade: indicator },
    stakeholders: ["air", "air", "trade"].map((stake, at) => ({ name: nameOf(at), stakes: { [stake]: 1 } })),
  };
  const run = await held([["scenario", scenario]], seatsOf(3));
  const map = await stakeholdersOf(run);
  expect(map.matters[0].stands.filter(({ moment }) => moment === 1).map(({ value }) => value)).toEqual([1, 1, -1]);
  expect(map.ties.map(({ bond }) => bond)).toEqual(["allied", "opposed", "opposed"]);
  expect(map.parties.map(({ basis }) => basis)).toEqual(Array(3).fill("simulated"));
  expect(map.limits.join()).toContain("not a forecast");
  const source = await without(run.source, "s0");
  const erased = await stakeholdersOf({ record: await RecordIndex.of(source.read()), source });
  expect(erased.limits.join()).toContain("still counts as that stakeholder's");
});

describe("a scenario that is worked out again", () => {
  const indicator = { start: 50, min: 0, max: 100 };
  const [shops, walkers, police] = range(3).map(nameOf);
  const played = async (chosen, more = {}) => {
    const scenario = {
      options: ["Keep", { name: "Close", set: { shut: 1 }, effects: { air: 10, trade: -4 } }],
      periods: 2,
      reasons: false,
      indicators: { air: indicator, trade: indicator },
      stakeholders: [
        { name: shops, stakes: { trade: 1 }, actions: [{ name: "Drive in", when: "shut", effects: { air: -4 } }] },
        { name: walkers, stakes: { air: 1 }, actions: [{ name: "Boycott", when: "air = 56", effects: { trade: -1 } }] },
        { name: police, actions: [{ name: "Patrol", once: true, effects: { trade: 0.5 } }] },
      ],
      ...more,
    };
    const answer = ({ form }) => ({
      action: (form.fields.action.options.find(({ id }) => chosen.includes(id)) ?? form.fields.action.options.at(-1))
        .id,
    });
    return stakeholdersOf(await held([["scenario", scenario]], seatsOf(3, "script"), answer));
  };

  it("shows whose actions moved whom", async () => {
    const map = await played(["Drive in", "Boycott"]);
    expect(map.effects.map(({ by, on, option, points }) => [by, on, option, points])).toEqual([
      ["s0", "s1", "Close", -8],
      ["s1", "s0", "Close", -1],
    ]);
    expect(findingsIn(map).join()).toContain(`the actions of ${shops} left ${walkers} 8 points worse off`);
    expect(renderStakeholders(map)).toContain('id="effects"');
    expect(map.pivots).toMatchObject([
      {
        result: "“Keep” leads.",
        parties: [{ party: "s0", how: "By always waiting under “Close”, could have put “Close” ahead of “Keep”." }],
      },
    ]);
  });

  it("finds a pivot in an action that was never taken, and no effect where nobody acted", async () => {
    const map = await played([]);
    expect([map.effects, pivotal(map)]).toEqual([[], ["s0"]]);
    expect(map.pivots[0].parties[0].how).toContain("choosing “Drive in” whenever it could under “Close”");
    expect(map.limits.join()).toContain("No stakeholder's actions were found");
  });

  it("names an actor with no stakes, and has no lead among one option", async () => {
    const map = await played(["Patrol"], { options: [{ name: "Close", set: { shut: 1 } }] });
    expect(map).toMatchObject({ effects: [{ by: "s2", on: "s0", points: 0.5 }], pivots: [] });
    expect(renderStakeholders(map)).toContain(police);
  });
});

it.each([
  ["mediate", { drafts: 2, rounds: 1, debate: 0 }, "Ballot 1 on the drafts"],
  ["common-ground", { drafts: 1, rounds: 1, smallGroups: false }, "Ballot 1 on the drafts"],
  ["listen", { vetted: false }, "Votes on statements"],
  ["adopt", { proposal: "Plant trees. Empty bins.", rounds: 1 }, "Review of version 1"],
  ["play", { game: "public-goods", rounds: 2 }, "Turn 2"],
  ["fictitious-play", { game: "stag-hunt", rounds: 2 }, "Round 2"],
  ["negotiate", { game: { generate: { issues: 3, options: 3, passing: 0.3 } }, texts: 2 }, "Text 1"],
])("a record of %s is mapped, and its page drawn", async (procedure, settings, title) => {
  const map = await stakeholdersOf(
    await held([[procedure, settings]], seatsOf(procedure === "fictitious-play" ? 2 : 4), ({ form }) =>
      form.kind === "text" ? "The council should plant more oak trees for shade." : undefined,
    ),
    { private: true },
  );
  expect(map.moments.map((moment) => moment.title)).toContain(title);
  expect(renderStakeholders(map)).toContain('id="positions"');
});
