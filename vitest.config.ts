import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** These load a real model, drive several browsers or break a whole deployment, and need the cores to themselves. */
const ALONE = [
  "src/models/local/**/*.test.ts",
  "src/models/hosted/providers/ollama.test.ts",
  "src/opinion/leaning.test.ts",
  "test/{package,drill,llama-server,browser-*,desk*}.test.ts",
];

/** Loading the engine costs more than most of these files' tests, so they share one copy of it. */
const UNITS = ["src/**/*.test.{ts,tsx}", "web/**/*.test.{ts,tsx}"];

/** These mock a module, and need a copy of their own. */
const MOCKING = ["src/models/hosted/retry.test.ts", "src/games/joint/diagnosis.test.ts"];

/** It takes minutes, and would run on alone if it began late. */
const isLongest = ({ moduleId }: TestSpecification): number => Number(moduleId.endsWith("test/trainer.test.ts"));

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).sort((a, b) => isLongest(b) - isLongest(a));
  }
}

const TOGETHER = { maxWorkers: 2, sequence: { groupOrder: 1 } };

export default defineConfig({
  test: {
    // No test may reach the database of whoever runs it.
    env: { DATABASE_URL: "" },
    globalSetup: "test/scratch.ts",
    testTimeout: 60_000,
    hookTimeout: 120_000,
    sequence: { sequencer: LongestFirst },
    projects: [
      { name: "alone", include: ALONE, maxWorkers: 1, sequence: { groupOrder: 0 } },
      { name: "together", include: ["test/**/*.test.ts", ...MOCKING], exclude: ALONE, ...TOGETHER },
      { name: "units", include: UNITS, exclude: [...ALONE, ...MOCKING], isolate: false, ...TOGETHER },
    ].map((test) => ({ extends: true, test })),
  },
});
