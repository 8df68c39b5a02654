import { describe, expect, it } from "vitest";
import { lacksBrowser } from "./browser.ts";
import { check, hall, press, reaches, sees } from "./phones.ts";

const { server, enter } = hall();
const PROPOSAL = "Servers must keep logs for thirty days. Clients may cache a reply for one hour.";

async function choose(page, option: string | RegExp, reason?: string) {
  const radio = page.getByRole("radio", { name: option, exact: typeof option === "string" });
  const form = page.locator("form", { has: radio });
  await radio.check();
  if (reason) await form.getByRole("textbox").fill(reason);
  await press(form, "Send");
  await radio.waitFor({ state: "detached" });
}

describe.skipIf(lacksBrowser)("adopting a text in a browser", { timeout: 240_000 }, () => {
  it("a roster amends a text, hears an objection, and adopts it by a secret vote", async () => {
    const settings = { proposal: PROPOSAL, ballots: "secret", supermajority: "2/3" };
    const room = await server().open("adopt", settings, {}, "Should we adopt the logging policy?");
    const roster = await room.seat(
      { name: "Amara Okafor", organisation: "Northwind" },
      { name: "Bruno Reis", organisation: "Lantern Labs" },
      { name: "Chen Wei", organisation: "Harbour Co-op" },
    );
    const pages = await Promise.all(roster.map(({ url }) => enter(url)));
    const [amara, bruno, chen] = pages;
    const each = (act) => Promise.all(pages.map(act));
    await room.begin();

    await each((page) => reaches(page, "Review of version 1"));
    await amara.locator(".fresh > summary").last().click();
    await sees(amara, "Harbour Co-op");
    await check(amara, "adopt-rules");
    await choose(amara, "Agree");
    await press(bruno, "Amendment");
    const text = bruno.getByRole("textbox", { name: /Edit the text/ });
    expect(await text.inputValue()).toBe(PROPOSAL);
    await text.fill(PROPOSAL.replace("thirty", "seven"));
    await bruno.getByRole("textbox", { name: "Why should it change?" }).fill("A month of logs is a risk to privacy.");
    await check(bruno, "adopt-amending");
    await press(bruno.locator("form", { has: text }), "Send");
    await amara.locator(".post ins").waitFor();
    expect(await amara.locator(".post del, .post ins").allInnerTexts()).toEqual(["thirty", "seven"]);
    expect(await amara.locator(".post .difference").ariaSnapshot()).toMatch(/Removed: thirty.*Added: seven/s);

    const review = await room.task();
    const minute = { member: [roster[2].seat], stand: ["agree"], reason: null };
    await room.answer(review, minute, { kind: "minute" });
    await sees(chen, "The chair has minuted this as your position.");
    await check(chen, "adopt-review");
    await choose(chen, "Yes, that is my position");
    await sees(amara, "Yes, that is my position");
    await room.close();

    await each((page) => reaches(page, "Vote on amendment 1"));
    await sees(amara, "This is secret");
    await check(amara, "adopt-amendment");
    await choose(amara, "Against");
    await press(amara, "Change my answer");
    await choose(amara, "For");
    await check(amara, "adopt-answered");
    await Promise.all([choose(bruno, "For"), choose(chen, "Against")]);

    await each((page) => reaches(page, "Review of version 2"));
    await sees(amara, "earlier positions no longer count");
    await chen.getByRole("radio", { name: "Object" }).check();
    await press(chen, "Send");
    await sees(chen, "Write something here.");
    await Promise.all([choose(chen, "Object", "Seven days is too short to trace a fault."), choose(amara, "Agree")]);
    await choose(bruno, "Agree");
    await sees(amara.locator(".post.agent"), "Suggested wording");
    await check(amara, "adopt-objection");
    await room.close();

    await reaches(chen, "Your objection");
    await reaches(amara, "Nothing to do just now");
    await check(amara, "between");
    await choose(chen, /^Sustained/);
    await each((page) => reaches(page, "Vote on the text"));
    await each((page) => choose(page, page === chen ? "Against" : "For"));

    await each((page) => sees(page, "The text is adopted by a vote."));
    await check(amara, "adopt-outcome");
    const href = await amara.getByRole("link", { name: "The decision record" }).getAttribute("href");
    expect(await (await amara.request.get(server().url + href)).text()).toContain("keep logs for seven days");
  });
});
