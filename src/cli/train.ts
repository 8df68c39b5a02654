import { join } from "node:path";
import type { Command } from "commander";
import { InputError, messageOf } from "../core/errors.ts";
import type { TrainOptions } from "../training/train.ts";
import { dollars } from "./experiment.ts";
import { type AgentFlags, command, EMBEDDER, someText, wholeNumber, withAgentFlags } from "./flags.ts";
import { Failure, print } from "./output.ts";

async function carryOut(file: string, flags: AgentFlags & TrainOptions): Promise<void> {
  const [{ atTerminal }, { dryRunOf }, { planTraining }, { trainingInBrief }, { count }] = await Promise.all([
    import("./attend.ts"),
    import("./summary.ts"),
    import("../training/train.ts"),
    import("../report/training/words.ts"),
    import("../report/phrases.ts"),
  ]);
  await atTerminal(async (attendant, screen) => {
    const prospect = await planTraining(file, flags, attendant);
    const { folder, cases } = prospect;
    const scope = `${count(cases.train, "training case")} and ${count(cases.test, "unseen case")}.`;
    if (flags.dryRun) {
      const { json, text } = dryRunOf(prospect);
      return print(flags, { json: { ...json, cases, folder }, text: `${scope}\n${text}` });
    }
    screen.say(scope);
    const result = await prospect.carryOut().catch((error: unknown) => {
      if (error instanceof InputError) throw error;
      throw new Failure(`${messageOf(error)}\nWhat is finished is kept. To carry on, run the command again.`, 1, error);
    });
    screen.close();
    const written = result.finished
      ? [`Model card: ${join(folder, "model-card.md")}`, `Report: ${join(folder, "report.html")}`]
      : (result.data?.files ?? []).map((name) => `Wrote ${join(folder, name)}`);
    print(flags, { json: { ...result, folder }, text: [...trainingInBrief(result), ...written].join("\n") });
  });
}

export function train(program: Command): void {
  const description = "tune a model on its own deliberations, and compare it with its base on unseen cases";
  withAgentFlags(command(program, "train <file>", description, "train train-equilibrium.yaml --out tuned"), "training")
    .option("--max-cost <dollars>", "the most to spend on hosted models, in US dollars", dollars)
    .option(
      "--seed <n>",
      "the seed of the training cases and of the training, in the place of the file's",
      wholeNumber(0),
    )
    .option(...EMBEDDER)
    .option("--data-only", "write the data set and stop, which needs no Python")
    .option(
      "--out <dir>",
      "its folder, where it carries on from (default: named after the file, in folkmoot-runs)",
      someText,
    )
    .action(carryOut);
}
