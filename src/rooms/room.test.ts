import { randomUUID } from "node:crypto";
import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, it, onTestFinished } from "vitest";
import { without } from "../../test/erasing.ts";
import { floor, people } from "../../test/floor.ts";
import { idOf } from "../core/events.ts";
import { choice, text } from "../core/forms.ts";
import { Journal } from "../core/journal.ts";
import type { Table } from "../core/procedure.ts";
import { words } from "../core/words.ts";
import { ActsSection } from "../report/acts.tsx";
import { takeAct, takeDemand } from "./acts.ts";
import { takeAnswer, takeChairsAnswer } from "./answers.ts";
import { dueAt, keepDeadlines } from "./deadlines.ts";
import { newsOf } from "./pages/news.ts";
import { postNamed, postsToModerate } from "./pages/posts.ts";
import { stateOf } from "./pages/state.ts";
import { chairsTasks, tasksOf } from "./pages/tasks.ts";
import { FACILITATOR, handleOf, Room } from "./room.ts";

const [ANN, BOB, CY] = ["seat-ann", "seat-bob", "seat-cy"];
const crowds = { stir() {}, votesBy: () => () => 0, tallyOf: () => ({ agree: 2, disagree: 1, pass: 0 }) };
const SEATS = [
  ...people(ANN, BOB, CY).map((seat) => ({ ...seat, name: seat.id.slice(5) })),
  FACILITATOR,
  { id: "m", name: "Mediator", role: "mediator" },
];

/** A procedure in a room with no server. */
async function held(procedure: (table: Table) => Promise<unknown>, { rules = {}, seats = SEATS, ...setup } = {}) {
  const driver = await floor(procedure, { seats, answer: () => "The mediator's words.", ...setup });
  onTestFinished(driver.stop);
  const room = new Room("room", await Journal.open(driver.store));
  room.setup = { agenda: [{ key: "main", procedure: "mediate" }], room: { minutes: null, humanShare: 0.5, ...rules } };
  room.record.opening.setup = room.setup;
  const seat = (id) => room.record.seats.get(id);
  const open = async (name, id?) => {
    const asked = await driver.open(name, id);
    await room.journal.catchUp();
    return asked;
  };
  return {
    room,
    driver,
    seat,
    open,
    answer: async (id, name, value, more = {}) =>
      takeAnswer(crowds, room, seat(id), {
        task: handleOf(await open(name, id)),
        value,
        request: randomUUID(),
        ...more,
      }),
    act: (act) => takeAct({}, room, { request: randomUUID(), ...act }),
    page: (id) => ({ tasks: tasksOf(crowds, room, seat(id)), news: newsOf(room, seat(id)) }),
    desk: () => ({
      tasks: chairsTasks(crowds, room),
      posts: postsToModerate(room, crowds),
      news: newsOf(room, FACILITATOR),
    }),
  };
}

const wait = (table: Table) => table.askAll("wait", table.members, text("Wait."));
const told = (value: unknown) => JSON.stringify(value);

describe("what a page holds", () => {
  it("has one's own private answer, and neither another's nor their seat", async () => {
    const { answer, open, page, desk } = await held(async (table) => {
      await table.askAll("own", table.members, text("Say."));
      await wait(table);
    });
    await answer(ANN, "own", "Ann's secret.");
    expect(page(ANN).tasks).toMatchObject([{ given: "Ann's secret.", owed: false }]);
    expect(page(BOB).tasks).toMatchObject([{ given: null, owed: true }]);
    for (const id of [BOB, CY]) await answer(id, "own", "Nothing.");
    await open("wait");
    expect(told(page(ANN).news)).toContain("Ann's secret.");
    expect(told(page(BOB))).not.toMatch(/Ann's secret|seat-ann/);
    expect(told(desk())).not.toContain("Ann's secret");
  });

  it("has what is heard by all only after the close, which the moderator sees sooner", async () => {
    const { room, seat, answer, open, page, desk, act } = await held(async (table) => {
      await table.askAll("aloud", table.members, text("Say."), { heardBy: "all" });
      await wait(table);
    });
    await answer(ANN, "aloud", "Trees.");
    await answer(CY, "aloud", "An insult.");
    const [insult, trees] = desk().posts;
    expect(told(page(BOB))).not.toContain("Trees.");
    expect(postNamed(room, trees.id, [seat(BOB)])).toBeUndefined();
    await expect(act({ act: "moderate", post: insult.id, state: "removed", reason: "" })).rejects.toThrow("reason");
    await act({ act: "moderate", post: insult.id, state: "removed", reason: "It is abuse." });
    await answer(BOB, "aloud", "Buses.");
    await open("wait");
    const heard = (id) => page(id).news.find(({ type }) => type === "closed").posts;
    expect(heard(BOB).map(({ name, value }) => `${name}: ${value}`)).toEqual(["ann: Trees.", "bob: Buses."]);
    expect(page(BOB).news).toContainEqual(expect.objectContaining({ act: "removed", reason: "It is abuse." }));
    expect(told(page(BOB))).not.toMatch(/insult|seat-ann|seat-cy/);
    expect(heard(CY).at(-1)).toMatchObject({ value: "An insult.", state: "removed", reason: "It is abuse." });
    expect(postNamed(room, trees.id, [seat(BOB)])?.value).toBe("Trees.");
    expect(postNamed(room, insult.id, [seat(BOB)])).toBeUndefined();
  });

  it("shows a post that was removed after its step as removed wherever it is quoted, until it is restored", async () => {
    const { answer, open, page, desk, act } = await held(async (table) => {
      const { quote } = await table.ask("first", table.members[0], text("Say."), { heardBy: "all" });
      table.tell("said", words`Someone said ${quote}`);
      const form = choice([{ id: "a", label: quote }], { prompt: words`Why ${quote}?` });
      await table.askAll("pick", table.members, form, { heardBy: "all", show: [{ kind: "text", text: quote }] });
      await table.collect("talk", { reply: { form } });
    });
    const rule = (state) => act({ act: "moderate", post: desk().posts[0].id, state, reason: "So." });
    await answer(ANN, "first", "An insult");
    await open("pick");
    await rule("removed");
    expect(page(BOB).tasks[0]).toMatchObject({ show: [{ text: "[removed]" }], form: { prompt: 'Why "[removed]"?' } });
    for (const id of [ANN, BOB, CY]) await answer(id, "pick", "a");
    await open("talk");
    expect(told(page(BOB))).not.toContain("insult");
    expect(desk().posts[0].value).toBe("An insult");
    await rule("shown");
    expect(page(BOB).tasks[0].kinds[0].form.prompt).toBe('Why "An insult"?');
  });

  it("does not name an ask by its prompt to those who were not asked", async () => {
    const { answer, open, page, desk, act } = await held(async (table) => {
      const first = await table.ask("first", table.members[0], text("Say."));
      await table.ask("why", table.members[0], text(words`Why ${first.quote}?`));
    });
    await answer(ANN, "first", "Ann's secret");
    const steps = [handleOf(await open("why"))];
    await act({ act: "deadline", steps, at: new Date(Date.now() + 60_000).toISOString() });
    expect(page(ANN).news.at(-1).subject).toContain("Ann's secret");
    expect(page(BOB).news).toMatchObject([{ act: "deadline", subject: "Why" }]);
    expect(told(desk())).not.toContain("Ann's secret");
  });

  it("has only one's own statements where there is a crowd, and names no anonymous author", async () => {
    const { answer, page, desk, act } = await held((table) =>
      table.collect("talk", {
        statement: { form: text("Say."), heardBy: "all", final: true, anonymous: true, optional: true, vetted: true },
        vote: { form: choice(["agree"]), about: "statement", crowd: true },
      }),
    );
    await answer(ANN, "talk", "Trees.", { kind: "statement" });
    expect(page(ANN).tasks[0].posts).toMatchObject([{ value: "Trees.", state: "waiting", mine: true }]);
    const [post] = desk().posts;
    expect(post).toMatchObject({ name: null, state: "waiting" });
    await act({ act: "moderate", post: post.id, state: "shown", reason: "" });
    expect(page(ANN).tasks[0]).toMatchObject({ offers: [], posts: [{ state: "shown", tally: { agree: 2 } }] });
    expect(page(BOB).tasks[0]).toMatchObject({ owed: true, posts: [], offers: [{ kind: "statement" }] });
    expect(told(desk())).not.toMatch(/"ann"|seat-ann/);
  });

  it("keeps a long board short, but for the reader's own posts", async () => {
    const { answer, page } = await held((table) =>
      table.collect("talk", { remark: { form: text("Say."), heardBy: "all", most: 999, optional: true } }),
    );
    await answer(BOB, "talk", "First.", { kind: "remark" });
    for (let count = 0; count < 250; count++) await answer(ANN, "talk", `Remark ${count}`, { kind: "remark" });
    expect(page(CY).tasks[0]).toMatchObject({ omitted: 51, posts: { length: 200 } });
    expect(page(BOB).tasks[0].posts[0].value).toBe("First.");
  });
});

describe("the facilitator", () => {
  const confiding = async (table: Table) => {
    const mediator = table.chair("mediator");
    await table.ask("brief", table.members[0], text("Confide."), { heardBy: [mediator] });
    await table.ask("ballot", table.members[1], text("Vote."), { heardBy: [mediator], secret: true });
    const draft = await table.ask("draft", mediator, text("Draft."), { heardBy: "all" });
    table.tell("source", draft.source);
    await wait(table);
  };

  it("hears a confidence only in the mediator's chair, and a secret ballot not even there", async () => {
    const { room, answer, open, desk, page, act } = await held(confiding);
    await answer(ANN, "brief", "A confidence.");
    expect(told(desk())).not.toContain("A confidence.");
    await act({ act: "chair", seat: "m", taken: true });
    await answer(BOB, "ballot", "A secret ballot.");
    await open("draft");
    const [task] = desk().tasks;
    expect(task).toMatchObject({ chair: "mediator", show: [{ title: "ann", text: "A confidence." }] });
    expect(told(desk())).not.toContain("A secret ballot.");
    await takeChairsAnswer(crowds, room, { task: task.id, value: "My draft.", request: "r" });
    await open("wait");
    expect(page(CY).news).toMatchObject([
      { act: "took-chair", subject: "mediator" },
      { posts: [{ value: "My draft.", source: "person" }] },
      { type: "told" },
      { type: "opened" },
    ]);
  });

  it("reads a secret entry only in the chair that it is addressed to", async () => {
    const { answer, open, desk, act } = await held(async (table) => {
      const mediator = table.chair("mediator");
      const secret = { form: text("Say."), secret: true, optional: true };
      await table.collect("views", {
        confidence: { ...secret, heardBy: [mediator] },
        other: { ...secret, heardBy: [table.members[1]] },
        question: { ...secret, about: "confidence", by: [mediator] },
      });
      await table.ask("draft", mediator, text("Draft."));
    });
    await answer(ANN, "views", "I could settle.", { kind: "confidence" });
    await answer(ANN, "views", "For Bob.", { kind: "other" });
    expect(told(desk())).not.toContain("I could settle.");
    await act({ act: "chair", seat: "m", taken: true });
    expect(desk().tasks).toMatchObject([{ posts: [{ value: "I could settle." }], offers: [{ kind: "question" }] }]);
    await act({ act: "close", steps: [handleOf(await open("views"))] });
    await open("draft");
    expect(desk().tasks[0].show).toEqual([{ kind: "text", title: "In confidence", text: "ann: I could settle." }]);
    expect(desk().posts).toEqual([]);
  });

  it("can set no time too far off to be written, and nor can a procedure", async () => {
    const { room, open, act } = await held((table) =>
      table.askAll("wait", table.members, text("?"), { minutes: 1e15 }),
    );
    const steps = [handleOf(await open("wait"))];
    await expect(act({ act: "deadline", steps, at: "9999-12-31T23:59:59-23:00" })).rejects.toThrow("too far off");
    expect(dueAt(room, 0, 0)).toMatchObject([{ content: { detail: { at: "1971-01-01T00:00:00.000Z" } } }]);
  });

  it("cannot answer for a person, or take the chair of one or of a proxy", async () => {
    const { room, open, act } = await held(async (table) => {
      table.seat("proxy", { name: "Proxy", role: "proxy", speaksFor: ANN });
      await wait(table);
    });
    const task = handleOf(await open("wait"));
    expect(() => takeChairsAnswer(crowds, room, { task, value: "Forged.", request: "r" })).toThrow("Nothing by that");
    for (const seat of [ANN, "main/proxy"])
      await expect(act({ act: "chair", seat, taken: true })).rejects.toThrow("never");
  });

  it("has a task for each chair in which one thing is asked", async () => {
    const { room, open, act, desk } = await held(
      async (table) => {
        await table.ask("first", table.members[0], text("Say."));
        await wait(table);
      },
      { seats: [...SEATS, "x", "y"] },
    );
    for (const seat of ["x", "y"]) await act({ act: "chair", seat, taken: true });
    await act({ act: "close", steps: [handleOf(await open("first"))] });
    await open("wait");
    await takeChairsAnswer(crowds, room, { task: desk().tasks[1].id, value: "As y.", request: "r" });
    expect(desk().tasks.map(({ chair, given }) => [chair, given])).toEqual([
      ["x", null],
      ["y", "As y."],
    ]);
  });

  it("gets the mediator's chair when enough people demand it, and keeps it while they do", async () => {
    const { room, seat, open, act, page, desk } = await held(wait);
    await open("wait");
    await takeDemand(room, seat(ANN), true);
    await takeDemand(room, seat(ANN), true);
    expect(stateOf(room)).toMatchObject({ mediator: "model", demands: { count: 1, needed: 2 } });
    await takeDemand(room, seat(BOB), true);
    expect(stateOf(room)).toMatchObject({ mediator: "person", markers: [{ marker: "demand", count: 2, of: 3 }] });
    expect(page(CY).news.flatMap(({ act }) => act ?? [])).toEqual(["human-wanted", "took-chair"]);
    expect(told([page(CY), desk()])).not.toMatch(/seat-ann|seat-bob/);
    await expect(act({ act: "chair", seat: "m", taken: false })).rejects.toThrow("demanded");
    await takeDemand(room, seat(BOB), false);
    await act({ act: "chair", seat: "m", taken: false });
    expect(stateOf(room).mediator).toBe("model");
  });
});

describe("an answer", () => {
  it.each([
    ["a ballot that has changed", (table, form) => table.askAll("pick", table.members.toReversed(), form), false],
    ["a collection that has changed", (table, form) => table.collect("pick", { one: { form } }), false],
    [
      "the same ballot, put to fewer",
      (table) => table.askAll("pick", table.members.filter(({ erased }) => !erased).toReversed(), choice(["a", "b"])),
      true,
    ],
  ])("that was written before an erasure, for %s", async (_, put, isTaken) => {
    const procedure = async (table: Table) => {
      const { answers } = await table.askAll("idea", table.members, text("Idea?"));
      await put(table, choice(answers.map(({ quote }, at) => ({ id: "abc"[at], label: quote }))));
    };
    const first = await held(procedure);
    for (const id of [ANN, BOB, CY]) await first.answer(id, "idea", `The idea of ${id}.`);
    const old = await first.open("pick");
    await first.driver.stop();
    const { room, driver, seat, answer } = await held(procedure, { store: await without(first.driver.store, ANN) });
    await driver.until(() => driver.record.get(idOf(old))?.take === 1);
    await room.journal.catchUp();
    const sent = { value: "a", request: "r", kind: old.seats ? undefined : "one" };
    const taking = takeAnswer(crowds, room, seat(BOB), { ...sent, task: handleOf(old) });
    expect(
      await taking.then(
        () => true,
        () => false,
      ),
    ).toBe(isTaken);
    expect(await answer(BOB, "pick", "a", sent)).toHaveProperty("hash");
  });

  it("is accepted by the moderator only as it then stood, and stays removed however it is changed", async () => {
    const { answer, page, desk, act } = await held((table) =>
      table.collect("talk", { say: { form: text("Say."), heardBy: "all", vetted: true } }),
    );
    const rule = (state) => act({ act: "moderate", post: desk().posts[0].id, state, reason: "So." });
    const seen = () => [
      page(BOB).tasks[0].posts.map(({ value }) => value),
      desk().posts[0].state,
      desk().posts[0].ruled,
    ];
    await answer(ANN, "talk", "Trees.", { kind: "say" });
    await rule("shown");
    expect(seen()).toEqual([["Trees."], "shown", true]);
    await answer(ANN, "talk", "An insult.", { kind: "say" });
    expect(seen()).toEqual([[], "waiting", undefined]);
    await rule("removed");
    await answer(ANN, "talk", "Another insult.", { kind: "say" });
    expect(seen()).toEqual([[], "removed", true]);
  });

  it("loses its contact details, unless it edits a text", async () => {
    const { answer, page } = await held((table) =>
      table.collect("talk", {
        say: { form: text("Say.") },
        edit: { form: text("Edit.", { initial: "Write to us." }) },
      }),
    );
    for (const kind of ["say", "edit"]) await answer(ANN, "talk", "Write to ann@example.org.", { kind });
    expect(page(ANN).tasks[0].posts.map(({ value }) => value)).toEqual([
      "Write to [email removed].",
      "Write to ann@example.org.",
    ]);
  });

  it("cannot pass a seat's share by being sent many times at once", async () => {
    const { answer, page } = await held((table) => table.collect("talk", { say: { form: text("Say."), most: 2 } }));
    await Promise.allSettled(["a", "b", "c", "d"].map((value) => answer(ANN, "talk", value, { kind: "say" })));
    expect(page(ANN).tasks[0].posts).toHaveLength(2);
  });

  it("does not pass to a new version of what it answered by being repeated", async () => {
    const { answer, page } = await held((table) =>
      table.collect("talk", {
        text: { form: text("Say."), heardBy: "all" },
        yes: { form: text("Yes?"), about: "text" },
      }),
    );
    await answer(ANN, "talk", "One.", { kind: "text" });
    const entry = { kind: "yes", about: page(BOB).tasks[0].posts[0].item, request: "once" };
    const first = await answer(BOB, "talk", "Yes.", entry);
    await answer(ANN, "talk", "Two.", { kind: "text" });
    expect(await answer(BOB, "talk", "Yes.", entry)).toEqual(first);
    expect(page(BOB).tasks[0].posts.map(({ value }) => value)).toEqual(["Two."]);
  });
});

describe("a deadline", () => {
  const MINUTE = 60_000;
  const timed = async () => {
    const one = await held(wait, { rules: { minutes: 100_000 } });
    const ask = idOf(await one.open("wait"));
    await keepDeadlines(one.room, 0, 0);
    return { ...one, ask, steps: [handleOf(await one.open("wait"))], at: 100_000 * MINUTE };
  };

  it("goes on the record when an ask opens, and closes it no sooner, however far off it is", async () => {
    const { room, ask, at, page } = await timed();
    expect(page(ANN).tasks[0].deadline).toBe(new Date(at).toISOString());
    expect(dueAt(room, at - 1, 0)).toEqual([]);
    await keepDeadlines(room, at, 0);
    expect(room.record.openAsks.has(ask)).toBe(false);
  });

  it("waits for the facilitator if it passed while the server was down", async () => {
    const { room, ask, steps, at, act, answer, page } = await timed();
    await keepDeadlines(room, at + MINUTE, at + MINUTE);
    expect(dueAt(room, at + 9 * MINUTE, at + MINUTE)).toEqual([]);
    expect(page(ANN).news.at(-1).act).toBe("overdue");
    await answer(ANN, "wait", "Still in time.");
    const later = Date.now() + MINUTE;
    await act({ act: "deadline", steps, at: new Date(later).toISOString() });
    await keepDeadlines(room, later, 0);
    expect(room.record.openAsks.has(ask)).toBe(false);
  });

  it("ends an ask of paused agents after its own minutes, outage or not, and is news to nobody", async () => {
    const { room, open, answer, act, desk } = await held(async (table) => {
      await table.ask("first", table.members[0], text("Say."));
      await table.ask("guess", table.chair("mediator"), text("Guess."), { minutes: 2 });
    });
    await act({ act: "pause", paused: true });
    await answer(ANN, "first", "So.");
    const ask = idOf(await open("guess"));
    await keepDeadlines(room, 0, 0);
    expect(room.record.standing.deadlines.get(ask)).toBe(new Date(2 * MINUTE).toISOString());
    await keepDeadlines(room, 9 * MINUTE, 9 * MINUTE);
    expect(room.record.openAsks.has(ask)).toBe(false);
    expect(desk().news.flatMap(({ act }) => act ?? [])).toEqual(["paused"]);
  });

  it("stays away once it is cleared, and is not set on the facilitator's own asks", async () => {
    const { room, steps, at, act } = await timed();
    await act({ act: "deadline", steps, at: null });
    expect(dueAt(room, 2 * at, 0)).toEqual([]);
    const own = await held((table) => table.ask("edit", table.chair("facilitator"), text("Edit.")), {
      rules: { minutes: 5 },
    });
    await own.open("edit");
    expect(dueAt(own.room, 0, 0)).toEqual([]);
  });
});

describe("what people are told", () => {
  it("after an erasure: whose answers were set aside, and still what the facilitator did", async () => {
    const procedure = async (table: Table) => {
      const { answers } = await table.askAll("idea", table.members, text("Idea?"));
      const options = answers.map(({ quote }, at) => ({ id: "abc"[at], label: quote }));
      await table.step("round", async (inner) => {
        await inner.askAll("pick", inner.members, choice(options), { title: "Ballot" });
        inner.tell("changes", [{ kind: "text", title: "The facilitator edited this draft", text: options[0].label }]);
        return options[0].label;
      });
      await wait(table);
    };
    const first = await held(procedure);
    for (const id of [ANN, BOB, CY]) await first.answer(id, "idea", `The idea of ${id}.`);
    await first.answer(BOB, "pick", "a");
    const old = await first.open("pick");
    await first.act({ act: "close", steps: [handleOf(old)] });
    await first.open("wait");
    await first.driver.stop();
    const {
      driver,
      open,
      answer,
      room: live,
    } = await held(procedure, { store: await without(first.driver.store, ANN) });
    await driver.until(() => driver.record.get(idOf(old))?.take === 1);
    for (const id of [BOB, CY]) await answer(id, "pick", "b");
    await open("wait");
    const room = new Room("room", await Journal.open(driver.store));
    room.record.opening.setup = live.setup;
    const news = (id) => newsOf(room, room.record.seats.get(id));
    expect(news(BOB).filter(({ act }) => act === "set-aside")).toMatchObject([{ steps: ["Ballot"] }]);
    expect(told(news(CY))).not.toContain("set-aside");
    expect(news(CY)).toContainEqual(expect.objectContaining({ act: "closed", subject: "Ballot" }));
    expect(told(news(CY))).toMatch(/edited this draft","text":"This draft is no longer shown/);
    const report = renderToStaticMarkup(ActsSection({ record: room.record }));
    expect(report).toMatch(/Closed “Ballot”.*edited a draft.*answers were erased.*set aside the answers to “Ballot”/);
    expect(told(news(CY)) + report).not.toContain(`idea of ${ANN}`);
  });

  it("of a run of accepted posts, once", async () => {
    const { answer, page, desk, act } = await held((table) =>
      table.collect("talk", { say: { form: text("Say."), heardBy: "all", vetted: true } }),
    );
    for (const id of [ANN, BOB, CY]) await answer(id, "talk", "Trees.", { kind: "say" });
    for (const { id } of desk().posts) await act({ act: "moderate", post: id, state: "shown", reason: "" });
    expect(page(BOB).news.filter(({ act }) => act === "accepted")).toMatchObject([{ times: 3 }]);
  });

  it("of who reads an answer that only some hear", async () => {
    const { open, page } = await held((table) =>
      table.askAll("say", table.members.slice(0, 2), text("Say."), { heardBy: table.members.slice(0, 2) }),
    );
    await open("say");
    expect(page(ANN).tasks[0].hearers).toEqual(["bob", "Facilitator"]);
  });

  it("can gain a title and a notice while a record is under way", async () => {
    const first = await held((table) => table.askAll("say", table.members, text("Say.")));
    await first.answer(ANN, "say", "Trees.");
    await first.driver.stop();
    const manner = { title: "Your say", show: [{ kind: "text", text: "Be brief.", notice: true }] };
    const { answer, driver } = await held(
      (table) => table.askAll("say", table.members, text("Say."), manner).then(({ answers }) => answers.length),
      { store: first.driver.store },
    );
    for (const id of [BOB, CY]) await answer(id, "say", "Ponds.");
    await driver.until(() => driver.record.openAsks.size === 0);
    expect((await driver.done).outcome).toBe(3);
  });
});
