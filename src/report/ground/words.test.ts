import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { groundRoom, SIX } from "../../../test/ground.ts";
import { GroundSections } from "./page.tsx";
import { groundInBrief, groundLines } from "./words.ts";

const OWN = "Paint <b>every</b> bench.";

async function reported(voters) {
  const room = await groundRoom({ guess: () => 3, more: ["bot"] });
  await room.opine();
  await room.answer("ann", "opinions", OWN, { kind: "draft" });
  await room.close("opinions");
  await room.until(() => room.record.all("answered").some(({ key }) => key === "ballot"));
  await room.vote((text) => (text === OWN ? 4 : 1), voters);
  if (voters.length > 0) await room.close("after");
  const outcome = await room.outcome();
  const page = renderToStaticMarkup(createElement(GroundSections, { outcome, step: "step" }));
  return { page, lines: groundLines(outcome).join("\n"), brief: JSON.stringify(groundInBrief(outcome)) };
}

it("a vote of people alone is no estimate, says whose draft won, and keeps the agent apart", async () => {
  const { page, lines, brief } = await reported(SIX);
  expect(page + lines + brief).not.toMatch(/estimate/i);
  for (const text of [page, lines]) expect(text).toMatch(/6 voted: 6 for it.*1 agent voted, counted apart/s);
  for (const text of [page, lines, brief]) expect(text).toContain("written by a participant");
  expect(page).toContain("Paint &lt;b&gt;every");
});

it("a count with guesses is marked, beside people's own and the proxies' accuracy, and hides a group of one", async () => {
  const { page, lines, brief } = await reported(SIX.slice(0, 4));
  expect(lines).toMatch(/4 voted: 4 for it.*an estimate.*2 people who did not vote.*off by \d\.\d of 4/s);
  expect(brief).toContain("This result is an estimate");
  // The group of three goes too, or the one could be had by subtraction.
  expect(page).not.toContain("would accept it <span");
});

it("says plainly that there is no common ground when nobody voted", async () => {
  for (const text of Object.values(await reported([]))) expect(text).toMatch(/No common ground.*nobody voted/s);
});
