import { expect, it, onTestFinished } from "vitest";
import { renderConsultation } from "../src/report/consult/page.tsx";
import { faultsOn, lacksBrowser, openBrowser, visit } from "./browser.ts";
import { ABOUT, consultation } from "./invented-consultation.ts";

it.skipIf(lacksBrowser)("a consultation's page fits a phone, is accessible, and turns Arabic round", async () => {
  const browser = await openBrowser();
  onTestFinished(() => browser.close());
  const groups = Array.from({ length: 11 }, (_, index) => ({
    label: `Northfield ${index}`,
    size: 1200,
    isPooled: false,
  }));
  const themes = [{ theme: "t1", cells: groups.map(() => 1000) }];
  const view = consultation({ breakdowns: [{ column: "Ward", groups, themes, closed: [] }] });
  const page = await visit(browser, "about:blank", { bypassCSP: true });
  await page.setContent(renderConsultation(view, ABOUT));
  expect(await faultsOn(page, "consultation")).toEqual([]);
  expect(await page.getByText("Mill Lane").evaluate((text) => getComputedStyle(text).direction)).toBe("rtl");
  await page.getByRole("link", { name: "One-off points" }).click();
  expect(await page.locator(":target h2").innerText()).toBe("6. One-off points");
});
