import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import type { TallyOptions } from "../run/tally.ts";
import { command, repeated, someText, wholeNumber, withTableFlags } from "./flags.ts";
import { print } from "./output.ts";
import { Screen } from "./screen.ts";

export function money(typed: string): number {
  if (/^\d{1,13}(?:\.\d{1,2})?$/.test(typed) && Number(typed) > 0) return Number(typed);
  throw new InvalidArgumentError("Give an amount above zero, such as 2500 or 2500.50.");
}

function scale(typed: string): TallyOptions["scale"] {
  const [, low, high] = /^(-?\d{1,9})-(-?\d{1,9})$/.exec(typed)?.map(Number) ?? [];
  if (low !== undefined && high !== undefined && low < high) return { low, high };
  throw new InvalidArgumentError("Give the lowest and the highest score as whole numbers, such as 0-10 or -2-2.");
}

export function withBallotFlags(command: Command): Command {
  const added = command
    .optionsGroup("Reading a table:")
    .addOption(
      new Option("--ballots <kind>", "what its marks are").choices(["ranking", "approval", "score", "points", "votes"]),
    )
    .option("--scale <low-high>", "the lowest and the highest score, such as 0-10", scale)
    .option("--id <column>", "the column of voters' ids")
    .option("--weight <column>", "the column of voters' weights")
    .option("--column <column>", "a column of the ballot (repeatable)", repeated);
  return withTableFlags(added);
}

const RULES = `
Rules:
  One winner   plurality, borda, irv, schulze, ranked-pairs, copeland, approval, score, quadratic-voting
  Committees   stv, approval, pav, phragmen, equal-shares
  Budgets      greedy, equal-shares, equal-shares-add1
  Gifts        quadratic-funding`;

export function tally(program: Command): void {
  const added = command(
    program,
    "tally <file>",
    "count ballots by a rule, and say why it came out so",
    "tally ballots.csv --rule stv --seats 3 --out count",
  )
    .addHelpText("after", RULES)
    .requiredOption("--rule <name>", "the rule to count by (below)", someText)
    .option("--seats <n>", "how many winners (default: 1)", wholeNumber(1))
    .option("--seed <n>", "the seed of the draw that breaks ties (default: 1)", wholeNumber(0))
    .option("--out <dir>", "a new folder for the result and the report", someText)
    .option("--title <text>", "what was voted on, to head the report", someText)
    .option("--why", "also say why each of the others lost")
    .option("--budget <amount>", "the budget, if the file does not give it", money)
    .option("--projects <file>", "a table of projects and their costs", someText)
    .option("--credits <n>", "each voter's credits in quadratic voting", wholeNumber(1))
    .option("--delegations <file>", "a table of who delegates to whom", someText)
    .option("--topic <name>", "this vote's topic, for the delegations", someText)
    .optionsGroup("Quadratic funding:")
    .option("--pool <amount>", "the money to match gifts from", money)
    .option("--cap <amount>", "the most that one project is matched", money)
    .option("--pairwise [amount]", "bound what each pair of donors draws (default: by the median gift)", money);
  withBallotFlags(added).action(async (file: string, flags: TallyOptions & { json?: boolean; why?: boolean }) => {
    const [counting, { decisionLines, lossLines }] = await Promise.all([
      import("../run/tally.ts"),
      import("../report/decision/words.ts"),
    ]);
    const result = await counting.tally(file, flags);
    const screen = new Screen(process.stderr);
    for (const note of result.notes) screen.say(note);
    const report =
      flags.out === undefined
        ? "For a report with the count in pictures, add --out DIR."
        : `Report: ${join(flags.out, "report.html")}`;
    print(flags, {
      json: result,
      text: [
        ...decisionLines(result),
        ...(flags.why ? ["\nWhy the others lost", ...lossLines(result)] : []),
        "",
        report,
      ].join("\n"),
    });
  });
}
