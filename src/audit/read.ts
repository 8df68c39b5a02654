import { existsSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import { misfitOf, RULES } from "../choice/decision.ts";
import type { BallotKind } from "../choice/election.ts";
import { InputError } from "../core/errors.ts";
import { readElection } from "../formats/ballots/read.ts";
import { didYouMean } from "../formats/validate.ts";
import { isPolisExport, readConversation } from "../formats/votes/read.ts";
import { quoted } from "../formats/wording.ts";
import { folderOf, loadRecord, recordIn, sourceIn, verifyFolder } from "../run/folder.ts";
import { refuseMistaken } from "../run/mistaken.ts";
import type { TallyOptions } from "../run/tally.ts";
import { type Subject, subjectOf } from "./subject.ts";

type Counting = "rule" | "seats" | "ballots" | "scale" | "id" | "weight" | "column" | "credits" | "budget" | "projects";

export interface SubjectOptions extends Partial<Pick<TallyOptions, Counting | "sheet" | "encoding" | "headerRow">> {
  /** The number that means agree. It also says that a plain table holds votes on statements. */
  agree?: 1 | -1;
}

const COUNTING: Counting[] = [
  "rule",
  "seats",
  "ballots",
  "scale",
  "id",
  "weight",
  "column",
  "credits",
  "budget",
  "projects",
];
const ANY_KIND: BallotKind[] = ["ranking", "approval", "score", "points", "votes"];

function refuseCounting(options: SubjectOptions, file: string, what: string): void {
  const flag = COUNTING.find((name) => options[name] !== undefined);
  if (flag)
    throw new InputError(`--${flag} is for a file of ballots, and this is ${what}.`, { file, fix: "Leave it out." });
}

async function readRun(folder: string): Promise<Subject> {
  const { firstBad } = await verifyFolder(folder);
  if (firstBad) {
    throw new InputError(`The record fails its check here, so it cannot be audited. ${firstBad.reason}`, {
      file: recordIn(folder),
      place: `line ${firstBad.line}`,
    });
  }
  return subjectOf(await loadRecord(folder), sourceIn(folder));
}

async function readVotes(path: string, options: SubjectOptions): Promise<Subject> {
  const { conversation, notes } = await readConversation(path, options);
  return { title: conversation.topic || basename(resolve(path)), notes, conversations: [{ step: null, conversation }] };
}

async function readBallots(file: string, options: SubjectOptions): Promise<Subject> {
  const rule = RULES.find(({ name }) => name === options.rule);
  if (options.rule !== undefined && !rule) {
    const names = RULES.map(({ name }) => name);
    throw new InputError(`There is no rule for ballots called ${quoted(options.rule)}.`, {
      fix: didYouMean(options.rule, names),
    });
  }
  const { ballots: kind, column: columns, seats } = options;
  const want = rule?.ballots ?? ANY_KIND;
  const { election, spoiled, notes } = await readElection(file, { ...options, want, kind, columns });
  const misfit = rule && misfitOf(rule, election, seats);
  if (misfit) throw new InputError(misfit, { file });
  const title = election.title === parse(file).name ? `The ballots in ${basename(file)}` : election.title;
  return { title, notes, ballots: { election, spoiled, rule: rule?.name, seats }, conversations: [] };
}

/** Reads a run's folder, a Pol.is export or a file of ballots, going by what it holds. */
export async function readSubject(path: string, options: SubjectOptions = {}): Promise<Subject> {
  // As a table, a result that Folkmoot wrote could pass for ballots.
  const isResult = basename(path) === "result.json" && existsSync(join(dirname(path), "report.html"));
  const folder = isResult ? dirname(path) : folderOf(path);
  refuseMistaken(folder);
  if (existsSync(recordIn(folder))) {
    refuseCounting(options, path, "a run");
    return readRun(folder);
  }
  if (options.agree === undefined && !(await isPolisExport(path))) return readBallots(path, options);
  refuseCounting(options, path, "a conversation");
  return readVotes(path, options);
}
