import { describe, expect, it } from "vitest";
import { lacksBrowser } from "./browser.ts";
import { follow, office } from "./facilitator.ts";
import { check, press, sees, turnTo } from "./phones.ts";

const { server, phone, signIn, make } = office();

describe.skipIf(lacksBrowser)("agreeing to training", () => {
  it("is offered if the facilitator says so, unticked, and can be taken back", async () => {
    const desk = await signIn();
    await follow(desk, "New room");
    await follow(desk, "Listen");
    await desk.getByLabel("The question").fill("What should the town do about traffic?");
    await desk.getByText("Training AI models").click();
    await desk.getByLabel("Ask people whether their answers may be used").check();
    await desk.getByLabel("Who would train them").fill("The <b>town</b> council");
    await check(desk, "consent-desk");
    const { url } = await (await make(desk)).link();

    const page = await phone(url);
    await sees(page, "The <b>town</b> council would like to train AI models");
    const box = page.getByRole("checkbox");
    expect(await box.isChecked()).toBe(false);
    await check(page, "consent-door");
    await box.check();
    await press(page, "Take part");
    await turnTo(page, "Your data");
    expect(await box.isChecked()).toBe(true);
    await box.click();
    await sees(page, "You have withdrawn your agreement.");
    expect(await box.isChecked()).toBe(false);
    await check(page, "consent-own");

    const arabic = await phone(url, { locale: "ar" });
    await sees(arabic, "أوافق على استخدام إجاباتي");
    await check(arabic, "consent-arabic");

    const unasked = await phone((await (await server().open("listen")).link()).url);
    await sees(unasked, "Who receives your words");
    expect(await unasked.getByRole("checkbox").count()).toBe(0);
  });
});
