import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { coded, HOST, LONE, PASTOR, SECRET } from "../../test/coded.ts";
import type { Consultation } from "../report/consult/shape.ts";
import { eraseFromFolder } from "../run/erase.ts";
import { verifyFolder } from "../run/folder.ts";
import { amend } from "./amend.ts";
import { writeSheets } from "./sheets/write.ts";

const raising = (view: Consultation, name: string) => view.themes.find((theme) => theme.name === name)?.responses;
const at = (response: string) => ({ response, question: "q1" });

/** Every file but the record, as text. */
function published(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    /\.(html|json|csv|docx)$/.test(name),
  );
  const textOf = (name: string) => {
    const bytes = readFileSync(join(folder, name));
    return name.endsWith(".docx")
      ? Object.values(unzipSync(bytes))
          .map((part) => strFromU8(part))
          .join()
      : String(bytes);
  };
  return names.map(textOf).join("\n");
}

it("counts themes and closed questions with and without campaigns, and accounts for every row", async () => {
  const { view } = await (await coded()).review();
  expect(view.rows).toEqual({ used: 12, empty: 1, duplicate: 0, excluded: 0 });
  expect(view.themes.map(({ count }) => count)).toEqual([
    { all: 7, withoutCampaigns: 4 },
    { all: 3, withoutCampaigns: 3 },
    { all: 2, withoutCampaigns: 2 },
  ]);
  expect(view.closed[0]?.options[1]).toEqual({ label: "No", count: { all: 3, withoutCampaigns: 0 } });
  expect(view.questions[0]?.oneOffs).toMatchObject([{ text: LONE, concern: "safety" }]);
  expect(view.breakdowns[0]?.groups.map(({ label, size }) => [label, size])).toEqual([
    ["East", 6],
    ["Other groups", 6],
  ]);
  expect(view).toMatchObject({ status: "draft", coding: { label: "model-labelled", accuracy: null } });
});

describe("what is published", () => {
  it("never holds the words of one who asked not to be, nor a flagged passage until it is cleared", async () => {
    const { folder, review, change } = await coded();
    expect(published(folder)).not.toMatch(/landlord|35 years|Tiny/);
    const [flag] = (await review()).flags();
    expect(flag).toMatchObject({ response: "pastor", text: PASTOR, isWanted: true });
    await change({ kind: "flag", flag: flag?.id as string, decision: "mask" });
    expect(published(folder)).toContain("visitors need parking");
    expect(published(folder)).not.toContain("35 years");
    await change({ kind: "flag", flag: flag?.id as string, decision: "publish" });
    expect(published(folder)).toContain(PASTOR);
    await change(
      { kind: "withhold", response: "pastor", isWithheld: true },
      { kind: "withhold", response: "secret", isWithheld: false },
    );
    expect(published(folder)).not.toMatch(/landlord|visitors need/);
  });

  it("still lists a one-off point whose writer is withheld", async () => {
    const view = await (await coded()).change({ kind: "withhold", response: "lone", isWithheld: true });
    expect(view.questions[0]?.oneOffs).toMatchObject([
      { text: null, response: null, heldBack: "do-not-publish", concern: "safety" },
    ]);
  });

  it("prints no copy of withheld words, from a campaign or in the officer's statement", async () => {
    const { folder, change } = await coded();
    const letter = "Keep our parking spaces, because the shops depend on them.";
    await change({ kind: "statement", text: `We heard you. ${letter} We will reply.` });
    expect(published(folder)).toContain(letter);
    const { statement } = await change({ kind: "withhold", response: "k1", isWithheld: true });
    expect(statement?.text).toBe("We heard you. […] We will reply.");
    expect(published(folder)).not.toContain("shops depend");
  });

  it("keeps no name that the model gave and the officer dropped, no reason for a flag, and no address", async () => {
    const { folder, change } = await coded();
    await change(
      { kind: "rename", theme: "t3", name: "Public transport" },
      { kind: "exclude", response: "b", reason: "Sent twice by ann@example.org" },
    );
    expect(published(folder)).not.toMatch(/trams|ann@example|"job"/);
    expect(published(folder)).toContain("Response b");
  });

  it("holds a mediator's sentences to the same rules, and drops its support once it is edited", async () => {
    const cited = (text: string) => ({ text, sources: ["a", "secret"] });
    const sentences = [cited("Everyone wants a safer road."), cited(SECRET), cited(PASTOR)];
    const support = { people: null, proxies: { accept: 1, answers: 9 }, measured: false, margin: 0, failed: 0 };
    const { folder, review, change } = await coded({
      participants: 9,
      statement: { sentences },
      dissent: [cited(SECRET)],
      support,
    });
    expect((await review()).view.statement).toMatchObject({
      text: "Everyone wants a safer road.",
      sources: ["a"],
      dissent: [],
    });
    expect(published(folder)).not.toMatch(/landlord|35 years/);
    const { statement } = await change({ kind: "statement", text: "Most want a safer road." });
    expect(statement).toMatchObject({ text: "Most want a safer road.", author: "edited", sources: [] });
    expect(statement?.notes.join()).toContain("not measured");
    expect((await change({ kind: "statement", text: null })).statement?.author).toBe("mediator");
  });

  it("loses an erased person's words, with the sheets and vectors, and is a draft again", async () => {
    const { folder, review, change } = await coded();
    await change({ kind: "code", ...at("lone"), themes: [] }, { kind: "sign", name: "Ann", role: "" });
    await writeSheets(folder, await review());
    expect(existsSync(join(folder, "vectors.cache"))).toBe(true);
    await eraseFromFolder(folder, "lone");
    expect(`${published(folder)}${readFileSync(join(folder, "record.jsonl"))}`).not.toContain("culvert");
    expect(readdirSync(folder).filter((name) => /^review|cache$/.test(name))).toEqual([]);
    expect((await review()).view).toMatchObject({ status: "draft", rows: { used: 11, excluded: 1 } });
    expect(raising(await change({ kind: "code", ...at("e"), themes: ["t2"] }), "Cycling")).toContain("e");
    expect((await verifyFolder(folder)).ok).toBe(true);
  });
});

describe("review", () => {
  it("offers the least certain answer first, identical answers once, and the reviewed last", async () => {
    const { review, change } = await coded();
    const { total, answers } = (await review()).answers();
    expect([total, answers[0]?.response, answers.find(({ campaign }) => campaign)?.copies]).toEqual([10, "d", 3]);
    await change({ kind: "code", ...at("d"), themes: ["t2"] });
    expect((await review()).answers().answers.at(-1)).toMatchObject({ response: "d", isReviewed: true });
  });

  it("recodes every copy with one, and the officer's word outlasts later learning", async () => {
    const { change } = await coded();
    await change({ kind: "code", ...at("k2"), themes: ["t3"], stances: { t3: "opposes" } });
    const view = await change({ kind: "code", ...at("a"), themes: ["t1"] });
    expect(raising(view, "Buses; trams")).toEqual(expect.arrayContaining(["k1", "k2", "k3"]));
    expect(raising(view, "Parking")).not.toContain("k1");
    expect(view.questions[0]?.findings.find(({ theme }) => theme === "t3")?.stances.opposes).toBe(3);
  });

  it("merges two themes into one that has the people and the replies of both", async () => {
    const view = await (await coded()).change(
      { kind: "reply", to: "t2", text: "Yes." },
      { kind: "reply", to: "t3", text: "No." },
      { kind: "merge", theme: "t3", into: "t2" },
      { kind: "rename", theme: "t2", name: "Other travel" },
    );
    expect(view.themes[1]).toMatchObject({
      name: "Other travel",
      responses: ["c", "d", "e", "007"],
      reply: "Yes.\n\nNo.",
    });
    expect(view.history[0]?.changes).toEqual([
      "Wrote 2 replies.",
      "Merged the model's theme t3 into the model's theme t2.",
      `Renamed the model's theme t2 as "Other travel".`,
    ]);
  });

  it("shares a split theme's people among its parts, losing none and adding none", async () => {
    const into = ["Parking charges", "Parking permits"].map((name) => ({ name, description: "" }));
    const view = await (await coded()).change({ kind: "split", theme: "t1", into });
    const [charges = [], permits = []] = into.map(({ name }) => raising(view, name));
    expect(new Set([...charges, ...permits])).toEqual(new Set(["a", "b", "secret", "pastor", "k1", "k2", "k3"]));
    expect([charges.includes("a"), permits.includes("b")]).toEqual([true, true]);
  });

  it("makes a theme of a one-off point, which is listed again if the theme goes", async () => {
    const { change, review } = await coded();
    await change({ kind: "reply", to: "o1", text: "We will inspect it." });
    const view = await change({ kind: "promote", point: "o1", name: "Culvert", description: "" });
    expect(view.themes.at(-1)).toMatchObject({ id: "t4", responses: ["lone"], reply: "We will inspect it." });
    expect([view.questions[0].oneOffs, view.coding.reviewed]).toEqual([[], 0]);
    expect((await review()).points()).toMatchObject([{ theme: "t4", isDismissed: false }]);
    expect((await change({ kind: "remove", theme: "t4" })).questions[0].oneOffs).toMatchObject([{ text: LONE }]);
  });

  it("takes a recoding that was made before a colleague's merge or removal", async () => {
    const { change } = await coded();
    await change({ kind: "merge", theme: "t3", into: "t2" }, { kind: "remove", theme: "t1" });
    const among = ["t1", "t2", "t3"];
    const view = await change({ kind: "code", ...at("a"), themes: ["t3"], among, stances: { t3: "opposes" } });
    expect(raising(view, "Cycling")).toContain("a");
    expect(view.questions[0].findings[0].stances.opposes).toBe(1);
    await expect(change({ kind: "code", ...at("b"), themes: ["t1"], among })).rejects.toThrow(
      '"Parking" has been removed',
    );
  });

  it("counts only the last decision on a passage in the history, which also tells of an erasure", async () => {
    const { change, folder, review } = await coded();
    await change({ kind: "flag", flag: "f1", decision: "mask" });
    await change({ kind: "flag", flag: "f1", decision: "withhold" });
    await eraseFromFolder(folder, "a");
    expect((await review()).view.history.flatMap(({ changes }) => changes)).toEqual([
      "Withheld 1 flagged passage.",
      "A response was erased.",
    ]);
  });

  it("takes an excluded response out of every count, and says why", async () => {
    const view = await (await coded()).change({ kind: "exclude", response: "e", reason: "late" });
    expect(view.rows).toMatchObject({ used: 11, excluded: 1 });
    expect([raising(view, "Buses; trams"), view.closed[0]?.answered.all]).toEqual([["007"], 11]);
    expect(view.unused.at(-1)?.reason).toContain("late");
  });

  it("measures the coding on the checked sample, which teaches the model nothing", async () => {
    const { change, review } = await coded();
    const before = (await review()).ledger.allCodes;
    await change(
      { kind: "check", ...at("a"), themes: ["t1"] },
      { kind: "check", ...at("d"), themes: ["t1"] },
      { kind: "check", ...at("007"), themes: ["t2", "t3"] },
    );
    // Having seen the model's codes, the officer can change what is published, but not the measure.
    const view = await change({ kind: "code", ...at("d"), themes: ["t2"] });
    expect(view.coding.accuracy).toMatchObject({
      checked: 3,
      precision: { value: 0.75 },
      recall: { value: 0.75 },
      exact: { value: 0.667 },
    });
    expect(raising(view, "Cycling")).toContain("d");
    expect((await review()).ledger.allCodes).toEqual(before);
  });

  it("is a draft until it is signed, and again after any change", async () => {
    const { change, read, folder } = await coded();
    expect(read("report.html")).toContain("Draft");
    expect(await change({ kind: "sign", name: "Ann", role: "Clerk" })).toMatchObject({
      status: "signed",
      signed: { role: "Clerk" },
    });
    expect(read("report.html")).not.toMatch(/\bdraft\b/i);
    expect((await change({ kind: "reply", to: "o1", text: "We will inspect it." })).status).toBe("draft");
    const stale = amend(
      folder,
      [{ kind: "sign", name: "Bo", role: "" }],
      { by: "", via: "browser", revision: 1 },
      HOST,
    );
    await expect(stale).rejects.toThrow("changed since you saw it");
  });

  it("makes all of a save or none, and a repeated request once", async () => {
    const { change, read, folder } = await coded();
    const before = read("record.jsonl");
    await expect(change({ kind: "remove", theme: "t1" }, { kind: "reply", to: "t1", text: "x" })).rejects.toThrow(
      "has been removed",
    );
    await expect(change({ kind: "rename", theme: "t1", name: "cycling" })).rejects.toThrow(
      'already has a theme called "Cycling"',
    );
    await expect(change({ kind: "code", ...at("nobody"), themes: [] })).rejects.toThrow('no response "nobody"');
    expect(read("record.jsonl")).toBe(before);
    const send = () =>
      amend(folder, [{ kind: "remove", theme: "t1" }], { by: "", via: "browser", request: "r1" }, HOST);
    expect([(await send()).review.revision, (await send()).review.revision]).toEqual([1, 1]);
  });
});

it("codes a theme again when it is given a description", async () => {
  const { change } = await coded();
  const added = await change({ kind: "add", name: "Matter 7", description: "" });
  const theme = added.themes.at(-1)?.id as string;
  const described = await change({ kind: "rename", theme, name: "Matter 7", description: "Parking" });
  expect([raising(added, "Matter 7"), raising(described, "Matter 7")]).toEqual([[], raising(added, "Parking")]);
});
