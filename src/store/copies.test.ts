import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { floor, people } from "../../test/floor.ts";
import { choice, text } from "../core/forms.ts";
import { joining, traitsOf } from "../run/briefing.ts";
import { copyFor } from "./copies.ts";
import { givenBy } from "./given.ts";
import { type Database, openDatabase } from "./sql/database.ts";
import { verifyRecord } from "./verify.ts";

const folder = mkdtempSync(join(tmpdir(), "folkmoot-copies-"));
let database: Database;
const receipts = [];

async function procedure(table) {
  const { members } = table;
  await table.step("open", async (inner) => {
    await inner.ask("aloud", members[1], text("Speak."), { heardBy: "all" });
    return "PUBLIC-OUTCOME";
  });
  await table.step("closed", async (inner) => {
    const { answers } = await inner.askAll("private", members, text("Confide."));
    await inner.derive("private", () => "PRIVATE-DERIVED");
    return answers.map(({ value }) => value);
  });
  await table.step("secret", async (inner) => {
    const { answers } = await inner.askAll("ballot", members, text("Vote."), { secret: true });
    return inner.derive("papers", () => answers.map(({ value }) => value));
  });
  await table.collect("talk", {
    idea: { title: "Idea", form: text("Idea?"), heardBy: "all", final: true, optional: true, anonymous: true, most: 3 },
    held: { form: text("More?"), heardBy: "all", optional: true, vetted: true },
    vote: { form: choice([{ id: "1", label: "Agree" }], { prompt: "Well?" }), about: "idea", crowd: true },
  });
  await table.askAll("last", members, text("Last?"), { heardBy: "all" });
}

beforeAll(async () => {
  database = await openDatabase(join(folder, "folkmoot.db"));
  const content = { question: "Why?", seed: 1, setup: { path: "/SERVER-PATH" } };
  await database.records.create("room", [
    { type: "opened", step: "", key: "record", audience: "all", content },
    ...people("ann", "bob", "cy").map((seat) => joining({ ...seat, role: "member", name: `NAME-${seat.id}` })),
  ]);
  const room = await floor(procedure, { store: database.records.open("room") });
  const say = async (seat: string, ask: string, value: unknown, wanted = {}) => {
    const { item, receipt } = await room.answer(seat, ask, value, wanted);
    receipts.push({ hash: receipt.hash, from: ask });
    return item;
  };
  await say("bob", "aloud", "ALOUD-bob");
  await say("ann", "private", "EARLIER-ann");
  for (const id of ["ann", "bob", "cy"]) await say(id, "private", `PRIVATE-${id}`);
  for (const id of ["ann", "bob", "cy"]) await say(id, "ballot", `SECRET-${id}`);
  const about = await say("cy", "talk", "ANONYMOUS-cy", { kind: "idea" });
  await say("bob", "talk", "ANONYMOUS-bob", { kind: "idea" });
  await say("cy", "talk", "WAITING-cy", { kind: "held" });
  const removed = await say("cy", "talk", "REMOVED-cy", { kind: "idea" });
  await room.act("moderated", { answer: `answered:main/talk#${removed}`, state: "removed", reason: "RULING-cy" });
  for (const id of ["ann", "bob"]) await say(id, "talk", "1", { kind: "vote", about });
  await room.act("demanded", { wants: true }, "bob");
  await room.close("talk");
  await say("bob", "last", "UNCLOSED-bob");
  await room.stop();
  await room.submit(traitsOf("ann", [["organisation", "TRAIT-ann"]]));
});

afterAll(async () => {
  await database.close();
  rmSync(folder, { recursive: true });
});

/** The capitals in a copy, which must pass with every receipt. */
async function readBy(seat?: string) {
  let copy = "";
  for await (const chunk of copyFor(() => database.records.lines("room"), seat)) copy += chunk;
  await writeFile(join(folder, "record.jsonl"), copy);
  expect(await verifyRecord(join(folder, "record.jsonl"), receipts)).toMatchObject({ ok: true, receiptIsBlank: true });
  const events = copy
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(events.at(-1)).toMatchObject({ type: "erased", content: { withheld: true } });
  const voters = events.flatMap(({ crowd, content, seat }) => (crowd && content ? seat : []));
  const demanders = events.flatMap(({ type, seat }) => (type === "acted" && seat) || []);
  return { words: [...new Set(copy.match(/[A-Z]{4,}-[A-Za-z]+/g))].sort(), voters, demanders };
}

it("gives a participant their own, and not even a heading of anyone else's", async () => {
  expect(await readBy("ann")).toEqual({
    words: ["EARLIER-ann", "NAME-ann", "PRIVATE-ann", "SECRET-ann", "TRAIT-ann"],
    voters: ["ann"],
    demanders: [],
  });
  expect(readFileSync(join(folder, "record.jsonl"), "utf8")).not.toMatch(/bob|"cy"/);
});

it("fails a copy in which a hidden line was changed, or that does not own up to hiding it", async () => {
  await readBy("ann");
  const file = join(folder, "record.jsonl");
  const copy = readFileSync(file, "utf8");
  await writeFile(file, copy.replace(/"hidden":"\w{8}/, '"hidden":"00000000'));
  expect((await verifyRecord(file)).firstBad).toMatchObject({ line: 1, reason: expect.stringContaining("hash") });
  await writeFile(file, copy.replace(/[^\n]+\n$/, ""));
  expect((await verifyRecord(file)).firstBad?.reason).toContain("no erasure accounts for it");
});

it("keeps only secret answers, and what was made from them, from the facilitator", async () => {
  const { words, voters, demanders } = await readBy();
  expect(demanders).toEqual([]);
  expect(words.filter((word) => word.startsWith("SECRET"))).toEqual([]);
  expect(words).toEqual(
    expect.arrayContaining(["PRIVATE-bob", "PRIVATE-DERIVED", "REMOVED-cy", "NAME-cy", "SERVER-PATH"]),
  );
  expect(voters).toEqual(["ann", "bob"]);
});

it("lists all that a person gave, readably and with receipts", async () => {
  const given = await givenBy(database.records.open("room"), "ann");
  expect(given).toMatchObject({ name: "NAME-ann", brought: [{ topic: "traits" }], estimates: [] });
  expect(given.answers.map(({ question, about, answer, stands }) => [question, about, answer, stands])).toEqual([
    ["Confide.", null, "EARLIER-ann", false],
    ["Confide.", null, "PRIVATE-ann", true],
    ["Vote.", null, "SECRET-ann", true],
    ["Well?", "ANONYMOUS-cy", expect.stringContaining("Agree"), true],
  ]);
  expect(receipts.map(({ hash }) => hash)).toEqual(
    expect.arrayContaining(given.answers.map(({ receipt }) => receipt.hash)),
  );
});
