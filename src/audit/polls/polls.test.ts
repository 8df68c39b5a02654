import { expect, it } from "vitest";
import { verdictsOn } from "../../../test/elections.ts";
import { floor, people } from "../../../test/floor.ts";
import { BINS, FACILITATOR, groundRoom, LIGHTS, MEDIATOR, SIX, TREES, VIEWS } from "../../../test/ground.ts";
import { memoryStore, sit } from "../../../test/table.ts";
import { RULES } from "../../choice/decision.ts";
import { ranking } from "../../core/forms.ts";
import { mediate } from "../../procedures/mediate/mediate.ts";
import { slate } from "../../procedures/slate/slate.ts";
import { vote } from "../../procedures/vote/vote.ts";
import { subjectOf } from "../subject.ts";
import { idsIn, isSealed } from "./poll.ts";
import { pollsIn } from "./polls.ts";

const CHECKS = ["cycle", "rule-dependence", "agenda", "strategic-ballots"];
const OPTIONS = ["Buses", "Bikes", "Trams"];
const ROUND = { ann: [0, 1, 2], bob: [1, 2, 0], cy: [2, 0, 1] };
const circling = ({ form }, { seat }) => ROUND[seat.id].map((at) => [form.options[at].id]);
const subjectIn = ({ record }) => subjectOf(record, memoryStore());
const flagsOn = async (subject) =>
  Promise.all(CHECKS.map(async (check) => (await verdictsOn(subject, check))[0].flagged));
const RESPONDENTS = Object.entries(VIEWS).map(([id, opinion]) => ({ id, opinion }));

it.each(RULES.map((rule) => [rule.name, rule]))(
  "a vote by %s is counted again from its record",
  async (name, { chooses }) => {
    const options = OPTIONS.map((id, at) => ({ id, cost: 10 + at }));
    const extent = chooses[0] === "budget" ? { budget: 22 } : { seats: chooses[0] === "seats" ? 2 : 1 };
    const sat = await sit(vote, { seats: SIX, settings: { rule: name, options, ...extent } });
    const [poll] = await pollsIn(await subjectIn(sat), 1);
    expect(poll.lack).toBeUndefined();
    expect(idsIn(poll, poll.winners)).toEqual(sat.outcome.winners);
  },
);

it("a vote's finding names its step, and says that no person cast the ballots", async () => {
  const subject = await subjectIn(await sit(vote, { answer: circling, settings: { options: OPTIONS } }));
  const [verdict] = await verdictsOn(subject, "cycle");
  expect(verdict).toMatchObject({ flagged: true, about: 'The vote "vote"', basis: "simulated" });
  expect(verdict.evidence).toContain("3 were cast by scripts");
});

it("a secret vote is checked as far as its published totals allow", async () => {
  const settings = { options: OPTIONS, latecomers: true };
  const room = await floor(vote, { seats: [...people("ann", "bob", "cy"), FACILITATOR], settings });
  for (const [seat, order] of Object.entries(ROUND))
    await room.answer(
      seat,
      "open-ballot",
      order.map((at) => [OPTIONS[at]]),
      { kind: "ballot" },
    );
  await room.close("open-ballot");
  expect(await flagsOn(await subjectIn(await room.done))).toEqual([true, true, true, null]);
});

it("a vote that has not been counted, and a record with no ballot, are not checked", async () => {
  const room = await floor(vote, { seats: people("ann", "bob"), settings: { options: OPTIONS } });
  await room.answer("ann", "ballot", [["Buses"], ["Bikes"], ["Trams"]]);
  expect(await flagsOn(await subjectIn(room))).toEqual([null, null, null, null]);
  await room.close("ballot");
  expect(await flagsOn(await subjectIn(await sit(async () => null)))).toEqual([null, null, null, null]);
});

it("a mediation's rounds and a slate are counted again", async () => {
  const drafts = [TREES, BINS, LIGHTS, `${TREES} ${BINS}`];
  let written = 0;
  const answer = ({ form }) => (form.kind === "text" ? drafts[written++ % drafts.length] : undefined);
  const setup = { seats: [...RESPONDENTS, MEDIATOR, { id: "observer", role: "observer", kind: "model" }], answer };
  const [mediated, slated] = [await sit(mediate, setup), await sit(slate, { ...setup, settings: { statements: 2 } })];
  for (const sat of [mediated, slated]) {
    const subject = await subjectIn(sat);
    const polls = await pollsIn(subject, 1);
    expect(polls.length).toBeGreaterThan(0);
    expect(polls.filter(isSealed)).toEqual([]);
    expect(await flagsOn(subject)).toEqual([
      expect.any(Boolean),
      expect.any(Boolean),
      sat === slated ? null : expect.any(Boolean),
      expect.any(Boolean),
    ]);
  }
  const [{ winners }] = await pollsIn(await subjectIn(slated), 1);
  expect(new Set(winners)).toEqual(new Set(slated.outcome.statements.map(({ candidate }) => candidate)));
});

it("a room's ballot on drafts has no cycle where all agree", async () => {
  const room = await groundRoom();
  await room.opine();
  await room.close("opinions");
  await room.vote((text) => (text.includes(TREES) && text.includes(BINS) ? 4 : 1));
  await room.close("after");
  const [verdict] = await verdictsOn(await subjectIn(await room.done), "cycle");
  expect(verdict.flagged).toBe(false);
});

it("rankings in a user's own procedure are audited, by a rule that is said to be assumed", async () => {
  const form = ranking(
    OPTIONS.map((id) => ({ id, label: id })),
    { prompt: "Rank them." },
  );
  const sat = await sit(async (table) => (await table.askAll("rank", table.members, form)).answers.length, {
    answer: circling,
  });
  const [verdict] = await verdictsOn(await subjectIn(sat), "cycle");
  expect(verdict).toMatchObject({ flagged: true, evidence: expect.stringContaining("The record names no rule") });
});
