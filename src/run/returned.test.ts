import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { eventsIn, without } from "../../test/erasing.ts";
import { memoryStore } from "../../test/table.ts";
import { RecordIndex } from "../core/record.ts";
import { entryFor } from "../core/store.ts";
import { readBrief } from "../formats/brief.ts";
import { returnsIn } from "../procedures/consult/returns.ts";
import { seatingOf } from "./seating.ts";

const folder = mkdtempSync(join(tmpdir(), "folkmoot-returned-"));
afterAll(() => rmSync(folder, { recursive: true }));

const [A, B] = ["Close it on Saturdays but keep the buses.", "Keep it open because my customers drive."];
writeFileSync(
  join(folder, "web.csv"),
  `id,Ward,Counter-argument,Do you agree?,Why?,Do not publish\na,Zqx,${B},Yes,${A},x\nb,North,,No,,\nc,North,,,,\nd,,,,${B},`,
);
writeFileSync(join(folder, "paper.csv"), `id,Is it safe?,Do you agree?,Why?\ne,No,Not sure,${A}\nf,Yes,Yes,\ng,,,`);

async function seated(seats: object[], agenda = ["consult"]) {
  writeFileSync(join(folder, "brief.yaml"), JSON.stringify({ question: "survey", seats, agenda }));
  return (await seatingOf(await readBrief(join(folder, "brief.yaml")))).events;
}

it("puts a table on the record in full, and lets a seat hear only its own words", async () => {
  const record = await RecordIndex.of(await seated([{ from: "web.csv", by: "Ward" }, { name: "Planner" }]));
  expect(returnsIn(record)).toEqual({
    open: [
      { id: "q1", text: "Counter-argument", isReported: true },
      { id: "q2", text: "Why?", isReported: false },
    ],
    closed: [{ text: "Do you agree?", options: ["Yes", "No"], isMultiple: false }],
    by: ["Ward"],
    doNotPublish: "Do not publish",
    respondents: [
      { id: "a", closed: [["Yes"]], traits: ["Zqx"], mayPublish: false },
      { id: "b", closed: [["No"]], traits: ["North"], mayPublish: true },
      { id: "d", closed: [[]], traits: [""], mayPublish: true },
    ],
    answers: [
      { response: "a", question: "q1", text: B },
      { response: "a", question: "q2", text: A },
      { response: "d", question: "q2", text: B },
    ],
    erased: 0,
    unused: [{ row: 4, fate: "empty", reason: "no question was answered" }],
  });
  const heard = [...record.seats.values()].flatMap((seat) =>
    record.briefingOf(seat).map(({ key }) => `${seat.id} ${key}`),
  );
  expect(heard).toEqual(["a opinion", "d opinion"]);
});

it("erases someone's ticks and group with them, and keeps the questions' ids", async () => {
  const events = await seated([{ from: "web.csv", by: "Ward" }]);
  const store = await without(memoryStore(events.map(entryFor)), "a");
  const { respondents, answers, erased } = returnsIn(await RecordIndex.of(await eventsIn(store)));
  expect([respondents.map(({ id }) => id), answers, erased]).toEqual([
    ["b", "d"],
    [{ response: "d", question: "q2", text: B }],
    1,
  ]);
  expect(JSON.stringify(store.entries)).not.toContain("Zqx");
});

it("joins several tables by their headings", async () => {
  const returns = returnsIn(await RecordIndex.of(await seated([{ from: "web.csv" }, { from: "paper.csv" }])));
  expect(returns.closed.map(({ options }) => options)).toEqual([
    ["Yes", "No", "Not sure"],
    ["Yes", "No"],
  ]);
  expect(returns.respondents[3]).toMatchObject({ id: "e", closed: [["Not sure"], ["No"]] });
  expect(returns.answers.at(-1)).toEqual({ response: "e", question: "q2", text: A });
  expect(returns.unused.map(({ reason }) => reason.split(" ").at(-1))).toEqual(["(web.csv)", "(paper.csv)"]);
});

it("reads respondents who were seated for mediation alone", async () => {
  const { open, closed, answers } = returnsIn(await RecordIndex.of(await seated([{ from: "web.csv" }], ["mediate"])));
  expect([open.map(({ text }) => text), closed, answers.length]).toEqual([["Why?", "Counter-argument"], [], 3]);
});

it("refuses a consultation's keys where nothing would honour them", async () => {
  await expect(seated([{ from: "web.csv", exclude: "Ward=North" }], ["mediate"])).rejects.toThrow(
    '"exclude" is for a consult step.',
  );
});
