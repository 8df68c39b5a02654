import { describe, expect, it } from "vitest";
import { eventsIn, without } from "../../../test/erasing.ts";
import { floor, people } from "../../../test/floor.ts";
import { memoryStore, sit } from "../../../test/table.ts";
import { modelAgent } from "../../agents/agent.ts";
import { followAgenda } from "../../run/agenda.ts";
import { companyOf } from "../../run/estimate.ts";
import { givenBy } from "../../store/given.ts";
import { personsAnswer } from "../answering.ts";
import { idOf } from "../events.ts";
import { pastOf } from "../fork.ts";
import { choice, text } from "../forms.ts";
import { Journal } from "../journal.ts";
import { RecordIndex } from "../record.ts";
import { entryFor } from "../store.ts";
import { drive } from "../table.ts";
import { excerpt } from "../words.ts";

const seats = people("ann", "bob", "cy").map((seat) => ({ ...seat, name: `${seat.id}-name` }));
const WORDS = "Plant a zqx tree by the pond.";
const yesOrNo = choice(["yes", "no"]);
const bytesOf = (store) => JSON.stringify(store.entries);
const votesIn = ({ answers }) => answers.map(({ seat, value }) => `${seat.id} ${value}`);

/** Stops the room, erases someone, and opens it again. */
async function erasing(room, procedure, seat = "ann") {
  await room.stop();
  return floor(procedure, { store: await without(room.store, seat) });
}

describe("a room from which someone is erased", () => {
  it("keeps an open ask and its answers, and no longer waits for them", async () => {
    const procedure = async (table) => votesIn(await table.askAll("vote", table.members, yesOrNo));
    const first = await floor(procedure, { seats });
    await first.answer("bob", "vote", "no");
    const room = await erasing(first, procedure);
    await room.answer("cy", "vote", "yes");
    expect((await room.done).outcome).toEqual(["bob no", "cy yes"]);
    expect(room.record.all("undone")).toEqual([]);
  });

  it("keeps an open collection, without their posts and votes, and takes nothing more from them", async () => {
    const procedure = async (table) => {
      const heard = await table.collect("talk", {
        idea: { form: text("Idea?"), heardBy: "all", final: true, optional: true },
        vote: { form: yesOrNo, about: "idea", crowd: true },
      });
      const votes = [];
      for await (const { seat } of heard.crowd("vote")) votes.push(seat);
      return { ideas: heard.entries("idea").map(({ value }) => value), votes };
    };
    const first = await floor(procedure, { seats });
    await first.answer("ann", "talk", WORDS, { kind: "idea" });
    const { item: about } = await first.answer("bob", "talk", "Swings.", { kind: "idea" });
    for (const seat of ["ann", "cy"]) await first.answer(seat, "talk", "yes", { kind: "vote", about });
    const sending = { kind: "vote", about, value: "no", request: "late" };
    const late = personsAnswer(first.record, await first.open("talk"), first.record.seats.get("ann"), sending);
    const room = await erasing(first, procedure);
    expect(await room.submit(late)).toEqual([{ refused: "closed" }]);
    await room.close("talk");
    expect((await room.done).outcome).toEqual({ ideas: ["Swings."], votes: ["cy"] });
    expect(bytesOf(room.store)).not.toMatch(/zqx|ann-name/);
  });

  const ideasThenVotes = async (table) => {
    const ideas = await table.askAll("idea", table.members, text("Idea?"));
    const before = await table.askAll("before", table.members, yesOrNo);
    const options = ideas.answers.map(({ seat, quote }) => ({ id: seat.id, label: quote }));
    return [before, await table.askAll("pick", table.members, choice(options))].map(votesIn);
  };
  async function atThePick() {
    const room = await floor(ideasThenVotes, { seats });
    for (const { id } of seats) await room.answer(id, "idea", id === "ann" ? WORDS : `${id}'s idea`);
    for (const { id } of seats) await room.answer(id, "before", "yes");
    await room.answer("bob", "pick", "ann");
    return room;
  }

  it("asks again what showed their words, and keeps the closed ballot that did not", async () => {
    const first = await atThePick();
    const late = personsAnswer(first.record, await first.open("pick"), first.record.seats.get("cy"), {
      value: "ann",
      request: "late",
    });
    const room = await erasing(first, ideasThenVotes);
    await room.until(() => room.record.find("asked", "main", "pick", "ann")?.take);
    await room.submit(late);
    expect(room.record.all("answered").filter(({ key }) => key === "pick")).toEqual([]);
    expect((await room.sight("bob", "pick")).ask.form.options.map(({ id }) => id)).toEqual(["bob", "cy"]);
    for (const id of ["bob", "cy"]) await room.answer(id, "pick", "cy");
    expect((await room.done).outcome).toEqual([
      ["bob yes", "cy yes"],
      ["bob cy", "cy cy"],
    ]);
  });

  it("can lose a second person while it is mending", async () => {
    const second = await erasing(await atThePick(), ideasThenVotes);
    await second.until(() => second.record.find("asked", "main", "pick", "ann")?.take);
    await second.answer("cy", "pick", "bob");
    const room = await erasing(second, ideasThenVotes, "bob");
    await room.until(() => room.record.find("asked", "main", "pick", "ann")?.take === 2);
    await room.answer("cy", "pick", "cy");
    expect((await room.done).outcome).toEqual([["cy yes"], ["cy cy"]]);
    expect(bytesOf(room.store)).not.toContain("bob's idea");
  });

  it("keeps the answers to an ask that is now put to fewer seats", async () => {
    const procedure = async (table) => {
      const { answers } = await table.askAll("idea", table.members, text("Idea?"));
      const writers = answers.map(({ seat }) => seat);
      const closed = await table.askAll("closed", writers, yesOrNo);
      return [closed, await table.askAll("open", writers, yesOrNo)].map(votesIn);
    };
    const first = await floor(procedure, { seats });
    for (const { id } of seats) await first.answer(id, "idea", WORDS);
    for (const id of ["ann", "bob"]) await first.answer(id, "closed", "yes");
    await first.close("closed");
    await first.answer("bob", "open", "no");
    const room = await erasing(first, procedure);
    await room.until(() => room.record.find("asked", "main", "open", "bob"));
    await room.answer("cy", "open", "yes");
    expect((await room.done).outcome).toEqual([["bob yes"], ["bob no", "cy yes"]]);
  });

  it("lets a finished tally stand and be told once, even where the step around it starts again", async () => {
    const procedure = async (table) => {
      const { answers } = await table.askAll("idea", table.members, text("Idea?"));
      await table.ask("look", table.members[1], yesOrNo, {
        show: answers.map(({ quote }) => ({ kind: "text", text: quote })),
      });
      const yes = await table.step("poll", async (inner) => {
        const count = votesIn(await inner.askAll("ballot", inner.members, yesOrNo)).length;
        inner.tell("count", `${count} voted.`);
        return count;
      });
      return table.step("after", async (inner) => {
        await inner.ask("last", table.members[1], yesOrNo);
        return { yes, members: await inner.step("new", async ({ members }) => members.map(({ id }) => id)) };
      });
    };
    const first = await floor(procedure, { seats });
    for (const { id } of seats) await first.answer(id, "idea", `${id} says so`);
    await first.answer("bob", "look", "yes");
    for (const { id } of seats) await first.answer(id, "ballot", "yes");
    await first.open("last");
    const room = await erasing(first, procedure);
    await room.answer("bob", "look", "yes");
    await room.answer("bob", "last", "yes");
    expect((await room.done).outcome).toEqual({ yes: 3, members: ["bob", "cy"] });
    const told = (await eventsIn(room.store)).filter(({ type }) => type === "told");
    expect(told.map(({ content }) => content.parts[0].text)).toEqual(["3 voted."]);
  });

  describe("and which is set back", () => {
    const procedure = (isChanged) => async (table) => {
      const { answers } = await table.askAll("idea", table.members, text("Idea?"));
      const show = answers.map(({ quote }) => ({ kind: "text", text: quote }));
      await table.ask("look", table.members[1], yesOrNo, { show });
      const form = choice(["yes", "no"], { prompt: isChanged ? `Of ${answers.length}?` : "Well?" });
      return table.step("end", async (inner) => votesIn(await inner.askAll("last", inner.members, form)));
    };
    async function setBack(steps) {
      const first = await floor(steps, { seats: [...seats, ...people("dee")] });
      for (const id of ["ann", "bob", "cy", "dee"]) await first.answer(id, "idea", `${id} says so`);
      await first.answer("bob", "look", "yes");
      await first.answer("bob", "last", "no");
      const last = await first.open("last");
      await first.act("deadline", { ask: idOf(last), at: "2030-01-01T00:00:00.000Z" });
      const late = personsAnswer(first.record, last, first.record.seats.get("cy"), { value: "no", request: "late" });
      const second = await erasing(first, steps);
      await second.open("look");
      await second.submit(late);
      expect([...second.record.openAsks.values()].map(({ key }) => key)).toEqual(["look"]);
      expect(second.record.all("answered").filter(({ key }) => key === "last")).toEqual([]);
      await second.stop();
      const room = await floor(steps, { store: second.store });
      await room.answer("bob", "look", "yes");
      await room.open("last");
      expect(room.record.standing.deadlines.size).toBe(0);
      return room;
    }

    it("suspends a later ask, and brings it back with its answers", async () => {
      const room = await setBack(procedure(false));
      await room.answer("dee", "last", "yes");
      expect((await room.done).outcome).toEqual(["bob no", "cy no", "dee yes"]);
    });

    it("carries no answer over if the suspended ask has changed", async () => {
      const room = await setBack(procedure(true));
      await room.answer("dee", "last", "yes");
      await room.close("last");
      expect((await room.done).outcome).toEqual(["dee yes"]);
    });
  });

  it("does not shift a later joiner into a step that had started", async () => {
    const procedure = async (table) => {
      await table.ask("wait", table.members[1], yesOrNo);
      return table.members.map(({ name }) => name);
    };
    const first = await floor(procedure, { seats });
    await first.open("wait");
    await first.join("dee");
    const room = await erasing(first, procedure);
    await room.answer("bob", "wait", "yes");
    expect((await room.done).outcome).toEqual(["[erased]", "bob-name", "cy-name"]);
  });

  it("loses their earlier versions, and what the moderator said about them", async () => {
    const procedure = (table) => table.askAll("idea", table.members, text("Idea?"), { heardBy: "all" });
    const room = await floor(procedure, { seats });
    await room.answer("ann", "idea", WORDS);
    await room.answer("ann", "idea", "Never mind.");
    await room.answer("bob", "idea", "Swings.");
    for (const [seat, reason] of [
      ["ann", "It says zqx."],
      ["bob", "Too short."],
    ]) {
      await room.act("moderated", { answer: `answered:main/idea@${seat}`, state: "removed", reason });
    }
    await room.stop();
    const bytes = bytesOf(await without(room.store, "ann"));
    expect(bytes).not.toMatch(/zqx|Never mind/);
    expect(bytes).toContain("Too short.");
  });
});

describe("erasing", () => {
  it("blanks the calls that could read their words, and keeps the others whole", async () => {
    const store = memoryStore();
    const procedure = async (table) => {
      const [ann, one, two] = table.members;
      await table.ask("early", one, text("Speak."));
      await table.ask("idea", ann, text("Idea?"), { heardBy: [one] });
      await table.askAll("late", [one, two], text("Speak again."));
    };
    const answer = {
      source: "person",
      answer: (ask, ...rest) => (ask.key === "idea" ? WORDS : modelAgent.answer(ask, ...rest)),
    };
    await sit(procedure, {
      store,
      answer,
      seats: [seats[0], { id: "one", kind: "model" }, { id: "two", kind: "model" }],
    });
    const record = await RecordIndex.of((await without(store, "ann")).read());
    const calls = record.all("derived").filter(({ seat }) => seat);
    expect(calls.map(({ key, seat, content }) => [key.split("#")[0], seat, content !== null]).sort()).toEqual([
      ["early", "one", true],
      ["late", "one", false],
      ["late", "two", true],
    ]);
    expect(JSON.stringify(record.spell(calls))).not.toContain("[erased]");
  });

  it("takes their words out of the texts that others edited, and leaves the editors' own in place", async () => {
    const [BOBS, CYS] = ["Bob wants more swings.", "Cy would add a bench."];
    const procedure = async (table) => {
      const [ann, bob, cy] = table.members;
      const idea = await table.ask("idea", ann, text("Idea?"));
      const first = await table.ask("first", bob, text("Edit.", { initial: idea.quote }));
      const { value, quote } = await table.ask("second", cy, text("Edit.", { initial: first.quote }));
      const at = (part) => excerpt(quote, value.indexOf(part), value.indexOf(part) + part.length);
      return [BOBS, WORDS, CYS].map(at);
    };
    const room = await floor(procedure, { seats });
    await room.answer("ann", "idea", WORDS);
    await room.answer("bob", "first", `${WORDS} ${BOBS}`);
    await room.answer("cy", "second", `${BOBS} ${WORDS} ${CYS}`);
    const { outcome, record } = await room.done;
    expect(record.spell(outcome)).toEqual([BOBS, WORDS, CYS]);
    expect((await givenBy(room.store, "cy")).answers[0].answer).toBe(`${BOBS} ${WORDS} ${CYS}`);

    const [noAnn, noBob] = [await without(room.store, "ann"), await without(room.store, "bob")];
    expect(bytesOf(noAnn)).not.toContain("zqx");
    expect((await RecordIndex.of(noAnn.read())).spell(outcome)).toEqual([BOBS, "[erased].", CYS]);
    expect((await givenBy(noAnn, "bob")).answers[0].answer).toBe(`[erased]. ${BOBS}`);
    expect(bytesOf(noBob)).not.toContain("swings");
    expect((await RecordIndex.of(noBob.read())).spell(outcome)).toEqual(["[erased].", WORDS, CYS]);
  });

  it("reaches the answers and seats that a procedure hands on whole, in forks too", async () => {
    const store = memoryStore();
    const procedure = async (table) => {
      const given = await table.step("one", (inner) => inner.ask("idea", inner.members[0], text("Idea?")));
      await table.step("two", async () => null);
      return given;
    };
    const { outcome, record } = await sit(procedure, { store, seats, answer: () => WORDS });
    expect(outcome).toMatchObject({ value: WORDS, seat: { name: "ann-name" } });
    const fork = memoryStore([record.events[0], ...pastOf(record, record.startOf("main/two"))].map(entryFor));
    expect(bytesOf(await without(fork, "ann"))).not.toMatch(/zqx|ann-name/);
    const erased = await without(store, "ann");
    expect(bytesOf(erased)).not.toMatch(/zqx|ann-name/);
    expect((await sit(procedure, { store: erased })).outcome).toMatchObject({
      value: "[erased]",
      seat: { name: "[erased]" },
    });
  });

  it("reaches words that an agenda spelled into a later step's settings", async () => {
    const agenda = [
      { key: "main", procedure: "none", settings: {} },
      {
        key: "vote",
        procedure: "vote",
        settings: { options: [{ outcome: "main.0" }, { outcome: "main.1" }, "Neither"] },
      },
      { key: "again", procedure: "vote", settings: { options: [{ outcome: "vote.options.0.name" }, "Nothing"] } },
    ];
    const store = memoryStore();
    const ideas = async (table) => {
      const given = await Promise.all(["a", "b"].map((key) => table.ask(key, table.members[0], text("Idea?"))));
      return given.map(({ quote }) => quote);
    };
    await sit(ideas, { store, seats, answer: ({ key }) => `${WORDS} ${key}` });
    const from = store.entries.length;
    async function lastOption(on) {
      const journal = await Journal.open(on);
      const { record } = journal;
      const person = { source: "person", answer: ({ form }) => form.options.map(({ id }) => id) };
      await drive(journal, { participantFor: () => person }, (top) =>
        followAgenda(top, agenda, record, () => companyOf(record)),
      );
      return record.find("finished", "", "again").content.outcome.options[0].name;
    }
    expect(await lastOption(store)).toBe(`${WORDS} a`);
    for (let cut = from; cut <= store.entries.length; cut++) {
      const erased = await without(memoryStore(store.entries.slice(0, cut)), "ann");
      expect(await lastOption(erased), `after ${cut}`).toBe("[erased]");
      expect(bytesOf(erased), `after ${cut}`).not.toContain("zqx");
    }
  });
});
