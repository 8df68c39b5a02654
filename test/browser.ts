import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));

/** For `describe.skipIf`. It is never true in CI. */
export const lacksBrowser = !executablePath && !process.env.CI;
if (lacksBrowser) console.warn("SKIPPED: the browser tests need chromium on PATH, or CHROMIUM set.");

const PHONE = { width: 360, height: 740 };
export const DESK = { width: 1280, height: 860 };

export const openBrowser = (): Promise<Browser> => chromium.launch({ executablePath });

const mishaps = new WeakMap<Page, string[]>();

/** A device of its own, a phone unless told otherwise. The server's content security policy is in force. */
export async function visit(browser: Browser, url: string, options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext({ viewport: PHONE, locale: "en-GB", timezoneId: "UTC", ...options });
  context.setDefaultTimeout(30_000);
  const page = await context.newPage();
  const found: string[] = [];
  mishaps.set(page, found);
  page.on("pageerror", (error) => found.push(`Uncaught: ${error.message}`));
  page.on("dialog", (dialog) => found.push(`Dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("console", (message) => message.text().includes("Content Security Policy") && found.push(message.text()));
  await page.goto(url);
  return page;
}

const require = createRequire(import.meta.url);
const AXE = readFileSync(createRequire(require.resolve("@axe-core/playwright")).resolve("axe-core/axe.min.js"), "utf8");

/** Left to itself, the builder sends all of axe to the page twice for each check, and describes every element that passes. */
async function violationsOn(page: Page) {
  for (const frame of page.frames()) if (await frame.evaluate("!window.axe")) await frame.evaluate(`${AXE};0`);
  const builder = new AxeBuilder({ page, axeSource: "0" }).options({ resultTypes: ["violations"] });
  return (await builder.setLegacyMode().analyze()).violations;
}

/**
 * What is wrong with a screen: all that axe finds, sideways scrolling, and any uncaught error, dialog or breach of the
 * content security policy so far. If SCREENSHOTS names a folder, the screen is saved there at both sizes.
 */
export async function faultsOn(page: Page, name: string): Promise<string[]> {
  const violations = await violationsOn(page);
  const faults = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html.slice(0, 160)).join(" | ")}`);
  const excess = await page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth");
  if (excess !== 0) faults.push(`It scrolls sideways by ${excess} pixels.`);
  const folder = process.env.SCREENSHOTS;
  if (folder) {
    mkdirSync(folder, { recursive: true });
    const size = page.viewportSize() ?? PHONE;
    for (const [suffix, viewport] of Object.entries({ desk: DESK, phone: PHONE })) {
      await page.setViewportSize(viewport);
      await page.screenshot({ path: join(folder, `${name}-${suffix}.png`), fullPage: true });
    }
    await page.setViewportSize(size);
  }
  return [...faults, ...(mishaps.get(page) ?? [])].map((fault) => `${name}: ${fault}`);
}
