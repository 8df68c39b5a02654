import { describe, expect, it } from "vitest";
import { floor, people } from "../../test/floor.ts";
import { fakeModel, memoryStore, sit } from "../../test/table.ts";
import { modelAgent } from "../agents/agent.ts";
import { personsAnswer } from "./answering.ts";
import { checkAnswer } from "./answers.ts";
import { idOf } from "./events.ts";
import { choice, fields, text } from "./forms.ts";
import type { Table } from "./procedure.ts";

const poll = async (table: Table) => {
  const { answers, failed } = await table.askAll("poll", table.members, choice(["yes", "no"]));
  return [...answers.map(({ seat, value, source }) => `${seat.id} ${value} ${source}`), ...failed.map((f) => f.reason)];
};

describe("an ask in a room", () => {
  it("closes when everyone has answered, and takes each person's last answer", async () => {
    const room = await floor(poll, { seats: [...people("ann", "bob"), "bot"], answer: () => "no" });
    await room.answer("ann", "poll", "yes");
    await room.answer("ann", "poll", "no");
    await room.answer("bob", "poll", "yes");
    expect((await room.done).outcome).toEqual(["ann no person", "bob yes person", "bot no script"]);
  });

  it("gives no default to someone who had not answered at the close, and refuses them after it", async () => {
    const room = await floor(poll, { seats: people("ann", "bob") });
    const asked = await room.open("poll");
    await room.answer("ann", "poll", "yes");
    await room.close("poll");
    const late = personsAnswer(room.record, asked, room.record.members[1], { value: "no", request: "late" });
    expect(await room.submit(late)).toEqual([{ refused: "closed" }]);
    expect((await room.done).outcome).toEqual(["ann yes person", "No answer."]);
  });

  it("keeps answers that came while no driver ran", async () => {
    const first = await floor(poll, { seats: people("ann", "bob") });
    await first.answer("ann", "poll", "yes");
    const asked = await first.open("poll");
    await first.stop();
    await first.submit(personsAnswer(first.record, asked, first.record.members[1], { value: "no", request: "r" }));
    const second = await floor(poll, { store: first.store });
    expect((await second.done).outcome).toEqual(["ann yes person", "bob no person"]);
  });

  it("calls an agent off while paused, and lets the facilitator take its chair", async () => {
    const model = fakeModel();
    let [calls, calledOff] = [0, 0];
    model.write = (_, signal) =>
      new Promise((_, reject) => {
        calls++;
        signal.addEventListener("abort", () => {
          calledOff++;
          reject(signal.reason);
        });
      });
    const room = await floor(async (table) => table.ask("draft", table.chair("mediator"), text("Draft.")), {
      seats: [{ id: "m", role: "mediator", kind: "model" }],
      answer: modelAgent,
      model,
    });
    await room.until(() => calls === 1);
    await room.act("paused", { paused: true });
    await room.until(() => calledOff === 1);
    // Any news makes the driver look again at what is due.
    await room.act("reminded", {});
    await room.open("draft");
    expect(calls).toBe(1);
    await room.act("paused", { paused: false });
    await room.until(() => calls === 2);
    await room.act("reseated", { seat: "m", taken: true });
    await room.answer("m", "draft", "Mine.");
    expect((await room.done).outcome).toMatchObject({ value: "Mine.", source: "person" });
  });

  it("shows a person their own proxy's answer, and nobody else's", async () => {
    const room = await floor(
      async (table) => {
        const proxies = table.members.map(({ id }) => table.seat(id, { name: id, role: "proxy", speaksFor: id }));
        await table.askAll("guess", proxies, choice(["ann", "bob"]));
        await table.askAll("poll", table.members, choice(["ann", "bob"]), { estimate: "guess" });
      },
      { seats: people("ann", "bob"), answer: (_, view) => view.seat.speaksFor },
    );
    expect((await room.sight("bob", "poll")).ask.estimate).toEqual(["bob"]);
    expect((await room.sight("ann", "poll")).ask.estimate).toEqual(["ann"]);
    await room.stop();
  });
});

const listening =
  (vetted = false) =>
  async (table: Table) => {
    const heard = await table.collect("talk", {
      statement: { form: text("Say."), most: 2, heardBy: "all", final: true, anonymous: true, vetted },
      vote: { form: choice(["agree", "disagree"]), about: "statement", crowd: true },
    });
    const votes = new Map();
    for await (const { seat, about, value } of heard.crowd("vote")) votes.set(`${seat} ${about}`, value[0]);
    return {
      said: heard.entries("statement").map(({ value }) => value),
      withheld: heard.withheld("statement").map(({ value, state }) => `${value} ${state}`),
      votes: [...votes.values()],
    };
  };

describe("a collection", () => {
  it("takes entries from people who join late, and keeps a crowd's out of the index", async () => {
    const room = await floor(listening(), { seats: people("ann") });
    const { item } = await room.answer("ann", "talk", "More trees.", { kind: "statement" });
    await room.join("bob");
    await room.answer("bob", "talk", "agree", { kind: "vote", about: item });
    await room.answer("bob", "talk", "disagree", { kind: "vote", about: item });
    expect(await room.entries("bob", "talk")).toMatchObject([{ value: "More trees.", speaker: { id: "", name: "" } }]);
    await room.close("talk");
    const { outcome, record } = await room.done;
    expect(outcome).toEqual({ said: ["More trees."], withheld: [], votes: ["disagree"] });
    expect(record.all("answered")).toHaveLength(1);
  });

  it("counts a repeated request once, and holds a seat to its share and to what is final", async () => {
    const room = await floor(listening(), { seats: people("ann") });
    const send = (value, wanted) => room.answer("ann", "talk", value, { kind: "statement", ...wanted });
    const { item } = await send("One.", { request: "a" });
    expect((await send("One.", { request: "a" })).receipt).toMatchObject({ refused: "repeat" });
    await expect(send("Other.", { item })).rejects.toThrow("cannot be changed");
    await send("Two.");
    await expect(send("Three.")).rejects.toThrow("at most 2");
    await expect(send("x", { kind: "constructor" })).rejects.toThrow("not yours");
    await room.stop();
  });

  it("shows a vetted entry to its author alone until it is accepted, and ignores rulings after the close", async () => {
    const room = await floor(listening(true), { seats: people("ann", "bob") });
    const post = async (value) => (await room.answer("ann", "talk", value, { kind: "statement" })).item;
    const [one] = [await post("One."), await post("Two.")];
    expect(await room.entries("bob", "talk")).toEqual([]);
    expect(await room.entries("ann", "talk")).toHaveLength(2);
    await expect(room.answer("bob", "talk", "agree", { kind: "vote", about: one })).rejects.toThrow("not yours");
    const answer = idOf({ type: "answered", step: "main", key: "talk", item: one });
    await room.act("moderated", { answer, state: "shown", reason: "" });
    await room.stop();
    await room.submit({ type: "closed", step: "main", key: "talk", audience: [], content: {} });
    await room.act("moderated", { answer, state: "removed", reason: "Late." });
    const { outcome } = await (await floor(listening(true), { store: room.store })).done;
    expect(outcome).toMatchObject({ said: ["One."], withheld: ["Two. waiting"] });
  });

  it("keeps a thread to those in it, and lets a response lapse when what it answers changes", async () => {
    const room = await floor(
      async (table) => {
        const mediator = table.chair("mediator");
        const heard = await table.collect("review", {
          position: { form: choice(["agree", "object"]), heardBy: [mediator] },
          advice: {
            form: text("Advise."),
            about: "position",
            when: { is: ["object"] },
            by: [mediator],
            toAuthor: true,
          },
          reply: { form: text("Reply."), about: "advice", by: "author" },
        });
        return [heard.entries("advice").length, heard.entries("reply").map(({ value }) => value)];
      },
      { seats: [...people("ann", "bob"), { id: "m", role: "mediator" }], answer: (ask) => `On ${ask.show[0].text}.` },
    );
    const advised = async (count) => {
      await room.answer("ann", "review", "object", { kind: "position" });
      await room.until(() => room.record.all("answered").filter(({ seat }) => seat === "m").length === count);
      return (await room.offers("ann", "review", "reply")).map(({ about }) => about);
    };
    await room.answer("bob", "review", "agree", { kind: "position" });
    const [first] = await advised(1);
    expect((await room.entries("ann", "review")).map(({ value }) => value)).toEqual([["object"], "On object."]);
    expect((await room.entries("bob", "review")).map(({ value }) => value)).toEqual([["agree"]]);
    await expect(room.answer("bob", "review", "Hm.", { kind: "reply", about: first })).rejects.toThrow("not yours");
    await room.answer("ann", "review", "Old.", { kind: "reply", about: first });
    const [second, ...others] = await advised(2);
    expect(others).toEqual([]);
    await room.answer("ann", "review", "New.", { kind: "reply", about: second });
    await room.close("review");
    expect((await room.done).outcome).toEqual([1, ["New."]]);
  });

  it("lets a person who takes an agent's chair give the entry that the agent failed at", async () => {
    const room = await floor(
      async (table) => {
        const advice = { form: text("Advise."), by: [table.chair("mediator")], final: true };
        return (await table.collect("review", { advice })).entries("advice").map(({ value }) => value);
      },
      { seats: [...people("ann"), { id: "m", role: "mediator" }], answer: () => "" },
    );
    await room.until(() => room.record.all("answered").length === 1);
    expect(await room.offers("m", "review", "advice")).toEqual([]);
    await room.act("reseated", { seat: "m", taken: true });
    expect(await room.offers("m", "review", "advice")).toMatchObject([{ given: undefined, owed: true }]);
    await room.answer("m", "review", "Mine.", { kind: "advice" });
    await room.close("review");
    expect((await room.done).outcome).toEqual(["Mine."]);
  });

  it("runs with agents alone, and resumes from any event to the same outcome", async () => {
    const store = memoryStore();
    const setup = { answer: modelAgent, seats: ["a", "b", "c"] };
    const { outcome } = await sit(listening(), { ...setup, store });
    expect([outcome.said.length, outcome.votes.length]).toEqual([3, 9]);
    for (let kept = 4; kept < store.entries.length; kept++) {
      const resumed = await sit(listening(), { ...setup, store: memoryStore(store.entries.slice(0, kept)) });
      expect(resumed.outcome).toEqual(outcome);
    }
  });
});

it("a field that depends on a choice is needed after that choice, and null otherwise", () => {
  const form = fields(
    { stand: choice(["agree", "object"]), why: text("Why?") },
    { why: { field: "stand", is: ["object"] } },
  );
  expect(checkAnswer(form, { stand: "agree", why: "Ignored." })).toEqual({ stand: ["agree"], why: null });
  expect(() => checkAnswer(form, { stand: "object" })).toThrow("why: Write some text.");
  expect(() => fields({ why: text("Why?") }, { why: { field: "stand", is: [] } })).toThrow("not a choice");
});
