import { join } from "node:path";
import { planDraft } from "../../../rehearsal/draft/draft.ts";
import { modelNamed } from "../../archive/models.ts";
import type { Kind } from "../kind.ts";

export const draft: Kind<"draft"> = {
  resumes: true,
  async plan({ file, model }, { given, options, stock, attendant }) {
    const prospect = await planDraft(join(given, file), { ...options, model: modelNamed(stock, model) }, attendant);
    return { title: file, needs: prospect, carryOut: () => prospect.carryOut().then(() => undefined) };
  },
};
