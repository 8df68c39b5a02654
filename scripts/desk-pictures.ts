// Makes the pictures of docs/facilitating.md, with invented people and a mock model. Build first, and then run:
//   npx tsx scripts/desk-pictures.ts
import { DESK, openBrowser, visit } from "../test/browser.ts";
import { AGREEABLE } from "../test/endpoint.ts";
import { startFolkmoot } from "../test/server.ts";
import { fillWithVoters, STATEMENTS } from "../test/street.ts";

const [server, browser] = await Promise.all([startFolkmoot({ endpoint: AGREEABLE }), openBrowser()]);

try {
  const page = await visit(browser, server.signIn, { viewport: { ...DESK, width: 960, height: 730 } });
  await page.locator("h1").waitFor();
  const save = async (name: string, path: string, awaited: string): Promise<void> => {
    await page.goto(`${server.url}/desk/${path}`);
    await page.getByText(awaited).first().waitFor();
    await page.screenshot({ path: `docs/pictures/desk-${name}.png` });
  };
  await save("new", "new", "Adopt a text");

  const town = await server.open("listen", { statements: STATEMENTS, vetted: true }, { minutes: 7 * 24 * 60 });
  await town.begin();
  await fillWithVoters(town, 18);
  for (const statement of ["Buses should run later in the evening.", "Cheap tyres at Dave's Garage, this week only!"]) {
    const person = await town.join();
    await person.answer(await person.task(), statement, { kind: "statement" });
  }
  await save("now", `rooms/${town.id}`, "18 of 20 have answered");
  await save("moderate", `rooms/${town.id}/posts`, "Cheap tyres");

  const proposal = "Servers must keep logs for thirty days.";
  const group = await server.open("adopt", { proposal }, {}, "Should we adopt the logging policy?");
  const [amara] = await group.seat(
    { name: "Amara Okafor", organisation: "Riverside Trust" },
    { name: "Bruno Reis", alternateFor: "Amara Okafor" },
    { name: "Chen Wei", organisation: "Northgate" },
    { name: "Dilys Rees", standing: "observer" },
  );
  await group.begin();
  await amara.answer(await amara.task(), { stand: ["agree"], reason: null }, { kind: "position" });
  await save("people", `rooms/${group.id}/people`, "Chen Wei");
} finally {
  await Promise.all([browser.close(), server.close()]);
}
