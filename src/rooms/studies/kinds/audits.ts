import { join } from "node:path";
import { type AuditOptions, planAudit } from "../../../audit/audit.ts";
import { readSubject } from "../../../audit/read.ts";
import type { Subject } from "../../../audit/subject.ts";
import { InputError } from "../../../core/errors.ts";
import { isPolisExport } from "../../../formats/votes/read.ts";
import { quoted } from "../../../formats/wording.ts";
import { modelFor, modelNamed, strangerIn } from "../../archive/models.ts";
import { withFieldNames } from "../../shapes/reading.ts";
import type { Kind, Means, Plan } from "../kind.ts";

async function planFor(
  subject: Subject,
  means: Means,
  chosen: Pick<AuditOptions, "model" | "secondModel" | "seeds" | "wording" | "whole"> = {},
): Promise<Plan> {
  const { options, stock, attendant, isAgreed } = means;
  const { spec: model } = await modelFor(subject.run?.record, chosen.model, stock, attendant);
  const secondModel = chosen.secondModel && modelNamed(stock, chosen.secondModel).spec;
  const stranger = subject.run && (await strangerIn(subject.run.record, stock, attendant));
  if (stranger && isAgreed) throw new InputError(stranger);
  const { seeds, wording, whole } = chosen;
  const terms = { ...options, model, secondModel, seeds, wording, whole, withModels: isAgreed };
  const prospect = await planAudit(subject, terms, attendant);
  const hasMore = prospect.inquiries.length > 0;
  if (stranger && hasMore) attendant.say(`The checks that call a model cannot be made here. ${stranger}`);
  return {
    title: subject.title,
    needs: hasMore && !stranger ? prospect : undefined,
    hasFreePart: true,
    carryOut: async () => (await prospect.carryOut()).result.failures[0],
  };
}

export const ofRun: Kind<"audit"> = {
  resumes: true,
  plan: async (order, means) => planFor(await readSubject(means.given), means, order),
};

async function hasPolis(files: string[], folder: string): Promise<boolean> {
  return (await Promise.all(files.map((name) => isPolisExport(join(folder, name))))).includes(true);
}

export const ofFiles: Kind<"file-audit"> = {
  async plan({ files, reading = {} }, means) {
    // A record names models and modules, and only those in the server's own folder of runs are the operator's.
    const record = files.find((name) => name.toLowerCase().endsWith("record.jsonl"));
    if (record) {
      const fix = "Ask whoever runs the server to put its folder among the runs.";
      throw new InputError("A run's record cannot be uploaded.", { file: record, fix });
    }
    const { projects } = reading;
    if (projects !== undefined && !files.includes(projects))
      throw new InputError(`The table of projects, ${quoted(projects)}, was not sent.`);
    const [only, other] = files.filter((name) => name !== projects);
    if (only === undefined) throw new InputError("Only the table of projects was sent.", { fix: "Add the ballots." });
    if (other !== undefined && reading.agree === undefined && !(await hasPolis(files, means.given))) {
      const fix = "Send one file of ballots. If another lists the projects, choose it under --projects.";
      throw new InputError("These files are not a Pol.is export.", { fix });
    }
    const path = other === undefined ? join(means.given, only as string) : means.given;
    const subject = await readSubject(path, { ...reading, projects: projects && join(means.given, projects) });
    return planFor({ ...subject, notes: subject.notes.map((note) => withFieldNames(note)) }, means);
  },
};
