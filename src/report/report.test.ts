import { expect, it } from "vitest";
import { z } from "zod";
import { floor, people } from "../../test/floor.ts";
import { actOf } from "../core/acts.ts";
import { idOf } from "../core/events.ts";
import { text } from "../core/forms.ts";
import { defineProcedure } from "../core/procedure.ts";
import { publishedResult } from "../run/papers.ts";
import { actInWords } from "./act-words.ts";
import { briefly } from "./briefly.ts";
import { renderReport } from "./report.tsx";

const forum = defineProcedure({
  name: "forum",
  version: 1,
  settings: z.object({}),
  async run(table) {
    table.tell("change", [{ kind: "difference", before: "Close on Sundays.", after: "Close on Saturdays." }]);
    const heard = await table.collect("talk", {
      idea: { form: text("Your idea?"), heardBy: "all", anonymous: true },
      reply: { form: text("Your reply?"), about: "idea", heardBy: "all", optional: true },
      aside: { form: text("Anything else?"), optional: true },
      confidence: { form: text("In confidence?"), optional: true, secret: true },
    });
    const quotes = (kind) => heard.entries(kind).map(({ quote }) => quote);
    return { ideas: quotes("idea"), confidences: quotes("confidence"), count: 2, isOver: true };
  },
});

async function held() {
  const seats = [...people("a1", "b2", "c3").map((seat) => ({ ...seat, name: `Name ${seat.id}` })), { id: "Bot" }];
  const room = await floor(forum, { seats });
  const post = async (seat, kind, value, about?) => (await room.answer(seat, "talk", value, { kind, about })).item;
  const rule = (item, state, reason) =>
    room.act("moderated", { answer: idOf({ type: "answered", step: "forum", key: "talk", item }), state, reason });
  await room.act("began", {});
  const idea = await post("a1", "idea", "Plant <b>trees</b>.");
  const rude = await post("c3", "idea", "Drivers are fools.");
  await post("b2", "reply", "Limes, not planes.", idea);
  await post("b2", "aside", "I dislike meetings.");
  await post("b2", "confidence", "I would settle for less.");
  await room.act("reminded", { people: 1 });
  await room.act("reminded", { people: 1 });
  await room.close("talk");
  await room.done;
  await rule(rude, "removed", "Abuse.");
  const { record } = room;
  await room.until(() => record.find("finished", "", "forum"));
  record.opening.setup = { agenda: [{ key: "forum" }], notes: [], recipients: [], embedder: "local", room: {} };
  record.events[0].time = "2026-01-01";
  return record;
}

it("tells a chair that the level handed over from one that was taken", async () => {
  const record = await held();
  const said = (key) => actInWords(record, actOf("reseated", { seat: "Bot", taken: true }, { key }));
  expect(said("level-1")).toBe("Was given the chair of Bot (agent), because the level of AI use bars a model from it.");
  expect(said("request")).toBe("Took the chair of Bot (agent).");
});

it("shows an unknown procedure's differences and threads, with people by name and agents labelled", async () => {
  const page = renderReport(await held(), { private: false }).replaceAll("<!-- -->", "");
  expect(page).toContain("3 people at the table and 1 agent");
  expect(page).toMatch(/<del>.*?Sundays.*?<\/del><ins>.*?Saturdays/);
  expect(page).toMatch(/Anonymous.*?Plant &lt;b&gt;trees.*?class="response".*?Name b2.*?Limes, not planes/);
  expect(page).toContain("<bdi>Bot</bdi> (scripted)");
  expect(page).not.toMatch(/Name a1|Name c3|I dislike meetings/);
});

it("publishes no secret answer and no removed post, even where an outcome quotes them", async () => {
  const record = await held();
  const result = publishedResult(record);
  expect(result.confidences).toEqual(["[secret]"]);
  expect(result.ideas).toEqual(expect.arrayContaining(["Plant <b>trees</b>.", "[removed]"]));
  const page = renderReport(record, { private: false });
  expect(page + JSON.stringify(result)).not.toMatch(/fools|settle for less/);
  expect(page).toContain("Removed by the facilitator: Abuse.");
  expect(renderReport(record, { private: true })).toContain("I dislike meetings.");
});

it("lists the facilitator's acts, without giving away who wrote an anonymous post", async () => {
  const [, acts] = renderReport(await held(), { private: false }).match(/<section id="acts"(.*?)<\/section>/);
  expect([...acts.matchAll(/<td[^>]*>(.*?)<\/td>/g)].map(([, cell]) => cell)).toEqual([
    "Seated Bot (agent).",
    "Opened the room.",
    "Sent a reminder. (2 times)",
    "Removed an idea. Reason: Abuse.",
  ]);
});

it("sums up an unknown procedure by its figures, and by none of its texts", async () => {
  const parts = briefly(publishedResult(await held()).steps[0]);
  expect(parts[0].rows).toEqual([
    ["count", 2],
    ["isOver", "Yes"],
  ]);
  expect(JSON.stringify(parts)).not.toContain("trees");
});
