import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { planExperiment } from "../src/experiments/experiment.ts";
import { startEndpoint } from "../test/endpoint.ts";
import { withPostgres } from "./deployment/postgres.ts";
import { atLeast, type Figure, SCRATCH } from "./figure.ts";

const MAIN = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const DELAY_MS = 4000;
const EPISODES = 16;
const ROUNDS = 10;
const SLOTS = 2;

export const benchWorkers = (): Promise<Figure[]> => withPostgres(async ({ database }) => race(await database()));

/** Few and slow calls, so that the workers wait for the model and not for this machine's cores. */
async function race(url: string): Promise<Figure[]> {
  const endpoint = await startEndpoint({ delayMs: DELAY_MS });
  const folder = mkdtempSync(join(SCRATCH, "workers-"));
  const file = join(folder, "experiment.yaml");
  const brief = {
    question: "Score as many points as you can.",
    model: "compatible:mock",
    mind: false,
    seats: [{ name: "Ash" }, { name: "Blake", strategy: "tit-for-tat" }],
    agenda: [{ play: { game: "prisoners-dilemma", rounds: ROUNDS } }],
  };
  writeFileSync(file, JSON.stringify({ brief, seeds: EPISODES }));

  async function timed(count: number): Promise<number> {
    const env = { ...process.env, DATABASE_URL: url, FOLKMOOT_BASE_URL: endpoint.url };
    const workers = Array.from({ length: count }, () =>
      spawn(process.execPath, [MAIN, "worker", "--slots", `episodes=${SLOTS}`], {
        env,
        stdio: ["ignore", "pipe", "inherit"],
      }),
    );
    const ended = workers.map((worker) => once(worker, "exit"));
    try {
      const ready = Promise.all(workers.map(({ stdout }) => once(stdout, "data")));
      await Promise.race([ready, Promise.race(ended).then(() => Promise.reject(new Error("A worker did not start.")))]);
      const started = performance.now();
      const host = { env: { DATABASE_URL: url }, say() {}, progress() {} };
      const prospect = await planExperiment(file, { out: join(folder, `by-${count}`), workers: true }, host);
      const { counts } = await prospect.carryOut();
      if (counts.finished !== EPISODES) throw new Error(`Only ${counts.finished} episodes finished.`);
      return (performance.now() - started) / 1000;
    } finally {
      for (const worker of workers) worker.kill();
      await Promise.all(ended);
    }
  }
  try {
    // Four go first, so that whatever is slow only the first time counts against them.
    const [four, one] = [await timed(4), await timed(1)];
    const work = `${EPISODES} episodes and ${endpoint.requests.length / 2} calls of ${DELAY_MS} ms`;
    const detail = `${work}, ${SLOTS} slots a worker, in ${four.toFixed(1)} s against ${one.toFixed(1)} s`;
    return [atLeast("Speed of an experiment on four workers, over that on one", one / four, 3.5, detail)];
  } finally {
    await endpoint.close();
  }
}
