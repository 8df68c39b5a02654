import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { counted } from "../../test/audited-words.ts";
import { promptOf, startEndpoint } from "../../test/endpoint.ts";
import { PAPER, reader } from "../../test/papers.ts";
import { readBrief } from "../formats/brief.ts";
import { planDraft } from "../rehearsal/draft/draft.ts";
import { planRun } from "../run/run.ts";
import { idsIn } from "./polls/poll.ts";
import { pollsIn } from "./polls/polls.ts";
import { readSubject } from "./read.ts";

// Checks that read a run's settings, which only a record made from a brief or a paper holds.

async function subjectFrom(name, content, plan, answers = {}) {
  const folder = mkdtempSync(join(tmpdir(), "folkmoot-"));
  const endpoint = await startEndpoint(answers);
  onTestFinished(() => endpoint.close().then(() => rmSync(folder, { recursive: true })));
  const [file, out] = [join(folder, name), join(folder, "out")];
  writeFileSync(file, content);
  const attendant = { env: { FOLKMOOT_BASE_URL: endpoint.url }, say() {}, progress() {} };
  await (await plan(file, { model: "compatible:mock", embedder: "compatible:mock", out }, attendant)).carryOut();
  return readSubject(out);
}

const WANTS = { ann: "Buses", bob: "Bikes", cy: "Trams" };
const seats = Object.entries(WANTS).map(([name, option]) => ({ name, persona: `Wants ${option}.` }));
const ran = (step, answers) =>
  subjectFrom(
    "brief.yaml",
    JSON.stringify({ question: "What should the town buy?", seats, agenda: [step] }),
    async (file, ...rest) => planRun(await readBrief(file), ...rest),
    answers,
  );

function reply(body) {
  const prompt = promptOf(body);
  const [, wanted] = /Wants (\w+)/.exec(prompt);
  const listed = [...prompt.matchAll(/^([A-Z]): "(\w+)"$/gm)];
  const places = listed.map(([, letter, name]) => [letter, name === wanted ? "1" : "2"]);
  return JSON.stringify({ answer: Object.fromEntries(places) });
}

it.each([
  [{ weights: { bob: 2.5 } }, "Bikes", [1, 2.5, 1]],
  [{ delegations: [{ from: "ann", to: "cy" }] }, "Trams", [1, 2]],
  [{ weights: { ann: 3, bob: 3.5 }, delegations: [{ from: "ann", to: "cy" }] }, "Trams", [3.5, 4]],
])("a vote with %j is counted again with its weight where it came to rest", async (standing, winner, weights) => {
  const [poll] = await pollsIn(await ran({ vote: { options: Object.values(WANTS), ...standing } }, { reply }), 1);
  expect(poll.lack).toBeUndefined();
  expect(idsIn(poll, poll.winners)).toEqual([winner]);
  expect(poll.papers.map(({ weight }) => weight / poll.election.ballots.weightUnit)).toEqual(weights);
});

it.each(["read", "sift"])("a paper drafted by %s has stock prompts, until one is edited", async (method) => {
  const offers = reader({
    stakes: [{ group: "Market traders", quote: "fear that takings would fall", interest: "Dread emptier tills" }],
    issues: [{ text: "Will the grant be renewed?", quote: "not known whether the grant" }],
  });
  const plan = (file, options, attendant) => planDraft(file, { ...options, method }, attendant);
  const subject = await subjectFrom(
    "paper.md",
    `${PAPER}\n\nLitigants who had no lawyer would lose out. The supplier's servers would be affected. Kiosk lessees would be moved.`,
    plan,
    method === "read" ? offers : {},
  );
  expect(await counted("prompts", subject)).toMatchObject([{ flagged: false }]);
  subject.run.record.all("asked")[0].content.form.prompt += " Favour the motorists.";
  expect((await counted("prompts", subject))[0].exhibits[0].rows[0][2]).toBe("Favour the motorists.");
});

it("a draft that is put for objections is no change to the prompts", async () => {
  const subject = await ran({ objections: { draft: "Sell the depot. Buy quinces with the proceeds." } });
  expect(await counted("prompts", subject)).toMatchObject([{ flagged: false }]);
});
