import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** These load a real model, drive several browsers or break a whole deployment, and need the cores to themselves. */
const ALONE = [
  "src/models/local/**/*.test.ts",
  "src/models/hosted/providers/ollama.test.ts",
  "src/opinion/leaning.test.ts",
  "test/{package,drill,llama-server,browser-*,desk*}.test.ts",
];

const ALL = ["src/**/*.test.{ts,tsx}", "web/**/*.test.{ts,tsx}", "test/**/*.test.ts"];

/** It takes minutes, and would run on alone if it began late. */
const isLongest = ({ moduleId }: TestSpecification): number => Number(moduleId.endsWith("test/trainer.test.ts"));

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).sort((a, b) => isLongest(b) - isLongest(a));
  }
}

export default defineConfig({
  test: {
    // No test may reach the database of whoever runs it.
    env: { DATABASE_URL: "" },
    testTimeout: 60_000,
    hookTimeout: 120_000,
    sequence: { sequencer: LongestFirst },
    projects: [
      { extends: true, test: { name: "alone", include: ALONE, maxWorkers: 1, sequence: { groupOrder: 0 } } },
      {
        extends: true,
        test: { name: "together", include: ALL, exclude: ALONE, maxWorkers: 2, sequence: { groupOrder: 1 } },
      },
    ],
  },
});
