import { join } from "node:path";
import type { Command } from "commander";
import type { RehearsalOptions } from "../rehearsal/rehearse/rehearse.ts";
import { dollars } from "./experiment.ts";
import { type AgentFlags, command, EMBEDDER, someText, wholeNumber, withAgentFlags } from "./flags.ts";
import { Failure, print } from "./output.ts";

async function carryOut(file: string, flags: AgentFlags & RehearsalOptions): Promise<void> {
  const [{ atTerminal }, { dryRunOf }, { readBrief }, { planRehearsal }, { rehearsalLines }, { count }, { SIMULATED }] =
    await Promise.all([
      import("./attend.ts"),
      import("./summary.ts"),
      import("../formats/brief.ts"),
      import("../rehearsal/rehearse/rehearse.ts"),
      import("../report/scenario/words.ts"),
      import("../report/phrases.ts"),
      import("../procedures/scenario/prompts.ts"),
    ]);
  const brief = await readBrief(file);
  await atTerminal(async (attendant, screen) => {
    const prospect = await planRehearsal(brief, flags, attendant);
    const { seeds, forks, runs, estimate } = prospect;
    const scope = `${count(seeds, "seed")} with ${count(forks, "fork")} each: ${count(runs.cached, "run")} already finished, ${runs.toRun} to do.`;
    const cost = dryRunOf(prospect);
    if (flags.dryRun) {
      return print(flags, {
        json: { caveat: SIMULATED, ...cost.json, seeds, forks, runs },
        text: `${SIMULATED}\n${scope}\n${cost.text}`,
      });
    }
    screen.say(scope);
    if (estimate.calls > 0) screen.say(cost.text.split("\n", 2).join(" "));
    const { folder, result } = await prospect.carryOut();
    screen.close();
    const text = [...rehearsalLines(result), `Report: ${join(folder, "report.html")}`].join("\n");
    print(flags, { json: { ...result, folder }, text });
    const next = "Everything so far is recorded. To carry on, run the command again.";
    if (result.stopped !== null) throw new Failure(`${result.stopped}\n${next}`, 1);
    if (result.counts.runs === 0) throw new Failure("Every run failed.", 1);
  });
}

export function rehearse(program: Command): void {
  const description = "play a brief's options forward on many seeds: a rehearsal, not a forecast";
  withAgentFlags(
    command(program, "rehearse <brief>", description, "rehearse brief.yaml --seeds 30 --forks 2 --out rehearsal"),
    "rehearsal",
  )
    .option(
      "--seeds <n>",
      "draws of the assumptions and shocks (default: 20, fewer if local, 100 if scripted)",
      wholeNumber(1),
    )
    .option("--forks <n>", "branches from the middle of each seed's run (default: 1, or 0 if local)", wholeNumber(0))
    .option("--scripted", "call no model: stakeholders serve their stakes, and the referee moves nothing")
    .option("--max-cost <dollars>", "the most to spend in the whole rehearsal, in US dollars", dollars)
    .option("--seed <n>", "the first seed (default: the brief's, or 1)", wholeNumber(0))
    .option(...EMBEDDER)
    .option("--out <dir>", "its folder, whose finished runs are used again (default: one in folkmoot-runs)", someText)
    .action(carryOut);
}
