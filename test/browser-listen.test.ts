import { writeFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { describe, expect, it } from "vitest";
import { lacksBrowser } from "./browser.ts";
import { button, check, focused, hall, press, reaches, sees, turnTo } from "./phones.ts";
import { until } from "./server.ts";
import { fillWithVoters, STATEMENTS } from "./street.ts";

const { server, phone, join } = hall();
const SCRIPT = `<img src=x onerror=alert(1)><script>alert(2)</script> Agree`;

const cardOn = (page) => page.locator(".stage .words").innerText();

/** Votes on every card, and gives their texts. */
async function voteThrough(page, count: number, choose: (text: string) => string) {
  const texts: string[] = [];
  while (texts.length < count) {
    const text = await until(async () => ((await cardOn(page)) === texts.at(-1) ? false : cardOn(page)), "a card");
    texts.push(text);
    await press(page.locator(".stage"), choose(text));
  }
  return texts;
}

describe.skipIf(lacksBrowser)("listening in a browser", { timeout: 180_000 }, () => {
  it("three people vote, write, and find themselves on the map", async () => {
    const room = await server().open("listen", { statements: STATEMENTS });
    const link = await room.link();
    const ana = await phone(link.url);
    await sees(ana, "outside AI service");
    expect(ana.url()).not.toContain("#");
    await check(ana, "door");
    await ana.reload();
    await press(ana, "Take part");
    await reaches(ana, "You are in");
    await check(ana, "waiting");
    const [ben, cho] = await Promise.all([join(room), join(room)]);
    await ana.goto(link.url);
    await sees(ana, "3 people have a seat.");

    await room.begin();
    await cardOn(ana);
    expect(await focused(ana)).toBe("Vote on statements, and add your own");
    await check(ana, "listen-card");
    await fillWithVoters(room, 24);
    const side = (own: number) => (text) => (STATEMENTS.indexOf(text) % 2 === own ? "Agree" : "Disagree");
    const dealt = await Promise.all([ana, ben].map((page, own) => voteThrough(page, STATEMENTS.length, side(own))));
    for (const texts of dealt) expect(texts.toSorted()).toEqual(STATEMENTS.toSorted());
    await sees(ana, "There is nothing more to vote on");

    await ana.getByText("Change an earlier vote").click();
    const earlier = ana.getByRole("group", { name: STATEMENTS[0] });
    expect(await button(earlier, "Agree").getAttribute("aria-pressed")).toBe("true");
    await press(earlier, "Pass");
    await check(ana, "listen-earlier");
    const [task] = (await room.desk()).maps;
    const picture = () => room.call("GET /api/rooms/{room}/map", { query: { task } });
    await until(async () => Object.values((await picture()).tallies).some(({ pass }) => pass === 1), "the new vote");

    const places = [ana, ben].map(async (page) => {
      await press(page, "Map");
      await page.locator(".map .you").waitFor();
      return page.getByText(/you vote most like Group/).innerText();
    });
    expect(new Set(await Promise.all(places)).size).toBe(2);
    await ana.locator(".picture summary").first().click();
    await check(ana, "listen-map");

    await press(cho, "Write");
    await cho.getByRole("textbox").fill(STATEMENTS[2]);
    await press(cho, "Post");
    await reaches(cho, "Something like this has been said");
    await check(cho, "listen-alike");
    await press(cho.getByRole("group", { name: STATEMENTS[2] }), "Agree");
    await sees(cho, "You voted on that one instead.");
    expect(await cho.getByRole("textbox").inputValue()).toBe("");
    await cho.getByRole("textbox").fill(`${STATEMENTS[3]} Now.`);
    await press(cho, "Post");
    await press(cho, "Post mine anyway");
    await reaches(cho, "Your statements");
    const copy = (await room.desk()).posts.find(({ value }) => String(value).endsWith("Now."));
    await room.act({ act: "moderate", post: copy.id, state: "removed", reason: "It repeats another." });
    await sees(cho, "The moderator's reason: It repeats another.");

    await cho.getByRole("textbox").fill(SCRIPT);
    await press(cho, "Post");
    await press(ben, "Vote");
    await sees(ben, SCRIPT);
    await press(ben.locator(".stage"), "Disagree");
    await sees(cho, "Agree: 0 · Disagree: 1 · Pass: 0");
    await check(cho, "listen-yours");
    await check(ben, "listen-done");

    await room.close();
    await reaches(ben, "The outcome");
    await check(ben, "listen-outcome");
    await turnTo(ben, "So far");
    await ben.locator(".closed > summary").click();
    await ben.locator(".map .you").waitFor();
    await check(ben, "so-far");

    await cho.getByText("Your receipt", { exact: true }).click();
    const command = (await cho.locator("pre").innerText()).split(" ").slice(1);
    const href = await cho.getByRole("link", { name: /^Your copy of the record/ }).getAttribute("href");
    writeFileSync(joinPath(server().cwd, "record.jsonl"), await (await cho.request.get(server().url + href)).body());
    expect(await server().folkmoot(command)).toMatchObject({ code: 0 });
  });

  it("a draft and unsent votes outlast a dropped connection and a reload, and count once", async () => {
    const room = await server().open("listen", { statements: STATEMENTS });
    const page = await join(room);
    await room.begin();
    await cardOn(page);
    await page.context().setOffline(true);
    await voteThrough(page, 2, () => "Agree");
    await press(page, "Write");
    await page.getByRole("textbox").fill("Plant limes along");
    await sees(page, "2 answers are waiting to be sent.");
    await check(page, "offline");

    // The server takes each answer, and its reply is lost on the way back.
    const requests = new Set();
    await page.route("**/answers", async (route) => {
      requests.add(route.request().postDataJSON().request);
      await route.fetch();
      await route.abort();
    });
    await page.context().setOffline(false);
    await until(() => requests.size > 0);
    await page.reload();
    expect(await page.getByRole("textbox").inputValue()).toBe("Plant limes along");
    await sees(page, "2 answers are waiting to be sent.");
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await page.getByText("No connection.").waitFor({ state: "detached" });

    await page.getByRole("textbox").press("End");
    await room.act({ act: "pause", paused: true });
    await page.locator(".notice", { hasText: "paused the agents" }).waitFor();
    await page.keyboard.type(" the quay");
    expect(await page.getByRole("textbox").inputValue()).toBe("Plant limes along the quay");
    const record = await (
      await room.send("GET /api/runs/{run}/files/{file}", { params: { file: "record.jsonl" } })
    ).text();
    expect(record.match(/"kind":"vote"/g)).toHaveLength(2);
    expect(requests.size).toBe(1);

    await page.route("**/page", (route) => route.abort());
    await page.reload();
    await reaches(page, "The room cannot be reached");
    await check(page, "unreachable");
    await page.unrouteAll();
    await reaches(page, "Vote on statements");
  });

  it("a personal link says whose it is however often it is opened, and a small room ends in its votes", async () => {
    const room = await server().open("listen", { statements: STATEMENTS.slice(0, 2) });
    const [ann] = await room.seat({ name: "Ann <b>Lee" });
    const page = await phone(ann.url);
    await sees(page, "This link is for Ann <b>Lee.");
    await check(page, "door-personal");
    await press(page, "Take part");
    await room.begin();
    await voteThrough(page, 2, (text) => (text === STATEMENTS[1] ? "Agree" : "Pass"));
    await until(async () => (await ann.page()).me.seen, "the news to be seen");
    const other = await phone(ann.url);
    await other.getByRole("navigation", { name: "Sections" }).waitFor();
    await sees(other, "This link is for Ann <b>Lee.");
    await check(other, "seat-in-use");
    await room.close();
    await sees(page.getByRole("table", { name: "Votes on each statement" }), STATEMENTS[1]);
    await check(page, "listen-small");
  });

  it("someone comes back by their own link, downloads what they gave, signs out, and erases it", async () => {
    const room = await server().open("listen", { statements: STATEMENTS });
    const page = await join(room);
    await room.begin();
    await press(page, "Write");
    await page.getByRole("textbox").fill("Open a ferry to Gull Island");
    await press(page, "Post");
    await sees(page, "Sent. It is on the record.");
    await page.getByRole("textbox").fill("Half a thought");
    const seen = async () =>
      (await (await page.request.get(`${server().url}/api/rooms/${room.id}/page`)).json()).me.seen;
    await until(seen, "the news to be seen");
    await turnTo(page, "Your data");
    await press(page, "Make my link");
    const url = await page.getByRole("textbox", { name: "A link to come back by" }).inputValue();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText("Download my answers").click(),
    ]);
    expect(String(Buffer.concat(await (await download.createReadStream()).toArray()))).toContain("Gull Island");
    await press(page, "Sign out on this device");
    await check(page, "your-data");
    await press(page, "Yes, sign out");
    await reaches(page, "You are signed out");
    expect(await page.evaluate("JSON.stringify(localStorage)")).toBe("{}");
    await page.reload();
    await reaches(page, "You need a link");
    await check(page, "shut");

    const steps = (await room.desk()).maps;
    await room.act({ act: "deadline", steps, at: "2099-03-04T12:00:00Z" });
    const again = await phone(url);
    const returning = again.locator(".returning");
    await sees(returning, /is now 4 Mar 2099/);
    await sees(returning, "Waiting for you: Vote on statements");
    expect(await again.getByText("This link is for").count()).toBe(0);
    await check(again, "returning");
    await press(returning, "Got it");
    await turnTo(again, "Your data");
    await press(again, "Erase all that I gave");
    await check(again, "erase");
    await press(again, "Yes, erase it all");
    await reaches(again, "Your answers are erased");
    await check(again, "erased");
    expect(JSON.stringify(await room.desk())).not.toContain("Gull Island");
  });

  it("a revoked link shuts the page, and the next person on the device inherits no draft", async () => {
    const room = await server().open("listen", { statements: STATEMENTS });
    const [first, second] = await room.seat({ name: "Ana" }, { name: "Ben" });
    await room.begin();
    const page = await phone(first.url);
    await press(page, "Take part");
    await press(page, "Write");
    await page.getByRole("textbox").fill("Ana's half thought");
    await room.call("DELETE /api/rooms/{room}/links/{link}", { params: { link: first.link } });
    await reaches(page, "You need a link");
    await page.goto(second.url);
    await press(page, "Take part");
    await press(page, "Write");
    expect(await page.getByRole("textbox").inputValue()).toBe("");
  });

  it("an Arabic browser gets Arabic from right to left, and a translation with its original a tap away", async () => {
    const room = await server().open("listen", { statements: STATEMENTS.slice(0, 1) }, { language: "es" });
    await room.begin();
    const { url } = await room.link();
    await button(await phone(url, { locale: "fi" }), "Participar").waitFor();
    const page = await phone(url, { locale: "ar-EG" });
    await press(page, "شارك");
    const [agree, pass] = await Promise.all(["أوافق", "تخطَّ"].map((name) => button(page, name).boundingBox()));
    expect(agree.x).toBeGreaterThan(pass.x);
    await press(page, "ترجِم");
    await sees(page, "ترجمة آلية");
    expect(await cardOn(page)).not.toBe(STATEMENTS[0]);
    await check(page, "arabic");
    await press(page, "اعرض الأصل");
    expect(await cardOn(page)).toBe(STATEMENTS[0]);
    await page.getByRole("combobox").selectOption("es");
    await button(page, "De acuerdo").waitFor();
    await page.reload();
    await button(page, "De acuerdo").waitFor();
    expect(await page.locator("html").getAttribute("dir")).toBe("ltr");
    await check(page, "spanish");
  });
});
