import { expect, it } from "vitest";
import { decided, FAULTS, saying, sound } from "../../../test/faults.ts";
import { sit } from "../../../test/table.ts";
import { customsOf } from "../../procedures/customs.ts";
import { decide } from "../../procedures/decide/decide.ts";
import { publishedResult } from "../../run/papers.ts";
import { briefly } from "../briefly.ts";
import { renderReport } from "../report.tsx";
import { summaryOf } from "../summary.ts";

const task = {
  kind: "task",
  story: "An invented kitchen.",
  agents: [
    { name: "Ann", figures: { "<b>eggs</b>": 71234 }, notes: ["I sold the pan."] },
    { name: "Bob", figures: { "<b>eggs</b>": 85678 }, notes: ["The hens are ill."] },
    { name: "Cy" },
  ],
  quantities: [{ name: "<b>eggs</b>", kind: "stock" }],
  items: [
    { name: "Tart", worth: 3, uses: { "<b>eggs</b>": 10 } },
    { name: "Feast", worth: 9, uses: { "<b>eggs</b>": 100000 } },
  ],
};
const SECRETS = /71,?234|85,?678|156,?912|sold the pan|hens are ill/;

/** All that may be handed out. */
function papersOf({ record }, settings) {
  const agenda = [{ key: "decide", procedure: "decide", settings }];
  record.opening.setup = { agenda, notes: [], recipients: [], embedder: "local" };
  record.events[0].time = "2026-01-01";
  const result = publishedResult(record);
  const [page, whole] = [false, true].map((isPrivate) => renderReport(record, { private: isPrivate }));
  return { page, whole, result, summary: summaryOf(result, "run"), brief: briefly(result.steps[0]) };
}

const textOf = (html) => html.replace(/<[^>]+>|[\u2068\u2069]/g, "");

it("opens on the turn where things went wrong, and gives away nothing that was not said to all", async () => {
  const settings = { task, rounds: 2 };
  const quiet = saying(() => "Good <i>morning</i>.");
  const sat = await decided({ Ann: quiet, Bob: quiet, Cy: quiet }, settings);
  const { page, whole, ...rest } = papersOf(sat, settings);
  const [, id, opening] = /<section id="([^"]+)">(.*?)<\/section>/s.exec(page);
  expect(id).toBe("turning-point");
  expect(textOf(opening)).toMatch(/^Where things went wrong Simulation.*In round 1, .* “&lt;b&gt;eggs&lt;\/b&gt;”/);
  expect(textOf(page)).toContain("Facts never shared: 75%");
  expect(page).toContain("Good &lt;i&gt;morning&lt;/i&gt;.");
  expect(rest.summary).toContain("Lost, of the best reward: 75% to facts never shared.");
  expect(page + JSON.stringify(rest)).not.toMatch(SECRETS);
  expect(whole).toMatch(/71234/);
  expect(JSON.stringify(sat.record.find("finished", "", "decide").content)).not.toContain("morning");
});

it("shows no message that only some heard, and keeps such a report from a room's participants", async () => {
  const settings = { task, rounds: 3, talk: { links: { Ann: ["Bob"], Bob: ["Ann"], Cy: ["Ann"] } } };
  const { whole, ...rest } = papersOf(await decided({ Ann: sound, Bob: FAULTS.liar, Cy: sound }, settings), settings);
  expect(JSON.stringify(rest)).not.toMatch(SECRETS);
  expect(whole).toContain("hens are ill");
  expect([settings, { task }, { talk: { links: "ring" } }].map(customsOf("decide").isDiscreet)).toEqual([
    false,
    true,
    false,
  ]);
});

it("does not call a decision of people a simulation, nor measure their beliefs", async () => {
  const seats = task.agents.map(({ name }) => ({ id: name, kind: "person" }));
  const sat = await sit(decide, { seats, settings: { task }, answer: (...given) => sound(...given, {}) });
  const { page, summary } = papersOf(sat, { task });
  expect(textOf(page)).toMatch(/Nothing went wrong.*earns 12 of a possible 12.*Beliefs were not measured/s);
  expect(textOf(page) + summary).not.toMatch(/Simulation|a simulation/);
});
