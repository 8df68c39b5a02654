import { describe, expect, it } from "vitest";
import { lacksBrowser } from "./browser.ts";
import { RESPONSES, reviewOf } from "./consulting.ts";
import { choose, downloaded, follow, office } from "./facilitator.ts";
import { check, press, sees, turnTo } from "./phones.ts";

const { server, signIn } = office();

describe.skipIf(lacksBrowser)("a consultation at the desk", { timeout: 180_000 }, () => {
  it("goes from an upload to a signed report, and loses nothing when the connection does", async () => {
    const page = await signIn("/desk/studies/new/consultation");
    await choose(page, "The responses", "responses.csv", RESPONSES.split("\n").slice(0, 13).join("\n"));
    await page.getByRole("group", { name: "Break the results down by" }).getByLabel("Ward").check();
    await page.getByText("Start from your own themes").click();
    await page.getByLabel("Your themes").fill("Parking: spaces and permits\n<b>Cycling</b>");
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
    await press(page.getByRole("listitem").filter({ hasText: "spaces and permits" }), "Save the reply");
    await sees(page, "The reply is saved.");
    const [{ isReviewed, codes }] = (await review.answers({ search: "near miss" })).items;
    expect([isReviewed, codes.find(({ theme }) => theme === "t2").has]).toEqual([true, true]);
    await turnTo(page, "Recode");
    await cycling.waitFor();
    await check(page, "consultation-recode");

    await turnTo(page, "Sign off");
    const report = page.frameLocator("iframe").locator("body");
    await sees(report, "Ten bays stay.");
    await page.getByLabel("Your name").fill("Ann Lee");
    await review.change([{ kind: "statement", text: "A colleague wrote this." }]);
    await press(page, "Sign the report");
    await sees(page, "The report has changed since you saw it.");
    await sees(report, "A colleague wrote this.");
    await press(page, "Sign the report");
    const word = await downloaded(page, () => follow(page, "Download for Word"));
    expect([word.toString("latin1", 0, 2), (await review.look()).signed.name]).toEqual(["PK", "Ann Lee"]);
  });
});
