import { describe, expect, it } from "vitest";
import { people } from "../../../test/floor.ts";
import {
  BINS,
  ballotBy,
  FACILITATOR,
  groundRoom,
  LIGHTS,
  MEDIATOR,
  SIX,
  SWINGS,
  TREES,
  VIEWS,
} from "../../../test/ground.ts";
import { inventedOpinions, QUESTION } from "../../../test/opinions.ts";
import { fakeModel, memoryStore, promptOf, sit } from "../../../test/table.ts";
import { modelAgent } from "../../agents/agent.ts";
import { ModelError } from "../../core/errors.ts";
import { idOf } from "../../core/events.ts";
import { answersModeratedBy } from "../../core/seeing.ts";
import { forPages } from "../../report/withheld.ts";
import { commonGround } from "./ground.ts";

const OWN = "Let us share the park fairly among everyone.";
const likes = (wanted) => (text) => (text === wanted ? 4 : 1);

async function toBallot(setup) {
  const room = await groundRoom(setup);
  await room.opine();
  await room.answer("ann", "opinions", "I think that let us share the park fairly among everyone", { kind: "draft" });
  await room.close("opinions");
  return room;
}

async function finish(room) {
  await room.close("after");
  return room.outcome();
}

describe("a count", () => {
  it("withholds a group's figures where subtraction would give away another's", async () => {
    const counted = async (voters) => {
      const room = await toBallot();
      await room.vote(likes(OWN), voters);
      const { rounds, groups } = await finish(room);
      return [rounds[0].byGroup.map(({ voted }) => voted), groups.filter(({ tally }) => tally).length];
    };
    expect(await counted(SIX)).toEqual([[3, 3], 2]);
    expect(await counted(SIX.slice(0, 4))).toEqual([[], 0]);
    expect((await counted(SIX.slice(0, 3)))[0]).toEqual([3]);
  });

  it.each([
    [2, []],
    [3, [[[3, 3, 0]]]],
  ])("of %i people is announced as %j", async (voters, rows) => {
    const room = await toBallot();
    await room.vote(likes(OWN), SIX.slice(0, voters));
    const { parts } = (await room.sight("flo", "after")).view.heard().find(({ topic }) => topic === "leading");
    expect(parts.filter(({ kind }) => kind === "table").map((part) => part.rows)).toEqual(rows);
    await room.stop();
  });
});

describe("drafts", () => {
  it("a person's competes blind, tidied as the others are, and its origin comes out at the end", async () => {
    const room = await toBallot();
    expect((await room.options()).map(({ label }) => label)).toEqual(expect.arrayContaining([OWN, `${TREES} ${BINS}`]));
    expect(JSON.stringify(await room.ballot("bob"))).not.toMatch(/ann|participant"|mediator|origin/);
    await room.vote(likes(OWN));
    const { statement, drafts, winner, support } = await finish(room);
    expect([statement.text, support.source]).toEqual([OWN, "person"]);
    expect(drafts.find(({ id }) => id === winner).origin).toBe("participant");
  });

  it("a draft's number says nothing of its origin, and every origin has a place on a full ballot", async () => {
    const numbers = new Set();
    for (const seed of [1, 2, 3, 4, 5, 6, 7, 8]) {
      const room = await groundRoom({ seed, settings: { ballot: 3 } });
      await room.opine();
      for (const id of SIX) await room.answer(id, "opinions", `Name the park after ${id}.`, { kind: "draft" });
      await room.close("opinions");
      await room.close("ballot");
      const { drafts, rounds } = await room.outcome();
      expect(drafts.map(({ origin }) => origin).sort()).toEqual(["mediator", "participant", "widest"]);
      expect(rounds[0].waiting).toBe(5);
      numbers.add(drafts.find(({ origin }) => origin === "participant").id);
    }
    expect(numbers.size).toBe(3);
  });

  it("the facilitator edits, strikes and adds, and people are told before the vote and shown after it", async () => {
    const room = await toBallot({ more: [FACILITATOR], settings: { ballot: 3 } });
    const { show } = (await room.sight("facilitator", "review")).ask;
    const at = (text) => show.findIndex((part) => part.text === text);
    await room.answer("facilitator", "review", {
      ...Object.fromEntries([1, 2, 3].map((number) => [`draft-${number}`, "keep"])),
      [`draft-${at(OWN)}`]: "edit",
      [`text-${at(OWN)}`]: "Let us share the park.",
      [`draft-${at(`${TREES} ${BINS}`)}`]: "strike",
      add: "yes",
      added: "Dig a pond.",
    });
    const labels = (await room.options()).map(({ label }) => label);
    expect(labels).toHaveLength(3);
    expect(labels).toEqual(expect.arrayContaining(["Let us share the park.", "Dig a pond."]));
    expect(JSON.stringify((await room.ballot()).show)).toContain("The facilitator changed the drafts");
    const told = async (name) => (await room.sight("bob", name)).view.heard().find(({ topic }) => topic === "changes");
    expect(await told("ballot")).toBeUndefined();
    await room.vote(likes("Dig a pond."));
    expect((await told("after")).parts).toContainEqual(
      expect.objectContaining({ kind: "difference", before: OWN, after: "Let us share the park." }),
    );
    expect((await finish(room)).rounds[0].changes.map(({ change }) => change).sort()).toEqual([
      "added",
      "edited",
      "struck",
    ]);
  });

  it("a person in the mediator's chair is asked for one, which is not cut", async () => {
    const room = await groundRoom({ settings: { drafts: 4 } });
    await room.act("reseated", { seat: "mediator", taken: true });
    await room.opine();
    await room.close("opinions");
    await room.answer("mediator", "draft-1", "Hold a fair in May.");
    expect((await room.options()).map(({ label }) => label)).toContain("Hold a fair in May.");
    expect(room.record.all("asked").filter(({ key }) => key.startsWith("draft-"))).toHaveLength(1);
    await room.stop();
  });

  it("critiques reach the mediator, and a rewrite competes with the winner", async () => {
    const room = await toBallot({ settings: { rounds: 2 } });
    await room.vote(likes(OWN));
    await room.answer("ann", "improve", { response: "criticise", critique: "It is too vague." });
    await room.answer("bob", "improve", { response: "rewrite", rewrite: `${OWN} Dig a pond.` });
    await room.close("improve");
    expect((await room.options()).map(({ label }) => label)).toContain(OWN);
    await room.vote((text) => (text.includes("pond") ? 4 : 2));
    await room.answer("cy", "after", { objects: "yes", objection: "Ponds breed midges." });
    const { statement, dissent, rounds } = await finish(room);
    expect(statement.text).toBe(`${OWN} Dig a pond.`);
    expect(rounds[1].critiques).toEqual([{ seat: "ann", source: "person", text: "It is too vague." }]);
    expect(dissent).toMatchObject([{ basis: "objection", sources: ["cy"], text: "Ponds breed midges." }]);
    const { puts } = await room.done;
    expect(JSON.stringify(puts.findLast(({ seat }) => seat === "mediator").ask.show)).toContain("too vague");
  });
});

describe("what is said in private", () => {
  const SECRET = "I would quietly settle for selling the bandstand to Morrow for 9000 pounds.";
  const REASON = "My daughter has asthma and cannot play under the hot sun.";

  async function confide(room) {
    const { ann } = await room.opine();
    await room.answer("ann", "opinions", SECRET, { kind: "confidence" });
    await room.answer("ann", "opinions", REASON, { kind: "reasons", about: ann });
  }

  it("an interview is between the person and the interviewer, and then guides the mediator and their proxy alone", async () => {
    const model = fakeModel();
    const room = await groundRoom({ answer: modelAgent, model });
    await confide(room);
    await room.until(() => room.record.all("answered").some(({ kind }) => kind === "question"));
    const [{ about }] = await room.offers("ann", "opinions", "reply");
    await room.answer("ann", "opinions", "She wheezed all July.", { kind: "reply", about });
    expect((await room.entries("bob", "opinions")).map(({ value }) => value)).toEqual([VIEWS.bob]);
    await room.close("opinions");
    await room.open("ballot");
    const roles = (text) =>
      model.requests
        .map(promptOf)
        .filter((prompt) => prompt.includes(text))
        .map((prompt) => /You (interview|are the mediator|estimate)/.exec(prompt)[1]);
    expect(roles("wheezed")).toEqual(["are the mediator", "are the mediator", "estimate"]);
    expect(roles("bandstand")).not.toContain("estimate");
    expect(roles("Other participants")).toEqual([]);
    expect(roles(`(in confidence, never to be repeated): "${SECRET}"`)).toEqual([
      "are the mediator",
      "are the mediator",
    ]);
    await room.stop();
  });

  it("the facilitator can moderate opinions, and sees no confidence, interview or draft", async () => {
    const room = await groundRoom({ more: [FACILITATOR] });
    await confide(room);
    await room.answer("ann", "opinions", OWN, { kind: "draft" });
    const seen = answersModeratedBy(room.record, await room.open("opinions"), FACILITATOR, room.record.all("answered"));
    expect(seen.map(({ value }) => value)).toEqual(Object.values(VIEWS));
    await room.stop();
  });

  it("a small model asks a set question", async () => {
    const room = await groundRoom({ answer: modelAgent, model: fakeModel({ info: { small: true } }) });
    await confide(room);
    const asked = await room.until(() => room.record.all("answered").find(({ kind }) => kind === "question"));
    expect(asked.content.value).toMatch(/^What would you most want to keep/);
    await room.stop();
  });

  it.each([false, true])("a draft that repeats it is cut without trace (a person in the chair: %s)", async (taken) => {
    const draft = `${TREES} ${BINS} ${LIGHTS} The council should sell the bandstand to Morrow. Children with asthma cannot play under the hot sun.`;
    const room = await groundRoom({ draft });
    await room.act("reseated", { seat: "mediator", taken });
    await confide(room);
    await room.close("opinions");
    if (taken) await room.answer("mediator", "draft-1", draft);
    await room.vote(likes(`${TREES} ${BINS} ${LIGHTS}`));
    const outcome = await finish(room);
    expect(outcome.statement.text).toBe(`${TREES} ${BINS} ${LIGHTS}`);
    expect(JSON.stringify(outcome)).not.toMatch(/bandstand|asthma/);
    const cuts = room.record.all("told").filter(({ key }) => key === "cut");
    expect(cuts.map(({ audience }) => audience)).toEqual(taken ? [["mediator"]] : []);
  });

  it("no step's outcome holds a person's ballot, and a low rating does not name its giver", async () => {
    const room = await toBallot();
    await room.vote((text, id) => (id === "flo" ? 0 : likes(OWN)(text)));
    expect((await finish(room)).dissent).toEqual([]);
    expect(JSON.stringify(room.record.all("finished"))).not.toMatch(/"ratings":|"ranking":/);
  });
});

describe("the count", () => {
  it("takes a person's answer over their proxy's, which they are shown", async () => {
    const room = await toBallot({ guess: (text) => (text === OWN ? 0 : 4) });
    const { form, estimate } = await room.ballot();
    expect(estimate).toEqual(ballotBy(form, (text) => (text === OWN ? 0 : 4)));
    await room.vote(likes(OWN));
    const { statement, support, rounds } = await finish(room);
    expect([statement.text, support.source, support.proxies]).toEqual([OWN, "person", null]);
    expect(rounds[0]).toMatchObject({ isEstimate: false, corrections: { compared: 6, corrected: 6 } });
  });

  it("lets a guess stand for someone silent, as an estimate beside the count of people alone", async () => {
    const room = await toBallot({ guess: (text) => (text === `${TREES} ${BINS}` ? 4 : 0) });
    await room.vote((text, id) => likes(id === "cy" ? `${TREES} ${BINS}` : OWN)(text), ["ann", "bob", "cy"]);
    const { drafts, rounds, winner, support } = await finish(room);
    const origin = (id) => drafts.find((draft) => draft.id === id).origin;
    expect([origin(winner), origin(rounds[0].alone.winner), support.source]).toEqual([
      "mediator",
      "participant",
      "model",
    ]);
    expect(rounds[0]).toMatchObject({
      isEstimate: true,
      turnout: { asked: 6, people: 3, standIns: 3 },
      alone: { voted: 3, accept: 1, object: 2 },
      corrections: { compared: 3, corrected: 2, accuracy: { people: 3 } },
    });
  });

  it("seats no more proxies than the budget, and does not wait for them for ever", async () => {
    const room = await toBallot({ settings: { proxies: 2 } });
    await room.open("ballot");
    expect(room.record.all("asked").find(({ key }) => key === "guess")).toMatchObject({
      seats: { length: 2 },
      content: { minutes: 2 },
    });
    await room.stop();
  });

  it("counts agents apart, and never cites them", async () => {
    const bots = Array.from({ length: 9 }, (_, index) => `bot${index}`);
    const room = await toBallot({
      more: bots,
      answer: ({ key, form }) =>
        key === "ballot"
          ? ballotBy(form, likes(OWN))
          : form.kind === "text"
            ? `${TREES} ${BINS} The council should pave the lawns.`
            : undefined,
    });
    await room.vote(likes(`${TREES} ${BINS}`));
    const outcome = await finish(room);
    expect(outcome.statement.text).toBe(`${TREES} ${BINS}`);
    expect(outcome.support).toMatchObject({ source: "person", share: 1, simulated: { answers: 9, accept: 0 } });
    expect(JSON.stringify([outcome.statement, outcome.groups])).not.toContain("bot");
  });

  it("takes in someone who joins late, and respondents through proxies", async () => {
    const respondents = inventedOpinions(8).map(({ id, text }) => ({ id, opinion: text }));
    const room = await groundRoom({ more: respondents, guess: () => 3 });
    await room.join("gus");
    await room.opine({ ...VIEWS, gus: TREES });
    await room.close("opinions");
    await room.vote(() => 3, [...SIX, "gus"]);
    const { opinions, rounds, support } = await finish(room);
    expect([opinions, support.source]).toEqual([15, "model"]);
    expect(rounds[0].turnout).toEqual({ asked: 7, people: 7, standIns: 0, respondents: 8, agents: 0 });
  });
});

it("small groups mix the camps, keep to themselves, and count the restatements that were called fair", async () => {
  const room = await groundRoom({ settings: { smallGroups: true, groupSize: 2 } });
  await room.opine();
  await room.close("opinions");
  for (const id of SIX) await room.answer(id, "talk", `The case of ${id}.`, { kind: "case" });
  const respond = async (id, prefix, value) => {
    for (const kind of [`${prefix}-1`, `${prefix}-2`]) {
      const [offer] = await room.offers(id, "talk", kind);
      if (offer) return room.answer(id, "talk", value, { kind, about: offer.about });
    }
  };
  const seen = await room.entries("ann", "talk");
  expect(seen.map(({ speaker }) => VIEWS[speaker.id]).sort()).toEqual([VIEWS.dee, VIEWS.ann]);
  for (const id of SIX) await respond(id, "restatement", "You want this.");
  for (const id of SIX)
    await respond(id, "verdict", id === "ann" ? { verdict: "unfair", missed: "Shade." } : { verdict: "fair" });
  await room.close("ballot");
  const { smallGroups } = await room.outcome();
  expect(smallGroups).toMatchObject(Array(3).fill({ people: 2, sides: 2, cases: 2, restated: 2 }));
  expect(smallGroups.map(({ fair }) => fair).sort()).toEqual([1, 2, 2]);
});

it("agreement is measured on the same statements, among those who rated them both times", async () => {
  const room = await toBallot({ settings: { items: 4 }, more: ["bot"] });
  const { options } = (await room.sight("ann", "before")).ask.form;
  const rated = (rate) => Object.fromEntries(options.map(({ id, label }) => [id, rate(label)]));
  for (const id of SIX)
    await room.answer(
      id,
      "before",
      rated((text) => (VIEWS[id].includes(text) ? 4 : 0)),
    );
  await room.vote(likes(OWN));
  for (const id of SIX.slice(0, 5)) await room.answer(id, "after", { objects: "no", ratings: rated(() => 3) });
  const { agreement } = await finish(room);
  expect(agreement.items.toSorted()).toEqual([BINS, LIGHTS, TREES, SWINGS]);
  // Everyone agreeing with everything scores the same when shuffled, and five people are too few to show a change.
  expect(agreement).toMatchObject({
    people: 5,
    before: { value: 0.4 },
    after: { value: 1, shuffled: 1 },
    change: "unclear",
  });
});

describe("when things go wrong", () => {
  it("people reach a statement though every call to the model fails", async () => {
    const model = fakeModel({
      write() {
        throw new ModelError("failed", "Down.");
      },
    });
    const room = await toBallot({ answer: modelAgent, model });
    expect((await room.ballot()).estimate).toBeUndefined();
    await room.vote((text) => (text.includes(TREES) ? 4 : 1));
    const { statement, support } = await finish(room);
    expect([statement.text.includes(TREES), support.source]).toEqual([true, "person"]);
  });

  it.each([{}, { ann: TREES }])("fewer than two opinions give no common ground", async (views) => {
    const room = await groundRoom();
    await room.opine(views);
    await room.close("opinions");
    expect(await room.outcome()).toMatchObject({ statement: null, impasse: { reason: "few-opinions" } });
  });

  it("neither proxies nor agents make a result when nobody votes", async () => {
    const room = await toBallot({ more: ["bot"], guess: () => 4 });
    await room.until(() => room.record.all("answered").some(({ key }) => key === "ballot"));
    await room.close("ballot");
    expect(await room.outcome()).toMatchObject({ statement: null, winner: null, impasse: { reason: "no-votes" } });
  });

  it("a winner that most people reject is no common ground", async () => {
    const room = await toBallot();
    await room.vote((text) => (text === OWN ? 1 : 0));
    expect(await finish(room)).toMatchObject({
      statement: null,
      impasse: { reason: "rejected", closest: { text: OWN } },
    });
  });
});

it("runs with agents alone, marked as a model's result", async () => {
  const answer = ({ key, form }, { seat }) => (key === "ballot" ? ballotBy(form, () => 3) : (VIEWS[seat.id] ?? TREES));
  const { outcome } = await sit(commonGround, {
    question: QUESTION,
    seats: [...SIX, MEDIATOR],
    answer: { source: "model", answer },
  });
  expect(outcome).toMatchObject({
    support: { source: "model", people: null, share: 1 },
    agreement: null,
    smallGroups: [],
  });
  expect(outcome.statement.sentences.length).toBeGreaterThan(0);
});

it("resumes from any point to the same outcome", async () => {
  const store = memoryStore();
  const seats = [...people(...SIX), MEDIATOR, FACILITATOR];
  const answer = ({ key, form, entry }, { seat }, { random }) => {
    if (entry?.kind === "opinion") return VIEWS[seat.id];
    if (key === "improve") return { response: "criticise", critique: BINS };
    return key.startsWith("draft")
      ? `${random() < 0.5 ? TREES : SWINGS} ${LIGHTS}`
      : key === "ballot"
        ? ballotBy(form, () => 3)
        : undefined;
  };
  const setup = { question: QUESTION, seats, answer };
  const { outcome } = await sit(commonGround, { ...setup, store });
  expect([outcome.rounds.length, outcome.agreement.people, outcome.smallGroups.length]).toEqual([2, 6, 2]);
  for (let kept = seats.length + 1; kept < store.entries.length; kept += 7) {
    const resumed = await sit(commonGround, { ...setup, store: memoryStore(store.entries.slice(0, kept)) });
    expect(resumed.outcome).toEqual(outcome);
  }
});

it.each(["before", "review"])("builds no draft from an opinion that is removed during %s", async (step) => {
  const room = await groundRoom({
    more: [FACILITATOR],
    settings: { items: 5 },
    draft: step === "before" ? `${TREES} ${BINS}` : BINS,
  });
  await room.opine();
  await room.close("opinions");
  await room.open("before");
  if (step === "review") await room.close("before");
  await room.open(step);
  for (const answer of room.record.all("answered").filter(({ content }) => content.value === VIEWS.ann))
    await room.act("moderated", { answer: idOf(answer), state: "removed", reason: "Abuse." });
  await room.close(step);
  if (step === "before") await room.close("review");
  const labels = (await room.options()).map(({ label }) => label).join();
  expect(labels).toContain("bins");
  expect(labels).not.toMatch(/oak|swings/);
  await room.stop();
});

it("leaves out of a rewrite the words that it kept from an opinion that was since removed", async () => {
  const room = await groundRoom({ settings: { rounds: 2 }, draft: BINS });
  await room.opine();
  await room.close("opinions");
  await room.vote((text) => (text.includes("oak") ? 4 : 1));
  const { initial } = (await room.sight("eve", "improve")).ask.form.fields.rewrite;
  await room.answer("eve", "improve", { response: "rewrite", critique: null, rewrite: `${initial} ${OWN}` });
  for (const answer of room.record.all("answered").filter(({ content }) => content.value === VIEWS.ann))
    await room.act("moderated", { answer: idOf(answer), state: "removed", reason: "Abuse." });
  await room.close("improve");
  const { form } = (await room.open("ballot")).content;
  const rewritten = room.record.spell(form).fields.ratings.options.find(({ label }) => label.includes(OWN));
  expect(rewritten.label).not.toContain("oak");
  expect(JSON.stringify(forPages(room.record).spell(form))).not.toContain("oak");
  await room.stop();
});
