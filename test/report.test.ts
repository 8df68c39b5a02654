import { pathToFileURL } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, it, onTestFinished } from "vitest";
import { lacksBrowser, openBrowser } from "./browser.ts";
import { desk, MOCK } from "./command.ts";
import { AGREEABLE } from "./endpoint.ts";
import { asCsv, inventedOpinions, QUESTION } from "./opinions.ts";
import { townExport } from "./town.ts";

it.skipIf(lacksBrowser)("the report stands alone, fits a phone, is accessible and marks its estimates", async () => {
  const long = { id: "<img src=x>", text: `The council should not plant more oak trees for shade ${"x".repeat(150)}.` };
  const { folkmoot, path } = await desk({ "t.csv": asCsv([...inventedOpinions(20), long]) }, AGREEABLE);
  await folkmoot(["mediate", "t.csv", "--id", "id", "--question", `<b>${QUESTION}</b>`, ...MOCK, "--out", "run"]);
  const browser = await openBrowser();
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext({ viewport: { width: 360, height: 700 }, bypassCSP: true })).newPage();
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto(pathToFileURL(path("run/report.html")).href);

  expect(fetched).toHaveLength(1);
  expect(await page.locator("h1").innerText()).toBe(`<b>${QUESTION}</b>`);
  expect(await page.locator("h2").allInnerTexts()).toEqual([
    "Proposed statement",
    "Dissent",
    "Support by group",
    "The drafts and their ranking Estimate",
    "The debate Simulation",
    "Method, model and cost",
    "Sources",
  ]);
  const headline = await page.locator("#mediate-statement").innerText();
  expect(headline).toContain("not measured");
  expect(headline).not.toContain("%");
  await page.evaluate(() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
  });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

it.skipIf(lacksBrowser)(
  "a report on votes, a slate, a draw and every kind of count fits a phone and is accessible",
  async () => {
    const options = ["Mend the potholes", "Build the bypass", `<img src=x> ${"x".repeat(80)}`].map((name) => ({
      name,
      cost: 40,
    }));
    const votes = [
      { rule: "stv", seats: 2 },
      { rule: "schulze" },
      { rule: "quadratic-voting" },
      { rule: "equal-shares", budget: 70 },
      { rule: "quadratic-funding", pool: 100 },
    ].map((vote) => ({ vote: { ...vote, options } }));
    const agenda = [{ mediate: { debate: 0 } }, "slate", { draw: { size: 5 } }, ...votes];
    const brief = JSON.stringify({ question: "What now?", seats: [{ from: "town" }], agenda });
    const { folkmoot, path } = await desk({ ...townExport().files, "brief.json": brief });
    expect(await folkmoot(["run", "brief.json", ...MOCK, "--out", "run"])).toMatchObject({ code: 0 });
    const browser = await openBrowser();
    onTestFinished(() => browser.close());
    const page = await (await browser.newContext({ viewport: { width: 360, height: 700 }, bypassCSP: true })).newPage();
    await page.goto(pathToFileURL(path("run/report.html")).href);

    expect((await page.locator("h2").allInnerTexts()).filter((title) => title === "The result Estimate")).toHaveLength(
      5,
    );
    expect([
      await page.locator("img").count(),
      await page.evaluate(() => document.documentElement.scrollWidth),
    ]).toEqual([0, 360]);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  },
);
