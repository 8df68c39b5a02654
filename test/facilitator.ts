import { readFileSync } from "node:fs";
import type { BrowserContextOptions, Page } from "playwright-core";
import { DESK } from "./browser.ts";
import { type HallOptions, hall, press } from "./phones.ts";

export const follow = (page: Page, name: string): Promise<void> =>
  page.getByRole("link", { name, exact: true }).first().click();

export const choose = (page: Page, label: string, name: string, bytes: string | Buffer): Promise<void> =>
  page.getByLabel(label).setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) });

/** Presses the open dialog's button, and waits for it to go. */
export async function confirm(page: Page, name: string): Promise<void> {
  await press(page.getByRole("dialog"), name);
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

export async function downloaded(page: Page, act: () => Promise<void>): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return readFileSync(await download.path());
}

/** A server, and its facilitator's browser. */
export function office(options: HallOptions = {}) {
  const { server, phone } = hall(options);

  async function signIn(path = "/desk", device: BrowserContextOptions = {}): Promise<Page> {
    const page = await phone(server().signIn, {
      viewport: DESK,
      permissions: ["clipboard-read", "clipboard-write"],
      ...device,
    });
    await page.locator("h1").waitFor();
    if (path !== "/desk") await page.goto(server().url + path);
    return page;
  }

  /** Sends the form of a new room, and gives the room as the API has it. */
  async function make(page: Page) {
    await press(page, "Make the room");
    await page.waitForURL(/\/desk\/rooms\//);
    return server().room(page.url().split("/")[5] as string);
  }

  return { server, phone, signIn, make };
}
