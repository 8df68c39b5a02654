import { AxeBuilder } from "@axe-core/playwright";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { renderMap } from "../src/report/map/page.tsx";
import { lacksBrowser, openBrowser } from "./browser.ts";
import { inventedMap, MARKUP } from "./invented-map.ts";

const portraits = [{ group: "Group A", text: MARKUP, statements: ["28"], model: "local" }];
const html = renderMap(inventedMap(), { notes: [MARKUP], portraits });

describe.skipIf(lacksBrowser)("the map's page", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await openBrowser();
  });
  afterAll(() => browser.close());

  async function open(options: BrowserContextOptions = {}): Promise<Page> {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => faults.push(request.url()));
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    await page.setContent(html);
    return page;
  }
  const listed = (page: Page) => page.locator(".listing li:visible .said > b").allInnerTexts();

  it("fits a phone, keeps users' text as text and is accessible", async () => {
    const page = await open({ viewport: { width: 360, height: 700 }, bypassCSP: true });
    await page.getByLabel("See how people voted").selectOption("#map-s3");
    expect(await page.locator(".chosen bdi").innerText()).toBe(MARKUP);
    expect(await page.locator("h1").innerText()).toBe("<b>Our town</b>");
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.locator("#map-s4 bdi").evaluate((text) => getComputedStyle(text).direction)).toBe("rtl");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  });

  it("shows a statement's pull and each group's votes, under its own security policy", async () => {
    const page = await open();
    await page.locator("#map-s1").getByRole("button").click();
    expect(await page.locator(".chosen").innerText()).toMatch(/Build a car park.*Group B\s+40 agree, 80% \(67–89\)/s);
    const numbers = (selector: string, name: string) =>
      page
        .locator(selector)
        .evaluateAll((parts, name) => parts.map((part) => Math.round(Number(part.getAttribute(name)))), name);
    expect(await numbers(".poll .agree", "width")).toEqual([9, 45]);
    expect((await numbers(".pull", "x2"))[0]).toBeGreaterThan((await numbers(".pull", "x1"))[0] + 100);
    await page.getByRole("link", { name: "Group B, 50 people" }).click();
    expect(await page.locator(".chosen h3").innerText()).toBe("Group B");
    expect(await page.locator(".crowd.dim").getAttribute("data-group")).toBe("0");
    expect(await page.locator(".pull").isVisible()).toBe(false);
  });

  it("can be explored by keyboard", async () => {
    const page = await open();
    await page.locator(".legend a").first().press("Enter");
    expect(await page.locator(".chosen h3").innerText()).toBe("Group A");
    await page.locator(".chosen .said a").first().press("Enter");
    expect(await page.locator(".chosen .said").innerText()).toContain("Close the high street");
    await page.keyboard.press("ArrowDown");
    expect(await page.locator(".chosen .said").innerText()).toContain("Build a car park");
    await page.locator(".pin").first().press("Enter");
    expect(await page.locator(".pin[aria-current=true] text").textContent()).toBe("0");
  });

  it("searches, filters and sorts the statements", async () => {
    const page = await open();
    expect(await listed(page)).toHaveLength(20);
    await page.getByRole("button", { name: "Show more" }).click();
    expect(await listed(page)).toHaveLength(30);
    for (const [words, label] of Object.entries({ 公園: "#5", "CAFE live": "#7", "#2": "#2" })) {
      await page.getByLabel("Search").fill(words);
      expect(await listed(page)).toEqual([label]);
    }
    expect(await page.getByRole("status").innerText()).toBe("1 of 30 statements match.");
    await page.getByLabel("Search").fill("");
    await page.locator("[name=filter]").selectOption("Topic: Cars, street");
    await page.getByLabel("Sort by").selectOption("Group A agrees");
    expect(await listed(page)).toEqual(["#0", "#4", "#28", "#1"]);
  });

  it("follows a link to a statement that a search hides", async () => {
    const page = await open();
    await page.getByLabel("Search").fill("trees");
    await page.locator(".portrait a").click();
    const box = await page.locator("#map-s28").boundingBox();
    expect(box?.y).toBeGreaterThanOrEqual(0);
    expect(box?.y).toBeLessThan(600);
  });

  it("reads in full without its script, and in print", async () => {
    const plain = await open({ javaScriptEnabled: false });
    const printed = await open();
    await printed.emulateMedia({ media: "print" });
    for (const page of [plain, printed]) {
      expect(await listed(page)).toHaveLength(30);
      expect(await page.locator("svg").isVisible()).toBe(true);
      expect(await page.locator("input:visible, select:visible, button:visible").count()).toBe(0);
    }
  });
});
