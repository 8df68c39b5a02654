import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { MOCK } from "./command.ts";
import { act, carryOut, ORDER, plan, RESPONSES, reviewOf, THEMES } from "./consulting.ts";
import { request, startFolkmoot, until, upload } from "./server.ts";
import { filesIn, heldBy, textIn } from "./studied.ts";

const gate = { isShut: false };
const server = await startFolkmoot({ endpoint: { reply: () => (gate.isShut ? { hang: true } : undefined) } });
afterAll(() => server.close());

const WALL = "a wide crack";

it("lists a table's columns, and names the file that is no table", async () => {
  const read = (text: string) =>
    server.facilitator.call("POST /api/columns", { body: { file: upload("r.csv", text) } });
  const { columns } = await read(RESPONSES);
  expect(columns.map(({ name }) => name)).toEqual(RESPONSES.split(/\r?\n/)[0].split(","));
  expect(columns.slice(0, 2).map(({ isGrouping }) => isGrouping)).toEqual([false, true]);
  await expect(read("<html></html>")).rejects.toThrow(/^r\.csv: This is a web page/);
  await expect(plan(server, { ...ORDER, terms: { by: ["Wardd"] } })).rejects.toThrow(/^responses\.csv.*"Ward"/);
  expect(await heldBy(server)).toEqual({});
});

describe("an uploaded consultation", () => {
  let review: ReturnType<typeof reviewOf>;
  const idOf = async (name: string) => (await review.look()).themes.find((theme) => theme.name === name).id;

  it("shows its cost first, can be stopped and carried on, and then keeps no upload", async () => {
    review = reviewOf(server, await plan(server, ORDER));
    const { state, cost } = await review.call("GET /api/studies/{study}");
    expect([state, cost.calls > 0, server.endpoint.requests.length]).toEqual(["planned", true, 0]);
    await expect(review.look()).rejects.toMatchObject({ code: "missing" });
    gate.isShut = true;
    await act(server, review.id, "start");
    await until(() => server.endpoint.requests.length > 0, "a call");
    await act(server, review.id, "stop");
    await expect(review.look()).rejects.toMatchObject({ code: "closed" });
    gate.isShut = false;
    await carryOut(server, review.id);
    const { rows, themes, signed, revision } = await review.look();
    expect([rows, themes.length, signed, revision]).toEqual([
      { used: 78, empty: 1, duplicate: 1, excluded: 0 },
      14,
      null,
      0,
    ]);
    await until(async () => textIn(await heldBy(server, `${review.id}/given`)) === "", "the upload to go");
  });

  it("serves what may be published, and no working file", async () => {
    const [{ files }, study] = [await review.look(), await review.call("GET /api/studies/{study}")];
    expect(study.files).toEqual(files.toSorted());
    const working = Object.keys(await heldBy(server, `${review.id}/paid/`)).filter((name) => !files.includes(name));
    expect(working).toContain("record.jsonl");
    for (const file of [...working, "../study.json"]) {
      const generic = await review.send("GET /api/studies/{study}/files/{file}", { params: { file } });
      expect([(await review.file(file)).status, generic.status], file).toEqual([404, 404]);
    }
    expect((await review.file("report.docx")).headers.get("content-type")).toMatch(/wordprocessingml/);
  });

  it("pages the answers, least certain first, and filters them", async () => {
    const all = await review.answers({ limit: "200" });
    const certainties = all.items.map(({ certainty }) => certainty);
    expect(certainties).toEqual(certainties.toSorted((a, b) => a - b));
    expect(await review.answers({ offset: "20" })).toEqual({ ...all, offset: 20, items: all.items.slice(20, 40) });
    expect((await review.answers({ search: WALL })).items.map(({ response }) => response)).toEqual(["SR020"]);
    const theme = all.items.flatMap(({ codes }) => codes).find(({ has }) => has).theme;
    const carriers = all.items.filter(
      (one) => one.question === "q1" && one.codes.some((code) => code.has && code.theme === theme),
    );
    expect((await review.answers({ theme, question: "q1", limit: "200" })).items).toEqual(carriers);
    const bare = all.items.filter(({ codes }) => codes.every(({ has }) => !has));
    expect((await review.answers({ theme: "none", limit: "200" })).items).toEqual(bare);
    await expect(review.answers({ limit: "201" })).rejects.toMatchObject({ status: 400 });
  });

  it("takes saves in turn, counts a repeat once, and makes none of a faulty one", async () => {
    const [once, buses] = [request(), await idOf("Buses")];
    const add = () => review.change([{ kind: "add", name: "Noise" }], { request: once, by: "Ann" });
    const saves = await Promise.all([
      add(),
      review.change([{ kind: "reply", to: buses, text: "The stop stays." }]),
      add(),
    ]);
    expect(saves.map(({ made }) => made).toSorted()).toEqual([0, 1, 1]);
    const faulty = review.change([
      { kind: "rename", theme: buses, name: "Coaches" },
      { kind: "remove", theme: "t99" },
    ]);
    await expect(faulty).rejects.toMatchObject({ status: 400, message: expect.stringContaining("t99") });
    const { revision, themes } = await review.look();
    expect([revision, themes.length, themes.find(({ id }) => id === buses).name]).toEqual([2, 15, "Buses"]);
    expect(await review.text("report.html")).toContain("The stop stays.");
    const { items } = await review.call("GET /api/consultations/{consultation}/history");
    expect(items).toContainEqual(expect.objectContaining({ by: "Ann", via: "browser" }));
  });

  it("refuses to overwrite what a colleague has saved unseen, and takes the same change once it is seen", async () => {
    const [{ response, question }] = (await review.answers()).items;
    const [flag] = (await review.call("GET /api/consultations/{consultation}/flags")).items;
    const { name, description } = (await review.look()).themes.find(({ id }) => id === "t2");
    const code = { kind: "code", response, question };
    // What was there; the colleague's change; what that left; and a rival change.
    const cases = [
      ["", { kind: "reply", to: "t1", text: "Theirs" }, "Theirs", { text: "Mine" }],
      ["", { kind: "statement", text: "Theirs" }, "Theirs", { text: "Mine" }],
      [{ name, description }, { kind: "rename", theme: "t2", name: "Feet" }, { name: "Feet", description }, { name }],
      [null, { kind: "flag", flag: flag.id, decision: "withhold" }, "withhold", { decision: "publish" }],
      [null, { kind: "exclude", response, reason: "A test" }, "A test", { reason: "Late" }],
      [null, { ...code, themes: ["t1"], stances: { t1: "opposes" } }, { t1: "opposes" }, { stances: { t1: "mixed" } }],
      [{ t1: "mixed" }, { ...code, themes: ["t2"] }, { t2: "unclear" }, { themes: [] }],
    ] as const;
    for (const [was, theirs, left, mine] of cases) {
      const { revision } = (await review.change([{ ...theirs, was }])).consultation;
      const blind = review.change([{ ...theirs, ...mine, was }]);
      await expect(blind, theirs.kind).rejects.toMatchObject({ status: 412, code: "changed" });
      const twice = [
        { ...theirs, was },
        { ...theirs, ...mine, was: left },
      ];
      expect((await review.change(twice)).consultation.revision, theirs.kind).toBe(revision + 1);
    }
    await review.change([{ kind: "exclude", response, reason: null, was: "Late" }]);
    expect((await heldBy(server, review.id))["/paid/record.jsonl"].includes('"was":')).toBe(false);
  });

  it("sends the sample without the model's codes, from the first unchecked, and measures by it", async () => {
    const sample = () => review.call("GET /api/consultations/{consultation}/sample");
    const [first, second] = (await sample()).items;
    expect(Object.keys(first).sort()).toEqual(["question", "response", "text", "themes"]);
    const { consultation } = await review.change([
      { kind: "check", response: first.response, question: first.question, themes: ["t1"] },
    ]);
    expect([first.themes, consultation.accuracy.checked, (await sample()).items[0]]).toEqual([null, 1, second]);
  });

  it("makes a theme of a one-off point, with its answer and its reply", async () => {
    const points = async () => (await review.call("GET /api/consultations/{consultation}/points")).items;
    const [{ id: point, response, text, answer }] = await points();
    expect(answer).toContain(text);
    await review.change([{ kind: "reply", to: point, text: "An engineer will look." }]);
    const { consultation } = await review.change([{ kind: "promote", point, name: "Structures" }]);
    const { id: theme, reply } = consultation.themes.find(({ name }) => name === "Structures");
    expect([reply, (await review.answers({ theme, search: response })).total]).toEqual(["An engineer will look.", 1]);
    expect((await points()).find(({ id }) => id === point)?.theme).toBe(theme);
  });

  it("takes returned sheets, and refuses a faulty one by its rows", async () => {
    const sheets = await review.sheets();
    const send = (name: string, text: string) =>
      review.call("POST /api/consultations/{consultation}/sheets", {
        body: { request: request(), files: [upload(name, text)] },
      });
    const { revision } = await review.look();
    const strange = send("coding.csv", sheets["coding.csv"].replace("SR020", "XX999"));
    await expect(strange).rejects.toThrow(/coding\.csv.*row \d+.*XX999/is);
    await expect(strange).rejects.not.toThrow(/folkmoot-upload/);
    expect((await review.look()).revision).toBe(revision);
    const { made, consultation } = await send("themes.csv", sheets["themes.csv"].replace("Air quality", "Fumes"));
    expect([made, consultation.themes.some(({ name }) => name === "Fumes")]).toEqual([1, true]);
  });

  it("is signed only at the revision that was read, and is a draft again after any change", async () => {
    const sign = [{ kind: "sign", name: "Ann Lee" }];
    const { revision } = await review.look();
    await expect(review.change(sign)).rejects.toThrow(/must name the revision/);
    await expect(review.change(sign, { revision: revision - 1 })).rejects.toThrow(/has changed/);
    expect((await review.change(sign, { revision })).consultation.signed.name).toBe("Ann Lee");
    expect((await review.change([{ kind: "statement", text: "We will go ahead." }])).consultation.signed).toBeNull();
  });

  it("erases a respondent from all that the server keeps", async () => {
    expect(textIn(await heldBy(server)).includes(WALL)).toBe(true);
    await review.call("POST /api/consultations/{consultation}/erasures", { body: { response: "SR020" } });
    expect(textIn(await heldBy(server)) + JSON.stringify(await review.sheets())).not.toContain(WALL);
    expect((await review.look()).rows).toMatchObject({ used: 77, excluded: 1 });
  });

  it("goes with its planned mediation when it is deleted", async () => {
    await plan(server, { kind: "mediation", consultation: review.id });
    await review.call("DELETE /api/studies/{study}");
    expect(await heldBy(server)).toEqual({});
    await expect(review.look()).rejects.toMatchObject({ code: "missing" });
  });
});

describe("a consultation from the command line", () => {
  const folder = join(server.cwd, "folkmoot-runs/road");
  let review: ReturnType<typeof reviewOf>;
  beforeAll(async () => {
    writeFileSync(join(server.cwd, "r.csv"), RESPONSES.split("\n").slice(0, 8).join("\n"));
    writeFileSync(join(server.cwd, "t.csv"), THEMES);
    const { code, err } = await server.folkmoot(["consult", "r.csv", "--themes", "t.csv", "--out", folder, ...MOCK]);
    expect(code, err).toBe(0);
    review = reviewOf(server, (await server.facilitator.call("GET /api/home")).runs[0].id);
  });

  it("has the results that an upload of the same files has", async () => {
    const [file, list] = ["r.csv", "t.csv"].map((name) => upload(name, readFileSync(join(server.cwd, name))));
    const uploaded = reviewOf(server, await plan(server, { kind: "consultation", file, files: [list] }));
    await carryOut(server, uploaded.id);
    for (const name of (await uploaded.look()).files.filter((one) => one.endsWith(".csv")))
      expect(await uploaded.text(name), name).toBe(await review.text(name));
    await uploaded.call("DELETE /api/studies/{study}");
  });

  it("is changed in its own folder, and shows at once what was erased there", async () => {
    await review.change([{ kind: "statement", text: "We will go ahead." }]);
    expect(readFileSync(join(folder, "report.html"), "utf8")).toContain("We will go ahead.");
    expect((await review.answers({ search: "near miss" })).total).toBe(1);
    expect((await server.folkmoot(["erase", folder, "--seat", "SR001"])).code).toBe(0);
    expect((await review.answers({ search: "near miss" })).total).toBe(0);
    expect(textIn(await heldBy(server)) + textIn(filesIn(folder))).not.toContain("near miss");
  });

  it("cannot be forked into a room or begun as one, whose participants could download its draft", async () => {
    const forking = review.call("POST /api/runs/{run}/forks", { body: { request: request() } });
    await expect(forking).rejects.toThrow(/cannot be held in a room/);
    const brief = upload("brief.yaml", "question: Why?\nseats: [{ from: r.csv }]\nagenda: [consult]");
    const making = server.create({ start: { brief, files: [upload("r.csv", RESPONSES)] } });
    await expect(making).rejects.toThrow(/cannot be held in a room/);
  });

  it("is mediated after review at a cost that is shown first, and takes no save meanwhile", async () => {
    const calls = server.endpoint.requests.length;
    const study = await plan(server, { kind: "mediation", consultation: review.id });
    expect([(await review.look()).mediation, server.endpoint.requests.length]).toEqual([
      { isDone: false, study },
      calls,
    ]);
    gate.isShut = true;
    await act(server, study, "start");
    await until(() => server.endpoint.requests.length > calls, "a call");
    const restore = () => review.change([{ kind: "statement", text: null }]);
    await expect(restore()).rejects.toMatchObject({ code: "closed" });
    await act(server, study, "stop");
    gate.isShut = false;
    await carryOut(server, study);
    const { mediation, statement } = (await restore()).consultation;
    expect([mediation.isDone, statement.author]).toEqual([true, "mediator"]);
  });
});
