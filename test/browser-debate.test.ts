import { describe, expect, it } from "vitest";
import { lacksBrowser } from "./browser.ts";
import { check, hall, press, reaches, sees } from "./phones.ts";

const { server, enter, phone } = hall();
const NAMES = ["Amara", "Bruno"];

async function send(page, step: string, ...texts: string[]) {
  await reaches(page, step);
  for (const [index, text] of texts.entries()) await page.getByRole("textbox").nth(index).fill(text);
  if (texts.length === 0) await page.getByRole("radio", { name: "Undecided" }).check();
  await press(page, "Send");
}

describe.skipIf(lacksBrowser)("a debate in a browser", { timeout: 120_000 }, () => {
  it("shows the speeches with the reply, names the step of a receipt, and tells a latecomer that it is over", async () => {
    const brief = "question: Should the square be closed to cars?\nagenda:\n  - debate: { rounds: 1 }\n";
    const room = await server().brief(brief, { asksName: true });
    const { url } = await room.link();
    const pages = await Promise.all(NAMES.map((name) => enter(url, name)));
    const each = (act) => Promise.all(pages.map(act));
    await room.begin();
    await each((page) => send(page, "Where you stand"));
    await each((page, at) => send(page, "Opening position", `The position of ${NAMES[at]}.`));
    await each((page, at) => send(page, "Speech", `The speech of ${NAMES[at]}.`));
    await each(async (page) => {
      await reaches(page, "Reply to the speeches");
      for (const name of NAMES) await sees(page.locator(".heard"), `The speech of ${name}.`);
      await sees(page, "Your answer in the earlier step “Speech” is on the record.");
    });
    const [amara] = pages;
    await check(amara, "debate-reply");

    await amara.context().setOffline(true);
    await send(amara, "Reply to the speeches", "Shops need deliveries.", "A trial.");
    await sees(amara, "Not sent yet");
    expect(await amara.getByText("is on the record").count()).toBe(0);
    await amara.context().setOffline(false);
    await send(pages[1], "Reply to the speeches", "Children need room.", "A count.");
    await each((page) => send(page, "Where you stand"));
    await room.finished();

    const late = await phone(url);
    await reaches(late, "This room has finished.");
    await check(late, "ended");
  });
});
