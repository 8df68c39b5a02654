import { join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import type { ExperimentOptions } from "../experiments/experiment.ts";
import { type AgentFlags, command, EMBEDDER, someText, WORKERS, wholeNumber, withAgentFlags } from "./flags.ts";
import { Failure, print } from "./output.ts";

export function dollars(typed: string): number {
  if (/^\$?(?:\d{1,9}(?:\.\d*)?|\.\d+)$/.test(typed)) return Number(typed.replace("$", ""));
  throw new InvalidArgumentError("Give an amount in US dollars, such as 2.50.");
}

async function carryOut(file: string, flags: AgentFlags & ExperimentOptions): Promise<void> {
  const [{ atTerminal }, { dryRunOf }, { planExperiment }, { experimentInBrief }, { count }] = await Promise.all([
    import("./attend.ts"),
    import("./summary.ts"),
    import("../experiments/experiment.ts"),
    import("../report/experiment/summary.ts"),
    import("../report/phrases.ts"),
  ]);
  await atTerminal(async (attendant, screen) => {
    const prospect = await planExperiment(file, flags, attendant);
    const { folder, conditions, episodes } = prospect;
    const scope = `${count(conditions.length, "condition")} and ${count(episodes.all, "episode")}: ${episodes.cached} already finished, ${episodes.toRun} to run.`;
    if (flags.dryRun) {
      const { json, text } = dryRunOf(prospect);
      return print(flags, { json: { ...json, conditions, episodes, folder }, text: `${scope}\n${text}` });
    }
    screen.say(scope);
    const result = await prospect.carryOut();
    screen.close();
    const text = [...experimentInBrief(result), `Report: ${join(folder, "report.html")}`].join("\n");
    print(flags, { json: { ...result, folder }, text });
    const next = "Everything so far is recorded. To carry on, run the command again.";
    if (result.stopped !== null) throw new Failure(`${result.stopped}\n${next}`, 1);
    if (result.counts.finished === 0) throw new Failure("Every episode failed.", 1);
  });
}

export function experiment(program: Command): void {
  const description = "compare conditions over many seeds, or play a tournament";
  withAgentFlags(
    command(program, "experiment <file>", description, "experiment experiment.yaml --max-cost 5"),
    "experiment",
  )
    .option("--max-cost <dollars>", "the most to spend in the whole experiment, in US dollars", dollars)
    .option("--seed <n>", "the first seed, in the place of the file's", wholeNumber(0))
    .option(...EMBEDDER)
    .option(...WORKERS)
    .option(
      "--out <dir>",
      "its folder, whose finished episodes are used again (default: named after the file, in folkmoot-runs)",
      someText,
    )
    .action(carryOut);
}
