import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { actOf } from "../src/core/acts.ts";
import { Journal } from "../src/core/journal.ts";
import { openDatabase } from "../src/store/sql/database.ts";
import { type Folkmoot, type LiveRoom, type Person, request, startFolkmoot, tokenIn, until, upload } from "./server.ts";

let server: Folkmoot;
let isModelDown = false;
beforeAll(async () => {
  const reply = () => (isModelDown ? { status: 401, body: { error: { message: "No." } } } : undefined);
  server = await startFolkmoot({ flags: ["--rate-limit", "100"], endpoint: { reply } });
});
afterAll(() => server?.close());

const BALLOT = { options: ["Trees", "Buses"], latecomers: false };
const [TREES, BUSES] = [BALLOT.options, BALLOT.options.toReversed()];

async function begun(template: string, settings: object, names: string[], more = {}) {
  const room = await server.open(template, settings, more);
  const people = [];
  for (const name of names) people.push(await room.join(name));
  await room.begin();
  return { room, people: people as Person[], task: await people[0].task() };
}

const recordOf = async (room: LiveRoom) =>
  (await (await room.send("GET /api/runs/{run}/files/{file}", { params: { file: "record.jsonl" } })).text())
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** The events of one stream so far, and whether it has ended. */
async function follow({ send }: Pick<Person, "send">) {
  const { body } = await send("GET /api/rooms/{room}/live");
  const stream = { text: "", hasEnded: false };
  (async () => {
    for await (const chunk of body) stream.text += Buffer.from(chunk);
  })()
    .catch(() => {})
    .finally(() => Object.assign(stream, { hasEnded: true }));
  return stream;
}

describe("a room", () => {
  it("takes a changed answer, gives a receipt that verifies, and ends with its outcome on every page", async () => {
    const { room, people, task } = await begun("vote", BALLOT, ["Ann", "Bob"]);
    const [ann, bob] = people;
    await ann.answer(task, BUSES);
    const once = { request: request() };
    const receipt = await ann.answer(task, TREES, once);
    expect((await room.desk()).steps).toMatchObject([{ asked: 2, answered: 1 }]);
    await expect(bob.answer(task, ["Boats"])).rejects.toMatchObject({ code: "unfit" });
    await bob.answer(task, TREES);
    await room.finished();
    expect(JSON.stringify((await bob.page()).news.at(-1))).toMatch(/"finished".*Trees/);
    expect(await ann.answer(task, TREES, once)).toEqual(receipt);
    await expect(ann.answer(task, BUSES)).rejects.toMatchObject({ code: "closed" });

    const copy = await ann.send("GET /api/rooms/{room}/files/{file}", { params: { file: "record.jsonl" } });
    mkdirSync(join(server.cwd, "copy"));
    writeFileSync(join(server.cwd, "copy/record.jsonl"), await copy.text());
    expect(await server.folkmoot(["verify", "copy", "--head", receipt.hash])).toMatchObject({ code: 0 });
    expect((await server.folkmoot(["verify", "copy", "--head", "0".repeat(64)])).code).not.toBe(0);
  });

  it("counts each repeated request once", async () => {
    const id = request();
    const thrice = async (client, name, body) => {
      const send = () => client.call(name, { body: { request: id, ...body } });
      return [...(await Promise.all([send(), send()])), await send()];
    };
    const start = { template: "listen", question: "Why?", settings: { statements: ["Trees."] } };
    const rooms = await thrice(server.facilitator, "POST /api/rooms", { start });
    expect(new Set(rooms.map(({ id }) => id)).size).toBe(1);
    const room = server.room(rooms[0].id);
    const links = await thrice(room, "POST /api/rooms/{room}/links", {});
    const joins = await thrice(room, "POST /api/rooms/{room}/join", { token: tokenIn(links[0].url) });
    await thrice(room, "POST /api/rooms/{room}/people", { people: [{ name: "Ann" }] });
    await thrice(room, "POST /api/rooms/{room}/acts", { act: "agent", name: "Shopkeeper", persona: "Sells." });
    await thrice(room, "POST /api/rooms/{room}/acts", { act: "pause", paused: true });
    await thrice(room, "POST /api/rooms/{room}/acts", { act: "begin" });
    const person = room.person(joins[2].token);
    const task = (await person.task()).id;
    const [{ item: about, id: post }] = await until(
      async () => (await room.desk()).posts[0] && (await room.desk()).posts,
    );
    const vote = { task, kind: "vote", about, value: "agree" };
    const receipts = await thrice(person, "POST /api/rooms/{room}/answers", vote);
    await thrice(person, "POST /api/rooms/{room}/answers", {
      task,
      kind: "statement",
      value: "Buses.",
      request: request(),
    });
    await thrice(room, "POST /api/rooms/{room}/acts", { act: "moderate", post, state: "removed", reason: "Old." });
    await thrice(room, "POST /api/rooms/{room}/acts", { act: "close", steps: [task] });
    receipts.push(...(await thrice(person, "POST /api/rooms/{room}/answers", vote)));
    expect(new Set(receipts.map(({ hash }) => hash)).size).toBe(1);
    const desk = await room.desk();
    expect([desk.room.people, desk.room.agents, desk.links.length]).toEqual([2, ["Shopkeeper"], 3]);
    expect((await recordOf(room)).filter(({ type, seat }) => type === "answered" && seat)).toHaveLength(2);
    expect(desk.news.flatMap(({ act }) => act ?? [])).toEqual(["seated-agent", "paused", "began", "removed", "closed"]);
  });

  it("tells of news and of maps, but sends no news for a vote", async () => {
    const { room, people, task } = await begun("listen", { statements: ["Trees."] }, ["Ann", "Bob"]);
    const about = (await until(async () => (await room.desk()).posts[0])).item;
    const stream = await follow(people[1]);
    await people[0].answer(task, "agree", { kind: "vote", about });
    await until(async () => !(await people[0].task()).owed, "the vote to be counted");
    await until(() => stream.text.includes("event: map"), "a map");
    expect(stream.text).not.toContain("news");
    await room.act({ act: "pause", paused: true });
    await until(() => stream.text.includes("event: news"), "news");

    const more = [];
    while (more.length < 6) more.push(await follow(people[1]));
    await until(() => stream.hasEnded, "the oldest stream to end");
    expect(more.some(({ hasEnded }) => hasEnded)).toBe(false);
  });

  it("keeps what a person has seen and their address, and meets their demand for a human mediator", async () => {
    const { room, people } = await begun("common-ground", {}, ["Ann", "Bob"], { humanShare: 0.5 });
    const body = { email: "ann@example.org", seen: 4, demands: true };
    await people[0].call("PATCH /api/rooms/{room}/me", { body });
    expect((await people[0].page()).me).toMatchObject(body);
    expect(await people[1].page()).toMatchObject({ me: { demands: false, email: null }, room: { mediator: "person" } });
    await expect(room.act({ act: "chair", seat: "mediator", taken: false })).rejects.toThrow("demanded");
  });

  it("signs out all that came of a link when it is revoked, and tells a person of a new link to their seat", async () => {
    const room = await server.open("listen");
    const [ann] = await room.seat({ name: "Ann" });
    const copy = room.person(tokenIn((await ann.call("POST /api/rooms/{room}/me/links")).url));
    await ann.call("POST /api/rooms/{room}/door", { body: { token: ann.token } });
    const stream = await follow(copy);
    const fresh = room.person(tokenIn((await room.link(ann.seat)).url));
    await room.call("DELETE /api/rooms/{room}/links/{link}", { params: { link: ann.link } });
    await until(() => stream.hasEnded, "the stream to end");
    for (const old of [ann, copy]) await expect(old.page()).rejects.toMatchObject({ code: "signed-out" });
    expect(JSON.stringify((await fresh.page()).news)).toContain("a new link to your seat");
  });
});

describe("a roster", () => {
  const send = (room: LiveRoom, text: string) =>
    room.call("POST /api/rooms/{room}/people", { body: { request: request(), roster: upload("roster.csv", text) } });

  it("is read from a table, and is fixed once a text is under review", async () => {
    const room = await server.open("adopt", { proposal: "Meet on Mondays." });
    await expect(room.begin()).rejects.toThrow("no voters");
    const open = tokenIn((await room.link()).url);
    const { people } = await send(
      room,
      "Our members\n\nName;E-mail;Organization;Standing;Alternate for\nBob;;;;ann lee\nAnn Lee;ann@example.org;Acme;Voter;\nCy;;Press;observer;\n",
    );
    expect((await room.desk()).seats.slice(-3)).toMatchObject([
      { name: "Bob", traits: { organisation: "Acme", "alternate for": people[1].seat } },
      { name: "Ann Lee", email: "ann@example.org", traits: { organisation: "Acme", standing: "voter" } },
      { name: "Cy", traits: { standing: "observer" } },
    ]);
    await room.begin();
    const joining = room.call("POST /api/rooms/{room}/join", { body: { token: open, request: request(), name: "Di" } });
    await expect(joining).rejects.toThrow("roster is fixed");
    await expect(room.link()).rejects.toThrow("roster is fixed");
    await expect(room.seat({ name: "Di" })).rejects.toThrow("roster is fixed");
    expect((await room.person(tokenIn(people[1].url)).task()).deadline).not.toBeNull();
    expect(JSON.stringify(await recordOf(room))).not.toContain("ann@example");
  });

  it("is searched a page at a time, and a desk that lists only its first people still counts all", async () => {
    const room = await server.open("listen", { statements: ["More trees."] });
    await room.begin();
    const open = await room.link();
    const [ann, zoe, bob] = await room.seat(
      { name: "Ann", email: "ann@example.org", organisation: "Acme" },
      { name: "Zoë Ray" },
      { name: "Bob", alternateFor: "Ann" },
    );
    const task = await zoe.task();
    const { cards } = await zoe.call("GET /api/rooms/{room}/deck", { query: { task: task.id } });
    await zoe.answer(task, "agree", { kind: "vote", about: cards[0].item });
    await until(async () => (await room.desk()).steps[0].answered === 1, "the vote to be counted");
    const find = (query) => room.call("GET /api/rooms/{room}/people", { query });
    const named = async (query) => (await find(query)).items.map(({ name }) => name);
    expect(await find({ offset: "2", limit: "1" })).toMatchObject({
      total: 3,
      addressed: 1,
      items: [{ id: bob.seat, links: [bob.link], alternateFor: "Ann", owes: true }],
    });
    expect(await named({ search: "ray ZOE" })).toEqual(["Zoë Ray"]);
    expect(await named({ search: "acme" })).toEqual(["Ann", "Bob"]);
    expect(await named({ search: "@example" })).toEqual(["Ann"]);
    expect(await named({ owes: "false" })).toEqual(["Zoë Ray"]);
    expect(await named({ owes: "true", addressed: "true" })).toEqual(["Ann"]);
    await expect(find({ limit: "5001" })).rejects.toThrow("at most 5000");

    const [whole, first] = [
      await room.desk(),
      await room.call("GET /api/rooms/{room}/desk", { query: { people: "1" } }),
    ];
    expect(whole.links.map(({ id }) => id).sort()).toEqual([open.id, ann.link, zoe.link, bob.link].sort());
    expect(first).toEqual({
      ...whole,
      seats: whole.seats.slice(0, -2),
      links: whole.links.filter(({ id }) => [open.id, ann.link].includes(id)),
      owing: { count: 2, names: ["Ann", "Bob"] },
    });
  });

  it.each([
    ["Name,Email\nAnn,ann@example.org\nBob,bob at home", 'row 3, column "Email": "bob at home" is not one e-mail'],
    ["Name,Standing\nAnn,voter\nBob,chair", 'row 3, column "Standing": "chair" is not a standing'],
    ["Name,Organisation\nAnn,Acme\n,Acme", 'row 3, column "Name": The name is missing'],
    ["Name,Organisation\nAnn,Acme\nANN,Bolt", 'row 3: "ANN" is also in row 2'],
    ["Name,Alternate for\nAnn,\nBob,Anne", 'row 3: "Anne" is not on the roster'],
    ["Name,Alternate for\nAnn,Bob\nBob,Ann", 'row 2: "Bob" is not a voter'],
    ["Name,Alternate\nAnn,Bob\nBob,", 'not clear what the column "Alternate" holds'],
    ["Name,Organisation\nAnn,Acme\nThe Facilitator,Acme", "row 3: That name could be taken for a chair's"],
    ["Name,Observer\nAnn,yes\nBob,no", 'not clear what the column "Observer" holds'],
    ["Town,Age\nYork,30\nBath,40", "No column holds names"],
  ])("seats nobody from %j", async (text, message) => {
    const room = await server.open("adopt", { proposal: "Meet on Mondays." });
    await expect(send(room, text)).rejects.toThrow(message);
    expect((await room.desk()).room.people).toBe(0);
  });
});

describe("erasing", () => {
  const stored = async () => {
    if (server.env.DATABASE_URL) return (await import("./postgres.ts")).dumpOf(server.env.DATABASE_URL);
    const data = join(server.cwd, "folkmoot-data");
    return readdirSync(data)
      .map((name) => readFileSync(join(data, name), "latin1"))
      .join();
  };

  it.each(["person", "desk", "command"])("by the %s leaves nothing, and the room goes on", async (by) => {
    const { room, people, task } = await begun("listen", {}, ["Bob"]);
    const [ann] = await room.seat({ name: `Annabel-${by}`, email: `annabel-${by}@example.org` });
    const [bob] = people;
    await ann.answer(task, `Marmalade-${by} for all.`, { kind: "statement" });
    const deck = () => bob.call("GET /api/rooms/{room}/deck", { query: { task: task.id } });
    const translate = (post) => bob.call("POST /api/rooms/{room}/translations", { body: { post, language: "fr" } });
    const [card] = (await deck()).cards;
    await translate(card.id);
    const stream = await follow(ann);
    const traces = new RegExp(`(?:annabel|marmalade)-${by}`, "i");
    expect(traces.test(await stored())).toBe(true);

    if (by === "person") expect((await ann.call("DELETE /api/rooms/{room}/me")).events).toBeGreaterThan(1);
    else if (by === "desk") await room.call("DELETE /api/rooms/{room}/people/{seat}", { params: { seat: ann.seat } });
    else expect(await server.folkmoot(["erase", "--room", room.id, "--seat", ann.seat])).toMatchObject({ code: 0 });
    await until(() => stream.hasEnded, "the stream to end");
    await expect(ann.page()).rejects.toMatchObject({ code: "signed-out" });
    await expect(translate(card.id)).rejects.toMatchObject({ code: "missing" });
    expect(JSON.stringify([await deck(), await room.desk(), await bob.page()])).not.toMatch(traces);
    expect(traces.test(await stored())).toBe(false);
    await bob.answer(await bob.task(), "Buses.", { kind: "statement" });
    await room.close();
    await room.finished();
  });

  it("reaches a fork that is under way, which goes on without them", async () => {
    const room = await server.open("vote", BALLOT);
    const [ann, bob] = await room.seat({ name: "Annabel-fork" }, { name: "Bob" });
    await room.begin();
    await ann.answer(await ann.task(), TREES);
    const fork = server.room((await room.call("POST /api/runs/{run}/forks", { body: { request: request() } })).id);
    const [annThere, bobThere] = [await fork.link(ann.seat), await fork.link(bob.seat)].map(({ url }) =>
      fork.person(tokenIn(url)),
    );
    await fork.begin();
    await annThere.answer(await annThere.task(), TREES);
    await ann.call("DELETE /api/rooms/{room}/me");
    await expect(annThere.page()).rejects.toMatchObject({ code: "signed-out" });
    expect(JSON.stringify(await fork.desk())).not.toContain("Annabel");
    await bobThere.answer(await bobThere.task(), BUSES);
    await fork.finished();
    expect(JSON.stringify((await bobThere.page()).news.at(-1).parts[0])).toContain("Buses");
    expect((await bob.task()).owed).toBe(true);
  });
});

it("a room lets people carry on when the model is down", async () => {
  isModelDown = true;
  const agents = [{ name: "Shopkeeper", persona: "Sells." }];
  const { room, people, task } = await begun("vote", BALLOT, ["Ann", "Bob"], { agents });
  await until(async () => (await room.desk()).work.trouble, "trouble");
  for (const person of people) await person.answer(task, TREES);
  await room.finished();
  expect((await people[0].page()).room.markers).toMatchObject([{ marker: "model-down" }]);
  isModelDown = false;
});

describe("after kill -9", () => {
  it("every acknowledged answer is there, rooms go on, and a deadline that passed waits for the facilitator", async () => {
    const statements = Array.from({ length: 20 }, (_, index) => `Statement ${index}.`);
    const names = Array.from({ length: 16 }, (_, index) => `Person ${index}`);
    const { room, people, task } = await begun("listen", { statements }, names);
    const posts = await until(async () => (await room.desk()).posts[19] && (await room.desk()).posts);
    const timed = await begun("vote", BALLOT, ["Ann", "Bob"]);
    const receipts = [];
    const voting = people.map(async (person) => {
      for (let count = 0; ; count++)
        receipts.push(await person.answer(task, "agree", { kind: "vote", about: posts[count % 20].item }));
    });
    const ended = Promise.allSettled(voting);
    await until(() => receipts.length > 300);
    const { signIn } = server;
    await server.stop("SIGKILL");
    await ended;
    const database = await openDatabase(server.env.DATABASE_URL || join(server.cwd, "folkmoot-data", "folkmoot.db"));
    const journal = await Journal.open(database.records.open(timed.room.id));
    const [ask] = journal.record.openAsks.keys();
    await journal.submit(actOf("deadline", { ask, at: new Date().toISOString() }, { key: "passed" }));
    await database.close();
    await server.start();

    const hashes = (await recordOf(room)).map(({ hash }) => hash);
    expect(receipts.filter(({ position, hash }) => hashes[position] !== hash)).toEqual([]);
    await room.close();
    await room.finished();
    const stale = server.client().call("POST /api/session", { body: { token: tokenIn(signIn) } });
    await expect(stale).rejects.toMatchObject({ code: "signed-out" });

    expect((await timed.room.desk()).steps).toMatchObject([{ overdue: true }]);
    await timed.people[0].answer(timed.task, TREES);
    await timed.room.act({ act: "deadline", steps: [timed.task.id], at: "2099-01-01T00:00:00.000Z" });
    expect((await timed.room.desk()).steps).toMatchObject([{ overdue: false, answered: 1 }]);
    await timed.room.close();
    await timed.room.finished();
  });
});

it("stops cleanly when told to, with streams open", async () => {
  const stream = await follow(await (await server.open("listen")).join());
  expect((await server.stop()).code).toBe(0);
  await until(() => stream.hasEnded);
  expect(readdirSync(join(server.cwd, "folkmoot-data"))).not.toContain("server.lock");
});
