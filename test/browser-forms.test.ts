import { readFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { checkAnswer } from "../src/core/answers.ts";
import { allocation, choice, fields, list, ranking, rating, text } from "../src/core/forms.ts";
import { lacksBrowser } from "./browser.ts";
import { ROOT } from "./command.ts";
import { check, focused, hall, press, reaches, sees } from "./phones.ts";
import { until } from "./server.ts";

const { server, phone, join } = hall();
const OPTIONS = ["Library", "Pool", "Park"];
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

const votes = (...steps: object[]) =>
  JSON.stringify({
    question: "What should the town fund?",
    agenda: steps.map((step) => ({ vote: { options: OPTIONS, ...step } })),
  });

/** A page that is shown a task which no built-in procedure sets. It gives the answers that the page sends. */
async function shown(task: object) {
  const room = await server().brief(votes({}), { asksName: false });
  const page = await join(room);
  const sent = [];
  const usual = { id: "made-up", title: "Made up", chair: null, open: true, owed: true, deadline: null, secret: false };
  await page.route("**/page", async (route) => {
    const real = await (await route.fetch()).json();
    await route.fulfill({
      json: {
        ...real,
        tasks: [{ ...usual, show: [], mode: "ask", heardBy: "all", given: null, estimate: null, ...task }],
      },
    });
  });
  await page.route("**/answers", (route) => {
    sent.push(route.request().postDataJSON().value);
    return route.fulfill({ json: { position: 1, hash: "abc" } });
  });
  await page.reload();
  await reaches(page, "Made up");
  return { page, sent };
}

async function tabTo(page, name: string | RegExp) {
  const target = page.getByLabel(name).or(page.getByRole("button", { name })).and(page.locator(":focus"));
  for (let presses = 0; presses < 40 && (await target.count()) === 0; presses++) await page.keyboard.press("Tab");
  expect(await target.count()).toBe(1);
}

describe.skipIf(lacksBrowser)("forms in a browser", { timeout: 180_000 }, () => {
  it("ballots of every kind can be cast by keyboard alone, and the focus follows each new step", async () => {
    const steps = [
      { rule: "schulze" },
      { rule: "approval" },
      { rule: "score" },
      { rule: "quadratic-voting", credits: 10 },
    ];
    const room = await server().brief(votes(...steps), { asksName: true });
    const page = await phone((await room.link()).url);
    const keys = async (...names: string[]) => {
      for (const name of names) await page.keyboard.press(name);
    };
    await sees(page, "Take part");
    await tabTo(page, "Take part");
    await keys("Enter");
    await sees(page, "Write something here.");
    await keys("A", "n", "a", "Enter");
    await reaches(page, "You are in");
    await room.begin();
    const send = async (screen: string) => {
      await check(page, screen);
      await tabTo(page, "Send");
      const [response] = await Promise.all([page.waitForResponse("**/answers"), keys("Enter")]);
      expect(response.status()).toBe(200);
      return response.request().postDataJSON().value;
    };
    const arrives = async (control: string) => {
      await page.locator(control).first().waitFor();
      expect(await page.locator("h2:focus").count()).toBe(1);
    };

    await arrives("form select");
    await keys("Tab", "1", "Tab", "Tab", "1");
    expect(await send("ranking")).toEqual([["Library", "Park"]]);
    await arrives("[type=checkbox]");
    await keys("Tab", "Tab", "Space", "Tab", "Space");
    expect(await send("choice")).toEqual(["Pool", "Park"]);
    await arrives(".rated");
    await keys("Tab", "Space", "Tab", "ArrowDown", "Tab", "ArrowDown", "ArrowDown");
    expect(await send("rating")).toEqual({ Library: 0, Pool: 1, Park: 2 });
    await arrives(".stepper");
    await tabTo(page, "More for Library");
    await keys("Enter", "Enter", "Enter", "Enter", "Tab", "Enter");
    await sees(page, "Left to spend: 0 of 10");
    expect(await send("allocation")).toEqual({ Library: 3, Pool: -1, Park: 0 });
    await reaches(page, "The outcome");
    expect(await focused(page)).toBe("The outcome");
    await check(page, "vote-outcome");
  });

  it("nested forms point out each fault, and send an answer that the core accepts", async () => {
    const form = fields(
      {
        stand: choice(["Yes", "No"], { prompt: "Deal?" }),
        why: text("Why not?"),
        order: ranking(["constructor", "Pool"], { prompt: "In order" }),
        shares: allocation(OPTIONS, { budget: 5 }),
        ideas: list(text("An idea", { maxLength: 10 }), { prompt: "Ideas", most: 3 }),
        note: list(text("A note"), { least: 0, most: 1 }),
      },
      { why: { field: "stand", is: ["No"] } },
    );
    const show = [
      { kind: "image", title: "A green square", mediaType: "image/png", base64: PIXEL },
      { kind: "table", title: "Prices", columns: ["Thing", "Cost", "Left"], rows: [["<b>Pool</b>", 1200, 3]] },
      { kind: "difference", before: "我们应该修建公园。", after: "我们应该扩建公园。" },
    ];
    const { page, sent } = await shown({ form, show });
    expect(await page.getByAltText("A green square").evaluate((image) => image.naturalWidth)).toBe(1);
    expect(await page.locator("ins").innerText()).toMatch(/^扩建?$/);
    expect(await page.getByLabel("Why not?").count()).toBe(0);
    await page.getByRole("radio", { name: "No" }).check();
    await page.getByLabel("Pool", { exact: true }).last().fill("7");
    await page.getByLabel("An idea").fill("Far too long an idea");
    await press(page, "Send");
    for (const fault of [
      "Write something here.",
      "Give every option a place.",
      "over the budget by 2",
      "10 characters too many",
    ]) {
      await sees(page.locator(".faulty"), fault);
    }
    expect(await page.getByLabel("Why not?").and(page.locator(":focus")).count()).toBe(1);
    await check(page, "faults");

    await page.getByRole("radio", { name: "Yes" }).check();
    const [first, second] = await page.locator("form select").all();
    for (const [select, place] of [
      [first, "1"],
      [second, "2"],
      [second, "1"],
    ])
      await select.selectOption(place);
    await page.getByLabel("Pool", { exact: true }).last().fill("5");
    await page.getByLabel("An idea").fill("Trees");
    await press(page, "Add another");
    await page.keyboard.type("Benches");
    await press(page, "Add another");
    await page.reload();
    await press(page, "Send");
    await sees(page, "Sent. It is on the record.");
    const shares = { Library: 0, Pool: 5, Park: 0 };
    const answer = {
      stand: ["Yes"],
      why: null,
      order: [["Pool"], ["constructor"]],
      shares,
      ideas: ["Trees", "Benches"],
      note: [],
    };
    expect(sent).toEqual([answer]);
    expect(checkAnswer(form, sent[0])).toEqual(answer);
    await check(page, "answered");
  });

  it("a proxy's fractional guess is shown as a guess, and goes only when the person sends it", async () => {
    const { page, sent } = await shown({ form: rating(["Pool", "Park"]), estimate: { Pool: 2.6, Park: 0.1 } });
    await sees(page.locator(".guess"), "Between “Neither” and “Agree”");
    await press(page, "Start from this guess");
    await page.getByRole("group", { name: "Park" }).getByRole("radio", { name: "Strongly agree" }).check();
    expect(sent).toEqual([]);
    await press(page, "Send");
    await until(() => sent.length > 0);
    expect(sent).toEqual([{ Pool: 3, Park: 4 }]);
  });

  it("a model's doubt is shown with its passage, and a form of an unknown kind says so", async () => {
    const flags = [
      { flag: "contradicted", claim: "It is free.", passage: { title: "Budget", text: "It costs a million." } },
    ];
    const post = {
      id: "p",
      name: "Ana",
      source: "person",
      mine: false,
      form: text("Say"),
      value: "It is free.",
      item: "p",
      kind: "say",
    };
    const kind = { kind: "say", title: "Say", form: { kind: "hologram" }, about: null, heardBy: "all" };
    const posts = [{ ...post, state: "shown", reason: null, flags }];
    const { page, sent } = await shown({ mode: "board", kinds: [kind], posts, offers: [{ kind: "say", owed: true }] });
    expect(await page.locator(".doubt").innerText()).toMatch(/A model's doubt.*It costs a million.\s+Budget/s);
    await sees(page, "cannot show this kind of question");
    await press(page, "Send");
    await check(page, "flagged");
    expect(sent).toEqual([]);
  });

  it("an answer that reaches a closed step is reported, with its words", async () => {
    const room = await server().open("common-ground");
    await room.join("Ben");
    const page = await join(room, "Ana");
    await room.begin();
    await page.getByRole("textbox").fill("Mend the quay wall first.");
    await page.context().setOffline(true);
    await press(page, "Send");
    await sees(page, "Not sent yet.");
    await room.close();
    await page.context().setOffline(false);
    await sees(page.locator(".notice", { hasText: "was not counted" }), "Mend the quay wall first.");
    await check(page, "too-late");
  });

  it("the whole page, with its largest language, is under 150 KB compressed and comes from one server", async () => {
    const room = await server().brief(votes({}), { asksName: false });
    const page = await phone((await room.link()).url, { locale: "ar" });
    await page.locator(".primary").click();
    await page.locator(".tabs").waitFor();
    const urls: URL[] = (await page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")).map(
      (name) => new URL(name),
    );
    expect(new Set(urls.map(({ origin }) => origin))).toEqual(new Set([server().url]));
    const files = [
      "/room.html",
      ...new Set(urls.map(({ pathname }) => pathname).filter((path) => path.startsWith("/assets/"))),
    ];
    const texts = files.map((file) => readFileSync(joinPath(ROOT, "dist/web", file), "utf8"));
    const bytes = texts.reduce((sum, one) => sum + gzipSync(one).length, 0);
    console.info(`The participant's page is ${bytes} bytes with gzip.`);
    expect(files.join()).toMatch(/\/ar-/);
    expect(texts.join()).not.toContain("ZodError");
    expect(bytes).toBeLessThan(150_000);
  });
});
