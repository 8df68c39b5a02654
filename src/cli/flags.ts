import { type Command, InvalidArgumentError } from "commander";

export function command(program: Command, usage: string, description: string, example: string): Command {
  return program
    .command(usage)
    .description(description)
    .option("--json", "print one JSON document")
    .addHelpText("after", `\nExample:\n  folkmoot ${example}`);
}

export function wholeNumber(least: number): (typed: string) => number {
  return (typed) => {
    if (/^\d{1,15}$/.test(typed) && Number(typed) >= least) return Number(typed);
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };
}

export function someText(typed: string): string {
  if (typed.trim() !== "") return typed.trim();
  throw new InvalidArgumentError("It is empty.");
}

export const repeated = (typed: string, before: string[] = []): string[] => [...before, someText(typed)];

export interface AgentFlags {
  model?: string;
  concurrency?: number;
  maxCalls?: number;
  dryRun?: boolean;
  json?: boolean;
  seed?: number;
  out?: string;
  embedder?: string;
  seat?: string[];
}

export const MODEL = [
  "--model <spec>",
  "local, local:NAME-OR-PATH, or openai:, anthropic:, google:, ollama: or compatible:NAME",
  someText,
] as const;

/** For every command that runs agents. */
export function withAgentFlags(command: Command, whole = "run"): Command {
  return command
    .option(...MODEL)
    .option("--concurrency <n>", "calls to a hosted model at a time (default: 8)", wholeNumber(1))
    .option("--max-calls <n>", `the most model calls in the whole ${whole}`, wholeNumber(0))
    .option("--dry-run", "estimate the calls, tokens and cost, and stop");
}

/** For those that start a record. */
export function withRecordFlags(command: Command, seed = 1): Command {
  return withAgentFlags(command)
    .option("--seed <n>", `the seed of all chance (default: ${seed})`, wholeNumber(0))
    .option("--out <dir>", "a new folder for the record, result and report (default: one in folkmoot-runs)", someText);
}

export const DATA = [
  "--data <dir>",
  "the server's folder, with its database unless DATABASE_URL is set (default: folkmoot-data)",
  someText,
] as const;

export const WORKERS = ["--workers", "hand the episodes to `folkmoot worker` processes, through DATABASE_URL"] as const;

export const EMBEDDER = ["--embedder <spec>", "local, local:NAME-OR-PATH or PROVIDER:NAME", someText] as const;

function sign(typed: string): 1 | -1 {
  if (/^[+-]?1$/.test(typed)) return Number(typed) as 1 | -1;
  throw new InvalidArgumentError("Give 1 or -1.");
}

export const AGREE = [
  "--agree <n>",
  "1 or -1: the number that means agree, where the votes leave it open",
  sign,
] as const;

export function withTableFlags(command: Command): Command {
  return command
    .option("--sheet <name>", "the sheet of a workbook")
    .option("--encoding <name>", "the text encoding, such as windows-1252")
    .option("--header-row <n>", "the row that names the columns, or 0 for none", wholeNumber(0));
}
