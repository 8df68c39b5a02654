import { statSync } from "node:fs";
import { join } from "node:path";
import { type Command, Option } from "commander";
import { InputError } from "../core/errors.ts";
import type { AskRequest } from "../rehearsal/ask/shape.ts";
import { type AgentFlags, command, EMBEDDER, someText, wholeNumber, withAgentFlags } from "./flags.ts";
import { print } from "./output.ts";

const LOOKS_LIKE_A_FILE = /^[^\n]{1,200}\.(?:md|markdown|txt|pdf|docx?|odt|rtf|html?)$/i;

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A mistyped file name must not be put to the stakeholders as a draft. */
async function draftIn(given: string): Promise<string> {
  if (isFile(given) || LOOKS_LIKE_A_FILE.test(given)) {
    return (await (await import("../formats/documents/read.ts")).readDocument(given)).text;
  }
  if (/\s|[^\x20-\x7e]/.test(given)) return given;
  throw new InputError("There is no such file.", {
    file: given,
    fix: "Give --draft a file, or the draft's words in quotes.",
  });
}

export function ask(program: Command): void {
  const description = "answer from a run's record with checked citations, or put a draft to its simulated stakeholders";
  const added = command(program, "ask <dir> [question...]", description, 'ask my-run "What did the traders object to?"')
    .option("--draft <file or text>", "put this to the simulated stakeholders, for their objections", someText)
    .option("--as <seat>", "also read what this seat heard (default: only what is public)", someText)
    .addOption(new Option("--private", "also read private facts, answers, thoughts and prompts").conflicts("as"))
    .option("--trust", "use the models, endpoints and modules that the record names")
    .option(...EMBEDDER)
    .option("--seed <n>", "the seed of all chance", wholeNumber(0))
    .option(
      "--out <dir>",
      "a new folder for the answer, or for a draft's record (default: one in folkmoot-runs)",
      someText,
    );
  withAgentFlags(added, "reply").action(async (dir: string, words: string[], flags: AgentFlags & AskRequest) => {
    const [{ atTerminal }, { dryRunOf }, folders, { planReply }, { replyInWords }] = await Promise.all([
      import("./attend.ts"),
      import("./summary.ts"),
      import("../run/folder.ts"),
      import("../rehearsal/ask/ask.ts"),
      import("../rehearsal/ask/words.ts"),
    ]);
    const file = folders.folderOf(dir);
    const run = { record: await folders.loadRecord(file), source: folders.sourceIn(file) };
    const request: AskRequest = { ...flags, file, question: words.length > 0 ? words.join(" ") : undefined };
    if (flags.draft !== undefined) {
      Object.assign(request, { draft: await draftIn(flags.draft), out: folders.freeFolder(flags.out, "objections") });
    }
    await atTerminal(async (attendant, screen) => {
      const prospect = await planReply(run, request, attendant);
      if (flags.dryRun) return print(flags, dryRunOf(prospect));
      if (prospect.estimate.calls > 0) screen.say(dryRunOf(prospect).text.split("\n", 2).join(" "));
      const { folder, result } = await prospect.carryOut();
      screen.close();
      const kept =
        folder && `\n${result.kind === "answer" ? `Saved: ${join(folder, "result.json")}` : `Record: ${folder}`}`;
      print(flags, { json: { ...result, folder: folder || undefined }, text: replyInWords(result) + kept });
    });
  });
}
