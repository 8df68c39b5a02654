import { constants, existsSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../core/errors.ts";
import { didYouMean } from "../formats/validate.ts";

const EXAMPLES = fileURLToPath(new URL("../../examples", import.meta.url));

/** Where the facilitator's guide takes an example up by another of its files than the brief. */
const GUIDED = new Map([
  ["survey", ["mediate", "opinions.csv", "--question", "What should change at the library?"]],
  ["contested-clause", ["tally", "ballots.csv", "--rule", "schulze"]],
  ["street-scheme", ["assess", "answers.yaml"]],
]);

/** The words of the command that runs an example, with its files by their names alone. */
async function startOf(example: string, names: readonly string[]): Promise<string[]> {
  if (names[0]?.startsWith("train-")) return ["train", names[0]];
  if (names.includes("experiment.yaml")) return ["experiment", "experiment.yaml"];
  if (names.includes("responses.csv")) return ["consult", "responses.csv", "--by", "Ward", "--themes", "themes.csv"];
  if (names.includes("quotas.csv")) return ["draw", "volunteers.csv", "quotas.csv", "--size", "12"];
  if (names.includes("participants-votes.csv")) return ["map", "participants-votes.csv"];
  const brief = await readFile(join(example, "brief.yaml"), "utf8");
  return [/^\s*- scenario:/m.test(brief) ? "rehearse" : "run", "brief.yaml"];
}

/** Copies an example into a folder, unless any of its files is already there. `next` has the commands to try on it. */
export async function copyTemplate(template: string, folder: string): Promise<{ files: string[]; next: string[] }> {
  const templates = (await readdir(EXAMPLES)).map((name) => name.replace(/\.yaml$/, ""));
  if (!templates.includes(template)) {
    throw new InputError(`There is no template called "${template}".`, { fix: didYouMean(template, templates) });
  }
  // A worked example's reports lie in a folder, and are made anew by running it.
  const isFolder = existsSync(join(EXAMPLES, template));
  const example = isFolder ? join(EXAMPLES, template) : EXAMPLES;
  const entries = await readdir(example, { withFileTypes: true });
  const names = isFolder ? entries.flatMap((entry) => (entry.isFile() ? entry.name : [])) : [`${template}.yaml`];
  const taken = names.map((name) => join(folder, name)).find((file) => existsSync(file));
  if (taken)
    throw new InputError("This already exists, and is never overwritten.", { file: taken, fix: "Give another --out." });
  await mkdir(folder, { recursive: true });
  for (const name of names) await copyFile(join(example, name), join(folder, name), constants.COPYFILE_EXCL);
  const typed = (words: readonly string[]): string =>
    ["folkmoot", ...words]
      .map((word) => (names.includes(word) ? join(folder, word) : word))
      .map((word) => (/^[\w./\\:-]+$/.test(word) ? word : JSON.stringify(word)))
      .join(" ");
  const next = [GUIDED.get(template), await startOf(example, names)].flatMap((words) => (words ? typed(words) : []));
  return { files: names.map((name) => join(folder, name)), next };
}
