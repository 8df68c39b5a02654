import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { floor, people } from "../../../test/floor.ts";
import { memoryStore, sit } from "../../../test/table.ts";
import { modelAgent } from "../../agents/agent.ts";
import { idOf } from "../../core/events.ts";
import { readConversation } from "../../formats/votes/read.ts";
import { range } from "../../maths/lists.ts";
import { mapOf } from "../../opinion/map/map.ts";
import { briefly } from "../../report/briefly.ts";
import { renderReport } from "../../report/report.tsx";
import { resultOf } from "../../report/result.ts";
import { polisFilesIn } from "../../run/polis.ts";
import { listen } from "./listen.ts";

const facilitator = { id: "facilitator", role: "facilitator", kind: "person" };

async function listening(settings, seats, more = {}) {
  const room = await floor(listen, { seats: [facilitator, ...seats], settings, ...more });
  const asked = await room.open("statements");
  await room.until(() => room.record.boardOf(asked).posts.size >= (settings.statements?.length ?? 0));
  return {
    ...room,
    items: () => [...room.record.boardOf(asked).posts.keys()],
    post: async (seat, value) => (await room.answer(seat, "statements", value, { kind: "statement" })).item,
    vote: (seat, about, value) => room.answer(seat, "statements", value, { kind: "vote", about }),
    rule: (item, state) =>
      room.act("moderated", { answer: idOf({ ...asked, type: "answered", item }), state, reason: "Rude." }),
    async end() {
      await room.close("statements");
      const { outcome, record } = await room.done;
      return { outcome, spelled: record.spell(outcome) };
    },
  };
}

function reported(record) {
  record.events[0].time = "2026-01-01";
  record.opening.setup = { agenda: [{ key: "listen" }], notes: [], recipients: [], model: {}, embedder: "local" };
  return { page: renderReport(record, { private: false }), brief: briefly(resultOf(record).steps[0]) };
}

describe("listening", () => {
  it("ends with an empty map if nobody says anything", async () => {
    const { outcome } = await (await listening({}, people("ann"))).end();
    expect(outcome).toMatchObject({ participants: 0, statements: 0, groups: [], simulation: null });
  });

  it("gives the votes on each statement where there are too few people for groups", async () => {
    const statements = ["Parking.", "Trees.", "Rude.", ...range(29).map((at) => `Idea ${at}.`)];
    const room = await listening({ statements }, people("ann", "bob"));
    const [parking, trees, rude] = room.items();
    for (const item of [trees, rude]) for (const name of ["ann", "bob"]) await room.vote(name, item, "agree");
    await room.vote("ann", parking, "agree");
    await room.vote("bob", parking, "pass");
    await room.rule(rude, "removed");
    await room.end();
    const { brief } = reported((await room.done).record);
    const { rows } = brief.find(({ title }) => title === "Votes on each statement");
    expect(rows.slice(0, 2)).toEqual([
      ["Trees.", "A person", 2, 0, 0],
      ["Parking.", "A person", 1, 0, 1],
    ]);
    expect([rows.length, brief.at(-1).text]).toEqual([30, "The report has the votes on all 31 statements."]);
    expect(JSON.stringify(brief)).not.toContain("Rude.");
  });

  it("lists a flagged statement with its flag", async () => {
    const names = range(12).map((at) => `p${at}`);
    const room = await listening({ statements: ["Parking pays for the library."] }, people(...names));
    const [item] = room.items();
    for (const name of names) await room.vote(name, item, "agree");
    const answer = idOf({ ...(await room.open("statements")), type: "answered", item });
    await room.act("flagged", { answer, flag: "contradicted", claim: "", passage: null });
    await room.end();
    const { page, brief } = reported((await room.done).record);
    expect(brief.find(({ title }) => title === "Common ground").rows[0].at(-1)).toBe("Contradicted by the documents");
    expect(page).toContain("doubt: contradicted by the documents");
  });

  it("counts each person's last vote, and agents' apart", async () => {
    const room = await listening({ statements: ["More trees."] }, [...people("ann", "bob"), "bot"], {
      answer: (ask) => (ask.entry.kind === "vote" ? "agree" : "Fewer cars."),
    });
    await room.until(() => room.store.entries.filter(({ heading }) => heading.crowd).length === 2);
    const [seed] = room.items();
    await room.vote("ann", seed, "agree");
    await room.vote("ann", seed, "disagree");
    await room.vote("bob", seed, "pass");
    const { spelled } = await room.end();
    expect(spelled.details.map(({ text }) => text)).toEqual(["More trees.", "Fewer cars."]);
    expect(spelled).toMatchObject({
      participants: 2,
      tallies: { 0: { agree: 0, disagree: 1, pass: 1 }, 1: { agree: 0 } },
      entries: { 0: { source: "person" }, 1: { source: "script" } },
      agents: { voters: 1, votes: 2, tallies: { 0: { agree: 1 } } },
      simulation: null,
    });
  });

  it("nags nobody for a statement, caps and vets people's, and lets the facilitator add any number", async () => {
    const room = await listening({ statements: ["Seed."], statementsEach: 1, vetted: true }, people("ann", "bob"));
    expect(await room.offers("ann", "statements", "statement")).toMatchObject([{ owed: false }]);
    await room.post("ann", "Mine.");
    await expect(room.post("ann", "More.")).rejects.toThrow();
    const [first] = [await room.post("facilitator", "One."), await room.post("facilitator", "Two.")];
    await expect(room.vote("facilitator", first, "agree")).rejects.toThrow("not yours");
    expect((await room.entries("bob", "statements")).map(({ value }) => value)).toEqual(["Seed.", "One.", "Two."]);
    expect((await room.end()).outcome).toMatchObject({ statements: 3, waiting: 1 });
  });

  it("keeps seats, people's words and removed statements out of its outcome", async () => {
    const room = await listening({}, people("seat-ann", "seat-bob"));
    const [kind, rude] = [await room.post("seat-ann", "Kind words."), await room.post("seat-bob", "Rude words.")];
    for (const about of [kind, rude]) await room.vote("seat-ann", about, "agree");
    await room.rule(rude, "removed");
    const { outcome, spelled } = await room.end();
    expect(JSON.stringify(outcome)).not.toMatch(/seat-|words/);
    expect(spelled.details).toMatchObject([{ text: "Kind words." }, { text: "", state: "removed", all: { agree: 1 } }]);
  });

  it("is a simulation with agents alone, and resumes from any event to the same outcome", async () => {
    const store = memoryStore();
    const setup = { answer: modelAgent, seats: ["a", "b"], settings: { statements: ["One.", "Two."] } };
    const { outcome } = await sit(listen, { ...setup, store });
    expect(outcome).toMatchObject({ participants: 0, votes: 0, simulation: { participants: 2, votes: 8 } });
    for (let kept = 3; kept < store.entries.length; kept++) {
      const resumed = await sit(listen, { ...setup, store: memoryStore(store.entries.slice(0, kept)) });
      expect(resumed.outcome).toEqual(outcome);
    }
  });

  it("reports agents apart and labelled, with no name, and no text that was removed even after the close", async () => {
    const room = await listening({}, [...people(...range(5).map((at) => `seat-${at}`)), "bot"], {
      answer: (ask) => (ask.entry.kind === "vote" ? "disagree" : "Fewer cars."),
    });
    const [early, late] = [await room.post("seat-0", "Rude early."), await room.post("seat-1", "Rude late.")];
    await room.until(() => room.store.entries.filter(({ heading }) => heading.crowd).length === 3);
    for (const item of room.items()) for (const at of range(5)) await room.vote(`seat-${at}`, item, "agree");
    await room.rule(early, "removed");
    await room.end();
    await room.rule(late, "removed");
    const { page, brief } = reported(room.record);
    const comments = [...(await polisFilesIn(room.record, room.store))["comments.csv"]].join("");
    expect(comments).toContain("[By an agent] Fewer cars.");
    expect(page + comments + JSON.stringify(brief)).not.toMatch(/Rude|seat-\d/);
    expect(page).toContain("[By an agent] Fewer cars.");
    expect(page).toContain("How the agents voted");
    const standing = [["Fewer cars.", "An agent", 5, 0, 0]];
    expect(brief.map(({ rows }) => rows)).toEqual([[[5, 15, 3, 0]], standing, standing, [[1, 3]]]);
  });

  it.each([
    [[], { statements: ["Seed."] }, "Nobody voted."],
    [[], {}, "Nobody voted."],
    [["a", "b"], {}, "simulation"],
  ])("says so in its report when no person voted (agents %j, %j)", async (seats, settings, words) => {
    const { page, brief } = reported((await sit(listen, { seats, settings })).record);
    expect(page).toContain(words);
    expect(page).not.toContain("NaN");
    expect(brief[0].text).toContain(words);
  });

  it("refuses a seed that is longer than a statement may be", () => {
    const settings = listen.settings.parse({ statements: ["Short.", "x".repeat(30)], length: 20 });
    expect(listen.misfits(settings, [], {})).toMatchObject([{ cause: expect.stringContaining("Statement 2") }]);
  });

  it("gives Pol.is files that read back to its tallies, open or closed", async () => {
    const room = await listening({ statements: ['=1+1, or "so"'], vetted: true }, people("seat-a", "seat-b"));
    const [rude] = [await room.post("seat-a", "Rude words."), await room.post("seat-b", "Waiting words.")];
    await room.rule(rude, "shown");
    await room.vote("seat-b", room.items()[0], "agree");
    await room.vote("seat-b", room.items()[0], "disagree");
    await room.vote("seat-a", rude, "agree");
    await room.rule(rude, "removed");
    async function readBack() {
      const folder = await mkdtemp(join(tmpdir(), "listen-"));
      onTestFinished(() => rm(folder, { recursive: true }));
      for (const [name, pieces] of Object.entries(await polisFilesIn(room.record, room.store))) {
        await writeFile(join(folder, name), pieces);
        expect(await readFile(join(folder, name), "utf8")).not.toMatch(/seat-|words/);
      }
      return mapOf((await readConversation(folder, {})).conversation);
    }
    const open = await readBack();
    const { outcome } = await room.end();
    expect(open.tallies).toEqual(outcome.tallies);
    expect(open.details).toMatchObject([{ text: '=1+1, or "so"' }, { state: "removed" }]);
    expect(await readBack()).toEqual(open);
  });
});
