import { join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { SCAFFOLDS } from "../core/mind.ts";
import type { BenchOptions } from "../experiments/bench/options.ts";
import { dollars } from "./experiment.ts";
import { type AgentFlags, command, someText, WORKERS, wholeNumber, withAgentFlags } from "./flags.ts";
import { benchImport } from "./import.ts";
import { Failure, print } from "./output.ts";

type Parse<T> = (typed: string) => T;

function oneOf(...choices: string[]): Parse<string> {
  return (typed) => {
    if (choices.includes(typed)) return typed;
    throw new InvalidArgumentError(`"${typed}" is none of ${choices.join(", ")}.`);
  };
}

/** Values with commas between. A flag that is given twice adds to its list. */
function listOf<T>(parse: Parse<T>): (typed: string, before?: T[]) => T[] {
  return (typed, before = []) => {
    const all = [...before, ...typed.split(",").map((one) => parse(one.trim()))];
    return [...new Map(all.map((value) => [String(value), value])).values()];
  };
}

function between(least: number, most: number, kind: "whole number" | "number" = "whole number"): Parse<number> {
  return (typed) => {
    const isNumber = (kind === "number" ? /^(?:\d+\.?\d*|\.\d+)$/ : /^\d+$/).test(typed);
    if (isNumber && Number(typed) >= least && Number(typed) <= most) return Number(typed);
    throw new InvalidArgumentError(`Give a ${kind} from ${least} to ${most}.`);
  };
}

function tools(typed: string): boolean | string[] {
  if (typed === "on" || typed === "off") return typed === "on";
  const names = typed.split("+");
  if (names.every((name) => ["solver", "checker", "calculator"].includes(name))) return [...new Set(names)].sort();
  throw new InvalidArgumentError("Give on, off, or some of solver, checker and calculator with + between them.");
}

function stance(typed: string, before: string[][] = []): string[][] {
  const [, party, given] = /^(.+)=([^=]*)$/s.exec(typed) ?? [];
  if (party === undefined || given === undefined) throw new InvalidArgumentError('Write it as in "Mayor=greedy".');
  return [...before, [party.trim(), oneOf("cooperative", "greedy", "sabotaging")(given.trim())]];
}

function price(typed: string): BenchOptions["price"] {
  const [input, output, extra] = typed.split(",").map(dollars);
  if (input !== undefined && output !== undefined && extra === undefined) return { input, output };
  throw new InvalidArgumentError("Give two amounts, as in 0.40,1.60.");
}

async function carryOut(suites: string[], flags: AgentFlags & BenchOptions): Promise<void> {
  const [{ atTerminal }, { dryRunOf }, { planBench }, { benchInBrief }, { count }] = await Promise.all([
    import("./attend.ts"),
    import("./summary.ts"),
    import("../experiments/bench/bench.ts"),
    import("../report/bench/summary.ts"),
    import("../report/phrases.ts"),
  ]);
  await atTerminal(async (attendant, screen) => {
    const prospect = await planBench(suites, flags, attendant);
    const { folder, conditions, episodes, refused, preset } = prospect;
    const scope = `${count(conditions.length, "condition")} and ${count(episodes.all, "episode")}: ${episodes.cached} already finished, ${episodes.toRun} to run.`;
    if (flags.dryRun) {
      const { json, text } = dryRunOf(prospect);
      const priced = text.replace("a price in a brief", "a price with --price");
      return print(flags, {
        json: { ...json, conditions, episodes, refused, preset, folder },
        text: `${scope}\n${priced}`,
      });
    }
    screen.say(scope);
    const result = await prospect.carryOut();
    screen.close();
    const text = [...benchInBrief(result), `Report: ${join(folder, "report.html")}`].join("\n");
    print(flags, { json: { ...result, folder }, text });
    const next = `Everything so far is recorded. To carry on, run the command again with --out ${JSON.stringify(folder)}.`;
    if (result.stopped !== null) throw new Failure(`${result.stopped}\n${next}`, 1);
    if (result.counts.finished === 0 && result.counts.failed > 0) throw new Failure("Every episode failed.", 1);
  });
}

const SUITES = `
A suite is a file or folder of tasks, a module that exports a domain, or a generator: menu, menu-inferred, allocation,
hidden-profile, budget or negotiation. A <list> has commas between its values. Each is run on the same tasks and seeds,
and compared with the first.`;

export function bench(program: Command): void {
  const description = "score agents on joint decisions and negotiations";
  const example = "bench menu allocation --agent solver,random --limit 5";
  const added = withAgentFlags(command(program, "bench <suite...>", description, example), "benchmark")
    .addHelpText("after", SUITES)
    .option("--max-cost <dollars>", "the most to spend in the whole benchmark, in US dollars", dollars)
    .option("--price <in,out>", "the model's price in US dollars for a million tokens", price)
    .option("--temperature <n>", "the model's", between(0, 2, "number"))
    .option(
      "--reasoning <effort>",
      "none, minimal, low, medium or high",
      oneOf("none", "minimal", "low", "medium", "high"),
    )
    .option("--preset <name>", "paper: the settings of Wang and others, with a list of departures", oneOf("paper"))
    .option("--minutes <n>", "begin no new task after so long, and report what finished", between(0, 525_600, "number"))
    .option(...WORKERS)
    .option("--seed <n>", "the first seed (default: 1)", wholeNumber(0))
    .option(
      "--out <dir>",
      "its folder, whose finished episodes are used again (default: a new one in folkmoot-runs)",
      someText,
    )
    .optionsGroup("The tasks:")
    .option("--limit <n>", "the most tasks from each suite (default: all, or 10 generated)", wholeNumber(1))
    .option("--repeat <n>", "seeds for each task (default: 1)", wholeNumber(1))
    .option("--level <list>", "for menus, whether values are given or inferred", listOf(oneOf("given", "inferred")))
    .option("--agents <n>", "in a generated task (default: 3, or 6 parties)", between(2, 10))
    .option("--size <n>", "a generated task's items, or a generated game's issues", between(2, 40))
    .option("--unevenness <n>", "how unevenly generated facts are spread, from 0 to 1", between(0, 1, "number"))
    .optionsGroup("Conditions:")
    .option("--agent <list>", "model (the default), solver or random", listOf(oneOf("model", "solver", "random")))
    .option("--scaffold <list>", "reference, ledger (the default) or hypotheses", listOf(oneOf(...SCAFFOLDS)))
    .option("--tools <list>", "on (the default), off, or named ones, as in checker+calculator", listOf(tools))
    .option(
      "--condition <list>",
      "team (the default), central, full-sight or no-talk",
      listOf(oneOf("team", "central", "full-sight", "no-talk")),
    )
    .option("--rounds <list>", "the most rounds of talk (default: 6)", listOf(between(1, 100)))
    .option("--length <list>", "the most characters in a message (default: 1500)", listOf(between(20, 20_000)))
    .option(
      "--links <list>",
      "who hears whom: all (the default), ring, line or star",
      listOf(oneOf("all", "ring", "line", "star")),
    )
    .option(
      "--closing <rule>",
      "unanimous (the default), or leader for a leader's last word",
      oneOf("unanimous", "leader"),
    )
    .option("--no-probes", "do not ask agents what they believe after each turn")
    .optionsGroup("Negotiations:")
    .option(
      "--mediator <list>",
      "improving (the default), random, chair or none",
      listOf(oneOf("improving", "random", "chair", "none")),
    )
    .option(
      "--texts <list>",
      "the most texts in all, or auto (the default) for four a party",
      listOf((typed) => (typed === "auto" ? typed : between(1, 200)(typed))),
    )
    .option(
      "--stance <party=stance>",
      "cooperative, greedy or sabotaging, for a party's name or number (repeatable)",
      stance,
    )
    .action(carryOut);
  benchImport(added);
}
