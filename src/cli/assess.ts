import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Command, Option } from "commander";
import { InputError } from "../core/errors.ts";
import { LEVEL_MEANINGS, LEVEL_NAMES } from "../core/level.ts";
import { choicesFor, labelOf, QUESTIONS, TOPICS, type Topic } from "../report/fitness/questions.ts";
import type { Answers, Assessment } from "../report/fitness/shape.ts";
import { command, someText } from "./flags.ts";
import { print } from "./output.ts";
import { Screen } from "./screen.ts";

type Flags = Partial<Omit<Answers, "notes">> & { audit?: string; out?: string; json?: boolean };

const LONGEST = 2000;

/** Asks at the terminal for whatever the file and the flags left out. */
async function completed(given: Partial<Answers>): Promise<Partial<Answers>> {
  const all = { ...given };
  const missing = (): ("decision" | Topic)[] => (["decision", ...TOPICS] as const).filter((key) => !all[key]);
  if (missing().length === 0) return all;
  const screen = new Screen(process.stderr);
  const reader = createInterface({ input: process.stdin, terminal: false });
  const lines = reader[Symbol.asyncIterator]();
  try {
    for (let [key] = missing(); key; [key] = missing()) {
      const choices = key === "decision" ? [] : choicesFor(key);
      const menu = choices.map((id, at) => `  ${at + 1}. ${labelOf(key as Topic, id)} (${id})`);
      const prompt = key === "decision" ? "What is to be decided?" : QUESTIONS[key].prompt;
      screen.say([`\n${prompt}`, ...menu, "> "].join("\n"), process.stdin.isTTY ? "" : "\n");
      const { done, value = "" } = await lines.next();
      const flags = missing().map((one) => `--${one}`);
      if (done) throw new InputError("The input ended before the answers did.", { fix: `Give ${flags.join(", ")}.` });
      const typed: string = value.trim();
      const chosen = choices.find((id, at) => [id, String(at + 1)].includes(typed.toLowerCase()));
      all[key] = key === "decision" ? (typed.length <= LONGEST ? typed : undefined) : chosen;
      if (!all[key])
        screen.say(key === "decision" ? "Say it in a sentence." : `Give a number from 1 to ${choices.length}.`);
    }
    return all;
  } finally {
    reader.close();
  }
}

function linesOf({ level, reasons, safeguards, notice }: Assessment, folder: string): string[] {
  return [
    `Level: ${LEVEL_NAMES[level]}. ${LEVEL_MEANINGS[level]}`,
    "\nWhy",
    ...reasons.filter((one) => one.level === level).map(({ because }) => `  ${because}`),
    ...(safeguards.length > 0 ? ["\nWhat to do besides", ...safeguards.map((line) => `  ${line}`)] : []),
    `\n${notice}`,
    `To enforce it, name ${join(folder, "assessment.json")} as a brief's "assessment".`,
    `Report: ${join(folder, "report.html")}`,
  ];
}

async function carryOut(file: string | undefined, { audit, out, json, ...flagged }: Flags): Promise<void> {
  const [{ readAnswers, readMeasurements, writeAssessment }, rules, shape, { freeFolder }, { complain }] =
    await Promise.all([
      import("../audit/fitness/assess.ts"),
      import("../report/fitness/rules.ts"),
      import("../report/fitness/shape.ts"),
      import("../run/folder.ts"),
      import("../formats/validate.ts"),
    ]);
  const folder = freeFolder(out, "assess");
  const measured = audit === undefined ? null : await readMeasurements(audit);
  const given = await completed({ ...(file !== undefined && (await readAnswers(file))), ...flagged });
  complain(shape.answers, given, { fault: (_, cause, fix) => new InputError(cause, { fix }) });
  const assessment = rules.assess(shape.answers.parse(given), measured);
  await writeAssessment(folder, assessment);
  print({ json }, { json: { ...assessment, folder }, text: linesOf(assessment, folder).join("\n") });
}

export function assess(program: Command): void {
  const description = "is AI fit for this decision? Answer six questions, and get a level that a brief can carry";
  const added = command(program, "assess [answers]", description, "assess --audit my-audit --out assessment")
    .option("--audit <dir>", "the folder of an audit, such as that of a rehearsal of the decision", someText)
    .option("--by <name>", "who answers", someText)
    .option("--out <dir>", "a new folder for the assessment and its page (default: one in folkmoot-runs)", someText)
    .optionsGroup("Answers (those that neither these nor a YAML file give are asked for):")
    .option("--decision <text>", "what is to be decided", someText);
  for (const topic of TOPICS)
    added.addOption(new Option(`--${topic} <answer>`, QUESTIONS[topic].prompt).choices(choicesFor(topic)));
  added.action(carryOut);
}
