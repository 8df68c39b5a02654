import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Folkmoot } from "../server.ts";
import { tagOf } from "./model.ts";

/** A command that finds the database away at its start says so and ends, and its user runs it again. */
const AWAY_AT_START = /cannot be opened/;

/** Runs the same experiment over and over, with the built command. */
export class Lab {
  private running?: ReturnType<Folkmoot["folkmoot"]>;
  private isClosed = false;

  constructor(
    private readonly beside: Folkmoot,
    private readonly seed: number,
    private readonly episodes: number,
  ) {}

  /** Gives each episode's record, and what the command said if it failed. */
  async experiment(run: string, flags: string[]): Promise<{ records: string[]; failure?: string }> {
    const brief = {
      question: `Score as many points as you can. ${tagOf(run)}`,
      model: { spec: "compatible:mock", timeoutSeconds: 3 },
      mind: false,
      seats: [{ name: "Ash" }, { name: "Blake", strategy: "random" }],
      // Each seed draws its own game, so no two calls are alike.
      agenda: [{ play: { game: { generate: {} }, rounds: 5 } }],
    };
    const { cwd, folkmoot } = this.beside;
    writeFileSync(join(cwd, `${run}.yaml`), JSON.stringify({ brief, seeds: this.episodes }));
    while (!this.isClosed) {
      this.running = folkmoot(["experiment", `${run}.yaml`, "--seed", String(this.seed), "--out", run, ...flags]);
      const { code, err } = await this.running;
      if (code === null || AWAY_AT_START.test(err)) {
        await sleep(500);
        continue;
      }
      const folder = join(cwd, run, "episodes");
      const records = (existsSync(folder) ? readdirSync(folder) : []).map((id) => join(folder, id, "record.jsonl"));
      return { records, failure: code === 0 ? undefined : `It ended with code ${code}: ${err.slice(-800)}` };
    }
    throw new Error("The drill has ended.");
  }

  /** With SIGKILL. It is run again. False if it was not running. */
  kill(): boolean {
    return this.running?.child.kill("SIGKILL") ?? false;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.kill();
    await this.running;
  }
}
