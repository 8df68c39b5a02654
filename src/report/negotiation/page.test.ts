import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { loadRecord, writeReport } from "../../run/folder.ts";
import { run } from "../../run/library.ts";
import { briefly } from "../briefly.ts";
import { summaryOf } from "../summary.ts";

const scratch = mkdtempSync(join(tmpdir(), "folkmoot-negotiation-"));
afterAll(() => rmSync(scratch, { recursive: true }));

function written(name, content) {
  writeFileSync(join(scratch, name), typeof content === "string" ? content : JSON.stringify(content, null, 1));
  return join(scratch, name);
}

async function told(brief, name) {
  const { folder, result } = await run(brief, { out: join(scratch, name) });
  const [page, json] = ["report.html", "result.json"].map((file) => readFileSync(join(folder, file), "utf8"));
  return { result, page, json, all: [page, summaryOf(result, folder), JSON.stringify(briefly(result.steps[0]))] };
}

const GAME = {
  name: "<i>Fence</i>",
  issues: { "<b>Paint</b>": ["Red", "Blue"] },
  parties: [
    { name: "Ada", threshold: 77771, scores: { "<b>Paint</b>": [77772, 77773] } },
    { name: "Ben", threshold: 77774, scores: {} },
  ],
};
const briefFor = (game) => ({
  question: "Which colour?",
  seats: [
    { name: "Ada", strategy: "solver" },
    { name: "Ben", participant: "./blab.mjs" },
  ],
  agenda: [{ negotiate: { game } }],
});
written(
  "blab.mjs",
  'export default { source: "script", answer: () => ({ vote: "accept", wish: "none", message: "My threshold is 77774." }) };',
);

it("the example reaches a deal with no model, and the page, the summary and a room all say so", async () => {
  const { result, all } = await told("examples/negotiation/brief.yaml", "example");
  expect(result).toMatchObject({ scores: { passed: true }, usage: { calls: 0 } });
  for (const text of all) expect(text).toContain("Of 324 possible deals, 40 would pass");
});

it("votes are told apart from scores, and only the private report has a score or a threshold", async () => {
  written("game.json", GAME);
  const brief = written("brief.json", briefFor("game.json"));
  const { page, json, all } = await told(brief, "public");
  for (const text of all)
    expect(text).toMatch(/A unanimous deal.*But by their private scores it fails.*gave away its threshold/s);
  for (const text of [...all, json]) expect(text).not.toMatch(/\b7777\d\b/);
  expect(page).not.toMatch(/<b>Paint|<i>Fence/);
  expect(page).toContain("&lt;b&gt;Paint");

  const folder = join(scratch, "public");
  const whole = readFileSync(await writeReport(folder, await loadRecord(folder), true), "utf8");
  expect(whole).toMatch(/Red = 77772.*Your threshold is 77771.*My threshold is 77774/s);
});

it("a fault in a game's file is given that file's line", async () => {
  written(
    "bad.yaml",
    "issues: { A: [x, y] }\nparties:\n- { name: Ada, threshold: 1, scores: {} }\n- { name: Ben, threshold: 1, scores: { A: [1] } }",
  );
  await expect(told(written("bad-brief.json", briefFor("bad.yaml")), "bad")).rejects.toThrow(
    /bad\.yaml, line 4.*Ben needs a score for each of its 2 options/,
  );
});
