import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { sheet } from "../../core/csv.ts";
import { MEASURES } from "../../report/bench/measures.ts";
import type { BenchResult } from "../../report/bench/shape.ts";
import { worstFirst } from "../../report/bench/words.ts";
import { loadRecord, recordIn, replace, writeReport, writeResult } from "../../run/folder.ts";
import { MOST_REPORTS } from "../batch.ts";

/** Of more episodes than have pages, so many of the worst still do. */
const WORST = 10;

function episodesCsv({ episodes, failed, conditions }: BenchResult): string {
  const measures = [...new Set(conditions.flatMap(({ kind }) => Object.keys(MEASURES[kind])))];
  const first = ["name", "domain", "condition", "seed", "status", "reason", "reward", "optimum"] as const;
  return sheet(
    [...first, ...measures, "folder"],
    [...episodes, ...failed].map((episode) => [
      ...first.map((key) => episode[key]),
      ...measures.map((measure) => episode.measures[measure]),
      episode.folder,
    ]),
  );
}

/** A benchmark's facts are nobody's secret, so each page is the private kind, with thoughts and prompts. */
async function writePages(folder: string, result: BenchResult): Promise<void> {
  const all = worstFirst(result);
  const wanted =
    all.length <= MOST_REPORTS
      ? all
      : [...result.failed.slice(0, WORST), ...all.slice(result.failed.length).slice(0, WORST)];
  for (const episode of wanted) {
    const own = join(folder, episode.folder ?? "");
    if (episode.folder === null || !existsSync(recordIn(own))) continue;
    try {
      const about = `The task ${episode.name} in ${episode.domain}, under “${episode.condition}”, with seed ${episode.seed}.`;
      episode.report = `${episode.folder}/${basename(await writeReport(own, await loadRecord(own), true, about))}`;
    } catch (error) {
      // The record of an episode that failed may be the very thing that cannot be read.
      if (episode.status === "finished") throw error;
    }
  }
}

export async function publish(folder: string, result: BenchResult): Promise<BenchResult> {
  const { renderBench } = await import("../../report/bench/page.tsx");
  // The figures come first, so that a fault in a page cannot cost them.
  await replace(join(folder, "episodes.csv"), episodesCsv(result));
  try {
    await writePages(folder, result);
  } finally {
    await writeResult(folder, result);
  }
  await replace(join(folder, "report.html"), renderBench(result));
  return result;
}
