import { describe, expect, it } from "vitest";
import { desk } from "../../../../test/command.ts";
import { fakeInstruments, fakeModel, sit } from "../../../../test/table.ts";
import { rowsOf, trainingFile } from "../../../../test/training.ts";
import { agentWith } from "../../../agents/agent.ts";
import { searchAt } from "../../../agents/mind/chain.ts";
import { memoriesOf } from "../../../agents/mind/memory.ts";
import { negotiate } from "../../../procedures/negotiate/negotiate.ts";
import { play } from "../../../procedures/play/play.ts";
import { planTraining } from "../../train.ts";
import { hasCollapsed } from "./likeness.ts";
import { recallMarks, recallsOf } from "./recall.ts";
import { usesAt } from "./useful.ts";

/** The texts that were of use to each seat at its last ask with this key. */
async function usefulAt(key, procedure, settings, answer, seats = ["ann", "bob"]) {
  const useful = {};
  const judging = (ask, view) => {
    if (ask.key !== key) return answer(ask, view.seat.id);
    const uses = usesAt(ask, view);
    const found = memoriesOf(view).filter(({ id }) => uses.get(id));
    useful[view.seat.id] = found.map(({ text }) => text).reverse();
    return answer(ask, view.seat.id);
  };
  await sit(procedure, { seats, settings, answer: { source: "script", answer: judging } });
  return useful;
}

const turnOf = ({ key }) => Number(/\d+$/.exec(key)?.[0]) - 1;

describe("what is of use in a game", () => {
  const MOVES = { ann: "CCDDC", bob: "CDCDD" };
  const move = (ask, seat) =>
    ask.purpose === "talk"
      ? { plan: seat === "bob" ? "action-1" : "none", message: "Well." }
      : MOVES[seat][turnOf(ask)] === "C"
        ? "Cooperate"
        : "Defect";
  const useful = (more = {}) => usefulAt("move-5", play, { game: "prisoners-dilemma", rounds: 5, ...more }, move);
  const rounds = (texts) => texts.map((text) => Number(/Round (\d)/.exec(text)[1]));

  it("is the rounds in which the other did as they just did, so it differs by seat", async () => {
    const { ann, bob } = await useful();
    expect([rounds(ann), rounds(bob)]).toEqual([
      [2, 4],
      [3, 4],
    ]);
  });

  it("goes by what the other has announced, if anything", async () => {
    const { ann, bob } = await useful({ talk: 1 });
    expect([rounds(ann), rounds(bob)]).toEqual([
      [1, 3],
      [3, 4],
    ]);
  });

  it("has a seat's private points only if its objective counts them", async () => {
    const { ann, bob } = await useful({ payoffs: "hidden", objectives: { bob: "spoiler" } });
    expect(ann).toContain("Round 2 of 5: you chose Cooperate and got 0 points (3 so far).");
    expect([rounds(ann), rounds(bob)]).toEqual([
      [2, 2, 4, 4],
      [3, 4],
    ]);
  });
});

describe("what is of use in a negotiation", () => {
  const party = (name, Days) => ({ name, threshold: 99, scores: { Days, Fee: [0, 0] } });
  const game = {
    issues: { Days: ["One", "Two", "Three"], Fee: ["Low", "High"] },
    parties: [party("ann", [0, 50, 100]), party("bob", [100, 50, 0]), party("cy", [0, 100, 0])],
  };
  const SEATS = ["ann", "bob", "cy"];
  const WANTS = { ann: "option-3", bob: "option-1", cy: "option-2" };
  const deal = (days) => ({ "issue-1": days, "issue-2": "option-1", message: "" });

  it("is the others' wishes that would gain the party something, and for the mediator those of objectors", async () => {
    const answer = ({ key }, seat) =>
      key.startsWith("draft")
        ? deal("option-1")
        : { vote: seat === "cy" ? "accept" : "reject", wish: seat === "bob" ? "none" : `issue-1-${WANTS[seat]}` };
    const settings = { game, mediator: "chair", texts: 2, shuffle: false, talk: false };
    const useful = (key) => usefulAt(key, negotiate, settings, answer, [...SEATS, { id: "mo", role: "mediator" }]);
    const wish = (who, what) => expect.stringMatching(new RegExp(`^${who}.*Change Days to ${what}`, "is"));
    expect(await useful("text-2")).toEqual({ ann: [wish("cy", "Two")], bob: [], cy: [] });
    expect(await useful("draft-2")).toEqual({ mo: [wish("ann", "Three")] });
  });

  it("is the others' offers that beat the one on the table", async () => {
    const answer = ({ key }, seat) =>
      key === "vote" ? { vote: "reject" } : deal(key === "offer-5" ? "option-1" : WANTS[seat]);
    const settings = { game, mediator: "none", turns: 1, shuffle: false };
    const { ann, bob } = await usefulAt("vote", negotiate, settings, answer, SEATS);
    expect([ann, bob]).toEqual([[expect.stringMatching(/^cy.*Two/is)], []]);
  });
});

it("takes the very cues and memories that the agent searches with", async () => {
  const [agent, words] = [agentWith({ thinking: false, recall: false }), fakeInstruments()];
  const [embedded, foreseen] = [[], []];
  async function answer(ask, view, tools) {
    const { cues, atHand, count } = await searchAt({ ask, view, tools, model: await tools.model() });
    const older = new Set(memoriesOf(view).flatMap(({ id, text }) => (atHand.includes(id) ? [] : text)));
    if (older.size > count && foreseen.length === 0) foreseen.push(...older, ...cues);
    return agent.answer(ask, view, tools);
  }
  const embed = (texts) => embedded.push(texts) && words.embed(texts);
  await sit(play, {
    seats: ["ann", "bob"],
    settings: { game: "chicken", rounds: 5 },
    answer: { source: "model", answer },
    model: fakeModel({ info: { small: true } }),
    instruments: { ...words, embed },
  });
  expect(foreseen.length).toBeGreaterThan(4);
  expect(embedded[0]).toEqual(foreseen);
});

it("measures recall against the most that can be recalled, beside what needs no embedder", async () => {
  const grades = {
    "red fox": "other",
    "blue sea": "useful",
    "old oak": "akin",
    "red sky": "useful",
    "a hat": "useful",
  };
  const memories = Object.entries(grades).map(([text, grade]) => ({ text, grade }));
  const searches = [["blue sea", "a hat"], ["old oak"]].map((cues) => ({
    cues,
    count: 2,
    memories,
    procedure: "play",
  }));
  const recalls = await recallsOf(searches, fakeInstruments().embed);
  expect(recalls).toEqual([1, 0]);
  const marks = recallMarks([searches, []], [recalls, []]);
  expect(marks.map(({ sample }) => sample)).toEqual([0.5, 0.6, 0.5, 0.75].map((one) => [expect.closeTo(one), null]));
});

it("calls likeness collapsed once a quarter of its lead over a coin is gone", () => {
  const right = (some) => Array.from({ length: 20 }, (_, at) => Number(at < some));
  const verdicts = [18, 17, 15].map((after) => hasCollapsed(right(18), right(after)));
  expect([...verdicts, hasCollapsed(right(8), right(8))]).toEqual([false, false, true, false]);
});

describe("the signal", () => {
  const GAME = { play: { game: { generate: { actions: 3 } }, rounds: 14 } };
  const TALKS = { negotiate: { game: { generate: { issues: 3 } }, mediator: "chair", texts: 16 } };
  const brief = (step = GAME, more = {}) => ({
    question: "Which?",
    model: "compatible:mock",
    embedder: "local:words",
    seats: [{ name: "Ann" }, { name: "Bob", private: "A secret." }],
    agenda: [step],
    ...more,
  });

  async function gather(more, options = { dataOnly: true }) {
    const table = await desk({ "t.yaml": trainingFile({ signal: "memory", brief: brief(), ...more }) });
    const host = { env: { ...table.env, FOLKMOOT_PYTHON: "true" }, say() {}, progress() {} };
    const prospect = await planTraining(table.path("t.yaml"), { out: table.path("out"), ...options }, host);
    const result = await prospect.carryOut();
    return { ...table, result, rows: (name) => rowsOf(table.read(`out/data/${name}.jsonl`)) };
  }

  it("exports triplets from one seat's view, and asks no model", async () => {
    const play = { ...GAME.play, payoffs: "hidden" };
    const { rows, result, endpoint } = await gather({ brief: brief({ play }) });
    const [triplets, origins] = [rows("triplets"), rows("origins")];
    expect([Object.keys(triplets[0]), origins.length]).toEqual([["anchor", "positive", "negative"], triplets.length]);
    expect(new Set(origins.map(({ seat }) => seat))).toEqual(new Set(["Ann", "Bob"]));
    for (const [at, { positive, negative }] of triplets.entries()) {
      expect(positive).toMatch(/^Round \d+ of 14: /);
      expect(`${positive} ${negative}`).not.toContain(origins[at].seat === "Ann" ? "secret" : "Bob: ");
    }
    expect([endpoint.requests, result.notes]).toEqual([[], [expect.stringMatching(/write no reflections/)]]);
  });

  it("has the agents play if asked, and keeps their notes out of the data", async () => {
    const { rows, result, endpoint } = await gather({
      signal: { memory: { players: "model" } },
      brief: brief(GAME, { mind: { thinking: false, recall: false, reflection: false } }),
      cases: { train: 1, test: 1 },
    });
    expect([endpoint.requests.length, result.notes]).toEqual([2 * 2 * 14, []]);
    for (const { negative } of rows("triplets")) expect(negative).toMatch(/^(Round \d+ of 14|You chose)/);
  });

  it("takes the mediator's searches with the parties'", async () => {
    const model = { spec: "compatible:mock", contextTokens: 2048 };
    const { rows } = await gather({
      signal: { memory: { searches: 20 } },
      brief: brief(TALKS, { model, mind: { memory: true }, seats: [..."ABC"].map((name) => ({ name })) }),
    });
    expect(new Set(rows("origins").map(({ ask }) => /draft|text/.exec(ask)[0]))).toEqual(new Set(["draft", "text"]));
  });

  it.each([
    [{ brief: brief("debate") }, /line \d+: The engine cannot tell which memories are useful in "debate"/],
    [{ brief: brief(TALKS) }, /no agent here searches its memory.*memory: true/s],
    [{ brief: brief({ play: { ...GAME.play, rounds: 3 } }) }, /The data set is empty.*more rounds/],
    [{ brief: brief({ play: { game: "chicken", rounds: 14 } }) }, /training and test cases overlap/],
    [{ model: { spec: "local", temperature: 0 } }, /line \d+: An embedder takes no settings/],
  ])("refuses a file that would not do: %#", (more, message) => expect(gather(more)).rejects.toThrow(message));

  it("starts from the flag's embedder, else the file's, else the brief's", async () => {
    const refused = (more, options) => gather(more, options).catch(({ message }) => message);
    const model = "openai:text-embedding-3-small";
    expect(await refused({}, {})).toMatch(/local:words is none/);
    expect(await refused({ model }, {})).toMatch(/line \d+: Only a sentence model.*openai:text/);
    expect(await refused({ model }, { embedder: "ollama:other" })).toMatch(/^--embedder: .*ollama:other is none/);
  });
});
