import { appendFileSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { type ExperimentOptions, planExperiment } from "../src/experiments/experiment.ts";
import { experimentInBrief } from "../src/report/experiment/summary.ts";
import { desk, ROOT } from "./command.ts";
import { completion, defaultContent } from "./endpoint.ts";

/** Asks each member for a number of remarks, one round after another. Its score is their mean length. */
const REMARKS = `import { z } from "zod";
import { scale } from "./scale.mjs";
export default {
  name: "remarks",
  version: 1,
  settings: z.object({ rounds: z.number().default(1), bonus: z.number().default(0), breaks: z.boolean().default(false) }),
  async run(table, { rounds, bonus, breaks }) {
    const lengths = [];
    for (let round = 1; round <= rounds; round++) {
      const { answers } = await table.askAll("remark-" + round, table.members, { kind: "text", prompt: "Say something.", maxLength: 200 });
      lengths.push(...answers.map(({ value }) => value.length));
    }
    const luck = table.random("luck")();
    if (breaks && luck < 0.5) throw new Error("=The table <b>collapsed</b>.");
    return { scores: { luck: 100 * luck + bonus, length: scale * lengths.reduce((a, b) => a + b, 0) }, mood: luck < 0.5 ? "low" : "high" };
  },
  plan: ({ rounds }, { present }) => [{ key: "remark", doing: "Remarking", answers: rounds * present, reads: 100, writes: 20 }],
};`;
const FILES = { "remarks.mjs": REMARKS, "scale.mjs": "export const scale = 1;", "notes.md": "The hall is cold." };
const PRICED = "{ spec: compatible:mock, price: { input: 1000, output: 1000 } }";

const experiment = (rest: string, model = PRICED) => `brief:
  question: What should the hall be used for?
  model: ${model}
  background: notes.md
  seats: [{ name: Ann }, { name: Ben }]
  agenda: [./remarks.mjs]
${rest}`;

type Loose = ReturnType<typeof JSON.parse>;

/** `start` is the command, and `run` does the same without a process of its own. */
async function lab(rest: string, options: Parameters<typeof desk>[1] = {}) {
  const made = await desk({ ...FILES, "e.yaml": experiment(rest) }, options);
  const start = (...flags: string[]) => made.folkmoot(["experiment", "e.yaml", "--out", "out", "--json", ...flags]);
  const plan = (flags: ExperimentOptions = {}) =>
    planExperiment(
      made.path("e.yaml"),
      { out: made.path("out"), ...flags },
      { env: made.env, say() {}, progress() {} },
    );
  const run = async (flags?: ExperimentOptions): Promise<Loose> => (await plan(flags)).carryOut();
  return { ...made, start, plan, run, requests: made.endpoint.requests };
}

describe("a grid", () => {
  it("pairs conditions by seed and repeat, and each repeat is a run of its own", async () => {
    const { start, requests, read, folkmoot } = await lab("grid: { remarks.bonus: [0, 1] }\nseeds: 2\nrepeats: 2");
    const { code, out } = await start();
    const result = JSON.parse(out);
    expect([code, result.counts.finished, requests.length]).toEqual([0, 8, 16]);
    const [plain, raised] = result.conditions;
    // Luck ranges over 100, and only pairing can find a difference of 1 in it.
    expect(plain.measures.luck.high - plain.measures.luck.low).toBeGreaterThan(20);
    expect(raised).toMatchObject({
      baseline: "remarks.bonus=0",
      differences: { luck: { n: 4, mean: 1, low: 1, high: 1 } },
    });
    expect(read("out/report.html")).toContain("alike in 4");
    expect(read("out/report.html")).not.toContain("luck is higher");
    expect(new Set(result.episodes.map(({ folder }) => folder)).size).toBe(8);
    expect(new Set(requests.map(({ body }) => body.seed)).size).toBe(8);
    expect(JSON.parse(read("out/result.json")).conditions).toEqual(result.conditions);
    expect(read("out/episodes.csv").trim().split("\r\n")).toHaveLength(9);

    const folder = `out/${result.episodes[3].folder}`;
    const others = [
      ["verify", folder],
      ["report", folder],
      ["fork", folder, "--out", "forked"],
    ];
    for (const ended of await Promise.all(others.map((args) => folkmoot(args)))) expect(ended.code, ended.err).toBe(0);
  });

  it("pays only for episodes whose inputs are new", async () => {
    const { run, plan, requests, write } = await lab("seeds: 2");
    const paid = async (flags?: ExperimentOptions) => {
      const before = requests.length;
      expect((await run(flags)).counts.failed).toBe(0);
      return requests.length - before;
    };
    expect(await paid()).toBe(4);
    // The default spelt out, another price and other measures are the same inputs.
    write(
      "e.yaml",
      experiment("grid: { remarks.rounds: [1, 2] }\nseeds: 3\nmeasures: [luck]", PRICED.replace("1000", "5")),
    );
    expect(await plan()).toMatchObject({ estimate: { calls: 14 }, episodes: { all: 6, cached: 2, toRun: 4 } });
    expect(await paid({ concurrency: 2 })).toBe(14);
    write("e.yaml", experiment("seeds: 1"));
    expect(await paid()).toBe(0);
    write("scale.mjs", "export const scale = 2;");
    expect(await paid()).toBe(2);
    write("notes.md", "The hall is warm.");
    expect(await paid()).toBe(2);
    expect(await paid({ model: "compatible:other" })).toBe(2);
  });

  it("keeps the allowed calls in flight across episodes, and no more", async () => {
    let [flying, most] = [0, 0];
    let release = () => {};
    const full = new Promise<void>((resolve) => {
      release = resolve;
    });
    const { run } = await lab("seeds: 8", {
      async reply() {
        most = Math.max(most, ++flying);
        if (flying === 5) release();
        await full.then(() => sleep(20));
        flying--;
        return undefined;
      },
    });
    await run({ concurrency: 5 });
    expect(most).toBe(5);
  });

  it("counts and shows failed episodes and answers, and gives them no value", async () => {
    const { run, read } = await lab(
      "conditions:\n  sound:\n  '=frail': { remarks.breaks: true }\nseeds: 8\nmeasures: { luck: luck, glum: { path: mood, equals: low } }",
      {
        reply: (body) =>
          JSON.stringify(body).includes("Ben")
            ? { body: completion(body, null, { finish_reason: "content_filter" }) }
            : undefined,
      },
    );
    const result = await run();
    const [sound, frail] = result.conditions;
    const low = sound.measures.glum.mean * 8;
    expect(low).toBeGreaterThan(0);
    expect(frail.counts).toEqual({
      episodes: 8,
      finished: 8 - low,
      failed: low,
      unfinished: 0,
      answers: 16,
      failedAnswers: 8,
      failedStages: 0,
    });
    expect([frail.measures.luck.n, frail.differences.luck.n]).toEqual([8 - low, 8 - low]);
    expect(frail.measures.glum).toMatchObject({ mean: 0, high: expect.toSatisfy((high) => high > 0.3) });
    expect(result.episodes.find(({ status }) => status === "failed")).toMatchObject({
      reason: "=The table <b>collapsed</b>.",
      measures: { luck: null },
    });
    expect(read("out/report.html")).toContain("=The table &lt;b&gt;collapsed&lt;/b&gt;.");
    expect(read("out/report.html")).toContain("declined to answer");
    expect(read("out/episodes.csv")).toMatch(/^"'=frail",.*"failed","'=The table <b>collapsed<\/b>.",,,/m);
  });

  it("goes on without a model that is down, and takes its episodes up again later", async () => {
    let isDown = true;
    const { run, requests } = await lab("grid: { model: [compatible:down, compatible:mock] }\nseeds: 2", {
      reply: ({ model }) =>
        isDown && model === "down" ? { status: 401, body: { error: { message: "No." } } } : undefined,
    });
    const first = await run();
    expect([first.stopped, first.counts.failed, first.counts.finished]).toEqual([expect.any(String), 2, 2]);
    isDown = false;
    const before = requests.length;
    expect((await run()).counts).toMatchObject({ finished: 4, cached: 2 });
    expect(requests.slice(before).map(({ body }) => body.model)).toEqual(Array(4).fill("down"));
  });
});

describe("a measure that is not in the outcome", () => {
  it("stops the experiment after one episode, and again before any when it is run once more", async () => {
    const { start, run, write, requests } = await lab("grid: { remarks.bonus: [1, 2] }\nseeds: 9\nmeasures: [lcuk]");
    const said = 'e.yaml, line 9: No condition has a number at "lcuk". Did you mean "luck"?';
    expect(await start()).toMatchObject({ code: 2, err: expect.stringContaining(said) });
    await expect(run()).rejects.toThrow(said);
    expect(requests).toHaveLength(2);
    write("e.yaml", experiment("grid: { remarks.bonus: [1, 2] }\nseeds: 9\nmeasures: [luck]"));
    expect((await run()).counts).toMatchObject({ finished: 18, cached: 1 });
  });

  const scripted = (rest: string) => `brief:
  question: Play.
  seats: [{ name: Ann, strategy: grim }, { name: Ben, strategy: grim }]
  agenda: [play: { game: chicken, rounds: 2 }]
${rest}`;

  it.each([
    ["measures: [scores.welfar]", 'Did you mean "scores.welfare"?'],
    [
      "measures: [players.Anne.mean]",
      'Did you mean "players.Ann.mean"? The choices are players.Ann.mean and players.Ben.mean.',
    ],
    ["measures: { x: { path: gmae, equals: Chicken } }", 'Did you mean "game"?'],
    ["measures: [game]", "{ path: game, equals: VALUE }"],
    ["measures: [turns]", "turns.length"],
    ["entrants: [grim, tit-for-tat]\npayoff: players.*.totl", 'at "players.*.totl". Did you mean "players.Ann.total"?'],
  ])("is explained, given %s", async (rest, fix) => {
    const { run, write } = await lab("");
    write("e.yaml", scripted(rest));
    await expect(run()).rejects.toThrow(fix);
  });

  it("is only remarked on while another agenda may have it, or another episode", async () => {
    const { start, write } = await lab("");
    const grid = "grid: { procedure: [play: { game: chicken }, fictitious-play: { game: chicken, rounds: 2 }] }";
    write("e.yaml", scripted(`${grid}\nseeds: 2\nmeasures: [settled, cooperation, turns.50.round]`));
    const { code, err, out } = await start();
    expect([code, JSON.parse(out).counts.finished]).toEqual([0, 4]);
    expect(err).toMatch(/No episode so far has a number at "(settled|cooperation)"/);
  });

  it("has no row for a procedure to which it does not apply", async () => {
    const { run, write, read } = await lab("");
    write("e.yaml", scripted("grid: { procedure: [play: { game: chicken }, fictitious-play: { game: chicken }] }"));
    const result = await run();
    const lines = experimentInBrief(result).join("\n");
    expect(lines).toMatch(/\nwelfare\n {2}procedure=play .*baseline\n {2}procedure=fictitious-play .*difference/);
    expect(lines).toMatch(/with no pair to compare: .*settled/);
    const named = experimentInBrief({ ...result, measures: ["settled"] }).join("\n");
    expect(named).toMatch(/\nsettled\n {2}procedure=fictitious-play .*n=1\n\n/);
    expect(named).toContain("None of these was measured in “procedure=play”.");
    expect(lines + read("out/report.html")).not.toMatch(/no value|no pairs|0.(episodes|pairs)/);
  });
});

describe("stopping", () => {
  const LONG = "grid: { remarks.rounds: [3] }\nseeds: 3";

  it.each(["SIGKILL", "SIGINT"] as const)(
    "after %s it resumes to the same result, paying again only for calls in flight",
    async (signal) => {
      const whole = lab(LONG).then(({ run }) => run());
      let stop = () => {};
      let seen = 0;
      const { start, run, requests, path } = await lab(LONG, {
        async reply() {
          if (++seen < 9 || seen > 10) return undefined;
          // Both lanes are held, so all that was answered has time to reach the disk.
          if (seen === 10) await sleep(300).then(stop);
          return { hang: true };
        },
      });
      const first = start("--concurrency", "2");
      stop = () => first.child.kill(signal);
      const ended = await first;
      if (signal === "SIGINT") expect([ended.code, JSON.parse(ended.out).stopped]).toEqual([1, "Interrupted."]);
      else appendFileSync(path("out/spending.jsonl"), '{"model":"compat');
      const result = await run();
      expect([requests.length, result.usage.calls, result.spent.calls]).toEqual([20, 18, 20]);
      expect(result.spent.cost).toBeGreaterThan(result.usage.cost);
      expect(result.conditions).toEqual((await whole).conditions);
    },
  );

  it("holds --max-calls over all episodes and sittings", async () => {
    const { start, run, requests } = await lab(LONG);
    const { code, out, err } = await start("--max-calls", "7");
    expect([code, requests.length, err]).toEqual([1, 7, expect.stringContaining("give a higher --max-calls")]);
    expect(JSON.parse(out)).toMatchObject({ finished: false, counts: { failed: 0 } });
    expect([(await run()).finished, requests.length]).toEqual([false, 7]);
    expect([(await run({ maxCalls: 18 })).finished, requests.length]).toEqual([true, 18]);
  });

  it.each([1, 10])("holds --max-cost with calls in flight, when a server counts %i times the tokens", async (times) => {
    let charged = 0;
    const { run } = await lab("grid: { remarks.rounds: [3] }\nseeds: 12", {
      delayMs: 10,
      reply(body) {
        const reply = completion(body, defaultContent(body)) as { usage: Record<string, number> };
        reply.usage = { prompt_tokens: 100 * times, completion_tokens: 20 * times };
        charged += 0.12 * times;
        return { body: reply };
      },
    });
    for (const cap of [2 * times, 4 * times]) {
      const result = await run({ maxCost: cap });
      expect(result.stopped).toContain("give a higher --max-cost");
      expect(charged).toBeLessThanOrEqual(cap);
      expect(charged).toBeGreaterThan(cap / 2);
      expect(result.spent.cost).toBeCloseTo(charged);
    }
  });
});

it("refuses what cannot be run before anything is sent or written", async () => {
  const { start, run, write, read, requests, path } = await lab("");
  write("e.yaml", experiment("grid:\n  remarks.rounds:\n    - 1\n    - many"));
  await expect(run()).rejects.toThrow('e.yaml, line 10: "rounds" must be a number');
  write("e.yaml", experiment(`grid: { model: [${PRICED}, compatible:free] }`));
  expect(await start("--max-cost", "5")).toMatchObject({
    code: 2,
    err: expect.stringContaining("price of compatible:free is not known"),
  });
  write("e.yaml", experiment("grid: { model: [compatible:mock, anthropic:claude-sonnet-4-5] }"));
  await expect(run()).rejects.toThrow("ANTHROPIC_API_KEY");
  expect([requests.length, existsSync(path("out"))]).toEqual([0, false]);
  write("out/result.json", "mine");
  await expect(run()).rejects.toThrow("never overwritten");
  expect([readdirSync(path("out")), read("out/result.json")]).toEqual([["result.json"], "mine"]);
});

it("counts a stage that fails, and not the silence of an agent that may not talk", async () => {
  const { run, write } = await lab("", {
    reply: (body) => (JSON.stringify(body.response_format ?? "").includes("enum") ? undefined : ""),
  });
  write(
    "e.yaml",
    `brief:
  { question: Play., model: compatible:mock, mind: false, seats: [name: Ann, name: Ben], agenda: [play: { game: chicken, talk: 1 }] }
conditions: { silent: {}, thoughtful: { mind.thinking: true } }`,
  );
  expect(
    (await run()).conditions.map(({ counts }) => [counts.answers, counts.failedAnswers, counts.failedStages]),
  ).toEqual([
    [2, 0, 0],
    [2, 0, 2],
  ]);
});

it("runs a template as init's message says", async () => {
  const { folkmoot, endpoint } = await desk();
  const [, next = ""] = /Next: folkmoot (.*)/.exec((await folkmoot(["init", "talk", "--out", "talk"])).out) ?? [];
  const { out } = await folkmoot([...next.split(" "), "--model", "compatible:mock", "--dry-run"]);
  expect([out, endpoint.requests.length]).toEqual([expect.stringContaining("4 conditions and 24 episodes"), 0]);
});

it.each([
  ["run", "talk/experiment.yaml", "experiment"],
  ["train", "talk/experiment.yaml", "experiment"],
  ["run", "train-equilibrium.yaml", "train"],
  ["experiment", "train-equilibrium.yaml", "train"],
])("%s, given %s, points to %s", async (command, file, right) => {
  const { code, err } = await (await desk()).folkmoot([command, join(ROOT, "examples", file)]);
  expect([code, err]).toEqual([2, expect.stringContaining(`\`folkmoot ${right}\``)]);
});

it("names every template in init's help", async () => {
  const { out } = await (await desk()).folkmoot(["init", "--help"]);
  expect(readdirSync(join(ROOT, "examples")).filter((name) => !out.includes(name.replace(".yaml", "")))).toEqual([]);
});

it.each(["talk", "memory", "stages", "tournament"])("the conditions of the template %s all differ", async (name) => {
  const { env, path } = await desk();
  const options = { model: "compatible:mock", out: path("out") };
  const host = { env, say() {}, progress() {} };
  const { conditions, episodes } = await planExperiment(join(ROOT, "examples", name, "experiment.yaml"), options, host);
  expect([conditions.length > 1, episodes.toRun]).toEqual([true, episodes.all]);
});
