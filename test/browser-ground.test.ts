import { describe, expect, it } from "vitest";
import { lacksBrowser } from "./browser.ts";
import { AGREEABLE } from "./endpoint.ts";
import { check, hall, press, reaches, sees, turnTo } from "./phones.ts";
import { OPINIONS } from "./street.ts";

const { server, join } = hall({ endpoint: AGREEABLE });
const NAMES = ["Amara", "Bruno", "Chen", "Dilys"];

/** Fills in the first form whose question matches, and waits until it has gone. */
async function write(page, question: RegExp, text: string) {
  const box = page.getByRole("textbox", { name: question });
  await box.fill(text);
  await press(page.locator("form", { has: box }), "Send");
  await box.waitFor({ state: "detached" });
}

async function rate(page, point: string) {
  await page.locator(".rated").first().waitFor();
  for (const radio of await page.getByRole("radio", { name: point, exact: true }).all()) await radio.check();
}

async function rank(page) {
  for (const [index, select] of (await page.locator("form select").all()).entries()) {
    await select.selectOption(String(index + 1));
  }
}

describe.skipIf(lacksBrowser)("finding common ground in a browser", { timeout: 240_000 }, () => {
  it("four people and an agent go from their views to a statement", async () => {
    const agents = [{ name: "Devil's advocate", persona: "Doubts everything." }];
    const room = await server().open("common-ground", { review: false }, { agents, asksName: true, humanShare: 0.5 });
    const pages = await Promise.all(NAMES.map((name) => join(room, name)));
    const [amara, bruno, chen] = pages;
    const each = (act) => Promise.all(pages.map(act));
    await room.begin();

    await reaches(amara, "Your view");
    await check(amara, "ground-view");
    await write(amara, /./, OPINIONS[0]);
    await press(amara, "A short interview");
    await write(amara, /Why does this matter/, "My son crosses there every morning.");
    await sees(amara.locator(".post.agent"), "AI agent");
    await press(amara, "In confidence");
    await check(amara, "ground-interview");
    await write(amara, /only the mediator/, "I could settle for one Saturday a month.");
    await press(bruno, "Your own draft");
    await write(bruno, /everyone could accept/, "The crossing by the library should be made safe this year.");

    await turnTo(chen, "About");
    await sees(chen.getByRole("listitem").filter({ hasText: "Devil's advocate" }), "AI agent");
    await press(chen, "Ask for a human mediator");
    await sees(chen, "Requests for a human mediator: 1. Needed: 2.");
    await check(chen, "about");
    await turnTo(chen, "Now");
    await Promise.all(pages.slice(1).map((page, index) => write(page, /./, OPINIONS[index + 1])));
    await each((page) => sees(page, "Nothing here needs your answer now."));
    await room.close();

    await each((page) => reaches(page, "Where do you stand now?"));
    await press(amara, "Send");
    await sees(amara, "Choose one.");
    await check(amara, "ground-before");
    await each(async (page) => {
      await rate(page, "Neither");
      await press(page, "Send");
    });

    await each((page, index) => write(page, /Tell your group/, `${NAMES[index]} speaking. ${OPINIONS[index]}`));
    await amara.getByRole("textbox", { name: /Say what this person/ }).waitFor();
    await press(amara, "Go to what needs my answer");
    expect(await amara.locator(".offer.owed textarea:focus").count()).toBe(1);
    await check(amara, "ground-group");
    await each((page) => write(page, /Say what this person/, "You want the town to be safe and easy to reach."));
    await each(async (page) => {
      await page.getByRole("radio", { name: "Yes, that is fair" }).check();
      await press(page, "Send");
    });

    await each((page) => reaches(page, "Rate and rank the drafts"));
    await sees(amara.locator(".guess"), "A model's guess");
    expect(await amara.getByRole("radio", { checked: true }).count()).toBe(0);
    await check(amara, "ground-ballot");
    await press(amara, "Start from this guess");
    expect(await amara.getByRole("radio", { checked: true }).count()).toBe(await amara.locator(".rated").count());
    expect((await room.desk()).seats.find(({ name }) => name === "Amara").owes).toBe(true);
    const vote = async (page) => {
      await reaches(page, "Rate and rank the drafts");
      await rate(page, "Agree");
      await rank(page);
      await press(page, "Send");
    };
    await each(vote);

    await each((page) => reaches(page, "Improve the leading draft"));
    await amara.getByRole("radio", { name: "Rewrite it myself" }).check();
    const rewrite = amara.getByRole("textbox");
    await rewrite.fill(`${await rewrite.inputValue()} The council should report back in spring.`);
    await sees(amara.locator("ins"), "report back in spring");
    await check(amara, "ground-improve");
    await Promise.all(pages.slice(1).map((page) => page.getByRole("radio", { name: "Keep it as it is" }).check()));
    await each((page) => press(page, "Send"));
    await sees(bruno, "report back in spring");
    await each(vote);

    await reaches(bruno, "Where do you stand at the end?");
    await turnTo(bruno, "About");
    await press(bruno, "Ask for a human mediator");
    await turnTo(bruno, "Now");
    await sees(amara.locator(".notice"), "Enough participants have asked for one.");
    await each(async (page) => {
      await reaches(page, "Where do you stand at the end?");
      await rate(page, "Agree");
      if (page === amara) await check(amara, "ground-after");
      await page.getByRole("radio", { name: "No", exact: true }).check();
      await press(page, "Send");
    });
    await each((page) => reaches(page, "The outcome"));
    await check(bruno, "ground-outcome");
    await turnTo(bruno, "So far");
    await check(bruno, "ground-so-far");
    expect(await bruno.content()).not.toMatch(/one Saturday a month|My son/);
  });
});
