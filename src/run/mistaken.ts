import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/errors.ts";
import { isJson, isObject } from "../core/json.ts";

// Other commands write folders too, and users take them for a run's.

const RECORD = "record.jsonl";
const AGAIN = "Only the command that wrote it can carry it on, or write its report again. ";

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => !name.startsWith("."));
  } catch {
    return [];
  }
}

/** The runs that its result counts. Its folder may also hold those of an earlier brief. */
function listedIn(folder: string): string[] {
  const file = join(folder, "result.json");
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  const result: unknown = isJson(text) && JSON.parse(text);
  const runs = isObject(result) && (result.runs ?? result.episodes);
  return Array.isArray(runs)
    ? runs.flatMap((run) => (isObject(run) && typeof run.folder === "string" ? run.folder : []))
    : [];
}

/** Throws for a folder that holds many runs, or a report with no run, and says which folder to give. */
export function refuseMistaken(folder: string): void {
  const names = namesIn(folder);
  if (names.includes(RECORD)) return;
  const firstRun = (places: readonly string[]): string | undefined =>
    places.map((place) => join(folder, place)).find((own) => existsSync(join(own, RECORD)));
  const placesIn = (inner: string): string[] => namesIn(join(folder, inner)).map((name) => join(inner, name));
  const many = (what: string, run: string | undefined, advice = ""): InputError =>
    new InputError(`This holds ${what}, and is not a run itself.`, {
      file: folder,
      fix: advice + (run ? `Give the folder of one run, such as ${run}` : "None of its runs has begun."),
    });

  if (names.includes("spending.jsonl")) {
    const run = firstRun([...listedIn(folder), ...placesIn("episodes")]);
    throw many("the runs of a rehearsal, an experiment or a benchmark", run, AGAIN);
  }
  if (names.includes("work") && existsSync(join(folder, "runs", "spending.jsonl"))) {
    throw many("a training", firstRun(placesIn(join("runs", "episodes"))), AGAIN);
  }
  if (names.some((name) => /votes/i.test(name))) return;
  if (["report.html", "audited.txt"].some((name) => names.includes(name))) {
    throw new InputError("This holds a report, such as an audit's, and no record of a run.", {
      file: folder,
      fix: "Give the folder or file that the report is about.",
    });
  }
  const run = names.every((name) => namesIn(join(folder, name)).length > 0) && firstRun(names);
  if (run) throw many("the folders of runs", run);
}
