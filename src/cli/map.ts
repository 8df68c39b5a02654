import { basename, join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../core/errors.ts";
import type { MapOptions } from "../run/map.ts";
import {
  AGREE,
  type AgentFlags,
  command,
  EMBEDDER,
  repeated,
  someText,
  withRecordFlags,
  withTableFlags,
} from "./flags.ts";
import { print } from "./output.ts";
import { Screen } from "./screen.ts";

type Range = Pick<MapOptions, "fewestGroups" | "mostGroups">;
type Flags = AgentFlags & MapOptions & { groups?: Range; prose?: boolean };

function groupRange(typed: string): Range {
  const [, fewest, most = fewest] = /^(\d+)(?:(?:-|\.\.)(\d+))?$/.exec(typed.trim()) ?? [];
  const range = { fewestGroups: Number(fewest), mostGroups: Number(most) };
  if (range.fewestGroups >= 2 && range.fewestGroups <= range.mostGroups && range.mostGroups <= 20) return range;
  throw new InvalidArgumentError("Give a number from 2 to 20, or a range such as 2-8.");
}

async function mapAlone(path: string, flags: Flags): Promise<void> {
  const { model, maxCalls, concurrency, dryRun } = flags;
  if ([model, maxCalls, concurrency, dryRun].some((flag) => flag !== undefined)) {
    throw new InputError("--model, --max-calls, --concurrency and --dry-run are for --prose.", {
      fix: "Add --prose, or leave them out: the map itself needs no model.",
    });
  }
  const [{ mapInto }, { summaryInWords }] = await Promise.all([
    import("../run/map.ts"),
    import("../report/map/summary.ts"),
  ]);
  const screen = new Screen(process.stderr);
  const { folder, map } = await mapInto(path, { ...flags, ...flags.groups }, screen.host).finally(() => screen.close());
  const lines = [...summaryInWords(map), `\nReport: ${join(folder, "report.html")}`];
  print(flags, { json: { ...map, folder }, text: lines.join("\n") });
}

/** A model's words belong on a record, so this is a run whose agenda is the map. */
async function mapWithProse(path: string, flags: Flags): Promise<void> {
  const [{ attend }, { planRun }, { exportAhead, settingsFor }, { readConversation }, { briefOf }] = await Promise.all([
    import("./attend.ts"),
    import("../run/run.ts"),
    import("../run/map.ts"),
    import("../formats/votes/read.ts"),
    import("../run/briefs.ts"),
  ]);
  const { agree, sheet, encoding, headerRow } = flags;
  const read = await readConversation(path, flags);
  const { conversation } = read;
  const chosen = { ...settingsFor(path, read, { ...flags, ...flags.groups }), prose: true };
  const brief = briefOf(path, {
    question: conversation.topic || basename(path),
    seats: [{ votes: path, agree, sheet, encoding, headerRow }],
    agenda: [{ procedure: "map", settings: chosen }],
  });
  await attend(async (attendant) => {
    let exported: Promise<unknown> | undefined;
    const began: typeof attendant.began = (folder, status) => {
      attendant.began?.(folder, status);
      exported = exportAhead(folder, conversation, chosen);
      // A failure is raised once the run has ended.
      exported.catch(() => {});
    };
    const prospect = await planRun(brief, flags, { ...attendant, began });
    return { ...prospect, carryOut: () => prospect.carryOut().finally(() => exported) };
  }, flags);
}

export function map(program: Command): void {
  const description = "map the opinion groups in a Pol.is export or a table of votes";
  const added = command(program, "map <export>", description, "map polis-export.zip --topics --out town-map")
    .option(
      "--groups <n or range>",
      "how many groups to try, besides small distinct ones (default: 2-5, or up to 8 while more fit better)",
      groupRange,
    )
    .option("--set-aside-straight-liners", "leave out those who gave one answer to nearly everything")
    .option("--set-aside <id>", "leave out this voter (repeatable)", repeated)
    .addOption(
      new Option("--previous <dir>", "an earlier map, whose groups keep their names and places")
        .argParser(someText)
        .conflicts("prose"),
    )
    .option("--topics", "sort the statements into topics, with an embedder")
    .option(...EMBEDDER)
    .option("--prose", "have a chat model describe each group");
  withTableFlags(
    withRecordFlags(added, 0)
      .optionsGroup("Reading the votes:")
      .option(...AGREE),
  ).action((path: string, flags: Flags) => (flags.prose ? mapWithProse : mapAlone)(path, flags));
}
