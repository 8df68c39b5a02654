import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { readAnswers } from "./assess.ts";

it.each([
  ["# Nothing yet\n", "line 1: The file is empty."],
  ["decision: A by-law\nstakes: MODERATE\n", 'line 2: "stakes" cannot be "MODERATE". Did you mean "moderate"?'],
])("a bad file of answers gets its line and cause (%#)", async (text, message) => {
  const folder = mkdtempSync(join(tmpdir(), "folkmoot-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "answers.yaml"), text);
  await expect(readAnswers(join(folder, "answers.yaml"))).rejects.toThrow(`answers.yaml, ${message}`);
});
