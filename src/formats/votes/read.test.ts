import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { publicData } from "../../../test/public-data.ts";
import { type Files, folderOf, readFiles, votesIn } from "../../../test/vote-files.ts";
import { InputError } from "../../core/errors.ts";
import { isPolisExport, readConversation } from "./read.ts";

const VOTES = "timestamp,datetime,comment-id,voter-id,vote\n";
const COMMENTS = "timestamp,datetime,comment-id,author-id,agrees,disagrees,moderated,comment-body\n";
const cast = [
  [10, 0, 1],
  [10, 1, -1],
  [2, 0, 1],
  [2, 1, 0],
  [7, 0, -1],
  [7, 1, -1],
] as const;
const expected = { 2: { 0: 1, 1: 0 }, 7: { 0: -1, 1: -1 }, 10: { 0: 1, 1: -1 } };
const list = (sign = 1): string =>
  VOTES + cast.map(([who, on, vote], at) => `${1650000000000 + at},Fri Apr 15,${on},${who},${sign * vote}\n`).join("");
const comments = `${COMMENTS}1650000000000,x,2,9,0,0,0,Nobody saw this.
1650000000000,x,1,2,0,2,-1,"Ban ""all"" cars,\nnow."
1650000000000,x,0,0,2,1,1,Plant trees.\n`;
const matrix =
  "participant,xid,group-id,n-comments,n-votes,n-agree,n-disagree,0,1,2\n10,a@b.org,5,9,9,9,9,1,-1\n2,,5,9,9,9,9,1,0,\n7,,,9,9,9,9,-1,-1,\n";
const summary = 'topic,Streets\nurl,https://pol.is/x\nvoters,99\nconversation-description,"Ours,\nand yours"';
const polis = { "votes.csv": list(), "comments.csv": comments, "summary.csv": summary };
const texts = ["Plant trees.", 'Ban "all" cars,\nnow.', "Nobody saw this."];

const renamed = (files: Files, rename: (name: string) => string): Files =>
  Object.fromEntries(Object.entries(files).map(([name, contents]) => [rename(name), contents]));
const zipped = (files: Files, level: 0 | 6 = 6): Buffer =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])), { level }),
  );

function api(sign: number, [pid, tid, mod] = ["pid", "tid", "mod"], counted = true) {
  const counts = [{ agree_count: 2, disagree_count: 1 }, { agree_count: 0, disagree_count: 2 }, {}];
  return {
    votes: cast.map(([who, on, vote]) => ({ [pid]: who, [tid]: on, vote: sign * vote, modified: "1650000000000" })),
    comments: texts.map((txt, at) => ({
      txt,
      [tid]: at,
      [pid]: 0,
      [mod]: 1,
      is_meta: at === 2,
      ...(counted && counts[at]),
    })),
  };
}
const asFiles = (lists: object): Files =>
  Object.fromEntries(Object.entries(lists).map(([name, value]) => [`${name}.json`, JSON.stringify(value)]));

describe("a Pol.is export", () => {
  it("gives the people and statements in order, keeping those moderated out or never voted on", async () => {
    const { conversation, votes, notes } = await readFiles(polis);
    expect(votes).toEqual(expected);
    expect(conversation).toMatchObject({ topic: "Streets", description: "Ours,\nand yours", people: ["2", "7", "10"] });
    expect(conversation.statements).toEqual([
      { id: "0", text: texts[0], author: "0", moderated: 1, isMeta: false, time: 1650000000000 },
      { id: "1", text: texts[1], author: "2", moderated: -1, isMeta: false, time: 1650000000000 },
      { id: "2", text: texts[2], author: "9", moderated: 0, isMeta: false, time: 1650000000000 },
    ]);
    expect(conversation.votes.times?.[0]).toBe(1650000000002);
    expect(notes).toBe("");
  });

  const { "votes.csv": _, ...rest } = polis;
  const stamped = (name: string): string => `2024-10-24-153${name.length % 10}-4cvkai-${name}`;
  const inZip = { ...renamed(polis, (name) => `export/${name}`), "__MACOSX/export/._votes.csv": "\0\x05" };
  it.each<[string, Files, string?]>([
    ["the matrix alone, whatever its derived columns say", { ...rest, "participants-votes.csv": matrix }],
    ["the matrix under its other name", { ...rest, "participant-votes.csv": matrix }],
    ["the matrix, where the list is empty", { ...rest, "votes.csv": VOTES, "participant-votes.csv": matrix }],
    ["the list before the matrix", { ...polis, "participant-votes.csv": matrix.replace("1,0,", "1,1,") }],
    ["a nested folder", renamed(polis, (name) => `a/b/${name}`)],
    ["its own files before a copy below", { ...polis, "out/votes.csv": list(-1) }],
    ["files named as they were downloaded", renamed(polis, stamped)],
    [
      "one download among another's",
      { ...renamed(polis, stamped), "other-comments.csv": COMMENTS },
      stamped("votes.csv"),
    ],
    ["a renamed list", { ...rest, "train.csv": list() }, "train.csv"],
    ["a folder with a renamed list", { ...rest, "train.csv": list() }],
    ["the statements named alone", polis, "comments.csv"],
    ["the summary named alone", polis, "summary.csv"],
    ["a zip", { "a.zip": zipped(inZip) }, "a.zip"],
    ["an uncompressed zip", { "a.zip": zipped(polis, 0) }, "a.zip"],
    [
      "a list saved by Excel",
      { ...rest, "votes.csv": `\uFEFF${list().replaceAll(",", ";").replaceAll("\n", "\r\n")}` },
    ],
    ["a list in UTF-16", { ...rest, "votes.csv": Buffer.from(`\uFEFF${list()}`, "utf16le") }],
    ["ids that a data frame respelt", { ...polis, "comments.csv": comments.replace(/,x,(\d),/g, ",x,$1.0,") }],
    [
      "a matrix with its first column renamed",
      { ...rest, "participant-votes.csv": matrix.replace("participant", "wer") },
    ],
    ["a list under a title", { ...rest, "votes.csv": `Our votes\n\n${list()}` }],
    [
      "a list with every cell quoted",
      {
        ...rest,
        "votes.csv": list()
          .replace(/[^,\n]+/g, '"$&"')
          .trimEnd(),
      },
    ],
  ])("reads %s", async (_name, files, name = "") => {
    const read = await readFiles(files, name);
    expect([read.votes, read.texts, read.conversation.topic]).toEqual([expected, texts, "Streets"]);
    expect(await isPolisExport(join(await folderOf(files), name))).toBe(true);
  });

  it("counts a person's latest vote, in seconds or milliseconds, and the later row in a tie", async () => {
    const rows = "1650000009,,0,1,1\n1650000001000,,0,1,-1\n1650000001,,1,1,1\n1650000001,,1,1,0\n";
    const { votes, notes } = await readFiles({ "votes.csv": VOTES + rows });
    expect(votes).toEqual({ 1: { 0: 1, 1: 0 } });
    expect(notes).toContain("Set aside 2 earlier votes");
    expect(notes).toContain("No comments.csv");
  });

  it("keeps votes on a statement that is not listed, and notes counts that differ", async () => {
    const { votes, notes } = await readFiles({ ...polis, "votes.csv": `${list()}0,,55,2,1\n0,,0,3,1\n` });
    expect([votes[2], votes[3]]).toEqual([{ 0: 1, 1: 0, 55: 1 }, { 0: 1 }]);
    expect(notes).toContain('comments.csv lacks 1 statement ("55")');
    expect(notes).toContain("for 1 of 3 statements (5 agrees and disagrees, against 6)");
  });

  it("keeps ids as they were written", async () => {
    const ids = ["007", "7", "12345678901234567890", "é-1"];
    const { conversation } = await readFiles({ "votes.csv": VOTES + ids.map((id) => `0,,01,${id},1\n`).join("") });
    expect([conversation.people, conversation.statements[0]?.id]).toEqual([ids, "01"]);
  });

  it("lets no contact detail through", async () => {
    const { conversation, votes } = await readFiles({
      "votes.csv": `${VOTES}0,,0,ann@example.org,1\n0,,0,4,-1\n0,,0,5,-1\n`,
      "comments.csv": `${COMMENTS}0,,0,ann@example.org,1,2,1,Write to bob@example.org about it.\n`,
      "summary.csv": "topic,Call 020 7946 0958",
    });
    expect(votes).toEqual({ "person-1": { 0: 1 }, 4: { 0: -1 }, 5: { 0: -1 } });
    expect(conversation.statements[0]).toMatchObject({
      author: "person-1",
      text: "Write to [email removed] about it.",
    });
    expect(conversation.topic).toBe("Call [phone removed]");
  });

  it("reads rows across the seams of a large file, and of a zip", async () => {
    const rows = Array.from({ length: 40_000 }, (_, at) => `0,"a,\r\n""${at}""",${at % 40},${at},${(at % 3) - 1}\r\n`);
    const files = { "votes.csv": VOTES + rows.join("") };
    for (const read of [await readFiles(files), await readFiles({ "a.zip": zipped(files) }, "a.zip")]) {
      const { values, statements } = read.conversation.votes;
      expect(values).toEqual(Int8Array.from(rows, (_, at) => (at % 3) - 1));
      expect(statements).toEqual(Int32Array.from(rows, (_, at) => at % 40));
    }
  });
});

describe("the sign of a vote", () => {
  it.each([1, -1])("is settled by the API's counts where agreement is %i", async (sign) => {
    for (const lists of [api(sign), api(sign, ["participant_id", "statement_id", "moderated"])]) {
      const bundle = JSON.stringify({ conversation: { topic: "Streets" }, ...lists });
      const together = await readFiles({ "all.json": bundle }, "all.json");
      for (const read of [together, await readFiles(asFiles(lists)), await readFiles(asFiles(lists), "votes.json")]) {
        expect([read.votes, read.texts]).toEqual([expected, texts]);
        expect(read.conversation.statements.map(({ isMeta }) => isMeta)).toEqual([false, false, true]);
        expect(read.notes).toContain(`${sign} was taken to agree`);
      }
      expect(together.conversation.topic).toBe("Streets");
    }
  });

  it("is asked for where the API's files have no counts", async () => {
    const files = asFiles(api(-1, undefined, false));
    await expect(readFiles(files)).rejects.toThrow(/votes\.json: Either 1 or -1 may mean agree.*--agree -1/);
    expect((await readFiles(files, "", { agree: -1 })).votes).toEqual(expected);
  });

  it("is asked for where the counts are even, or the votes come from the database", async () => {
    const votes = [1, -1].map((vote, pid) => ({ pid, tid: 0, vote }));
    const even = asFiles({ votes, comments: [{ tid: 0, txt: "A", agree_count: 1, disagree_count: 1 }] });
    await expect(readFiles(even)).rejects.toThrow("the statements' counts do not tell");
    await expect(readFiles({ "a.csv": "zid,pid,tid,vote\n1,0,0,-1\n" }, "a.csv")).rejects.toThrow("--agree");
  });

  it("is turned round in an export whose counts contradict it, unless the flag says otherwise", async () => {
    const files = { ...polis, "votes.csv": list(-1) };
    expect((await readFiles(files)).votes).toEqual(expected);
    const { votes, notes } = await readFiles(files, "", { agree: 1 });
    expect(votes[7]).toEqual({ 0: 1, 1: 1 });
    expect(notes).toContain("counts point to -1");
  });

  it("stays as documented when only a dissenter's votes are left", async () => {
    const { votes, notes } = await readFiles({ ...polis, "votes.csv": `${VOTES}0,,0,7,-1\n` });
    expect(votes).toEqual({ 7: { 0: -1 } });
    expect(notes).toContain("Votes may have been removed");
  });
});

describe("bad input", () => {
  it.each<[string, Files, RegExp]>([
    ["no votes", { ...polis, "votes.csv": VOTES }, /votes\.csv: The file holds no votes/],
    ["an empty file", { ...polis, "votes.csv": "" }, /votes\.csv: The file is empty/],
    ["no file of votes", { "comments.csv": comments }, /no votes\.csv.*only "comments\.csv"/],
    ["a wrong value", { "votes.csv": `${VOTES}0,,0,1,1\n0,,0,2,2\n` }, /row 3, column "vote": "2" is not a vote/],
    ["a wrong value in the matrix", { "participant-votes.csv": matrix.replace("1,0,", "1,x,") }, /row 3, column "1"/],
    ["no voter", { "votes.csv": `${VOTES}0,,0,,1\n` }, /row 2, column "voter-id": The vote has no participant/],
    ["a cut-off matrix", { "participant-votes.csv": matrix.slice(0, -5) }, /row 4: The file is cut off/],
    [
      "cut-off JSON",
      { "votes.json": JSON.stringify(api(1).votes).slice(0, -9) },
      /votes\.json, line 1.*not valid JSON/,
    ],
    [
      "one id twice",
      { ...polis, "comments.csv": `${comments}0,,0,0,0,0,1,No.\n` },
      /row 5: Two statements have the id/,
    ],
    ["xid as the only id", { "participant-votes.csv": "xid,n-votes,n-agree,0\nann,1,1,1\n" }, /named "participant"/],
    ["two exports", { "a/votes.csv": list(), "b/votes.csv": list() }, /Several files hold votes/],
  ])("names the cause of %s", async (_name, files, message) => {
    const error = await readFiles(files).catch((error: unknown) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(String(error)).toMatch(message);
  });

  it("notices a list that is cut off anywhere within a row", async () => {
    for (let cut = 2; cut <= 31; cut++) {
      await expect(readFiles({ "votes.csv": list().slice(0, -cut) })).rejects.toThrow("row 7: The file is cut off");
    }
  });

  it("notices statements that are cut off before the text or within its quotes", async () => {
    const whole = `${COMMENTS}0,,0,0,2,1,1,Plant trees.\n1650000000000,x,1,2,0,2,-1,"Ban cars."`;
    for (let cut = 1; cut <= 37; cut++) {
      const files = { ...polis, "comments.csv": whole.slice(0, -cut) };
      await expect(readFiles(files)).rejects.toThrow("comments.csv, row 3: The file is cut off");
    }
  });

  it("refuses a zip that is cut off, altered, lying about its size or absurdly packed", async () => {
    const refusal = (zip: Uint8Array) => expect(readFiles({ "a.zip": zip }, "a.zip")).rejects;
    await refusal(zipped(polis).subarray(0, -40)).toThrow("damaged or cut off");
    const altered = zipped(polis, 0);
    altered.write("11,", altered.indexOf("10,1\n"));
    await refusal(altered).toThrow("damaged or cut off");
    const bomb = Buffer.from(zipSync({ "votes.csv": strToU8(VOTES + "\n".repeat(12_000_000)) }));
    await refusal(bomb).toThrow("over 400 times its packed size");
    bomb.writeUInt32LE(1000, bomb.indexOf("PK\x01\x02") + 24);
    await refusal(bomb).toThrow("damaged or cut off");
  });

  it("says when there is no such file", async () => {
    const path = join(await folderOf(), "none.zip");
    await expect(readConversation(path)).rejects.toThrow("none.zip: There is no such file");
  });
});

it.each<[string, Files]>([
  ["opinions named comments.csv", { "comments.csv": "id,comment\n1,Plant more trees.\n", "votes.csv": list() }],
  ["opinions with a vote", { "votes.csv": "participant,vote,comment\n1,yes,Plant more trees.\n" }],
  ["Pol.is's statements with no votes beside them", { "comments.csv": comments }],
  ["opinions in JSON", { "a.json": '{"comments":[{"id":1,"text":"Plant more trees.","votes":3}]}' }],
  ["a workbook", { "a.xlsx": zipped({ "[Content_Types].xml": "", "xl/workbook.xml": "" }) }],
])("does not take for an export %s", async (_name, files) => {
  expect(await isPolisExport(join(await folderOf(files), Object.keys(files)[0] ?? ""))).toBe(false);
});

describe("public conversations", () => {
  const [exports, fixtures] = [publicData("polis"), publicData("polis-api")];

  it.skipIf(!exports).each([
    ["london-youth-policing", 26, 39, 638],
    ["15-per-hour-seattle", 339, 54, 2872],
    ["vtaiwan-uberx", 1921, 197, 49_443],
  ])("%s has the same votes in its list and its matrix", async (name, people, statements, votes) => {
    const { conversation } = await readConversation(join(exports, name));
    const other = await readConversation(join(exports, name, "participants-votes.csv"));
    expect(
      [conversation.people, conversation.statements, conversation.votes.values].map(({ length }) => length),
    ).toEqual([people, statements, votes]);
    expect(votesIn(other.conversation)).toEqual(votesIn(conversation));
  });

  it.skipIf(!exports).each([1, -1])(
    "settles the sign from a tenth of the votes, where agreement is %i",
    async (sign) => {
      const file = (name: string): Promise<string> => readFile(join(exports, "15-per-hour-seattle", name), "utf8");
      const rows = (await file("votes.csv"))
        .trim()
        .split("\n")
        .filter((_, at) => at % 10 === 1);
      const turned = rows.map((row) => row.replace(/-?\d$/, (vote) => String(sign * Number(vote))));
      const read = await readFiles({
        "votes.csv": VOTES + turned.join("\n"),
        "comments.csv": await file("comments.csv"),
      });
      expect(read.votes).toEqual((await readFiles({ "votes.csv": VOTES + rows.join("\n") })).votes);
    },
  );

  it.skipIf(!fixtures).each(["below-100-ptpts", "50ptpt-3gp-strict-no-meta", "25ptpt-3gp-no-strict-with-meta"])(
    "%s has as many votes by each person as Pol.is counted",
    async (name) => {
      const { conversation, notes } = await readConversation(join(fixtures, name));
      const math = JSON.parse(await readFile(join(fixtures, name, "math-pca2.json"), "utf8"));
      const counts = Object.entries(votesIn(conversation)).map(([id, votes]) => [id, Object.keys(votes).length]);
      // One fixture's votes lack a person whom Pol.is counted.
      expect(counts.length).toBeGreaterThanOrEqual(Object.keys(math["user-vote-counts"]).length - 1);
      expect(math["user-vote-counts"]).toMatchObject(Object.fromEntries(counts));
      expect(notes).toEqual(["In votes.json, 1 was taken to agree, since that fits the statements' own counts."]);
    },
  );
});

it("does not take a row of small totals below a matrix for a person", async () => {
  const matrix = "participant,group-id,n-comments,n-votes,n-agree,n-disagree,0,1\n0,0,1,2,1,1,1,-1\n1,1,1,2,1,1,-1,0\n";
  const { votes, notes } = await readFiles({ "participants-votes.csv": `${matrix}Total,,,,,,0,-1\n` });
  expect(votes).toEqual({ 0: { 0: 1, 1: -1 }, 1: { 0: -1, 1: 0 } });
  expect(notes).toContain("Skipped row 4, with totals");
});
