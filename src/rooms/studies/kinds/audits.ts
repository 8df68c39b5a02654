import { join } from "node:path";
import { planAudit } from "../../../audit/audit.ts";
import { readSubject } from "../../../audit/read.ts";
import type { Subject } from "../../../audit/subject.ts";
import { InputError } from "../../../core/errors.ts";
import { modelFor, modelNamed, strangerIn } from "../../archive/models.ts";
import type { Kind, Means, Plan } from "../kind.ts";

async function planFor(
  subject: Subject,
  means: Means,
  chosen: { model?: string; secondModel?: string } = {},
): Promise<Plan> {
  const { options, stock, attendant, isAgreed } = means;
  const { spec: model } = await modelFor(subject.run?.record, chosen.model, stock, attendant);
  const secondModel = chosen.secondModel && modelNamed(stock, chosen.secondModel).spec;
  const stranger = subject.run && (await strangerIn(subject.run.record, stock, attendant));
  if (stranger && isAgreed) throw new InputError(stranger);
  const prospect = await planAudit(subject, { ...options, model, secondModel, withModels: isAgreed }, attendant);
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

export const ofFiles: Kind<"file-audit"> = {
  async plan({ files, reading }, means) {
    // A record names models and modules, and only those in the server's own folder of runs are the operator's.
    const record = files.find((name) => name.toLowerCase().endsWith("record.jsonl"));
    if (record) {
      const fix = "Put its folder among the server's runs, or use folkmoot audit.";
      throw new InputError("A run's record cannot be uploaded.", { file: record, fix });
    }
    const [only, other] = files;
    const path = other === undefined ? join(means.given, only as string) : means.given;
    return planFor(await readSubject(path, reading), means);
  },
};
