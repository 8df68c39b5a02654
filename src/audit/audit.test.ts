import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { RunStopped } from "../core/errors.ts";
import { planAudit } from "./audit.ts";
import { notChecked } from "./examiner.ts";

const SUBJECT = { title: "A <b>vote</b>", notes: [], conversations: [] };
const ATTENDANT = { env: {}, say() {}, progress() {} };
const checkCalled = (name, question = "biased") => ({ name, question, title: `Is it ${name}?` });

function costly(name, calls, carryOut) {
  const estimate = { calls, input: 0, output: 0, seconds: 1, cost: 0.5, work: [], unplanned: [] };
  return {
    checks: [checkCalled(name)],
    count: () => [notChecked(name, "It needs a model.")],
    plan: async () => ({ inquiry: { checks: [name], estimate, models: ["mock"], recipients: [], carryOut } }),
  };
}
const spending = (name, calls, seen = []) =>
  costly(name, calls, async ({ maxCalls }) => {
    seen.push(maxCalls);
    return {
      verdicts: [{ check: name, flagged: true, evidence: "Found." }],
      usage: { calls, input: 0, output: 0, cost: 0 },
    };
  });

async function audited(examiners, options = {}) {
  const out = mkdtempSync(join(tmpdir(), "folkmoot-"));
  onTestFinished(() => rmSync(out, { recursive: true }));
  const { result } = await (await planAudit(SUBJECT, { ...options, out }, ATTENDANT, examiners)).carryOut();
  return { ...result, page: readFileSync(join(out, "report.html"), "utf8") };
}

it("a check that gives no verdict is not checked, and users' text stays text", async () => {
  const { findings, counts, page } = await audited([{ checks: [checkCalled("silent")], count: () => [] }]);
  expect(findings).toMatchObject([{ check: "silent", flagged: null, status: "not checked" }]);
  expect(counts).toEqual({ flagged: 0, clear: 0, notChecked: 1 });
  expect(page).toContain("Nothing was checked");
  expect(page).not.toContain("<b>");
});

it("a check that calls a model is not made unless asked for, and says what it would cost", async () => {
  const seen = [];
  const { findings } = await audited([spending("dear", 40, seen)]);
  expect(seen).toEqual([]);
  expect(findings).toMatchObject([{ flagged: null, evidence: expect.stringMatching(/40 model calls, at US\$0.50/) }]);
});

it("inquiries share one limit, the cheapest first, and one that stops leaves the others standing", async () => {
  const seen = [];
  const stopping = costly("stops", 20, () => Promise.reject(new RunStopped("Out of calls.")));
  const examiners = [spending("dear", 40, seen), stopping, spending("cheap", 10, seen)];
  const { findings, failures } = await audited(examiners, { model: "mock", maxCalls: 100 });
  expect(seen).toEqual([100, 70]);
  expect(findings.map(({ check, flagged }) => [check, flagged])).toEqual([
    ["dear", true],
    ["stops", null],
    ["cheap", true],
  ]);
  expect(failures).toEqual(["Out of calls."]);
});

it("checks are chosen by name or by question", async () => {
  const examiners = [{ checks: [checkCalled("one"), checkCalled("two", "gamed"), checkCalled("three", "arbitrary")] }];
  const { findings } = await audited(examiners, { check: ["gamed", "one"] });
  expect(findings.map(({ check }) => check)).toEqual(["two", "one"]);
  await expect(audited(examiners, { check: ["tree"] })).rejects.toThrow(/Did you mean "three"/);
});
