import { type Command, Option } from "commander";
import type { DraftOptions } from "../rehearsal/draft/draft.ts";
import { type AgentFlags, command, EMBEDDER, someText, wholeNumber, withRecordFlags } from "./flags.ts";

export function draft(program: Command): void {
  const description = "draft a brief from a policy paper in Markdown, text, PDF or Word";
  const method = new Option("--method <name>", "read by the model, or sift by rules (default: sift for a small model)");
  withRecordFlags(command(program, "draft <paper>", description, "draft consultation.pdf --out street"))
    .option(...EMBEDDER)
    .optionsGroup("The brief:")
    .option("--question <text>", "what is to be decided (default: taken from the paper)", someText)
    .option("--seats <n>", "the most stakeholders to seat; the rest are commented out (default: 16)", wholeNumber(1))
    .addOption(method.choices(["read", "sift"]))
    .action(async (file: string, flags: AgentFlags & DraftOptions) => {
      const [{ attend }, { dryRunOf }, { planDraft }] = await Promise.all([
        import("./attend.ts"),
        import("./summary.ts"),
        import("../rehearsal/draft/draft.ts"),
      ]);
      await attend(async (attendant) => {
        const prospect = await planDraft(file, flags, attendant);
        if (!flags.dryRun && prospect.estimate.calls > 0)
          attendant.say(dryRunOf(prospect).text.split("\n").slice(0, 2).join("\n"));
        return prospect;
      }, flags);
    });
}
