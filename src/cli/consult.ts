import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import type { ConsultOptions } from "../consult/consult.ts";
import { InputError } from "../core/errors.ts";
import type { Change } from "../procedures/consult/changes.ts";
import {
  type AgentFlags,
  command,
  EMBEDDER,
  repeated,
  someText,
  wholeNumber,
  withRecordFlags,
  withTableFlags,
} from "./flags.ts";
import { print } from "./output.ts";

/** What may still be said of a consultation that has begun. */
const LATER = ["mediate", "model", "concurrency", "maxCalls", "dryRun", "json"];

export function consult(program: Command): void {
  const description = "report on a consultation's responses: themes, counts, quotations and one-off points";
  const method = new Option(
    "--method <name>",
    "read by the model, or sift by embeddings (default: sift for a small model)",
  );
  const added = withRecordFlags(
    command(program, "consult <table>", description, "consult responses.xlsx --by Ward --out street"),
  )
    .option(...EMBEDDER)
    .optionsGroup("The report:")
    .option("--question <text>", "what the consultation is about (default: its first open question)", someText)
    .option("--themes <file>", "your own list of themes, in place of those that would be found", someText)
    .option("--discover", "look for other themes as well as yours")
    .option("--by <column>", "break the results down by this column (repeatable)", repeated)
    .option("--min-cell <n>", "hide a group's counts below this (default: 5)", wholeNumber(2))
    .option("--mediate", "end with a mediated statement; give a consultation's folder to add one after review")
    .addOption(method.choices(["read", "sift"]))
    .option(
      "--judge <n>",
      "the most doubtful cases that the chat model judges in sifting; 0 needs no chat model",
      wholeNumber(0),
    )
    .optionsGroup("Reading the table:")
    .option("--id <column>", "the column of ids, or none for row numbers")
    .option("--text <column>", "a column of answers to an open question (repeatable)", repeated)
    .option("--not-own <column>", "a column in which people report someone else's view (repeatable)", repeated)
    .option("--closed <column>", "a closed question to count (repeatable)", repeated)
    .option("--do-not-publish <column>", "the column that says who must not be quoted", someText)
    .option("--exclude <column[=value]>", "leave out the rows that are marked in this column (repeatable)", repeated);
  withTableFlags(added).action(async (table: string, flags: AgentFlags & ConsultOptions) => {
    const [{ attend }, { planConsult, planMediation }, { folderOf, recordIn }] = await Promise.all([
      import("./attend.ts"),
      import("../consult/consult.ts"),
      import("../run/folder.ts"),
    ]);
    const folder = folderOf(table);
    if (!existsSync(recordIn(folder))) return attend((attendant) => planConsult(table, flags, attendant), flags);
    if (!flags.mediate || Object.keys(flags).some((flag) => !LATER.includes(flag))) {
      throw new InputError("This is a run's folder, to which `consult` can only add a mediation.", {
        file: table,
        fix: "Give --mediate and no flag but the model's, or use `folkmoot review` or `folkmoot resume`.",
      });
    }
    await attend((attendant) => planMediation(folder, flags, attendant), flags);
  });
}

interface ReviewFlags {
  json?: boolean;
  officer?: string;
  sign?: string;
  role?: string;
}

async function handOut(folder: string, flags: ReviewFlags): Promise<void> {
  const [{ openReview }, { writeSheets }, { handOutLines }] = await Promise.all([
    import("../consult/amend.ts"),
    import("../consult/sheets/write.ts"),
    import("../consult/words.ts"),
  ]);
  const found = await openReview(folder);
  const { files, folder: sheets } = await writeSheets(folder, found);
  const { status, revision, outstanding } = found.view;
  print(flags, {
    json: { folder, sheets, files, status, revision, outstanding },
    text: handOutLines(found.view, folder, sheets).join("\n"),
  });
}

async function takeBack(folder: string, sheets: readonly string[], flags: ReviewFlags): Promise<void> {
  const [{ atTerminal }, { amend }, { changesIn }, { amendedLines }] = await Promise.all([
    import("./attend.ts"),
    import("../consult/amend.ts"),
    import("../consult/sheets/read.ts"),
    import("../consult/words.ts"),
  ]);
  const signature: Change[] = flags.sign ? [{ kind: "sign", name: flags.sign, role: flags.role ?? "" }] : [];
  await atTerminal(async (attendant, screen) => {
    const sitting = { by: flags.officer ?? "", via: sheets.length > 0 ? "sheet" : "command" } as const;
    const amended = await amend(
      folder,
      sheets.length > 0 ? (found) => changesIn(sheets, found, (note) => attendant.say(note)) : signature,
      sitting,
      attendant,
    );
    screen.close();
    const { result, made, recoded } = amended;
    print(flags, {
      json: { ...result, folder, changes: made, recoded },
      text: amendedLines(amended, folder).join("\n"),
    });
  });
}

export function review(program: Command): void {
  const description = "write a consultation's sheets for review, take them back once edited, or sign its report";
  command(program, "review <dir> [sheets...]", description, "review street street/review-0/coding.csv")
    .option("--officer <name>", "who made the changes, for the record", someText)
    .option("--sign <name>", "sign the report off in this name", someText)
    .option("--role <text>", "the signer's role", someText)
    .action(async (dir: string, sheets: string[], flags: ReviewFlags) => {
      const folder = (await import("../run/folder.ts")).folderOf(dir);
      if (flags.role && !flags.sign) throw new InputError("--role goes with --sign.");
      if (flags.sign && sheets.length > 0) {
        const fix = "Return the sheets first, read the report, and then sign it.";
        throw new InputError("Corrections change the remaining coding, so they cannot be signed unseen.", { fix });
      }
      await (flags.sign || sheets.length > 0 ? takeBack(folder, sheets, flags) : handOut(folder, flags));
    });
}
