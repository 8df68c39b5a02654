// Makes the pictures of docs/taking-part.md, with invented people and a mock model. Build first, and then run:
//   npx tsx scripts/room-pictures.ts
import type { Page } from "playwright-core";
import { openBrowser, visit } from "../test/browser.ts";
import { AGREEABLE } from "../test/endpoint.ts";
import { startFolkmoot, until } from "../test/server.ts";
import { fillWithVoters, OPINIONS, STATEMENTS } from "../test/street.ts";

const [server, browser] = await Promise.all([startFolkmoot({ endpoint: AGREEABLE }), openBrowser()]);
const save = (page: Page, name: string) => page.screenshot({ path: `docs/pictures/room-${name}.png` });
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).first().click();
const scrollTo = (page: Page, selector: string) =>
  page
    .locator(selector)
    .first()
    .evaluate((element) => element.scrollIntoView());

async function enter(url: string, locale = "en-GB"): Promise<Page> {
  const page = await visit(browser, url, { locale });
  await page.locator(".primary").click();
  await page.locator(".tabs").waitFor();
  return page;
}

async function listening(): Promise<void> {
  const room = await server.open("listen", { statements: STATEMENTS });
  await room.begin();
  await fillWithVoters(room, 40);
  const page = await enter((await room.link()).url);
  await page.locator(".stage .words").waitFor();
  await save(page, "card");
  let last = "";
  for (const _ of STATEMENTS) {
    const read = () => page.locator(".stage .words").innerText();
    last = await until(async () => (await read()) !== last && read());
    await press(page, STATEMENTS.indexOf(last) % 2 === 0 ? "Agree" : "Disagree");
  }
  await press(page, "Map");
  await page.getByText("369 votes").waitFor();
  await scrollTo(page, ".pills");
  await save(page, "map");
}

async function inArabic(): Promise<void> {
  const statements = ["ينبغي إغلاق الشارع الرئيسي أمام السيارات أيام السبت."];
  const room = await server.open("listen", { statements }, { language: "ar" }, "ماذا تفعل البلدة بشأن الازدحام؟");
  await room.begin();
  const page = await enter((await room.link()).url, "ar");
  await page.locator(".stage .words").waitFor();
  await save(page, "arabic");
}

async function guessing(): Promise<void> {
  const settings = { review: false, smallGroups: false, items: 0, ballot: 2, drafts: 0, sentences: 1 };
  const room = await server.open("common-ground", settings);
  const people = await room.seat(...["Amara", "Bruno", "Chen", "Dilys"].map((name) => ({ name })));
  await room.begin();
  const page = await enter(people[0].url);
  for (const [index, person] of people.entries()) {
    await person.answer(await person.task(), OPINIONS[index], { kind: "opinion" });
  }
  await room.close();
  await page.locator(".guess").waitFor();
  await scrollTo(page, ".guess");
  await save(page, "guess");
}

async function amending(): Promise<void> {
  const proposal = "Servers must keep logs for thirty days. Clients may cache a reply for one hour.";
  const room = await server.open("adopt", { proposal }, {}, "Should we adopt the logging policy?");
  const [amara, bruno] = await room.seat({ name: "Amara Okafor" }, { name: "Bruno Reis" });
  await room.begin();
  const amendment = { text: proposal.replace("thirty", "seven"), reason: "A month of logs is a risk to privacy." };
  await bruno.answer(await bruno.task(), amendment, { kind: "amendment" });
  await room.close();
  const page = await enter(amara.url);
  await page.getByRole("radio", { name: "For" }).check();
  await scrollTo(page, ".task");
  await save(page, "amendment");
}

try {
  for (const scene of [listening, inArabic, guessing, amending]) await scene();
} finally {
  await Promise.all([browser.close(), server.close()]);
}
