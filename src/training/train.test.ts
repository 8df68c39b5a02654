import { chmodSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { desk, ROOT } from "../../test/command.ts";
import { gameBrief, rowsOf, SMALLEST, trainingFile } from "../../test/training.ts";
import { cardOf } from "../report/training/card.ts";
import { renderTraining } from "../report/training/page.tsx";
import { generalOf } from "./general.ts";
import { QUESTIONS } from "./questions.ts";
import { measuresOf, planTraining } from "./train.ts";

const DATA = { model: "compatible:mock", dataOnly: true };

/** `true` passes for a Python with the packages, since nothing here gets as far as to train. */
async function training(more, { files = {}, reply = undefined, env = {}, began = undefined } = {}) {
  const table = await desk({ "t.yaml": typeof more === "string" ? more : trainingFile(more), ...files }, { reply });
  const said = [];
  const host = {
    env: { ...table.env, FOLKMOOT_PYTHON: "true", ...env },
    say: (note) => said.push(note),
    progress() {},
    began,
  };
  const plan = (options = {}) => planTraining(table.path("t.yaml"), { out: table.path("out"), ...options }, host);
  return {
    ...table,
    said,
    plan,
    gather: async (options = DATA) => (await plan(options)).carryOut(),
    rows: (name) => rowsOf(table.read(`out/data/${name}.jsonl`)),
  };
}

const table = (payoffs, actions = ["Up", "Down"]) => ({ game: { actions: [actions, actions], payoffs } });
/** Down is the equilibrium, Up and Down the richest, and Up and Up the fairest. */
const CELLS = [
  [
    [4, 4],
    [0, 9],
  ],
  [
    [5, 0],
    [1, 1],
  ],
];

describe("before any long work", () => {
  const debate = (question) => ({ question, seats: [{ name: "Ann" }, { name: "Bob" }], agenda: ["debate"] });
  const mirrored = table(
    [
      [
        [1, 1],
        [9, 0],
      ],
      [
        [0, 5],
        [4, 4],
      ],
    ],
    ["Elm", "Oak"],
  );
  it.each([
    [
      "no training cases",
      { cases: { train: 0 } },
      /line \d+: The data set would be empty: there are no training cases/,
    ],
    [
      "no seat",
      { brief: gameBrief({}, { seats: ["A", "B"].map((name) => ({ name, strategy: "random" })) }) },
      /has no seat/,
    ],
    ["no game", { brief: debate("Why?") }, /would be empty: this signal learns from games/],
    ["no pure equilibrium", { brief: gameBrief({ game: "matching-pennies" }) }, /no equilibrium in pure actions/],
    [
      "shared seeds",
      { cases: { train: [7, 8, 9], test: [1, 8] } },
      /overlap: 1 of 3 training cases sets .* seeds 8 and 8/,
    ],
    ["one game for both", { brief: gameBrief({ game: "chicken", names: "neutral" }) }, /overlap: 3 of 3/],
    ["a game renamed and mirrored", { brief: gameBrief(table(CELLS)), unseen: gameBrief(mirrored) }, /overlap/],
    [
      "one game among others",
      { brief: gameBrief({}, { agenda: [{ play: { game: "chicken" } }, { play: { game: { generate: {} } } }] }) },
      /overlap/,
    ],
    ["an image", { brief: gameBrief({ observe: "image" }) }, /line \d+: A seat is shown an image/],
    ["memory for short prompts only", { gigabytes: 3.2 }, /too little memory/],
    ["one debate for both", { signal: "feedback", brief: debate("Why?") }, /overlap.*other briefs under "unseen"/],
    ["too little memory", { gigabytes: 1 }, /too little memory.*needs about 3\.\d GB, and "gigabytes" allows 1\./],
    ["too large a model", { model: "local:Some/Giant-4000B" }, /too little memory.*this machine has/],
    ["a hosted base", { model: "openai:gpt-4o" }, /Only a model on this machine.*--data-only/],
    ["a GGUF base", { model: "local:Qwen/Qwen3-4B-GGUF" }, /Only a safetensors checkpoint/],
    ["hidden payoffs", { brief: gameBrief({ payoffs: "own" }) }, /With "payoffs" a seat does not know/],
    ["a misspelt signal", { signal: "action" }, /line 1: There is no signal.*Did you mean "actions"/],
    ["a misspelt concept", { signal: { actions: { concept: "welfar" } } }, /line 3: .*Did you mean "welfare"/],
    ["two signals", { signal: { actions: {}, rewards: {} } }, /has one signal/],
    ["no reward", { signal: "rewards", brief: debate("Why?") }, /have a reward of their own/],
    ["a missing entrant", { crossPlay: { with: ["local:./nowhere"] } }, /line \d+: .*no model at "\.\/nowhere"/],
    ["a brief", "question: Why?\n", /This is not a training/],
  ])("refuses %s", async (_, more, message) => {
    const { plan, path } = await training(more);
    await expect(plan()).rejects.toMatchObject({ name: "InputError", message: expect.stringMatching(message) });
    expect(existsSync(path("out"))).toBe(false);
  });

  it("refuses real people's words", async () => {
    const files = {
      "views.csv": "id,opinion\n1,The library should stay open late.\n2,We need more quiet rooms to study.\n",
    };
    const brief = { question: "Why?", seats: [{ name: "Ann" }, { from: "views.csv" }], agenda: ["debate"] };
    await expect((await training({ signal: "feedback", brief }, { files })).plan()).rejects.toThrow(
      /nobody has agreed/,
    );
  });

  it("says that Python is missing, unless only the data is wanted", async () => {
    const { plan, gather } = await training({}, { env: { PATH: "", FOLKMOOT_PYTHON: "", FOLKMOOT_CACHE: "no-cache" } });
    await expect(plan()).rejects.toThrow(/Training needs Python 3\.11 to 3\.14.*Install uv/);
    expect((await gather()).data.examples).toBe(12);
  });

  it("says that a Python of the user's own lacks the packages", async () => {
    await expect((await training({}, { env: { FOLKMOOT_PYTHON: "false" } })).plan()).rejects.toThrow(
      /FOLKMOOT_PYTHON is/,
    );
  });

  it("leaves out the few generated cases that repeat a test", async () => {
    const brief = gameBrief({ game: { generate: { top: 3 } } });
    const { plan, said } = await training({ brief, cases: { train: 60, test: 60 } });
    const { train } = (await plan()).cases;
    expect(train).toBeLessThan(60);
    expect(said.join()).toContain(`Left out ${60 - train} training case`);
  });

  it("keeps a folder for one training, whose test and unused tuning may change", async () => {
    const { gather, plan, write, path } = await training({});
    await gather();
    await expect(plan({ ...DATA, seed: 2 })).rejects.toThrow(/other data or settings, and is never overwritten/);
    await expect(plan({ ...DATA, out: path(".") })).rejects.toThrow(/something other than a training/);
    write("t.yaml", trainingFile({ cases: { train: 3, test: 5 } }));
    expect((await plan(DATA)).cases).toEqual({ train: 3, test: 5 });
    write("t.yaml", trainingFile({ training: { rate: 0.0001 } }));
    write("out/work/checkpoints/checkpoint-1/trainer_state.json", "{}");
    await gather();
    expect(existsSync(path("out/work/checkpoints"))).toBe(false);
    write("out/model/config.json", "{}");
    write("t.yaml", trainingFile());
    await expect(plan(DATA)).rejects.toThrow(/other data or settings/);
  });

  it("says when the test cases are all one game", async () => {
    const { plan, said } = await training({ unseen: gameBrief({ game: "stag-hunt" }), cases: { train: 3, test: 9 } });
    await plan();
    expect(said.join()).toContain("The 9 test cases are plays of only 1 game");
  });

  it.each(readdirSync(join(ROOT, "examples")).filter((name) => /^train-(?:equi|corr|feed|nego)/.test(name)))(
    "plans the example %s",
    async (name) => {
      const { folkmoot } = await desk();
      const [, next] = /Next: folkmoot (.*)/.exec((await folkmoot(["init", name.replace(".yaml", "")])).out);
      const { out, err } = await folkmoot([...next.split(" "), "--dry-run", "--json"], {
        env: { FOLKMOOT_PYTHON: "true" },
      });
      expect(JSON.parse(out || "{}"), err).toMatchObject({ dryRun: true, recipients: [] });
    },
  );
});

describe("the solver's examples", () => {
  const chosenIn = ({ messages }) => {
    const { answer } = JSON.parse(messages.at(-1).content);
    return new RegExp(`^${answer}: "(.*)"$`, "m").exec(messages.at(-2).content)[1];
  };

  it.each([
    ["equilibrium", ["Down", "Down"]],
    ["welfare", ["Up", "Down"]],
    ["fairness", ["Up", "Up"]],
  ])("teach each seat its part for %s, and call no model", async (concept, moves) => {
    const more = {
      signal: { actions: { concept } },
      brief: gameBrief(table(CELLS)),
      unseen: gameBrief(),
      cases: { train: 1 },
    };
    const { gather, rows, endpoint } = await training(more);
    expect((await gather()).data).toMatchObject({ examples: 4, labelledBy: "solver" });
    const [annWhy, ann, bobWhy, bob] = rows("chat");
    expect([ann, bob].map(chosenIn)).toEqual(moves);
    expect([annWhy, bobWhy].map(({ messages }) => /so (\w+)\.$/.exec(messages.at(-1).content)[1])).toEqual(moves);
    expect(Object.keys(ann)).toEqual(["messages"]);
    expect(endpoint.requests).toEqual([]);
  });

  it.each([
    [["Go fast", "Go slow"], /^I choose Go slow$/],
    [["Palm", "Pan"], /^[AB]$/],
  ])("take the form in which a local model is asked for %j", async (names, reply) => {
    const { gather, rows } = await training({
      brief: gameBrief(table(CELLS, names)),
      unseen: gameBrief(),
      cases: { train: 1 },
    });
    await gather({ model: `local:${SMALLEST}`, dataOnly: true });
    const [, asked, { content }] = rows("chat")[1].messages;
    expect(content).toMatch(reply);
    if (content.length === 1) expect(asked.content).toContain(`${content}: "Pan"`);
  });

  it("keep the word that the seat gave", async () => {
    const { gather, rows } = await training({ brief: gameBrief({ talk: 1 }) });
    await gather();
    const moves = rows("chat").filter((_, at) => at % 2 === 1);
    expect(moves).toHaveLength(6);
    for (const move of moves)
      expect(move.messages[1].content).toMatch(new RegExp(`You said.*I will choose ${chosenIn(move)}`));
  });

  it("hold nothing that another seat alone was told or thought", async () => {
    const seats = [
      { name: "Ann", private: "A walrus." },
      { name: "Bob", private: "A lantern." },
    ];
    const reply = ({ messages }) => `I think of ${/walrus/.test(messages[0].content) ? "tusks" : "wicks"}.`;
    const { gather, rows } = await training({ brief: gameBrief({}, { seats, mind: { memory: false } }) }, { reply });
    await gather();
    const origins = rows("origins");
    expect(origins).toHaveLength(12);
    for (const [at, row] of rows("chat").entries()) {
      const found = [...new Set(JSON.stringify(row).match(/walrus|tusks|lantern|wicks/g))];
      expect(found).toEqual(origins[at].seat === "Ann" ? ["walrus", "tusks"] : ["lantern", "wicks"]);
    }
  });

  it("answer questions on payoffs, best responses and equilibria from the seat's own side", async () => {
    const brief = gameBrief(table(CELLS), { mind: { thinking: false, reasoning: false, memory: false } });
    const { gather, rows } = await training({ signal: "correctness", brief, unseen: gameBrief(), cases: { train: 8 } });
    await gather();
    const origins = rows("origins");
    expect(origins).toHaveLength(48);
    for (const [at, { messages }] of rows("chat").entries()) {
      const [asked, { answer }] = [messages[1].content, JSON.parse(messages[2].content)];
      const [mine, theirs] = [/you choose "(\w+)"/, /other chooses "(\w+)"/].map((one) =>
        Number(one.exec(asked)?.[1] === "Down"),
      );
      const points = origins[at].seat === "Ann" ? CELLS[mine][theirs][0] : CELLS[theirs][mine][1];
      const right = [`I get ${points}.`, "My best action is Down.", `The answer is ${mine && theirs ? "yes" : "no"}.`];
      expect(answer).toBe(right[at % 3]);
    }
  });
});

describe("feedback", () => {
  /** Critics like Up. */
  const reply = ({ messages }) => {
    const [, said] = /"The reply"\W+(Up|Down)/.exec(messages.at(-1).content) ?? [];
    return said && JSON.stringify({ critique: `It says ${said}.`, mark: { A: said === "Up" ? "5" : "2" } });
  };

  it("keeps its progress while an episode's replies are criticised", async () => {
    const shares = [];
    let status = () => ({ share: null });
    const more = { signal: "feedback", brief: gameBrief(table(CELLS)), unseen: gameBrief(), cases: { train: 4 } };
    const { gather } = await training(more, {
      began: (_, given) => (status = given),
      reply(body) {
        shares.push(status().share ?? 0);
        return reply(body);
      },
    });
    await gather({ ...DATA, concurrency: 1 });
    expect(new Set(shares).size).toBeGreaterThan(4);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  });

  it.each([
    ["evaluator", () => "observer"],
    ["peers", (seat) => (seat === "Ann" ? "Bob" : "Ann")],
  ])("from the %s makes model-labelled pairs, in both forms", async (by, criticOf) => {
    const seats = [{ name: "Ann", private: "A walrus." }, { name: "Bob" }];
    const brief = gameBrief(table(CELLS), { seats, mind: { thinking: false, reasoning: false, memory: false } });
    const more = { signal: { feedback: { by } }, brief, unseen: gameBrief(), cases: { train: 8 } };
    const { gather, rows, endpoint } = await training(more, { reply });
    expect((await gather()).data.labelledBy).toBe("model");
    const [pairs, hosted, origins] = ["preferences", "preferences-openai", "origins"].map(rows);
    expect(pairs.length).toBeGreaterThan(3);
    for (const [at, { prompt, chosen, rejected }] of pairs.entries()) {
      const named = ([{ content }]) =>
        new RegExp(`^${JSON.parse(content).answer}: "(.*)"$`, "m").exec(prompt[1].content)[1];
      expect([chosen, rejected].map(named)).toEqual(["Up", "Down"]);
      expect(hosted[at]).toEqual({
        input: { messages: prompt },
        preferred_output: chosen,
        non_preferred_output: rejected,
      });
      const critique = { critic: criticOf(origins[at].seat), text: "It says Up.", mark: 1 };
      expect(origins[at]).toMatchObject({ label: "model-labelled", critiques: { chosen: [critique] } });
    }
    const toBob = endpoint.requests.filter(({ body }) => body.messages[0].content.includes('You are "Bob"'));
    expect(JSON.stringify(toBob)).not.toContain("walrus");
  });

  it("says so when the critics prefer nothing", async () => {
    const level = (body) => reply(body) && JSON.stringify({ critique: "Fine.", mark: { A: "3" } });
    const more = { signal: "feedback", brief: gameBrief(table(CELLS)), unseen: gameBrief() };
    await expect((await training(more, { reply: level })).gather()).rejects.toThrow(/The data set is empty\. No two/);
  });
});

it.skipIf(process.platform === "win32").each([
  ["kill -9 $$", /It was killed, as happens when memory runs out.*trainer\.log/],
  [`echo '{"event":"failed","cause":"No.","isMemory":false}'; exit 1`, /The trainer failed\. No\. Its log/],
])("explains a trainer that ends with: %s", async (script, message) => {
  const table = await desk({ python: `#!/bin/sh\n[ "$1" = -c ] && exit 0\n${script}\n` });
  chmodSync(table.path("python"), 0o755);
  const brief = gameBrief(
    {},
    {
      seats: [{ name: "Ann" }, { name: "Bob", strategy: "random" }],
      mind: { reasoning: false, thinking: false, memory: false },
    },
  );
  const { gather } = await training(
    { brief, cases: { train: 1, test: 1 } },
    { env: { FOLKMOOT_PYTHON: table.path("python") } },
  );
  await expect(gather({})).rejects.toThrow(message);
});

describe("the figures", () => {
  it("count only the cases that both models finished", () => {
    const [{ before, after, change }] = measuresOf(
      [{ name: "a", sample: [0, 1, null, 0] }],
      [{ name: "a", sample: [1, null, 1, 0] }],
    );
    expect([before.mean, after.mean, change.mean, change.n]).toEqual([0, 0.5, 0.5, 2]);
  });

  it("stay between 0 and 1, and are not certain of a few alike", () => {
    const [{ before, after }] = measuresOf([{ name: "a", sample: [0.5, 1] }], [{ name: "a", sample: [1, 1] }]);
    expect([before.low, before.high, after.low < 0.5]).toEqual([0, 1, true]);
  });

  it("call it a collapse when a model answers everything with its task", () => {
    const known = ["Paris", "Tokyo", "Italy", "Africa"];
    expect(generalOf(known, known.slice(0, 3))).toMatchObject({ collapsed: false, lost: [{ before: "Africa" }] });
    expect(
      generalOf(
        known,
        QUESTIONS.map(() => "I will compare: Oak 1 vs Elm 6."),
      ).collapsed,
    ).toBe(true);
  });

  it("keep a user's text as text on the page and the card", async () => {
    const result = await (await training({ title: "<script>[a](b)</script>" })).gather();
    expect(cardOf(result)).toContain("“Which action?” (agenda: \\[ { play: { game: { generate: {} } } } \\], mind:");
    expect(renderTraining(result)).not.toContain("<script>");
    expect(cardOf(result)).toContain(String.raw`# \<script\>\[a\](b)\</script\>`);
  });
});
