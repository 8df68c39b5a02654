import { describe, expect, it } from "vitest";
import { z } from "zod";
import { CHAIR, committee, MEDIATOR, PROPOSAL, seated } from "../../../test/committee.ts";
import { fakeModel, promptOf, sit } from "../../../test/table.ts";
import { modelAgent } from "../../agents/agent.ts";
import { ModelError } from "../../core/errors.ts";
import { idOf } from "../../core/events.ts";
import { RecordIndex } from "../../core/record.ts";
import { adopt } from "./adopt.ts";

const FOUR = ["ann", "bob", "cy", "di"];
const fee = (euros) => PROPOSAL.replace("10", String(euros));
const ALL_FOR = { ann: "for", bob: "for", cy: "for", di: "for" };
const remove = (room, item, step = "adopt/version-1") =>
  room.act("moderated", {
    answer: idOf({ type: "answered", step, key: "review", item }),
    state: "removed",
    reason: "Rude.",
  });

describe("a review", () => {
  it("tells everyone the rules first, and adopts by consensus with a quorum and no objection", async () => {
    const room = await committee(FOUR, { supermajority: "2/3", reviewDays: 2 });
    const { view, ask } = await room.sight("di", "review");
    expect(Object.fromEntries(view.heard()[0].parts[0].rows)).toMatchObject({
      Quorum: "3 of 4",
      Supermajority: "At least 2 in 3",
      "Review period": "2 days",
    });
    expect((await room.open("review")).content.minutes).toBe(2880);
    expect(ask.form.fields.amendment.fields.text.initial).toBe(PROPOSAL);
    await expect(room.post("ann", "position", { stand: "object" })).rejects.toThrow("reason");
    await room.agree("ann");
    await room.stand("bob", "comment");
    await room.stand("cy", "aside");
    await room.close("review");
    expect(await room.outcome()).toMatchObject({ result: "consensus", text: PROPOSAL, vote: null });
  });

  it.each(["absent", "consent", "against"])("adopts nothing if nobody answers, with silence as %s", async (silence) => {
    const room = await committee(FOUR, { silence, quorum: "1" });
    await room.close("review");
    await room.vote("vote", {});
    expect(await room.outcome()).toMatchObject({ result: "no-quorum", text: null });
  });

  it("goes to a vote without a quorum, unless silence is consent", async () => {
    const [strict, lazy] = [await committee(FOUR), await committee(FOUR, { silence: "consent" })];
    for (const room of [strict, lazy]) {
      await room.agree("ann");
      await room.close("review");
    }
    await strict.vote("vote", ALL_FOR);
    expect([(await strict.outcome()).result, (await lazy.outcome()).result]).toEqual(["carried", "consensus"]);
  });
});

describe("who counts", () => {
  it("is never an observer, an agent, a latecomer, or the facilitator in an agent's chair", async () => {
    const room = await committee(
      ["ann", "bob", { id: "obs", traits: { standing: "observer" } }, { id: "bot", kind: "script" }, CHAIR],
      { quorum: "2" },
    );
    await room.until(() => room.record.all("answered").length === 1);
    await room.join("late");
    await room.act("reseated", { seat: "bot", taken: true });
    for (const seat of ["obs", "bot", "late", "facilitator"]) {
      await expect(room.stand(seat, "object")).rejects.toThrow("not yours");
      await expect(room.amend(seat, fee(1))).rejects.toThrow("not yours");
    }
    await room.post("obs", "remark", "Too dear.");
    await room.post("late", "remark", "Hello.");
    await room.agree("ann");
    await room.close("review");
    expect((await room.open("vote/ballot")).seats).toEqual(["ann", "bob"]);
    await room.vote("vote", { ann: "for" });
    const { result, versions } = await room.outcome();
    expect(result).toBe("no-quorum");
    expect(versions[0].remarks.map(({ seat, source }) => `${seat} ${source}`)).toEqual([
      "obs person",
      "late person",
      "bot script",
    ]);
  });

  it("is not a model that answers in a person's seat", async () => {
    const { outcome } = await sit(adopt, { store: seated(FOUR), answer: modelAgent, settings: { proposal: PROPOSAL } });
    expect(outcome).toMatchObject({ result: "no-quorum", objections: [], vote: { silent: 4 } });
  });

  it("is an alternate only where their voter is silent", async () => {
    const alternate = (id, voter) => ({ id, traits: { "alternate for": voter } });
    const room = await committee(["ann", "bob", alternate("al", "ann"), alternate("bo", "bob")], { quorum: "2" });
    await room.stand("al", "object");
    await room.agree("ann");
    await room.stand("bo", "object");
    await room.close("review");
    await room.answer("bo", "fate", "sustained");
    await room.vote("vote", { al: "against", ann: "for", bo: "for" });
    const { objections, vote } = await room.outcome();
    expect(objections.map(({ seat }) => seat)).toEqual(["bo"]);
    expect(vote).toMatchObject({ for: 2, against: 0, isCarried: true });
  });
});

describe("an objection", () => {
  it.each([
    ["resolved", "consensus"],
    ["minuted", "consensus"],
    ["sustained", "carried"],
    ["unanswered", "carried"],
  ])("that is %s leads to %s", async (fate, result) => {
    const room = await committee([...FOUR, CHAIR]);
    await room.agree("ann", "bob", "cy");
    await room.stand("di", "object");
    await room.close("review");
    expect((await room.open("fate")).seats).toEqual(["di"]);
    await (fate === "unanswered" ? room.close("fate") : room.answer("di", "fate", fate));
    if (result === "carried") await room.vote("vote", { ...ALL_FOR, di: "against" });
    expect(await room.outcome()).toMatchObject({ result, objections: [{ fate, reason: "It costs too much." }] });
  });

  it("outlives a change to the text unless its author takes another position", async () => {
    const room = await committee(FOUR, { quorum: "2" });
    for (const seat of ["bob", "cy", "di"]) await room.stand(seat, "object");
    await room.amend("ann", fee(5));
    await room.close("review");
    await room.vote("amendment-1", ALL_FOR);
    const { ask } = await room.sight("di", "version-2/review");
    expect(ask.show[1]).toMatchObject({ kind: "difference", before: PROPOSAL, after: fee(5) });
    await room.agree("ann", "bob");
    await room.stand("cy", "object", "Still too much.");
    await room.close("review");
    await room.answer("cy", "fate", "minuted");
    await room.close("fate");
    await room.vote("vote", { ann: "for", bob: "for", di: "against" });
    const { result, objections, versions } = await room.outcome();
    expect(objections.map(({ seat, version, fate }) => `${seat} ${version} ${fate}`)).toEqual([
      "bob 1 resolved",
      "cy 1 renewed",
      "di 1 unanswered",
      "cy 2 minuted",
    ]);
    expect([result, versions[1].attendance.present]).toEqual(["rejected", 3]);
  });

  it("stands when the chair removes its words", async () => {
    const room = await committee([...FOUR, CHAIR]);
    await room.agree("ann", "bob", "cy");
    await remove(room, await room.stand("di", "object", "You fools."));
    await room.close("review");
    await room.answer("di", "fate", "minuted");
    expect((await room.outcome()).objections).toMatchObject([{ seat: "di", reason: "The chair removed these words." }]);
  });
});

describe("amendments", () => {
  it("merge where they touch different sentences, and one that clashes with a carried one falls", async () => {
    const room = await committee(FOUR);
    await room.agree(...FOUR);
    await room.amend("ann", fee(7));
    await room.amend("bob", fee(5));
    await room.amend("cy", PROPOSAL.replace("euros", "pounds"));
    await room.amend("di", PROPOSAL.replace("monthly", "weekly"));
    await room.close("review");
    await room.vote("amendment-4", ALL_FOR);
    await room.vote("amendment-1", { ann: "for", bob: "against", cy: "for", di: "against" });
    const merged = fee(5).replace("monthly", "weekly");
    expect((await room.sight("ann", "amendment-2/ballot")).ask.show[0].after).toBe(merged);
    expect((await room.sight("ann", "amendment-2/ballot")).ask.show.filter(({ notice }) => notice)).toMatchObject([
      { title: expect.stringContaining("Amendment 3 is waiting"), after: expect.stringContaining("pounds") },
    ]);
    await room.vote("amendment-2", ALL_FOR);
    expect(JSON.stringify((await room.sight("cy", "review")).view.heard())).toContain("It falls");
    await room.close("review");
    await room.vote("vote", ALL_FOR);
    const { text, versions } = await room.outcome();
    expect(text).toBe(merged);
    expect(versions[0].amendments.map(({ fate, fellTo }) => [fate, fellTo])).toEqual([
      ["lost", null],
      ["carried", null],
      ["fell", 2],
      ["carried", null],
    ]);
    expect(versions[1].positions).toEqual([]);
  });

  it("are taken furthest first if so set, and leave positions standing if none is carried", async () => {
    const room = await committee(FOUR, { order: "furthest" });
    await room.agree(...FOUR);
    await room.amend("ann", fee(7));
    await room.amend("bob", PROPOSAL.replace("The fee is 10 euros.", "Membership costs nothing at all."));
    await room.amend("cy", fee(7));
    await room.close("review");
    await room.vote("amendment-1", { bob: "for" });
    await room.vote("amendment-2", { ann: "for", bob: "against", cy: "against" });
    const { result, versions } = await room.outcome();
    expect(result).toBe("consensus");
    expect(versions[0].amendments.map(({ seat, fate }) => `${seat} ${fate}`)).toEqual([
      "bob no-quorum",
      "ann lost",
      "cy fell",
    ]);
  });

  it("are not put if withdrawn, removed or empty, and are not taken in the last round", async () => {
    const room = await committee([...FOUR, CHAIR], { rounds: 2 });
    await room.post("ann", "withdrawal", "withdraw", await room.amend("ann", fee(1)));
    await remove(room, await room.amend("bob", fee(2)));
    await room.amend("cy", `${PROPOSAL}\n`);
    await room.amend("di", fee(4));
    await room.close("review");
    await room.vote("amendment-1", ALL_FOR);
    await expect(room.amend("ann", fee(1))).rejects.toThrow("not yours");
    await room.agree(...FOUR);
    await room.close("review");
    expect(await room.outcome()).toMatchObject({ result: "consensus", text: fee(4) });
  });
});

describe("the mediator", () => {
  const suggestionIn = (room) => room.until(() => room.record.all("answered").find(({ seat }) => seat === "mediator"));

  it("suggests wording for an objection, which becomes an amendment only if a member moves it", async () => {
    const answer = () => ({ passage: "1", wording: "The fee is waived on request." });
    const room = await committee([...FOUR, MEDIATOR], {}, { answer });
    await room.stand("di", "object");
    await room.post("bob", "taking-up", "move", (await suggestionIn(room)).item);
    await room.close("review");
    await room.vote("amendment-1", ALL_FOR);
    await room.agree(...FOUR);
    await room.close("review");
    const { text, versions } = await room.outcome();
    expect(text).toBe(PROPOSAL.replace("10 euros", "waived on request"));
    expect(versions[0].amendments).toMatchObject([{ seat: "bob", suggestedBy: "model" }]);
    expect(versions[0].suggestions).toMatchObject([
      { to: "di", isTakenUp: true, source: "model", passage: "The fee is 10 euros." },
    ]);
  });

  it("offers no wording that only echoes the objection", async () => {
    const room = await committee(
      [...FOUR, MEDIATOR],
      {},
      {
        answer: modelAgent,
        model: fakeModel({ write: () => JSON.stringify({ passage: "B", wording: "It costs too much." }) }),
      },
    );
    await room.stand("di", "object");
    expect((await suggestionIn(room)).content).toEqual({ failure: "It repeats the objection." });
    await room.stop();
  });

  it("reads the objection, and holds nothing up when its model fails", async () => {
    const model = fakeModel({ write: () => Promise.reject(new ModelError("failed", "Down.")) });
    const room = await committee([...FOUR, MEDIATOR], {}, { answer: modelAgent, model });
    await room.agree("ann", "bob");
    await room.stand("di", "object");
    await suggestionIn(room);
    await room.close("review");
    await room.answer("di", "fate", "resolved");
    expect((await room.outcome()).result).toBe("consensus");
    expect(promptOf(model.requests[0])).toContain("It costs too much.");
  });
});

it("a minuted position counts once its member confirms it, and their latest word wins", async () => {
  const room = await committee([...FOUR, "ed", CHAIR]);
  const confirm = async (seat, stand, answer = "confirm") =>
    room.post(seat, "confirmation", answer, await room.minute(seat, stand));
  const unanswered = await room.minute("ann", "agree");
  await expect(room.post("bob", "confirmation", "confirm", unanswered)).rejects.toThrow("not yours");
  await confirm("bob", "object", "deny");
  await confirm("cy", "object");
  await room.agree("cy");
  await room.stand("di", "object");
  await confirm("di", "aside");
  await confirm("ed", "agree");
  const owes = async (seat) => (await room.offers(seat, "review", "position"))[0].owed;
  expect([await owes("ann"), await owes("bob"), await owes("ed")]).toEqual([true, true, false]);
  await room.close("review");
  const { result, versions } = await room.outcome();
  expect(result).toBe("consensus");
  expect(versions[0].positions.map(({ seat, stand, isMinuted }) => `${seat} ${stand} ${isMinuted}`)).toEqual([
    "cy agree false",
    "di aside true",
    "ed agree true",
  ]);
  expect(versions[0].unconfirmed.map(({ seat, isDenied }) => `${seat} ${isDenied}`)).toEqual(["ann false", "bob true"]);
});

it("a secret vote leaves the same record, but for its sealed ballots, whoever voted which way", async () => {
  const roster = FOUR.map((id, index) => ({ id, traits: { organisation: ["Acme", " ACME", "Bolt", "Cog"][index] } }));
  const held = async (ballots) => {
    const room = await committee(roster, { ballots: "secret", perOrganisation: true, quorum: "2" });
    await room.close("review");
    await room.vote("vote", ballots);
    const { record } = await room.done;
    const answers = record.all("answered");
    expect(answers.every(({ secret, seat, audience }) => secret && audience.join() === seat)).toBe(true);
    return record.events.filter(({ type }) => type !== "answered").map(({ content }) => content);
  };
  const split = await held({ ann: "for", bob: "against", cy: "for", di: "against" });
  expect(split.at(-1).outcome.vote).toMatchObject({ for: 1, against: 1, abstain: 1, of: 3, ballots: null });
  expect(await held({ ann: "against", cy: "abstain", di: "for" })).toEqual(split);
});

describe("settings", () => {
  const misfitsOf = async (roster, given = {}) => {
    const record = await RecordIndex.of(seated(roster).read());
    const settings = adopt.settings.parse({ proposal: PROPOSAL, ...given });
    return adopt.misfits(settings, record.members, {}, record).map(({ cause }) => cause);
  };

  it("are refused with a roster that cannot decide", async () => {
    const acme = FOUR.map((id) => ({ id, traits: { Organization: "Acme" } }));
    expect(await misfitsOf(acme, { quorum: 4 })).toEqual([]);
    expect((await misfitsOf(acme, { quorum: 2, perOrganisation: true }))[0]).toContain("only 1 vote");
    const watchers = [
      { id: "obs", traits: { standing: "Observer" } },
      { id: "bot", kind: "model" },
    ];
    expect((await misfitsOf(watchers))[0]).toContain("no voters");
    const muddled = [
      "ann",
      { id: "al", traits: { "alternate for": "al" } },
      { id: "x", traits: { standing: "guest" } },
    ];
    expect(await misfitsOf(muddled)).toEqual([
      expect.stringContaining("not a voter"),
      expect.stringContaining("guest"),
    ]);
    expect(await (await committee(watchers)).outcome()).toMatchObject({ result: "no-voters" });
  });

  it("give no vote to someone off the roster once voters are named", async () => {
    const roster = [{ id: "ann", traits: { standing: "voter" } }, "passer-by"];
    expect((await misfitsOf(roster, { quorum: 2 }))[0]).toContain("only 1 vote");
  });

  it.each([{ supermajority: "1/2" }, { supermajority: 75 }, { quorum: 0 }, { quorum: "most" }, { proposal: " " }])(
    "refuse %j",
    (given) => expect(adopt.settings.safeParse({ proposal: PROPOSAL, ...given }).success).toBe(false),
  );

  it("make a flat form, with a title and a default for each but the proposal", () => {
    const { properties, required } = z.toJSONSchema(adopt.settings, { io: "input" });
    expect(required).toEqual(["proposal"]);
    for (const [name, field] of Object.entries(properties)) {
      expect([name, field.type, field.title, field.description, field.default ?? required[0]]).not.toContain(undefined);
      if (name !== "proposal") expect(field).toHaveProperty("default");
    }
  });
});
