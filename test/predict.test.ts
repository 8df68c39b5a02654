import { expect, test } from "vitest";
import { desk } from "./command.ts";
import { publicData } from "./public-data.ts";

const TEXTS = ["harbour", "market", "school", "station"].flatMap((place) => [
  `The ${place} should get wider roads for drivers.`,
  `The ${place} should get safer lanes for cyclists.`,
]);
const PEOPLE = Array.from({ length: 16 }, (_, person) => person);

/** Even people are drivers and odd ones cyclists. Nobody has voted on the statement with their own number. */
const TOWN = {
  "town/comments.csv": [
    "comment-id,author-id,agrees,disagrees,moderated,comment-body",
    ...TEXTS.map((text, at) => `${at},99,7,8,1,${text}`),
    "8,99,0,0,1,The harbour should not get wider roads for drivers.",
  ].join("\n"),
  "town/votes.csv": [
    "timestamp,comment-id,voter-id,vote",
    ...PEOPLE.flatMap((person) =>
      TEXTS.flatMap((_, at) => (at === person ? [] : `1700000000000,${at},${person},${(person + at) % 2 ? -1 : 1}`)),
    ),
  ].join("\n"),
};
const PREDICT = ["predict", "town", "--pairs", "pairs.csv", "--embedder", "compatible:mock"];

test("voted statements are predicted in the file's order, beside actual votes, with no model", async () => {
  const pairs = "participant,statement\n3,3\n1,0\n=cmd(),2\n";
  const { folkmoot, endpoint } = await desk({ ...TOWN, "pairs.csv": pairs });
  const { predictions, accuracy, embedder } = JSON.parse((await folkmoot([...PREDICT, "--json"])).out);
  expect(predictions).toMatchObject([
    { participant: "3", statement: "3", source: "estimate", actual: null },
    { participant: "1", statement: "0", source: "estimate", actual: "disagree" },
    { participant: "=cmd()", statement: "2", actual: null },
  ]);
  expect(predictions[0].agree).toBeGreaterThan(0.8);
  expect(predictions[1].agree).toBeLessThan(0.2);
  expect(Math.abs(predictions[2].agree - 0.5)).toBeLessThan(0.1);
  expect(accuracy).toMatchObject({ known: { overall: { votes: 120, accuracy: { value: 1 } } }, unseen: null });
  expect([embedder, endpoint.requests]).toEqual([null, []]);

  const { out, err } = await folkmoot(PREDICT);
  expect(out.split("\n")).toEqual([
    "participant,statement,agree,source,actual",
    `3,3,${predictions[0].agree},estimate,`,
    `1,0,${predictions[1].agree},estimate,disagree`,
    `"'=cmd()",2,${predictions[2].agree},estimate,`,
    "",
  ]);
  expect(err).toContain("Accuracy on hidden votes: 100.0% of 120 right");
});

test.each([
  ["its meaning", "compatible:mock", false],
  ["its words, with a warning, if there is no embedder", "local:./no-such-folder", true],
])("a statement without votes is predicted from %s", async (_, embedder, warns) => {
  const pairs = "participant,statement,text\n2,8,\n1,new,The castle should get safer lanes for cyclists.\n";
  const { folkmoot } = await desk({ ...TOWN, "pairs.csv": pairs });
  const { code, out, err } = await folkmoot([...PREDICT, "--embedder", embedder, "--json"]);
  const { predictions, accuracy } = JSON.parse(out);
  expect([code, err.includes("Warning: no embedder could be had")]).toEqual([0, warns]);
  expect(predictions[0].agree).toBeLessThan(0.3);
  expect(predictions[1].agree).toBeGreaterThan(0.65);
  expect(accuracy.unseen.overall.votes).toBe(120);
});

test("someone who wrote but did not vote is placed by their own words, not by those that they report", async () => {
  const views = [
    "I drive a van all day and my living depends on it.",
    "I pedal to work each morning with my children.",
  ];
  const rows = [...PEOPLE, 20, 21].map(
    (id) =>
      `${id},${views[id % 2]} Number ${id}.,${id < 20 ? "Others would say that it costs too much." : views[1 - (id % 2)]}`,
  );
  const { folkmoot } = await desk({
    ...TOWN,
    "said.csv": ["participant,Your view,Counter-argument", ...rows].join("\n"),
    "pairs.csv": "participant,statement\n20,0\n21,0\n",
  });
  const { predictions } = JSON.parse((await folkmoot([...PREDICT, "--opinions", "said.csv", "--json"])).out);
  expect(predictions[0].agree).toBeGreaterThan(0.65);
  expect(predictions[1].agree).toBeLessThan(0.35);
});

test("one voter is too few to measure, and an unknown statement or embedder is refused", async () => {
  const { folkmoot, write } = await desk({
    ...TOWN,
    "town/votes.csv": "timestamp,comment-id,voter-id,vote\n1700000000000,0,5,1\n1700000000000,1,5,-1\n",
    "pairs.csv": "participant,statement\n5,77\n",
  });
  const alone = ["predict", "town", "--agree", "1", "--embedder", "compatible:mock"];
  expect((await folkmoot(alone)).out).toBe("Accuracy: not measured, since there are too few votes to test.\n");
  expect(await folkmoot([...alone, "--pairs", "pairs.csv"])).toMatchObject({
    code: 2,
    err: expect.stringContaining('no statement "77"'),
  });
  write("pairs.csv", "participant,statement\n5,8\n");
  expect(await folkmoot([...alone, "--pairs", "pairs.csv", "--embedder", "opnai:x"])).toMatchObject({
    code: 2,
    out: "",
  });
});

const seattle = publicData("polis", "15-per-hour-seattle");

test.skipIf(!seattle)("in a real conversation it beats the majority, with chances that hold", async () => {
  const { folkmoot } = await desk({ "pairs.csv": "participant,statement\n0,0\n" });
  const { overall } = JSON.parse((await folkmoot(["predict", seattle, "--pairs", "pairs.csv", "--json"])).out).accuracy
    .known;
  expect(overall.accuracy.value).toBeGreaterThan(0.7);
  expect(overall.baseline).toBeLessThan(0.65);
  expect(overall.calibrationError).toBeLessThan(0.04);
});

test("init's conversation maps into its three kinds of voter, and its missing votes are predicted", async () => {
  const { folkmoot, endpoint } = await desk();
  const [, next = ""] =
    /Next: folkmoot (.*)/.exec((await folkmoot(["init", "conversation", "--out", "town"])).out) ?? [];
  expect((await folkmoot(next.split(" "))).out).toContain("Opinion falls into 3 clear groups");
  const { out } = await folkmoot(["predict", "town", "--pairs", "town/pairs.csv", "--json"]);
  expect(JSON.parse(out).predictions).toMatchObject(Array(5).fill({ source: "estimate", actual: null }));
  expect(endpoint.requests).toEqual([]);
});
