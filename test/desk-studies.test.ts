import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { beforeAll, describe, expect, it } from "vitest";
import { lacksBrowser } from "./browser.ts";
import { ROOT } from "./command.ts";
import { choose, confirm, downloaded, follow, office } from "./facilitator.ts";
import { button, check, press, reaches, sees, turnTo } from "./phones.ts";
import { upload } from "./server.ts";

const gate = { isShut: false };
const { server, signIn, make, phone } = office({
  keepsPages: true,
  endpoint: { reply: () => (gate.isShut ? { hang: true } : undefined) },
});
const example = (path: string) => readFileSync(join(ROOT, "examples", path));
const report = (page: Page) => page.frameLocator("iframe").locator("body");

const DEBATE = `
question: Should the high street close to cars at weekends?
background: study.md
seats: [{ name: Shopkeepers, persona: Traders. }, { name: Parents, persona: They walk to school. }]
agenda: [{ debate: { rounds: 1 } }]`;

async function start(page: Page, name: string) {
  await follow(page, "Folkmoot");
  await follow(page, "New study");
  await follow(page, name);
}

async function agree(page: Page) {
  await press(page, "Start");
  await page.locator(".badge.finished").waitFor({ timeout: 120_000 });
}

describe.skipIf(lacksBrowser)("studies at the desk", { timeout: 240_000 }, () => {
  // Opening a device costs more than most of what is done on it.
  let page: Page;
  let own: Page;
  beforeAll(async () => {
    [page, own] = await Promise.all([signIn(), phone("about:blank")]);
  });

  it("audits a file of ballots, joins it to an assessment, and makes a room at that level", async () => {
    await start(page, "Audit ballots or a Pol.is export");
    await choose(page, "Ballots or votes", "ballots.csv", "voter,A,B,C\nx,1,2,3\ny,3,1,2\nz,2,3,1\n");
    await sees(page, "ballots.csv");
    await press(page, "Audit it");
    await sees(page.getByRole("alert"), /^ballots\.csv.*Say which with “What the marks are: Places in a ranking”/);
    await page.getByText("How to read the file", { exact: true }).click();
    await check(page, "study-file-form");
    await page.getByLabel("What the marks are").selectOption("Places in a ranking");
    await press(page, "Audit it");
    await sees(report(page), '"A" beats "B" by 2 to 1');

    await follow(page, "Use it in an assessment");
    await page.getByLabel("What is to be decided?").fill("Whether to grant <b>Ann</b> a permit");
    for (const group of await page.locator("fieldset").all()) await group.getByRole("radio").first().check();
    await page.getByLabel("Something that the law or a promise keeps").check();
    await page.reload();
    await reaches(page, "Is AI fit for this decision?");
    await check(page, "study-assessment-form");
    await press(page, "See the level");
    await sees(report(page), "no legal advice");
    await check(page, "study-assessment");
    const assessed = JSON.parse(String(await downloaded(page, () => follow(page, "assessment.json"))));
    expect([assessed.level, assessed.audit.findings.length > 0]).toEqual(["people-only", true]);

    await follow(page, "Make a room at this level");
    await follow(page, "Listen");
    await page.getByLabel("The question").fill("What should permits cost?");
    expect(await page.getByText("AI agents").count()).toBe(0);
    await check(page, "study-level-form");
    const room = await make(page);
    await turnTo(page, "Examine");
    await sees(page, "People only");
    expect(
      await button(page, "Ask")
        .or(page.getByRole("link", { name: "Agents" }))
        .count(),
    ).toBe(0);
    const [ann] = await room.seat({ name: "Ann" });
    await own.goto(ann.url);
    await sees(own, "No model reads, writes or answers anything.");
    await press(own, "Take part");
    await turnTo(own, "About");
    await reaches(own, "About this room");
    expect(await own.getByText("No model reads, writes or answers anything.").count()).toBe(1);
  });

  it("drafts a brief from a paper, keeps a faulty edit, and rehearses it", async () => {
    await start(page, "Draft a brief from a paper");
    await choose(page, "The policy paper", "paper.md", example("court-ai-tool/paper.md"));
    await sees(page, "paper.md");
    await press(page, "See the cost");
    await sees(page, "The words will be sent to");
    await check(page, "study-cost");
    await agree(page);
    await sees(report(page), /stakeholders/i);

    await follow(page, "Edit the brief");
    const editor = page.getByLabel("The brief");
    const drafted = await editor.inputValue();
    await editor.fill(`sede: 1\n${drafted}`);
    await press(page, "Go to line 1");
    await page.reload();
    await sees(page, "Saved, but it has a fault.");
    await check(page, "study-editor");
    const mended = (await editor.inputValue()).replace("sede", "seed").replace("  - mediate\n", "");
    await editor.fill(mended.replace('min: "?", max: "?"', "min: 0, max: 9").replaceAll('"?"', "1"));
    await editor.evaluate((area) => area.setSelectionRange(area.value.indexOf("- scenario"), area.value.length));
    await press(page, "Switch the selected lines on or off");
    await sees(page, "Saved. No fault was found.");
    const address = page.url();
    await page.getByLabel("How many times").fill("2");
    await press(page, "See the cost");
    await agree(page);
    await sees(report(page), /not a forecast/);
    await check(page, "study-rehearsal");
    await page.getByLabel("A single run").selectOption("Seed 2");
    await follow(page, "Open this run");
    await sees(page, "One run of a rehearsal.");
    await press(page, "Map the stakeholders");
    await sees(report(page), "Folkmoot stakeholder map");
    await follow(page, "The run");
    await follow(page, "Rehearsal");
    await press(page, "Delete");
    await confirm(page, "Delete");
    await reaches(page, "Your rooms");

    await page.goto(address);
    await follow(page, "Make a room from it");
    await sees(page, "paper.md");
    const room = await make(page);
    expect((await room.call("GET /api/runs/{run}")).seed).toBe(1);
  });

  it("lets a person play a stakeholder of a scenario in a room", async () => {
    const text = String(example("street-scheme/brief.yaml"))
      .replace("- name: Traders\n", "$&    person: true\n")
      .replace("Spring, Summer, Autumn, Winter", "Spring");
    const files = [upload("paper.md", example("street-scheme/paper.md"))];
    const room = await server().create({ start: { brief: upload("brief.yaml", text), files }, level: "ai-assists" });
    await own.goto((await room.link("Traders")).url);
    await room.begin();
    await press(own, "Take part");
    for (const option of ["Close it fully", "Buses only"]) {
      await sees(own, option);
      await own.getByLabel("Hold a street market").check();
      await own.getByRole("textbox").fill("It brings people in.");
      if (option === "Buses only") await check(own, "study-scenario-turn");
      await press(own, "Send");
    }
    await room.finished();
    const { steps } = await (
      await room.send("GET /api/runs/{run}/files/{file}", { params: { file: "result.json" } })
    ).json();
    const acts = steps[0].outcome.options.flatMap(({ periods }) => periods[0].acts);
    expect(acts.filter(({ source }) => source === "person").map(({ action }) => action)).toEqual(
      Array(2).fill("Hold a street market"),
    );
  });

  it("audits a room, maps its stakeholders, asks about it and puts a draft to it", async () => {
    const files = [upload("study.md", example("debate/traffic-study.md"))];
    const room = await server().create({ start: { brief: upload("brief.yaml", DEBATE), files } });
    await room.begin();
    await room.finished();
    await page.goto(`${server().url}/desk/rooms/${room.id}/examine`);
    await press(page, "Audit this run");
    await reaches(page, "Further checks need a model");
    await sees(report(page), /not checked/i);
    await check(page, "study-audit");
    gate.isShut = true;
    await press(page, "Start");
    await page.getByRole("progressbar").waitFor();
    await check(page, "study-progress");
    await press(page, "Stop");
    await button(page, "Carry on").waitFor();
    gate.isShut = false;

    await follow(page, "The room");
    await press(page, "Map the stakeholders");
    await sees(report(page), "Shopkeepers");

    await follow(page, "The room");
    await page.getByLabel("Your question").fill("How many buses use the high street?");
    await press(page, "Ask");
    await agree(page);
    await reaches(page, "The answer");
    await check(page, "study-answer");

    await follow(page, "The room");
    await page.getByLabel("The draft").fill("Close the street on Sundays only.");
    await press(page, "Ask for objections");
    await agree(page);
    await sees(page, "They are no person's views");
    await check(page, "study-objections");

    await follow(page, "The room");
    await reaches(page, "Studies of this run");
    await check(page, "study-examine");
    await follow(page, "Folkmoot");
    await reaches(page, "Studies");
    await check(page, "study-home");
  });
});
