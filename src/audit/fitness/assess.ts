import { join } from "node:path";
import { readJsonFile, resultIn } from "../../formats/json-file.ts";
import { complain } from "../../formats/validate.ts";
import { readYaml } from "../../formats/yaml.ts";
import { type Answers, type Assessment, answers, type Measurements, measurements } from "../../report/fitness/shape.ts";
import { makeFolder, replace } from "../../run/folder.ts";
import { resultText } from "../../run/papers.ts";

/** A file of answers, which may leave some out. */
export async function readAnswers(file: string): Promise<Partial<Answers>> {
  const source = await readYaml(file);
  complain(answers.partial(), source.value, source);
  return answers.partial().parse(source.value);
}

/** From an audit's folder, or its result.json. */
export async function readMeasurements(path: string): Promise<Measurements> {
  const expected = { what: "an audit", fix: "Give the folder that `folkmoot audit` wrote." };
  return measurements.parse(await readJsonFile(await resultIn(path), measurements, expected));
}

export async function writeAssessment(folder: string, assessment: Assessment): Promise<void> {
  const { renderAssessment } = await import("../../report/fitness/page.tsx");
  await makeFolder(folder);
  await replace(join(folder, "report.html"), renderAssessment(assessment));
  await replace(join(folder, "assessment.json"), resultText(assessment));
}
