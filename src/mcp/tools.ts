import { z } from "zod";
import { RULE_NAMES } from "../choice/decision.ts";
import { settings as mediation } from "../procedures/mediate/settings.ts";
import { LONGEST_DRAFT } from "../procedures/objections/objections.ts";
import { LONGEST_QUESTION, planReply } from "../rehearsal/ask/ask.ts";
import { seatsCalled } from "../rehearsal/ask/eyes.ts";
import type { AskRequest } from "../rehearsal/ask/shape.ts";
import { replyInWords } from "../rehearsal/ask/words.ts";
import { decisionLines, lossLines } from "../report/decision/words.ts";
import { summaryInWords } from "../report/map/summary.ts";
import { summaryOf } from "../report/summary.ts";
import { tableBrief } from "../run/briefs.ts";
import { loadRecord, sourceIn } from "../run/folder.ts";
import { mapInto } from "../run/map.ts";
import { planRun } from "../run/run.ts";
import type { Attendant } from "../run/sitting.ts";
import { tally } from "../run/tally.ts";
import type { Desk } from "./desk.ts";
import * as gives from "./schemas.ts";

/** Whatever `output` does not name is left out of what the assistant is given. */
type Done = Promise<{ summary: string; notes?: string[] }>;

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  title: string;
  description: string;
  input: Input;
  output: z.ZodObject;
  /** Whether it leaves a new folder behind. */
  writes: boolean;
  run(args: z.infer<Input>, desk: Desk, attendant: Attendant): Done;
}

const tool = <Input extends z.ZodObject>(one: Tool<Input>): Tool => one;

const STATEMENTS_SHOWN = 10;

const name = z.string().trim().min(1).max(1000);
const amount = z.number().positive().max(1e13).optional();
const seed = z.int().min(0).optional().describe("The seed of all chance.");
const dryRun = z.boolean().optional().describe("Give the estimate of calls and cost, and do nothing else.");
const run = name.optional().describe("A run's folder. Left out, it is the only run, or the error lists the runs.");
const agree = z.literal([1, -1]).optional().describe("The number that means agree, where the votes leave it open.");
const reading = {
  sheet: name.optional().describe("The sheet of a workbook."),
  encoding: name.optional().describe("The text encoding, such as windows-1252."),
  headerRow: z.int().min(0).optional().describe("The row that names the columns, or 0 for none."),
};

async function reply(
  {
    run: given,
    dryRun,
    ...asked
  }: Pick<AskRequest, "question" | "draft" | "seed"> & { run?: string; dryRun?: boolean },
  desk: Desk,
  attendant: Attendant,
): Done {
  const { folders, as, private: isPrivate, trust } = desk.grant;
  const file = await folders.run(given);
  const record = await loadRecord(file);
  // One server reads many runs, and its user has no seat in some.
  const isAbsent = as !== undefined && seatsCalled(record, as).length === 0;
  if (isAbsent) attendant.say(`This run has no seat called ${JSON.stringify(as)}, so only what is public was read.`);
  const request = { ...asked, file, trust, private: isPrivate, as: isAbsent ? undefined : as };
  const { costed, words, done } = await desk.spend(
    (options, watcher) => planReply({ record, source: sourceIn(file) }, { ...options, ...request }, watcher),
    attendant,
    dryRun,
  );
  return { ...done?.result, ...costed, summary: done ? replyInWords(done.result) : words };
}

export const TOOLS: Record<string, Tool> = {
  ask: tool({
    title: "Ask about a run",
    description:
      "Answers one question from a run's record and background documents, with citations that code has checked. " +
      "If `answered` is false the sources hold no answer: say so, and do not guess one.",
    input: z.strictObject({ run, question: z.string().min(1).max(LONGEST_QUESTION), dryRun }),
    output: gives.answer,
    writes: false,
    run: reply,
  }),

  objections: tool({
    title: "Put a draft to simulated stakeholders",
    description:
      "Puts a draft to a run's simulated stakeholders, and gives each one's stance, objection and remedy. " +
      "Models write these. They are no real person's views, and must be passed on as simulated.",
    input: z.strictObject({
      run,
      draft: z.string().min(1).max(LONGEST_DRAFT).describe("The text of the proposal."),
      seed,
      dryRun,
    }),
    output: gives.objections,
    writes: false,
    run: reply,
  }),

  mediate: tool({
    title: "Find common ground",
    description:
      "Finds a statement of common ground, and the dissent, in a table of written opinions or a Pol.is export. " +
      "It can take minutes and hundreds of model calls, so try dryRun first. The folder that it gives can be asked about.",
    input: z.strictObject({
      table: name.describe("A CSV file, a workbook, or a Pol.is export."),
      question: z
        .string()
        .trim()
        .min(1)
        .max(2000)
        .optional()
        .describe("What people were asked. A Pol.is export may say."),
      background: z.array(name).max(20).optional().describe("Documents that the mediator may read."),
      id: name.optional().describe("The column of ids."),
      text: z.array(name).max(50).optional().describe("The columns of answers."),
      // With no defaults of their own, so that a run can be cut down to the calls that are left.
      ...Object.fromEntries(
        Object.entries(mediation.shape).map(([key, one]) => [
          key,
          one
            .unwrap()
            .optional()
            .describe(one.description ?? ""),
        ]),
      ),
      ...reading,
      agree,
      seed,
      dryRun,
    }),
    output: gives.mediation,
    writes: true,
    async run({ table, background = [], seed, dryRun, ...flags }, desk, attendant) {
      const { folders } = desk.grant;
      const documents = await Promise.all(background.map((file) => folders.file(file)));
      const brief = await tableBrief("mediate", await folders.table(table), { ...flags, background: documents });
      const { costed, words, done } = await desk.spend(
        (options, watcher) => planRun(brief, { ...options, seed, out: folders.fresh("mediate") }, watcher),
        attendant,
        dryRun,
      );
      return {
        ...done?.result,
        ...costed,
        folder: done?.folder,
        summary: done ? summaryOf(done.result, done.folder) : words,
      };
    },
  }),

  map: tool({
    title: "Map opinion groups",
    description:
      "Finds the opinion groups in a Pol.is export or a table of votes, and what unites and divides them. It calls no model.",
    input: z.strictObject({
      export: name.describe("A Pol.is export (folder or zip), or a table of people by statements."),
      groups: z.int().min(2).max(20).optional().describe("How many groups. Left out, the number that fits best."),
      setAsideStraightLiners: z
        .boolean()
        .optional()
        .describe("Leave out those who gave one answer to nearly everything."),
      ...reading,
      agree,
      seed,
    }),
    output: gives.opinionMap,
    writes: true,
    async run({ export: given, groups, ...flags }, { grant: { folders } }, attendant) {
      const options = { ...flags, fewestGroups: groups, mostGroups: groups, out: folders.fresh("map") };
      const { folder, map } = await mapInto(await folders.table(given), options, attendant);
      const shown = (ids: readonly string[]): object[] =>
        ids
          .slice(0, STATEMENTS_SHOWN)
          .map((id) => ({ id, text: map.details.find((one) => one.id === id)?.text, ...map.tallies[id] }));
      const { participants, statements, votes } = map;
      return {
        participants,
        statements,
        votes,
        groups: map.groups.map((group) => ({ ...group, size: group.members.length })),
        bridging: shown(map.bridging),
        divisive: shown(map.divisive),
        folder,
        summary: summaryInWords(map).join("\n"),
      };
    },
  }),

  tally: tool({
    title: "Count ballots",
    description:
      "Counts a file of ballots by a rule, and says why the winners won and the others lost. It calls no model.",
    input: z.strictObject({
      file: name.describe("Ballots: a CSV file, a workbook, or a PrefLib, Pabulib or BLT file."),
      rule: z.enum(RULE_NAMES),
      seats: z.int().min(1).optional().describe("How many winners."),
      ballots: z
        .enum(["ranking", "approval", "score", "points", "votes"])
        .optional()
        .describe("What a table's marks are."),
      scale: z
        .strictObject({ low: z.int(), high: z.int() })
        .refine(({ low, high }) => low < high, "low must be below high")
        .optional()
        .describe("The lowest and the highest score."),
      id: name.optional().describe("The column of voters' ids."),
      weight: name.optional().describe("The column of voters' weights."),
      column: z.array(name).optional().describe("The columns of the ballot."),
      credits: z.int().min(1).optional().describe("Each voter's credits in quadratic voting."),
      budget: amount.describe("The budget, if the file does not give it."),
      projects: name.optional().describe("A table of projects and their costs."),
      delegations: name.optional().describe("A table of who delegates to whom."),
      topic: name.optional().describe("This vote's topic, for the delegations."),
      pool: amount.describe("In quadratic funding, the money to match gifts from."),
      cap: amount.describe("The most that one project is matched."),
      ...reading,
      seed,
    }),
    output: gives.decision,
    writes: false,
    async run({ file, ...flags }, { grant: { folders } }) {
      const [projects, delegations] = await Promise.all(
        [flags.projects, flags.delegations].map((one) => one && folders.file(one)),
      );
      const result = await tally(await folders.file(file), { ...flags, projects, delegations });
      return { ...result, summary: [...decisionLines(result), ...lossLines(result)].join("\n") };
    },
  }),
};
