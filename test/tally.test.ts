import { describe, expect, it } from "vitest";
import { tally } from "../src/run/tally.ts";
import { desk, json, MOCK } from "./command.ts";
import { publicData } from "./public-data.ts";

// The textbook vote on Tennessee's capital.
const CAPITAL = `voter,weight,Memphis,Nashville,Chattanooga,Knoxville
m,42,1,2,3,4
n,26,4,1,2,3
c,15,4,3,1,2
k,17,4,3,2,1
`;

describe("tally", () => {
  it.each([
    ["plurality", "Memphis"],
    ["irv", "Knoxville"],
    ["borda", "Nashville"],
    ["schulze", "Nashville"],
    ["ranked-pairs", "Nashville"],
    ["copeland", "Nashville"],
  ])("by %s elects %s", async (rule, winner) => {
    const { folkmoot } = await desk({ "b.csv": CAPITAL });
    expect(await json(folkmoot(["tally", "b.csv", "--rule", rule, "--json"]))).toMatchObject({
      winners: [winner],
      ties: [],
    });
  });

  it("heads the report with what was voted on, and not with the file's name", async () => {
    const { path, read } = await desk({ "b.csv": CAPITAL });
    expect((await tally(path("b.csv"), { rule: "irv", out: path("plain") })).title).toBe("b");
    expect(read("plain/report.html")).toMatch(/<h1[^>]*>The result of the vote<\/h1>.*?<bdi>b\.csv</);
    await tally(path("b.csv"), { rule: "irv", title: "Our <capital>", out: path("titled") });
    expect(read("titled/report.html")).toMatch(/<h1[^>]*>Our &lt;capital&gt;<\/h1>/);
  });

  const ballina = publicData("preflib", "ballina-2015.soi");
  it.skipIf(!ballina)("draws a real runoff round by round", async () => {
    const { folkmoot, read } = await desk();
    expect((await json(folkmoot(["tally", ballina, "--rule", "irv", "--out", "out", "--json"]))).winners).toEqual([
      "5",
    ]);
    expect(read("out/report.html")).toMatch(/SMITH Tamara.*Round 1.*Round 2/s);
  });

  it("says why a project lost", async () => {
    const { folkmoot } = await desk({
      "b.csv": "voter,Park,Pool\na,x,x\nb,x,x\nc,x,\n",
      "p.csv": "project,cost\nPark,60\nPool,50\n",
    });
    const { out } = await folkmoot([
      "tally",
      "b.csv",
      ..."--rule equal-shares --budget 90 --projects p.csv --why".split(" "),
    ]);
    expect(out).toMatch(/1 winner\n {2}Park.*Pool: It costs 50.*40 on Park.*left 20/s);
  });

  it("shows a tie, and breaks it by the seed and not by the order of the columns", async () => {
    const { folkmoot } = await desk({
      "ab.csv": "voter,Ash,Birch\n1,1,2\n2,2,1\n",
      "ba.csv": "voter,Birch,Ash\n1,2,1\n2,1,2\n",
    });
    const winners = new Set();
    for (const seed of ["1", "2", "3", "4"]) {
      const count = (file) => json(folkmoot(["tally", file, "--rule", "borda", "--seed", seed, "--json"]));
      const [one, other] = await Promise.all([count("ab.csv"), count("ba.csv")]);
      expect([other.winners, one.ties[0].favoured, one.ties[0].among.toSorted()]).toEqual([
        one.winners,
        one.winners,
        ["Ash", "Birch"],
      ]);
      winners.add(one.winners[0]);
    }
    expect(winners.size).toBe(2);
  });

  it("lists an overspent quadratic ballot with its row, and keeps markup as text", async () => {
    const { folkmoot, read } = await desk({ "q.csv": "voter,<b>Park</b>,Pool\na,2,-2\nb,0,4\nc,1,2\n" });
    const { out } = await folkmoot(["tally", "q.csv", "--rule", "quadratic-voting", "--credits", "9", "--out", "out"]);
    expect(out).toMatch(/Spoiled, row 3: .*16/);
    expect(JSON.parse(read("out/result.json")).winners).toEqual(["<b>Park</b>"]);
    expect(read("out/report.html")).not.toContain("<b>Park");
  });

  it("matches gifts to the cent", async () => {
    const { folkmoot } = await desk({
      "g.csv": "donor,project,amount\na,park,1\na,park,3\nb,park,9\nc,pool,1\nd,pool,9\ne,hall,500\n",
    });
    const { matched } = await json(
      folkmoot(["tally", "g.csv", "--rule", "quadratic-funding", "--pool", "10", "--json"]),
    );
    expect(matched).toEqual({ park: 6.67, pool: 3.33, hall: 0 });
  });

  it("counts delegated votes by topic, and says what direct votes alone would choose", async () => {
    const { folkmoot } = await desk({
      "b.csv": "voter,Ash,Birch\nv1,1,2\nv2,1,2\nv3,2,1\n",
      "d.csv": "from,to,topic\nv4,v5,trees\nv5,v3,\nv1,v3,\nv6,v7,\nv7,v6,\n",
    });
    const count = (...more) => folkmoot(["tally", "b.csv", "--rule", "schulze", "--delegations", "d.csv", ...more]);
    expect(await json(count("--topic", "trees", "--json"))).toMatchObject({
      winners: ["Birch"],
      delegation: { delegated: 2, overridden: 1, directWinners: ["Ash"], cycles: [{ ring: ["v6", "v7"] }] },
    });
    expect((await count()).err).toMatch(/d\.csv: It has delegations on "trees"/);
  });

  it.each([
    [["--rule", "shulze"], /Did you mean "schulze"/],
    [["--rule", "irv", "--seats", "2"], /irv has one winner.*stv/],
    [["--rule", "stv", "--seats", "9"], /9 seats, and only 4 options/],
    [["--rule", "greedy", "--ballots", "ranking"], /budget/],
    [["--rule", "borda", "--pool", "5"], /--pool does not go with borda/],
    [["--rule", "quadratic-funding"], /needs a pool/],
  ])("refuses %j", async (flags, message) => {
    const { code, err } = await (await desk({ "b.csv": CAPITAL })).folkmoot(["tally", "b.csv", ...flags]);
    expect([code, err]).toEqual([2, expect.stringMatching(message)]);
  });
});

/** Answers every form with the options that its persona lists, in that order. */
const KEEN = `import { defineParticipant } from "folkmoot";
export default defineParticipant({
  answer({ key, form }, { seat }) {
    const likes = seat.persona.split(" ").filter((id) => form.options.some((option) => option.id === id));
    if (key === "delegate") return likes[0] ?? seat.id;
    if (form.kind === "ranking") return likes;
    if (form.kind === "choice") return likes.slice(0, form.most);
    return Object.fromEntries(form.options.map(({ id }) => [id, likes[0] === id ? 4 : 0]));
  },
});`;

const briefOf = (personas: Record<string, string>, ...agenda: object[]) =>
  JSON.stringify({
    question: "What should we build?",
    seats: Object.entries(personas).map(([name, persona]) => ({
      name,
      persona,
      participant: "./keen.mjs",
      traits: { likes: persona.split(" ")[0] },
    })),
    agenda,
  });
const TOWN = { Ann: "park pool", Bob: "park pool", Cy: "park pool", Di: "hall", Ed: "hall" };
const options = ["park", "pool", "hall"];

describe("a vote on an agenda", () => {
  it("runs every rule", async () => {
    const costed = options.map((name) => ({ name, cost: 40 }));
    const single = "plurality borda irv schulze ranked-pairs copeland approval score quadratic-voting".split(" ");
    const votes = [
      ...single.map((rule) => [{ rule, options }, rule === "approval" ? 1 : ["park"]]),
      ...["stv", "pav", "phragmen", "equal-shares"].map((rule) => [{ rule, options, seats: 2 }, 2]),
      [{ rule: "greedy", options: costed, budget: 100 }, ["park", "pool"]],
      [{ rule: "equal-shares", options: costed, budget: 100 }, 2],
      [{ rule: "equal-shares-add1", options: costed, budget: 100 }, 2],
      [{ rule: "quadratic-funding", options, pool: 16 }, ["hall", "park"]],
    ];
    const { folkmoot, read } = await desk({
      "keen.mjs": KEEN,
      "b.json": briefOf(TOWN, ...votes.map(([vote]) => ({ vote }))),
    });
    const { steps, matched } = await json(folkmoot(["run", "b.json", ...MOCK, "--out", "out", "--json"]));
    for (const [at, [{ rule }, expected]] of votes.entries()) {
      const { winners, source } = steps[at].outcome;
      expect([rule, source, Array.isArray(expected) ? winners.toSorted() : winners.length]).toEqual([
        rule,
        "script",
        expected,
      ]);
      if (expected === 2) expect(winners, rule).toContain("hall");
    }
    expect(matched).toEqual({ park: 12, hall: 4, pool: 0 });
    expect(read("out/report.html")).toContain("Simulated seats gave 5 votes");
  });

  it("lets members delegate, and asks no ballot of those who did", async () => {
    const brief = briefOf(
      { ...TOWN, Ann: "Bob park", Bob: "Di park" },
      { vote: { rule: "plurality", options, delegate: true } },
    );
    const { folkmoot } = await desk({ "keen.mjs": KEEN, "b.json": brief });
    const { winners, delegation, turnout } = await json(folkmoot(["run", "b.json", ...MOCK, "--json"]));
    expect([winners, turnout.counted, delegation.power.holders[0]]).toEqual([
      ["hall"],
      3,
      { voter: "Di", weight: 3, share: 0.6 },
    ]);
  });

  it("counts people alone beside a result that holds estimates", async () => {
    const { folkmoot, read } = await desk({
      "o.csv": "id,opinion\n1,We need a park for the children.\n2,A park would be best for all of us.\n",
      "b.yaml": `question: What should we build?
seats: [{ from: o.csv }, { name: Ann, person: true }]
agenda: [{ vote: { rule: plurality, options: [park, pool] } }]`,
    });
    const result = await json(folkmoot(["run", "b.yaml", ...MOCK, "--out", "out", "--json"], { input: "2\n" }));
    expect(result).toMatchObject({ source: "model", cast: { people: 1, proxies: 2 }, people: { winners: ["pool"] } });
    expect(read("out/report.html")).toMatch(/This is an estimate.*counted alone, chose: pool/s);
  });

  it("a simulated seat's vote stays simulated when a person casts it", async () => {
    const { folkmoot } = await desk({
      "b.yaml": `question: What should we build?
seats: [{ name: Ann, person: true }, { name: Bot }]
agenda: [{ vote: { rule: plurality, options: [park, pool], delegations: [{ from: Bot, to: Ann }] } }]`,
    });
    const result = await json(folkmoot(["run", "b.yaml", ...MOCK, "--json"], { input: "1\n" }));
    expect(result).toMatchObject({ source: "model", cast: { people: 1, simulated: 1 }, people: { winners: ["park"] } });
  });

  const residents = `id,opinion\n${Array.from({ length: 14 }, (_, at) => `r${at},We need a park for resident ${at} and the rest.`).join("\n")}`;
  const among = (vote) =>
    JSON.stringify({
      question: "What should we build?",
      seats: [{ from: "o.csv" }],
      agenda: [{ vote: { options, ...vote } }],
    });

  it("a failed proxy's vote is lost, and goes to nobody else", async () => {
    const reply = (body) => (/resident [012] /.test(JSON.stringify(body.messages)) ? "no" : undefined);
    const { folkmoot } = await desk({ "o.csv": residents, "b.json": among({ rule: "plurality" }) }, { reply });
    const { turnout, margin } = await json(folkmoot(["run", "b.json", ...MOCK, "--json"]));
    expect([turnout, margin]).toEqual([{ counted: 11, blank: 0, spoiled: 3 }, 0]);
  });

  it("a sample stands for everyone, keeps a weighted member, and says so", async () => {
    const { folkmoot, read } = await desk({
      "o.csv": residents,
      "b.json": among({ rule: "plurality", proxies: 3, weights: { r1: 100 } }),
    });
    const { turnout } = await json(folkmoot(["run", "b.json", ...MOCK, "--out", "out", "--json"]));
    expect(turnout.counted).toBe(113);
    expect(read("out/report.html")).toContain("a random sample");
  });

  it("can be held among a panel that an earlier step drew", async () => {
    const quotas = [
      { feature: "likes", value: "hall", min: 2, max: 2 },
      { feature: "likes", value: "park", min: 1, max: 1 },
    ];
    const vote = { rule: "plurality", options, among: { outcome: "draw.panel" } };
    const { folkmoot } = await desk({
      "keen.mjs": KEEN,
      "b.json": briefOf(TOWN, { draw: { size: 3, quotas } }, { vote }),
    });
    expect(await json(folkmoot(["run", "b.json", ...MOCK, "--json"]))).toMatchObject({
      winners: ["hall"],
      turnout: { counted: 3 },
    });
  });

  it.each([
    [{ rule: "irv", options, seats: 2 }, /irv has one winner/],
    [{ rule: "greedy", options, budget: 5 }, /"park" has no cost/],
    [{ options: ["park", "park"] }, /same name/],
    [{ options, weights: { Zed: 2 } }, /No member is called "Zed"/],
    [{ options, among: ["Anne"] }, /Did you mean "Ann"/],
  ])("refuses %j before anyone is asked", async (vote, message) => {
    const { folkmoot } = await desk({ "keen.mjs": KEEN, "b.json": briefOf(TOWN, { vote }) });
    const { code, err } = await folkmoot(["run", "b.json", ...MOCK]);
    expect([code, err, err.includes("Recording")]).toEqual([2, expect.stringMatching(message), false]);
  });
});
