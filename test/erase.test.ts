import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { desk, MOCK } from "./command.ts";
import { AGREEABLE } from "./endpoint.ts";
import { asCsv, inventedOpinions, QUESTION } from "./opinions.ts";
import { startFolkmoot, until } from "./server.ts";
import { townExport } from "./town.ts";

const filesWith = (folder: string, pattern: RegExp) =>
  readdirSync(folder).filter((name) => pattern.test(readFileSync(join(folder, name), "latin1")));

it("erases a respondent from a run's folder and its reports, and leaves its tallies and receipts", async () => {
  const opinions = inventedOpinions(8).map((one, at) =>
    at === 0 ? { ...one, text: one.text.replace(".", " zqx.") } : one,
  );
  const { folkmoot, path, read } = await desk({ "t.csv": asCsv(opinions) }, AGREEABLE);
  await folkmoot(["mediate", "t.csv", "--question", QUESTION, ...MOCK, "--out", "run"]);
  await folkmoot(["report", "run", "--private"]);
  const before = JSON.parse(read("run/result.json"));
  expect(filesWith(path("run"), /zqx/)).toEqual(["record.jsonl", "report-private.html", "report.html", "result.json"]);
  const map = JSON.parse((await folkmoot(["stakeholders", "run", "--json"])).out);
  expect(map.parties.map(({ basis }) => basis)).toContain("guess");
  expect(read("run/stakeholders.html")).toContain("Estimate");

  const { code, out } = await folkmoot(["erase", "run", "--seat", "p1"]);
  expect(readdirSync(path("run"))).not.toContain("stakeholders.html");
  expect([code, out]).toEqual([0, expect.stringMatching(/events blanked[\s\S]*Tallies[\s\S]*paraphrase[\s\S]*id, p1/)]);
  expect(filesWith(path("run"), /zqx/)).toEqual([]);
  expect(filesWith(path("run"), /\[erased\]/)).toEqual(["report-private.html", "report.html", "result.json"]);
  expect(JSON.parse(read("run/result.json")).support).toEqual(before.support);
  expect((await folkmoot(["verify", "run", "--head", before.head])).code).toBe(0);
  expect((await folkmoot(["erase", "run", "--seat", "p1"])).out).toContain("already erased");
  expect((await folkmoot(["fork", "run", "--out", "fork"])).code).toBe(0);
  expect(filesWith(path("fork"), /zqx|\[erased\]\W+\w+\.</)).toEqual([]);

  for (const [args, message] of [
    [["run", "--seat", "p22"], 'Nobody is called "p22"'],
    [["run", "--seat", "mediator"], "not a participant's seat"],
    [["nowhere", "--seat", "p2"], "There is no record here"],
    [["--seat", "p2"], "Name either"],
    [["--room", "r", "--seat", "p2"], "There is no database here"],
  ]) {
    expect(await folkmoot(["erase", ...args])).toMatchObject({ code: 2, err: expect.stringContaining(message) });
  }
});

it("erases a voter's statement from the Pol.is files beside a record", async () => {
  const { folkmoot, path } = await desk(townExport().files, AGREEABLE);
  await folkmoot(["map", "town", "--prose", ...MOCK, "--out", "run"]);
  const files = readdirSync(path("run"));
  expect(filesWith(path("run"), /Potholes/)).toContain("comments.csv");
  expect((await folkmoot(["erase", "run", "--seat", "0"])).code).toBe(0);
  expect([filesWith(path("run"), /Potholes/), readdirSync(path("run"))]).toEqual([[], files]);
});

it("erases someone by name while the server runs, which carries on, and exports the room", async () => {
  const server = await startFolkmoot();
  onTestFinished(() => server.close());
  const { folkmoot, cwd } = server;
  const room = await server.brief(`question: ${QUESTION}\nagenda:\n  - mediate: { drafts: 0, rounds: 1, debate: 0 }\n`);
  const names = ["Zqx Lee", "Bob", "Cy"];
  const [ann, ...others] = await room.seat(
    ...names.map((name) => ({ name, email: `${name.slice(0, 3)}@example.org` })),
  );
  await room.begin();
  const texts = ["plant zqx oak trees for shade", "plant more oak trees for shade", "empty litter bins every day"];
  const receipts = [];
  for (const [at, person] of [ann, ...others].entries()) {
    receipts.push(await person.answer(await person.task("opinion"), `The council should ${texts[at]}.`));
  }
  expect(JSON.stringify(await others[0].task("ballot"))).toContain("zqx");

  const erased = await folkmoot(["erase", "--room", room.id, "--seat", "zqx lee", "--json"]);
  expect(JSON.parse(erased.out)).toMatchObject({ seat: ann.seat, remains: expect.arrayContaining(["tallies"]) });
  await until(async () => (await ann.send("GET /api/rooms/{room}/page")).status === 401, "their link to lapse");
  for (const person of others) {
    const task = await person.task((one) => one.id.includes("ballot") && !/zqx|\[erased\]/.test(JSON.stringify(one)));
    const ids = task.form.fields.ratings.options.map(({ id }) => id);
    await person.answer(task, { ratings: Object.fromEntries(ids.map((id) => [id, 4])), ranking: ids });
  }
  await room.finished();
  expect(JSON.stringify([await others[0].page(), await room.desk()])).not.toMatch(/zqx/i);

  expect((await folkmoot(["export", "--room", room.id, "--out", "room"])).code).toBe(0);
  expect([filesWith(join(cwd, "folkmoot-data"), /zqx/i), filesWith(join(cwd, "room"), /zqx/i)]).toEqual([[], []]);
  expect(JSON.parse(readFileSync(join(cwd, "room/result.json"), "utf8")).statement.text).toContain("council");
  for (const args of [
    ["verify", "room", "--head", receipts[0].hash],
    ["report", "room"],
  ]) {
    expect(await folkmoot(args)).toMatchObject({ code: 0 });
  }
  expect(await folkmoot(["fork", "room", "--dry-run"])).toMatchObject({ code: 0 });
  expect(await folkmoot(["export", "--room", "none"])).toMatchObject({
    code: 2,
    err: expect.stringContaining("no room"),
  });
});
