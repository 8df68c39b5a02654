import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { run } from "../../run/library.ts";
import { briefly } from "../briefly.ts";
import { summaryOf } from "../summary.ts";

const scratch = mkdtempSync(join(tmpdir(), "folkmoot-design-"));
afterAll(() => rmSync(scratch, { recursive: true }));

async function told(brief, name) {
  const { folder, result } = await run(brief, { out: join(scratch, name) });
  const page = readFileSync(join(folder, "report.html"), "utf8");
  return { result, page, all: [page, summaryOf(result, folder), JSON.stringify(briefly(result.steps[0]))] };
}

it("the example turns Prisoner's Dilemma cooperative with no model, and the page, the summary and a room all say so", async () => {
  const { result, all } = await told("examples/designer/brief.yaml", "example");
  expect(result).toMatchObject({ scores: { plainGoal: 0, goal: 1, cost: 6 }, usage: { calls: 0 } });
  for (const text of all) {
    expect(text).toContain("took the score from 0% to 100%, and cost 6 of a budget of 10");
    expect(text).toContain("makes the target an equilibrium costs 4");
    expect(text).toContain("no evidence of what real people would do");
  }
});

it("a design that fails says so, and a game's words stay text", async () => {
  const brief = join(scratch, "brief.json");
  const actions = ["<b>Share</b>", "Grab"];
  const game = {
    title: "<i>Pie</i>",
    actions: [actions, actions],
    payoffs: [
      [
        [3, 3],
        [0, 5],
      ],
      [
        [5, 0],
        [1, 1],
      ],
    ],
  };
  const seats = ["Ada", "Ben"].map((name) => ({ name, strategy: "equilibrium" }));
  writeFileSync(
    brief,
    JSON.stringify({ question: "Why?", seats, agenda: [{ design: { game, designer: "program", budget: 1 } }] }),
  );
  const { page, all } = await told(brief, "poor");
  expect(page).not.toMatch(/<b>Share|<i>Pie/);
  expect(page).not.toContain("Linear program: score");
  for (const text of all) expect(text).toMatch(/Nothing fits the budget of 1.*costs 6, which is over the budget/s);
});

const SELFISH = ["Ada", "Ben"].map((name) => ({ name, strategy: "equilibrium" }));

function briefAt(name, seats, step) {
  const file = join(scratch, `${name}.json`);
  writeFileSync(file, JSON.stringify({ question: "Why?", seats, agenda: [step] }));
  return file;
}

it.each([
  [3, /Plain rules.*Revision 1.*Revision 2.*Revision 3.*Linear program/],
  [6, /The lines are of 5 of the 8 trials/],
])("the plot of welfare has every trial, or says that it does not, after %i revisions", async (revisions, said) => {
  const taxing = '({ data }) => ({ change: "tax", action: "Defect", who: "player-1", amount: String(data.revision) })';
  writeFileSync(join(scratch, "taxing.mjs"), `export default { answer: ${taxing} };`);
  const seats = [...SELFISH, { name: "Dee", role: "designer", participant: "./taxing.mjs" }];
  const design = { game: "prisoners-dilemma", rounds: 2, revisions, changes: 1 };
  const { page } = await told(briefAt("taxing", seats, { design }), `taxing-${revisions}`);
  const plot = page.slice(page.indexOf("Welfare as each match"), page.indexOf("Beside the cheapest transfer"));
  expect(plot).toMatch(said);
  expect(plot.includes("The lines are of")).toBe(revisions > 3);
});

it("fictitious play in words says why a strategy made no plan", async () => {
  const { folder, result } = await run(briefAt("wordless", SELFISH, { "fictitious-play": { rounds: 1, alike: 1 } }), {
    out: join(scratch, "wordless"),
  });
  expect(summaryOf(result, folder)).toContain("that of Ada: A strategy can only play a game.");
});

it("fictitious play by scripts is marked as such wherever it is told", async () => {
  const { page, all } = await told("examples/fictitious-play/pennies.yaml", "pennies");
  expect(page).toContain("The mix of Matcher");
  for (const text of all) expect(text).toMatch(/limit of 500 rounds.*\(scripted\)/s);
});
