import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { loadRecord, verifyFolder } from "../run/folder.ts";
import { readSubject } from "./read.ts";

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "folkmoot-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const BATCH = { "spending.jsonl": "", "episodes/a/record.jsonl": "", "episodes/b/record.jsonl": "" };
const REHEARSAL = { ...BATCH, "report.html": "", "result.json": '{"runs":[{"seed":1,"folder":"episodes/b"}]}' };

it.each([
  ["a rehearsal", REHEARSAL, /runs of a rehearsal.*such as .*episodes.b$/],
  ["an experiment that was cut off", BATCH, /command that wrote it can carry it on.*such as .*episodes.a$/],
  [
    "a training",
    { "report.html": "", "work/log": "", "runs/spending.jsonl": "", "runs/episodes/a/record.jsonl": "" },
    /holds a training.*such as .*runs.episodes.a$/,
  ],
  ["an audit", { "report.html": "", "result.json": "{}", "order/1/record.jsonl": "" }, /that the report is about/],
  ["several runs", { "first/record.jsonl": "", "first/votes.csv": "" }, /folders of runs.*such as .*first$/],
])("the folder of %s is not taken for a run, and the error says what to give", async (_, files, message) => {
  const folder = folderWith(files);
  for (const read of [readSubject, loadRecord, verifyFolder]) await expect(read(folder)).rejects.toThrow(message);
});

it("a rehearsal's result is not audited as ballots", async () => {
  await expect(readSubject(join(folderWith(REHEARSAL), "result.json"))).rejects.toThrow("runs of a rehearsal");
});

it("an export is still read with a report and a run beside it", async () => {
  const votes = "comment-id,voter-id,vote\n0,0,1\n0,1,-1\n1,0,1\n1,1,1\n";
  const folder = folderWith({ "votes.csv": votes, "report.html": "", "run/record.jsonl": "" });
  expect((await readSubject(folder)).conversations[0].conversation.people).toHaveLength(2);
});
