import { type Command, Option } from "commander";
import { InputError } from "../core/errors.ts";
import type { Grant } from "../mcp/desk.ts";
import { EMBEDDER, MODEL, someText, wholeNumber } from "./flags.ts";

type Flags = Omit<Grant, "folders" | "model"> & { model?: string; out?: string };

export function mcp(program: Command): void {
  program
    .command("mcp [folder...]")
    .description("offer ask, objections, mediate, map and tally to an assistant, over MCP on standard input and output")
    .addHelpText(
      "after",
      "\nIt reads only these folders (default: this one).\n\nExample:\n  folkmoot mcp ~/runs --max-calls 200",
    )
    .option("--as <seat>", "also read what this seat heard (default: only what is public)", someText)
    .addOption(new Option("--private", "also read private facts, answers, thoughts and prompts").conflicts("as"))
    .option("--trust", "use the models, endpoints and modules that a record names")
    .option(...MODEL)
    .option(...EMBEDDER)
    .option("--concurrency <n>", "calls to a hosted model at a time (default: 8)", wholeNumber(1))
    .option("--max-calls <n>", "the most model calls for as long as it runs", wholeNumber(0), 1000)
    .option("--out <dir>", "where new runs are kept (default: folkmoot-runs in the first folder)", someText)
    .action(async (given: string[], { out, ...flags }: Flags) => {
      const [{ Folders }, { serveAssistant }, { modelSettings }] = await Promise.all([
        import("../mcp/folders.ts"),
        import("../mcp/server.ts"),
        import("../run/models.ts"),
      ]);
      const model = flags.model && modelSettings(flags.model, ".", (cause, fix) => new InputError(cause, { fix }));
      const folders = await Folders.of(given, out);
      serveAssistant({ ...flags, model, folders }, program.version() ?? "");
      console.error(`Serving MCP on standard input and output, from ${folders.roots.join(", ")}.`);
    });
}
