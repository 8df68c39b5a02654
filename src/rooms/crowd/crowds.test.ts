import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { floor, people } from "../../../test/floor.ts";
import { lacksPostgres, newPostgres } from "../../../test/postgres.ts";
import { closing, personsAnswer } from "../../core/answering.ts";
import { idOf } from "../../core/events.ts";
import { Journal } from "../../core/journal.ts";
import { Queues } from "../../jobs/queues.ts";
import { range } from "../../maths/lists.ts";
import { listen } from "../../procedures/listen/listen.ts";
import { openDatabase } from "../../store/sql/database.ts";
import { Peers } from "../../store/sql/peers.ts";
import { duty } from "../../worker/duties.ts";
import { startWorker as startJobs } from "../../worker/worker.ts";
import { picture } from "../shapes/seat.ts";
import { openCrowds } from "./crowds.ts";
import { drawn } from "./deck.ts";
import { homeAmong } from "./dispatch.ts";
import { Drawer } from "./drawer.ts";
import { MAPS } from "./job.ts";
import { Cutter, Sheet } from "./parts.ts";
import { Likeness } from "./similar.ts";
import { findingOf } from "./snapshot.ts";
import { StoredMaps } from "./stored.ts";
import { startWorker } from "./thread.ts";

const soon = (test) => vi.waitFor(test, { timeout: 30_000 });
const counts = (agree, disagree = 0, pass = 0) => ({ agree, disagree, pass });
const down = () => Promise.reject(new Error("Down."));

const NINE = range(9).map((at) => `Statement ${at}.`);
const campOf = (person, items) =>
  items.map((item, at) => [person, item, at === 0 || (at + person) % 2 === 0 ? "agree" : "disagree"]);

async function listening({ size = 2, settings = {}, agents = [], embed = down, url = "", ...options }) {
  const folder = await mkdtemp(join(tmpdir(), "crowds-"));
  const file = url || join(folder, "rooms.db");
  const database = await openDatabase(file);
  await database.records.create("room", []);
  const ids = range(size).map((at) => `seat-${at}`);
  const seats = [{ id: "facilitator", role: "facilitator", kind: "person" }, ...people(...ids), ...agents];
  const room = await floor(listen, { seats, settings, store: database.records.open("room") });
  const asked = await room.open("statements");
  await room.until(() => room.record.boardOf(asked).posts.size >= (settings.statements?.length ?? 0));
  const crowds = openCrowds({ file, records: database.records, backstage: { embed }, ...options });
  onTestFinished(async () => {
    await Promise.all([room.stop(), crowds.close()]);
    await database.close();
    await rm(folder, { recursive: true });
  });
  const ref = { id: "room", record: room.record };
  const seat = (at) => room.record.seats.get(ids[at]);
  let requests = 0;
  return {
    ...room,
    seat,
    database,
    crowds,
    ref,
    asked,
    items: [...room.record.boardOf(asked).posts.keys()],
    post: async (at, value) => (await room.answer(ids[at], "statements", value, { kind: "statement" })).item,
    vote: (...votes) =>
      room.submit(
        ...votes.map(([at, about, value]) =>
          personsAnswer(room.record, asked, seat(at), { kind: "vote", about, value, request: `${requests++}` }),
        ),
      ),
    rule: (item, state) =>
      room.act("moderated", { answer: idOf({ ...asked, type: "answered", item }), state, reason: "" }),
    deck: (at, withCast = false) => crowds.deck(ref, asked, seat(at), withCast),
    similar: async (text) => (await crowds.similar(ref, asked, seat(0), text)).map((card) => card.text),
    picture: async (at) => picture.strict().parse(await crowds.picture(ref, asked, seat(at))),
  };
}

it("the live map counts a vote from an agent's seat apart, though the facilitator cast it", async () => {
  const room = await listening({ settings: { statements: ["One."] }, agents: [{ id: "bot", kind: "model" }] });
  await room.act("reseated", { seat: "bot", taken: true });
  await room.answer("bot", "statements", "agree", { kind: "vote", about: room.items[0] });
  await room.vote([0, room.items[0], "disagree"]);
  await soon(async () => expect(await room.picture(0)).toMatchObject({ people: 1, votes: 1, agentVotes: 1 }));
});

describe("the deck", () => {
  it("deals only what is shown and not yet voted on, at once and before any map", async () => {
    const room = await listening({ settings: { statements: ["One.", "Two."], vetted: true } });
    const texts = async () => (await room.deck(0)).cards.map(({ text }) => text).sort();
    const third = await room.post(0, "Three.");
    expect(await texts()).toEqual(["One.", "Two."]);
    await room.vote([0, room.items[0], "agree"], [1, room.items[1], "agree"]);
    await room.rule(third, "shown");
    expect(await texts()).toEqual(["Three.", "Two."]);
    await room.rule(room.items[1], "removed");
    await room.vote([0, room.items[0], "pass"]);
    expect(await room.deck(0, true)).toMatchObject({ left: 1, voted: 1, cast: [{ text: "One.", value: ["pass"] }] });
    await room.close("statements");
    expect(await room.deck(0)).toEqual({ cards: [], left: 0, voted: 1, cast: [] });
  });

  it("leads with a statement in proportion to its priority, and favours one that is new", () => {
    const posts = ["1a2b3c4d", "99887766", "fedcba98"].map((item) => ({ item }));
    const share = (priorities, at) =>
      range(4000).filter((seat) => drawn(posts, `${seat}`, new Map(priorities))[0] === posts[at]).length / 4000;
    const known = posts.map(({ item }, at) => [item, [0.1, 0.3, 0.6][at]]);
    for (const [at, [, weight]] of known.entries()) expect(share(known, at)).toBeCloseTo(weight, 1);
    expect(share(known.slice(1), 0)).toBeGreaterThan(0.8);
  });
});

describe("near-duplicates", () => {
  const statements = [
    "Buses should run later at night.",
    "Plant more trees.",
    "計程車司機應該要有職業駕照",
    "Cut taxes.",
  ];

  it("are found by their letters with the model down, in unspaced scripts too, and never among the removed", async () => {
    const room = await listening({ settings: { statements } });
    expect(await room.similar("I think the buses must run late at night")).toEqual([statements[0]]);
    expect(await room.similar("我覺得計程車司機應該有職業駕照")).toEqual([statements[2]]);
    expect(await room.similar("The library should open on Sundays.")).toEqual([]);
    await room.rule(room.items[0], "removed");
    expect(await room.similar(statements[0])).toEqual([]);
  });

  it("are found by meaning, even with an embedder to which everything sounds alike", async () => {
    const axisOf = (text) => (text === "Greener streets!" ? 1 : statements.indexOf(text));
    const vectorOf = (text) => Float32Array.from(range(5), (at) => (at === 4 ? 0.95 : at === axisOf(text) ? 0.31 : 0));
    const room = await listening({ settings: { statements }, embed: async (_, texts) => texts.map(vectorOf) });
    expect(await room.similar("Greener streets!")).toEqual(["Plant more trees."]);
  });

  it("are not taken from an English embedder for another language", async () => {
    const likeness = new Likeness(async (texts) => texts.map(() => Float32Array.of(1)));
    const nearest = (embedder) => likeness.nearest("我覺得車資太貴了", [statements[2]], embedder);
    expect([await nearest("local"), await nearest("openai:any")]).toEqual([[], [0]]);
  });

  it("are still found when the embedder never answers", async () => {
    const room = await listening({ settings: { statements }, embed: () => new Promise(() => {}) });
    expect(await room.similar("plant more trees")).toEqual(["Plant more trees."]);
  });
});

describe("the live map", () => {
  const statements = NINE;

  it("shows groups, common ground and where one stands, and names no seat", async () => {
    const room = await listening({ size: 21, settings: { statements, statementsEach: 0 }, agents: ["bot"] });
    const changed = vi.fn();
    room.crowds.listen(changed);
    await room.picture(0);
    await room.vote(...range(20).flatMap((person) => campOf(person, room.items)), [20, room.items[1], "agree"]);
    await soon(async () => expect(await room.picture(0)).toMatchObject({ people: 21, votes: 181, agentVotes: 9 }));
    const [even, odd, newcomer] = await Promise.all([0, 1, 20].map(room.picture));
    expect(changed).toHaveBeenCalledWith("room");
    expect(even.groups.map(({ size, stands }) => [size, stands.length])).toEqual([
      [10, 4],
      [10, 4],
    ]);
    expect(even.common).toMatchObject([{ text: "Statement 0.", byGroup: [counts(10), counts(10)] }]);
    expect(new Set([even.you.group, odd.you.group, newcomer.you.group])).toEqual(new Set(["Group A", "Group B", null]));
    expect(Math.sign(newcomer.you.place[0])).toBe(Math.sign(odd.you.place[0]));
    expect(even.tallies).toBeUndefined();
    expect(JSON.stringify([even, await room.picture()])).not.toContain("seat-");
    expect(room.crowds.tallyOf(room.ref, room.asked, room.items[1])).toEqual(counts(11, 10));
    expect(["seat-20", "bot", "nobody"].map(room.crowds.votesBy(room.ref, room.asked))).toEqual([1, 9, 0]);
    await room.rule(room.items[0], "removed");
    expect((await room.picture(0)).common).toEqual([]);
  });

  it("places nobody among very few", async () => {
    const room = await listening({ settings: { statements } });
    await room.vote(...campOf(0, room.items), ...campOf(1, room.items));
    await soon(async () =>
      expect(await room.picture(0)).toMatchObject({ votes: 18, dots: [], you: { place: [0, 0] } }),
    );
  });

  it("withholds a few people's votes, and whatever would give them by subtraction", () => {
    const shown = (all, ...byGroup) => findingOf({ id: "", all, byGroup }).byGroup;
    expect(shown(counts(9, 5), counts(9), counts(0, 5))).toEqual([counts(9), counts(0, 5)]);
    expect(shown(counts(15, 2), counts(9), counts(6), counts(0, 2))).toEqual([counts(9), counts(0), counts(0)]);
    expect(shown(counts(14, 2), counts(9), counts(0, 2))).toEqual([counts(9), counts(0)]);
  });

  it("is drawn again from the record when its thread has died, and after lying idle", async () => {
    const workers = [];
    const say = vi.fn();
    const start = (file) => workers[workers.push(startWorker(file)) - 1];
    const room = await listening({ settings: { statements }, start, say, idleMs: 300 });
    await room.vote([0, room.items[0], "agree"]);
    await soon(async () => expect((await room.picture()).votes).toBe(1));
    const orders = vi.spyOn(workers[0], "postMessage");
    room.crowds.stir(room.ref, room.asked);
    await soon(() => expect(orders).toHaveBeenCalledWith({ type: "drop", watch: 1 }));
    await room.vote([1, room.items[0], "pass"]);
    await soon(async () => expect((await room.picture()).tallies[room.items[0]]).toEqual(counts(1, 0, 1)));
    await workers[0].terminate();
    await room.vote([0, room.items[0], "disagree"]);
    await soon(async () => expect((await room.picture()).tallies[room.items[0]]).toEqual(counts(0, 1, 1)));
    expect(say).toHaveBeenCalledOnce();
  });

  it.each([true, false])("loses what an erased person gave (told to forget: %s)", async (isTold) => {
    const room = await listening({ settings: { statements: ["Seed."] } });
    const theirs = await room.post(1, "Private words.");
    await room.vote([0, room.items[0], "agree"], [1, room.items[0], "disagree"], [0, theirs, "agree"]);
    await soon(async () => expect((await room.picture()).votes).toBe(3));
    await room.stop();
    await room.database.records.erase("room", "seat-1");
    room.ref.record = (await Journal.open(room.database.records.open("room"))).record;
    if (isTold) room.crowds.forget("room");
    await soon(async () => expect((await room.picture()).tallies).toEqual({ [room.items[0]]: counts(1) }));
    expect(await room.deck(0, true)).toMatchObject({ voted: 1, cast: [{ text: "Seed." }] });
  });
});

it("a large map is sent as the pages that changed, and forgets who is no longer in it", () => {
  const snapshotOf = (ids, moved = -1) => ({
    summary: { outline: { people: ids.length }, priorities: [], agents: [] },
    everyone: {
      ids,
      votes: Int32Array.from(ids, (_, at) => 1 + (at % 50)),
      groups: Int32Array.from(ids, (_, at) => (at % 3) - 1),
      places: Float32Array.from(ids.flatMap((_, at) => [at === moved ? -1.234 : 0.5, 1000])),
    },
  });
  const ids = range(9000).map((at) => `seat-${at}`);
  const [cutter, sheet] = [new Cutter(), new Sheet()];
  const send = (snapshot, by = cutter) => {
    const parts = by.changesIn(snapshot);
    sheet.take(parts);
    return [...parts.keys()];
  };
  send(snapshotOf(ids.slice(0, -1)));
  expect(send(snapshotOf(ids))).toEqual(["summary", "seats 2", "standings 2"]);
  expect(send(snapshotOf(ids, 5000))).toEqual(["standings 1"]);
  expect(send(snapshotOf(ids, 5000))).toEqual([]);
  expect(sheet.standingOf("seat-5000")).toEqual({ votes: 1, group: 1, x: -1.23, y: 327.67 });
  expect(sheet.standingOf("seat-8999")).toMatchObject({ votes: 50, x: 0.5 });
  send(snapshotOf(ids.slice(1, 5000)), new Cutter());
  expect(["seat-0", "seat-4999", "seat-8999"].map((id) => sheet.standingOf(id)?.votes)).toEqual([
    undefined,
    49,
    undefined,
  ]);
  send(snapshotOf([]), new Cutter());
  expect(sheet.standingOf("seat-1")).toBeUndefined();
});

it.skipIf(lacksPostgres)(
  "servers show the map that a job stored, through takeovers, an erasure and the close",
  { timeout: 180_000 },
  async () => {
    const url = await newPostgres();
    const room = await listening({ url, size: 41, settings: { statements: NINE } });
    const { database, ref, asked } = room;
    const [queues, peers] = await Promise.all([Queues.open(url), Peers.open(url, "server")]);
    onTestFinished(async () => void (await Promise.all([queues.close(), peers.close()])));
    const say = vi.fn();
    const serve = () => {
      const home = homeAmong({ url, database: database.sql, peers, queues, works: false });
      const crowds = openCrowds({ file: url, records: database.records, backstage: { embed: down }, home, say });
      onTestFinished(() => crowds.close());
      return crowds;
    };
    const work = async (stayMs?: number) => {
      const drawing = duty(MAPS, async () => new Drawer(url, database.sql, { say, stayMs }));
      const worker = await startJobs({ url, say }, [drawing]);
      onTestFinished(async () => void (await worker.stop()));
      return worker;
    };
    const servers = [serve(), serve()];
    const on = async (server, at = 0) => picture.strict().parse(await server.picture(ref, asked, room.seat(at)));
    const shown = (wanted) =>
      soon(async () => {
        const [one, other] = await Promise.all(servers.map((server) => on(server)));
        expect(one).toMatchObject(wanted);
        expect([one, one.stalled]).toEqual([other, undefined]);
        return one;
      });
    const idle = async () => expect(await queues.count(MAPS)).toEqual({ waiting: 0, running: 0 });
    const row = () => database.sql.selectFrom("maps").selectAll().executeTakeFirstOrThrow();
    const stored = new StoredMaps(database.sql);
    const forge = ({ id, holder }) =>
      stored.save(id, holder, { parts: new Map([["summary", Uint8Array.of(0)]]), position: 1e6, isClosed: false });
    const join = (seats) => room.vote(...seats.flatMap((person) => campOf(person, room.items)));

    await join([...range(6).map((at) => 2 * at), ...range(10).map((at) => 2 * at + 1)]);
    expect(await on(servers[0])).toMatchObject({ votes: 0, stalled: true });
    expect((await servers[0].deck(ref, asked, room.seat(40), false)).left).toBe(9);
    const first = await work(1000);
    const before = await shown({ people: 16, you: { group: "Group B" } });
    await soon(idle);
    const heard = vi.fn();
    servers[1].listen(heard);
    await join([12]);
    await soon(() => expect(heard).toHaveBeenCalledWith("room"));
    await shown({ people: 17 });
    const stale = await row();

    await first.stop();
    expect(await on(serve())).toEqual(await on(servers[0]));
    // Drawn with no past, what is now the larger group would be A.
    await join(range(14).map((at) => 14 + 2 * at));
    await soon(() => expect(servers[0].isStalled("room")).toBe(true));
    await work();
    const after = await shown({ people: 31, groups: [{ size: 10 }, { size: 21 }], you: { group: "Group B" } });
    expect(Math.sign(after.you.place[0])).toBe(Math.sign(before.you.place[0]));
    expect(await forge(stale)).toBe(false);

    await room.rule(room.items[1], "removed");
    await soon(async () => expect(new Sheet().take((await stored.since(stale.id, 0)).parts).priorities.size).toBe(8));
    const running = await row();
    await database.records.create("fork", database.records.open("room").read(), { parent: "room" });
    await stored.want("of the fork", { room: "fork", step: asked.step, key: asked.key });
    expect((await stored.progressOf(["of the fork"])).size).toBe(1);
    await room.stop();
    await database.records.erase("room", "seat-1");
    const left = new Sheet().take((await stored.since(stale.id, 0)).parts);
    expect([left.standingOf("seat-1"), await forge(running)]).toEqual([undefined, false]);
    expect((await stored.progressOf(["of the fork"])).size).toBe(0);
    const journal = await Journal.open(database.records.open("room"));
    ref.record = journal.record;
    for (const server of servers) server.forget("room");
    await shown({ people: 30, votes: 270, groups: [{ size: 9 }, { size: 21 }], you: { group: "Group B" } });
    expect(["seat-1", "seat-3"].map(servers[1].votesBy(ref, asked))).toEqual([0, 9]);

    await journal.submit(closing(asked));
    await soon(async () => expect((await row()).closed).toBe(1));
    await soon(idle);
    expect(say).not.toHaveBeenCalled();
  },
);
