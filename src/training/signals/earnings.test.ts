import { expect, it } from "vitest";
import { desk } from "../../../test/command.ts";
import { gameBrief, trainingFile } from "../../../test/training.ts";
import { scripted } from "../../agents/strategies/scripted.ts";
import { Batch } from "../../experiments/batch.ts";
import { readTraining } from "../../formats/training.ts";
import { chatCasesOf, episodesOf } from "../episodes/episodes.ts";
import { earningsIn } from "./earnings.ts";
import { groupsOf } from "./groups.ts";

/** What each seat earns when the learners answer like this. */
async function earned(brief, answer, reward = "own", files = {}) {
  const { path, env } = await desk({
    "t.yaml": trainingFile({ brief, unseen: gameBrief(), cases: { train: 1 } }),
    ...files,
  });
  const [training, host] = [await readTraining(path("t.yaml")), { env, say() {}, progress() {} }];
  const { cases } = await chatCasesOf(
    { training, model: "compatible:mock", seed: 1, dataOnly: true, host },
    { test: 1 },
  );
  const episodes = await episodesOf(
    cases.train,
    { tuned: null, coaching: { name: "test", coach: async (turn) => answer(turn) } },
    host,
  );
  const batch = new Batch(path("runs"), episodes, { withReports: false }, (ended) => ended);
  await batch.survey();
  await batch.run(host, async () => {});
  return earningsIn([...batch.fates.values()][0].kept, cases.train[0], reward, training);
}

const game = {
  actions: [
    ["Up", "Down"],
    ["Up", "Down"],
  ],
  payoffs: [
    [
      [4, 4],
      [2, 9],
    ],
    [
      [10, 1],
      [3, 2],
    ],
  ],
};
const apart = ({ view }) => (view.seat.id === "Ann" ? "Up" : "Down");
const solver = ({ ask, view, tools }) => scripted({ name: "solver" }).answer(ask, view, tools);

it.each([
  [{}, "own", { Ann: 0, Bob: 1 }],
  [{ payoffs: "hidden", names: "given" }, "own", { Ann: 0, Bob: 1 }],
  [{ objectives: { everyone: "rival" } }, "own", { Ann: 0, Bob: 1 }],
  [{ objectives: { everyone: "team" } }, "own", { Ann: 1, Bob: 1 }],
  [{}, "equilibrium", { Ann: 0, Bob: 1 }],
  [{}, "fairness", { Ann: 1, Bob: 0 }],
  [{}, { path: "players.*.total", from: 0, to: 10 }, { Ann: 0.2, Bob: 0.9 }],
])("a game with %j pays by %j", async (play, reward, expected) => {
  expect(await earned(gameBrief({ game, ...play }), apart, reward)).toEqual(expected);
});

it("a seat that gives no move earns nothing", async () => {
  expect(await earned(gameBrief({ game }), () => "Sideways")).toEqual({ Ann: 0, Bob: 0 });
});

it("a path that leads nowhere is the file's fault", async () => {
  await expect(earned(gameBrief({ game }), apart, { path: "players.*.totl", from: 0, to: 1 })).rejects.toThrow(
    /no number there.*total/,
  );
});

it("each party earns its own score for the deal, and its threshold with none", async () => {
  const parties = [
    { name: "Ann", scores: { Rent: [0, 6, 10] }, threshold: 5 },
    { name: "Bob", scores: { Rent: [20, 16, 0] }, threshold: 4 },
  ];
  const negotiate = { game: { issues: { Rent: ["Low", "Fair", "High"] }, parties }, talk: false };
  const brief = gameBrief({}, { agenda: [{ negotiate }] });
  expect(await earned(brief, solver)).toEqual({ Ann: 0.6, Bob: 0.8 });
  expect(await earned(brief, () => null)).toEqual({ Ann: 0.5, Bob: 0.2 });
});

it("a team shares the reward of a user's own domain", async () => {
  const domain = new URL("../../../examples/domain/convoy.mjs", import.meta.url).pathname;
  const brief = gameBrief({}, { agenda: [{ decide: { domain } }] });
  expect(await earned(brief, solver)).toEqual({ Ann: 1, Bob: 1 });
  expect(await earned(brief, () => null)).toEqual({ Ann: 0, Bob: 0 });
});

it("groups a seat's calls by their place, and drops those that teach nothing", () => {
  const trail = (reward, ...replies) => ({ reward, exchanges: replies.map((reply) => ({ reply })) });
  const replies = (groups) => groups.map((group) => group.map(({ exchange }) => exchange?.reply));
  expect(replies(groupsOf([trail(1, "a", "b", "d"), trail(0, "a", "c")]))).toEqual([
    ["b", "c"],
    ["d", undefined],
  ]);
  expect(groupsOf([trail(1, "a"), trail(1, "b")])).toEqual([]);
});
