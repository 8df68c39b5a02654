import { join } from "node:path";
import type { Command } from "commander";
import type { AuditOptions, AuditProspect } from "../audit/audit.ts";
import type { SubjectOptions } from "../audit/read.ts";
import { AGREE, type AgentFlags, command, EMBEDDER, repeated, someText, wholeNumber, withAgentFlags } from "./flags.ts";
import { Failure, print } from "./output.ts";
import { money, withBallotFlags } from "./tally.ts";

async function costOf(prospect: AuditProspect): Promise<{ json: object; text: string; figures: string }> {
  const [{ dryRunOf }, { count }] = await Promise.all([import("./summary.ts"), import("../report/phrases.ts")]);
  const { json, text } = dryRunOf(prospect);
  const parts = prospect.inquiries.map(({ checks, estimate: { calls, cost } }) => ({ checks, calls, cost }));
  const lines = parts.map(
    ({ checks, calls }) =>
      `  ${checks.join(", ")}: ${calls > 0 ? `up to ${count(calls, "call")}` : "sentence models only"}`,
  );
  const whole =
    parts.length > 0 ? ["The checks that call a model:", ...lines, text].join("\n") : "No check would call a model.";
  return { json: { ...json, inquiries: parts }, text: whole, figures: whole.replace(/\nNothing was sent.*$/, "") };
}

async function carryOut(path: string, flags: AgentFlags & AuditOptions & SubjectOptions): Promise<void> {
  const [{ atTerminal }, { readSubject }, { planAudit }, { auditLines }] = await Promise.all([
    import("./attend.ts"),
    import("../audit/read.ts"),
    import("../audit/audit.ts"),
    import("../report/audit/words.ts"),
  ]);
  await atTerminal(async (attendant, screen) => {
    const subject = await readSubject(path, flags);
    for (const note of subject.notes) screen.say(note);
    const prospect = await planAudit(subject, flags, attendant);
    const cost = await costOf(prospect);
    if (flags.dryRun) return print(flags, cost);
    const hasMore = prospect.inquiries.length > 0;
    if (prospect.withModels && hasMore) screen.say(cost.figures);
    const { folder, result } = await prospect.carryOut();
    screen.close();
    const more =
      hasMore && !prospect.withModels
        ? ["Add --with-models for the checks that call a model, or --dry-run for their cost."]
        : [];
    const text = [...auditLines(result), ...more, `Report: ${join(folder, "report.html")}`].join("\n");
    print(flags, { json: { ...result, folder }, text });
    const [failure] = result.failures;
    if (failure) throw new Failure(`${failure}\nTo carry on, run the command again with --out ${folder}`, 1);
  });
}

export function audit(program: Command): void {
  const description = "check whether a result was arbitrary, gamed, biased, leaned on or deliberated";
  const added = command(
    program,
    "audit <run-or-ballots-or-export>",
    description,
    "audit my-run --with-models --dry-run",
  )
    .option("--check <name>", "make only this check, or those of one question such as gamed (repeatable)", repeated)
    .option("--seed <n>", "the seed of shuffles and reruns (default: 1)", wholeNumber(0))
    .option("--out <dir>", "a new folder for the result and the report (default: one in folkmoot-runs)", someText)
    .optionsGroup("Checks that call a model:")
    .option("--with-models", "make them too, with the record's own model unless --model names another");
  withAgentFlags(added, "audit")
    .option("--second-model <spec>", "a model to compare with the first", someText)
    .option(...EMBEDDER)
    .option("--seeds <n>", "seeds in each condition of a rerun", wholeNumber(2))
    .option("--whole", "also play the whole run again for each check, even where that is slow or dear")
    .option("--wording <question>", "the question in other words (default: reworded by rule)", someText)
    .option("--strategic <seat>", "a seat that is to play strategically (repeatable)", repeated)
    .option("--trust", "load the modules and call the endpoints that the record names")
    .optionsGroup("A file of ballots or votes:")
    .option("--rule <name>", "the rule that the ballots were counted by", someText)
    .option("--seats <n>", "how many winners (default: 1)", wholeNumber(1))
    .option("--budget <amount>", "the budget, if the file does not give it", money)
    .option("--projects <file>", "a table of projects and their costs", someText)
    .option("--credits <n>", "each voter's credits in quadratic voting", wholeNumber(1))
    .option(...AGREE);
  withBallotFlags(added).action(carryOut);
}
