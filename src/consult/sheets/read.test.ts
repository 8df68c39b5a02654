import { readFileSync, writeFileSync } from "node:fs";
import iconv from "iconv-lite";
import { expect, it } from "vitest";
import { coded, type Rows } from "../../../test/coded.ts";
import { sheetsOf, writeSheets } from "./write.ts";

const row = (rows: Rows | undefined, id: string) =>
  rows?.find((one) => Object.values(one)[0] === id) as Record<string, string>;

it("finds no change in sheets that come back as they went, and keeps text as text", async () => {
  const { review, giveBack, read } = await coded();
  const [sheets, before] = [sheetsOf(await review()), read("record.jsonl")];
  expect(sheets["coding.csv"]).toContain(`"#007","q1",0.4,"'=SUM(A1)`);
  expect((await giveBack(sheets)).made).toEqual([]);
  expect(read("record.jsonl")).toBe(before);
});

it("takes every kind of edit at once, and makes nothing of the same sheets a second time", async () => {
  const { sheets, giveBack } = await coded();
  const all = await sheets();
  const { "themes.csv": themes = [], "coding.csv": coding } = all;
  Object.assign(row(themes, "t1"), { "split into": "Parking charges: the price; Parking permits" });
  Object.assign(row(themes, "t2"), { name: "Other travel", reply: "=We agree." });
  Object.assign(row(themes, "t3"), { "merge into": "Cycling", reply: "Ask the operator." });
  themes.push({ name: "Drains", reply: "Noted." });
  Object.assign(row(coding, "lone"), { themes: "drains (opposes)" });
  Object.assign(row(coding, "b"), { themes: "Parking permits; Buses; trams" });
  Object.assign(row(coding, "#007"), { confirm: "x", withhold: "yes" });
  Object.assign(row(coding, "c"), { exclude: "out of time" });
  Object.assign(row(all["sample.csv"], "e"), { "your themes": "none" });
  Object.assign(row(all["points.csv"], "o1"), { reply: "We will inspect it." });
  Object.assign(row(all["flagged.csv"], "f1"), { decision: "Mask" });
  Object.assign(all["statement.csv"]?.[0] ?? {}, { statement: "Most want change." });

  const { view } = (await giveBack(all)).review;
  expect(view.themes.map(({ name }) => name)).toEqual(["Other travel", "Drains", "Parking charges", "Parking permits"]);
  expect(view.themes[0]).toMatchObject({
    reply: "=We agree.\n\nAsk the operator.",
    responses: expect.arrayContaining(["b", "007"]),
  });
  expect(view.themes[0]?.responses).not.toContain("e");
  expect(view.themes[1]).toMatchObject({ responses: ["lone"], reply: "Noted." });
  expect(view.themes.map(({ responses }) => responses.includes("b"))).toEqual([true, false, false, true]);
  expect(view).toMatchObject({ rows: { excluded: 1 }, unpublished: 2, flagged: [{ decision: "mask" }] });
  expect(view).toMatchObject({ statement: { author: "officer" }, coding: { accuracy: { checked: 1 } } });
  expect((await giveBack(all)).made).toEqual([]);
});

it("refuses unknown ids and themes, names every row, and changes nothing", async () => {
  const { sheets, giveBack, read } = await coded();
  const all = await sheets();
  const before = [read("record.jsonl"), read("report.html")];
  const coding = all["coding.csv"] as Rows;
  Object.assign(coding[0] ?? {}, { response: "p999" });
  Object.assign(coding[2] ?? {}, { themes: "Parkign" });
  Object.assign(coding[3] ?? {}, { themes: "Cycling; Parkign" });
  Object.assign(coding[4] ?? {}, { confirm: "perhaps" });
  Object.assign(coding[5] ?? {}, { themes: "Cycling" });
  Object.assign(row(all["themes.csv"], "t2"), { theme: "t9" });
  Object.assign(row(all["themes.csv"], "t3"), { "merge into": "Trains" });
  const { message } = await giveBack(all).catch((error) => error);
  expect(message.replace(/^.*[\\/]/gm, "").split("\n")).toEqual([
    'coding.csv, row 2: There is no response "p999".',
    'coding.csv, rows 4 and 5: q1 has no theme "Parkign". Did you mean "Parking"?',
    'coding.csv, row 6: "confirm" must be yes or empty, not "perhaps".',
    'themes.csv, row 3: There is no theme "t9". To add one, leave "theme" empty.',
    'themes.csv, row 4: There is no theme "Trains" to merge into.',
    "Nothing was changed.",
  ]);
  expect([read("record.jsonl"), read("report.html")]).toEqual(before);
});

it("does not undo what was changed after the sheet was written", async () => {
  const { sheets, giveBack, change } = await coded();
  const all = await sheets();
  await change(
    { kind: "rename", theme: "t2", name: "Bikes" },
    { kind: "reply", to: "t1", text: "Noted." },
    { kind: "code", response: "a", question: "q1", themes: [] },
  );
  Object.assign(row(all["coding.csv"], "e"), { themes: "Cycling" });
  const { made, review } = await giveBack(all);
  expect(made).toEqual([{ kind: "code", response: "e", question: "q1", themes: ["t2"] }]);
  expect(review.view.themes.slice(0, 2)).toMatchObject([{ reply: "Noted." }, { name: "Bikes" }]);
});

it("does not make an old sheet's edits again once they have been changed", async () => {
  const { sheets, giveBack, change, read } = await coded();
  const all = await sheets();
  Object.assign(all["themes.csv"][0], { name: "Cars", reply: "First." });
  all["themes.csv"].push({ ...all["themes.csv"][0], theme: "", name: "Loading", reply: "Soon." });
  Object.assign(all["flagged.csv"][0], { decision: "publish" });
  Object.assign(row(all["coding.csv"], "e"), { themes: "Loading (opposes)" });
  await giveBack(all);
  await change(
    { kind: "rename", theme: "t1", name: "Spaces" },
    { kind: "rename", theme: "t4", name: "Deliveries" },
    { kind: "reply", to: "t1", text: "Second." },
    { kind: "reply", to: "t4", text: "Later." },
    { kind: "flag", flag: "f1", decision: "withhold" },
    { kind: "code", response: "e", question: "q1", themes: ["t3"] },
  );
  expect((await giveBack(all)).made).toEqual([]);
  expect(read("report.html")).not.toContain("35 years");

  Object.assign(all["themes.csv"][0], { reply: "Third." });
  expect((await giveBack(all)).made).toEqual([{ kind: "reply", to: "t1", text: "Third." }]);
  Object.assign(all["flagged.csv"][0], { decision: "mask" });
  await expect(giveBack(all)).rejects.toThrow("withheld after this sheet was written");
});

it("takes a name that a later row gives up, and a sheet of coding with no themes in it", async () => {
  const { sheets, giveBack } = await coded();
  const themes = (await sheets())["themes.csv"];
  Object.assign(themes[0], { name: "Cycling" });
  Object.assign(themes[1], { name: "Bikes" });
  const cut = [{ response: "a", question: "q1", withhold: "yes", version: themes[0].version }];
  const { made } = await giveBack({ "themes.csv": themes, "cut.csv": cut });
  expect(made).toMatchObject([{ name: "Bikes" }, { name: "Cycling" }, { kind: "withhold", response: "a" }]);
});

it.each([
  ["Parking, Cycling", "semicolons"],
  ["Parking (against)", "A stance is one of supports"],
  ["Parkin", 'Did you mean "Parking"?'],
])("says what is wrong with %s", async (themes, advice) => {
  const { sheets, giveBack } = await coded();
  const rows = [{ ...row((await sheets())["coding.csv"], "a"), themes }];
  await expect(giveBack({ "coding.csv": rows })).rejects.toThrow(advice);
});

it("makes a theme of a one-off point, once", async () => {
  const { sheets, giveBack } = await coded();
  const rows = [{ ...(await sheets())["points.csv"][0], reply: "Noted.", "make theme": "Culvert" }];
  expect((await giveBack({ "points.csv": rows })).review.view.themes.at(-1)).toMatchObject({
    name: "Culvert",
    reply: "Noted.",
  });
  expect((await giveBack({ "points.csv": rows })).made).toEqual([]);
  expect((await giveBack(await sheets())).made).toEqual([]);
});

it("takes silence on a theme that came later as no verdict on it", async () => {
  const { sheets, giveBack, change } = await coded();
  const all = await sheets();
  await change({ kind: "add", name: "Evenings", description: "late in the evening" });
  Object.assign(row(all["coding.csv"], "e"), { themes: "Cycling" });
  const { review } = await giveBack(all);
  const { settled } = review.ledger.wordingOf({ response: "e", question: "q1" });
  expect(Object.fromEntries(settled)).toEqual({ t1: false, t2: true, t3: false });
  expect((await giveBack(all)).made).toEqual([]);
});

it("refuses another consultation's sheet, rows that disagree, and overruling a wish not to be published", async () => {
  const { sheets, giveBack } = await coded();
  const edit = async (work: (rows: Rows) => unknown) => {
    const rows = (await sheets())["coding.csv"] as Rows;
    work(rows);
    return giveBack({ "mine.csv": rows });
  };
  await expect(giveBack(await (await coded()).sheets())).rejects.toThrow("from another consultation");
  await expect(giveBack({ "table.csv": "id,opinion\na,Yes\n" })).rejects.toThrow("not a review sheet");
  const twice = (rows: Rows) => rows.push(...["Cycling", ""].map((themes) => ({ ...row(rows, "a"), themes })));
  await expect(edit(twice)).rejects.toThrow("row 13: It disagrees with row 12.");
  await expect(edit((rows) => Object.assign(row(rows, "secret"), { withhold: "" }))).rejects.toThrow(
    "asked not to be published",
  );
});

it("reads a sheet that was sorted, cut down and saved with semicolons in an old encoding", async () => {
  const { sheets, giveBack, change } = await coded();
  await change({ kind: "rename", theme: "t2", name: "Vélo" }, { kind: "reply", to: "t1", text: "Да, верно" });
  const { version } = row((await sheets())["coding.csv"], "a");
  const saved = (text: string) => iconv.encode(text, "windows-1252");
  const { made } = await giveBack({
    "a.csv": saved(`Version;Themes;Question;Response\r\n${version};"Vélo;Parking";q1;a\r\n`),
  });
  expect(made).toEqual([{ kind: "code", response: "a", question: "q1", themes: ["t2", "t1"] }]);
  const lossy = saved(`theme;name;reply;version\r\nt1;Parking;Да, верно;${version}\r\n`);
  await expect(giveBack({ "b.csv": lossy })).rejects.toThrow("Save the sheet as CSV UTF-8");
});

it("finds the headings under a title, takes replies alone, and says when a file is empty", async () => {
  const { sheets, giveBack } = await coded();
  const { version } = row((await sheets())["coding.csv"], "a");
  const { made } = await giveBack({ "a.csv": `Table 1\n\ntheme,reply,version\nt1,Noted.,${version}\n` });
  expect(made).toEqual([{ kind: "reply", to: "t1", text: "Noted." }]);
  await expect(giveBack({ "a.csv": `Table 1\ntheme,reply,version\nt9,Noted.,${version}\n` })).rejects.toThrow("row 3");
  await expect(giveBack({ "a.csv": "" })).rejects.toThrow("The file is empty");
});

it("never overwrites a sheet that may have been edited", async () => {
  const { folder, review } = await coded();
  const [file = ""] = (await writeSheets(folder, await review())).files;
  writeFileSync(file, "mine");
  await writeSheets(folder, await review());
  expect(readFileSync(file, "utf8")).toBe("mine");
});
