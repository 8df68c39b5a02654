import { basename, join, parse } from "node:path";
import { type Decision, decide, decideFunding, FUNDING, RULE_NAMES, RULES } from "../choice/decision.ts";
import type { Delegations } from "../choice/delegation.ts";
import type { BallotKind, Election } from "../choice/election.ts";
import type { Rule } from "../choice/outcome.ts";
import { InputError } from "../core/errors.ts";
import { Exactness } from "../formats/ballots/exactness.ts";
import { readElection } from "../formats/ballots/read.ts";
import type { TableOptions } from "../formats/table.ts";
import { listed, quoted, suggestion } from "../formats/wording.ts";

export interface TallyOptions extends TableOptions {
  rule: string;
  seats?: number;
  seed?: number;
  /** What the marks in a table are, where the rule leaves it open. */
  ballots?: BallotKind;
  /** The lowest and the highest score. */
  scale?: Election["scale"];
  /** Columns of a table. */
  id?: string;
  weight?: string;
  column?: string[];
  credits?: number;
  budget?: number;
  /** A table of projects and their costs. */
  projects?: string;
  /** A table of who delegates to whom, and the topic of this vote. */
  delegations?: string;
  topic?: string;
  pool?: number;
  cap?: number;
  pairwise?: number | boolean;
  /** What was voted on, to head the report. Otherwise it is what the file says, if it does. */
  title?: string;
  /** A new folder for the result and the report. Without it, nothing is written. */
  out?: string;
}

export interface Tally extends Decision {
  title: string;
  notes: string[];
}

function refuse(options: TallyOptions, flags: readonly (keyof TallyOptions)[]): void {
  const given = flags.find((flag) => options[flag] !== undefined);
  if (given) throw new InputError(`--${given} does not go with ${options.rule}.`, { fix: "Leave it out." });
}

async function tallyGifts(file: string, options: TallyOptions): Promise<Tally> {
  refuse(options, [
    "seats",
    "ballots",
    "scale",
    "credits",
    "budget",
    "projects",
    "delegations",
    "topic",
    "weight",
    "column",
    "id",
  ]);
  const { pool } = options;
  if (pool === undefined) throw new InputError("Quadratic funding needs a pool.", { fix: "Give --pool AMOUNT." });
  const { gifts, spoiled, notes } = await (await import("../formats/ballots/gifts.ts")).readGifts(file, options);
  return { ...decideFunding(gifts, { ...options, pool, spoiled }), title: options.title ?? basename(file), notes };
}

async function delegationsFor(
  { ballots }: Election,
  file: string,
  { topic }: TallyOptions,
): Promise<Delegations & { notes: string[] }> {
  const read = await (await import("../formats/ballots/delegations.ts")).readDelegations(file);
  const voters = new Set(ballots.voters);
  if (!read.delegations.some(({ from, to }) => voters.has(from) || voters.has(to ?? from))) {
    const fix = "Give the ballots a column of voters' ids (--id), and use the same ids here.";
    throw new InputError("Nobody in it cast one of the ballots.", { file, fix });
  }
  const weights = new Exactness<string>("weight");
  for (const weight of ballots.weights) weights.add(weight / ballots.weightUnit, "with the ballots' weights");
  for (const from of new Set(read.delegations.map((one) => one.from))) {
    if (!voters.has(from)) weights.add(read.weights.get(from) ?? 1, `delegator ${quoted(from)}`);
  }
  weights.check(file, String);
  const topics = [...new Set(read.delegations.flatMap((one) => one.topic ?? []))];
  const notes = read.notes.map((note) => `${basename(file)}: ${note}`);
  if (topic === undefined && topics.length > 0) {
    throw new InputError(`It has delegations on ${listed(topics.map(quoted))}.`, {
      file,
      fix: "Give this vote's --topic.",
    });
  }
  if (topic !== undefined && !topics.some((one) => one.toLowerCase() === topic.toLowerCase())) {
    notes.push(
      `Nobody delegated on ${quoted(topic)} in particular, so only general delegations count.${topics.length > 0 ? ` ${suggestion(topic, topics)}` : ""}`,
    );
  }
  return { ...read, topic: topic ?? null, notes };
}

/** Costs count only against a budget. Without one they are refused, unless the user has asked for something else. */
function unusedCosts({ options, budget, seats: stated }: Election, rule: Rule, { seats }: TallyOptions): string[] {
  if (options.every(({ cost }) => cost === undefined)) return [];
  const isForSeats =
    rule.chooses.includes("seats") && (seats ?? (budget === undefined ? stated : undefined)) !== undefined;
  if (isForSeats || !rule.chooses.includes("budget"))
    return ["The costs were left aside, since this count spends no budget."];
  if (budget !== undefined) return [];
  throw new InputError("The projects have costs, and there is no budget.", {
    fix: `Give --budget AMOUNT${rule.chooses.includes("seats") ? ", or --seats N to leave the costs aside" : ""}.`,
  });
}

async function tallyBallots(file: string, rule: Rule, options: TallyOptions): Promise<Tally> {
  refuse(options, ["pool", "cap", "pairwise"]);
  if (!rule.chooses.includes("budget")) refuse(options, ["budget"]);
  if (!rule.ballots.includes("score")) refuse(options, ["scale"]);
  if (options.budget !== undefined && options.seats !== undefined) {
    throw new InputError("--seats does not go with --budget.", { fix: "Leave one out." });
  }
  if (!rule.ballots.includes("votes")) refuse(options, ["credits"]);
  if (options.topic !== undefined && options.delegations === undefined) {
    throw new InputError("--topic is for --delegations.", { fix: "Add that, or leave it out." });
  }
  const { ballots: kind, column: columns, seats, seed } = options;
  const { election, spoiled, notes } = await readElection(file, { ...options, want: rule.ballots, kind, columns });
  notes.push(...unusedCosts(election, rule, options));
  const delegations =
    options.delegations === undefined ? undefined : await delegationsFor(election, options.delegations, options);
  const isUnsaid = seats === undefined && election.seats === undefined && !rule.chooses.includes("one");
  if (isUnsaid && !(election.budget !== undefined && rule.chooses.includes("budget")))
    notes.push("No --seats was given, so there is one.");
  const decision = await decide(election, rule, { seats, seed, spoiled, delegations }).catch((error: unknown) => {
    throw error instanceof RangeError ? new InputError(error.message, { file }) : error;
  });
  const title = options.title ?? (election.title || basename(file));
  return { ...decision, title, notes: [...notes, ...(delegations?.notes ?? [])] };
}

/** Counts a file of ballots or gifts, as `folkmoot tally` does. */
export async function tally(file: string, options: TallyOptions): Promise<Tally> {
  const rule = RULES.find(({ name }) => name === options.rule);
  if (!rule && options.rule !== FUNDING.name) {
    const { didYouMean } = await import("../formats/validate.ts");
    throw new InputError(`There is no rule called ${quoted(options.rule)}.`, {
      fix: didYouMean(options.rule, RULE_NAMES),
    });
  }
  const { out } = options;
  const folders = out === undefined ? null : await import("./folder.ts");
  const folder = folders?.freeFolder(out, "tally");
  const result = await (rule ? tallyBallots(file, rule, options) : tallyGifts(file, options));
  if (folders && folder) {
    const { renderDecision } = await import("../report/decision/page.tsx");
    await folders.makeFolder(folder);
    // A file that states no title has its own name for one, which would make a poor heading.
    const { name, base } = parse(file);
    const isUntitled = options.title === undefined && [name, base].includes(result.title);
    const heading = isUntitled ? (rule ? "The result of the vote" : "How the gifts are matched") : result.title;
    await folders.replace(join(folder, "report.html"), renderDecision(heading, result, result.notes, base));
    await folders.writeResult(folder, result);
  }
  return result;
}
