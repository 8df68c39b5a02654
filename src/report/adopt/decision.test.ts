import { expect, it } from "vitest";
import { CHAIR, committee, MEDIATOR, PROPOSAL, seated } from "../../../test/committee.ts";
import { idOf } from "../../core/events.ts";
import { RecordIndex } from "../../core/record.ts";
import { briefly } from "../briefly.ts";
import { renderReport } from "../report.tsx";
import { resultOf } from "../result.ts";
import { forReaders } from "../withheld.ts";
import { renderDecision } from "./decision.ts";
import { inline } from "./markdown.ts";

const MARKUP =
  "x | y\n\n# Loud\n---\n[a](//evil.test) ![b](c) <img src=x> www.evil.test a@evil.test `\n```\n1. *z* &lt;";

/** `word` goes wherever a user can put their own. */
async function meeting(word, settings = {}) {
  const person = (id, name) => ({ id, name: `${name}${word}`, traits: { organisation: `${name} Ltd${word}` } });
  const roster = [person("ann", "Ann"), person("bob", "Bob"), person("cy", "Cy"), CHAIR, MEDIATOR];
  const answer = () => ({ passage: "end", wording: `Fees may be waived.${word}` });
  const room = await committee(roster, settings, { answer, question: `The charter${word}` });
  await room.stand("cy", "object", `On second thoughts.${word}`);
  await room.agree("cy");
  await room.post("bob", "confirmation", "confirm", await room.minute("bob", "object", `Too dear.${word}`));
  await room.until(() => room.record.all("answered").some(({ kind }) => kind === "minuted-suggestion"));
  const rude = await room.post("ann", "remark", "Fools.");
  const amendment = await room.amend("ann", PROPOSAL.replace("10 euros", `5 euros${word}`), `Cheaper.${word}`);
  await room.act("closed", { ask: idOf(await room.open("review")), by: "facilitator" });
  await room.close("review");
  await room.vote("amendment-1", { ann: "for", bob: "for", cy: "against" });
  await room.agree("ann", "cy");
  await room.close("review");
  await room.close("fate");
  await room.vote("vote", { ann: "for", bob: "abstain", cy: "for" });
  await room.done;
  for (const item of [rude, amendment]) {
    const post = idOf({ type: "answered", step: "adopt/version-1", key: "review", item });
    await room.act("moderated", { answer: post, state: "removed", reason: `Rude.${word}` });
  }
  return room.record;
}

it("there is no decision until one is reached", async () => {
  expect(renderDecision(await RecordIndex.of(seated(["ann"]).read()))).toBeNull();
});

it("the decision record tells the whole meeting, and a later removal leaves the adopted text as it was", async () => {
  const record = await meeting("");
  const page = renderDecision(forReaders(record));
  for (const expected of [
    "**The text is adopted by a vote.**",
    `## The adopted text\n\n> ${PROPOSAL.replace("10", "5")}`,
    "### Bob, to version 1\n\n> Too dear.\n\nIts author did not answer, so it stands.",
    "> On second thoughts.\n\nWithdrawn by its author during the review.",
    "At least 3 in 4 had to be in favour, and 2 of 2 were.",
    "| Bob | Bob Ltd | Voter | Object | No position | Voted |",
    "| Bob | Bob Ltd | Abstain |",
    "- The fee is 10 euros.\n+ The fee is 5 euros.",
    "The amendment is carried. 2 for, 1 against",
    "Minuted by the chair, and confirmed.",
    "| Quorum | 2 of 3 |",
    "Closed “Review of version 1”.",
    "Removed the remark of Ann. Reason: Rude.",
    `--head ${record.head}`,
  ]) {
    expect(page).toContain(expected);
  }
  expect(page).not.toMatch(/Fools|Cheaper|Wording suggested/);
  expect(briefly(resultOf(forReaders(record)).steps[0])[1].text).toBe(PROPOSAL.replace("10", "5"));
});

it("nothing shows a secret ballot beside a name, even a private report", async () => {
  const record = forReaders(await meeting("", { ballots: "secret" }));
  const shown = renderDecision(record) + renderReport(record, { private: true });
  expect(shown).toContain("2 for, 0 against, 1 abstaining");
  expect(shown).not.toMatch(/[|>] ?(For|Against|Abstain|Voted) ?[|<]/);
});

it("users' text adds no heading, list, table cell, link or HTML", async () => {
  const [plain, loud] = [renderDecision(await meeting("")), renderDecision(await meeting(` ${MARKUP}`))];
  const live = (page) =>
    page
      .replace(/^(`{3,})\w+\n[\s\S]*?\n\1$/gm, "")
      .replace(/\\.|`[^`\n]*`/g, "x")
      .replace(/^> ?/gm, "");
  const structure = (page) => live(page).match(/^(?:#+|[-+=]|\d+\.)|[|*_`[\]<>~&@]|evil/gm);
  expect(loud).toContain("evil.test");
  expect(structure(loud)).toEqual(structure(plain));
  expect(inline("See https://a.test/x_y, 2*3 | 1.5")).toBe("See `https://a.test/x_y,` 2\\*3 \\| 1.5");
  expect(renderReport(await meeting(` ${MARKUP}`), { private: false })).not.toContain("<img");
});
