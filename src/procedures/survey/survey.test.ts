import { expect, it } from "vitest";
import { floor } from "../../../test/floor.ts";
import { sit } from "../../../test/table.ts";
import { held, seatsOf } from "../../../test/talking.ts";
import { reportOf } from "../../run/papers.ts";
import { survey } from "./survey.ts";

const settings = { considerations: ["Air", "Trade", "<b>Buses</b>"], options: ["Close", "Keep", "Trial"] };
const answer = () => ({ considerations: { 3: 0, 1: 4, 2: 3 }, options: ["3", "1", "2"] });
const agent = { id: "agent", name: "Agent", kind: "model" };

it("counts people apart from agents, in the order of the settings", async () => {
  const { outcome } = await sit(survey, { settings, answer, seats: [...seatsOf(3), agent] });
  expect(outcome.people).toMatchObject({ answers: 3, ratings: [4, 3, 0], places: [2, 3, 1], index: { value: 1 } });
  expect(outcome.simulated).toMatchObject({ answers: 1, index: null });
});

it("shows no totals of fewer than three people", async () => {
  const { record } = await held([["survey", settings]], seatsOf(2), answer);
  expect(record.find("finished", "", "survey").content.outcome.people).toBeNull();
  expect(await reportOf(record, false)).toContain("Too few people answered");
});

it("can be asked again by naming the first one's lists, which stay text in the report", async () => {
  const again = { considerations: { outcome: "survey.considerations" }, options: { outcome: "survey.options" } };
  const { record } = await held(
    [
      ["survey", settings],
      ["survey", again],
    ],
    seatsOf(3),
    answer,
  );
  const page = await reportOf(record, false);
  expect(page.match(/Reason Index is 1\.00/g)).toHaveLength(2);
  expect(page.match(/&lt;b&gt;Buses/g).length).toBeGreaterThanOrEqual(2);
});

it("an agent does not hear its first answers the second time", async () => {
  const { puts } = await sit(
    async (table) => [await table.run("one", survey, settings), await table.run("two", survey, settings)],
    { answer, seats: [agent] },
  );
  expect(puts.map(({ heard }) => heard)).toEqual([[], []]);
});

it("in a room, counts those who answered before it closed", async () => {
  const room = await floor(survey, { settings, seats: seatsOf(4) });
  for (const { id } of seatsOf(3)) await room.answer(id, "survey", answer());
  await room.close("survey");
  expect((await room.done).outcome).toMatchObject({ asked: 4, answered: 3, people: { answers: 3 } });
});

it("refuses a list that repeats itself, and a table with nobody present", () => {
  expect(survey.settings.safeParse({ ...settings, options: ["Close", "Keep", "Close "] }).success).toBe(false);
  expect(survey.misfits(settings, [{ id: "a", kind: "respondent" }], {})).toHaveLength(1);
});
