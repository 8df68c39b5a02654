import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, it, onTestFinished } from "vitest";
import { lacksBrowser, openBrowser } from "./browser.ts";
import { desk } from "./command.ts";
import { publicData } from "./public-data.ts";
import { faultsOf, invented, tablesOf } from "./volunteers.ts";

const call = invented({ people: 60, size: 8, features: [2, 3], sharing: 0.3 });
const FILES = tablesOf(call);
const DRAW = ["draw", "people.csv", "quotas.csv"];
const PUBLIC = publicData("sortition");

it.skipIf(!PUBLIC)("the public pool gives a panel of 22, and warns of the default seed", async () => {
  const { folkmoot } = await desk();
  const files = ["candidates.csv", "features.csv"].map((name) => join(PUBLIC, name));
  const { out, err } = await folkmoot(["draw", ...files, "--size", "22", "--json"]);
  const { panel, chances, quotas, fairness } = JSON.parse(out);
  expect(new Set(panel).size).toBe(22);
  expect(Object.keys(chances)).toHaveLength(150);
  expect(Object.values<number>(chances).reduce((a, b) => a + b)).toBeCloseTo(22, 8);
  expect(quotas.filter(({ min, max, panel }) => panel < min || panel > max)).toEqual([]);
  expect(fairness).toMatchObject({ proven: "leximin", lowest: expect.closeTo(1 / 11, 6) });
  expect(err).toContain("could foresee the panel");
});

it("draws the example's panel as init's message says", async () => {
  const { folkmoot } = await desk();
  const [, next = ""] = /Next: folkmoot (.*)/.exec((await folkmoot(["init", "panel", "--out", "pool"])).out) ?? [];
  expect((await folkmoot(next.split(" "))).out).toContain("12 people were drawn by lot from 60.");
});

it("a draw is repeated from rows in any order, and publishes no name or address", async () => {
  const mixed = tablesOf({ ...call, pool: call.pool.toReversed(), quotas: call.quotas.toReversed() });
  const { folkmoot, read } = await desk({ ...FILES, "p.csv": mixed["people.csv"], "q.csv": mixed["quotas.csv"] });
  const flags = ["--size", "8", "--seed", "77", "--json"];
  const first = await folkmoot([...DRAW, ...flags, "--out", "one"]);
  const { panel, chances, fingerprint } = JSON.parse(first.out);
  expect(faultsOf(panel, call)).toEqual([]);
  expect(first.err).toContain('going by "address"');
  expect(JSON.parse((await folkmoot(["draw", "p.csv", "q.csv", ...flags])).out)).toMatchObject({
    panel,
    chances,
    fingerprint,
  });
  const published = ["result.json", "panel.csv", "report.html"].map((name) => read(`one/${name}`));
  expect([first.out, first.err, ...published].join()).not.toMatch(/Surname|example\.org|high ?street/i);
});

it("those who drop out are replaced, and stay out of later rounds", async () => {
  const { folkmoot } = await desk(FILES);
  const draw = async (...flags: string[]) => JSON.parse((await folkmoot([...DRAW, "--json", ...flags])).out);
  const [a, b, c, ...rest] = (await draw("--size", "8", "--out", "one")).panel;
  await draw("--replace", "one", "--left", `${a},${b}`, "--out", "two");
  const { panel, chances, replacement } = await draw("--replace", "two", "--left", c);
  expect(faultsOf(panel, call)).toEqual([]);
  expect(panel).toEqual(expect.arrayContaining(rest));
  expect([a, b, c, rest[0]].map((id) => chances[id])).toEqual([0, 0, 0, 1]);
  expect(replacement.added).toHaveLength(1);
  const wrong = await folkmoot([...DRAW, "--replace", "one", "--left", "nobody"]);
  expect(wrong).toMatchObject({ code: 2, err: expect.stringContaining('--left names "nobody"') });
});

it("quotas that cannot be met exit with 2, name a change and leave no folder", async () => {
  const { folkmoot, path } = await desk({
    "people.csv": "id,age\na1,young\na2,old\na3,old\n",
    "quotas.csv": "feature,value,min,max\nage,young,2,2\nage,old,0,2\n",
  });
  const { code, err } = await folkmoot([...DRAW, "--size", "2", "--out", "one"]);
  expect(code).toBe(2);
  expect(err).toContain('lower the min of age "young" from 2 to 1');
  expect(existsSync(path("one"))).toBe(false);
});

it.skipIf(lacksBrowser)("odd values are safe in the spreadsheet and the report, which fits a phone", async () => {
  const odd = (text: string) => text.replaceAll("v0", "=1+<b>x</b>");
  const { folkmoot, path, read } = await desk({
    "people.csv": odd(FILES["people.csv"]),
    "quotas.csv": odd(FILES["quotas.csv"]),
  });
  await folkmoot([...DRAW, "--size", "8", "--out", "one"]);
  expect(read("one/panel.csv")).toContain(`"'=1+<b>x</b>"`);
  const browser = await openBrowser();
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext({ viewport: { width: 360, height: 700 }, bypassCSP: true })).newPage();
  await page.goto(pathToFileURL(path("one/report.html")).href);
  expect(await page.locator(".drawn li").count()).toBe(8);
  expect(await page.locator("tbody th").first().innerText()).toBe("=1+<b>x</b>");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});
