// Makes the reports of the worked cases in docs/examples.md, with a real local model. Build first, and then run:
//   node scripts/example-reports.mjs FOLDER [CASE...]
// The work is done in FOLDER. Given the same one again, no recorded call is repeated.
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";

const MODEL = "--model local:HuggingFaceTB/SmolLM2-360M-Instruct";

/** Each step is the report's name, the command, and the file that the command writes. */
const RUN = ["run.html", `run brief.yaml ${MODEL} --out run`, "run/report.html"];
const MAP = ["stakeholders.html", "stakeholders run", "run/stakeholders.html"];
const REHEARSAL = ["rehearsal.html", "rehearse brief.yaml --scripted --out rehearsal", "rehearsal/report.html"];
const ASSESSMENT = ["assessment.html", "assess answers.yaml --audit audit --out assessment", "assessment/report.html"];
const audit = (flags) => ["audit.html", `audit run ${flags}--out audit`, "audit/report.html"];

const CASES = {
  "street-scheme": [
    ["drafted-brief.yaml", `draft paper.md ${MODEL} --out draft`, "draft/brief.yaml"],
    REHEARSAL,
    RUN,
    MAP,
    audit(""),
    ASSESSMENT,
  ],
  "contested-clause": [
    ["ballots-audit.html", "audit ballots.csv --rule schulze --out ballots", "ballots/report.html"],
    RUN,
    MAP,
    audit("--with-models "),
    ASSESSMENT,
  ],
  "court-ai-tool": [
    REHEARSAL,
    RUN,
    audit("--with-models "),
    ASSESSMENT,
    ["one-case.html", "assess one-case.yaml --out one-case", "one-case/report.html"],
  ],
};

function folkmoot(command, cwd) {
  const args = [resolve("dist/cli/main.js"), ...command.split(" ")];
  if (spawnSync(process.execPath, args, { cwd, stdio: "inherit" }).status !== 0) process.exit(1);
}

/** These commands never write over a folder, and the others carry on in theirs. */
function take(command, written, cwd) {
  const out = join(cwd, written, "..");
  if (command.startsWith("run ") && existsSync(out)) return folkmoot("resume run", cwd);
  if (/^(assess|audit ballots)/.test(command)) rmSync(out, { recursive: true, force: true });
  folkmoot(command, cwd);
}

const [folder, ...wanted] = process.argv.slice(2);
if (!folder) throw new Error("Give a folder to work in.");
for (const name of wanted.length > 0 ? wanted : Object.keys(CASES)) {
  const [cwd, reports] = [join(folder, name), join("examples", name, "reports")];
  mkdirSync(folder, { recursive: true });
  if (!existsSync(cwd)) folkmoot(`init ${name} --out ${name}`, folder);
  mkdirSync(reports, { recursive: true });
  for (const [report, command, written] of CASES[name]) {
    take(command, written, cwd);
    copyFileSync(join(cwd, written), join(reports, report));
  }
}
