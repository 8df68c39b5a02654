import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { desk, MOCK } from "./command.ts";
import { AGREEABLE } from "./endpoint.ts";
import { asCsv, inventedOpinions, QUESTION } from "./opinions.ts";

it("finds common ground at the command line, among respondents with an agent beside them", async () => {
  const seats = [{ from: "t.csv" }, { name: "Dog walkers", persona: "They use the park daily." }];
  const brief = JSON.stringify({ question: QUESTION, seats, agenda: ["common-ground"] });
  const { folkmoot, path } = await desk({ "t.csv": asCsv(inventedOpinions(12)), "brief.json": brief }, AGREEABLE);
  const planned = await folkmoot(["run", "brief.json", ...MOCK, "--dry-run", "--json"]);
  const { code, out } = await folkmoot(["run", "brief.json", ...MOCK, "--out", "run"]);
  expect(code).toBe(0);
  expect(out).toMatch(/^Statement.*an estimate.*12 respondents.*not measured.*1 agent voted, counted apart/ms);
  const { usage } = JSON.parse(readFileSync(path("run/result.json"), "utf8"));
  expect(usage.calls).toBeLessThanOrEqual(JSON.parse(planned.out).calls);
  expect(readFileSync(path("run/report.html"), "utf8")).toContain("Proposed statement");
});
