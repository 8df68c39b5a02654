import { unzipSync } from "fflate";
import jsQR from "jsqr";
import { afterAll, describe, expect, it } from "vitest";
import { lacksBrowser } from "./browser.ts";
import { AGREEABLE } from "./endpoint.ts";
import { choose, confirm, downloaded, follow, office } from "./facilitator.ts";
import { startMailbox } from "./mailbox.ts";
import { button, check, focused, press, reaches, sees, turnTo } from "./phones.ts";
import { tokenIn, until } from "./server.ts";
import { fillWithVoters, OPINIONS, STATEMENTS } from "./street.ts";

const mailbox = await startMailbox();
afterAll(mailbox.close);
const { server, phone, signIn, make } = office({ endpoint: AGREEABLE, ...mailbox.options });
const QUESTION = "What should the town do about traffic?";

async function start(template: string, question = QUESTION) {
  const page = await signIn();
  await follow(page, "New room");
  await follow(page, template);
  await page.getByLabel("The question").fill(question);
  return page;
}

async function begin(page) {
  await turnTo(page, "Now");
  await press(page, "Begin");
  await confirm(page, "Begin");
}

/** What a camera would read from the code as it is drawn. */
async function scanned(page) {
  const png = (await page.getByRole("img", { name: /QR code/ }).screenshot()).toString("base64");
  const { data, width, height } = await page.evaluate(async (png) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data, width, height } = context.getImageData(0, 0, image.width, image.height);
    return { data: data.join(), width, height };
  }, png);
  return jsQR(Uint8ClampedArray.from(data.split(",")), width, height)?.data;
}

describe.skipIf(lacksBrowser)("a facilitator at the desk", { timeout: 240_000 }, () => {
  it("signs in by the link, which leaves the address bar, and signs out", async () => {
    const page = await phone(`${server().url}/desk#t=stale`);
    await reaches(page, "You are signed out");
    await page.getByText("stop that with Ctrl+C").waitFor();
    await page.getByRole("alert").waitFor();
    await check(page, "desk-signed-out");
    await page.goto(server().signIn);
    await reaches(page, "Your rooms");
    expect(page.url()).toBe(`${server().url}/desk`);
    await check(page, "desk-home-empty");
    await follow(page, "New room");
    await check(page, "desk-ways");
    expect(await focused(page)).toBe("New room");
    await press(page, "Sign out");
    await sees(page, "folkmoot serve");
  });

  it("listens to a town: invites by QR code, moderates, sets a deadline, closes and exports", async () => {
    const page = await start("Listen", "What about <b>traffic</b>?");
    await page.getByLabel("Statements to start with").fill(STATEMENTS.join("\n\n"));
    await choose(page, "Background documents", "study.md", "The high street has forty parking spaces.");
    await page.getByText("Rules of the process").click();
    await page.getByLabel("Check statements before they are shown").check();
    await page.getByLabel("Longest statement").fill("20");
    await press(page, "Make the room");
    await sees(page.getByRole("alert"), "more than 20 characters");
    await check(page, "desk-new-listen");
    await page.getByLabel("Longest statement").fill("120");
    await page.reload();
    expect(await page.getByLabel("Statements to start with").inputValue()).toContain(STATEMENTS[8]);
    const room = await make(page);
    await reaches(page, "What about <b>traffic</b>?");
    await check(page, "desk-waiting");

    await follow(page, "Invite people");
    await press(page, "Make an open link");
    await sees(page, "Phones cannot open this address");
    await press(page, "Copy the link");
    const url = await page.evaluate("navigator.clipboard.readText()");
    expect(await scanned(page)).toBe(url);
    await check(page, "desk-invite");
    await page.reload();
    await follow(page, "Show large, or print");
    await sees(page, "Scan the code");
    expect(await scanned(page)).toBe(url);
    await check(page, "desk-poster");
    const paper = (await page.pdf({ format: "A4" })).toString("latin1");
    expect(paper.match(/\/Type \/Page\b/g)).toHaveLength(1);
    const door = () =>
      server()
        .client()
        .call("POST /api/rooms/{room}/door", { params: { room: room.id }, body: { token: tokenIn(url) } });
    expect(await door()).toMatchObject({ link: "open", name: null });
    await follow(page, "Invite");
    await press(page, /^Revoke/);
    await confirm(page, "Revoke it");
    await expect(door()).rejects.toThrow();
    await page.getByRole("img", { name: /QR code/ }).waitFor({ state: "detached" });

    await begin(page);
    const author = await room.join();
    const task = await author.task();
    await author.answer(task, "Buses should run later in the evening.", { kind: "statement" });
    await author.answer(task, "My neighbour Bob parks like a <script>fool</script>.", { kind: "statement" });
    await fillWithVoters(room, 14);
    await sees(page, "14 of 15 have answered");
    await press(page, /^Set a deadline/);
    await page.getByLabel("How long", { exact: true }).fill("2");
    await check(page, "desk-deadline");
    await confirm(page, "Save");
    const deadline = async () => Date.parse((await room.desk()).steps[0].deadline);
    const first = await deadline();
    expect((first - Date.now()) / 86_400_000).toBeCloseTo(2, 1);
    await press(page, /^Extend/);
    await page.getByLabel("How long", { exact: true }).fill("3");
    await page.getByLabel("Unit of time").selectOption("hours");
    await confirm(page, "Save");
    expect((await deadline()) - first).toBe(3 * 3_600_000);
    await page.getByText("A message to paste").click();
    await check(page, "desk-now");
    await press(page, /^Extend/);
    await page.getByLabel("Have no deadline").check();
    await confirm(page, "Save");
    await sees(page, "No deadline.");

    await follow(page, "Posts for you to look at: 2");
    const post = (text) => page.getByRole("article").filter({ hasText: text });
    await sees(post(STATEMENTS[8]), "Given by the facilitator at the start");
    await sees(post("Buses should run"), "Anonymous");
    await check(page, "desk-moderate");
    await press(post("Buses should run"), "Accept");
    await press(post("neighbour Bob"), /^Remove/);
    await press(page.getByRole("dialog"), "Remove it");
    await page.getByLabel("Your reason").fill("It names a neighbour.");
    await check(page, "desk-remove");
    await confirm(page, "Remove it");
    const states = async () =>
      (await author.task()).posts
        .filter(({ mine, kind }) => mine && kind === "statement")
        .map(({ state, reason }) => [state, reason]);
    await sees(post("neighbour Bob"), "Removed by the moderator");
    expect(await states()).toEqual([
      ["shown", null],
      ["removed", "It names a neighbour."],
    ]);
    await press(post("neighbour Bob"), "Restore");
    await until(async () => (await states())[1][0] === "shown");

    await turnTo(page, "Map");
    await sees(page, /14 people/);
    await check(page, "desk-map");
    await turnTo(page, "Now");
    await press(page, /^Close this step/);
    await check(page, "desk-close");
    expect(await focused(page)).toBe("Cancel");
    await page.keyboard.press("Escape");
    expect(await focused(page)).toMatch(/^Close this step/);
    await page.keyboard.press("Enter");
    await confirm(page, "Close it now");
    await follow(page, "See and export the results");
    await sees(page, "Who took part");
    await check(page, "desk-results");
    const file = (name) => downloaded(page, () => follow(page, name));
    expect(Object.keys(unzipSync(await file("Pol.is files"))).join()).toContain("votes.csv");
    expect(String(await file("Report"))).toContain(STATEMENTS[8]);
    expect(JSON.parse(String(await file("Result"))).steps[0].procedure).toBe("listen");
    await sees(
      page,
      JSON.parse(
        String(await file("Record"))
          .trim()
          .split("\n")
          .at(-1),
      ).hash,
    );
    await turnTo(page, "Log");
    await sees(page, "Reason: It names a neighbour.");
    await check(page, "desk-log");
  });

  it("seats a roster, reissues a link, erases a person, meets an overdue review and exports the decision", async () => {
    const page = await start("Adopt a text", "Shall we adopt the meeting rule?");
    await page.getByLabel("Proposal").fill("The group meets once a month.");
    await page.getByLabel("Review period").fill("3");
    await page.getByLabel("Ballots").selectOption("Secret");
    await check(page, "desk-new-adopt");
    const room = await make(page);
    await press(page, "Begin");
    await press(page.getByRole("dialog"), "Begin");
    await sees(page.getByRole("alert"), "The roster has no voters");
    await press(page, "Cancel");

    await follow(page, "Invite people");
    const row = (number) => page.getByRole("group", { name: `Person ${number}` });
    await row(1).getByLabel("Name").fill("Amara Okafor");
    await row(1).getByLabel("Email").fill("amara@example.org");
    await row(1).getByLabel("Organisation").fill("Riverside Trust");
    await press(page, "Add another person");
    await row(2).getByLabel("Name").fill("=Bruno Silva");
    await row(2).getByLabel("Standing").selectOption("Alternate");
    await row(2).getByLabel("Alternate for").fill("Amara");
    await press(page, "Seat them and make links");
    await sees(page.getByRole("alert"), "is not on the roster");
    await check(page, "desk-roster");
    await row(2).getByLabel("Alternate for").fill("Amara Okafor");
    await press(page, "Seat them and make links");
    await reaches(page, "New personal links");
    await page.getByLabel("Upload a roster").check();
    const empty = await downloaded(page, () => press(page, "Download an empty roster"));
    await choose(page, "The roster", "roster.csv", `${empty}Chen Wei,,Northgate,voter,\r\nDilys Rees,,,observer,\r\n`);
    await press(page, "Seat them and make links");
    await sees(page, "Chen Wei");
    await check(page, "desk-links");
    const sheet = String(await downloaded(page, () => press(page, "Download as a spreadsheet")));
    expect(sheet).toContain(`"'=Bruno Silva"`);
    const holder = (name) => room.person(sheet.match(new RegExp(`${name}.*#t=(.*)"`))[1]);
    expect((await holder("Amara").page()).me.name).toBe("Amara Okafor");

    await turnTo(page, "People");
    await press(page, /^New link.*Chen/);
    await confirm(page, "Make it");
    await expect(holder("Chen").page()).rejects.toThrow();
    await press(page, /^Copy the link.*Chen/);
    const chen = room.person(tokenIn(await page.evaluate("navigator.clipboard.readText()")));
    await press(page, /^Erase.*Dilys/);
    await page.getByLabel("They have asked me to").check();
    await check(page, "desk-erase");
    await confirm(page, "Erase for good");
    expect(JSON.stringify(await room.desk())).not.toContain("Dilys");

    await begin(page);
    const review = await chen.task();
    expect((Date.parse(await until(async () => (await chen.task()).deadline)) - Date.now()) / 86_400_000).toBeCloseTo(
      3,
      1,
    );
    for (const person of [chen, holder("Amara")]) {
      await person.answer(review, { stand: ["agree"], reason: null }, { kind: "position" });
    }
    await page.reload();
    await turnTo(page, "People");
    await sees(page.getByRole("row", { name: /^Chen Wei/ }), "Up to date");
    await sees(page, "Alternate for Amara Okafor");
    await check(page, "desk-people");

    const at = Date.now() + 3000;
    await room.act({ act: "deadline", steps: [review.id], at: new Date(at).toISOString() });
    await server().stop();
    await sees(page, "The server cannot be reached");
    await until(() => Date.now() > at);
    await server().start();
    await turnTo(page, "Now");
    await sees(page, "Its deadline passed while the server was down");
    await check(page, "desk-overdue");
    await press(page, /^Close this step/);
    await confirm(page, "Close it now");
    await follow(page, "See and export the results");
    expect(String(await downloaded(page, () => follow(page, "Decision record")))).toContain(
      "The group meets once a month.",
    );
  });

  it("pauses the agents, hears a demand for a human mediator, and drafts from the chair", async () => {
    const page = await start("Find common ground");
    await page.getByText("Rules of the process").click();
    await page.getByLabel("Talk in small groups").uncheck();
    await page.getByLabel("Statements to measure agreement").fill("0");
    await page.getByText("AI agents", { exact: true }).click();
    await press(page, "Add an agent");
    await page.getByLabel("The agent's name").fill("Bus rider");
    await page.getByLabel("Who it speaks as").fill("Takes the bus to work.");
    await page.getByText("Language, names and the model").click();
    await page.getByLabel("Share of participants").fill("75");
    await check(page, "desk-new-ground");
    const room = await make(page);
    const people = await Promise.all(["Amara", "Bruno", "Chen", "Dilys"].map((name) => room.join(name)));

    await turnTo(page, "Agents");
    await page.getByLabel("The agent's name").fill("Night worker");
    await page.getByLabel("Who it speaks as").fill("Comes home at two in the morning.");
    await press(page, "Seat the agent");
    await sees(page.getByRole("listitem").filter({ hasText: "Night worker" }), "AI agent");
    await press(page, "Pause the agents");
    await button(page, "Let the agents go on").waitFor();
    expect((await people[0].page()).room).toMatchObject({ paused: true, agents: ["Bus rider", "Night worker"] });
    await check(page, "desk-agents");
    await press(page, "Let the agents go on");
    await begin(page);

    await people[0].call("PATCH /api/rooms/{room}/me", { body: { demands: true } });
    await sees(page, "Demands so far: 1. At 3, the chair passes to you.");
    await sees(page, "0 of 4 have answered");
    await check(page, "desk-demand");
    await press(page, "Take the mediator's chair");
    await sees(page, "You hold the chair.");
    for (const [index, person] of people.entries())
      await person.answer(await person.task(), OPINIONS[index], { kind: "opinion" });
    await sees(page, "Everyone so far has answered.");
    await press(page, /^Close this step/);
    await confirm(page, "Close it now");
    await page.locator(".side").getByText("You", { exact: true }).waitFor();
    const mine = page.locator(".yours.owed").first();
    await mine.getByRole("textbox").first().fill("The crossing by the library should be made safe by spring.");
    await check(page, "desk-chair");
    await press(mine, "Send");
    await reaches(page, "Review the drafts");
    for (const keep of await mine.getByRole("radio", { name: /^Keep/ }).all()) await keep.check();
    await mine.getByRole("radio", { name: "Yes" }).check();
    await mine.getByRole("textbox").fill("Buses should run until midnight.");
    await check(page, "desk-review");
    await press(mine, "Send");
    await reaches(page, "Rate and rank the drafts");
    const ballot = JSON.stringify(await people[1].task());
    for (const words of ["safe by spring", "until midnight"]) expect(ballot).toContain(words);
    await turnTo(page, "Agents");
    await press(page, "Hand the chair back");
    await until(async () => (await people[0].page()).room.mediator === "model");
  });

  it("gives small groups one deadline, and closes them together", async () => {
    const room = await server().open("common-ground", { groupSize: 2, items: 0 });
    const people = await Promise.all(["Amara", "Bruno", "Chen", "Dilys"].map((name) => room.join(name)));
    await room.begin();
    for (const [index, person] of people.entries())
      await person.answer(await person.task(), OPINIONS[index], { kind: "opinion" });
    await room.close();
    const groups = async () => (await room.desk()).steps.filter(({ id }) => id.includes("small-groups"));
    await until(async () => (await groups()).length === 2, "two groups");
    const page = await signIn(`/desk/rooms/${room.id}`);
    await press(page, /^Set (a|one) deadline/);
    await page.getByLabel("Close at a set time").check();
    await page.getByLabel("Date and time").fill("2001-01-01T09:00");
    await press(page, "Save");
    await sees(page.getByRole("alert"), "That time has passed.");
    await page.getByLabel("Date and time").fill("2101-01-01T09:00");
    await confirm(page, "Save");
    expect((await groups()).map(({ deadline }) => deadline)).toEqual(Array(2).fill("2101-01-01T09:00:00.000Z"));
    await check(page, "desk-groups");
    await press(page, /^Close (all|this step)/);
    await confirm(page, "Close it now");
    expect(await groups()).toEqual([]);
  });

  it("is shown a flagged post first, with its passage, and why the agents are stuck", async () => {
    const room = await server().open("listen", { statements: STATEMENTS });
    await room.begin();
    await until(async () => (await room.desk()).posts.length === STATEMENTS.length);
    const page = await signIn();
    // Only a real model doubts a claim, so the doubt is added on the way to the page.
    await page.route(/\/api\/rooms\/\w+\/desk/, async (route) => {
      const json = await room.desk();
      const passage = { title: "study.md", text: "No one has been hurt at the crossing since 2009." };
      json.posts[4].flags = [{ flag: "contradicted", claim: String(json.posts[4].value), passage }];
      await route.fulfill({ json: { ...json, work: { doing: null, trouble: "The model does not answer." } } });
    });
    await page.goto(`${server().url}/desk/rooms/${room.id}/posts`);
    await sees(page.getByRole("article").first(), "No one has been hurt");
    await sees(page, "The model does not answer.");
    await check(page, "desk-flagged");
    await press(page, "Let it stand");
    await page.getByRole("heading", { name: "Flagged by a model" }).waitFor({ state: "detached" });
    await sees(page, "No one has been hurt");
  });

  it("mails people their links as they are seated, again later, and a reminder", async () => {
    const room = await server().open("vote", { options: ["Bypass", "Buses"] });
    const page = await signIn(`/desk/rooms/${room.id}/invite`);
    const letter = (index) => until(() => mailbox.letters.filter(({ to }) => to === "edda@example.org")[index]);
    const holder = async (index) => room.person((await letter(index)).text.match(/#t=([\w-]+)/)[1]).page();
    await page.getByLabel("Name", { exact: true }).fill("Edda");
    await page.getByRole("textbox", { name: "Email" }).fill("edda@example.org");
    await page.getByLabel("Email each person their link").check();
    await press(page, "Seat them and make links");
    expect((await holder(0)).me.name).toBe("Edda");
    await turnTo(page, "People");
    await press(page, "Email these people their links");
    await confirm(page, "Send");
    expect((await holder(1)).me.name).toBe("Edda");
    await begin(page);
    await sees(page, "0 of 1 have answered");
    await press(page, "Send a reminder");
    expect((await letter(2)).subject).toMatch(/^Reminder/);
  });

  it("finds one person among thousands of seats without drawing them all", async () => {
    const room = await server().open("vote", { options: ["Bypass", "Buses"] });
    await room.seat(...Array.from({ length: 3000 }, (_, index) => ({ name: `Resident ${index + 1}` })), {
      name: "Zoë Ødegård",
    });
    await room.begin();
    const page = await signIn(`/desk/rooms/${room.id}`);
    await sees(page, "0 of 3,001 have answered");
    await turnTo(page, "People");
    await button(page, "Show more (2,951 left)").waitFor();
    await page.getByLabel("Search").fill("zoe");
    await sees(page.getByRole("row", { name: /Zoë/ }), "Yet to answer");
    expect(await page.locator("tbody tr").count()).toBe(1);
  });
});
