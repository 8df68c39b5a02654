import type { Command } from "commander";
import type { Held } from "../experiments/workers/batches.ts";
import { counted } from "../formats/wording.ts";
import { databaseUrlFor } from "../store/sql/location.ts";
import { command, someText } from "./flags.ts";
import { print } from "./output.ts";

const ADVICE = `To collect one that has stopped, run its command again with --workers and the same --out.
To give its work up: folkmoot batches --drop ID`;

function inWords({ id, folder, host, seen, running, episodes, spent }: Held): string {
  const state = running ? "running" : `stopped${seen ? `, last heard from at ${seen}` : ""}`;
  const cost = spent.unpriced < spent.calls ? `, for ${spent.unpriced > 0 ? "at least " : ""}$${spent.cost}` : "";
  return [
    `${id}: ${state}`,
    ...(folder ? [`  ${folder} on ${host}`] : []),
    `  Not collected: ${counted(episodes.finished, "finished episode")} and ${episodes.unfinished} unfinished`,
    `  Its workers made ${counted(spent.calls, "call")}${cost}`,
  ].join("\n");
}

export function batches(program: Command): void {
  command(program, "batches", "list what runs with --workers have in the database, or drop one", "batches")
    .option("--drop <id>", "give up the episodes that a stopped run has not collected", someText)
    .action(async (flags: { drop?: string; json?: boolean }) => {
      const url = databaseUrlFor("A batch", process.env);
      const [{ withDatabase }, { batchesIn, dropBatch }] = await Promise.all([
        import("../store/sql/database.ts"),
        import("../experiments/workers/batches.ts"),
      ]);
      const { drop } = flags;
      if (drop !== undefined) {
        const dropped = await withDatabase(url, ({ sql }) => dropBatch(sql, drop));
        return print(flags, { json: { dropped }, text: `Dropped ${inWords(dropped)}` });
      }
      const all = await withDatabase(url, ({ sql }) => batchesIn(sql));
      const text = [...all.map(inWords), ...(all.some(({ running }) => !running) ? [ADVICE] : [])].join("\n\n");
      print(flags, { json: { batches: all }, text: text || "No run has anything in the database." });
    });
}
