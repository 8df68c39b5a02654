import { describe, expect, it } from "vitest";
import { lacksBrowser } from "./browser.ts";
import { RESPONSES, reviewOf } from "./consulting.ts";
import { choose, confirm, downloaded, follow, office } from "./facilitator.ts";
import { button, check, press, sees, turnTo } from "./phones.ts";

const { server, signIn } = office();

describe.skipIf(lacksBrowser)("a consultation at the desk", { timeout: 180_000 }, () => {
  it("goes from an upload to a signed report, and loses nothing to a broken connection or a colleague", async () => {
    const page = await signIn("/desk/studies/new/consultation");
    const table = RESPONSES.split("\n")
      .filter((row, at) => at < 13 || row.startsWith("SR020"))
      .join("\n");
    await choose(page, "The responses", "responses.csv", table);
    await page.getByRole("group", { name: "Break the results down by" }).getByLabel("Ward").check();
    await page.getByText("Start from your own themes").click();
    await page.getByLabel("Your themes").fill("Parking: spaces and permits\n<b>Cycling</b>");
    await press(page, "See the cost");
    await sees(page, "Before you start");
    await page.goBack();
    expect(await page.getByLabel("Your themes").inputValue()).toContain("Cycling");
    await page.goForward();
    await page.reload();
    await press(page, "Go back and change the form");
    await sees(page, "Choose “responses.csv” again.");
    await choose(page, "The responses", "responses.csv", table);
    await page.getByRole("group", { name: "Break the results down by" }).waitFor();
    await page.getByText("Speed and cost").click();
    await page.getByLabel("The most doubtful cases").fill("0");
    await press(page, "See the cost");
    await press(page, "Start");
    await page.waitForURL(/\/desk\/consultations\//, { timeout: 100_000 });
    const review = reviewOf(server(), page.url().split("/")[5]);

    await turnTo(page, "Recode");
    await page.getByLabel("Search").fill("near miss");
    await page.locator(".passages-in-review > li:only-child").waitFor();
    await page.route("**/changes", (route) => route.abort());
    const cycling = page.getByRole("checkbox", { name: "<b>Cycling</b>" });
    await cycling.uncheck();
    for (const key of ["f", "c", "y", "Enter", "Enter"]) await page.keyboard.press(key);
    await sees(page, "Changes kept on this device until they can be saved: 1.");
    await turnTo(page, "Themes");
    await page.getByLabel("Your reply in the report: Parking").fill("Ten bays stay.");
    await page.unroute("**/changes");
    await page.reload();
    const parking = page.getByRole("listitem").filter({ hasText: "spaces and permits" });
    await sees(page, "Saved.");
    await review.change([{ kind: "reply", to: "t1", text: "No bay stays." }]);
    await press(parking, "Save the reply");
    await sees(parking, "No bay stays.");
    await check(page, "consultation-themes");
    await press(parking, "Save the reply");
    await sees(page, "The reply is saved.");
    const [{ isReviewed, codes }] = (await review.answers({ search: "near miss" })).items;
    expect([isReviewed, codes.find(({ theme }) => theme === "t2").has]).toEqual([true, true]);
    await turnTo(page, "Recode");
    await cycling.waitFor();
    const [{ response, question }] = (await review.answers()).items;
    await review.change([{ kind: "code", response, question, themes: ["t1"] }]);
    await cycling.check();
    await press(page, "Save and go on");
    await sees(page, `${response}: Parking`);
    await check(page, "consultation-recode");
    await press(page, "Save mine over it");
    await sees(page, "Saved.");
    expect((await review.answers({ search: response, question, theme: "t2" })).total).toBe(1);

    await review.change([{ kind: "add", name: "Noise" }]);
    await page.reload();
    const row = page.locator(".passages-in-review > li").first();
    await row.getByRole("checkbox", { name: "Noise" }).check();
    await review.change([{ kind: "remove", theme: "t3" }]);
    await press(page, "Save and go on");
    await sees(page, `${await row.locator(".byline strong").innerText()}: The theme "Noise" has been removed.`);
    expect(await row.locator(".byline .badge").allInnerTexts()).toEqual(["Not saved"]);
    await page.getByRole("checkbox", { name: "Noise" }).waitFor({ state: "detached" });
    await press(row, /^Choose its themes/);
    await press(row, /^Save/);
    await sees(page, "Saved.");

    await turnTo(page, "One-offs");
    const point = page.getByRole("listitem").filter({ hasText: "SR020" }).first();
    await point.getByLabel("Your reply").fill("An engineer will look.");
    await press(point, /^Dismiss/);
    await sees(point, "The report leaves it out");
    await press(point, /^Restore/);
    await press(point, /^Make a theme/);
    await page.getByLabel("The theme's name").fill("Structures");
    await confirm(page, "Add it");
    await sees(point, "Now a theme");
    await turnTo(page, "Sign off");
    await sees(page.locator(".notice", { hasText: "Not saved: One-offs" }), "An engineer will look.");
    await turnTo(page, "One-offs");
    await press(point, "Save the reply");
    await sees(page, "The reply is saved.");
    expect((await review.look()).themes).toContainEqual(
      expect.objectContaining({ name: "Structures", reply: "An engineer will look." }),
    );

    await turnTo(page, "Sign off");
    const report = page.frameLocator("iframe").locator("body");
    await sees(report, "Ten bays stay.");
    await page.getByLabel("Your name").fill("Ann Lee");
    await review.change([{ kind: "statement", text: "A colleague wrote this." }]);
    await press(page, "Sign the report");
    await sees(page, "The report has changed since you saw it.");
    await press(page, "Show the new version");
    await sees(report, "A colleague wrote this.");
    // Leaving the frame gives the window the focus, and the page then hears of the change before the click ends.
    await report.getByRole("heading").first().click();
    await review.change([{ kind: "statement", text: "And then this." }]);
    await page.getByLabel("Your name").click();
    await sees(page, "The report has changed since you saw it.");
    expect(await button(page, "Sign the report").count()).toBe(0);
    await press(page, "Show the new version");
    await sees(report, "And then this.");
    await press(page, "Sign the report");
    const word = await downloaded(page, () => follow(page, "Download for Word"));
    expect([word.toString("latin1", 0, 2), (await review.look()).signed.name]).toEqual(["PK", "Ann Lee"]);
  });
});
