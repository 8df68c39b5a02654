import { describe, expect, it } from "vitest";
import { fakeModel, memoryStore, promptOf, type Setup, sit } from "../../../test/table.ts";
import { modelAgent } from "../../agents/agent.ts";
import { scripted } from "../../agents/strategies/scripted.ts";
import { faultOnTrial, misfits } from "./checks.ts";
import { scenario } from "./scenario.ts";
import { worldOf } from "./world.ts";

const gauge = (more: object = {}) => ({ start: 50, min: 0, max: 100, ...more });
const PROTEST = { name: "Protest", when: "trade < 50", effects: { trade: 4, calm: -10 } };
const STREET = {
  options: ["Open", { name: "Shut", set: { shut: 1 }, effects: { calm: 30 } }],
  periods: 3,
  // Rent comes first and reads trade, so the order of working is not the order of writing.
  indicators: { rent: gauge({ formula: "trade / 2" }), trade: gauge({ formula: "trade - 10 * shut" }), calm: gauge() },
  stakeholders: [
    { name: "Shops", stakes: { trade: 1 }, actions: [PROTEST] },
    { name: "Homes", stakes: { calm: 3, rent: -1 } },
  ],
};
const settingsOf = (more: object) => scenario.settings.parse({ ...STREET, ...more });
const play = (more: object = {}, setup: Setup = {}) =>
  sit(scenario, { seats: ["Shops"], answer: scripted({ name: "solver" }), settings: settingsOf(more), ...setup });

describe("a course", () => {
  it("follows the formulas, the option and the stakeholders' reactions", async () => {
    const { outcome } = await play({ badEnd: "trade < 30" });
    expect(outcome.caveat).toContain("a rehearsal, not a forecast");
    expect(outcome.options[1]?.periods.map(({ values }) => values)).toEqual([
      { trade: 40, rent: 20, calm: 80 },
      { trade: 34, rent: 17, calm: 70 },
      { trade: 28, rent: 14, calm: 60 },
    ]);
    expect(outcome.options).toMatchObject([
      { gains: [0, 6.25], goal: 3.125, isBad: false },
      { gains: [-22, expect.closeTo(16.5)], goal: expect.closeTo(-2.75), isBad: true },
    ]);
  });

  it("keeps to the bounds, and spends what may happen only once", async () => {
    const shocks = [{ name: "Flood", chance: 1, once: true, effects: { calm: -500 } }];
    const stakeholders = [{ name: "Shops", stakes: { trade: 1 }, actions: [{ ...PROTEST, once: true }] }];
    const { outcome } = await play({ shocks, stakeholders });
    const passed = outcome.options[1]?.periods.map(({ values, shocks, acts }) => [
      values.calm,
      shocks.length,
      acts.length,
    ]);
    expect(passed).toEqual([
      [0, 1, 0],
      [0, 0, 1],
      [0, 0, 0],
    ]);
  });

  it("gives every option the same luck, and ends the same when resumed from anywhere", async () => {
    const more = { periods: 8, shocks: [{ name: "Rain", chance: 0.5 }], assumptions: { x: { low: 0, high: 1 } } };
    const store = memoryStore();
    const { outcome } = await play(more, { store });
    const [open, shut] = outcome.options.map(({ periods }) => periods.map(({ shocks }) => shocks.length));
    expect([new Set(open).size, open]).toEqual([2, shut]);
    for (const share of [0.2, 0.5, 0.9]) {
      const cut = memoryStore(store.entries.slice(0, Math.floor(share * store.entries.length)));
      expect((await play(more, { store: cut })).outcome).toEqual(outcome);
    }
  });

  it("tells no seat what was drawn, nor what happened under another option", async () => {
    const actions = [{ name: "Lobby", effects: { trade: "boost" } }];
    const more = {
      assumptions: { boost: { low: 0, high: 8 } },
      stakeholders: [{ name: "Shops", stakes: { trade: 1 }, actions }],
    };
    const [one, other] = await Promise.all([1, 2].map(async (seed) => (await play(more, { seed })).puts[0]?.ask));
    expect([one?.show, one?.data]).toEqual([other?.show, other?.data]);
    expect(JSON.stringify(one?.show)).toContain("Lobby (Trade ≈ +4)");

    const model = fakeModel();
    await play(more, { model, answer: modelAgent, seats: [{ id: "Shops", kind: "model" }] });
    const prompts = model.requests.map(promptOf);
    expect(prompts.map((prompt) => ["Open", "Shut"].filter((name) => prompt.includes(name)).length)).toEqual(
      Array(6).fill(1),
    );
  });

  it("records a seat that fails as giving no answer, not as waiting", async () => {
    const answer = () => {
      throw new Error("Out to lunch.");
    };
    const { outcome } = await play({}, { answer });
    expect(outcome.options[1]?.periods[1]?.acts).toEqual([
      { stakeholder: "Shops", action: null, why: null, source: null },
    ]);
  });
});

describe("the referee", () => {
  const more = {
    options: ["Open"],
    indicators: { trade: gauge(), calm: gauge({ referee: 2 }) },
    shocks: [
      { name: "Riot", chance: "referee", once: true, effects: { trade: -5 } },
      { name: "Never", chance: 0, effects: { trade: 40 } },
    ],
    stakeholders: [{ name: "Homes", stakes: { calm: 1 } }],
    reasons: false,
  };
  const ruling = async (answer: Setup["answer"]) => (await play(more, { answer })).outcome.options[0];

  it("moves an indicator as far as the brief allows, and calls the shocks that are left to it", async () => {
    const played = await ruling(({ form }) => ({
      "move-calm": "1",
      ...("shock-1" in Object(form).fields && { "shock-1": "yes" }),
    }));
    expect(played?.end).toEqual({ trade: 45, calm: 56 });
  });

  it.each([
    [{ "move-calm": "25", "shock-1": "no" }],
    [{ "move-calm": 1e9, "shock-1": "no" }],
    [{ "move-calm": "0", "shock-1": "no", "move-trade": "1", "shock-2": "yes" }],
  ])("can do nothing else: %j", async (value) => {
    expect((await ruling(() => value))?.end).toEqual({ trade: 50, calm: 50 });
  });
});

describe("a faulty scenario", () => {
  const faultIn = (more: object) => {
    const given = settingsOf(more);
    const fault =
      misfits(given, [{ id: "Shops", name: "Shops", role: "member", kind: "script" }])[0] ??
      faultOnTrial(worldOf(given));
    return fault && `${[fault.setting, ...(fault.path ?? [])].join(".")}: ${fault.cause}`;
  };
  const withCalm = (calm: object) => ({ indicators: { ...STREET.indicators, calm: gauge(calm) } });

  it.each([
    [withCalm({ start: 101 }), /^indicators.calm.start: .*from 0 to 100/],
    [withCalm({ max: 0 }), /^indicators.calm.max: /],
    [withCalm({ formula: "peace" }), /^indicators.calm.formula: .*"peace"/],
    [withCalm({ formula: "1 / shut" }), /^indicators.calm.formula: .*divides by zero.*period 1 of "Open"/],
    [withCalm({ formula: "1 / (trade - 20)" }), /divides by zero.*period 3 of "Shut"/],
    [{ ...withCalm({ formula: "1 / x" }), assumptions: { x: { low: 0, high: 1 } } }, /divides by zero.*x = 0/],
    [{ ...withCalm({ formula: "1 / x" }), assumptions: { x: { low: -1, high: 1 } } }, /divides by zero.*x = 0/],
    [
      { indicators: { ...STREET.indicators, trade: gauge({ formula: "rent" }) } },
      /^indicators.trade.formula: .*rent needs trade needs rent.*last\(rent\)/,
    ],
    [{ assumptions: { calm: 1 } }, /^assumptions.calm: .*both an indicator and an assumption/],
    [{ assumptions: { "foot fall": 1 } }, /^assumptions.foot fall: Formulas cannot name/],
    [{ assumptions: { x: { low: 2, high: 1 } } }, /^assumptions.x.high: /],
    [{ shocks: [{ name: "Rain", chance: 20 }] }, /^shocks.0.chance: .*0\.2/],
    [{ shocks: [{ name: "Rain", chance: 1, effects: { mud: 1 } }] }, /^shocks.0.effects.mud: /],
    [{ baseline: "Closed" }, /^baseline: /],
    [{ stakeholders: [{ name: "Bus", stakes: { calm: 1 }, actions: [PROTEST] }] }, /^stakeholders.0.name: .*no seat/],
    [{ stakeholders: [{ name: "Shops" }] }, /^stakeholders: Nothing tells a good end/],
  ])("is refused at its place: %#", (more, fault) => {
    expect(faultIn(more)).toMatch(fault);
  });

  it("is none if its division is guarded", () => {
    expect(faultIn(withCalm({ formula: "if(shut, 1 / shut, 0)" }))).toBeUndefined();
  });

  it("stops a run with the place and the period, if it got past its trial", async () => {
    await expect(play(withCalm({ formula: "1 / (trade - 28)" }))).rejects.toThrow(
      /indicators.calm.formula.*period 3 of "Shut"/s,
    );
  });
});
