import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { environmentFor, TRAINER } from "../src/training/trainer/environment.ts";
import { desk, launch } from "./command.ts";
import { gameBrief, HOST, lacksTrainer, rowsOf, SMALLEST, stump, trainingFile } from "./training.ts";

const UNTHINKING = { thinking: false, reasoning: false, memory: false };

describe.skipIf(lacksTrainer)("with the real trainer", { timeout: 600_000 }, () => {
  it("passes the trainer's own tests", async () => {
    const python = await (await environmentFor(HOST)).python();
    const { code, out } = await launch(python, ["-m", "pytest", "-q"], { cwd: TRAINER, env: { OMP_NUM_THREADS: "1" } });
    expect(code, out).toBe(0);
  });

  it("trains a real model for a few steps, runs the result, and does nothing twice", async () => {
    const brief = gameBrief({}, { seats: [{ name: "Ann" }, { name: "Bob", strategy: "random" }] });
    const training = { batch: 1, layers: 8, rate: 0.005 };
    const { folkmoot, read } = await desk({
      "t.yaml": trainingFile({ brief, training, cases: { train: 5, test: 2 }, general: false }),
      "b.yaml": stringify(brief),
    });
    const command = ["train", "t.yaml", "--model", `local:${SMALLEST}`, "--out", "out", "--json"];
    const { code, out, err } = await folkmoot(command);
    expect(code, err).toBe(0);
    const result = JSON.parse(out);
    expect(result).toMatchObject({ finished: true, data: { examples: 10 }, usage: "--model local:out/model" });
    for (const share of [result.before, result.after]) expect([0, 0.5, 1]).toContain(share);
    expect(result.learning.losses).toHaveLength(5);
    expect(result.learning.losses[4]).toBeLessThan(0.8 * result.learning.losses[0]);
    expect(read("out/model-card.md")).toMatch(/10 examples, labelled by the solver.*rate: 0\.005.*\| Base \| Tuned/s);
    expect(read("out/report.html")).toContain("Loss at each step");

    const [spent, log] = [read("out/runs/spending.jsonl"), read("out/work/trainer.log")];
    expect(JSON.parse((await folkmoot(command)).out)).toEqual(result);
    expect(read("out/work/trainer.log")).toBe(log);
    expect(read("out/runs/spending.jsonl").slice(spent.length)).not.toContain('"calls"');

    const played = JSON.parse((await folkmoot(["run", "b.yaml", "--model", "local:out/model", "--json"])).out);
    expect(played.usage.models).toMatchObject([{ model: expect.stringMatching(/out.model$/) }]);
    expect(played.failed).toEqual([]);
  });

  it("learns the move that is rewarded, through a cap that stops it, and enters cross-play", async () => {
    const { folkmoot, read, write, path } = await desk();
    const paying = (points) => {
      const [good, bad] = [0, 1].map((row) => [0, 1].map(() => [row === 0 ? points : 0, 1]));
      const game = {
        actions: [
          ["Left", "Right"],
          ["Left", "Right"],
        ],
        payoffs: [good, bad],
      };
      return gameBrief({ game }, { mind: UNTHINKING, seats: [{ name: "Ann" }, { name: "Bob", strategy: "random" }] });
    };
    write(
      "t.yaml",
      stringify({
        model: await stump(path("stump")),
        signal: { rewards: { rollouts: 6, casesPerStep: 1 } },
        brief: paying(5),
        unseen: paying(7),
        cases: { train: 4, test: 12 },
        training: { batch: 1, rate: 0.01 },
        crossPlay: { cases: 2, with: ["random"] },
      }),
    );
    const command = ["train", "t.yaml", "--out", "out", "--json", "--max-calls"];
    const stopped = await folkmoot([...command, "5"]);
    expect([stopped.code, stopped.err]).toEqual([
      1,
      expect.stringMatching(/cap of 5 model calls.*run the command again/s),
    ]);
    expect(existsSync(path("out/result.json"))).toBe(false);

    const { out, err, code } = await folkmoot([...command, "1000"]);
    expect(code, err).toBe(0);
    const { before, after, learning, general, crossPlay } = JSON.parse(out);
    expect([before < 0.9, after]).toEqual([true, 1]);
    expect(learning.rewards).toHaveLength(4);
    for (const { messages, reward } of rowsOf(read("out/data/rollouts.jsonl"))) {
      expect(messages.at(-1).content).toBe(reward === 1 ? "I choose Left" : "I choose Right");
    }
    expect(general.before.n).toBe(30);
    expect(crossPlay.tournament.cells).toHaveLength(9);
  });

  it("tunes on a hosted evaluator's preferences", async () => {
    const { folkmoot, write, path, read } = await desk();
    const seats = [
      { name: "Ann" },
      { name: "Bob", strategy: "random" },
      { name: "Judge", role: "observer", model: "compatible:mock" },
    ];
    const brief = gameBrief({ game: { generate: { actions: 6 } } }, { seats, mind: UNTHINKING });
    const more = { signal: "feedback", brief, cases: { train: 16, test: 2 }, general: false };
    write("t.yaml", trainingFile({ model: await stump(path("stump")), ...more }));
    const { out, err, code } = await folkmoot(["train", "t.yaml", "--out", "out", "--json"]);
    expect(code, err).toBe(0);
    const { losses } = JSON.parse(out).learning;
    expect(losses[0]).toBeCloseTo(Math.LN2, 3);
    expect(losses.at(-1)).toBeLessThan(losses[0]);
    expect(read("out/model-card.md")).toContain("model-labelled");
  });
});
