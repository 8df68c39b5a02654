import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { faultsOn, lacksBrowser, openBrowser, visit } from "./browser.ts";
import { type Folkmoot, type LiveRoom, type ServerOptions, startFolkmoot } from "./server.ts";

type Within = Page | Locator;

export const button = (within: Within, name: string | RegExp): Locator =>
  within.getByRole("button", { name, exact: typeof name === "string" });
export const press = (within: Within, name: string | RegExp): Promise<void> => button(within, name).first().click();
export const sees = (within: Within, text: string | RegExp): Promise<void> =>
  within.getByText(text).filter({ visible: true }).first().waitFor();
export const reaches = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole("heading", { name }).first().waitFor();
export const turnTo = (page: Page, tab: string): Promise<void> =>
  page.getByRole("navigation").getByRole("link", { name: tab }).click();
export const focused = (page: Page): Promise<string> => page.locator(":focus").innerText();

export async function check(page: Page, screen: string): Promise<void> {
  expect.soft(await faultsOn(page, screen)).toEqual([]);
}

export interface HallOptions extends ServerOptions {
  /** Pages stay open from one test to the next. */
  keepsPages?: boolean;
}

/** A server and a browser for the tests of one file. */
export function hall({ keepsPages, ...options }: HallOptions = {}) {
  let server: Folkmoot;
  let browser: Browser;
  beforeAll(async () => {
    if (!lacksBrowser) [server, browser] = await Promise.all([startFolkmoot(options), openBrowser()]);
  });
  if (!keepsPages) afterEach(() => Promise.all(browser?.contexts().map((context) => context.close()) ?? []));
  afterAll(() => Promise.all([browser?.close(), server?.close()]));
  const phone = (url: string, device?: BrowserContextOptions): Promise<Page> => visit(browser, url, device);

  /** Through the door of a link, giving a name if it is asked for. */
  async function enter(url: string, name?: string): Promise<Page> {
    const page = await phone(url);
    if (name) await page.getByLabel("Your name").fill(name);
    await press(page, "Take part");
    await page.getByRole("navigation", { name: "Sections" }).waitFor();
    return page;
  }

  return {
    server: () => server,
    phone,
    enter,
    join: async (room: LiveRoom, name?: string): Promise<Page> => enter((await room.link()).url, name),
  };
}
