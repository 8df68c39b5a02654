import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { lacksBrowser } from "./browser.ts";
import { MOCK, ROOT } from "./command.ts";
import { AGREEABLE } from "./endpoint.ts";
import { choose, confirm, downloaded, follow, office } from "./facilitator.ts";
import { check, press, reaches, sees, turnTo } from "./phones.ts";

const { server, signIn, make } = office({ endpoint: AGREEABLE });
const example = (path: string) => readFileSync(join(ROOT, "examples", path));

async function runToEnd(page) {
  await press(page, "Begin");
  await confirm(page, "Begin");
  await follow(page, "See and export the results");
}

describe.skipIf(lacksBrowser)("files and past runs at the desk", { timeout: 240_000 }, () => {
  it("mediates an uploaded table, after being told what is wrong with another", async () => {
    const page = await signIn("/desk/new");
    await follow(page, "Draft a statement from opinions");
    await page.getByLabel("The question").fill("What should change at the library?");
    await choose(page, "The table", "blank.csv", "\n");
    await press(page, "Make the room");
    await sees(page.getByRole("alert"), "blank.csv");
    await check(page, "desk-new-table");
    await choose(page, "The table", "opinions.csv", example("survey/opinions.csv"));
    await sees(page, "opinions.csv");
    await make(page);
    await sees(page, /From the table: \d+/);
    await runToEnd(page);
    expect(String(await downloaded(page, () => follow(page, "Report")))).toContain(
      "What should change at the library?",
    );
    await check(page, "desk-table-results");
  });

  it("makes a room from a brief once the file that it names is added", async () => {
    const page = await signIn("/desk/new");
    await follow(page, "Use a brief");
    await choose(page, "The brief", "brief.yaml", example("debate/brief.yaml"));
    await sees(page, "brief.yaml");
    await press(page, "Make the room");
    await sees(page.getByRole("alert"), "traffic-study.md");
    await check(page, "desk-new-brief");
    await choose(page, "The files that it names", "traffic-study.md", example("debate/traffic-study.md"));
    await sees(page.getByRole("listitem"), "traffic-study.md");
    const room = await make(page);
    await reaches(page, "Should the high street close to cars at weekends?");
    expect((await room.desk()).room.agents).toContain("Bus company");
  });

  it("makes a vote from its form", async () => {
    const page = await signIn("/desk/new/vote");
    await page.getByLabel("The question").fill("Where shall we meet?");
    await page.getByLabel("Options").fill("The hall\nThe library\nOnline");
    await page.getByLabel("How long each step").fill("2");
    await page.getByText("Rules of the process").click();
    await page.getByLabel("Counting rule").selectOption("approval");
    await check(page, "desk-new-vote");
    const room = await make(page);
    await room.begin();
    const latecomer = await room.join("Amara");
    const ballot = await latecomer.task();
    expect(ballot.kinds[0]).toMatchObject({ secret: true, form: { kind: "choice", most: 3 } });
    await latecomer.answer(ballot, ["Online"], { kind: "ballot" });
    await sees(page, "1 of 1 have answered");
    await sees(page, /Open until/);
  });

  it("forks a run of the command line, and compares the two", async () => {
    const brief =
      "question: Should the park open at night?\nseats: [{ name: Runners }, { name: Neighbours }, { name: Wardens }]\nagenda:\n  - vote: { options: [Always, Summer, Never] }\n  - mediate: { drafts: 2, rounds: 1, debate: 0 }\n";
    writeFileSync(join(server().cwd, "park.yaml"), brief);
    expect(await server().folkmoot(["run", "park.yaml", ...MOCK])).toMatchObject({ code: 0 });
    const page = await signIn();
    await sees(page, "From the command line");
    await follow(page, "Should the park open at night?");
    await reaches(page, "Export");
    await check(page, "desk-run");
    await press(page, "Make a fork");
    await page.getByLabel("Added facts").fill("The gates were vandalised last week.");
    await page.getByRole("dialog").getByLabel("Seed").fill("77");
    await check(page, "desk-fork");
    await make(page);
    await runToEnd(page);
    await follow(page, "Compare with the original");
    await sees(page.locator("mark"), "The gates were vandalised last week.");
    expect(await page.getByRole("row", { name: /^Seed/ }).locator("mark").last().innerText()).toBe("77");
    expect(
      await page
        .getByRole("row", { name: /^The question/ })
        .locator("mark")
        .count(),
    ).toBe(0);
    await check(page, "desk-compare");

    await follow(page, "All rooms");
    await sees(page, "A fork");
    await check(page, "desk-home");
    await page.getByLabel("Search").fill("PARK night");
    const boxes = await page.getByRole("checkbox", { name: /^Compare/ }).all();
    expect(boxes).toHaveLength(2);
    for (const box of boxes) await box.check();
    await follow(page, "Compare these two");
    await reaches(page, "Two runs side by side");
  });

  it("speaks Spanish, and Arabic from right to left", async () => {
    const page = await signIn("/desk/new", { locale: "es-ES" });
    await follow(page, "Adoptar un texto");
    await sees(page, "Un voto por organización");
    await page.getByLabel("Idioma", { exact: true }).selectOption("ar");
    await sees(page, "صوت واحد لكل منظمة");
    expect(await page.locator("html").getAttribute("dir")).toBe("rtl");
    await check(page, "desk-arabic-new");
    const room = await server().open(
      "listen",
      { statements: ["نحتاج إلى حافلات أكثر."] },
      {},
      "ماذا نفعل بشأن المرور؟",
    );
    await room.join();
    await room.begin();
    await page.goto(`${server().url}/desk/rooms/${room.id}`);
    await page.getByRole("progressbar").waitFor();
    await check(page, "desk-arabic-now");
    await turnTo(page, "الدعوة");
    await press(page, "أنشئ رابطًا آخر");
    await page.locator(".qr").waitFor();
    await check(page, "desk-arabic-invite");
  });
});
