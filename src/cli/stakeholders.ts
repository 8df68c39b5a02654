import { join } from "node:path";
import type { Command } from "commander";
import { command } from "./flags.ts";
import { print } from "./output.ts";

export function stakeholders(program: Command): void {
  const description = "map positions, alliances and conflicts in a record, who moved whom, and who is pivotal";
  command(program, "stakeholders <dir>", description, "stakeholders my-run")
    .option("--private", "write stakeholders-private.html, which shows how each person answered in private")
    .action(async (dir: string, flags: { json?: boolean; private?: boolean }) => {
      const { folderOf, loadRecord, replace, sourceIn } = await import("../run/folder.ts");
      const { stakeholdersOf } = await import("../rehearsal/stakeholders/stakeholders.ts");
      const { renderStakeholders } = await import("../report/stakeholders/page.tsx");
      const { findingsIn, isAllSimulated, SIMULATED } = await import("../report/stakeholders/words.ts");
      const folder = folderOf(dir);
      const map = await stakeholdersOf({ record: await loadRecord(folder), source: sourceIn(folder) }, flags);
      // The private page has a name of its own, so that it is never handed out in mistake for the other.
      const page = flags.private
        ? await replace(join(folder, "stakeholders-private.html"), renderStakeholders(map), 0o600)
        : await replace(join(folder, "stakeholders.html"), renderStakeholders(map));
      const lines = [...(isAllSimulated(map) ? [SIMULATED] : []), ...findingsIn(map), "", ...map.limits, "", page];
      print(flags, { json: { ...map, page }, text: lines.join("\n") });
    });
}
