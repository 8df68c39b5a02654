import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { faultByBruteForce } from "../src/choice/slate/verify.ts";
import { desk, json, MOCK } from "./command.ts";
import { asCsv, inventedOpinions, QUESTION } from "./opinions.ts";
import { isDriver, REMOVED, STATEMENTS, townExport } from "./town.ts";

const { files, votes, count } = townExport();
const textOf = (at) => STATEMENTS[at][0];
const promptOf = ({ messages }) => messages.map(({ content }) => content).join("\n");
const mediatorWrites = (answer, cue = "You are the mediator") => ({
  reply: (body) => (promptOf(body).includes(cue) ? JSON.stringify({ answer }) : undefined),
});
const sidesOf = (groups) => groups.map(({ members }) => [...new Set(members.map(isDriver))]);

describe("map", () => {
  it("counts the votes, finds the groups and writes the five files, with no model", async () => {
    const { folkmoot, path, read, endpoint } = await desk(files);
    const map = await json(folkmoot(["map", "town", "--out", "out", "--json"]));
    expect(map).toMatchObject({ participants: 60, statements: 13, votes: votes.length });
    expect(map.tallies[3]).toEqual({ agree: count(3, 1), disagree: count(3, -1), pass: 0 });
    expect(sidesOf(map.groups)).toEqual([[true], [false]]);
    expect(map.bridging.toSorted()).toEqual(["0", "1", "2"]);
    expect(readdirSync(path("out")).filter((name) => name.endsWith(".csv"))).toHaveLength(5);
    expect(read("out/report.html")).not.toMatch(/crook|<b>pink/);
    expect(endpoint.requests).toEqual([]);

    const again = await json(folkmoot(["map", "out", "--out", "again", "--json"]));
    expect([again.tallies, again.groups]).toEqual([map.tallies, map.groups]);
  });

  it("keeps the groups' names from an earlier map, though their sizes change places", async () => {
    const { folkmoot } = await desk(files);
    await json(folkmoot(["map", "town", "--out", "first", "--json"]));
    const fewerDrivers = Array.from({ length: 20 }, (_, id) => ["--set-aside", String(id)]).flat();
    const { groups } = await json(folkmoot(["map", "town", ...fewerDrivers, "--previous", "first", "--json"]));
    const drivers = groups.find(({ members }) => members.every(isDriver));
    expect([drivers.name, drivers.members.length <= 16]).toEqual(["Group A", true]);
  });

  it("records a model's portraits, and drops the figures that it makes up", async () => {
    const portrait = "This group cares about free parking, the bypass and fuel duty. About 80% want free parking.";
    const { folkmoot, read, path } = await desk(files, mediatorWrites(portrait, "say what this group believes"));
    const map = await json(folkmoot(["map", "town", "--prose", "--topics", ...MOCK, "--out", "out", "--json"]));
    expect(map.portraits.length).toBeGreaterThan(0);
    for (const { text } of map.portraits) expect(text).toBe(portrait.slice(0, portrait.indexOf(" About")));
    expect(map.topics.flatMap(({ statements }) => statements)).toHaveLength(12);
    expect(read("out/report.html")).toContain("cares about free parking");
    expect(readdirSync(path("out"))).toContain("comment-groups.csv");
    expect((await folkmoot(["verify", "out"])).code).toBe(0);
  });

  it("with --prose gives the plain map's files, seed and notes, though it was stopped and resumed", async () => {
    const repeated = files["town/votes.csv"].replace(/\n.*/, "$&$&");
    const { folkmoot, read } = await desk({ ...files, "town/votes.csv": repeated });
    const plain = await json(folkmoot(["map", "town", "--seed", "7", "--out", "plain", "--json"]));
    const stopped = await folkmoot([
      "map",
      "town",
      "--prose",
      ...MOCK,
      "--seed",
      "7",
      "--max-calls",
      "1",
      "--out",
      "cut",
    ]);
    expect(stopped.code, stopped.err).toBe(1);
    const resumed = await json(folkmoot(["resume", "cut", "--max-calls", "99", "--json"]));
    expect([resumed.structure, resumed.groups]).toEqual([plain.structure, plain.groups]);
    expect(resumed.notes).toContain(`town: ${plain.notes[0]}`);
    for (const name of ["summary", "comments", "votes", "participants-votes", "comment-groups"]) {
      expect(read(`cut/${name}.csv`)).toBe(read(`plain/${name}.csv`));
    }
  });

  it("says who was set aside, and that passes are no agreement", async () => {
    const passes = Array.from({ length: 9 }, (_, id) => `p${id},pass,pass`);
    const { folkmoot } = await desk({
      ...files,
      "p.csv": ["id,Ban all cars.,Plant more trees.", ...passes].join("\n"),
    });
    const { out } = await folkmoot(["map", "town", "--set-aside", "3"]);
    expect([out.includes("leave out 1 person, set aside"), out.includes("one answer")]).toEqual([true, false]);
    expect((await folkmoot(["map", "p.csv"])).out).toContain("Every vote was a pass");
  });

  it.each([
    [["--groups", "1"], /from 2 to 20/],
    [["--set-aside", "zed"], /"zed", who cast no vote/],
    [["--previous", "town"], /not the result of a map/],
    [["--model", "local"], /are for --prose/],
  ])("refuses %j", async (flags, message) => {
    const { code, err } = await (await desk(files)).folkmoot(["map", "town", ...flags]);
    expect([code, err]).toEqual([2, expect.stringMatching(message)]);
  });

  it("as a step needs votes, and opens no model", async () => {
    const { folkmoot } = await desk({
      ...files,
      "good.yaml": "question: Streets?\nseats: [{ from: town }]\nagenda: [map]",
      "bad.yaml": "question: Streets?\nseats: [{ name: Ann }]\nagenda: [map]",
    });
    const { groups } = await json(folkmoot(["run", "good.yaml", "--model", "openai:no-key", "--json"]));
    expect(sidesOf(groups)).toEqual([[true], [false]]);
    expect((await folkmoot(["run", "bad.yaml"])).err).toMatch(/line 3.*A map needs votes/);
  });
});

describe("a Pol.is export", () => {
  it("is mediated into what every group voted for, with real counts and measured forecasts", async () => {
    const draft = `Potholes should be mended within a week or so. ${textOf(3)}`;
    const { folkmoot, read, endpoint } = await desk(files, mediatorWrites(draft));
    const result = await json(folkmoot(["mediate", "town", ...MOCK, "--sentences", "3", "--out", "out", "--json"]));
    const { question, statement, dissent, support, drafts, untested } = result;
    expect(question).toBe("What should we do about our streets?");
    expect(statement.text).toMatch(/Potholes/);
    expect(statement.text).toContain(textOf(1));
    expect(statement.sentences.find(({ text }) => text === textOf(1))).toMatchObject({
      sources: ["1"],
      voted: [{ id: "1", all: { agree: count(1, 1), disagree: count(1, -1) } }],
    });
    const written = [...statement.sentences, ...untested].filter(({ estimate }) => estimate);
    expect(written).toMatchObject([{ text: "Potholes should be mended within a week or so.", voted: [{ id: "0" }] }]);
    expect(Math.min(...written[0].estimate)).toBeGreaterThan(0.5);
    expect(drafts.flatMap(({ cut }) => cut)).toContainEqual({ text: textOf(3), flaw: "divisive" });
    expect(dissent.length).toBeGreaterThan(1);
    for (const { voted } of dissent) expect(Number(voted[0].id)).toBeGreaterThan(2);

    expect(support).toMatchObject({ source: "model", measured: true });
    expect(support.share).toBeGreaterThan(0.8);
    for (const { accuracy } of support.trial.known.groups) expect(accuracy.value).toBeGreaterThan(0.8);
    expect(read("out/report.html")).toMatch(/On statements that others voted on, \d+% of forecasts were right/);
    const prompts = endpoint.requests.map(({ body }) => promptOf(body)).join();
    expect(prompts).not.toContain("You estimate how one real person");
    expect(prompts + read("out/record.jsonl")).not.toContain(REMOVED);
  });

  it("offers a new sentence for a vote, and keeps it out of the statement, if nothing bears it out", async () => {
    const novel = "Potholes should be mended within a week, and drains cleared before winter arrives.";
    const { folkmoot } = await desk(files, mediatorWrites(novel));
    const { statement, untested } = await json(folkmoot(["mediate", "town", ...MOCK, "--json"]));
    expect([statement.text.includes("drains"), untested.map(({ text }) => text)]).toEqual([false, [novel]]);
  });

  it("gives no statement where nothing unites the groups", async () => {
    const rows = files["town/votes.csv"].split("\n").filter((row) => !/^0,,[012],/.test(row));
    const { folkmoot } = await desk({ ...files, "town/votes.csv": rows.join("\n") }, mediatorWrites(textOf(3)));
    const { statement, impasse, dissent } = await json(folkmoot(["mediate", "town", ...MOCK, "--json"]));
    expect([statement, impasse.reason]).toEqual([null, "no-bridge"]);
    expect(dissent.map(({ basis }) => basis)).toContain("division");
  });

  it("seats an agent for each group, told what its group voted", async () => {
    const brief = "question: What now?\nseats: [{ from: town }]\nagenda: [{ debate: { rounds: 1 } }]";
    const { folkmoot, endpoint } = await desk({ ...files, "brief.yaml": brief });
    const { speakers, groups } = await json(folkmoot(["run", "brief.yaml", ...MOCK, "--json"]));
    expect(speakers.map(({ weight }) => weight)).toEqual(groups.map(({ members }) => members.length));
    expect(speakers.map(({ position }) => STATEMENTS.find(([text]) => text === position)[1])).toEqual([0.95, 0.05]);
    const { text, byGroup } = groups[1].stands[0];
    const prompts = endpoint.requests.map(({ body }) => promptOf(body));
    const own = prompts.find((prompt) => prompt.includes('You are "Delegate for Group B'));
    expect(own).toContain(`${JSON.stringify(text)} | ${byGroup[1].agree} | ${byGroup[1].disagree} | 0`);
  });

  it("is refused before any call if its statements have no text", async () => {
    const { folkmoot, endpoint } = await desk({
      "bare/votes.csv": files["town/votes.csv"],
      "brief.yaml": "question: What now?\nseats: [{ from: bare }]\nagenda: [debate]",
    });
    const asked = ["bare", "--question", QUESTION];
    for (const job of [
      ["mediate", ...asked],
      ["slate", ...asked],
      ["run", "brief.yaml"],
      ["map", "bare", "--prose"],
    ]) {
      const { code, err } = await folkmoot([...job, ...MOCK]);
      expect([code, err]).toEqual([2, expect.stringContaining("have no text")]);
    }
    expect(endpoint.requests).toEqual([]);
  });

  it("gives later steps the same counts and forecasts as if those who were set aside had never voted", async () => {
    const aside = ["20", "21", "22", "50", "51"];
    const rows = files["town/votes.csv"].split("\n").filter((row) => !aside.includes(row.split(",")[3]));
    const brief = (from, ids) =>
      `question: What now?\nseats: [{ from: ${from} }]\nagenda: [{ map: { setAside: [${ids}] } }, slate]`;
    const { folkmoot } = await desk({
      ...files,
      "fewer/comments.csv": files["town/comments.csv"],
      "fewer/votes.csv": rows.join("\n"),
      "aside.yaml": brief("town", aside),
      "absent.yaml": brief("fewer", []),
    });
    const run = async (name) => {
      const { statements, utilities, trial } = await json(folkmoot(["run", name, ...MOCK, "--json"]));
      return { statements, utilities, trial };
    };
    expect(await run("aside.yaml")).toEqual(await run("absent.yaml"));
  });

  it("resumes after a cap to the outcome of an unbroken run", async () => {
    const { folkmoot } = await desk(files, mediatorWrites("Potholes should be mended within a week or so."));
    const job = [
      "mediate",
      "town",
      ...MOCK,
      "--json",
      ..."--drafts 2 --debate 1 --rounds 2 --critics 2 --groups 5 --proxies 60".split(" "),
    ];
    const whole = await json(folkmoot(job));
    expect((await folkmoot([...job, "--max-calls", "11", "--out", "cut"])).code).toBe(1);
    const resumed = await json(folkmoot(["resume", "cut", "--max-calls", "99", "--json"]));
    expect(resumed.steps).toEqual(whole.steps);
  });
});

it("beside opinions, votes take the chat model's place as the proxies of those who cast them", async () => {
  const opinions = asCsv(inventedOpinions(12));
  const ids = opinions
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(",")[0]);
  const rows = ids
    .slice(0, 9)
    .flatMap((id, at) =>
      STATEMENTS.map(([text, a, b]) => `${id},${text},${(at % 2 ? a : b) > 0.5 ? "agree" : "disagree"}`),
    );
  const { folkmoot, events } = await desk({
    "o.csv": opinions,
    "v.csv": `participant,statement,vote\n${rows.join("\n")}`,
  });
  const job = ["mediate", "o.csv", "--question", QUESTION, "--votes", "v.csv", "--rounds", "1", ...MOCK];
  const { basis, support } = await json(folkmoot([...job, "--out", "out", "--json"]));
  const by = (test) =>
    new Set(
      events("out")
        .filter(({ type, key }) => type === "derived" && key.startsWith("ballot#") && test(key))
        .map(({ seat }) => seat),
    ).size;
  expect([basis, by((key) => key.includes("#forecast#")), by((key) => !key.includes("#forecast#"))]).toEqual([
    "opinions",
    9,
    3,
  ]);
  expect([support.measured, support.trial.known.overall.votes > 0]).toEqual([false, true]);
});

describe("people known by e-mail address", () => {
  const texts = STATEMENTS.slice(0, 9).map(([text]) => text);
  const people = Array.from({ length: 20 }, (_, at) => ({
    email: `u${at}x@example.org`,
    votes: texts.map((_, statement) => ((at + statement) % 2 ? 1 : -1)),
    opinion: `I am writer ${at}, and I want ${at % 2 ? "more parking" : "cheaper buses"} in the town.`,
  }));
  const csv = (rows) => rows.map((row) => row.map((cell) => JSON.stringify(cell)).join()).join("\n");
  const votesOf = (some) => csv([["email", ...texts], ...some.map(({ email, votes }) => [email, ...votes])]);
  const tables = {
    "cast.csv": votesOf(people),
    "reversed.csv": votesOf(people.toReversed()),
    "no-ids.csv": csv([texts, ...people.map(({ votes }) => votes)]),
    "said.csv": csv([
      ["email", QUESTION],
      ...people.toReversed().map(({ email, opinion }) => [email.toUpperCase(), opinion]),
    ]),
    "both.csv": csv([[QUESTION, ...texts], ...people.map(({ opinion, votes }) => [opinion, ...votes])]),
    "pairs.csv": csv([
      ["participant", "statement"],
      ...["u0x", "u1x", "nobody"].map((name) => [`${name}@example.org`, texts[1]]),
    ]),
  };
  const MEDIATE = ["--question", QUESTION, "--rounds", "1", ...MOCK];

  it.each([
    ["said.csv", "cast.csv"],
    ["both.csv", "both.csv"],
  ])("in %s get their own votes from %s, and no address is kept or sent", async (opinions, votes) => {
    const { folkmoot, events, read, endpoint } = await desk(tables);
    await json(folkmoot(["mediate", opinions, "--votes", votes, ...MEDIATE, "--out", "out", "--json"]));
    const told = events("out").filter(({ type, step }) => type === "told" && step === "");
    const brought = (topic, id) => told.find(({ key, seat }) => key === topic && seat === id).content.parts[0];
    const voters = told.filter(({ key }) => key === "votes").map(({ seat }) => seat);
    expect(voters).toHaveLength(20);
    for (const id of voters) {
      const own = people.find(({ opinion }) => opinion === brought("opinion", id).text);
      expect(brought("votes", id).rows.map(([, vote]) => vote)).toEqual(own.votes);
    }
    const everything = ["record.jsonl", "result.json", "report.html"].map((name) => read(`out/${name}`));
    expect(JSON.stringify([everything, endpoint.requests])).not.toMatch(/u\d+x@|example\.org/i);
  });

  it("are not matched to another table's rows by their order", async () => {
    const { folkmoot } = await desk(tables);
    for (const job of [
      ["mediate", "said.csv", "--votes", "no-ids.csv", ...MEDIATE],
      ["mediate", "said.csv", "--ratings", "no-ids.csv", ...MEDIATE],
      ["mediate", "both.csv", "--votes", "no-ids.csv", ...MEDIATE],
      ["predict", "no-ids.csv", "--opinions", "said.csv"],
    ]) {
      const { code, err } = await folkmoot(job);
      const last = err.trim().split("\n").at(-1);
      expect([code, last]).toEqual([2, expect.stringMatching(/Give (it|both files) a column/)]);
      expect(last).not.toContain("row-");
    }
  });

  it("are predicted as themselves", async () => {
    const { folkmoot } = await desk(tables);
    const job = [
      "predict",
      "cast.csv",
      "--pairs",
      "pairs.csv",
      "--opinions",
      "said.csv",
      "--embedder",
      "compatible:mock",
    ];
    const result = await json(folkmoot([...job, "--json"]));
    expect(result.predictions).toMatchObject([
      { participant: "person-1", actual: "agree", agree: expect.closeTo(1, 0) },
      { participant: "person-2", actual: "disagree", agree: expect.closeTo(0, 0) },
      { participant: "unmatched-1", actual: null },
    ]);
    expect(result.notes.join()).toContain("the words of 20 of the 20 voters");
    expect(JSON.stringify(result)).not.toContain("@");
  });

  it("keep their groups' names when the rows move, and can be set aside", async () => {
    const { folkmoot } = await desk(tables);
    const stands = ({ details }) => details[0].byGroup.map(({ agree }) => agree > 0);
    const first = await json(folkmoot(["map", "cast.csv", "--out", "first", "--json"]));
    const again = await json(
      folkmoot(["map", "reversed.csv", "--previous", "first", "--set-aside", "u19x@example.org", "--json"]),
    );
    expect([stands(again), again.setAside]).toEqual([stands(first), ["person-1"]]);
  });

  it("are mediated from a bare table of their votes", async () => {
    const { folkmoot } = await desk(tables);
    expect((await json(folkmoot(["mediate", "cast.csv", ...MEDIATE, "--json"]))).basis).toBe("votes");
  });
});

describe("slate", () => {
  it("gives drivers and cyclists statements in proportion", async () => {
    const { folkmoot, read } = await desk(files);
    const { statements, guarantee, source } = await json(
      folkmoot(["slate", "town", ...MOCK, "--out", "out", "--json"]),
    );
    expect([guarantee.holds, source]).toEqual([true, "model"]);
    expect(statements.map(({ members }) => members.length)).toEqual([12, 12, 12, 12, 12]);
    const isForDrivers = ({ voted }) => voted.some(({ id }) => id >= 3 && id <= 6);
    expect(statements.filter(isForDrivers)).toHaveLength(3);
    for (const statement of statements) {
      expect(statement.members.filter((id) => isDriver(id) === isForDrivers(statement)).length).toBeGreaterThan(10);
    }
    expect(read("out/report.html")).toContain("balanced justified representation");
    expect(read("out/report.html")).toMatch(/are estimated to rate it \d.*Those in place 1 of the slate/s);
  });

  it("from opinions passes the brute-force check on the utilities that it publishes", async () => {
    const { folkmoot } = await desk({ "o.csv": asCsv(inventedOpinions(10)) });
    const job = ["slate", "o.csv", "--question", QUESTION, "--statements", "3", ...MOCK, "--json"];
    const { statements, utilities, guarantee } = await json(folkmoot(job));
    const ids = utilities.map(({ member }) => member);
    const seats = statements.map(({ candidate, members }) => ({
      candidate,
      people: members.map((id) => ids.indexOf(id)),
    }));
    expect([ids.length, guarantee]).toEqual([10, { holds: true, check: "every-coalition" }]);
    expect(
      faultByBruteForce(
        utilities.map(({ ratings }) => ratings),
        3,
        seats,
      ),
    ).toBeNull();
  });

  it("refuses more statements than people", async () => {
    const { folkmoot } = await desk({ "o.csv": asCsv(inventedOpinions(3)) });
    const { code, err } = await folkmoot(["slate", "o.csv", "--question", QUESTION, "--statements", "4", ...MOCK]);
    expect([code, err]).toEqual([2, expect.stringContaining("--statements is 4, and there are only 3 people")]);
  });
});
