import type { Command } from "commander";
import type { TableFlags } from "../run/briefs.ts";
import { ask } from "./ask.ts";
import { assess } from "./assess.ts";
import { audit } from "./audit.ts";
import { backup, move, restore } from "./backup.ts";
import { batches } from "./batches.ts";
import { bench } from "./bench.ts";
import { consult, review } from "./consult.ts";
import { draft } from "./draft.ts";
import { draw } from "./draw.ts";
import { erase, exportRoom } from "./erase.ts";
import { experiment } from "./experiment.ts";
import {
  AGREE,
  type AgentFlags,
  command,
  EMBEDDER,
  repeated,
  someText,
  wholeNumber,
  withAgentFlags,
  withRecordFlags,
  withTableFlags,
} from "./flags.ts";
import { limit } from "./limit.ts";
import { map } from "./map.ts";
import { mcp } from "./mcp.ts";
import { print } from "./output.ts";
import { predict } from "./predict.ts";
import { rehearse } from "./rehearse.ts";
import { serve } from "./serve.ts";
import { serveModel } from "./serve-model.ts";
import { solve } from "./solve.ts";
import { stakeholders } from "./stakeholders.ts";
import { tally } from "./tally.ts";
import { train } from "./train.ts";
import { worker } from "./worker.ts";

// Each command loads what it needs when it runs, so that the others start at once.
const running = async () => ({ ...(await import("./attend.ts")), ...(await import("../run/run.ts")) });
const folders = () => import("../run/folder.ts");

/** A command that puts the people in a table or a Pol.is export through one procedure. */
function tableCommand(program: Command, name: "mediate" | "slate", description: string): Command {
  const example = `${name} survey.csv --question "What should the library do next year?"`;
  const added = withRecordFlags(command(program, `${name} <table>`, description, example))
    .option("--question <text>", "what people were asked (required, unless a Pol.is export says)", someText)
    .option(...EMBEDDER)
    .option("--ratings <file>", "the same people's ratings of some statements, to measure their proxies", someText)
    .option("--votes <file>", "the same people's votes on some statements, for their proxies to go by", someText)
    .option(
      "--background <file>",
      "a text, Markdown, PDF or Word file that the delegates and the mediator may read (repeatable)",
      repeated,
    )
    .option("--seat <name>", "join at the terminal under this name, or as the mediator or observer", repeated)
    .option("--proxies <n>", "the most proxies; beyond this a sample has them (default: 200)", wholeNumber(1))
    .optionsGroup("Reading the table:")
    .option("--id <column>", "the column of ids, or none for row numbers")
    .option("--text <column>", "a column of answers (repeatable)", repeated)
    .option("--not-own <column>", "a column in which people report someone else's view (repeatable)", repeated)
    .option(...AGREE);
  return withTableFlags(added).action(async (table: string, flags: AgentFlags & TableFlags) => {
    const [{ attend, planRun }, { tableBrief }] = await Promise.all([running(), import("../run/briefs.ts")]);
    await attend(async (attendant) => planRun(await tableBrief(name, table, flags), flags, attendant), flags);
  });
}

function mediate(program: Command): void {
  tableCommand(program, "mediate", "find the common ground in a table of opinions or a Pol.is export")
    .optionsGroup("The mediation:")
    .option("--drafts <n>", "drafts that the mediator writes (default: 4)", wholeNumber(0))
    .option("--rounds <n>", "ballots, with revisions between them (default: 2)", wholeNumber(1))
    .option("--sentences <n>", "about how long the statement is (default: 5)", wholeNumber(1))
    .option("--critics <n>", "proxies asked to criticise the winner (default: 12)", wholeNumber(0))
    .option("--groups <n>", "the most groups, besides small distinct ones (default: 5)", wholeNumber(1))
    .option("--debate <n>", "rounds of debate among the delegates (default: 1)", wholeNumber(0));
}

function slate(program: Command): void {
  tableCommand(program, "slate", "write statements that each stand for an equal share of the people")
    .optionsGroup("The slate:")
    .option("--statements <n>", "how many (default: 5)", wholeNumber(1))
    .option("--rounds <n>", "rounds of writing a new candidate for each share (default: 1)", wholeNumber(0));
}

function run(program: Command): void {
  withRecordFlags(command(program, "run <brief>", "run the agenda of a brief", 'run brief.yaml --seat "Bus company"'))
    .option(...EMBEDDER)
    .option("--seat <name>", "answer for this seat or chair at the terminal (repeatable)", repeated)
    .option("--private", "also write report-private.html, with agents' thoughts, private facts and prompts")
    .action(async (file: string, flags: AgentFlags & { private?: boolean }) => {
      const [{ attend, planRun }, { withPeople }] = await Promise.all([running(), import("../run/briefs.ts")]);
      const brief = await (await import("../formats/brief.ts")).readBrief(file);
      await attend((attendant) => planRun(withPeople(brief, flags.seat ?? []), flags, attendant), flags);
    });
}

function resume(program: Command): void {
  withAgentFlags(
    command(program, "resume <dir>", "finish a run that was stopped", "resume my-run --max-calls 500"),
  ).action(async (dir: string, flags: AgentFlags) => {
    const [{ attend, planResume }, { folderOf }] = await Promise.all([running(), folders()]);
    await attend((attendant) => planResume(folderOf(dir), flags, attendant), flags);
  });
}

function fork(program: Command): void {
  const description = "keep a run's past up to a step, and go on with another model, seed or fact";
  withRecordFlags(
    command(program, "fork <dir>", description, 'fork my-run --at debate/round-2 --fact "The grant is halved."'),
  )
    .option("--at <step>", "the first step to do again (default: the agenda's last)", someText)
    .option("--fact <text>", "told to every seat from that step on (repeatable)", repeated)
    .action(async (dir: string, flags: AgentFlags & { at?: string; fact?: string[] }) => {
      const [{ attend, planFork }, { folderOf }] = await Promise.all([running(), folders()]);
      await attend((attendant) => planFork(folderOf(dir), { ...flags, facts: flags.fact }, attendant), flags);
    });
}

function report(program: Command): void {
  command(program, "report <dir>", "write a run's report again from its record", "report my-run --private")
    .option("--private", "write report-private.html, which adds private facts, answers and prompts")
    .action(async (dir: string, flags: { json?: boolean; private?: boolean }) => {
      const { folderOf, loadRecord, writeConsultation, writeReport } = await folders();
      const record = await loadRecord(folderOf(dir));
      const file = await writeReport(folderOf(dir), record, flags.private);
      await writeConsultation(folderOf(dir), record);
      print(flags, { json: { report: file }, text: file });
    });
}

function verify(program: Command): void {
  command(program, "verify <dir>", "check that a record has not been changed", "verify my-run --head 3f9a…")
    .option("--head <hash>", "a hash given out earlier, which the record must still pass through")
    .action(async (dir: string, flags: { json?: boolean; head?: string }) => {
      const { folderOf, recordIn, verifyFolder } = await folders();
      const found = await verifyFolder(folderOf(dir), flags.head);
      const bad = found.firstBad;
      const blanks = found.blank > 0 ? `, of which ${found.blank} are erased or withheld` : "";
      const named = found.receiptIsBlank ? " The event with the given hash is one of those." : "";
      const text = bad
        ? `${recordIn(folderOf(dir))}, line ${bad.line}: The record fails its check here. ${bad.reason}`
        : `The record is intact: ${found.events} events${blanks}.${named}\nHead: ${found.head}\nThe report and the result are not checked. \`folkmoot report\` writes the report afresh from the record.`;
      print(flags, { json: found, text });
      if (bad) process.exitCode = 1;
    });
}

function init(program: Command): void {
  command(
    program,
    "init [template]",
    "write an example. Briefs: debate (the default), survey, custom, game, designer, fictitious-play, budget or negotiation. Worked cases: street-scheme, contested-clause or court-ai-tool. Tables: consultation (responses), conversation (votes) or panel (volunteers and quotas). Experiments: talk, memory, stages, tournament or domain. Trainings: train-equilibrium, train-correctness, train-feedback, train-negotiation, train-memory, train-numbers or train-image",
    "init survey --out town",
  )
    .summary("write an example brief, table, experiment or training")
    .option("--out <dir>", "where to write it (default: here)", someText)
    .action(async (template: string | undefined, flags: { json?: boolean; out?: string }) => {
      const { out = "." } = flags;
      const { files, next } = await (await import("../run/templates.ts")).copyTemplate(template ?? "debate", out);
      print(flags, {
        json: { files },
        text: `Wrote ${files.join(", ")}.\nNext: ${next.join("\nOr, for its brief: ")}`,
      });
    });
}

/** Puts the commands that follow under a heading in the help. */
const heading = (title: string) => (program: Command) => void program.commandsGroup(title);

export const COMMANDS: readonly ((program: Command) => void)[] = [
  heading("Start from an example:"),
  init,
  heading("Opinions and votes:"),
  mediate,
  consult,
  review,
  slate,
  map,
  predict,
  tally,
  draw,
  heading("Before and after a decision:"),
  assess,
  draft,
  rehearse,
  audit,
  stakeholders,
  ask,
  mcp,
  heading("Briefs and their records:"),
  run,
  resume,
  fork,
  report,
  verify,
  erase,
  heading("Games and research:"),
  solve,
  experiment,
  bench,
  train,
  serveModel,
  heading("Live rooms and their servers:"),
  serve,
  worker,
  limit,
  batches,
  exportRoom,
  backup,
  restore,
  move,
];
